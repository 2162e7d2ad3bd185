"""The tail of a sum of many randomly included weights, to within 0.5% of the exact value.

The tail is an integral of the sum's transform over frequencies. After tilting the distribution to
the bound, nearly all of it comes from a peak at frequency 0, which Lugannani and Rice's formula
gives. Heavy ties make the distribution lumpy, and that shows as echoes of the peak at other
frequencies. With light ties those cannot matter, and a few bins stand in for all the weights.
"""

import math

import numpy as np
lazy from scipy import special

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import count_rows
from imbstats.stats.flips.echoes import Tilted, echo_parts

LEAST_FREEDOM = 4.0
"""With less variance than this in the number of weights included, count the few ways exactly."""
NEGLIGIBLE = 1e-3
"""Echoes that together cannot change the tail by this share of it are left out."""
FAR_TAIL, NEGLIGIBLE_IN_FAR_TAIL = 1e-13, 0.05
BINS = 12


def approximate_tail(weights: Ints, bound: Ints) -> tuple[Floats, Mask]:
    """P(sum <= bound) for bounds below the mean, and whether the value can be trusted."""
    tail, trusted = _smooth_tail(weights, bound)
    (rows,) = (~trusted).nonzero()
    if len(rows):
        tail[rows], trusted[rows] = _lumpy_tail(weights[rows], bound[rows])
    return tail, trusted


def _smooth_tail(weights: Ints, bound: Ints) -> tuple[Floats, Mask]:
    """The peak alone, and where ties are light enough for that."""
    nodes, counts = _binned(weights)
    n = counts.sum(axis=1)
    mean = np.vecdot(counts, nodes) / n
    # Midranks vary less than untied ranks, by as much as tells a typical tie group's size.
    variance = np.vecdot(counts, np.square(nodes - mean[:, None])) / n
    group = np.sqrt(np.maximum(n * n - 3 * variance, 1))
    untied = group**2 < 1 + 1 / n
    step = np.where(untied, 2, 1)
    sums = _tilt(nodes / step[:, None], counts, np.floor(bound / step) + 0.5)
    peak, log_height = _peak(sums)
    # At worst the sums keep to every (2 group)th place, so that the bound is off by half of that.
    shift = np.where(untied, 0, group - 0.5)
    smooth = shift < 2.5 * _tolerance(sums, peak, log_height)
    # Many ranked zeros make the weights alike, and the lumps as far apart as the weights are large.
    smooth &= (mean < 3 * n) & (sums.freedom.sum(axis=1) >= np.maximum(n / 12, 2 * LEAST_FREEDOM))
    return peak * np.exp(log_height), smooth | (log_height < -750)


def _binned(weights: Ints) -> tuple[Floats, Floats]:
    """Two values for each bin of neighbouring weights, with its mean and variance; their counts."""
    ends, n = weights.shape[1] * np.arange(1, len(weights) + 1), count_rows(weights > 0)
    edges = (ends - n)[:, None] + np.arange(BINS + 1) * n[:, None] // BINS
    # A row's last bin runs on over the next row's padding, which adds nothing.
    begins, counts, values = edges[:, :-1].ravel(), np.diff(edges), weights.astype(float).ravel()
    mean = np.add.reduceat(values, begins).reshape(-1, BINS) / counts
    squares = np.add.reduceat(np.square(values, out=values), begins).reshape(-1, BINS) / counts
    # Beside a large tie group the lower value could fall below 0, where no tilt would be found.
    deviation = np.minimum(np.sqrt(np.maximum(squares - mean * mean, 0)), mean - 1)
    return np.hstack([mean - deviation, mean + deviation]), np.hstack([counts, counts]) / 2


def _lumpy_tail(weights: Ints, bound: Ints) -> tuple[Floats, Mask]:
    distinct, counts = _grouped(weights)
    divisor = np.gcd.reduce(distinct, axis=1)
    sums = _tilt(distinct / divisor[:, None], counts, bound // divisor + 0.5)
    peak, log_height = _peak(sums)
    free = sums.freedom.sum(axis=1) >= LEAST_FREEDOM
    (searched,) = (free & (log_height > -700)).nonzero()
    scaled = peak + echo_parts(sums, searched, _tolerance(sums, peak, log_height))
    return scaled * np.exp(log_height), free | (log_height < -710)


def _tolerance(sums: Tilted, peak: Floats, log_height: Floats) -> Floats:
    """How far the bound could move, in steps, for a negligible change in the tail."""
    far = np.log(peak) + log_height < math.log(FAR_TAIL)
    tail_over_density = math.sqrt(2 * math.pi) * sums.deviation * peak
    return np.where(far, NEGLIGIBLE_IN_FAR_TAIL, NEGLIGIBLE) * tail_over_density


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


def _tilt(weights: Floats, counts: Floats, bound: Floats) -> Tilted:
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
    return Tilted(weights, counts, bound, tilt, chance, freedom, deviation)


def _peak(sums: Tilted) -> tuple[Floats, Floats]:
    """Lugannani and Rice's tail for a lattice, as a factor and the logarithm of another."""
    log_height = sums.tilt * sums.bound - np.vecdot(sums.counts, np.log(2 - 2 * sums.chance))
    w = np.sqrt(np.maximum(-2 * log_height, 0))
    u = 2 * np.sinh(sums.tilt / 2) * sums.deviation
    # Near the mean the correction is rounding noise, and its true value is negligible.
    central = w < 0.02
    correction = np.divide(w - u, w * u, out=np.zeros(len(w)), where=~central & (u > 0))
    peak = special.erfcx(w / math.sqrt(2)) / 2 + correction / math.sqrt(2 * math.pi)
    return np.maximum(peak, 1e-9), log_height
