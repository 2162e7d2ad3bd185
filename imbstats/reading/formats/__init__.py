"""Bytes or objects to grids of cells. This room knows syntax, and no meaning."""

from imbstats.reading.formats import spelling
from imbstats.reading.formats.cells import LARGEST_EXACT, Cells, sampled
from imbstats.reading.formats.files import Loaded, load
from imbstats.reading.formats.grid import Grid

__all__ = ["LARGEST_EXACT", "Cells", "Grid", "Loaded", "load", "sampled", "spelling"]
