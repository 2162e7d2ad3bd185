"""Two methods against each other, a point per data set."""

from __future__ import annotations

import matplotlib
import numpy as np
from matplotlib.axes import Axes

from imbstats.plots.furniture import MOST_VECTOR_POINTS, Key, make_logarithmic, spans_magnitudes
from imbstats.plots.pen import LEADING, Keywords, Pen, line_count
from imbstats.plots.point_names import MOST_POINTS, PointNames
from imbstats.plots.specs import PairScatter

_MOST_NAMES = 30


def draw(ax: Axes, pen: Pen, spec: PairScatter) -> None:
    """The first method goes up and the second across, on one scale, with the line of equality."""
    first, second = spec.methods
    meanings = {1: f"{first} {spec.better}", 0: "tied", -1: f"{second} {spec.better}"}
    labels = [f"{text} ({np.sum(spec.outcome == own):,})" for own, text in meanings.items()]
    width = min(pen.width, 72 * matplotlib.rcParams["figure.figsize"][1])
    side = width - 5 * pen.size
    key = Key(labels, side)
    pen = pen.resized(width, width + key.height(pen))

    scored = np.flatnonzero(np.isfinite(spec.scores).all(axis=1))
    points, outcome = spec.scores[scored, ::-1], spec.outcome[scored]
    size = 4.2 if len(points) <= MOST_POINTS else 2.0
    looks = [("o", pen.main, pen.main), ("x", pen.muted, "none"), ("s", pen.accent, "none")]
    handles = []
    for own, (marker, edge, face) in zip(meanings, looks, strict=True):
        style: Keywords = {
            "color": edge,
            "markerfacecolor": face,
            "markersize": size,
            "mew": size / 5,
        }
        many = len(points) > MOST_VECTOR_POINTS
        handles += ax.plot(*points[outcome == own].T, marker, rasterized=many, **style)

    for axis, method in ((ax.yaxis, first), (ax.xaxis, second)):
        if spec.relative or spans_magnitudes(points):
            make_logarithmic(axis, points)
        pen.label(axis, f"{method}: {spec.metric}", side, method in pen.highlight)
    ends = min(*ax.get_xlim(), *ax.get_ylim()), max(*ax.get_xlim(), *ax.get_ylim())
    ax.plot(ends, ends, "--", color=pen.muted, linewidth=0.7, zorder=1)
    ax.set(xlim=ends, ylim=ends)
    drop = pen.size * (1.6 + LEADING * line_count([ax.get_xlabel()])) + 12
    key.draw(ax, pen, handles, drop)

    if 0 < len(points) <= MOST_POINTS:
        scaled = ax.transScale.transform(points)
        furthest = np.argsort(-np.abs(scaled[:, 0] - scaled[:, 1]), kind="stable")
        names = [spec.datasets[i] for i in scored[furthest[:_MOST_NAMES]]]
        ax.add_artist(PointNames(ax, pen.sized(0.8 * pen.size), points[furthest], names))
