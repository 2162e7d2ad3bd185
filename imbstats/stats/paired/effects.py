"""How large is a difference? Hodges-Lehmann estimates and contrasts of medians."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import as_table, batches, check_share, refuse_missing
from imbstats.stats.differences import Differences, PairedScores
from imbstats.stats.flips import convolve
from imbstats.stats.scale import NO_RATIO
from imbstats.stats.ties import TOLERANCE, sort_rows

MOST_LISTED = 400
"""Up to this many data sets all Walsh averages are listed, and the critical rank is exact."""


@dataclass(frozen=True, eq=False)
class HodgesLehmannPairs:
    """The typical difference, first minus second, and its interval; one entry per pair."""

    estimate: Floats
    """NaN, like its interval, where a difference has no size or no data set is shared."""
    low: Floats
    high: Floats


def hodges_lehmann_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    alpha: float = 0.05,
    relative: bool = False,
) -> HodgesLehmannPairs:
    """Estimate each difference by the median of its Walsh averages, zeros included.

    Parameters
    ----------
    scores, first, second
        As in `wilcoxon_pairs`. A pair with a failed run gets NaN.
    alpha : float
        Each interval inverts the signed-rank test and covers with a probability of at least
        1 - alpha, per comparison. It is infinite where the data sets are too few for that.
    relative : bool
        Give the natural logarithm of how many times as good the first method is. A pair with a
        zero or with mixed signs on some data set gets NaN.

    Examples
    --------
    >>> shift = hodges_lehmann_pairs([[d, 0] for d in (1, 2, 4, 5, 7, 9, 15)], [0], [1])
    >>> shift.estimate, shift.low, shift.high
    (array([5.5]), array([2.]), array([11.]))
    """
    check_share("alpha", alpha)
    paired = PairedScores(scores, first, second, relative)
    result = np.full((len(paired), 3), np.nan)
    sizeless = _sizeless(paired.values, relative)
    for batch in paired.shifts():
        unknown = sizeless[paired.first[batch.pairs]] | sizeless[paired.second[batch.pairs]]
        if relative:
            unknown |= np.abs(batch.values) == NO_RATIO
        counts = np.where((unknown & batch.shared).any(axis=1), 0, batch.shared.sum(axis=1))
        ascending = _ascending(batch)
        for n in np.unique(counts[counts > 0]).tolist():
            rows = np.flatnonzero(counts == n)
            total, outside = n * (n + 1) // 2, critical_rank_sum(n, alpha)
            places = np.array([(total - 1) // 2, total // 2, outside, total - 1 - outside])
            averages = _walsh_averages(ascending[rows, :n], places.clip(0, total - 1))
            result[batch.pairs.start + rows, 0] = averages[:, :2].mean(axis=1)
            interval = averages[:, 2:] if outside >= 0 else (-np.inf, np.inf)
            result[batch.pairs.start + rows, 1:] = interval
    return HodgesLehmannPairs(*result.T)


def _sizeless(scores: Floats, relative: bool) -> Mask:
    """The scores from which no difference, or no ratio, can be taken."""
    return np.asarray(np.isinf(scores) | ((scores == 0) & relative))


def _ascending(batch: Differences) -> Floats:
    """Sorted differences, missing ones last. Tied sizes are made equal, so that they cancel."""
    sizes = np.abs(batch.values)
    order, starts = sort_rows(sizes, batch.slack)
    sizes.put(order, sizes.take(order[starts])[np.cumsum(starts) - 1])
    return np.sort(np.where(batch.shared, np.copysign(sizes, batch.values) + 0.0, np.inf), axis=1)


@lru_cache(maxsize=1024)
def critical_rank_sum(n: int, alpha: float) -> int:
    """The largest c with P(R+ <= c) <= alpha / 2 for n untied differences; -1 if there is none."""
    if n <= MOST_LISTED:
        below = convolve(np.arange(1, n + 1)[None], n * (n + 1) // 4)[0]
        return int(np.searchsorted(below, alpha / 2, side="right")) - 1
    # Cornish and Fisher's expansion, to the fourth cumulant.
    variance = n * (n + 1) * (2 * n + 1) / 24
    kurtosis = -(3 * n * n + 3 * n - 1) / (10 * variance)
    z = float(special.ndtri(alpha / 2))
    z += kurtosis * (z**3 - 3 * z) / 24
    return math.floor(n * (n + 1) / 4 + z * math.sqrt(variance) - 0.5)


def _walsh_averages(ascending: Floats, places: Ints) -> Floats:
    """For each row, the averages (d_i + d_j) / 2, i <= j, at these places in sorted order."""
    rows, n = ascending.shape
    halves = ascending / 2
    if n > MOST_LISTED:
        distinct, back = np.unique(places, return_inverse=True)
        return np.array([[_select_sum(row, at) for at in distinct] for row in halves])[:, back]
    i, j = np.triu_indices(n)
    found = np.empty((rows, len(places)))
    for batch in batches(rows, len(i)):
        sums = halves[batch].take(i, axis=1)
        sums += halves[batch].take(j, axis=1)
        sums.sort(axis=1)
        found[batch] = sums[:, places]
    return found


def _select_sum(x: Floats, place: int) -> float:
    """The sum x_i + x_j, i <= j, at `place` in sorted order, in memory of the size of x.

    Row i of the sums is sorted, and only its columns from low[i] up to high[i] can still hold the
    answer. Each round takes a pivot from an even sample of those, and cuts every row at it.
    """
    n = len(x)
    low, high = np.arange(n), np.full(n, n)
    while True:
        ends = np.cumsum(high - low)
        left = int(ends[-1])
        picks = np.arange(left) if left <= 2 * n else (np.arange(n) * (left / n)).astype(np.int64)
        rows = np.searchsorted(ends, picks, side="right")
        sample = np.sort(x[rows] + x[high[rows] - (ends[rows] - picks)])
        if len(picks) == left:
            return float(sample[place])
        # Aim a little towards the middle, so that the cut most likely removes the larger side.
        share = place / left
        margin = math.copysign(1 + math.sqrt(n * share * (1 - share)), 0.5 - share)
        pivot = sample[int(share * n + margin)]
        rounding = 2 * np.finfo(float).eps * (abs(pivot) + np.abs(x))
        under = np.searchsorted(x, pivot - x - rounding, side="left").clip(low, high)
        up_to = np.searchsorted(x, pivot - x + rounding, side="right").clip(low, high)
        if place < (under - low).sum():
            high = under
        elif place >= (passed := int((up_to - low).sum())):
            low, place = up_to, place - passed
        else:
            return float(pivot)


def contrast_estimates(scores: ArrayLike, *, relative: bool = False) -> Floats:
    """Estimate all differences from medians, so that they add up: a - c = (a - b) + (b - c).

    Parameters
    ----------
    scores : array_like, N x k
        Entry (u, v) of the result is how much better u is than v. No score may be missing. A
        method with a failed run gets NaN, and the others are estimated without it.
    relative : bool
        Give the natural logarithm of how many times as good u is. Methods with a zero get NaN,
        and so do those with the rarer sign of a data set.

    Examples
    --------
    >>> contrast_estimates([[5, 4, 2], [7, 6, 4], [9, 1, 6]])[0].round(6)
    array([0., 1., 3.])
    """
    table = as_table(scores)
    refuse_missing(table, "contrast estimation")
    unknown = _sizeless(table, relative)
    if relative:
        signs = np.sign(table) * ~unknown
        unknown |= signs != np.where(signs.sum(axis=1, keepdims=True) < 0, -1, 1)
    known = ~unknown.any(axis=0)
    levels = np.where(known, 0.0, np.nan)
    if known.sum() > 1:
        levels[known] = _levels(table[:, known], relative)
    contrasts: Floats = levels[:, None] - levels
    noise = TOLERANCE * np.abs(levels[known]).max(initial=0)
    for rows in batches(*contrasts.shape):
        contrasts[rows][np.abs(contrasts[rows]) <= noise] = 0
    return contrasts


def _levels(table: Floats, relative: bool) -> Floats:
    """Each method's mean, over all methods, of the median difference from them."""
    n, k = table.shape
    paired = PairedScores(table, *np.triu_indices(k, 1), relative)
    medians = np.empty(len(paired))
    for batch in paired.shifts():
        batch.values.sort(axis=1)
        medians[batch.pairs] = batch.values[:, (n - 1) // 2] / 2 + batch.values[:, n // 2] / 2
    levels = np.bincount(paired.first, medians, k) - np.bincount(paired.second, medians, k)
    return np.where(np.abs(levels) > TOLERANCE * np.abs(medians).max(), levels / k, 0.0)
