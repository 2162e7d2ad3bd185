"""Euclidean distance on columns scaled by their ranges, which is KEEL's default."""

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.neighbours.index import NeighbourIndex
from imblearn_core.rows import Rows
from imblearn_core.tiles import padded


class RangeMetric:
    """Scales each column to [0, 1]. A nominal value counts as its position among the values."""

    def __init__(self, rows: Rows) -> None:
        self._least, most = rows.ranges
        self._span = np.where(most > self._least, most - self._least, np.inf)

    def embed(self, X: Floats) -> Floats:
        """Turn encoded rows into points."""
        points = np.zeros((len(X), padded(X.shape[1])))
        np.divide(X - self._least, self._span, out=points[:, : X.shape[1]])
        return points

    def index(self, points: Floats) -> NeighbourIndex:
        """Prepare points for neighbour searches."""
        return NeighbourIndex(points, np.ones(points.shape[1]))
