"""Estimates with their intervals, a row each: what the forest plot and the leaderboard share."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from imbstats.array_types import Floats, Mask
from imbstats.plots import colours
from imbstats.plots.area import LEADING, Area, line_count
from imbstats.plots.axes import make_logarithmic, split
from imbstats.plots.chart import Chart

_NARROWEST_PANEL = 60
"""Points."""


class IntervalPanel(NamedTuple):
    """One estimate per row, with its interval. What is NaN is not drawn."""

    label: str
    estimate: Floats
    low: Floats
    high: Floats
    reference: float | None = None
    """The value that means no difference."""
    logarithmic: bool = False
    significant: Mask | None = None
    """Per row, where a test decides."""


class IntervalRows(Chart):
    """Panels stand side by side and share the names. Those that do not fit go below."""

    def __init__(
        self, names: Sequence[str], highlight: frozenset[str], panels: Sequence[IntervalPanel]
    ) -> None:
        super().__init__(names, highlight)
        self.panels = panels
        self.least_inches = 0.4 + self.name_inches + 1.3 * min(len(panels), 4)

    def draw(self, ax: Axes, area: Area) -> None:
        methods, count = self.shown_methods, len(self.panels)
        name_room = (0.5 if count == 1 else 0.35) * area.width
        widest = area.name_widths(methods, area.wrap_names(methods, name_room)).max()
        room = area.width - widest - 12
        rows = math.ceil(count / max(1, room // _NARROWEST_PANEL))
        columns = math.ceil(count / rows)
        width = room / columns - 8

        def height_with(area: Area) -> float:
            lines = line_count([area.wrap(panel.label, width) for panel in self.panels])
            below = area.font_size * (2 + LEADING * lines) + 14
            return rows * (area.rows_height(area.wrap_names(methods, name_room)) + below)

        area = area.fitted(height_with)
        most_ticks = max(2, int(width / (4.5 * area.font_size)))
        for place, axes in enumerate(split(ax, area, count, columns)):
            panel = self.panels[place]
            self._draw_panel(axes, area, panel)
            if not np.isfinite(panel.estimate).any():
                axes.set_xticks([])
            elif not panel.logarithmic:  # matplotlib leaves room for shorter numbers than these.
                axes.locator_params("x", nbins=most_ticks, steps=[1, 2, 5, 10])
            if place % columns:
                axes.set_yticks([])
            else:
                area.name_ticks(axes.yaxis, methods, area.wrap_names(methods, name_room))
            area.label_axis(axes.xaxis, panel.label, width)

    def _draw_panel(self, ax: Axes, area: Area, panel: IntervalPanel) -> None:
        estimate, low, high = (x[self.shown] for x in (panel.estimate, panel.low, panel.high))
        places = np.arange(len(estimate))
        edges = [colours.main(method in self.highlight) for method in self.shown_methods]
        faces = np.array(edges)
        if panel.significant is not None:
            faces[~panel.significant[self.shown]] = colours.paper()
        values = np.concatenate([estimate, low, high, [panel.reference or np.nan]])
        if panel.logarithmic:
            make_logarithmic(ax.xaxis, values)
        size = 0.55 * area.font_size
        ax.scatter(estimate, places, size**2, faces, edgecolors=edges, zorder=3)
        if panel.reference is not None:
            ax.axvline(panel.reference, color=colours.muted(), linestyle="--", linewidth=0.7)
        ends = values[np.isfinite(values)]
        ax.update_datalim(np.column_stack([ends, np.zeros_like(ends)]))
        ax.autoscale_view()
        # An interval without an end runs to the edge.
        left, right = ax.set_xlim(ax.get_xlim())
        ax.hlines(places, low.clip(left, right), high.clip(left, right), edges, linewidth=1.2)
        stripe = colours.tint(colours.ink(), 0.05)
        for place in places[::2]:  # Stripes lead the eye from a name to its row.
            ax.axhspan(place - 0.5, place + 0.5, color=stripe, linewidth=0, zorder=0)
        for place in places[~np.isfinite(estimate)]:
            text = ax.text(0.5, place, "no estimate", ha="center", va="center", **area.font())
            text.set(color=colours.muted(), transform=ax.get_yaxis_transform())
        ax.set_ylim(len(places) - 0.5, -0.5)
        ax.spines[["top", "right", "left"]].set_visible(False)
        ax.tick_params(which="both", top=False, right=False)
