"""The lumps that heavy ties leave in a sum's distribution, as echoes of its transform's peak.

One Fourier transform of the weights finds the echoes, and each is integrated numerically.
"""

import math
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats, Ints, Singles
from imbstats.stats.arrays import BATCH_CELLS, batches

FAINTEST_ECHO = 7.0
"""An echo whose height is below exp(-7) of the peak's is left out."""
NODE_SPACING = 1.5
"""In units of an echo's own width."""
NODES = range(-2, 3)


class Tilted(NamedTuple):
    """Sums whose mean has been moved to the bound. Each row lists its distinct weights."""

    weights: Floats
    counts: Floats
    bound: Floats
    """Half a step above the last sum that counts."""
    tilt: Floats
    chance: Floats
    """That a weight is included, after tilting."""
    freedom: Floats
    """Per distinct weight, the variance of the number of its copies that are included."""
    deviation: Floats


def echo_parts(sums: Tilted, searched: Ints, tolerance: Floats) -> Floats:
    """What the echoes add to each row's tail, on the peak's scale, where above the tolerance."""
    rows, frequencies, heights = _find_echoes(sums, searched)
    matter = heights / np.sin(frequencies / 2) * np.bincount(rows)[rows] > tolerance[rows]
    parts = _integrate_echoes(sums, rows[matter], frequencies[matter])
    return np.asarray(np.bincount(rows[matter], parts, minlength=len(tolerance)))


def _find_echoes(sums: Tilted, searched: Ints) -> tuple[Ints, Floats, Floats]:
    """The row, frequency and greatest possible height of every echo.

    The transform's size is at most exp(-damping), where damping = sum of freedom (1 - cos(weight
    frequency)). This varies slowly with the frequency, so a coarse grid finds its minima.
    """
    limit = np.minimum(sums.freedom.sum(axis=1) / 2, FAINTEST_ECHO)
    sizes = 2 ** np.ceil(np.log2(3 * sums.weights[searched].max(axis=1))).astype(np.int64)
    found = [(np.empty(0, dtype=np.int64), np.empty(0), np.empty(0))]
    for size in np.unique(sizes).tolist():
        alike = searched[sizes == size]
        minima = [_coarse_minima(sums, alike[b], size, limit) for b in batches(len(alike), size)]
        rows, guesses = map(np.concatenate, zip(*minima, strict=True))
        for batch in batches(len(rows), sums.weights.shape[1], BATCH_CELLS // 4):
            frequencies, damping = _refine(sums, rows[batch], guesses[batch])
            loud = damping < limit[rows[batch]]
            found.append((rows[batch][loud], frequencies[loud], np.exp(-damping[loud])))
    rows, frequencies, heights = map(np.concatenate, zip(*found, strict=True))
    return rows, frequencies, heights


def _coarse_minima(sums: Tilted, rows: Ints, size: int, limit: Floats) -> tuple[Ints, Floats]:
    cells = sums.weights[rows].astype(np.int64) + size * np.arange(len(rows))[:, None]
    histogram = np.bincount(cells.ravel(), sums.freedom[rows].ravel(), size * len(rows))
    cosines = np.fft.rfft(histogram.reshape(-1, size)).real
    missed_by_grid = (sums.deviation[rows] * math.pi / size) ** 2 / 2
    high = cosines > (cosines[:, 0] - limit[rows] - missed_by_grid)[:, None]
    high[:, 0] = False
    row, at = np.divmod(np.flatnonzero(high), high.shape[1])
    after = np.where(at < size // 2, at + 1, at - 1)  # the transform is even about pi
    top = (cosines[row, at] > cosines[row, at - 1]) & (cosines[row, at] >= cosines[row, after])
    return rows[row[top]], at[top] * (2 * math.pi / size)


def _by_echo(table: Floats, rows: Ints) -> Floats:
    """A column per echo: echoes are many where weights are few, and numpy likes long rows."""
    return np.ascontiguousarray(table.take(rows, axis=0).T)


def _refine(sums: Tilted, rows: Ints, frequencies: Floats) -> tuple[Floats, Floats]:
    """Move to the nearest minimum of the damping, whose curvature is about the peak's own."""
    weights, freedom = _by_echo(sums.weights, rows), _by_echo(sums.freedom, rows)
    pull, curvature = freedom * weights, sums.deviation[rows] ** 2
    for _ in range(2):
        slope = (pull * np.sin(_angles(frequencies, weights))).sum(axis=0)
        frequencies = frequencies - slope / curvature
    return frequencies, (freedom * (1 - np.cos(_angles(frequencies, weights)))).sum(axis=0)


def _angles(frequencies: Floats, values: Floats) -> Singles:
    """frequency x value within one turn, where single precision is enough and much faster."""
    turns = frequencies / (2 * math.pi) * values
    turns -= np.rint(turns)
    return turns.astype(np.float32) * np.float32(2 * math.pi)


def _integrate_echoes(sums: Tilted, rows: Ints, centres: Floats) -> Floats:
    """Each echo's part of the tail, on the scale of the peak's, by the trapezoidal rule."""
    parts = np.zeros(len(rows))
    for batch in batches(len(rows), sums.weights.shape[1], BATCH_CELLS // 4):
        these = rows[batch]
        weights, step = _by_echo(sums.weights, these), NODE_SPACING / sums.deviation[these]
        chance = _by_echo(sums.chance, these).astype(np.float32)
        counts = _by_echo(sums.counts, these).astype(np.float32)
        for node in NODES:
            frequencies = centres[batch] + node * step
            angles = _angles(frequencies, weights)
            # Each weight contributes the factor 1 - chance + chance exp(-i angle).
            drop = 2 * chance * np.square(np.sin(angles / 2))
            log_size = np.log1p(np.maximum(2 * (chance - 1) * drop, -0.999999)) / 2
            turned = counts * np.arctan2(chance * np.sin(angles), 1 - drop)
            phase = _angles(frequencies, sums.bound[these]) - turned.sum(axis=0)
            height = np.exp((counts * log_size).sum(axis=0))
            parts[batch] += step * height * _kernel(phase, sums.tilt[these], frequencies)
    # Every echo has a twin at the negative frequency, except the one at pi.
    return parts / np.where(np.abs(centres - math.pi) < 1e-7, 4 * math.pi, 2 * math.pi)


def _kernel(phase: Singles, tilt: Floats, frequencies: Floats) -> Floats:
    """The real part of exp(i phase) / sinh((tilt + i frequency) / 2), which sums up a tail."""
    half = (frequencies / 2).astype(np.float32)
    real, imaginary = np.sinh(tilt / 2) * np.cos(half), np.cosh(tilt / 2) * np.sin(half)
    value: Floats = (real * np.cos(phase) + imaginary * np.sin(phase)) / (real**2 + imaginary**2)
    return value
