"""The Bayesian posterior on the triangle of (first better, equivalent, second better)."""

from __future__ import annotations

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from imbstats.array_types import Floats, Ints
from imbstats.plots.pen import LEADING, Keywords, Pen, line_count
from imbstats.plots.specs import Simplex

_CELLS_PER_SIDE = 48
_CORNERS = np.array([(0, 0), (0.5, np.sqrt(3) / 2), (1, 0)])


def draw(ax: Axes, pen: Pen, spec: Simplex) -> None:
    """Shade the triangle by the density of draws, and give each corner its probability."""
    width = min(pen.width, 72 * matplotlib.rcParams["figure.figsize"][1])
    side = min(width, pen.height or width) - 4 * pen.size
    bold = [method in pen.highlight for method in spec.methods]
    first, second = (pen.wrap(f"{m} {spec.better}", 0.47 * side, any(bold)) for m in spec.methods)
    lines = 3 + line_count([first, second])
    pen = pen.resized(width, 0.87 * (width - 8) + lines * LEADING * pen.size + 14)

    cells, counts = _count_in_cells(spec.draws)
    shades = [pen.tint(pen.main, 0.12 + 0.88 * share) for share in np.sqrt(counts / counts.max())]
    ax.add_collection(PolyCollection(list(cells @ _CORNERS), color=shades, linewidth=0.2))
    for midpoint in (_CORNERS + np.roll(_CORNERS, 1, axis=0)) / 2:
        ax.plot(*np.transpose([_CORNERS.mean(axis=0), midpoint]), "--", color=pen.muted, lw=0.7)
    ax.plot(*_CORNERS[[0, 1, 2, 0]].T, "-", color=pen.ink, linewidth=0.8, clip_on=False)
    ax.set(xlim=(0, 1), ylim=(0, _CORNERS[1, 1]), aspect="equal")
    ax.set_axis_off()

    corners = [
        (first, bold[0], "left", "top", -4),
        ("practically equivalent", False, "center", "bottom", 4),
        (second, bold[1], "right", "top", -4),
    ]
    for corner, share, (name, own, ha, va, rise) in zip(
        _CORNERS, spec.probabilities, corners, strict=True
    ):
        text = f"{name}\n{share}"
        place: Keywords = {
            "textcoords": "offset points",
            "ha": ha,
            "va": va,
            "annotation_clip": False,
        }
        ax.annotate(text, corner, (0, rise), **place, **pen.font(text, own))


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
