"""The values of a column that describes data sets or methods, as numbers where they are such."""

from collections.abc import Sequence

import numpy as np

from imbstats.array_types import Floats
from imbstats.reading.formats.cells import Spelling, decimal_marks, is_missing, parse


def is_blank(level: str) -> bool:
    return not level or (is_missing(level) and level.casefold() != "none")


def numbers_of(levels: Sequence[str]) -> Floats | None:
    """NaN for a blank, and None unless all the rest are numbers.

    >>> numbers_of(["1,5", "", "20"]).tolist(), numbers_of(["1", "many"])
    ([1.5, nan, 20.0], None)
    """
    marks = Spelling(decimal_marks(levels))
    cells = {level: parse(level, marks) for level in set(levels) if not is_blank(level)}
    known = {level: cell[0] for level, cell in cells.items() if cell and np.isfinite(cell[0])}
    if len(known) < len(cells):
        return None
    return np.array([known.get(level, np.nan) for level in levels])
