"""Estimates with their intervals, a row each: the forest plot and the leaderboard."""

from __future__ import annotations

import math

import numpy as np
from matplotlib.axes import Axes

from imbstats.plots.furniture import make_logarithmic, split
from imbstats.plots.pen import LEADING, Keywords, Pen, line_count
from imbstats.plots.specs import IntervalPanel, IntervalRows

_NARROWEST_PANEL = 75
"""Points."""


def draw(ax: Axes, pen: Pen, spec: IntervalRows) -> None:
    """Panels stand side by side and share the names. Those that do not fit go below."""
    methods, count = [spec.methods[i] for i in spec.shown], len(spec.panels)
    name_room = (0.5 if count == 1 else 0.35) * pen.width
    room = pen.width - pen.widths(methods, pen.names(methods, name_room)).max() - 12
    rows = math.ceil(count / max(1, room // _NARROWEST_PANEL))
    columns = math.ceil(count / rows)
    width = room / columns - 8

    def height_with(pen: Pen) -> float:
        lines = line_count([pen.wrap(panel.label, width) for panel in spec.panels])
        below = pen.size * (2 + LEADING * lines) + 14
        return rows * (pen.rows_height(pen.names(methods, name_room)) + below)

    pen = pen.fitted(height_with)
    axes = [ax] if count == 1 else split(ax, pen, count, columns)
    for place, (own, panel) in enumerate(zip(axes, spec.panels, strict=True)):
        _draw_panel(own, pen, spec, panel)
        if not panel.logarithmic:  # matplotlib leaves room for shorter numbers than scores are.
            own.locator_params(
                "x", nbins=max(3, int(width / (4.5 * pen.size))), steps=[1, 2, 5, 10]
            )
        if place % columns:
            own.set_yticks([])
        else:
            pen.name_ticks(own.yaxis, methods, pen.names(methods, name_room))
        pen.label(own.xaxis, panel.label, width)


def _draw_panel(ax: Axes, pen: Pen, spec: IntervalRows, panel: IntervalPanel) -> None:
    estimate, low, high = (own[spec.shown] for own in (panel.estimate, panel.low, panel.high))
    places = np.arange(len(estimate))
    colours = [pen.colour_of(spec.methods[i]) for i in spec.shown]
    filled = (
        np.ones(len(places), bool) if spec.significant is None else spec.significant[spec.shown]
    )
    faces = [c if full else pen.tint(c, 0) for c, full in zip(colours, filled, strict=True)]
    values = np.concatenate([estimate, low, high, [panel.reference or np.nan]])
    if panel.logarithmic:
        make_logarithmic(ax.xaxis, values)
    ax.scatter(estimate, places, (0.55 * pen.size) ** 2, faces, edgecolors=colours, zorder=3)
    if panel.reference is not None:
        ax.axvline(panel.reference, color=pen.muted, linestyle="--", linewidth=0.7)
    ends = values[np.isfinite(values)]
    ax.update_datalim(np.column_stack([ends, np.zeros_like(ends)]))
    ax.autoscale_view()
    # An interval without an end runs to the edge.
    left, right = ax.set_xlim(ax.get_xlim())
    ax.hlines(places, low.clip(left, right), high.clip(left, right), colours, linewidth=1.2)
    for place in places[::2]:  # Stripes lead the eye from a name to its row.
        ax.axhspan(place - 0.5, place + 0.5, color=pen.tint(pen.ink, 0.05), linewidth=0, zorder=0)
    for place in places[~np.isfinite(estimate)]:
        middle: Keywords = {"transform": ax.get_yaxis_transform(), "ha": "center", "va": "center"}
        ax.text(0.5, place, "no estimate", color=pen.muted, **middle, **pen.font())
    ax.set_ylim(len(places) - 0.5, -0.5)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.tick_params(which="both", top=False, right=False)
