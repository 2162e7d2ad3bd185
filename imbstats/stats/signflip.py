"""The distribution of a sum of whole weights, each of which counts with probability one half."""

import numpy as np

from imbstats.stats.arrays import Flags, Floats, Ints

ALWAYS_EXACT = 100


def lower_tail(weights: Ints, bound: Ints, *, exact: bool) -> tuple[Floats, Flags]:
    """P(sum <= bound) for each row of ascending weights, and whether it is approximate."""
    tail = np.array([distribution(w[w > 0], b).sum() for w, b in zip(weights, bound, strict=True)])
    return tail, np.zeros(len(tail), dtype=bool)


def distribution(weights: Ints, bound: int) -> Floats:
    """P(sum = s) for s from 0 to `bound`."""
    mass = np.zeros(bound + 1)
    mass[0] = 1
    for weight in weights.tolist():
        mass[weight:] += mass[:-weight]
        mass *= 0.5
    return mass
