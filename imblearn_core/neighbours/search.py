"""The search through a neighbour index. All distances here are squared."""

from typing import NamedTuple

import numpy as np

from imblearn_core.arrays import Floats, Ints, compiled, helper
from imblearn_core.tiles import STEP, tile_distances

WIDTH = 64
"""Points in a leaf, and leaves in a page."""

TIE = 1 + 1e-9
"""Distances within this ratio are equal: rounding must not choose among the points of a grid."""


class Layout(NamedTuple):
    """The arrays of an index. The corners of the boxes are stored in tiles, like the points."""

    leaves: Floats
    leaf_low: Floats
    leaf_high: Floats
    page_low: Floats
    page_high: Floats
    rows: Ints
    next_copy: Ints
    unknown_cost: Floats
    has_unknown: bool


@compiled
def search(
    layout: Layout, queries: Floats, excluded: Ints, found: Ints, distances: Floats, scratch: Floats
) -> None:
    """Fill `found` and `distances` with each query's neighbours, the nearest first."""
    to_points, to_leaves, to_pages = scratch[0], scratch[1], scratch[2:].reshape(-1)
    n_pages = len(layout.leaf_low)
    for query in range(len(queries)):
        unknown = layout.has_unknown
        for i in range(queries.shape[1]):
            unknown |= np.isnan(queries[query, i])
        for tile in range(len(layout.page_low)):
            _box_distances(
                layout.page_low, layout.page_high, tile, queries, query, scratch[2 + tile]
            )
        for _ in range(n_pages):
            page = _take_nearest(to_pages, n_pages, distances[query, -1])
            if page < 0:
                break
            _box_distances(layout.leaf_low, layout.leaf_high, page, queries, query, to_leaves)
            n_leaves = min(WIDTH, len(layout.leaves) - page * WIDTH)
            for _ in range(n_leaves):
                slot = _take_nearest(to_leaves, n_leaves, distances[query, -1])
                if slot < 0:
                    break
                leaf = page * WIDTH + slot
                if unknown:
                    _distances_with_unknown(layout, leaf, queries, query, to_points)
                else:
                    tile_distances(layout.leaves, leaf, queries, query, to_points)
                _admit_leaf(layout, leaf, to_points, query, excluded[query], found, distances)


@helper
def _admit_leaf(
    layout: Layout,
    leaf: int,
    to_points: Floats,
    query: int,
    excluded: int,
    found: Ints,
    distances: Floats,
) -> None:
    """Sort the near points of a leaf, and their copies, into a query's neighbours."""
    n_points = min(WIDTH, len(layout.rows) - leaf * WIDTH)
    for _ in range(n_points):
        slot = _take_nearest(to_points, n_points, distances[query, -1])
        if slot < 0:
            break
        row = layout.rows[leaf * WIDTH + slot]
        while row >= 0:
            if row != excluded and not _admit(found, distances, query, row, -to_points[slot]):
                break
            row = layout.next_copy[row]


@helper
def _take_nearest(distances: Floats, count: int, reach: float) -> int:
    """Find the least distance within reach and mark it as taken by its sign; -1 if none is left."""
    # Read as unsigned integers, distances keep their order and the negative ones come last.
    # Unlike a search over floats, these two loops compile to vector instructions.
    least = np.uint64(0xFFFFFFFFFFFFFFFF)
    for slot in range(count):
        least = min(least, np.float64(distances[slot]).view(np.uint64))
    if least > np.float64(reach * TIE).view(np.uint64):
        return -1
    nearest = count
    for slot in range(count):
        nearest = min(
            nearest, slot if np.float64(distances[slot]).view(np.uint64) == least else count
        )
    distances[nearest] = -distances[nearest]
    return nearest


@helper
def _admit(found: Ints, distances: Floats, query: int, row: int, distance: float) -> bool:
    """Sort a row into a query's neighbours, and tell whether it is among them."""
    k = found.shape[1]
    place = k
    while place > 0:
        rival = distances[query, place - 1]
        if distance > rival * TIE or (distance * TIE >= rival and row > found[query, place - 1]):
            break
        if place < k:
            found[query, place], distances[query, place] = found[query, place - 1], rival
        place -= 1
    if place < k:
        found[query, place], distances[query, place] = row, distance
    return bool(place < k)


@helper
def _box_distances(
    low: Floats, high: Floats, tile: int, points: Floats, point: int, out: Floats
) -> None:
    """Write the least distance that anything in each box of a tile can have from a point."""
    for slot in range(len(out)):
        out[slot] = 0
    for step in range(points.shape[1] // STEP):
        i = STEP * step
        p0, p1 = points[point, i], points[point, i + 1]
        p2, p3 = points[point, i + 2], points[point, i + 3]
        for slot in range(len(out)):
            d0 = _gap(p0, low[tile, i, slot], high[tile, i, slot])
            d1 = _gap(p1, low[tile, i + 1, slot], high[tile, i + 1, slot])
            d2 = _gap(p2, low[tile, i + 2, slot], high[tile, i + 2, slot])
            d3 = _gap(p3, low[tile, i + 3, slot], high[tile, i + 3, slot])
            out[slot] = out[slot] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3


@helper
def _gap(value: float, low: float, high: float) -> float:
    """Measure how far a value lies outside an interval; 0 if it is unknown."""
    below, above = low - value, value - high
    gap = below if below > above else above
    return gap if gap > 0 else 0.0


@helper
def _distances_with_unknown(
    layout: Layout, leaf: int, points: Floats, point: int, out: Floats
) -> None:
    for slot in range(len(out)):
        out[slot] = 0
    for i in range(points.shape[1]):
        value, cost = points[point, i], layout.unknown_cost[i]
        for slot in range(len(out)):
            difference = layout.leaves[leaf, i, slot] - value
            out[slot] += cost if np.isnan(difference) else difference * difference
