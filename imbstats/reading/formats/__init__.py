"""Bytes or objects to grids of cells. This room knows syntax, and no meaning."""

from imbstats.reading.formats.files import Loaded, load
from imbstats.reading.formats.grid import Grid

__all__ = ["Grid", "Loaded", "load"]
