import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats

from imbstats import stats
from imbstats.errors import InputError
from imbstats.stats.families.adjustments import possible_true_counts, rom_levels

FIRST, SECOND = np.triu_indices(4, 1)
six_pvalues = st.lists(st.sampled_from([0, 0.01, 1]) | st.floats(1e-300, 1), min_size=6, max_size=6)


def closed_over_partitions(p, blocks):
    first, second = np.triu_indices(len(blocks[0]), 1)
    inside = np.take(blocks, first, axis=1) == np.take(blocks, second, axis=1)
    bonferroni = inside.sum(axis=1) * np.where(inside, p, 1).min(axis=1)
    return np.minimum((inside * bonferroni[:, None]).max(axis=0), 1)


@given(six_pvalues, st.permutations(range(6)))
def test_adjusted_values_stay_on_their_rows_and_in_range(p, order):
    for method in stats.ADJUSTMENTS:
        adjusted = stats.adjust(p, method, first=FIRST, second=SECOND)
        assert ((adjusted >= p) & (adjusted <= 1)).all(), method
        moved = stats.adjust(np.take(p, order), method, first=SECOND[order], second=FIRST[order])
        assert_allclose(moved, adjusted[order], err_msg=method)


@given(six_pvalues)
def test_each_refinement_rejects_at_least_as_much(p):
    for chain in (["bonferroni", "holm", "shaffer", "bergmann-hommel"], ["holm", "rom", "none"]):
        adjusted = [stats.adjust(p, method, first=FIRST, second=SECOND) for method in chain]
        assert (np.diff(adjusted, axis=0) <= 1e-15).all()


@given(six_pvalues)
def test_holm_and_hommel_are_closed_tests(p):
    subsets = [s for size in range(1, 7) for s in itertools.combinations(range(6), size)]
    local = {
        "holm": lambda q: len(q) * min(q),
        "hommel": lambda q: min(len(q) * x / i for i, x in enumerate(sorted(q), 1)),
    }
    for method, test in local.items():
        closed = [max(test([p[j] for j in s]) for s in subsets if i in s) for i in range(6)]
        assert_allclose(stats.adjust(p, method), np.minimum(closed, 1))


@pytest.mark.parametrize(
    ("method", "short"), [("benjamini-hochberg", "bh"), ("benjamini-yekutieli", "by")]
)
def test_false_discovery_rates_agree_with_scipy(method, short):
    p = np.random.default_rng(0).random(30) ** 4
    assert_allclose(stats.adjust(p, method), scipy_stats.false_discovery_control(p, method=short))


def test_rom_levels_tend_to_their_limit():
    assert_allclose(5000 * rom_levels(5000, 0.05)[-1], -math.log(0.95), rtol=1e-4)


@pytest.mark.parametrize("k", range(2, 9))
def test_bergmann_hommel_equals_brute_force(k, partitions):
    rng = np.random.default_rng(k)
    first, second = np.triu_indices(k, 1)
    for trial in range(30):
        ranks = rng.integers(8, size=k) if trial % 3 == 0 else rng.normal(size=k).cumsum()
        # A flat p makes the count of pairs matter most, and a steep one the threshold.
        ranked = 0.01 * np.exp(-np.abs(ranks[first] - ranks[second]) * rng.choice([0.1, 0.5, 2]))
        arbitrary = (0.03 * rng.random(len(first)) ** 2).round(3)
        for p in (ranked, arbitrary):
            adjusted = stats.adjust(
                p, "bergmann-hommel", first=first, second=second, mean_ranks=ranks
            )
            assert_allclose(adjusted, closed_over_partitions(p, partitions(k)))


@pytest.mark.parametrize("seed", range(6))
def test_runs_and_cliques_agree_beyond_brute_force(seed):
    ranks = np.random.default_rng(seed).normal(size=18)
    first, second = np.triu_indices(18, 1)
    p = 0.002 * np.exp(-np.abs(ranks[first] - ranks[second]) * (1 + seed))
    assert_allclose(
        stats.adjust(p, "bergmann-hommel", first=first, second=second, mean_ranks=ranks),
        stats.adjust(p, "bergmann-hommel", first=first, second=second),
    )


def test_bergmann_hommel_takes_100_ranked_methods():
    table = np.random.default_rng(0).normal(size=(60, 100)) + np.linspace(0, 3, 100)
    ranking, (first, second) = stats.rank_methods(table), np.triu_indices(100, 1)
    p = stats.posthoc_pairs(ranking, first, second).pvalue
    exact, shaffer = (
        stats.adjust(p, method, first=first, second=second, mean_ranks=ranking.mean_ranks)
        for method in ("bergmann-hommel", "shaffer")
    )
    assert (exact <= shaffer * (1 + 1e-12)).all()
    assert (exact <= 0.05).sum() > (shaffer <= 0.05).sum()


@pytest.mark.parametrize(("k", "ranked"), [(21, False), (101, True)])
def test_bergmann_hommel_refuses_past_its_limit(k, ranked):
    first, second = np.triu_indices(k, 1)
    p = 1 / (second - first) if ranked else np.random.default_rng(0).random(len(first))
    with pytest.raises(InputError, match="shaffer"):
        stats.adjust(p, "bergmann-hommel", first=first, second=second, mean_ranks=np.arange(k))


def test_shaffer_counts_follow_their_recursion_to_300_methods():
    sets = [1]  # bit c is set where c true nulls are possible
    for k in range(1, 301):
        sets.append(0)
        for j in range(1, k + 1):
            sets[k] |= sets[k - j] << math.comb(j, 2)
    for k in (2, 7, 40, 300):
        assert sum(1 << count for count in possible_true_counts(k).tolist()) == sets[k]


def test_all_pairs_may_be_those_of_a_subset():
    adjusted = stats.adjust([0.01, 0.02, 0.03], "shaffer", first=[9, 2, 5], second=[2, 5, 9])
    assert_allclose(adjusted, [0.03, 0.03, 0.03])


@pytest.mark.parametrize(
    ("p", "method", "options", "message"),
    [
        ([0.1, np.nan], "holm", {}, "no NaN"),
        ([1.2], "holm", {}, "from 0 to 1"),
        ([0.1], "holms", {}, "Did you mean 'holm'"),
        ([0.1], "rom", {"alpha": 5}, "alpha must be above 0 and below 1"),
        ([0.1], "shaffer", {}, "not all pairs"),
        ([0.1] * 2, "shaffer", {"first": [0, 0], "second": [1, 2]}, "not all pairs"),
        ([0.1] * 3, "bergmann-hommel", {"first": [0, 0, 1], "second": [1, 2, 0]}, "not all pairs"),
        ([0.1] * 50_001, "hommel", {}, "hochberg"),
    ],
)
def test_refuses(p, method, options, message):
    with pytest.raises(InputError, match=message):
        stats.adjust(p, method, **options)


def test_shaffers_counts_for_many_methods_follow_the_recursion():
    counts = [1]  # Bit m of entry k is set if m pairs of k methods can be equal.
    for k in range(1, 301):
        counts.append(0)
        for group in range(1, k + 1):
            counts[k] |= counts[k - group] << group * (group - 1) // 2
    for k in (20, 75, 120, 199, 300):
        expected = [m for m, bit in enumerate(reversed(f"{counts[k]:b}")) if bit == "1"]
        assert possible_true_counts(k).tolist() == expected
