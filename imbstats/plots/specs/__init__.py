"""What each figure shows, as finished numbers. This needs no matplotlib."""

from imbstats.plots.specs.base import Spec
from imbstats.plots.specs.overall import (
    IntervalPanel,
    IntervalRows,
    Profile,
    ProfilePanel,
    TradeOff,
)
from imbstats.plots.specs.pairs import Gains, PairScatter, Simplex
from imbstats.plots.specs.ranked import MOST_METHODS_WITH_NUMBERS, CdDiagram, PairMatrix, RankBars

__all__ = [
    "MOST_METHODS_WITH_NUMBERS",
    "CdDiagram",
    "Gains",
    "IntervalPanel",
    "IntervalRows",
    "PairMatrix",
    "PairScatter",
    "Profile",
    "ProfilePanel",
    "RankBars",
    "Simplex",
    "Spec",
    "TradeOff",
]
