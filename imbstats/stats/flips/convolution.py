"""The exact distribution of a sum of whole weights, each of which counts with chance one half."""

import itertools

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from imbstats.array_types import Floats, Ints

STAGE = 6
"""Weights added between two uses of the distribution's symmetry."""
RESCALE = 64
"""Counts double with each weight. They are scaled down after this many."""


def convolve(weights: Ints, last: int, shared: int = 0) -> Floats:
    """P(sum <= s) for each row's sum, from s = 0 to `last`.

    Adding a weight adds a shifted copy of the counts to themselves. The distribution is
    symmetric, so only its lower half is kept, and extended by mirroring as the sum grows.
    The second half of the rows may repeat the first in its `shared` leading weights.
    """
    rows, steps = weights.shape
    stages = [*range(0, shared, STAGE), *range(shared, steps, STAGE), steps]
    totals = np.cumsum(np.vstack([np.zeros(rows, dtype=np.int64), weights.T]), axis=0)[stages]
    widths = [*(np.minimum(totals.max(axis=1) // 2, last) + 1).tolist(), last + 1]
    # Zeros on the left of each row stand for the sums below 0.
    margin = int(max(weights.max(initial=0), (widths[1:] - totals.min(axis=1)).max()))
    stride = margin + last + 1
    memory = np.empty(rows * stride + last + 1)
    grid = memory[: rows * stride].reshape(rows, stride)
    counts, windows = grid[:, margin:], sliding_window_view(memory, last + 1)
    start = 0.5 ** (steps % RESCALE)  # so that the counts end as probabilities
    grid[:, :margin], counts[:, 0] = 0, start
    origins = np.arange(rows) * stride + margin
    with np.errstate():  # which restores the buffer size on leaving
        np.setbufsize(16)  # or numpy copies short rows into a buffer, at twice the cost
        for stage, (known, width) in enumerate(itertools.pairwise(widths)):
            begin, end = stages[stage], stages[min(stage + 1, len(stages) - 1)]
            if begin == shared > 0:
                counts[rows // 2 :, :known] = counts[: rows // 2, :known]
            active = slice(rows // 2 if begin < shared else rows)
            if width > known:
                mirror = windows[origins[active] + (totals[stage, active] - width), : width - known]
                whole = start * 2.0 ** (begin % RESCALE)
                np.subtract(whole, mirror[:, ::-1], out=counts[active, known:width])
            lower_half, shifted = counts[active, :width], windows[:, :width]
            for step, places in enumerate(
                origins[active] - weights[active, begin:end].T, begin + 1
            ):
                lower_half += shifted[places]
                if step % RESCALE == 0:
                    lower_half *= 0.5**RESCALE
    return counts
