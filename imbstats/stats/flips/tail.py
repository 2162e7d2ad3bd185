"""The tail of a sum of whole weights, each of which counts with probability one half.

This is the null distribution of the signed-rank statistic, in doubled midranks. Each row of
`weights` is one problem: ascending, and padded on the left with zeros.
"""

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import BATCH_CELLS, batches
from imbstats.stats.flips.convolution import convolve
from imbstats.stats.flips.saddlepoint import approximate_tail

ALWAYS_EXACT = 100


def lower_tail(weights: Ints, bound: Ints, *, exact: bool) -> tuple[Floats, Mask]:
    """P(sum <= bound) for each row, and whether that value is approximate."""
    total, count = weights.sum(axis=1), np.count_nonzero(weights, axis=1)
    upper = 2 * bound >= total
    bound = np.where(upper, total - bound - 1, bound)
    tail = np.zeros(len(bound))
    approximate = (count > ALWAYS_EXACT) & (bound >= 0) & (not exact)
    if approximate.any():
        rows = np.flatnonzero(approximate)
        tail[rows], approximate[rows] = approximate_tail(weights[rows], bound[rows])
    rows = np.flatnonzero(~approximate & (bound >= 0))
    if len(rows):
        tail[rows] = _exact_tail(weights[rows, -count[rows].max() :], bound[rows])
    return np.where(upper, 1 - tail, tail), approximate


def _exact_tail(weights: Ints, bound: Ints) -> Floats:
    # A weight above the bound must stay out of the sum, which only halves the chance.
    too_large = weights > bound[:, None]
    weights, bound = _lowered(np.sort(weights * ~too_large, axis=1), bound)
    distinct, reach, pattern = _patterns(weights, bound)
    twins, singles = _paired_off(distinct)
    tail = np.empty(len(bound))
    for batch in batches(len(distinct), int(reach[-1]) + 1, 2 * BATCH_CELLS):
        left, right = _halves(twins[batch], singles[batch], int(reach[batch][-1]))
        rows = np.flatnonzero((pattern >= batch.start) & (pattern < batch.stop))
        tail[rows] = _joined(left, right, pattern[rows] - batch.start, bound[rows])
    tail *= 0.5 ** too_large.sum(axis=1)
    return tail


def _lowered(weights: Ints, bound: Ints) -> tuple[Ints, Ints]:
    """The same problems in smaller numbers."""
    used = weights > 0
    # After many ranked zeros the weights are so alike that their count in a sum matters first.
    # What they have in common can then shrink to just above all that they do not.
    base = np.maximum(weights.min(axis=1, where=used, initial=weights.max()), 1)
    shrunk = np.minimum(base, weights.sum(axis=1) - base * used.sum(axis=1) + 1)
    weights = weights - used * (base - shrunk)[:, None]
    bound = bound // base * shrunk + np.minimum(bound % base, shrunk - 1)
    divisor = np.maximum(np.gcd.reduce(weights, axis=1), 1)
    return weights // divisor[:, None], np.minimum(bound, weights.sum(axis=1)) // divisor


def _patterns(weights: Ints, bound: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct rows in the order of their greatest bounds, those bounds, and each row's place.

    Pairs without ties have the same weights, and so share one convolution.
    """
    as_bytes = np.ascontiguousarray(weights).view(f"V{weights[0].nbytes}").ravel()
    _, examples, pattern = np.unique(as_bytes, return_index=True, return_inverse=True)
    reach = np.zeros(len(examples), dtype=np.int64)
    np.maximum.at(reach, pattern, bound)
    order = np.argsort(reach)
    return weights[examples[order]], reach[order], np.argsort(order)[pattern]


def _paired_off(weights: Ints) -> tuple[Ints, Ints]:
    """One of every two equal weights, and the weights that have no twin."""
    position = np.arange(weights.shape[1])
    first_equal = np.maximum.accumulate(position * (np.diff(weights, prepend=0) > 0), axis=1)
    second = (position - first_equal) % 2 == 1
    single = ~(second | np.roll(second, -1, axis=1))
    return np.sort(weights * second, axis=1), np.sort(weights * single, axis=1)


def _halves(twins: Ints, singles: Ints, last: int) -> tuple[Floats, Floats]:
    """The distributions of two sums that make up the whole: half the work of one pass.

    Each takes one of all twins, which they therefore share, and every other single weight.
    """
    twins, singles = twins[:, twins.any(axis=0)], singles[:, singles.any(axis=0)]
    shared = convolve(twins, min(last, int(twins.sum(axis=1).max()) // 2))
    padding = np.zeros((len(singles), singles.shape[1] % 2), dtype=np.int64)
    singles = np.hstack([padding, singles])
    both = convolve(np.vstack([singles[:, ::2], singles[:, 1::2]]), last, onto=shared.twice())
    return both.cumulative[: len(twins)], both.cumulative[len(twins) :]


def _joined(left: Floats, right: Floats, rows: Ints, bound: Ints) -> Floats:
    """P(A + B <= bound), given the cumulative distributions of A and of B in these rows."""
    mass, backwards, width = np.diff(left), right[:, ::-1].copy(), right.shape[1]
    above_zero = [
        mass[row, :last] @ backwards[row, width - last :]
        for row, last in zip(rows.tolist(), bound.tolist(), strict=True)
    ]
    tail: Floats = left[rows, 0] * right[rows, bound] + above_zero
    return tail
