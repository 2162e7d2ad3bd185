"""Tests that assume normal errors: paired t, corrected resampled t and repeated-measures ANOVA."""

import math
import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import PairError, as_table, check_share, refuse_failures, refuse_gaps
from imbstats.stats.permutation import unanimous_pvalue
from imbstats.stats.tails import ALTERNATIVES, against_null, as_pvalue
from imbstats.stats.ties import PairedScores, with_slack


@dataclass(frozen=True, eq=False)
class MeanDifferences:
    """The mean of first minus second and its standard error, with one entry per pair."""

    n: Ints
    mean_difference: Floats
    scale: Floats
    slack: Floats
    """The rounding error that the mean may carry."""


@dataclass(frozen=True, eq=False)
class TPairs:
    """t tests with n - 1 degrees of freedom, with one entry per pair."""

    n: Ints
    mean_difference: Floats
    scale: Floats
    """The standard error of the mean difference."""
    statistic: Floats
    """Infinite where all differences are equal and not 0; the p-value is then the sign test's."""
    pvalue: Floats


@dataclass(frozen=True, eq=False)
class PairedTPairs(TPairs):
    """Paired t tests, with a check of their assumption."""

    normality_pvalue: Floats
    """Shapiro-Wilk on the differences; 1 where they are constant or fewer than three."""


@dataclass(frozen=True)
class Anova:
    """Repeated-measures ANOVA, with checks of its assumptions."""

    statistic: float
    df: tuple[int, int]
    """Before the correction, which multiplies both by `epsilon`."""
    pvalue: float
    """Always with Greenhouse and Geisser's correction, whatever the check of sphericity says."""
    uncorrected_pvalue: float
    epsilon: float
    sphericity_pvalue: float | None
    """Mauchly's test; None with fewer data sets than methods, where it is not defined."""
    normality_pvalue: float
    """Shapiro-Wilk on the residuals."""


def paired_t_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    alternative: str = "two-sided",
    relative: bool = False,
) -> PairedTPairs:
    """Test the mean difference over data sets, and check that the differences look normal.

    Parameters
    ----------
    scores, first, second, alternative
        As in `wilcoxon_pairs`, but with no failed runs.
    relative : bool
        Test natural logarithms of ratios instead of differences.

    Examples
    --------
    >>> test = paired_t_pairs([[5, 4], [7, 5], [9, 6], [4, 2]], [0], [1])
    >>> test.mean_difference, test.pvalue.round(4)
    (array([2.]), array([0.0163]))
    """
    paired = PairedScores(scores, first, second, relative)
    test = _t_test(mean_differences(paired), alternative)
    normality = np.ones(len(paired))
    for batch in paired.differences():
        counts = test.n[batch.pairs] * (test.scale[batch.pairs] > 0)
        for n in np.unique(counts[counts > 0]):
            rows = counts == n
            samples = batch.values[rows][batch.shared[rows]].reshape(-1, n)
            normality[batch.pairs][rows] = _normality(samples)
    return PairedTPairs(**vars(test), normality_pvalue=normality)


def corrected_t_pairs(
    folds: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    test_fraction: float,
    alternative: str = "two-sided",
) -> TPairs:
    """Nadeau and Bengio's t test on the folds of one data set, whose training sets overlap.

    Parameters
    ----------
    folds : array_like, R x k
        A row per fold of every repeat; higher is better. NaN leaves a fold out of a pair.
    first, second, alternative
        As in `wilcoxon_pairs`.
    test_fraction : float
        The share of the rows that are in a test set: 0.1 in 10-fold cross-validation, however
        often it is repeated.

    Examples
    --------
    >>> folds = [[0.9, 0.8], [0.8, 0.8], [0.9, 0.7], [0.7, 0.6], [0.8, 0.7]]
    >>> corrected_t_pairs(folds, [0], [1], test_fraction=0.2).statistic.round(3)
    array([2.108])
    """
    check_share("test_fraction", test_fraction)
    return _t_test(mean_differences(PairedScores(folds, first, second), test_fraction), alternative)


def mean_differences(paired: PairedScores, test_fraction: float = 0.0) -> MeanDifferences:
    """Means and standard errors, the latter widened for folds that share training rows."""
    refuse_failures(paired.compared(), "a t test")
    n = np.empty(len(paired), dtype=np.int64)
    mean, deviation, slack = np.empty((3, len(paired)))
    for batch in paired.differences():
        n[batch.pairs] = count = batch.shared.sum(axis=1)
        if (count < 2).any():
            raise PairError(
                "A t test needs at least two scores that both methods have.",
                batch.pairs.start + int(np.argmax(count < 2)),
            )
        mean[batch.pairs] = batch.values.sum(axis=1) / count
        slack[batch.pairs] = batch.slack.sum(axis=1, where=batch.values != 0) / count
        residuals = (batch.values - mean[batch.pairs, None]) * batch.shared
        # hypot neither overflows nor underflows where squares would.
        deviation[batch.pairs] = np.hypot.reduce(residuals, axis=1) / np.sqrt(count - 1)
    mean[np.abs(mean) <= slack] = 0
    deviation[deviation <= slack] = 0
    scale = deviation * np.sqrt(1 / n + test_fraction / (1 - test_fraction))
    return MeanDifferences(n, mean, scale, slack)


