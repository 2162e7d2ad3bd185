"""Two metrics against each other, a point per method, with the Pareto front."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from imbstats.plots.furniture import make_logarithmic, spans_magnitudes
from imbstats.plots.pen import Pen
from imbstats.plots.point_names import PointNames
from imbstats.plots.specs import TradeOff


def draw(ax: Axes, pen: Pen, spec: TradeOff) -> None:
    """The front is a staircase, since nothing between two methods has been measured."""
    pen = pen.resized(pen.width, 0.75 * pen.width)
    colours = [
        pen.colour_of(method) if on_front or method in pen.highlight else pen.muted
        for method, on_front in zip(spec.methods, spec.on_front, strict=True)
    ]
    faces = [c if full else pen.tint(c, 0) for c, full in zip(colours, spec.on_front, strict=True)]
    x, y = spec.points.T
    ax.scatter(x, y, s=(0.6 * pen.size) ** 2, c=faces, edgecolors=colours, zorder=3)
    front = spec.points[spec.on_front]
    steps = "steps-pre" if spec.rises[0] else "steps-post"
    ax.plot(*front[np.argsort(front[:, 0])].T, "-", drawstyle=steps, color=pen.main, linewidth=0.8)

    rooms = pen.width, pen.height or pen.width
    for j, axis in enumerate((ax.xaxis, ax.yaxis)):
        if spec.logarithmic[j] or spans_magnitudes(spec.points[:, j]):
            make_logarithmic(axis, spec.points[:, j])
        pen.label(axis, spec.labels[j], rooms[j] - 5 * pen.size)
    ax.margins(0.12)
    order = sorted(range(len(spec.methods)), key=lambda i: spec.methods[i] not in pen.highlight)
    names = [spec.methods[i] for i in order[: len(spec.shown)]]
    small = pen.sized(pen.size * (0.9 if len(names) <= 20 else 0.75))
    ax.add_artist(PointNames(ax, small, spec.points[order], names, leaders=True))
