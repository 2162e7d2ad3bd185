"""Tests of pairs on mean ranks, Nemenyi's p-values and critical differences."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from imbstats.array_types import Floats
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import as_numbers, as_pairs, batches, check_count, check_share
from imbstats.stats.choices import ALTERNATIVES, VARIANCES, AlternativeName, VarianceName
from imbstats.stats.ranks.ranking import Ranking, shuffle_covariance
from imbstats.stats.tails import as_pvalue, normal_pvalue

WIDEST_RANGE = 56.0
"""The chance of a wider range of normal values underflows."""
RANGE_STEP = 1 / 64
"""The spacing at which the range's tail is computed when there are many values to look up."""


@dataclass(frozen=True, eq=False)
class PosthocPairs:
    """Tests on mean ranks, with one entry per pair."""

    statistic: Floats
    """z, positive when the first method is better."""
    pvalue: Floats
    standard_error: Floats
    """Of the difference of mean ranks. It varies between pairs only with missing scores."""


def posthoc_pairs(
    ranking: Ranking,
    first: ArrayLike,
    second: ArrayLike,
    *,
    variance: VarianceName = "calibrated",
    alternative: AlternativeName = "two-sided",
) -> PosthocPairs:
    """Test differences of mean ranks against the normal distribution, without adjustment.

    Parameters
    ----------
    ranking : Ranking
        From `rank_methods`.
    first, second : array_like of int
        The columns of each pair.
    variance : {"calibrated", "classic"}
        calibrated is the exact variance when methods are shuffled within data sets. classic is
        the formula of KEEL and scmamp, which misses its level on aligned and Quade ranks.
    alternative : {"two-sided", "greater", "less"}

    Examples
    --------
    >>> from imbstats.stats import rank_methods
    >>> ranking = rank_methods([[3, 2, 1]] * 8, "friedman")
    >>> posthoc_pairs(ranking, [0, 0], [1, 2]).statistic
    array([2., 4.])
    """
    check_choice("variance", variance, VARIANCES)
    check_choice("alternative", alternative, ALTERNATIVES)
    k = len(ranking.mean_ranks)
    first, second = as_pairs(first, second, k)
    if variance == "classic":
        variances = np.full(len(first), _classic_variance(ranking))
    elif ranking.complete:
        of_sums = 2 * np.square(ranking.cells).sum() / (k - 1)
        variances = np.full(len(first), of_sums / ranking.weights[0] ** 2)
    else:
        covariance = shuffle_covariance(np.square(ranking.cells).sum(axis=1), ranking.present)
        covariance /= np.outer(ranking.weights, ranking.weights)
        of_method = covariance.diagonal()
        variances = np.maximum(
            of_method[first] + of_method[second] - 2 * covariance[first, second], 0
        )
    error = np.sqrt(variances)
    z = (ranking.mean_ranks[second] - ranking.mean_ranks[first]) / np.where(error > 0, error, 1)
    return PosthocPairs(z, np.where(error > 0, normal_pvalue(z, alternative), 1.0), error)


def _classic_variance(ranking: Ranking) -> float:
    if not ranking.complete:
        raise InputError("The classic variance needs a complete table. Use the calibrated one.")
    n, k = ranking.size
    return {
        "friedman": k * (k + 1) / (6 * n),
        "aligned": k * (n * k + 1) / 6,
        "quade": k * (k + 1) * (k - 1) * (2 * n + 1) / (18 * n * (n + 1)),
    }[ranking.kind]


def nemenyi(statistic: ArrayLike, k: int) -> Floats:
    """Two-sided p-values adjusted for all pairs of `k` methods by the studentized range.

    Parameters
    ----------
    statistic : array_like
        z values from `posthoc_pairs`.
    k : int
        The number of methods.

    Examples
    --------
    >>> nemenyi([2.569, -1.0], 4).round(3)
    array([0.05 , 0.749])
    """
    check_count("k", k, 2)
    z = as_numbers(statistic, "statistic")
    if np.isnan(z).any():
        raise InputError("statistic must not hold NaN.")
    ranges = np.minimum(np.abs(z.ravel()) * math.sqrt(2), WIDEST_RANGE)
    nodes = int(ranges.max(initial=0) / RANGE_STEP) + 4
    if len(ranges) <= nodes:
        log_tail = _log_range_tail(ranges, k)
    else:
        log_tail = _cubic(
            _log_range_tail(np.arange(nodes, dtype=np.float64) * RANGE_STEP, k), ranges / RANGE_STEP
        )
    return as_pvalue(np.where(ranges > 0, np.exp(log_tail), 1.0)).reshape(z.shape)


def _log_range_tail(ranges: Floats, k: int) -> Floats:
    """log P(the range of k standard normal values > r), accurate however small it is."""
    step = 0.125
    log_tail = np.empty(len(ranges))
    offsets = np.arange(-7, 8, step)
    for batch in batches(len(ranges), len(offsets)):
        width = ranges[batch, None]
        # Integrate over the largest value, which a wide range puts near half its width.
        top = width / 2 + offsets
        below = special.ndtr(top)
        far_below = np.minimum(special.ndtr(top - width) / below, 1 - 1e-16)
        some_far_below = -np.expm1((k - 1) * np.log1p(-far_below))
        density = np.exp((width * width / 4 - top * top) / 2) * below ** (k - 1)
        integral = (density * some_far_below).sum(axis=1) * step * k / math.sqrt(2 * math.pi)
        log_tail[batch] = np.log(integral) - ranges[batch] ** 2 / 8
    return log_tail


def _cubic(table: Floats, at: Floats) -> Floats:
    """Interpolate a table at fractional indices through the four nearest entries."""
    start = np.maximum(at.astype(np.int64) - 1, 0)
    x = at - start
    slope, bend, twist = (np.diff(table, order)[start] for order in (1, 2, 3))
    value: Floats = table[start] + x * (slope + (x - 1) / 2 * (bend + (x - 2) / 3 * twist))
    return value


def critical_difference(
    standard_error: ArrayLike, k: int, alpha: float = 0.05, control: bool = False
) -> float:
    """The smallest significant difference of mean ranks.

    Parameters
    ----------
    standard_error : float or array_like
        From `posthoc_pairs`. If the pairs' errors differ, the largest is used.
    k : int
        The number of methods.
    alpha : float
        The family-wise level.
    control : bool
        Bonferroni-Dunn's difference from a control, instead of Nemenyi's for all pairs.

    Examples
    --------
    >>> round(critical_difference(0.488, 4), 2), round(critical_difference(0.488, 4, 0.05, True), 2)
    (1.25, 1.17)
    """
    check_count("k", k, 2)
    check_share("alpha", alpha)
    error = float(as_numbers(standard_error, "standard_error").max())
    if control or k == 2:
        return -float(special.ndtri(alpha / (2 * (k - 1)))) * error
    # Newton's method from Bonferroni's bound. The log tail is concave, so it cannot overshoot.
    width, nudge = -float(special.ndtri(alpha / (k * (k - 1)))) * math.sqrt(2), 1e-6
    for _ in range(50):
        here, beside = _log_range_tail(np.array([width, width + nudge]), k)
        step = float((here - math.log(alpha)) * nudge / (beside - here))
        width -= step
        if abs(step) < 1e-10:
            break
    return width / math.sqrt(2) * error
