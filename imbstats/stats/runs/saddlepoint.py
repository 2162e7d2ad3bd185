"""Skovgaard's approximation to the tail of a subset's sum, given the size of the subset."""

import math

import numpy as np
lazy from scipy import special

from imbstats.array_types import Floats, Ints


def approximate_tail(distinct: Ints, copies: Ints, size: int, bound: int) -> float:
    """P(sum <= bound), for a bound up to the mean. Weights ascend, and have no common factor."""
    count, share = int(copies.sum()), size / int(copies.sum())
    lowest = np.clip(size - (np.cumsum(copies) - copies), 0, copies)
    if bound < lowest @ distinct:
        return 0.0
    if bound == lowest @ distinct:
        log_ways = -np.log1p(copies) - special.betaln(lowest + 1, copies - lowest + 1)
        log_all = -math.log1p(count) - special.betaln(size + 1, count - size + 1)
        return math.exp(log_ways.sum() - log_all)
    mean = float(copies @ distinct) / count
    unit = math.sqrt(float(copies @ np.square(distinct - mean)) / count)
    terms = np.vstack([np.ones(len(distinct)), (distinct - mean) / unit])
    target = np.array([size, (bound + 0.5 - size * mean) / unit])
    tilt, log_height, curvature = _saddle(terms, copies, target, share)
    variance = count * share * (1 - share)
    w = math.copysign(math.sqrt(max(-2 * log_height, 0)), tilt)
    if abs(w) < 0.01:  # where the correction is rounding noise, and the skewness all there is
        skewness = float(copies @ terms[1] ** 3) / count * (1 - 2 * share) / math.sqrt(variance)
        return float(special.ndtr(w + skewness / 6))
    u = 2 * math.sinh(tilt / unit / 2) * unit * math.sqrt(curvature / variance)
    return float(special.ndtr(w + math.log(u / w) / w))


def _saddle(
    terms: Floats, copies: Ints, target: Floats, share: float
) -> tuple[float, float, float]:
    """Tilt the chance of each weight until the subset's size and sum have the target as mean.

    Returns the tilt of the sum, the log height of the saddle and its curvature's determinant.
    """

    def height(tilts: Floats) -> float:
        return float(copies @ np.logaddexp(0, tilts @ terms) - tilts @ target)

    tilts = np.array([special.logit(share), 0.0])
    untilted = here = height(tilts)
    for _ in range(200):
        chance = special.expit(tilts @ terms)
        curvature = (terms * (copies * chance * (1 - chance))) @ terms.T
        slope = terms @ (copies * chance) - target
        step = np.linalg.solve(curvature, slope)
        if step @ slope < 1e-12:
            break
        while (there := height(tilts - step)) > here + 1e-9:  # Newton's step can overshoot
            step /= 2
        tilts, here = tilts - step, there
    return float(tilts[1]), here - untilted, float(np.linalg.det(curvature))
