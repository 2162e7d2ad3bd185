"""The null distribution of the signed-rank test: a sum of ranks whose signs are coin flips."""

from imbstats.stats.flips.convolution import convolve
from imbstats.stats.flips.tail import ALWAYS_EXACT, lower_tail

__all__ = ["ALWAYS_EXACT", "convolve", "lower_tail"]
