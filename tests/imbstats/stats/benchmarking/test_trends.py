from itertools import permutations

import numpy as np
import pytest
from scipy import stats as scipy_stats

from imbstats import stats
from imbstats.stats.benchmarking import interaction_pairs, power_pairs, trend_pairs


def against_zero(gains):
    return np.column_stack([gains, np.zeros(len(gains))]), [0], [1]


@pytest.mark.parametrize("seed", range(4))
def test_small_tables_give_the_p_value_of_every_order(seed):
    rng = np.random.default_rng(seed)
    gains, x = rng.integers(0, 5, 7), np.array([0, 0, 1, 1, 1, 2, 2])[rng.permutation(7)]
    orders = scipy_stats.rankdata(gains)[list(permutations(range(7)))] - 4
    products = np.abs(orders @ scipy_stats.rankdata(x))
    found = trend_pairs(*against_zero(gains), x)
    assert found.exact[0] and found.pvalue[0] == pytest.approx((products >= products[0]).mean())
    assert found.statistic[0] == pytest.approx(scipy_stats.spearmanr(gains, x).statistic)
    squares = sum(orders[:, x == code].sum(axis=1) ** 2 / (x == code).sum() for code in range(3))
    found = trend_pairs(*against_zero(gains), x, ordered=False)
    assert found.pvalue[0] == pytest.approx((squares >= squares[0] - 1e-9).mean())
    groups = [gains[x == code] for code in range(3)]
    assert found.statistic[0] == pytest.approx(scipy_stats.kruskal(*groups).statistic)


def test_two_levels_give_the_rank_sum_test_and_its_interval():
    rng = np.random.default_rng(0)
    old, new = rng.normal(size=7), rng.normal(1, size=8)
    found = trend_pairs(*against_zero([*old, *new]), [0] * 7 + [1] * 8, ordered=False)
    shifts = np.sort(np.subtract.outer(new, old), axis=None)
    assert found.pvalue[0] == pytest.approx(scipy_stats.mannwhitneyu(old, new).pvalue)
    # The tables' critical U for 7 and 8 at 0.05 is 10.
    assert [*found.effect, *found.low, *found.high] == pytest.approx(
        [np.median(shifts), shifts[10], shifts[-11]]
    )


def test_shuffles_repeat_whatever_the_order_and_the_interval_agrees_with_the_test():
    rng = np.random.default_rng(1)
    x, order = rng.exponential(size=24), rng.permutation(24)
    table = rng.normal(size=(24, 6)) + x[:, None] * np.arange(6) * 0.25
    pairs = np.triu_indices(6, 1)
    found, again = trend_pairs(table, *pairs, x), trend_pairs(table[order], *pairs, x[order])
    assert found.pvalue.tolist() == again.pvalue.tolist() and not found.exact.any()
    assert ((found.low > 0) | (found.high < 0)).tolist() == (found.pvalue <= 0.05).tolist()
    assert 0 < (found.pvalue <= 0.05).sum() < 15


def test_gains_that_tie_on_paper_show_no_trend():
    base = np.arange(1, 9) * 11.1
    table = np.column_stack([base + 0.01, base, base + 50.01, base + 50])
    found = trend_pairs(table, [0], [1], base)
    assert (found.pvalue[0], found.statistic[0], found.effect[0]) == (1, 0, 0)
    found = interaction_pairs(table, [[0, 2]], [[1, 3]])
    assert (found.pvalue[0], found.effect[0]) == (1, 0)


def test_a_failed_run_is_ranked_and_a_missing_one_left_out():
    table, *pair = against_zero([-np.inf, 1, 2, 3, np.nan, 5.0])
    found = trend_pairs(table, *pair, range(6))
    assert (found.n[0], found.statistic[0]) == (5, 1) and np.isnan(found.effect[0])


def test_an_interaction_tests_the_gains_data_set_by_data_set():
    table = np.random.default_rng(2).normal(size=(40, 6)) + np.array([0, 0, 1, 0, 0.5, 0])
    gains = table[:, ::2] - table[:, 1::2]
    two = interaction_pairs(table, [[0, 2]], [[1, 3]])
    assert two.pvalue[0] == pytest.approx(scipy_stats.wilcoxon(*gains.T[:2], method="exact").pvalue)
    three = interaction_pairs(table, [[0, 2, 4]], [[1, 3, 5]])
    assert three.statistic[0] == pytest.approx(scipy_stats.friedmanchisquare(*gains.T).statistic)
    assert (three.source[0], three.target[0]) == (0, 1) and three.low[0] < two.low[0]
    slopes = np.polyfit([1, 2, 5], gains.T, 1)[0]
    ordered = interaction_pairs(table, [[0, 2, 4]], [[1, 3, 5]], positions=[1, 2, 5])
    assert ordered.pvalue[0] == pytest.approx(scipy_stats.wilcoxon(slopes, method="exact").pvalue)


def test_the_data_sets_needed_give_the_real_test_its_power():
    observed = scipy_stats.norm.ppf((np.arange(200) + 0.5) / 200)
    needed = int(power_pairs(*against_zero(observed + 7), effect=0.5).datasets_needed[0])
    assert 34 <= needed <= 37  # A t test needs 34, and Wilcoxon's is 95% as efficient.
    studies = np.column_stack(
        [np.random.default_rng(0).normal(0.5, 1, (needed, 3000)), [0] * needed]
    )
    p = stats.wilcoxon_pairs(studies, np.arange(3000), np.full(3000, 3000)).pvalue
    assert (p <= 0.05).mean() == pytest.approx(0.8, abs=0.03)


def test_an_effect_too_small_for_any_study_has_no_count():
    found = power_pairs(*against_zero([-9, -4, 0, 3, 8, 12]), effect=1e-3, draws=200)
    assert found.power[0] < 0.2 and np.isnan(found.datasets_needed[0])
