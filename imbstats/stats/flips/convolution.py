"""The exact distribution of a sum of whole weights, each of which counts with chance one half."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from imbstats.array_types import Floats, Ints

STAGE = 4
"""Weights added between two uses of the distribution's symmetry."""
RESCALE = 64
"""Counts double with each weight. They are scaled down after this many."""


@dataclass(frozen=True, eq=False)
class Sums:
    """One distribution to a row."""

    cumulative: Floats
    """P(sum <= s) from s = 0 on."""
    total: Ints
    """The greatest sum."""

    def twice(self) -> "Sums":
        return Sums(np.concatenate([self.cumulative] * 2), np.concatenate([self.total] * 2))


def convolve(weights: Ints, last: int, onto: Sums | None = None) -> Sums:
    """The distribution of each row's sum, up to `last`.

    Adding a weight adds a shifted copy of the counts to themselves. The distribution is
    symmetric, so only its lower half is kept, and extended by mirroring as the sum grows.
    `onto` holds earlier weights, and must reach its middle or `last`.
    """
    rows, steps = weights.shape
    onto = onto or Sums(np.ones((rows, 1)), np.zeros(rows, dtype=np.int64))
    stages = [*range(0, steps, STAGE), steps]
    totals = np.cumsum(np.vstack([onto.total, weights.T]), axis=0)[stages]
    widths = [*(np.minimum(totals.max(axis=1) // 2, last) + 1).tolist(), last + 1]
    # Zeros on the left of each row stand for the sums below 0.
    margin = int(max(weights.max(initial=0), (widths[1:] - totals.min(axis=1)).max()))
    stride = margin + last + 1
    memory = np.empty(rows * stride + last + 1)
    grid = memory[: rows * stride].reshape(rows, stride)
    counts, windows = grid[:, margin:], sliding_window_view(memory, last + 1)
    start = 0.5 ** (steps % RESCALE)  # so that the counts end as probabilities
    grid[:, :margin], counts[:, : widths[0]] = 0, start * onto.cumulative[:, : widths[0]]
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
    return Sums(counts, totals[-1])
