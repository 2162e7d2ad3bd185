"""Data sets on different scales: when that is so, and the ratios that then replace differences."""

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.stats.arrays import as_table
from imbstats.stats.ties import ROUNDING, TOLERANCE, relative_slack_of, slack_of

SCALE_RATIO = 20
"""Scales differ when the 90th percentile of the data sets' sizes is over this times the 10th."""
NO_RATIO = 2_000.0
"""Stands for the log ratio of a zero or of mixed signs. No two floats have one as large."""


def scales_differ(scores: ArrayLike) -> bool:
    """Whether a few data sets' scores are so large that their differences would decide alone.

    A data set's size is the median magnitude of its scores, without zeros and failed runs. The
    rule is blind to which method has which score, so a test that follows it keeps its level.

    Examples
    --------
    >>> scales_differ([[0.1, 0.2], [3, 4], [500, 700]]), scales_differ([[1, 2], [3, 4], [5, 7]])
    (True, False)
    """
    magnitudes = np.abs(as_table(scores, fewest_methods=1))
    known = (magnitudes > 0) & (magnitudes < np.inf)
    counts = known.sum(axis=1)
    (rows,) = counts.nonzero()
    if not len(rows):
        return False
    ascending = np.sort(np.where(known, magnitudes, np.inf), axis=1)
    sizes = ascending[rows, (counts[rows] - 1) // 2] / 2 + ascending[rows, counts[rows] // 2] / 2
    low, high = np.interp([0.1, 0.9], np.linspace(0, 1, len(rows)), np.sort(sizes))
    return bool(high / SCALE_RATIO > low * (1 + TOLERANCE))


def has_ratios(scores: ArrayLike) -> bool:
    """Whether each data set's scores are all above or all below 0, gaps and failed runs aside.

    Examples
    --------
    >>> has_ratios([[1, 2], [-3, -4]]), has_ratios([[0, 2]]), has_ratios([[-1, 2]])
    (True, False, False)
    """
    return bool(_of_one_sign(as_table(scores, fewest_methods=1), axis=1).all())


def geometric_means(scores: ArrayLike) -> Floats:
    """Each method's geometric mean, with the sign of its scores and without those missing.

    It is NaN for a method with a zero, mixed signs, a failed run or no score.

    Examples
    --------
    >>> geometric_means([[1, -2, 0], [100, -8, 5]]).round(9)
    array([10., -4., nan])
    """
    table = as_table(scores, fewest_methods=1)
    counts = (~np.isnan(table)).sum(axis=0)
    defined = _of_one_sign(table, axis=0) & ~np.isinf(table).any(axis=0) & (counts > 0)
    usable = table[:, defined]
    # Sorted, so that the order of the data sets changes no digit.
    logs = np.nansum(np.sort(np.log(np.abs(usable)), axis=0), axis=0) / counts[defined]
    means = np.full(table.shape[1], np.nan)
    means[defined] = np.copysign(np.exp(logs), np.fmax.reduce(usable, axis=0))
    return means


def _of_one_sign(table: Floats, axis: int) -> Mask:
    unknown = ~np.isfinite(table)
    return np.asarray(((table > 0) | unknown).all(axis) | ((table < 0) | unknown).all(axis))


def log_ratios(first: Floats, second: Floats) -> Floats:
    """The logarithm of how many times as good the first is, or `NO_RATIO` with the gain's sign.

    This is 2 artanh((a - b) / (|a| + |b|)). It has the order of the relative difference, and
    still tells 1e-28 from 1e-20 when each is compared with 1.
    """
    with np.errstate(all="ignore"):
        gain = first - second
        smaller = np.minimum(np.abs(first), np.abs(second))
        logs: Floats = np.log1p(np.abs(gain) / smaller)
        if (overflowed := np.isinf(logs)).any():
            logs[overflowed] = np.log(np.abs(gain[overflowed])) - np.log(smaller[overflowed])
    np.putmask(logs, np.sign(first) != np.sign(second), NO_RATIO)
    np.putmask(logs, np.isinf(first) != np.isinf(second), np.inf)
    return np.copysign(logs, gain, out=logs)


def below_the_best(table: Floats, relative: bool) -> tuple[Floats, Floats]:
    """A complete table as differences, or log ratios, from each data set's best score.

    The second result is each data set's slack, as a column.
    """
    best = table.max(axis=1, keepdims=True)
    slack = (relative_slack_of if relative else slack_of)(table).max(axis=1, keepdims=True)
    if not relative:
        return table - best, slack
    if not has_ratios(table):
        raise InputError(
            "On a relative scale, aligned ranks, Quade ranks and ANOVA need ratios, and a data set "
            "has a zero or mixed signs. Use Friedman ranks, which need no scale, or --absolute."
        )
    logs = log_ratios(table, best)
    return logs, slack - ROUNDING * logs.min(axis=1, keepdims=True)
