"""The Gaussian kernel on tiles of single-precision points.

Points are scaled so that the kernel is 2 ** -distance². The machine's coefficients sum to zero,
so a constant added to the kernel changes nothing; these functions use the kernel minus 1. That
keeps seven digits of what matters between near points, where the kernel itself would round to 1.
"""

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.jit import compiled, helper
from imblearn_core.tiles import aligned, make_tiles, tile_distances

WIDTH = 256

_ONE, _FAR = np.float32(1), np.float32(60)
# Adding this rounds a float to a whole number, which then stands in its lowest bits.
_ROUNDER = np.float32(1.5 * 2**23)
# (2 ** x - 1) / x on [-1/2, 1/2], by Chebyshev interpolation; the relative error is below 2e-8.
_C0, _C1, _C2, _C3, _C4, _C5 = np.array(
    [0.693147188, 0.240226508, 0.0555035711, 0.00961808256, 0.00133908634, 0.000154531629],
    dtype=np.float32,
)


def scale_for(gamma: float) -> float:
    """Give the factor on points that turns exp(-gamma distance²) into 2 ** -distance²."""
    return float(np.sqrt(gamma / np.log(2)))


def to_tiles(points: Floats) -> Floats:
    """Lay out points for `weighted_sums`."""
    return make_tiles(points, np.arange(len(points)), WIDTH)


def weighted_sums(tiles: Floats, centres: Floats, coefficients: Floats) -> Floats:
    """Sum coefficient times kernel over the centres, for every slot of the tiles."""
    sums = aligned((len(tiles), WIDTH), np.float64)
    _sum(tiles, centres, coefficients, aligned((WIDTH,), np.float32), sums)
    return sums.reshape(-1)


def kernel_matrix(points: Floats) -> Floats:
    """Give the kernel between all points. The lines run on to the end of the last tile."""
    tiles = to_tiles(points)
    matrix = aligned((len(points), len(tiles), WIDTH), np.float32)
    _tabulate(tiles, points, matrix)
    return matrix.reshape(len(points), -1)


@compiled
def _sum(
    tiles: Floats, centres: Floats, coefficients: Floats, distances: Floats, sums: Floats
) -> None:
    for tile in range(len(tiles)):
        sums[tile] = 0
        for centre in range(len(centres)):
            tile_distances(tiles, tile, centres, centre, distances)
            coefficient = coefficients[centre]
            for slot in range(len(distances)):
                sums[tile, slot] += coefficient * _kernel(distances[slot])


@compiled
def _tabulate(tiles: Floats, points: Floats, matrix: Floats) -> None:
    for tile in range(len(tiles)):
        for point in range(len(points)):
            line = matrix[point, tile]
            tile_distances(tiles, tile, points, point, line)
            for slot in range(len(line)):
                line[slot] = _kernel(line[slot])


@helper
def _kernel(distance: np.float32) -> np.float32:
    """Compute 2 ** -distance - 1 in plain arithmetic, which unlike `exp` compiles to vectors."""
    distance = distance if distance < _FAR else _FAR
    rounded = _ROUNDER - distance
    x = (_ROUNDER - rounded) - distance
    power = np.int32((np.float32(rounded).view(np.int32) + 127) << 23).view(np.float32)
    fraction = x * (_C0 + x * (_C1 + x * (_C2 + x * (_C3 + x * (_C4 + x * _C5)))))
    return np.float32(power * fraction + (power - _ONE))