def _t_test(means: MeanDifferences, alternative: str) -> TPairs:
    check_choice("alternative", alternative, ALTERNATIVES)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.where(means.mean_difference == 0, 0.0, means.mean_difference / means.scale)
    bound, tails = against_null(t, -t, alternative)
    # Equal differences give no estimate of the noise, only n signs that agree.
    unanimous = np.where(bound < 0, 0.5**means.n, 1.0)
    tail = np.where(means.scale > 0, special.stdtr(means.n - 1, bound), unanimous)
    return TPairs(means.n, means.mean_difference, means.scale, t, as_pvalue(tails * tail))


def _normality(samples: Floats) -> Floats:
    """Shapiro-Wilk p-values of rows that are not constant."""
    if samples.shape[1] < 3:
        return np.ones(len(samples))
    from scipy.stats import shapiro

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*N > 5000")
        return as_pvalue(shapiro(samples / np.ptp(samples, axis=1, keepdims=True), axis=1).pvalue)


def repeated_measures_anova(scores: ArrayLike, *, relative: bool = False) -> Anova:
    """Test whether the methods' mean scores differ, with data sets as blocks.

    Parameters
    ----------
    scores : array_like, N x k
        A complete table of at least two data sets.
    relative : bool
        Use the logarithms of positive scores.

    Examples
    --------
    >>> test = repeated_measures_anova([[5, 4, 1], [7, 5, 4], [9, 6, 6], [4, 2, 2]])
    >>> round(test.statistic, 2), test.df
    (16.8, (2, 6))
    """
    table = as_table(scores)
    refuse_gaps(table, "ANOVA")
    n, k = table.shape
    if n < 2:
        raise InputError("ANOVA needs at least two data sets.")
    values, slack = with_slack(table, relative)
    centred = values - values.mean(axis=1, keepdims=True)
    row_slack = slack.max(axis=1, keepdims=True)
    centred[np.abs(centred) <= row_slack] = 0
    effects = centred.mean(axis=0)
    residuals = centred - effects
    df = (k - 1, (n - 1) * (k - 1))
    if (np.abs(residuals) <= (row_slack * centred.any(axis=1, keepdims=True)).max()).all():
        return _anova_without_noise(effects, n, df)
    unit = np.abs(residuals).max()
    effects, residuals = effects / unit, residuals / unit
    spreads = np.linalg.svd(residuals, compute_uv=False)[: k - 1] ** 2
    statistic = float(n * (n - 1) * np.square(effects).sum() / spreads.sum())
    epsilon = float(spreads.sum() ** 2 / ((k - 1) * np.square(spreads).sum()))
    return Anova(
        statistic=statistic,
        df=df,
        pvalue=float(as_pvalue(special.fdtrc(df[0] * epsilon, df[1] * epsilon, statistic))),
        uncorrected_pvalue=float(as_pvalue(special.fdtrc(*df, statistic))),
        epsilon=epsilon,
        sphericity_pvalue=_mauchly(spreads, n) if n >= k else None,
        # Two methods' residuals mirror each other, so one column holds all there is to check.
        normality_pvalue=float(_normality(residuals[:, : 1 if k == 2 else k].reshape(1, -1))[0]),
    )


def _anova_without_noise(effects: Floats, n: int, df: tuple[int, int]) -> Anova:
    """All data sets show the same differences: only the chance of that agreement is left."""
    statistic = math.inf if effects.any() else 0.0
    pattern = (effects / (np.abs(effects).max() or 1)).round(9)
    pvalue = float(as_pvalue(unanimous_pvalue(np.tile(pattern, (n, 1))) or 0.0))
    return Anova(statistic, df, pvalue, pvalue, 1.0, 1.0, 1.0)


def _mauchly(spreads: Floats, n: int) -> float:
    """Mauchly's p-value from the eigenvalues of the contrasts' covariance, by Box's series."""
    p = len(spreads)
    if p == 1:
        return 1.0
    log_w = np.log(np.maximum(spreads / spreads.mean(), 1e-300)).sum()
    effective = n - 1 - (2 * p * p + p + 2) / (6 * p)
    chi2, df = max(-effective * log_w, 0.0), p * (p + 1) / 2 - 1
    weight = (p + 2) * (p - 1) * (p - 2) * (2 * p**3 + 6 * p * p + 3 * p + 2) / 288
    leading, following = special.chdtrc(df, chi2), special.chdtrc(df + 4, chi2)
    return float(as_pvalue(leading + weight / (p * effective) ** 2 * (following - leading)))
