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

    KEEL does not square the columns' terms before it sums them (`squared=False`), and its samplers
    multiply a number by the standard deviation where they should divide (`times_deviation`).
    """

    def __init__(self, rows: Rows, *, squared: bool = True, times_deviation: bool = False) -> None:
        self._numeric, self._nominal = rows.columns.numeric, rows.columns.nominal
        self._mean, deviation = np.zeros((2, len(self._numeric)))
        _moments(rows.X, self._numeric, self._mean, deviation)
        self._scale = np.divide(0.25, deviation, out=np.zeros_like(deviation), where=deviation > 0)
        if times_deviation:
            self._scale = deviation / 4
        self._starts = np.append(0, rows.columns.sizes[self._nominal].cumsum())
        self._places = _value_places(rows, self._starts)
        span = self._places.shape[1]
        # The dimensions of a nominal column share the cost of its unknown value.
        cost = np.repeat([1, 1 / span], [len(self._numeric), len(self._nominal) * span])
        self._unknown_cost = np.zeros(padded(len(cost)))
        self._unknown_cost[: len(cost)] = cost
        self._ends = None
        if not squared:
            self._ends = np.ones(len(self._unknown_cost), dtype=bool)
            within = np.arange(len(self._nominal) * span) % span
            self._ends[len(self._numeric) : len(cost)] = within == span - 1

    def embed(self, X: Floats) -> Floats:
        """Turn encoded rows into points."""
        points = np.zeros((len(X), len(self._unknown_cost)))
        _place_numbers(X, self._numeric, self._mean, self._scale, points)
        _place_values(X, self._nominal, self._starts, self._places, points)
        return points

    def index(self, points: Floats) -> NeighbourIndex:
        """Prepare points for neighbour searches."""
        return NeighbourIndex(points, self._unknown_cost, self._ends)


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
    # Sums are taken from a value of the column, so a constant one has no deviation at all, and in
    # units of a power of two near the largest, so squares stay within range.
    origin, unit, known, total, squares = np.zeros((5, len(numeric)))
    for row in range(len(X) - 1, -1, -1):
        for i in range(len(numeric)):
            value = X[row, numeric[i]]
            if not np.isnan(value):
                origin[i], unit[i], known[i] = value, max(unit[i], abs(value)), known[i] + 1
    for i in range(len(numeric)):
        unit[i] = math.ldexp(0.5, math.frexp(unit[i])[1])
    for row in range(len(X)):
        for i in range(len(numeric)):
            offset = (X[row, numeric[i]] - origin[i]) / unit[i]
            offset = 0.0 if np.isnan(offset) else offset
            total[i], squares[i] = total[i] + offset, squares[i] + offset * offset
    for i in range(len(numeric)):
        if known[i]:
            shift = total[i] / known[i]
            mean[i] = origin[i] + unit[i] * shift
            deviation[i] = unit[i] * np.sqrt(max(squares[i] / known[i] - shift**2, 0.0))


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
