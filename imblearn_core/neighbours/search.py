"""The search through a neighbour index. All distances here are squared.

Boxes and leaves are scanned in single precision, which is twice as fast. That only rules points
out, with a margin for its rounding; the few that remain are measured in double precision.
"""

from typing import NamedTuple

import numpy as np

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.jit import borrowed, compiled, helper
from imblearn_core.neighbours.bounds import box_distances, distances_with_unknown
from imblearn_core.tiles import tile_distances

WIDTH = 64
"""Points in a leaf, and leaves in a page."""

TIE = 1 + 1e-9
"""Distances within this ratio are equal: rounding must not choose among the points of a grid."""

_SINGLE_ROUNDING = 2.0**-22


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
    ends: Bools
    has_unknown: bool


class Queries(NamedTuple):
    """Points in double and single precision, the row each must not find, and their neighbours."""

    exact: Floats
    rough: Floats
    excluded: Ints
    found: Ints
    distances: Floats
    skip_equal: bool


@compiled
def search(partition: Partition, queries: Queries, scratch: Floats) -> int:
    """Fill in each query's neighbours, the nearest first, and count the leaves visited."""
    partition, queries = borrowed_all(partition, queries)
    scratch = borrowed(scratch)
    to_points, to_leaves, to_pages = scratch[0], scratch[1], scratch[3:].reshape(-1)
    visits = 0
    for query in range(len(queries.exact)):
        visits += _search_one(partition, queries, query, to_points, to_leaves, to_pages, scratch[2])
    return visits


@helper
def borrowed_all(partition: Partition, queries: Queries) -> tuple[Partition, Queries]:
    """Give the same arrays without reference counts."""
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
        borrowed(partition.ends),
        partition.has_unknown,
    )
    queries = Queries(
        borrowed(queries.exact),
        borrowed(queries.rough),
        borrowed(queries.excluded),
        borrowed(queries.found),
        borrowed(queries.distances),
        queries.skip_equal,
    )
    return partition, queries


@helper
def _search_one(
    partition: Partition,
    queries: Queries,
    query: int,
    to_points: Floats,
    to_leaves: Floats,
    to_pages: Floats,
    spare: Floats,
) -> int:
    """Visit pages, and the leaves in them, from the nearest on, while any is within reach."""
    n_pages, rough, reach = len(partition.leaf_low), queries.rough, np.inf
    size, unknown = describe(rough, query)
    ends, visits = partition.ends, 0
    for tile in range(len(partition.page_low)):
        part = to_pages[tile * WIDTH : (tile + 1) * WIDTH]
        box_distances(
            partition.page_low, partition.page_high, tile, rough[query], ends, spare, part
        )
    for _ in range(n_pages):
        page = take_nearest(to_pages, n_pages, reach)
        if page < 0:
            break
        box_distances(
            partition.leaf_low, partition.leaf_high, page, rough[query], ends, spare, to_leaves
        )
        n_leaves = min(WIDTH, len(partition.leaves) - page * WIDTH)
        for _ in range(n_leaves):
            slot = take_nearest(to_leaves, n_leaves, reach)
            if slot < 0:
                break
            leaf = page * WIDTH + slot
            if len(ends):
                box_distances(
                    partition.leaves, partition.leaves, leaf, rough[query], ends, spare, to_points
                )
            elif unknown or partition.has_unknown:
                distances_with_unknown(
                    partition.leaves, leaf, rough[query], partition.unknown_cost, to_points
                )
            else:
                tile_distances(partition.leaves, leaf, rough, query, to_points)
            reach = admit_leaf(partition, leaf, to_points, queries, query, size, reach)
            visits += 1
    return visits


@helper
def describe(points: Floats, point: int) -> tuple[float, bool]:
    """Give a bound on the length of a point, and whether it has an unknown value."""
    size, unknown = 0.0, False
    for i in range(points.shape[1]):
        unknown |= np.isnan(points[point, i])
        size += 0.0 if np.isnan(points[point, i]) else abs(points[point, i])
    return size, unknown


@helper
def admit_leaf(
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
        slot = take_nearest(to_points, n_points, reach)
        if slot < 0:
            break
        reach = _consider(partition, leaf * WIDTH + slot, queries, query, size)
    return reach


@helper
def _consider(partition: Partition, point: int, queries: Queries, query: int, size: float) -> float:
    """Measure one point exactly, sort it and its copies into the neighbours, and give the reach."""
    distance = _measure(partition, point, queries.exact[query])
    row = -1 if queries.skip_equal and distance == 0 else partition.rows[point]
    while row >= 0:
        is_other = row != queries.excluded[query]
        if is_other and not admit(queries.found, queries.distances, query, row, distance):
            break
        row = partition.next_copy[row]
    # The coordinates are rounded in proportion to their size, and the sum once per dimension.
    farthest, dimensions = queries.distances[query, -1], partition.points.shape[1]
    if len(partition.ends):
        return float(farthest + _SINGLE_ROUNDING * (size + farthest * dimensions))
    radius = np.sqrt(farthest)
    radius += _SINGLE_ROUNDING * (size + radius * dimensions)
    return float(radius * radius)


@helper
def _measure(partition: Partition, point: int, query: Floats) -> float:
    closed = squares = 0.0
    for i in range(len(query)):
        difference = partition.points[point, i] - query[i]
        squares += partition.unknown_cost[i] if np.isnan(difference) else difference * difference
        if len(partition.ends) and partition.ends[i]:
            closed, squares = closed + np.sqrt(squares), 0.0
    return closed + squares


@helper
def take_nearest(distances: Floats, count: int, reach: float) -> int:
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
def admit(found: Ints, distances: Floats, query: int, row: int, distance: float) -> bool:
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
