"""The distribution of a sum of whole weights, each of which counts with probability one half.

This is the null distribution of the signed-rank statistic, in doubled midranks. Each row of
`weights` is one problem: ascending, and padded on the left with zeros.
"""

import itertools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from imbstats.stats.arrays import Flags, Floats, Ints, batches
from imbstats.stats.saddlepoint import approximate_tail

ALWAYS_EXACT = 100
STAGE = 4
"""Weights added between two uses of the distribution's symmetry."""
RESCALE = 64
"""Counts double with each weight. They are scaled down after this many."""


def lower_tail(weights: Ints, bound: Ints, *, exact: bool) -> tuple[Floats, Flags]:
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
    """Convolve every other weight, then the rest, and join the two: half the work of one pass."""
    # A weight above the bound must stay out of the sum, which only halves the chance.
    too_large = weights > bound[:, None]
    weights, bound = _lowered(np.sort(weights * ~too_large, axis=1), bound)
    width = 2 * (int(np.count_nonzero(weights, axis=1).max()) // 2 + 1)
    weights = np.ascontiguousarray(np.pad(weights, ((0, 0), (2, 0)))[:, -width:])
    # Pairs without ties have the same weights, and share one convolution.
    as_bytes = weights.view(f"V{weights[0].nbytes}").ravel()
    _, examples, pattern = np.unique(as_bytes, return_index=True, return_inverse=True)
    reach = np.zeros(len(examples), dtype=np.int64)
    np.maximum.at(reach, pattern, bound)
    by_reach = np.argsort(reach)
    place = np.argsort(by_reach)[pattern]
    tail = np.empty(len(bound))
    for batch in batches(len(examples), int(reach.max()) + 1):
        distinct, last = weights[examples[by_reach[batch]]], int(reach[by_reach[batch]].max())
        halves = cumulative(np.concatenate([distinct[:, ::2], distinct[:, 1::2]]), last)
        rows = np.flatnonzero((place >= batch.start) & (place < batch.stop))
        tail[rows] = _joined(halves, place[rows] - batch.start, bound[rows])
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


def _joined(halves: Floats, rows: Ints, bound: Ints) -> Floats:
    """P(A + B <= bound), given rows of cumulative distributions: those of A, then those of B."""
    left, right = np.split(halves, 2)
    tail: Floats = left[rows, 0] * right[rows, bound]
    for i, (row, last) in enumerate(zip(rows.tolist(), bound.tolist(), strict=True)):
        mass = left[row, 1 : last + 1] - left[row, :last]
        tail[i] += np.einsum("i,i", mass, right[row, :last][::-1])
    return tail


def cumulative(weights: Ints, last: int) -> Floats:
    """P(sum <= s) for s from 0 to `last`, for each row.

    Adding a weight adds a shifted copy of the counts to themselves. The distribution is
    symmetric, so only its lower half is kept, and extended by mirroring as the sum grows.
    """
    rows, steps = weights.shape
    stages = [*range(0, steps, STAGE), steps]
    totals = (np.cumsum(weights, axis=1) - weights).T[stages[:-1]]
    totals = np.vstack([totals, weights.sum(axis=1)])
    widths = [*(np.minimum(totals.max(axis=1) // 2, last) + 1).tolist(), last + 1]
    # Zeros on the left of each row stand for the sums below 0.
    margin = int(max(weights.max(), (widths[1:] - totals.min(axis=1)).max()))
    stride = margin + last + 1
    memory = np.empty(rows * stride + last + 1)
    grid = memory[: rows * stride].reshape(rows, stride)
    start = 0.5 ** (steps % RESCALE)  # so that the counts end as probabilities
    grid[:, :margin], grid[:, margin] = 0, start
    counts, windows = grid[:, margin:], sliding_window_view(memory, last + 1)
    origins = np.arange(rows) * stride + margin
    shifted = origins - weights.T
    with np.errstate():  # which restores the buffer size on leaving
        np.setbufsize(16)  # or numpy copies short rows into a buffer, at twice the cost
        for stage, (known, width) in enumerate(itertools.pairwise(widths)):
            if width > known:
                mirror = windows[origins + (totals[stage] - width), : width - known][:, ::-1]
                whole = start * 2.0 ** (stages[stage] % RESCALE)
                np.subtract(whole, mirror, out=counts[:, known:width])
            lower_half = counts[:, :width]
            for step in range(stages[stage], min(stages[stage] + STAGE, steps)):
                lower_half += windows[shifted[step], :width]
                if (step + 1) % RESCALE == 0:
                    lower_half *= 0.5**RESCALE
    return counts
