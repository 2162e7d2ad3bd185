"""Paired t tests: over data sets, and corrected for the folds of one data set."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special
lazy from scipy.stats import shapiro

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import PairError, check_share, refuse_failures
from imbstats.stats.choices import ALTERNATIVES, AlternativeName
from imbstats.stats.differences import Differences, PairedScores
from imbstats.stats.tails import against_null, as_pvalue
from imbstats.stats.ties import ROUNDING

MOST_FOR_SHAPIRO = 5_000
"""Shapiro-Wilk's p-value is known up to this many values."""


class MeanDifferences(NamedTuple):
    """The mean of first minus second and its standard error, with one entry per pair."""

    n: Ints
    df: Ints
    mean_difference: Floats
    scale: Floats
    slack: Floats
    """The rounding error that the mean may carry."""


@dataclass(frozen=True, eq=False)
class TPairs:
    """t tests, with one entry per pair."""

    n: Ints
    df: Ints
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


def paired_t_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    alternative: AlternativeName = "two-sided",
    relative: bool = False,
) -> PairedTPairs:
    """Test the mean difference over data sets, and check that the differences look normal.

    Parameters
    ----------
    scores, first, second, alternative
        As in `wilcoxon_pairs`, but with no failed runs.
    relative : bool
        Test (a - b) / (|a| + |b|) instead of a - b.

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
        counts = np.where(test.scale[batch.pairs] > 0, test.n[batch.pairs], 0)
        for n in np.unique(counts[counts > 0]):
            rows = counts == n
            samples = batch.values[rows][batch.shared[rows]].reshape(-1, n)
            normality[batch.pairs][rows] = normality_pvalues(samples)
    return PairedTPairs(**vars(test), normality_pvalue=normality)


def corrected_t_pairs(
    folds: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    test_fraction: float,
    seeds: ArrayLike | None = None,
    alternative: AlternativeName = "two-sided",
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
    seeds : array_like, optional
        The seed of each row, where seeds may only restart the models on the same k folds. They
        then add no evidence on the folds: the variance is pooled within seeds, and has k - 1
        degrees of freedom.

    Examples
    --------
    >>> folds = [[0.9, 0.8], [0.8, 0.8], [0.9, 0.7], [0.7, 0.6], [0.8, 0.7]]
    >>> corrected_t_pairs(folds, [0], [1], test_fraction=0.2).statistic.round(3)
    array([2.108])
    """
    check_share("test_fraction", test_fraction)
    means = mean_differences(PairedScores(folds, first, second), test_fraction, seeds)
    return _t_test(means, alternative)


def mean_differences(
    paired: PairedScores, test_fraction: float = 0.0, seeds: ArrayLike | None = None
) -> MeanDifferences:
    """Means and standard errors, the latter widened for folds that share training rows."""
    refuse_failures(paired.compared(), "a t test")
    groups = _rows_by_seed(seeds, paired.datasets)
    n, folds = np.empty((2, len(paired)), dtype=np.int64)
    mean, deviation, slack = np.empty((3, len(paired)))
    for batch in paired.differences():
        at = batch.pairs
        n[at] = batch.shared.sum(axis=1)
        folds[at] = np.max([batch.shared[:, rows].sum(axis=1) for rows in groups], axis=0)
        if (folds[at] < 2).any():
            raise PairError(
                "A t test needs at least two scores that both methods have"
                f"{'' if seeds is None else ' with one seed'}.",
                at.start + int(np.argmax(folds[at] < 2)),
            )
        mean[at] = batch.values.sum(axis=1) / n[at]
        errors = batch.slack + ROUNDING * np.abs(batch.values)
        slack[at] = errors.sum(axis=1, where=batch.values != 0) / n[at]
        deviation[at] = _pooled_deviation(batch, groups)
        if len(groups) > 1:  # Where only the seeds vary, theirs is all the noise there is.
            overall = _pooled_deviation(batch, [slice(None)])
            deviation[at] = np.where(deviation[at] > slack[at], deviation[at], overall)
    mean[np.abs(mean) <= slack] = 0
    deviation[deviation <= slack] = 0
    scale = deviation * np.sqrt(1 / folds + test_fraction / (1 - test_fraction))
    return MeanDifferences(n, folds - 1, mean, scale, slack)


def _rows_by_seed(seeds: ArrayLike | None, rows: int) -> list[Mask | slice]:
    if seeds is None:
        return [slice(None)]
    labels = np.asarray(seeds)
    if labels.shape != (rows,):
        raise InputError(f"seeds must name the seed of each of the {rows} rows.")
    distinct, seed_of_row = np.unique(labels, return_inverse=True)
    return [seed_of_row == seed for seed in range(len(distinct))]


def _pooled_deviation(batch: Differences, groups: list[Mask | slice]) -> Floats:
    """The standard deviation of the differences around the mean of their own group."""
    norm, df = np.zeros((2, len(batch.values)))
    for rows in groups:
        values, shared = batch.values[:, rows], batch.shared[:, rows]
        count = np.maximum(shared.sum(axis=1), 1)
        residuals = (values - (values.sum(axis=1) / count)[:, None]) * shared
        # hypot neither overflows nor underflows where squares would.
        norm, df = np.hypot(norm, np.hypot.reduce(residuals, axis=1)), df + count - 1
    return np.asarray(norm / np.sqrt(df))


def _t_test(means: MeanDifferences, alternative: str) -> TPairs:
    check_choice("alternative", alternative, ALTERNATIVES)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.where(means.mean_difference == 0, 0.0, means.mean_difference / means.scale)
    bound, tails = against_null(t, -t, alternative)
    # Equal differences give no estimate of the noise, only n signs that agree.
    unanimous = np.where(bound < 0, 0.5 ** (means.df + 1), 1.0)
    tail = np.where(means.scale > 0, special.stdtr(means.df, bound), unanimous)
    return TPairs(means.n, means.df, means.mean_difference, means.scale, t, as_pvalue(tails * tail))


def normality_pvalues(samples: Floats) -> Floats:
    """Shapiro-Wilk p-values of rows that are not constant."""
    if samples.shape[1] < 3:
        return np.ones(len(samples))
    if samples.shape[1] > MOST_FOR_SHAPIRO:
        # The same random draw from the sorted values, so that their order does not matter.
        drawn = np.random.default_rng(0).choice(samples.shape[1], MOST_FOR_SHAPIRO, replace=False)
        drawn[:2] = 0, -1  # with both ends, lest the draw be constant
        samples = np.sort(samples, axis=1)[:, drawn]
    return as_pvalue(shapiro(samples / np.ptp(samples, axis=1, keepdims=True), axis=1).pvalue)
