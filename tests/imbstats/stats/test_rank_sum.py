import itertools
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats

from imbstats import stats
from imbstats.errors import InputError
from imbstats.stats.runs import subsets


def rank_sum(x, y, **options):
    return stats.rank_sum_pairs(
        pd.DataFrame({0: pd.Series(x), 1: pd.Series(y)}), [0], [1], **options
    )


@pytest.mark.parametrize("few_states", [1, 10**9], ids=["by halves", "by groups"])
@pytest.mark.parametrize("seed", range(30))
def test_equals_enumeration_with_ties_failures_and_unequal_lengths(seed, few_states, monkeypatch):
    monkeypatch.setattr(subsets, "FEW_STATES", few_states)
    rng = np.random.default_rng(seed)
    n, m = rng.integers(1, 8, 2)
    pooled = rng.integers(0, rng.choice([2, 4, 30]), n + m) / 10
    pooled[rng.random(n + m) < 0.15] = -np.inf
    ranks = scipy_stats.rankdata(pooled)
    sums = np.array([sum(subset) for subset in itertools.combinations(ranks, n)])
    less, greater = (sums <= ranks[:n].sum()).mean(), (sums >= ranks[:n].sum()).mean()
    expected = {"less": less, "greater": greater, "two-sided": min(1, 2 * less, 2 * greater)}
    for alternative, pvalue in expected.items():
        test = rank_sum(pooled[:n], pooled[n:], alternative=alternative)
        assert test.pvalue[0] == pytest.approx(pvalue, rel=1e-10)
    x, y = pooled[:n, None], pooled[n:]
    assert test.u[0] == (x > y).sum() + (x == y).sum() / 2
    assert (test.n_first[0], test.n_second[0], test.approximate[0]) == (n, m, False)


@pytest.mark.parametrize(
    ("n", "m", "shift"), [(51, 51, 0.3), (51, 51, 9), (30, 70, -1), (100, 100, 1), (3, 900, 1)]
)
def test_equals_scipy_without_ties(n, m, shift):
    rng = np.random.default_rng(n)
    x, y = rng.normal(shift, 1, n), rng.normal(0, 1, m)
    expected = scipy_stats.mannwhitneyu(x, y, method="exact")
    test = rank_sum(x, y)
    assert_allclose([test.u[0], test.pvalue[0]], expected, rtol=1e-8)
    assert not test.approximate[0]


def test_thousands_of_successes_and_failures_give_fishers_test():
    x, y = np.arange(4000) < 2300, np.arange(3000) < 1500
    expected = scipy_stats.fisher_exact([[2300, 1700], [1500, 1500]], alternative="greater")
    test = rank_sum(1.0 * x, 1.0 * y, alternative="greater")
    assert test.pvalue[0] == pytest.approx(expected.pvalue, rel=1e-8)
    assert not test.approximate[0]


@pytest.mark.parametrize("shift", [0, 0.3, 0.8, 30])
@pytest.mark.parametrize("decimals", [1, 6])
def test_the_approximation_is_close_where_it_takes_over(shift, decimals, monkeypatch):
    rng = np.random.default_rng(decimals)
    x, y = rng.normal(shift, 1, 120).round(decimals), rng.normal(0, 1, 80).round(decimals)
    exact = rank_sum(x, y)
    monkeypatch.setattr(subsets, "MOST_ADDITIONS", 0)
    close = rank_sum(x, y)
    assert close.approximate[0] and not exact.approximate[0]
    assert_allclose(close.pvalue, exact.pvalue, rtol=0.005)


def test_several_problems_at_once_match_the_reference(shared):
    reference = json.loads((shared / "reference/peers/rank_sum.json").read_text())
    runs = np.array(reference["table"]["scores"]).T
    test = stats.rank_sum_pairs(runs, [0, 1], [2, 2])
    assert_allclose(test.a12.T, reference["mannwhitneyu"]["a12"])
    # The reference has the normal approximation.
    assert_allclose(test.pvalue.T, reference["mannwhitneyu"]["p"], atol=0.02)
    assert_allclose(test.pvalue[3], stats.rank_sum_pairs(runs[3], [0, 1], [2, 2]).pvalue)


def test_cases(cases):
    runs = pd.read_csv(cases / "defaults/independent_runs.csv")[["Ant", "Bee"]].to_numpy()
    test = stats.rank_sum_pairs(-runs.reshape(2, 4, 2), [0], [1])
    assert_allclose(test.pvalue.ravel(), [0.0285714, 0.885714], rtol=1e-5)
    seeds = pd.read_csv(cases / "defaults/seeds_one_test_set.csv")
    test = stats.rank_sum_pairs(seeds.pivot(index="seed", columns="model").accuracy, [1], [0])
    assert test.pvalue[0] == pytest.approx(0.000119076, rel=1e-5)
    assert test.a12[0] > 0.5


def test_a_method_without_runs_is_refused():
    with pytest.raises(stats.PairError, match="at least one run") as caught:
        stats.rank_sum_pairs([[1, 2, np.nan]], [0, 0], [1, 2])
    assert caught.value.pair == 1
    with pytest.raises(InputError, match="runs by methods"):
        stats.rank_sum_pairs([1, 2], [0], [1])
