"""Bytes or objects to grids of cells. This room knows syntax, and no meaning."""

from imbstats.reading.formats.cells import LEADING_NUMBER, Spelling, is_missing, is_score, text_of
from imbstats.reading.formats.files import Loaded, load
from imbstats.reading.formats.grid import Grid, sampled

__all__ = [
    "LEADING_NUMBER", "Grid", "Loaded", "Spelling", "is_missing", "is_score", "load", "sampled",
    "text_of",
]  # fmt: skip
