"""The Gaussian support vector machine as a scikit-learn classifier."""

from itertools import combinations
from typing import Any, NamedTuple, Self

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.base import Answer, Classifier
from imblearn_core.classifiers.svm.kernel import WIDTH, scale_for, to_tiles, weighted_sums
from imblearn_core.classifiers.svm.solver import solve
from imblearn_core.copies import find_copies
from imblearn_core.parameters import check_positive
from imblearn_core.rows import Rows
from imblearn_core.tiles import padded

_BATCH_CELLS = 2**20


class _Machine(NamedTuple):
    negative: int
    positive: int
    support: Floats
    coefficients: Floats
    intercept: float


class SVMClassifier(Classifier):
    """A support vector machine with the kernel exp(-gamma |x - y|²).

    Numbers are scaled to [0, 1] over the training rows, and nominal values are one-hot. An
    unknown number is the training mean; an unknown nominal value is all zeros. Several classes
    are voted on pair by pair, and as in scikit-learn's `SVC` a tie goes to the first in `classes_`.

    Parameters
    ----------
    C : float, default=100
        The cost of an error. A row's weight multiplies it.
    gamma : float, default=0.25
        The kernel's coefficient.
    tol : float, default=1e-3
        The violation of optimality at which training stops.
    like_keel : bool, default=False
        Whether, as in KEEL, numbers are scaled by the ranges that their file declares, and a
        nominal column of two values counts as one 0/1 column.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.

    Examples
    --------
    >>> X = [[0, 0], [1, 1], [0, 1], [1, 0]]
    >>> SVMClassifier().fit(X, ["same", "same", "mixed", "mixed"]).predict([[0.9, 0.1]]).tolist()
    ['mixed']
    """

    gives_probabilities = False

    def __init__(
        self, *, C: float = 100.0, gamma: float = 0.25, tol: float = 1e-3, like_keel: bool = False
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.tol = tol
        self.like_keel = like_keel

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a DataFrame or array `X`, its classes `y` and optional row weights."""
        return self.fit_rows(self._read(X, y, sample_weight))

    def decision_function(self, X: Any) -> Floats:
        """Give the margin of the second of two classes, or a score for each of more classes.

        A score is the class's votes, moved by less than 1/3 according to its summed margins.
        """
        return self._margins(X)

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        for name in ("C", "gamma", "tol"):
            check_positive(getattr(self, name), name)

    def _learn(self, rows: Rows) -> None:
        rows = _merge_copies(rows)
        self._learn_scaling(rows)
        points, costs = self._embed(rows.X), self.C * rows.weights
        self._machines = []
        for negative, positive in combinations(rows.present, 2):
            pair = np.flatnonzero((rows.y == negative) | (rows.y == positive))
            coefficients, intercept = solve(
                points.take(pair, axis=0), rows.y[pair] == positive, costs[pair], float(self.tol)
            )
            used = np.flatnonzero(coefficients)
            self._machines.append(
                _Machine(negative, positive, points[pair[used]], coefficients[used], intercept)
            )

    def _learn_scaling(self, rows: Rows) -> None:
        numbers = rows.X.T[rows.columns.numeric]
        ranges = rows.ranges if self.like_keel else rows.extremes
        self._least, most = ranges[:, rows.columns.numeric]
        span = most - self._least
        self._factor = np.divide(1, span, out=np.zeros_like(span), where=span > 0)
        known = np.where(np.isnan(numbers), 0, rows.weights)
        sums = (np.where(known, numbers, 0) * known).sum(axis=1)
        self._mean = sums / np.maximum(known.sum(axis=1), np.finfo(float).tiny)
        sizes = rows.columns.sizes[rows.columns.nominal]
        of_values = np.repeat(np.where(self.like_keel & (sizes == 2), np.sqrt(0.5), 1), sizes)
        self._scale = scale_for(self.gamma) * np.append(np.ones(len(span)), of_values)

    def _embed(self, X: Floats) -> Floats:
        wide = self._columns.one_hot(X)
        numbers = wide[:, : len(self._mean)]
        np.copyto(numbers, self._mean, where=np.isnan(numbers))
        numbers -= self._least
        numbers *= self._factor
        points = np.zeros((len(X), padded(wide.shape[1])), dtype=np.float32)
        with np.errstate(over="ignore"):  # infinitely far is as good as very far
            np.multiply(wide, self._scale, out=points[:, : wide.shape[1]])
        return points

    def _tally(self, X: Floats) -> tuple[Floats, Floats]:
        """Give each class's votes and summed margins."""
        votes, margins = np.zeros((2, len(self._labels), len(X)))
        batch = max(WIDTH, _BATCH_CELLS // (X.shape[1] + self._columns.sizes.sum()))
        for start in range(0, len(X), batch):
            rows = slice(start, start + batch)
            points = self._embed(X[rows])
            tiles = to_tiles(points)
            for machine in self._machines:
                sums = weighted_sums(tiles, machine.support, machine.coefficients)
                margin = sums[: len(points)] + machine.intercept
                votes[machine.positive, rows] += margin > 0
                votes[machine.negative, rows] += margin <= 0
                margins[machine.positive, rows] += margin
                margins[machine.negative, rows] -= margin
        return votes.T, margins.T

    def answer_rows(self, X: Floats) -> Answer:
        """Predict the class with the most votes."""
        votes, margins = self._tally(X)
        if len(self._machines) == 1:
            return self._best_class(votes), margins
        return self._best_class(votes), votes + margins / (3 * (np.abs(margins) + 1))

    def score_rows(self, X: Floats) -> Floats:
        """Give the margins of two classes, or the adjusted votes of more."""
        return self.answer_rows(X)[1]


def _merge_copies(rows: Rows) -> Rows:
    """Merge equal rows into one of their summed weight.

    The result is ordered by a hash of the content. So the machine does not depend on the order
    of the rows, and the solver's first working set is a fair sample.
    """
    first, hashes = find_copies(np.column_stack([rows.X, rows.y]))
    weights = np.bincount(first, rows.weights).astype(float)
    distinct = np.flatnonzero(weights)
    order = distinct[hashes[distinct].argsort()]
    return Rows(
        rows.X.take(order, axis=0), rows.y[order], rows.columns, rows.labels, weights[order]
    )
