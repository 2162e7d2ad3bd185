"""The gain of one method over another, against an attribute of the data sets."""

from __future__ import annotations

import math

import numpy as np
from matplotlib.axes import Axes

from imbstats.array_types import Floats
from imbstats.plots.furniture import MOST_VECTOR_POINTS, make_logarithmic, spans_magnitudes, split
from imbstats.plots.pen import Pen
from imbstats.plots.point_names import MOST_POINTS, PointNames
from imbstats.plots.specs import Gains

_MOST_NAMES = 8
_GOLDEN_RATIO = (5**0.5 - 1) / 2


def draw(ax: Axes, pen: Pen, spec: Gains) -> None:
    """A panel per pair, all on one scale."""
    count = len(spec.methods)
    columns = min(count, 2 if count <= 4 else 3, max(1, int(pen.width / 110)))
    rows, width = math.ceil(count / columns), (pen.width - 4 * pen.size) / columns
    widest = max(pen.measure(text) for text in (*spec.methods, *spec.findings))
    pen = pen.sized(pen.size * np.clip((width - 12) / widest, min(1, 6.5 / pen.size), 1))
    least = 0 if pen.height else 0.85 * min(width, 330)
    pen = pen.fitted(lambda pen: rows * max(11 * pen.size, min(least, 560 / rows)))
    axes = [ax] if count == 1 else split(ax, pen, count, columns)
    for place, (own, pair, gains) in enumerate(zip(axes, spec.methods, spec.gains, strict=True)):
        if place:
            own.sharey(ax)
        if spec.ratios:
            make_logarithmic(own.yaxis, np.append(spec.gains, 1))
        points = _draw_points(own, pen, spec, gains, pair, width)
        title = f"{pen.wrap(pair, width - 8)}\n{pen.wrap(spec.findings[place], width - 8)}"
        own.set_title(title, **pen.font(title))
        pen.label(own.xaxis, spec.x_label if place >= count - columns else "", width)
        height = (pen.height or pen.width) / rows - 2 * pen.size
        pen.label(own.yaxis, "" if place % columns else spec.y_label, height)
        own.tick_params(labelleft=not place % columns)
        if count == 1 and len(points) <= MOST_POINTS:
            _name_furthest(own, pen, spec, points)


def _draw_points(ax: Axes, pen: Pen, spec: Gains, gains: Floats, pair: str, width: float) -> Floats:
    x = spec.x
    if spec.levels:
        # Points of one level are fanned out evenly, and not at random.
        x = x + 0.4 * (np.arange(len(x)) * _GOLDEN_RATIO % 1 - 0.5)
        for level in np.unique(spec.x[np.isfinite(spec.x + gains)]):
            median = np.nanmedian(gains[spec.x == level])
            ax.plot([level - 0.3, level + 0.3], [median] * 2, "-", color=pen.ink, linewidth=1.2)
        room = 0.85 * width / len(spec.levels)
        crowded = room < 4 * pen.size
        pen.name_ticks(
            ax.xaxis, spec.levels, pen.names(spec.levels, width / 2 if crowded else room)
        )
        ax.tick_params("x", labelrotation=90 * crowded)
        ax.set_xlim(-0.5, len(spec.levels) - 0.5)
    elif spans_magnitudes(x) or np.nanmax(x) > 30 * np.nanmin(x) > 0:
        make_logarithmic(ax.xaxis, x)
    ax.axhline(int(spec.ratios), color=pen.muted, linestyle="--", linewidth=0.7)
    size = pen.size * (0.45 if len(x) <= MOST_POINTS else 0.2)
    many = spec.gains.size > MOST_VECTOR_POINTS
    ax.plot(x, gains, "o", color=pen.colour_of(pair), markersize=size, mew=0, rasterized=many)
    return np.column_stack([x, gains])


def _name_furthest(ax: Axes, pen: Pen, spec: Gains, points: Floats) -> None:
    drawn = np.flatnonzero(np.isfinite(points).all(axis=1))
    if drawn.size:
        gains = np.log(points[drawn, 1]) if spec.ratios else points[drawn, 1]
        order = drawn[np.argsort(-np.abs(gains - np.median(gains)), kind="stable")]
        names = [spec.datasets[i] for i in order[:_MOST_NAMES]]
        ax.add_artist(PointNames(ax, pen.sized(0.8 * pen.size), points[order], names))
