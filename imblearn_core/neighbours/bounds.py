"""Single-precision distances from one point to a whole tile of boxes or points."""

import numpy as np

from imblearn_core.arrays import Bools, Floats
from imblearn_core.jit import helper
from imblearn_core.tiles import STEP

_ZERO = np.float32(0)


@helper
def box_distances(
    low: Floats, high: Floats, tile: int, point: Floats, ends: Bools, spare: Floats, out: Floats
) -> None:
    """Write the least distance that anything in each box of a tile can have from a point."""
    for slot in range(len(out)):
        out[slot] = 0
    if len(ends):
        _add_groups(low, high, tile, point, ends, spare, out)
        return
    for step in range(len(point) // STEP):
        i = STEP * step
        p0, p1, p2, p3 = point[i], point[i + 1], point[i + 2], point[i + 3]
        for slot in range(len(out)):
            d0 = _gap(p0, low[tile, i, slot], high[tile, i, slot])
            d1 = _gap(p1, low[tile, i + 1, slot], high[tile, i + 1, slot])
            d2 = _gap(p2, low[tile, i + 2, slot], high[tile, i + 2, slot])
            d3 = _gap(p3, low[tile, i + 3, slot], high[tile, i + 3, slot])
            out[slot] = out[slot] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3


@helper
def _add_groups(
    low: Floats, high: Floats, tile: int, point: Floats, ends: Bools, squares: Floats, out: Floats
) -> None:
    for i in range(len(point)):
        value, starts = point[i], i == 0 or ends[i - 1]
        if starts and ends[i]:
            for slot in range(len(out)):
                out[slot] += _gap(value, low[tile, i, slot], high[tile, i, slot])
            continue
        for slot in range(len(out)):
            gap = _gap(value, low[tile, i, slot], high[tile, i, slot])
            squares[slot] = gap * gap + (_ZERO if starts else squares[slot])
        if ends[i]:
            for slot in range(len(out)):
                out[slot] += np.sqrt(squares[slot])


@helper
def _gap(value: np.float32, low: np.float32, high: np.float32) -> np.float32:
    """Measure how far a value lies outside an interval; 0 if it is unknown."""
    below, above = low - value, value - high
    gap = below if below > above else above
    return gap if gap > _ZERO else _ZERO


@helper
def distances_with_unknown(
    tiles: Floats, tile: int, point: Floats, unknown_cost: Floats, out: Floats
) -> None:
    """Write the squared distances to the points of a tile, where either may have a NaN."""
    for slot in range(len(out)):
        out[slot] = 0
    for i in range(len(point)):
        value, cost = point[i], np.float32(unknown_cost[i])
        for slot in range(len(out)):
            difference = tiles[tile, i, slot] - value
            out[slot] += cost if np.isnan(difference) else difference * difference
