"""What each figure shows, as finished numbers. Importing this module does not import matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.plots.bars import Bars, cd_bars, unjoined_sentence

MOST_METHODS = 50
MOST_METHODS_WITH_NUMBERS = 16
"""In the cells of a matrix."""
INCHES_PER_CHARACTER = 0.055
"""At 8 points."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Spec:
    """What all figures have."""

    methods: tuple[str, ...]
    highlight: frozenset[str] = frozenset()
    """Methods to stand out."""
    note: str = ""
    """For the caption: the test, alpha and adjustment behind the figure."""
    caveat: str = ""
    """For the caption: what a reader would otherwise get wrong."""

    @cached_property
    def shown(self) -> list[int]:
        """The positions of the methods that a page can hold: the first, and the highlighted."""
        return sorted(sorted(range(len(self.methods)), key=self._claim)[:MOST_METHODS])

    @property
    def key(self) -> str:
        """The part of the caption without which the figure cannot be read."""
        return " ".join(filter(None, [*self._symbols(), self._cut(), self.caveat]))

    @property
    def explanation(self) -> str:
        """All that the caption must say after naming the figure."""
        return f"{self.key} {self.note}".strip()

    @property
    def least_width(self) -> float:
        """The inches that the figure needs, to be read well at 8 points."""
        return 1.8 + self._name_width()

    def _name_width(self) -> float:
        return INCHES_PER_CHARACTER * min(40, max(len(self.methods[i]) for i in self.shown))

    def _claim(self, position: int) -> int:
        return 0 if self.methods[position] in self.highlight else 1

    def _symbols(self) -> Sequence[str]:
        return ()

    def _cut(self) -> str:
        if len(self.shown) == len(self.methods):
            return ""
        leading = sum(position == place for place, position in enumerate(self.shown))
        others = f" and {len(self.shown) - leading} more" if leading < len(self.shown) else ""
        return f"Only the first {leading}{others} of the {len(self.methods)} methods are shown."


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


@dataclass(frozen=True, eq=False, kw_only=True)
class PairScatter(Spec):
    """Two methods, data set by data set."""

    datasets: Sequence[str]
    scores: Floats
    """N x 2, in the metric's units."""
    outcome: Ints
    """Per data set: 1 where the first method wins, -1 where it loses, 0 for a tie."""
    metric: str
    relative: bool = False
    """Whether ratios count, and not differences."""

    def _symbols(self) -> Sequence[str]:
        failed = np.sum(~np.isfinite(self.scores).all(axis=1))
        return [
            "A point is a data set; on the dashed line the two are equal.",
            f"Counted but not drawn, for lack of a finite score: {failed}." if failed else "",
        ]


@dataclass(frozen=True, eq=False, kw_only=True)
class Simplex(Spec):
    """Posterior draws of (first better, equivalent, second better)."""

    draws: Floats
    probabilities: tuple[str, ...]
    """One for each of the three, as printed."""

    def _symbols(self) -> Sequence[str]:
        return ["Stronger shades hold more posterior draws. P is the share nearest to that corner."]


@dataclass(frozen=True, eq=False, kw_only=True)
class ProfilePanel:
    """One panel of a profile."""

    title: str
    y_label: str
    x: Floats
    """Rising."""
    y: Floats
    """len(x) x k; NaN leaves a gap."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile(Spec):
    """A line per method, in one or more panels."""

    x_label: str
    panels: tuple[ProfilePanel, ...]

    @property
    def least_width(self) -> float:
        return 3.0 if len(self.panels) == 1 and len(self.shown) <= 20 else 4.8
