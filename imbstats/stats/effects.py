"""How large is a difference? Hodges-Lehmann estimates and contrasts of medians."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from imbstats.array_types import Floats, Ints
from imbstats.stats.arrays import as_table, batches, check_share, refuse_failures, refuse_gaps
from imbstats.stats.convolution import convolve
from imbstats.stats.ties import TOLERANCE, Differences, PairedScores, sort_rows

MOST_LISTED = 400
"""Up to this many data sets all Walsh averages are listed, and the critical rank is exact."""


@dataclass(frozen=True, eq=False)
class HodgesLehmannPairs:
    """The typical difference, first minus second, and its interval; one entry per pair."""

    estimate: Floats
    """NaN only for a pair that shares no data set."""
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
        As in `wilcoxon_pairs`, but with no failed runs.
    alpha : float
        Each interval inverts the signed-rank test and covers with a probability of at least
        1 - alpha, per comparison. It is infinite where the data sets are too few for that.
    relative : bool
        Give natural logarithms of ratios instead of differences.

    Examples
    --------
    >>> shift = hodges_lehmann_pairs([[d, 0] for d in (1, 2, 4, 5, 7, 9, 15)], [0], [1])
    >>> shift.estimate, shift.low, shift.high
    (array([5.5]), array([2.]), array([11.]))
    """
    check_share("alpha", alpha)
    paired = PairedScores(scores, first, second, relative)
    refuse_failures(paired.compared(), "a Hodges-Lehmann estimate")
    result = np.tile([np.nan, -np.inf, np.inf], (len(paired), 1))
    for batch in paired.differences():
        ascending, counts = _ascending(batch), batch.shared.sum(axis=1)
        for n in np.unique(counts[counts > 0]).tolist():
            rows = np.flatnonzero(counts == n)
            total, outside = n * (n + 1) // 2, _critical_rank_sum(n, alpha)
            places = np.array([(total - 1) // 2, total // 2, outside, total - 1 - outside])
            averages = _walsh_averages(ascending[rows, :n], places.clip(0, total - 1))
            result[batch.pairs.start + rows, 0] = averages[:, :2].mean(axis=1)
            if outside >= 0:
                result[batch.pairs.start + rows, 1:] = averages[:, 2:]
    return HodgesLehmannPairs(*result.T)


def _ascending(batch: Differences) -> Floats:
    """Sorted differences, missing ones last. Tied sizes are made equal, so that they cancel."""
    sizes = np.abs(batch.values)
    order, starts = sort_rows(sizes, batch.slack)
    sizes.put(order, sizes.take(order[starts])[np.cumsum(starts) - 1])
    return np.sort(np.where(batch.shared, sizes * np.sign(batch.values), np.inf), axis=1)


@lru_cache(maxsize=1024)
def _critical_rank_sum(n: int, alpha: float) -> int:
    """The largest c with P(R+ <= c) <= alpha / 2 for n untied differences; -1 if there is none."""
    if n <= MOST_LISTED:
        below = convolve(np.arange(1, n + 1)[None], n * (n + 1) // 4).cumulative[0]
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
        A complete table. Entry (u, v) of the result is how much better u is than v.
    relative : bool
        Give natural logarithms of ratios instead of differences.

    Examples
    --------
    >>> contrast_estimates([[5, 4, 2], [7, 6, 4], [9, 1, 6]])[0].round(6)
    array([0., 1., 3.])
    """
    table = as_table(scores)
    refuse_gaps(table, "contrast estimation")
    n, k = table.shape
    paired = PairedScores(table, *np.triu_indices(k, 1), relative)
    medians = np.zeros((k, k))
    for batch in paired.differences():
        middle = np.sort(batch.values, axis=1)[:, [(n - 1) // 2, n // 2]]
        medians[paired.first[batch.pairs], paired.second[batch.pairs]] = middle.mean(axis=1)
    levels = (medians - medians.T).mean(axis=1)
    contrasts = levels[:, None] - levels
    return np.where(np.abs(contrasts) > TOLERANCE * np.abs(medians).max(), contrasts, 0.0)
