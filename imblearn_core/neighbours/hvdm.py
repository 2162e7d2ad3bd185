"""The heterogeneous value difference metric of Wilson and Martinez (1997)."""

import math

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.jit import compiled
from imblearn_core.neighbours.index import NeighbourIndex
from imblearn_core.rows import Rows
from imblearn_core.tiles import padded


class HVDM:
    """Places rows in a space where their Euclidean distance is their HVDM distance.

    A number becomes its deviation from the mean over four standard deviations, and a nominal
    value its vector of class probabilities. An unknown value, or a nominal value that no training
    row has, becomes NaN, which the search counts as a difference of 1.
    """

    def __init__(self, rows: Rows) -> None:
        self._numeric, self._nominal = rows.columns.numeric, rows.columns.nominal
        self._mean, deviation = np.zeros((2, len(self._numeric)))
        _moments(rows.X, self._numeric, self._mean, deviation)
        self._scale = np.divide(0.25, deviation, out=np.zeros_like(deviation), where=deviation > 0)
        self._starts = np.append(0, rows.columns.sizes[self._nominal].cumsum())
        self._places = _value_places(rows, self._starts)
        span = self._places.shape[1]
        # The dimensions of a nominal column share the cost of its unknown value.
        cost = np.repeat([1, 1 / span], [len(self._numeric), len(self._nominal) * span])
        self._unknown_cost = np.zeros(padded(len(cost)))
        self._unknown_cost[: len(cost)] = cost

    def embed(self, X: Floats) -> Floats:
        """Turn encoded rows into points."""
        points = np.zeros((len(X), len(self._unknown_cost)))
        _place_numbers(X, self._numeric, self._mean, self._scale, points)
        _place_values(X, self._nominal, self._starts, self._places, points)
        return points

    def index(self, points: Floats) -> NeighbourIndex:
        """Prepare points for neighbour searches."""
        return NeighbourIndex(points, self._unknown_cost)


def _value_places(rows: Rows, starts: Ints) -> Floats:
    """Give the coordinates of every nominal value, column after column."""
    n_classes = len(rows.labels)
    counts = np.zeros((starts[-1], n_classes))
    _count_values(rows.X, rows.y, rows.columns.nominal, starts, counts)
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts[:, rows.present] / np.where(totals > 0, totals, np.nan)
    if shares.shape[1] == 1:
        return shares
    # Probabilities sum to 1, so Helmert's rotation keeps their distances in one dimension fewer.
    # That halves the work on a binary problem.
    rank = np.arange(1, shares.shape[1])
    places: Floats = shares.cumsum(axis=1)[:, :-1] - rank * shares[:, 1:]
    return np.ascontiguousarray(places / np.sqrt(rank * (rank + 1)))


@compiled
def _moments(X: Floats, numeric: Ints, mean: Floats, deviation: Floats) -> None:
    for i, column in enumerate(numeric):
        # Sums are taken from a value of the column, so a constant one has no deviation at all,
        # and in units of a power of two near the largest, so squares stay within range.
        origin, largest, known = 0.0, 0.0, 0
        for row in range(len(X)):
            if not np.isnan(X[row, column]):
                origin = origin if known else X[row, column]
                largest, known = max(largest, abs(X[row, column])), known + 1
        unit, total, squares = math.ldexp(0.5, math.frexp(largest)[1]), 0.0, 0.0
        for row in range(len(X)):
            if not np.isnan(X[row, column]):
                offset = (X[row, column] - origin) / unit
                total, squares = total + offset, squares + offset * offset
        if known:
            mean[i] = origin + unit * (total / known)
            deviation[i] = unit * np.sqrt(max(squares / known - (total / known) ** 2, 0.0))


@compiled
def _count_values(X: Floats, y: Ints, nominal: Ints, starts: Ints, counts: Floats) -> None:
    for row in range(len(X)):
        for i, column in enumerate(nominal):
            if not np.isnan(X[row, column]):
                counts[starts[i] + int(X[row, column]), y[row]] += 1


@compiled
def _place_numbers(X: Floats, numeric: Ints, mean: Floats, scale: Floats, points: Floats) -> None:
    for row in range(len(X)):
        for i, column in enumerate(numeric):
            points[row, i] = (X[row, column] - mean[i]) * scale[i]


@compiled
def _place_values(X: Floats, nominal: Ints, starts: Ints, places: Floats, points: Floats) -> None:
    first, span = X.shape[1] - len(nominal), places.shape[1]
    for row in range(len(X)):
        for i, column in enumerate(nominal):
            code = X[row, column]
            for j in range(span):
                place = np.nan if np.isnan(code) else places[starts[i] + int(code), j]
                points[row, first + i * span + j] = place
