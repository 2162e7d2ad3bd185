"""The k-nearest-neighbour classifier under HVDM."""

from typing import Any, Literal

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.base import Answer, Classifier
from imblearn_core.neighbours import HVDM, RangeMetric
from imblearn_core.parameters import check_count
from imblearn_core.rows import Rows


class KNNClassifier(Classifier):
    """Vote among the nearest training rows, by the heterogeneous value difference metric.

    Of equally near rows the earliest count. A tied vote goes to the first class in `classes_`.

    Parameters
    ----------
    n_neighbors : int, default=3
        The number of rows that vote. If there are fewer, all vote.
    metric : {"hvdm", "range"}, default="hvdm"
        "range" is Euclidean distance on columns scaled to [0, 1], nominal ones by their order.
    like_keel : bool, default=False
        Whether, as in KEEL, HVDM's terms are not squared, rows at distance 0 do not vote, and a
        tie goes to the class declared first.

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

    def __init__(
        self,
        n_neighbors: int = 3,
        *,
        metric: Literal["hvdm", "range"] = "hvdm",
        like_keel: bool = False,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.like_keel = like_keel

    def predict_proba(self, X: Any) -> Floats:
        """Give each class's share of the votes, in the order of `classes_`."""
        return self._scores(X)

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        check_count(self.n_neighbors, "n_neighbors")
        if self.metric not in ("hvdm", "range"):
            raise ValueError(f"metric must be 'hvdm' or 'range'; got {self.metric!r}.")

    def _learn(self, rows: Rows) -> None:
        by_range = self.metric == "range"
        self._metric = RangeMetric(rows) if by_range else HVDM(rows, squared=not self.like_keel)
        self._index = self._metric.index(self._metric.embed(rows.X))
        self._y, self._weights = rows.y, rows.weights

    def answer_rows(self, X: Floats) -> Answer:
        """Predict the class with the most votes."""
        scores = self.score_rows(X)
        return scores.argmax(axis=1) if self.like_keel else self._best_class(scores), scores

    def score_rows(self, X: Floats) -> Floats:
        """Give each class's share of the votes, which weigh as much as their rows."""
        points, k = self._metric.embed(X), self.n_neighbors
        if self.like_keel:
            # The first row stands in for a missing neighbour, and under HVDM a nominal value that
            # no training row has is at no defined distance from any.
            neighbours = np.maximum(self._index.nearest_unequal(points, k)[0], 0)
            if self.metric == "hvdm":
                neighbours[np.isnan(points[:, len(self._columns.numeric) :]).any(axis=1)] = 0
        else:
            neighbours, _ = self._index.nearest(points, k)
        votes, total = np.zeros((len(X), len(self._labels))), np.zeros(len(X))
        for voters in neighbours.T:
            votes[np.arange(len(X)), self._y[voters]] += self._weights[voters]
            total += self._weights[voters]
        return votes / total[:, None]
