"""Rank regression: the slopes at which Spearman's test accepts what is left of the gains."""

import numpy as np

from imbstats.array_types import Floats
from imbstats.stats.ties import TOLERANCE

HALVINGS = 62


def rank_slopes(gains: Floats, x: Floats, scores: Floats, critical: float) -> Floats:
    """3 x pairs: the slope of each row of gains on x, and the limits of its interval.

    `scores` are the centred ranks of x. Their product with the ranks of gain - slope x falls as
    the slope rises; it passes 0 at the estimate, and +-`critical` at the limits. Where x is 0 or
    1, these are Hodges and Lehmann's shift and its interval.
    """
    x = x - np.median(x)
    ranks = np.arange(len(x))
    # The products are whole or half numbers, so a quarter tells "reaches" from "passes".
    levels = np.array([0.25, -0.25, critical + 0.25, -critical - 0.25])[:, None]
    steepest = 2 * np.ptp(gains, axis=1) / np.diff(np.unique(x)).min()
    low, high = np.tile(-steepest, (4, 1)), np.tile(steepest, (4, 1))
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        order = np.argsort(gains - middle[..., None] * x, axis=2)
        too_flat = scores[order] @ ranks > levels
        low, high = np.where(too_flat, middle, low), np.where(too_flat, high, middle)
    found = np.array([(high[0] + high[1]) / 2, high[2], high[3]])
    # Halving stops within rounding of a slope of 0, on either side of it.
    rounding = 20 * TOLERANCE * np.abs(gains).max(axis=1) / np.ptp(x) + 2 * (high - low).max(axis=0)
    found[np.abs(found) <= rounding] = 0
    if critical >= np.sort(scores) @ ranks:
        found[1], found[2] = -np.inf, np.inf
    return found
