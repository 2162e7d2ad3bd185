"""Figures of all methods in the order of their mean ranks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.plots.bars import Bars, cd_bars, unjoined_sentence
from imbstats.plots.specs.base import Spec

MOST_METHODS_WITH_NUMBERS = 16
"""In the cells of a matrix."""


@dataclass(frozen=True, eq=False, kw_only=True)
class RankBars(Spec):
    """Mean ranks as bars; methods come lowest rank first."""

    ranks: Floats
    axis_label: str


@dataclass(frozen=True, eq=False, kw_only=True)
class CdDiagram(Spec):
    """Methods in order on an axis of mean ranks, with bars over those that do not differ."""

    ranks: Floats
    axis_label: str
    limits: tuple[float, float] | None = None
    """The ends of the axis: 1 and k for ranks within data sets. By default the ranks' range."""
    differs: Mask
    """k x k, symmetric. With a control, only its row and column were tested."""
    control: int | None = None
    critical_difference: float | None = None

    @cached_property
    def bars(self) -> Bars:
        """Over the methods that are shown."""
        return cd_bars(self.differs[np.ix_(self.shown, self.shown)])

    @property
    def least_width(self) -> float:
        return 0.95 + 0.05 * len(self.shown) + 2 * self._name_width()

    def _claim(self, position: int) -> int:
        return -1 if position == self.control else super()._claim(position)

    def _symbols(self) -> Sequence[str]:
        if self.control is not None:
            return ["Only pairs with the control were tested."]
        if not self.bars.spans and not self.bars.unjoined:
            return ["All pairs shown differ significantly."]
        joins = "A bar joins methods with no significant difference." if self.bars.spans else ""
        return [joins, unjoined_sentence(self.bars, [self.methods[i] for i in self.shown])]


@dataclass(frozen=True, eq=False, kw_only=True)
class PairMatrix(Spec):
    """All pairs, row against column; methods come lowest rank first."""

    mean_difference: Floats
    """k x k, positive where the row is better; NaN where a failed run has no magnitude."""
    wins: Ints
    """k x k; the losses are its transpose."""
    ties: Ints
    verdict: Ints
    """k x k: 1 where the row is significantly better, -1 where it is worse, else 0."""
    quantity: str
    """What `mean_difference` is, as in "Mean difference in accuracy"."""
    ratios: bool = False
    """Whether it is a difference of logarithms, to be printed as a ratio."""

    @property
    def least_width(self) -> float:
        cell = 0.42 if len(self.shown) <= MOST_METHODS_WITH_NUMBERS else 0.1
        return max(3.0, self._name_width() + cell * len(self.shown))

    def _symbols(self) -> Sequence[str]:
        if len(self.shown) > MOST_METHODS_WITH_NUMBERS:
            return ()
        return ["Where there is room, a cell gives its value and the row's wins/ties/losses."]
