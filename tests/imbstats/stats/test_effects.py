import numpy as np
import pytest
from numpy.testing import assert_allclose

from imbstats import stats
from imbstats.errors import InputError
from imbstats.stats.flips import convolve
from imbstats.stats.paired.effects import MOST_LISTED, critical_rank_sum


def shift(d, **options):
    result = stats.hodges_lehmann_pairs(np.column_stack([d, 0 * d]), [0], [1], **options)
    return result.estimate[0], result.low[0], result.high[0]


@pytest.mark.parametrize("n", [6, 7, 24, MOST_LISTED + 1, 900])
@pytest.mark.parametrize("shape", ["smooth", "tied", "wide"])
def test_estimate_and_interval_are_walsh_averages(n, shape):
    rng = np.random.default_rng(n)
    d = rng.normal(0.3, size=n)
    d = {"smooth": d, "tied": d.round(1), "wide": d * 10.0 ** rng.integers(-30, 9, n)}[shape]
    walsh = np.sort(np.add.outer(d, d)[np.triu_indices(n)]) / 2
    outside = critical_rank_sum(n, 0.05)
    assert_allclose(shift(d), [np.median(walsh), walsh[outside], walsh[-1 - outside]], rtol=1e-12)


@pytest.mark.parametrize(("n", "alpha"), [(6, 0.05), (15, 0.1), (60, 0.01)])
def test_interval_inverts_the_test(n, alpha):
    d = np.random.default_rng(n).normal(size=n)
    _, low, high = shift(d, alpha=alpha)
    for inside, outside in ((low + 1e-9, low - 1e-9), (high - 1e-9, high + 1e-9)):
        assert (
            stats.wilcoxon(d, [outside] * n).pvalue
            <= alpha
            < stats.wilcoxon(d, [inside] * n).pvalue
        )


@pytest.mark.parametrize("alpha", [0.001, 0.05, 0.3])
def test_the_expanded_critical_rank_has_the_exact_level(alpha):
    n = MOST_LISTED + 1
    outside = critical_rank_sum(n, alpha)
    assert_allclose(convolve(np.arange(1, n + 1)[None], outside)[0, -1], alpha / 2, rtol=0.003)


def test_too_few_data_sets_leave_the_interval_open():
    assert shift(np.arange(5.0)) == (2, -np.inf, np.inf)


def test_differences_that_cancel_on_paper_give_zero():
    assert stats.hodges_lehmann_pairs([[0.3, 0.2], [0.7, 0.8]], [0], [1]).estimate[0] == 0


def test_each_pair_uses_the_data_sets_it_shares():
    table = np.random.default_rng(0).normal(size=(12, 3))
    table[:3, 2] = np.nan
    result = stats.hodges_lehmann_pairs(table, [0, 0], [1, 2])
    found = np.column_stack([result.estimate, result.low, result.high])
    assert_allclose(found, [shift(table[:, 0] - table[:, 1]), shift(table[3:, 0] - table[3:, 2])])


def test_relative_estimates_are_log_ratios():
    table = np.outer([1e-3, 5, 7e6], [6, 3, 1])
    assert_allclose(stats.hodges_lehmann_pairs(table, [0], [1], relative=True).estimate, np.log(2))
    assert_allclose(stats.contrast_estimates(table, relative=True)[0], np.log([1, 2, 6]))


def test_contrasts_follow_their_definition():
    table = np.random.default_rng(0).normal(size=(10, 5))
    levels = np.median(table[:, :, None] - table[:, None, :], axis=0).mean(axis=1)
    assert_allclose(stats.contrast_estimates(table), levels[:, None] - levels)


def test_contrasts_refuse_missing_scores():
    with pytest.raises(InputError, match="every data set"):
        stats.contrast_estimates([[1, 2, np.nan], [3, 5, 4]])
