import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import linalg
from scipy import stats as scipy_stats
from statsmodels.stats.anova import AnovaRM

from imbstats import stats
from imbstats.errors import InputError

TABLE = np.random.default_rng(0).normal(size=(15, 4)) * [1, 1, 2, 3] + [0, 1, 0, 2]


@pytest.mark.parametrize("alternative", stats.ALTERNATIVES)
@pytest.mark.parametrize("factor", [1, 1e-200, 1e200])
def test_paired_t_agrees_with_scipy(alternative, factor):
    table = TABLE.copy()
    table[:2, 3] = np.nan
    result = stats.paired_t_pairs(table * factor, [0, 0], [1, 3], alternative=alternative)
    for i, (x, y) in enumerate([TABLE[:, [0, 1]].T, TABLE[2:, [0, 3]].T]):
        oracle = scipy_stats.ttest_rel(x, y, alternative=alternative)
        assert_allclose([result.statistic[i], result.pvalue[i]], [oracle.statistic, oracle.pvalue])
        assert_allclose(result.normality_pvalue[i], scipy_stats.shapiro(x - y).pvalue, rtol=1e-5)
        assert result.n[i] == len(x)


def test_equal_differences_give_the_sign_test():
    table = [[0.3, 0.2, 0.1 + 0.2], [0.2, 0.1, 0.2], [0.8, 0.7, 0.8]]
    result = stats.paired_t_pairs(table, [0, 0], [1, 2])
    assert result.statistic.tolist() == [math.inf, 0]
    assert result.pvalue.tolist() == [0.25, 1]
    assert result.normality_pvalue.tolist() == [1, 1]


def test_corrected_t_shrinks_the_paired_t():
    result = stats.corrected_t_pairs(TABLE, [0], [1], test_fraction=0.2)
    t = scipy_stats.ttest_rel(TABLE[:, 0], TABLE[:, 1]).statistic / math.sqrt(1 + 15 / 4)
    assert_allclose([result.statistic[0], result.pvalue[0]], [t, 2 * scipy_stats.t.sf(abs(t), 14)])


def test_a_pair_with_one_shared_score_is_named():
    with pytest.raises(stats.PairError, match="at least two") as refusal:
        stats.corrected_t_pairs([[1, 2, 3], [2, 4, np.nan]], [0, 0], [1, 2], test_fraction=0.5)
    assert refusal.value.pair == 1


def test_anova_agrees_with_statsmodels_and_the_textbook():
    result = stats.repeated_measures_anova(TABLE)
    long = pd.DataFrame(TABLE).reset_index().melt("index", var_name="method")
    oracle = AnovaRM(long, "value", "index", ["method"]).fit().anova_table.iloc[0]
    assert_allclose([result.statistic, *result.df, result.uncorrected_pvalue], oracle)
    covariance = np.cov(linalg.helmert(4) @ TABLE.T)
    epsilon = np.trace(covariance) ** 2 / (3 * np.trace(covariance @ covariance))
    assert_allclose(result.epsilon, epsilon)
    assert_allclose(result.pvalue, scipy_stats.f.sf(result.statistic, 3 * epsilon, 42 * epsilon))


def test_mauchly_agrees_with_its_simulated_distribution():
    def sphericity(tables):
        contrasts = (tables - tables.mean(axis=1, keepdims=True)) @ linalg.helmert(4).T
        scatter = contrasts.mT @ contrasts
        return np.linalg.det(scatter) / np.linalg.trace(scatter) ** 3

    null = np.random.default_rng(1).normal(size=(40_000, 15, 4))
    for table in null[:5]:
        simulated = np.mean(sphericity(null) <= sphericity(table[None]))
        assert_allclose(
            stats.repeated_measures_anova(table).sphericity_pvalue, simulated, atol=0.008
        )


def test_anova_of_two_methods_is_the_paired_t_test():
    result = stats.repeated_measures_anova(np.exp(TABLE[:, :2]), relative=True)
    assert_allclose(result.pvalue, stats.paired_t_pairs(TABLE, [0], [1]).pvalue)


def test_degenerate_anova():
    tied = stats.repeated_measures_anova([[0.1] * 3, [0.7] * 3])
    assert (tied.statistic, tied.pvalue) == (0, 1)
    noiseless = stats.repeated_measures_anova([[0.1, 0.2, 0.4], [0.6, 0.7, 0.9]])
    assert noiseless.statistic == math.inf
    assert_allclose(noiseless.pvalue, 1 / 6)
    assert stats.repeated_measures_anova(TABLE[:3]).sphericity_pvalue is None
    with pytest.raises(InputError, match="two data sets"):
        stats.repeated_measures_anova(TABLE[:1])
