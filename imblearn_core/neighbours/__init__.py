"""The one neighbour search behind kNN and every resampler."""

from imblearn_core.neighbours.hvdm import HVDM
from imblearn_core.neighbours.index import NeighbourIndex
from imblearn_core.neighbours.search import TIE

__all__ = ["HVDM", "TIE", "NeighbourIndex"]
