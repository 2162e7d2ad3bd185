"""Exact tails from a few values of the sum's transform, for many rows in one matrix product.

With z = exp(-tilt + i angle) at M even angles, P(sum <= b) is the mean of
z^-b / (1 - z) prod (1 + z^weight) / 2, less a known constant. The product's logarithm is linear in
the number of copies of each weight. With light ties it is negligible at all but a few dozen
angles. A second product bounds it on blocks of angles, which finds those and limits the error.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats, Ints, Mask, Singles
from imbstats.stats.arrays import batches

ACCURACY = 1e-9
"""A tail is settled when the bound on its relative error is below this."""
MOST_RANKS = 128
TILTS = (1.0, 3.5)
"""In inverse standard deviations. Each keeps the tails near its own depth clear of rounding."""
DEPTHS = (3.2, 7.5)
"""How far out, in standard deviations, each tilt serves."""
FAINT = 1e-12
"""A block that adds less than this, on the scale of Chernoff's bound, is left out."""
ROUNDING = 2e-14
MOST_BLOCKS = 24
"""Rows that need more blocks are quicker by convolution."""


class _Circle(NamedTuple):
    """The nodes for sums of up to so many doubled ranks. Tables have a row for each weight."""

    tilt: float
    angles: Floats
    """A row per block. They cover half of the circle, and the other half mirrors them."""
    heights: Floats
    """The logarithm of each weight's factor at angle 0."""
    ceilings: Singles
    """By block, the most that the logarithm of the factor's size can be, less its height."""
    shares: Singles
    """By block, the sum of the sizes of 1 / (1 - z), over the number of nodes."""


def inverted_tail(weights: Ints, rows: Ints, bound: Ints) -> tuple[Floats, Mask]:
    """P(sum of weights[row] <= bound) for bounds below the mean, and where that is settled."""
    tail, settled = np.zeros(len(bound)), np.zeros(len(bound), dtype=bool)
    total = weights.sum(axis=1)
    ranks = 8 * math.ceil(max(weights[:, -1].max() / 2, math.sqrt(total.max())) / 8)
    if ranks > MOST_RANKS:
        return tail, settled
    width = 2 * ranks + 1
    cells = weights + width * np.arange(len(weights))[:, None]
    copies = np.bincount(cells.ravel(), minlength=width * len(weights)).reshape(-1, width)
    squares = np.vecdot(weights, weights)
    depth = (total[rows] - 2 * bound) / squares[rows] * 2 * _deviation(ranks)
    served_by = np.searchsorted(DEPTHS, depth)
    for place, tilt in enumerate(TILTS):
        (these,) = (served_by == place).nonzero()
        if len(these):
            used, row = np.unique(rows[these], return_inverse=True)
            found = _invert(_circle(ranks, tilt), copies[used], row, bound[these])
            tail[these], settled[these] = found
    return tail, settled


def _deviation(ranks: int) -> float:
    return math.sqrt(ranks**3 / 3)


@lru_cache(maxsize=8)
def _circle(ranks: int, depth: float) -> _Circle:
    tilt, block = depth / _deviation(ranks), max(ranks // 12, 1)
    half = block * (ranks * ranks // (2 * block) + 1)
    angles = (np.arange(half) + 0.5).reshape(-1, block) * (math.pi / half)
    weights = np.arange(2 * ranks + 1)[:, None]
    damped = np.exp(-tilt * weights)
    # A factor is largest where weight x angle is nearest to a whole number of turns.
    turns = weights * (angles.mean(axis=1) / (2 * math.pi))
    nearest = np.abs(turns - np.rint(turns)) - weights * ((block - 1) / (4 * half))
    sine = np.sin(np.float32(math.pi) * np.maximum(nearest, 0).astype(np.float32))
    ceilings = np.log(1 + 1e-6 - (4 * damped / (1 + damped) ** 2).astype(np.float32) * sine**2) / 2
    shares = (1 / np.abs(np.expm1(1j * angles - tilt))).sum(axis=1) / half
    heights = np.log((1 + damped[:, 0]) / 2)
    return _Circle(tilt, angles, heights, ceilings, shares.astype(np.float32))


def _invert(circle: _Circle, copies: Ints, rows: Ints, bound: Ints) -> tuple[Floats, Mask]:
    blocks, error = _choose_blocks(circle, copies)
    angles, counts = circle.angles[blocks].ravel(), copies.astype(np.float64)
    log_sizes, phases = _log_factors(circle, angles)
    kernel = -np.log(-np.expm1(1j * angles - circle.tilt))
    sizes = np.exp(np.maximum(counts @ log_sizes + kernel.real, -200))
    phases = counts @ phases + kernel.imag
    scaled = np.empty(len(rows))
    for batch in batches(len(rows), len(angles)):
        waves = np.cos(phases[rows[batch]] - bound[batch, None] * angles)
        scaled[batch] = np.vecdot(sizes[rows[batch]], waves) / circle.angles.size
    chernoff = np.exp((counts @ circle.heights)[rows] + circle.tilt * bound)
    # Bounds a whole number of laps further on, where the tail is 1, alias onto this one.
    tail = chernoff * scaled + 1 / (math.exp(2 * circle.angles.size * circle.tilt) + 1)
    return tail, chernoff * (error[rows] + ROUNDING) < ACCURACY * tail


def _choose_blocks(circle: _Circle, copies: Ints) -> tuple[Mask, Singles]:
    """The blocks that are worth computing, and for each row a bound on what the others add."""
    parts = copies.astype(np.float32) @ circle.ceilings
    np.exp(np.maximum(parts, -60, out=parts), out=parts)
    parts *= circle.shares
    often = (parts[:: 1 + len(parts) // 32] > FAINT).mean(axis=0)
    blocks = often > 0.1
    if blocks.sum() > MOST_BLOCKS:
        blocks &= often == 1
        blocks &= blocks.cumsum() <= MOST_BLOCKS
    return blocks, parts @ (~blocks).astype(np.float32)


def _log_factors(circle: _Circle, angles: Floats) -> tuple[Floats, Floats]:
    """log (1 + z^weight) less its value at angle 0, as its real and imaginary parts."""
    powers = np.ones((len(circle.heights), len(angles)), dtype=np.complex128)
    powers[1:] = np.exp(1j * angles - circle.tilt)
    np.cumprod(powers, axis=0, out=powers)
    real, imaginary = (1 + powers.real) / 2, powers.imag / 2
    log_sizes = np.log(real * real + imaginary * imaginary) / 2 - circle.heights[:, None]
    return log_sizes, np.arctan2(imaginary, real)
