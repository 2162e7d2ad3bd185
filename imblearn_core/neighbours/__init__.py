"""The one neighbour search behind kNN and every resampler."""

from imblearn_core.neighbours.hvdm import HVDM
from imblearn_core.neighbours.index import MISSING, NeighbourIndex
from imblearn_core.neighbours.ranges import RangeMetric
from imblearn_core.neighbours.search import TIE, admit

__all__ = ["HVDM", "MISSING", "TIE", "NeighbourIndex", "RangeMetric", "admit"]
