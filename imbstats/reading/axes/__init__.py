"""A grid to fields under their header, and those to the axes on which each score has a level."""

from imbstats.reading.axes.axis import COLUMNS, OUTER, ROWS, Axis, Patterns, Reading, axes_of
from imbstats.reading.axes.cutting import cut
from imbstats.reading.axes.fields import Field, Records, stacked
from imbstats.reading.axes.patterns import REST, literal, ways_to_split

__all__ = [
    "COLUMNS", "OUTER", "REST", "ROWS", "Axis", "Field", "Patterns", "Reading", "Records",
    "axes_of", "cut", "literal", "stacked", "ways_to_split",
]  # fmt: skip
