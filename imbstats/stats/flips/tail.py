"""The tail of a sum of whole weights, each of which counts with probability one half.

This is the null distribution of the signed-rank statistic, in doubled midranks. Each row of
`weights` is one problem: ascending, and padded on the left with zeros.
"""

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import BATCH_CELLS, batches, count_rows
from imbstats.stats.flips.convolution import convolve
from imbstats.stats.flips.inversion import inverted_tail
from imbstats.stats.flips.saddlepoint import approximate_tail

ALWAYS_EXACT = 100
FEWEST_INVERTED, FEWEST_ROWS_INVERTED = 44, 16
"""With fewer distinct weights the transform is nowhere negligible. Fewer rows do not repay it."""


def lower_tail(
    weights: Ints, bound: Ints, *, exact: bool, rows: Ints | None = None
) -> tuple[Floats, Mask]:
    """P(sum <= bound) for each bound, and whether that value is approximate.

    `rows` gives each bound's row of `weights`, where several bounds share one.
    """
    rows = np.arange(len(bound)) if rows is None else rows
    total, count = weights.sum(axis=1)[rows], count_rows(weights > 0)[rows]
    upper = 2 * bound >= total
    bound = np.where(upper, total - bound - 1, bound)
    tail, left = np.zeros(len(bound)), bound >= 0
    approximate = left & (count > ALWAYS_EXACT) & (not exact)
    (far,) = approximate.nonzero()
    for batch in batches(len(far), weights.shape[1], 4 * BATCH_CELLS):
        at = far[batch]
        tail[at], approximate[at] = approximate_tail(weights[rows[at]], bound[at])
    left &= ~approximate

    def problems(at: Ints) -> tuple[Ints, Ints, Ints]:
        used, row = np.unique(rows[at], return_inverse=True)
        return weights[used, -count[at].max() :], row, bound[at]

    distinct = _count_distinct(weights)[rows] if left.any() else count
    (at,) = (left & (distinct >= FEWEST_INVERTED)).nonzero()
    # Rows without ties share one convolution, so it takes enough of the others.
    if np.count_nonzero(distinct[at] < count[at]) >= FEWEST_ROWS_INVERTED:
        tail[at], settled = inverted_tail(*problems(at))
        left[at] = ~settled
    (at,) = left.nonzero()
    if len(at):
        tail[at] = _convolved_tail(*problems(at))
    return np.where(upper, 1 - tail, tail), approximate


def _count_distinct(weights: Ints) -> Ints:
    return count_rows(weights[:, 1:] != weights[:, :-1]) + (weights[:, 0] > 0)


def _convolved_tail(weights: Ints, rows: Ints, bound: Ints) -> Floats:
    # A weight above every bound must stay out of the sum, which only halves the chance.
    too_large = weights > _greatest(bound, rows, len(weights))[:, None]
    weights, bound = _lowered(np.sort(weights * ~too_large, axis=1), rows, bound)
    distinct, reach, pattern = _patterns(weights, rows, bound)
    twins, singles = _paired_off(distinct)
    stride = int(reach[-1]) + 1
    questions, back = np.unique(pattern * stride + bound, return_inverse=True)
    tail = np.empty(len(questions))
    for batch in batches(len(distinct), stride, 3 * BATCH_CELLS):
        at = slice(*np.searchsorted(questions, [batch.start * stride, batch.stop * stride]))
        asked = np.divmod(questions[at] - batch.start * stride, stride)
        tail[at] = _joined(*_halves(twins[batch], singles[batch], int(reach[batch][-1])), *asked)
    return np.asarray(tail[back] * 0.5 ** too_large.sum(axis=1)[rows])


def _greatest(bound: Ints, rows: Ints, count: int) -> Ints:
    greatest = np.zeros(count, dtype=np.int64)
    np.maximum.at(greatest, rows, bound)
    return greatest


def _lowered(weights: Ints, rows: Ints, bound: Ints) -> tuple[Ints, Ints]:
    """The same problems in smaller numbers."""
    used = weights > 0
    # After many ranked zeros the weights are so alike that their count in a sum matters first.
    # What they have in common can then shrink to just above all that they do not.
    base = np.maximum(weights.min(axis=1, where=used, initial=weights.max()), 1)
    shrunk = np.minimum(base, weights.sum(axis=1) - base * used.sum(axis=1) + 1)
    weights = weights - used * (base - shrunk)[:, None]
    base, shrunk = base[rows], shrunk[rows]
    bound = bound // base * shrunk + np.minimum(bound % base, shrunk - 1)
    divisor = np.maximum(np.gcd.reduce(weights, axis=1), 1)
    bound = np.minimum(bound, weights.sum(axis=1)[rows])
    return weights // divisor[:, None], bound // divisor[rows]


def _patterns(weights: Ints, rows: Ints, bound: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct rows in the order of their greatest bounds, those bounds, and each bound's row.

    Pairs without ties have the same weights, and so share one convolution.
    """
    as_bytes = np.ascontiguousarray(weights).view(f"V{weights[0].nbytes}").ravel()
    _, examples, pattern = np.unique(as_bytes, return_index=True, return_inverse=True)
    reach = _greatest(bound, pattern[rows], len(examples))
    order = np.argsort(reach)
    return weights[examples[order]], reach[order], np.argsort(order)[pattern[rows]]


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
    padding = np.zeros((len(singles), singles.shape[1] % 2), dtype=np.int64)
    singles = np.hstack([padding, singles])
    halves = np.vstack([np.hstack([twins, singles[:, side::2]]) for side in (0, 1)])
    both = convolve(halves, last, shared=twins.shape[1])
    return both[: len(twins)], both[len(twins) :]


def _joined(left: Floats, right: Floats, rows: Ints, bound: Ints) -> Floats:
    """P(A + B <= bound), given the cumulative distributions of A and of B in these rows."""
    mass_backwards, end = right[:, :0:-1] - right[:, -2::-1], right.shape[1] - 1
    above_zero = [
        left[row, :last].dot(mass_backwards[row, end - last :])
        for row, last in zip(rows.tolist(), bound.tolist(), strict=True)
    ]
    tail: Floats = left[rows, bound] * right[rows, 0] + above_zero
    return tail
