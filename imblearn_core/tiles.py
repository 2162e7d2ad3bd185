"""Points stored in tiles, so that the distances to a whole tile take a few vector instructions.

A tile is an array (dimension, point). Neighbour search and the SVM's kernel both run on tiles.
"""

import math

import numpy as np
from numpy.typing import DTypeLike

from imblearn_core.arrays import Floats, Ints
from imblearn_core.jit import compiled, helper

STEP = 4
"""Dimensions handled in one pass over a tile. Points are padded with zeros to a multiple."""

_CACHE_LINE = 64


def padded(dimensions: int) -> int:
    """Round a number of dimensions up to what the loops over tiles expect."""
    return max(STEP, math.ceil(dimensions / STEP) * STEP)


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> Floats:
    """Make an array that starts on a cache line; vector loads across lines cost double."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.empty(size + _CACHE_LINE, dtype=np.uint8)
    start = -raw.__array_interface__["data"][0] % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


def make_tiles(points: Floats, order: Ints, width: int) -> Floats:
    """Lay out `points[order]` in tiles of `width`. The last point fills up the last tile."""
    tiles = aligned((math.ceil(len(order) / width), points.shape[1], width), points.dtype)
    _fill(tiles, points, order)
    return tiles


@compiled
def _fill(tiles: Floats, points: Floats, order: Ints) -> None:
    width = tiles.shape[2]
    for tile in range(len(tiles)):
        for slot in range(width):
            point = order[min(tile * width + slot, len(order) - 1)]
            for dimension in range(points.shape[1]):
                tiles[tile, dimension, slot] = points[point, dimension]


@helper
def tile_distances(tiles: Floats, tile: int, points: Floats, point: int, out: Floats) -> None:
    """Write the squared Euclidean distances from one point to those of one tile."""
    for slot in range(len(out)):
        out[slot] = 0
    for step in range(points.shape[1] // STEP):
        i = STEP * step
        p0, p1 = points[point, i], points[point, i + 1]
        p2, p3 = points[point, i + 2], points[point, i + 3]
        for slot in range(len(out)):
            d0, d1 = tiles[tile, i, slot] - p0, tiles[tile, i + 1, slot] - p1
            d2, d3 = tiles[tile, i + 2, slot] - p2, tiles[tile, i + 3, slot] - p3
            out[slot] = out[slot] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3
