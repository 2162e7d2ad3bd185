"""The tail of a sum of many randomly included weights, to within 0.5% of the exact value.

The tail is an integral of the sum's transform over frequencies. After tilting the distribution to
the bound, nearly all of it comes from a peak at frequency 0, which Lugannani and Rice's formula
gives. Heavy ties make the distribution lumpy, and that shows as echoes of the peak at other
frequencies. One Fourier transform of the weights finds them, and each is integrated numerically.
"""

import math
from dataclasses import dataclass

import numpy as np

from imbstats.array_types import Floats, Ints, Mask, Singles
from imbstats.stats.arrays import BATCH_CELLS, batches

LEAST_FREEDOM = 4.0
"""With less variance than this in the number of weights included, count the few ways exactly."""
FAINTEST_ECHO = 7.0
"""An echo whose height is below exp(-7) of the peak's is left out."""
NEGLIGIBLE = 1e-3
"""Echoes that together cannot change the tail by this share of it are left out."""
FAR_TAIL, NEGLIGIBLE_IN_FAR_TAIL = 1e-13, 0.05
NODE_SPACING = 1.5
"""In units of an echo's own width."""
NODES = range(-2, 3)


@dataclass(frozen=True, eq=False)
class _Tilted:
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


def approximate_tail(weights: Ints, bound: Ints) -> tuple[Floats, Mask]:
    """P(sum <= bound) for bounds below the mean, and whether the value can be trusted."""
    distinct, counts = _grouped(weights)
    divisor = np.gcd.reduce(distinct, axis=1)
    sums = _tilt(distinct / divisor[:, None], counts, bound // divisor + 0.5)
    peak, log_height = _peak(sums)
    free = sums.freedom.sum(axis=1) >= LEAST_FREEDOM
    visible = log_height > -700
    # How large the density is beside the tail, which is how much an echo can matter.
    hazard = 1 / (math.sqrt(2 * math.pi) * sums.deviation * peak)
    far = np.log(peak) + log_height < math.log(FAR_TAIL)
    tolerance = np.where(far, NEGLIGIBLE_IN_FAR_TAIL, NEGLIGIBLE) / hazard
    rows, frequencies, heights = _find_echoes(sums, np.flatnonzero(free & visible))
    matter = heights / np.sin(frequencies / 2) * np.bincount(rows)[rows] > tolerance[rows]
    echoes = _integrate_echoes(sums, rows[matter], frequencies[matter])
    scaled = peak + np.bincount(rows[matter], echoes, minlength=len(peak))
    return scaled * np.exp(log_height), free | (log_height < -710)


def _grouped(weights: Ints) -> tuple[Ints, Floats]:
    """Each row's distinct weights and how often they occur, padded with zeros."""
    starts = np.ones(weights.shape, dtype=bool)
    np.not_equal(weights[:, 1:], weights[:, :-1], out=starts[:, 1:])
    groups = starts.sum(axis=1)
    if 2 * groups.max() > weights.shape[1]:  # too few ties for grouping to save time
        return weights, (weights > 0).astype(np.float64)
    begins, filled = np.flatnonzero(starts), np.arange(groups.max()) < groups[:, None]
    distinct, counts = np.zeros(filled.shape, dtype=np.int64), np.zeros(filled.shape)
    distinct[filled], counts[filled] = weights.take(begins), np.diff(begins, append=starts.size)
    return distinct, counts * (distinct > 0)


def _tilt(weights: Floats, counts: Floats, bound: Floats) -> _Tilted:
    """Solve for the tilt by Newton's method, which rises to the root of this concave function."""
    halves = weights / 2
    linear = counts * halves
    square = linear * halves
    mean, variance = linear.sum(axis=1), square.sum(axis=1)
    gap = mean - bound
    tilt = np.arctanh(gap / mean) * mean / variance
    unsettled = np.ones(len(tilt), dtype=bool)
    for _ in range(100):
        rows = slice(None) if unsettled.all() else np.flatnonzero(unsettled)
        lean = np.tanh(tilt[rows, None] * halves[rows])
        excess = gap[rows] - np.vecdot(linear[rows], lean)
        slope = variance[rows] - np.vecdot(square[rows], np.square(lean, out=lean))
        step = excess / np.maximum(slope, 1e-14 * variance[rows])
        tilt[rows] += step
        unsettled[rows] = step > 1e-3 * tilt[rows]  # the error left is about the step's square
        if not unsettled.any():
            break
    chance = 0.5 - 0.5 * np.tanh(tilt[:, None] * halves)
    freedom = counts * chance * (1 - chance)
    deviation = np.sqrt(np.vecdot(freedom * weights, weights))
    return _Tilted(weights, counts, bound, tilt, chance, freedom, deviation)


def _peak(sums: _Tilted) -> tuple[Floats, Floats]:
    """Lugannani and Rice's tail for a lattice, as a factor and the logarithm of another."""
    from scipy import special

    log_height = sums.tilt * sums.bound - np.vecdot(sums.counts, np.log(2 - 2 * sums.chance))
    w = np.sqrt(np.maximum(-2 * log_height, 0))
    u = 2 * np.sinh(sums.tilt / 2) * sums.deviation
    # Near the mean the correction is rounding noise, and its true value is negligible.
    central = w < 0.02
    correction = np.divide(w - u, w * u, out=np.zeros(len(w)), where=~central & (u > 0))
    peak = special.erfcx(w / math.sqrt(2)) / 2 + correction / math.sqrt(2 * math.pi)
    return np.maximum(peak, 1e-9), log_height


def _find_echoes(sums: _Tilted, searched: Ints) -> tuple[Ints, Floats, Floats]:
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


def _coarse_minima(sums: _Tilted, rows: Ints, size: int, limit: Floats) -> tuple[Ints, Floats]:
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


def _refine(sums: _Tilted, rows: Ints, frequencies: Floats) -> tuple[Floats, Floats]:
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


def _integrate_echoes(sums: _Tilted, rows: Ints, centres: Floats) -> Floats:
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
