"""Relative differences, large whole numbers, failed runs in effects, and seeds on fixed folds."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats as scipy_stats

from imbstats import stats
from imbstats.errors import InputError


def exact_ranks(values):
    return scipy_stats.rankdata([sorted(values).index(value) for value in values])


@pytest.mark.parametrize("seed", range(20))
def test_relative_wilcoxon_equals_exact_fractions(seed):
    rng = np.random.default_rng(seed)
    tenths, powers = rng.integers(-3, 10, (14, 2)), rng.choice([-40, -1, 0, 1, 20], (14, 2))
    powers[3:, 1] = powers[3:, 0]
    text = np.char.add(np.char.add(tenths.astype(str), "e"), powers.astype(str))
    pairs = [(Fraction(a), Fraction(b)) for a, b in text]
    gains = [(a - b) / (abs(a) + abs(b)) for a, b in pairs if a != b]
    ranks = exact_ranks([abs(gain) for gain in gains])
    test = stats.wilcoxon(*text.astype(float).T, relative=True, zeros="drop")
    assert (test.r_plus, test.n) == (ranks[np.array(gains) > 0].sum(), len(gains))


def test_a_failed_run_loses_by_more_than_a_zero_or_any_ratio():
    x, y = [1e300, 0, -np.inf, 0, -np.inf, np.nan], [1e-300, 5, 0, 0, -np.inf, 1]
    test = stats.wilcoxon(x, y, relative=True, zeros="drop")
    assert (test.r_plus, test.r_minus, test.ties) == (1, 5, 2)


def test_rmse_case(cases):
    scores = -pd.read_csv(cases / "defaults/rmse.csv", index_col=0).to_numpy()
    assert stats.scales_differ(scores) and stats.has_ratios(scores)
    test = stats.wilcoxon(scores[:, 0], scores[:, 1], relative=True)
    assert (test.r_plus, test.r_minus, round(test.pvalue, 6)) == (161, 10, 0.000122)
    shift = stats.hodges_lehmann_pairs(scores, [0], [1], relative=True)
    assert_allclose(np.exp(shift.estimate), 1.3)
    assert_allclose(stats.geometric_means(scores), -scipy_stats.gmean(-scores))
    for kind in stats.RANK_KINDS:
        logs = stats.rank_methods(-np.log(-scores), kind).mean_ranks
        assert_array_equal(stats.rank_methods(scores, kind, relative=True).mean_ranks, logs)


@pytest.mark.parametrize("seed", range(20))
def test_scales_differ_by_the_percentiles_of_median_magnitudes(seed):
    rng = np.random.default_rng(seed)
    table = rng.lognormal(0, 1.3, (15, 1)) * rng.normal(1, 0.6, (15, 4))
    low, high = np.percentile(np.median(np.abs(table), axis=1), [10, 90])
    assert stats.scales_differ(table) == (high > 20 * low)
    sizeless = [[0, 0, np.nan, -np.inf]] * 5
    assert stats.scales_differ([*table, *sizeless]) == (high > 20 * low)


def test_t_and_bayes_take_relative_differences():
    rng = np.random.default_rng(0)
    table = rng.normal(1, 1, (20, 2)) * rng.lognormal(0, 4, (20, 1))
    table[0], table[1, 0] = 0, 0
    gains = (table[:, 0] - table[:, 1]) / np.maximum(np.abs(table).sum(axis=1), 1e-99)
    test = stats.paired_t_pairs(table, [0], [1], relative=True)
    assert test.pvalue[0] == pytest.approx(scipy_stats.ttest_1samp(gains, 0).pvalue)
    for kind in stats.BAYES_KINDS:
        found = stats.bayes_pairs(table, [0], [1], rope=0.5, kind=kind, relative=True)
        expected = stats.bayes_pairs(np.c_[gains, 0 * gains], [0], [1], rope=0.2, kind=kind)
        assert_allclose(found.p_better, expected.p_better, atol=1e-4)
    edge = stats.bayes_pairs([[1.05, 1]] * 9, [0], [1], rope=0.05, kind="sign", relative=True)
    assert edge.p_equivalent[0] == 1


@pytest.mark.parametrize(("bad", "relative"), [(-np.inf, False), (0, True), (-1, True)])
def test_only_the_pairs_that_need_a_score_lose_their_effect(bad, relative):
    table = np.random.default_rng(0).uniform(1, 2, (9, 4))
    table[2, 3] = bad
    shift = stats.hodges_lehmann_pairs(table, [0, 0], [1, 3], relative=relative)
    alone = stats.hodges_lehmann_pairs(table[:, :2], [0], [1], relative=relative)
    for name, values in vars(shift).items():
        assert_array_equal(values, [getattr(alone, name)[0], np.nan])
    contrasts = stats.contrast_estimates(table, relative=relative)
    assert_allclose(contrasts[:3, :3], stats.contrast_estimates(table[:, :3], relative=relative))
    assert np.isnan(contrasts[3]).all() and np.isnan(contrasts[:, 3]).all()


def test_without_ratios_only_friedman_ranks_are_relative():
    table = [[0, 1, 2], [-1, 3, 2]]
    assert stats.rank_methods(table, "friedman", relative=True).mean_ranks.tolist() == [3, 1.5, 1.5]
    with pytest.raises(InputError, match="Use Friedman ranks"):
        stats.rank_methods(table, "aligned", relative=True)


@pytest.mark.parametrize("seed", range(12))
def test_large_whole_numbers_rank_exactly(seed):
    rng = np.random.default_rng(seed)
    bases = rng.choice([7, 10**13, 2**53 - 9], (8, 3 if seed % 2 else 1))
    table = bases + rng.integers(0, 9, (8, 3))
    rows = table.tolist()
    within = np.array([exact_ranks([-x for x in row]) for row in rows])
    aligned = exact_ranks([sum(row) - 3 * x for row in rows for x in row]).reshape(8, 3)
    quade = exact_ranks([max(row) - min(row) for row in rows]) @ within / 36
    for kind, expected in (
        ("friedman", within.mean(0)),
        ("aligned", aligned.mean(0)),
        ("quade", quade),
    ):
        assert_allclose(stats.rank_methods(table, kind).mean_ranks, expected)
    gains = np.array([a - b for a, b, _ in rows if a != b])
    test = stats.wilcoxon(table[:, 0], table[:, 1], zeros="drop")
    assert test.r_plus == exact_ranks(abs(gains).tolist())[gains > 0].sum()
    assert stats.wilcoxon(table[:, 0], table[:, 1], relative=True).wins == (gains > 0).sum()
    cells = stats.rank_methods(table, "aligned", relative=True).cells
    assert_array_equal(scipy_stats.rankdata(cells, axis=1), within)


def test_copied_seeds_add_no_evidence(cases):
    long = pd.read_csv(cases / "defaults/seeds_on_fixed_folds.csv")
    folds = long.pivot(index=["fold", "seed"], columns="model").accuracy
    options = {"test_fraction": 0.2, "seeds": folds.index.get_level_values("seed")}
    test = stats.corrected_t_pairs(folds, [0], [1], **options)
    assert (round(test.pvalue[0], 6), test.df[0]) == (0.192426, 4)
    posterior = stats.correlated_t_pairs(folds, [0], [1], rope=0, **options)
    assert posterior.p_worse[0] == pytest.approx(test.pvalue[0] / 2)


def test_the_variance_is_pooled_within_seeds():
    gains = np.random.default_rng(1).normal(0.5, 1, (3, 5))
    gains[2, 4] = np.nan
    pooled = np.nansum((gains - np.nanmean(gains, axis=1, keepdims=True)) ** 2) / 11
    t = np.nanmean(gains) / np.sqrt(pooled * (1 / 5 + 1 / 4))
    folds, seeds = np.c_[gains.ravel(), np.zeros(15)], np.repeat(list("abc"), 5)
    test = stats.corrected_t_pairs(folds, [0], [1], test_fraction=0.2, seeds=seeds)
    assert test.pvalue[0] == pytest.approx(2 * scipy_stats.t.sf(abs(t), 4))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("relative", [False, True])
def test_the_largest_float_as_a_penalty_ranks_last(relative):
    errors = np.array([[np.finfo(float).max, 2, 1], [1, 2, 4]])
    ranking = stats.rank_methods(-errors, "aligned", relative=relative)
    assert ranking.mean_ranks.tolist() == [4.5, 3, 3]


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("offset", [1e10, 1e12, 1e13])
def test_means_of_large_whole_numbers_stay_apart(offset, relative):
    small = np.arange(10)[:, None] + np.array([0, 1, 2]) + 5 / 3
    tests = stats.wilcoxon_pairs(offset + small, [1, 2], [0, 0], relative=relative)
    assert tests.wins.tolist() == [10, 10]
    assert relative or tests.r_plus.tolist() == [55, 55]
    for kind in ("friedman", "aligned", "quade"):
        ranks = stats.rank_methods(offset + small, kind, relative=relative).mean_ranks
        assert ranks.tolist() == stats.rank_methods(small, kind).mean_ranks.tolist()
