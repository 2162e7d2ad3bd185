"""The Bayesian posterior on the triangle of (first better, equivalent, second better)."""

from __future__ import annotations

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.plots.sheet import INK, MARGIN, NAME_SIZE, NARROW_WIDTH, RULE, Sheet
from imbstats.plots.specs import Simplex

_CELLS_PER_SIDE = 48
_SHADES = ("#d9e8f4", "#b0d0e8", "#7fb3d9", "#4a92c6", "#1c6cab", "#08457e")
_SIDE = 250.0


def lay_out(sheet: Sheet, spec: Simplex) -> None:
    """Shade the triangle by the density of draws, and give each corner its probability."""
    sheet.width = NARROW_WIDTH
    middle = sheet.width / 2
    first, equivalent, second = spec.probabilities
    sheet.paragraph(sheet.block("practically equivalent", NAME_SIZE), middle)
    sheet.paragraph(sheet.block(equivalent, NAME_SIZE), middle)
    top = sheet.height + 4
    bottom = top + _SIDE * np.sqrt(3) / 2
    corners = np.array([(middle - _SIDE / 2, bottom), (middle, top), (middle + _SIDE / 2, bottom)])

    cells, counts = _count_in_cells(spec.draws)
    shades = np.ceil(np.sqrt(counts / counts.max()) * len(_SHADES))
    for shade, colour in enumerate(_SHADES, start=1):
        sheet.polygons(cells[shades == shade] @ corners, colour)
    midpoints = (corners + np.roll(corners, 1, axis=0)) / 2
    sheet.lines([[corners.mean(axis=0), midpoint] for midpoint in midpoints], RULE, 0.7, (4, 3))
    sheet.lines([corners[[0, 1, 2, 0]]], INK, 0.8)

    room = middle - MARGIN - 12
    lowest = bottom
    for method, probability, side in zip(spec.methods, (first, second), (-1, 1), strict=True):
        blocks = [
            sheet.name(method, NAME_SIZE, room, after=" better"),
            sheet.block(probability, NAME_SIZE),
        ]
        reach = min(_SIDE / 2, middle - MARGIN - 2 - max(block.width for block in blocks) / 2)
        sheet.height = bottom + 5
        for block in blocks:
            sheet.paragraph(block, middle + side * reach)
        lowest = max(lowest, sheet.height)
    sheet.height = lowest
    sheet.finish(
        spec.note,
        "Darker cells hold more posterior draws. P is the share of draws nearest to that corner.",
    )


def _count_in_cells(draws: Floats) -> tuple[Floats, Ints]:
    """The small triangles that hold draws, as three barycentric corners each, and their counts."""
    # The nudge to the centre keeps draws on an edge inside, and its unevenness off the grid lines.
    nudged = draws * (1 - 1e-6) + 1e-6 * np.array([0.31, 0.33, 0.36])
    shape = (_CELLS_PER_SIDE,) * 3
    floors = (nudged * _CELLS_PER_SIDE).astype(np.intp)
    codes, counts = np.unique(np.ravel_multi_index(tuple(floors.T), shape), return_counts=True)
    cells = np.column_stack(np.unravel_index(codes, shape))[:, None, :]
    points_up = cells.sum(axis=2, keepdims=True) == _CELLS_PER_SIDE - 1
    return (cells + np.where(points_up, np.eye(3), 1 - np.eye(3))) / _CELLS_PER_SIDE, counts
