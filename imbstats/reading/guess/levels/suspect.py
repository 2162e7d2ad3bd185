"""One level of an axis beside the others, and what may be found against it."""

from typing import NamedTuple

from imbstats.array_types import Floats
from imbstats.reading.axes import Axis

NOUNS = {"method": "method", "dataset": "data set"}


class Verdict(NamedTuple):
    """Why a level is left out, or is in doubt, and whether it may describe the data sets."""

    reason: str
    is_sure: bool = False
    is_likely: bool = True
    describes: bool = False


class Suspect(NamedTuple):
    """The level `at` a position. `cells` has a row for each, and `plain` are the usual ones."""

    axis: Axis
    role: str
    cells: Floats
    at: int
    plain: list[int]

    @property
    def name(self) -> str:
        return self.axis.levels[self.at]

    @property
    def scores(self) -> Floats:
        return self.cells[self.at, :]

    @property
    def others(self) -> Floats:
        return self.cells[[i for i in self.plain if i != self.at]]

    def between(self, start: int, stop: int) -> Floats:
        return self.cells[[i for i in self.plain if start < i < stop]]
