"""An exact nearest-neighbour index: a k-d partition, flattened to two levels of boxes.

Near points share a leaf, which is one tile, and near leaves share a page. A query is measured
against a whole tile of boxes or points at a time, so the index prunes like a k-d tree in few
dimensions. Where it cannot in many, matrix products take its place.
"""

from functools import cached_property

import numpy as np

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.copies import find_copies
from imblearn_core.jit import compiled, helper
from imblearn_core.neighbours.products import search_by_products
from imblearn_core.neighbours.search import WIDTH, Partition, Queries, search
from imblearn_core.tiles import aligned, make_tiles

MISSING = -1
"""Stands for a neighbour that does not exist."""

_SAMPLE = 32
_MANY_DIMENSIONS = 48
_PROBES = 4
# A product costs about a quarter of what a point in a visited leaf does.
_VISITED_SHARE = 0.25
_LARGEST_FACTOR = 1e15


class NeighbourIndex:
    """Finds the nearest points; of equally near ones, the earliest.

    Parameters
    ----------
    points
        One point per row, padded as tiles need it.
    unknown_cost
        What each dimension adds to a squared distance if either point is NaN there.
    ends
        If given, it marks the last dimension of each group, and a squared distance is the sum of
        the Euclidean distances within the groups.
    """

    def __init__(self, points: Floats, unknown_cost: Floats, ends: Bools | None = None) -> None:
        self._points = points
        # Single precision is finest near 0, so move the bulk there; an outlier drags the mean away.
        sample = np.sort(points[:: len(points) // _SAMPLE + 1], axis=0)
        median = sample[len(sample) // 2]
        self._centre = np.where(np.isnan(median), 0, median)
        # Oversampling can repeat a row thousands of times. Only its first copy is stored.
        first, _ = find_copies(points)
        order = np.flatnonzero(first == np.arange(len(points)))
        _arrange(points, order, np.empty(len(order)))
        leaves = make_tiles(self._single(points), order, WIDTH)
        leaf_boxes = _boxes(leaves, leaves)
        self._partition = Partition(
            points.take(order, axis=0),
            leaves,
            *leaf_boxes,
            *_boxes(*leaf_boxes),
            order,
            _chain_copies(first),
            unknown_cost,
            np.zeros(0, dtype=bool) if ends is None else ends,
            bool(np.isnan(leaves).any()),
        )

    def nearest(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """Find the `k` nearest points, or all if there are fewer, and their squared distances."""
        return self._search(queries, np.full(len(queries), -1), min(k, len(self._points)))

    def nearest_others(self, members: Ints, k: int) -> tuple[Ints, Floats]:
        """Like `nearest`, for points of the index itself: none is its own neighbour."""
        queries = self._points.take(members, axis=0)
        return self._search(queries, members, min(k, len(self._points) - 1))

    def nearest_unequal(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """Like `nearest`, but pass over points at distance 0, and fill up with `MISSING`."""
        found, distances = self._search(queries, np.full(len(queries), -1), k, skip_equal=True)
        found[found == len(self._points)] = MISSING
        return found, distances

    def _search(
        self, points: Floats, excluded: Ints, k: int, skip_equal: bool = False
    ) -> tuple[Ints, Floats]:
        queries = self._queries(points, excluded, k, skip_equal)
        if k and self._products_pay(queries):
            search_by_products(self._partition, self._factors, queries)
        elif k:
            self._visit_leaves(queries)
        return queries.found, queries.distances

    def _queries(self, points: Floats, excluded: Ints, k: int, skip_equal: bool) -> Queries:
        found = np.full((len(points), k), len(self._points))
        distances = np.full((len(points), k), np.inf)
        return Queries(points, self._single(points), excluded, found, distances, skip_equal)

    def _visit_leaves(self, queries: Queries) -> int:
        scratch = aligned((3 + len(self._partition.page_low), WIDTH), np.float32)
        return search(self._partition, queries, scratch)

    def _products_pay(self, queries: Queries) -> bool:
        """Tell whether products can serve, and whether a few queries visit too many leaves."""
        n, dimensions = queries.exact.shape
        if dimensions < _MANY_DIMENSIONS or n < _SAMPLE or len(self._partition.ends):
            return False
        for factors in self._factors, queries.rough:  # also fails for an unknown value
            if not -_LARGEST_FACTOR < factors.min() <= factors.max() < _LARGEST_FACTOR:
                return False
        some, k = np.arange(_PROBES) * (n // _PROBES), queries.found.shape[1]
        probes = self._queries(queries.exact[some], queries.excluded[some], k, queries.skip_equal)
        return self._visit_leaves(probes) > _VISITED_SHARE * _PROBES * len(self._partition.leaves)

    @cached_property
    def _factors(self) -> Floats:
        return self._single(self._partition.points)

    def _single(self, points: Floats) -> Floats:
        single = np.empty(points.shape, dtype=np.float32)
        with np.errstate(over="ignore"):  # what overflows is so far that all points tie
            return np.subtract(points, self._centre, out=single)


def _boxes(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Bound each tile by a box, and lay the boxes out in tiles in their turn."""
    corners = np.empty((2, *low.shape[:2]), dtype=np.float32)
    _bound(low, high, corners)
    order = np.arange(len(low))
    return make_tiles(corners[0], order, WIDTH), make_tiles(corners[1], order, WIDTH)


@compiled
def _bound(low: Floats, high: Floats, corners: Floats) -> None:
    for tile in range(len(low)):
        for i in range(low.shape[1]):
            least, most, unknown = np.inf, -np.inf, False
            for slot in range(WIDTH):
                least, most = min(least, low[tile, i, slot]), max(most, high[tile, i, slot])
                unknown |= np.isnan(low[tile, i, slot])
            # An unknown value is equally far from everything, so its dimension cannot prune.
            corners[0, tile, i] = -np.inf if unknown else least
            corners[1, tile, i] = np.inf if unknown else most


@compiled
def _chain_copies(first: Ints) -> Ints:
    """Link each row to its next copy, or to -1."""
    following = np.empty_like(first)
    following[:] = -1
    for row in range(len(first) - 1, -1, -1):
        if first[row] != row:
            following[row] = following[first[row]]
            following[first[row]] = row
    return following


@compiled
def _arrange(points: Floats, order: Ints, keys: Floats) -> None:
    """Reorder points by repeated halving, on whole pages and then on whole leaves."""
    pending = [(0, len(order))]
    while pending:
        start, stop = pending.pop()
        if stop - start <= WIDTH:
            continue
        unit = WIDTH * WIDTH if stop - start > WIDTH * WIDTH else WIDTH
        middle = start + (stop - start + unit - 1) // unit // 2 * unit
        dimension = _widest(points, order, start, stop)
        for i in range(start, stop):
            value = points[order[i], dimension]
            keys[i] = np.inf if np.isnan(value) else value
        _select(keys, order, start, stop, middle)
        pending.append((start, middle))
        pending.append((middle, stop))


@helper
def _widest(points: Floats, order: Ints, start: int, stop: int) -> int:
    """Find the dimension in which a sample of pairs lies furthest apart."""
    stride = (stop - start) // (2 * _SAMPLE)
    widest, widest_spread = 0, 0.0
    for dimension in range(points.shape[1]):
        spread = 0.0
        for pair in range(_SAMPLE):
            one, other = order[start + pair * stride], order[stop - 1 - pair * stride]
            gap = abs(points[one, dimension] - points[other, dimension])
            spread += 0.0 if np.isnan(gap) else gap
        if spread > widest_spread:
            widest, widest_spread = dimension, spread
    return widest


@helper
def _select(keys: Floats, order: Ints, start: int, stop: int, middle: int) -> None:
    """Move the smallest keys, and their points, before `middle`."""
    while start < middle < stop:
        pivot = keys[start + (stop * 2654435761 + start) % (stop - start)]
        below = _move_forward(keys, order, start, stop, pivot)
        if middle <= below:
            stop = below
        elif below > start:
            start = below
        else:
            start = _move_forward(keys, order, start, stop, np.nextafter(pivot, np.inf))
            if pivot == np.inf:
                return


@helper
def _move_forward(keys: Floats, order: Ints, start: int, stop: int, limit: float) -> int:
    # Swapping every time avoids a branch that the processor would guess wrong half the time.
    for i in range(start, stop):
        key = keys[i]
        keys[i], keys[start] = keys[start], key
        order[i], order[start] = order[start], order[i]
        start += key < limit
    return start
