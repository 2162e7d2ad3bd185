"""The search through a neighbour index. All distances here are squared.

Boxes and leaves are scanned in single precision, which is twice as fast. That only rules points
out, with a margin for its rounding; the few that remain are measured in double precision.
"""

from typing import NamedTuple

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.jit import borrowed, compiled, helper
from imblearn_core.tiles import STEP, tile_distances

WIDTH = 64
"""Points in a leaf, and leaves in a page."""

TIE = 1 + 1e-9
"""Distances within this ratio are equal: rounding must not choose among the points of a grid."""

_SINGLE_ROUNDING = 2.0**-22
_ZERO = np.float32(0)


class Partition(NamedTuple):
    """The arrays of an index. The corners of the boxes are stored in tiles, like the points."""

    points: Floats
    leaves: Floats
    leaf_low: Floats
    leaf_high: Floats
    page_low: Floats
    page_high: Floats
    rows: Ints
    next_copy: Ints
    unknown_cost: Floats
    has_unknown: bool


class Queries(NamedTuple):
    """Points in double and single precision, the row each must not find, and their neighbours."""

    exact: Floats
    rough: Floats
    excluded: Ints
    found: Ints
    distances: Floats


@compiled
def search(partition: Partition, queries: Queries, scratch: Floats) -> None:
    """Fill in each query's neighbours, the nearest first."""
    partition = Partition(
        borrowed(partition.points),
        borrowed(partition.leaves),
        borrowed(partition.leaf_low),
        borrowed(partition.leaf_high),
        borrowed(partition.page_low),
        borrowed(partition.page_high),
        borrowed(partition.rows),
        borrowed(partition.next_copy),
        borrowed(partition.unknown_cost),
        partition.has_unknown,
    )
    queries = Queries(
        borrowed(queries.exact),
        borrowed(queries.rough),
        borrowed(queries.excluded),
        borrowed(queries.found),
        borrowed(queries.distances),
    )
    scratch = borrowed(scratch)
    to_points, to_leaves, to_pages = scratch[0], scratch[1], scratch[2:].reshape(-1)
    for query in range(len(queries.exact)):
        _search_one(partition, queries, query, to_points, to_leaves, to_pages)


@helper
def _search_one(
    partition: Partition,
    queries: Queries,
    query: int,
    to_points: Floats,
    to_leaves: Floats,
    to_pages: Floats,
) -> None:
    """Visit pages, and the leaves in them, from the nearest on, while any is within reach."""
    n_pages, rough, reach = len(partition.leaf_low), queries.rough, np.inf
    size, unknown = _describe(rough, query)
    for tile in range(len(partition.page_low)):
        part = to_pages[tile * WIDTH : (tile + 1) * WIDTH]
        _box_distances(partition.page_low, partition.page_high, tile, rough, query, part)
    for _ in range(n_pages):
        page = _take_nearest(to_pages, n_pages, reach)
        if page < 0:
            break
        _box_distances(partition.leaf_low, partition.leaf_high, page, rough, query, to_leaves)
        n_leaves = min(WIDTH, len(partition.leaves) - page * WIDTH)
        for _ in range(n_leaves):
            slot = _take_nearest(to_leaves, n_leaves, reach)
            if slot < 0:
                break
            leaf = page * WIDTH + slot
            if unknown or partition.has_unknown:
                _distances_with_unknown(partition, leaf, rough, query, to_points)
            else:
                tile_distances(partition.leaves, leaf, rough, query, to_points)
            reach = _admit_leaf(partition, leaf, to_points, queries, query, size, reach)


@helper
def _describe(points: Floats, point: int) -> tuple[float, bool]:
    """Give a bound on the length of a point, and whether it has an unknown value."""
    size, unknown = 0.0, False
    for i in range(points.shape[1]):
        unknown |= np.isnan(points[point, i])
        size += 0.0 if np.isnan(points[point, i]) else abs(points[point, i])
    return size, unknown


@helper
def _admit_leaf(
    partition: Partition,
    leaf: int,
    to_points: Floats,
    queries: Queries,
    query: int,
    size: float,
    reach: float,
) -> float:
    """Sort a leaf's near points, and their copies, into a query's neighbours.

    Return the new reach: the single-precision distance beyond which nothing can be a neighbour.
    """
    n_points = min(WIDTH, len(partition.rows) - leaf * WIDTH)
    for _ in range(n_points):
        slot = _take_nearest(to_points, n_points, reach)
        if slot < 0:
            break
        row = partition.rows[leaf * WIDTH + slot]
        distance = 0.0
        for i in range(partition.points.shape[1]):
            difference = partition.points[leaf * WIDTH + slot, i] - queries.exact[query, i]
            distance += (
                partition.unknown_cost[i] if np.isnan(difference) else difference * difference
            )
        while row >= 0:
            if row != queries.excluded[query] and not _admit(
                queries.found, queries.distances, query, row, distance
            ):
                break
            row = partition.next_copy[row]
        # The coordinates are rounded in proportion to their size, and the sum once per dimension.
        radius = np.sqrt(queries.distances[query, -1])
        radius += _SINGLE_ROUNDING * (size + radius * partition.points.shape[1])
        reach = radius * radius
    return reach


@helper
def _take_nearest(distances: Floats, count: int, reach: float) -> int:
    """Find the least distance within reach and mark it as taken; -1 if none is left."""
    # Read as unsigned integers, distances keep their order and negative marks come last. With the
    # slot in the low bits, one minimum finds both, and it compiles to vector instructions.
    least = np.uint64(0xFFFFFFFFFFFFFFFF)
    for slot in range(count):
        bits = np.uint64(np.float32(distances[slot]).view(np.uint32))
        least = min(least, bits << np.uint64(32) | np.uint64(slot))
    if least >> np.uint64(32) > np.float32(reach).view(np.uint32):
        return -1
    nearest = np.int64(least & np.uint64(0xFFFFFFFF))
    distances[nearest] = -1
    return int(nearest)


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
def _gap(value: np.float32, low: np.float32, high: np.float32) -> np.float32:
    """Measure how far a value lies outside an interval; 0 if it is unknown."""
    below, above = low - value, value - high
    gap = below if below > above else above
    return gap if gap > _ZERO else _ZERO


@helper
def _distances_with_unknown(
    partition: Partition, leaf: int, points: Floats, point: int, out: Floats
) -> None:
    for slot in range(len(out)):
        out[slot] = 0
    for i in range(points.shape[1]):
        value, cost = points[point, i], np.float32(partition.unknown_cost[i])
        for slot in range(len(out)):
            difference = partition.leaves[leaf, i, slot] - value
            out[slot] += cost if np.isnan(difference) else difference * difference
