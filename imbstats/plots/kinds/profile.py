"""A line per method, in one panel or a grid of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from imbstats.array_types import Floats
from imbstats.plots import furniture
from imbstats.plots.pen import Pen
from imbstats.plots.specs import Profile, ProfilePanel

_MARKERS = "os^Dv"
_DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)))
_MOST_MARKERS = 12


def draw(ax: Axes, pen: Pen, spec: Profile) -> None:
    """Panels of one metric share their vertical scale, so that they can be compared by eye."""
    methods, count = [spec.methods[i] for i in spec.shown], len(spec.panels)
    columns = min(count, 2 if count <= 6 else 3, max(1, int(pen.width / 110)))
    rows, width = math.ceil(count / columns), pen.width / columns
    key = furniture.Key(methods, pen.width - 5 * pen.size, has_lines=True)

    def height_with(pen: Pen) -> float:
        # Panels give way before the type does.
        panel = (
            10 * pen.size
            if pen.height
            else min(max(0.75 * width, 14 * pen.size), 26 * pen.size, 460 / rows)
        )
        return rows * (panel + (2 * pen.size if count > 1 else 0)) + key_height(pen)

    def key_height(pen: Pen) -> float:
        return key.height(pen) + 6

    pen = pen.fitted(height_with)
    height = ((pen.height or 0) - key_height(pen)) / rows - 4 * pen.size
    axes = (
        [ax] if count == 1 else furniture.split(ax, pen, count, columns, key_height(pen) / height)
    )
    styles = _styles(pen, methods)
    first_of: dict[str, Axes] = {}
    for place, (own, panel) in enumerate(zip(axes, spec.panels, strict=True)):
        if first_of.setdefault(panel.y_label, own) is not own:
            own.sharey(first_of[panel.y_label])
        lines = (_draw_steps if spec.steps else _draw_lines)(own, panel, spec.shown, styles)
        scores = np.concatenate([p.y.ravel() for p in spec.panels if p.y_label == panel.y_label])
        if not spec.steps and furniture.spans_magnitudes(scores):
            furniture.make_logarithmic(own.yaxis, scores)
        _scale_x(own, panel.x, spec)
        pen.label(own.xaxis, spec.x_label, width - 5 * pen.size)
        pen.label(own.yaxis, panel.y_label, height + 2 * pen.size)
        if place % columns and spec.panels[place - 1].y_label == panel.y_label:
            own.set_ylabel("")
            own.tick_params(labelleft=False)
        if panel.title:
            pen.title(own, panel.title, width - 5 * pen.size)
    drop = 2.9 * pen.size + 12 if count == 1 else None
    key.draw(ax, pen, lines, drop)


def _styles(pen: Pen, methods: Sequence[str]) -> list[dict[str, Any]]:
    """Fifty styles that differ in marker, fill or dashes, and so need no colour."""
    cycle = matplotlib.rcParams["axes.prop_cycle"].by_key().get("color", [pen.ink])
    colours = [c for c in cycle if not pen.highlight or to_rgba(c) != pen.accent] or cycle
    usual = matplotlib.rcParams["lines.linewidth"]
    turns = sorted(methods, key=lambda method: method not in pen.highlight)
    styles = []
    for method in methods:
        i, own = turns.index(method), method in pen.highlight
        colour = pen.accent if own else colours[i % len(colours)]
        styles.append(
            {
                "color": colour,
                "marker": _MARKERS[i % 5],
                "markerfacecolor": "none" if i // 5 % 2 else colour,
                "markersize": pen.size * (0.55 if own else 0.4),
                "markeredgewidth": 0.7,
                "linestyle": _DASHES[(i + i // 10) % 5],
                "linewidth": usual * (1.3 if own else 0.55 if len(methods) > 8 else 0.75),
                "zorder": 2.2 if own else 2,
            }
        )
    return styles


def _draw_lines(
    ax: Axes, panel: ProfilePanel, shown: Sequence[int], styles: Sequence[dict[str, Any]]
) -> list[Line2D]:
    every = math.ceil(len(panel.x) / _MOST_MARKERS)
    lines = []
    for turn, (y, style) in enumerate(zip(panel.y[:, shown].T, styles, strict=True)):
        known = np.pad(np.isfinite(y), 1)
        alone = ~known[:-2] & ~known[2:]
        # Lines take turns at the markers, so that one line's do not hide another's.
        marked = alone | (np.arange(len(y)) % every == turn % every)
        lines += ax.plot(panel.x, y, markevery=marked.tolist(), **style)
    return lines


def _draw_steps(
    ax: Axes, panel: ProfilePanel, shown: Sequence[int], styles: Sequence[dict[str, Any]]
) -> list[Line2D]:
    ax.set(ylim=(-0.02, 1.02), xmargin=0)
    lines = []
    for turn, (y, style) in enumerate(zip(panel.y[:, shown].T, styles, strict=True)):
        spacing = (0.02 + 0.2 * turn / len(styles), 0.2)  # In shares of the panel's diagonal.
        corners = np.repeat(panel.x, 2)[1:], np.repeat(y, 2)[:-1]
        lines += ax.plot(*corners, markevery=spacing, **style)
    return lines


def _scale_x(ax: Axes, x: Floats, spec: Profile) -> None:
    """Ticks are at the levels themselves if those are few, round and evenly spaced."""
    if spec.logarithmic_x or furniture.spans_magnitudes(x):
        furniture.make_logarithmic(ax.xaxis, x)
    elif (
        not spec.steps
        and 1 < len(x) <= 6
        and np.allclose(np.diff(x), x[1] - x[0])
        and np.all(x == x.round(2))
    ):
        ax.set_xticks(x)
