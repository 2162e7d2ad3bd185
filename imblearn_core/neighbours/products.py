"""The search in many dimensions, where boxes rule nothing out but matrix products are fast.

A squared distance is |p|² + |q|² - 2 p·q. In single precision, less a margin for its rounding,
that is a lower bound, and the few points that it leaves within reach are measured exactly.
"""

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.jit import borrowed, compiled, helper
from imblearn_core.neighbours.search import (
    WIDTH,
    Partition,
    Queries,
    admit_leaf,
    borrowed_all,
    describe,
    take_nearest,
)

_BATCH_CELLS = 2**20
_LEAST_BATCH = 128
_UNDERFLOW = np.float32(1e-30)
_ZERO = np.float32(0)


def search_by_products(partition: Partition, points: Floats, queries: Queries) -> None:
    """Fill in each query's neighbours. `points` are the partition's, in single precision."""
    own, theirs = _lowered_squares(points), _lowered_squares(queries.rough)
    batch = max(_LEAST_BATCH, _BATCH_CELLS // len(points))
    products = np.empty((min(batch, len(theirs)), len(points)), dtype=np.float32)
    for start in range(0, len(theirs), batch):
        part = queries.rough[start : start + batch]
        lines = np.matmul(part, points.T, out=products[: len(part)])
        _scan(partition, queries, start, lines, own, theirs)


def _lowered_squares(points: Floats) -> Floats:
    # A product is rounded once per dimension, by at most 2 ** -24 of the two squares' mean.
    margin = np.float32((points.shape[1] + 8) * 2.0**-22)
    squares: Floats = np.einsum("ij,ij->i", points, points) * (1 - margin) - _UNDERFLOW
    return squares


@compiled
def _scan(
    partition: Partition, queries: Queries, start: int, lines: Floats, own: Floats, theirs: Floats
) -> None:
    partition, queries = borrowed_all(partition, queries)
    to_leaves = np.empty(len(partition.leaves), np.float32)
    for line in range(len(lines)):
        query, bounds, reach = start + line, borrowed(lines)[line], np.inf
        _bound(bounds, own, theirs[query], to_leaves)
        size = describe(queries.rough, query)[0]
        for _ in range(len(to_leaves)):
            leaf = take_nearest(to_leaves, len(to_leaves), reach)
            if leaf < 0:
                break
            reach = admit_leaf(partition, leaf, bounds[leaf * WIDTH :], queries, query, size, reach)


@helper
def _bound(line: Floats, own: Floats, square: np.float32, to_leaves: Floats) -> None:
    """Turn a line of products into bounds on distances, and note the least of each leaf."""
    for point in range(len(line)):
        bound = own[point] + square - line[point] - line[point]
        line[point] = bound if bound > _ZERO else _ZERO
    for leaf in range(len(to_leaves)):
        # As integers they keep their order, and their minimum compiles to vector instructions.
        part, least = line[leaf * WIDTH : (leaf + 1) * WIDTH], np.int32(2**31 - 1)
        for slot in range(len(part)):
            least = min(least, np.float32(part[slot]).view(np.int32))
        to_leaves[leaf] = np.int32(least).view(np.float32)
