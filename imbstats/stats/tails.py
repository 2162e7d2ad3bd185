"""From the tails of a distribution to a p-value."""

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from imbstats.array_types import Floats, Ints

SMALLEST_P = float(np.finfo(np.float64).tiny)


def as_pvalue(probability: ArrayLike) -> Floats:
    """Keep a probability at most 1, and above 0 however far it underflows."""
    return np.minimum(np.maximum(np.asarray(probability, dtype=np.float64), SMALLEST_P), 1.0)


def against_null[Evidence: (Floats, Ints)](
    wins: Evidence, losses: Evidence, alternative: str
) -> tuple[Evidence, int]:
    """Of the evidence for and against the first method, the one whose lower tail is the p-value.

    The second result is the number of tails to count.
    """
    if alternative == "two-sided":
        return np.minimum(wins, losses), 2
    return (losses if alternative == "greater" else wins), 1


def normal_pvalue(z: Floats, alternative: str) -> Floats:
    """The p-value of a standard normal statistic that is positive when the first is better."""
    bound, tails = against_null(z, -z, alternative)
    return as_pvalue(tails * special.ndtr(bound))
