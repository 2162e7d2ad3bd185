"""The k-nearest-neighbour classifier under HVDM."""

from typing import Any

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.base import Classifier
from imblearn_core.neighbours import HVDM
from imblearn_core.parameters import check_count
from imblearn_core.rows import Rows


class KNNClassifier(Classifier):
    """Vote among the nearest training rows, by the heterogeneous value difference metric.

    Of equally near rows the earliest count. A tied vote goes to the first class in `classes_`.

    Parameters
    ----------
    n_neighbors : int, default=3
        The number of rows that vote. If there are fewer, all vote.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.

    Examples
    --------
    >>> X = [[1.0, "red"], [1.2, "red"], [1.1, "blue"], [3.0, "blue"], [3.1, "blue"]]
    >>> KNNClassifier().fit(X, ["a", "a", "a", "b", "b"]).predict([[2.9, "green"]]).tolist()
    ['b']
    """

    def __init__(self, n_neighbors: int = 3) -> None:
        self.n_neighbors = n_neighbors

    def predict_proba(self, X: Any) -> Floats:
        """Give each class's share of the votes, in the order of `classes_`."""
        return self._scores(X)

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        check_count(self.n_neighbors, "n_neighbors")

    def _learn(self, rows: Rows) -> None:
        self._metric = HVDM(rows)
        self._index = self._metric.index(self._metric.embed(rows.X))
        self._y, self._weights = rows.y, rows.weights

    def score_rows(self, X: Floats) -> Floats:
        """Give each class's share of the votes, which weigh as much as their rows."""
        neighbours, _ = self._index.nearest(self._metric.embed(X), self.n_neighbors)
        votes, total = np.zeros((len(X), len(self._labels))), np.zeros(len(X))
        for voters in neighbours.T:
            votes[np.arange(len(X)), self._y[voters]] += self._weights[voters]
            total += self._weights[voters]
        return votes / total[:, None]
