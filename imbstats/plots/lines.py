"""A line per method, in one panel or a grid of them: what all the profiles share."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from imbstats.array_types import Floats
from imbstats.plots import colours
from imbstats.plots.area import PAGE_HEIGHT, SMALL_SIZE, Area, Keywords
from imbstats.plots.axes import split
from imbstats.plots.chart import Chart
from imbstats.plots.legend import Legend

_MARKERS = "os^Dv"
_DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)))


class LinePanel(NamedTuple):
    title: str
    x_label: str
    y_label: str
    x: Floats
    """Rising."""
    y: Floats
    """len(x) x k; NaN leaves a gap."""
    is_geometric: bool = False
    """Whether y holds geometric means, which belong on a logarithmic scale."""


class Lines(Chart):
    """Panels of one metric share their vertical scale, so that they can be compared by eye."""

    def __init__(
        self, names: Sequence[str], highlight: frozenset[str], panels: Sequence[LinePanel]
    ) -> None:
        super().__init__(names, highlight)
        self.panels = panels
        self.least_inches = 3.0 if len(panels) == 1 and len(self.shown) <= 20 else 4.8

    @abstractmethod
    def draw_panel(self, ax: Axes, panel: LinePanel, styles: Sequence[Keywords]) -> list[Line2D]:
        """Draw the line of each method that is shown, and choose the scales."""

    def draw(self, ax: Axes, area: Area) -> None:
        count = len(self.panels)
        columns = min(count, 2 if count <= 6 else 3, max(1, int(area.width / 110)))
        rows, width = math.ceil(count / columns), area.width / columns
        legend = Legend(self.shown_methods, area.width - 5 * area.font_size, sample_length=2)

        def height_with(area: Area) -> float:
            size = area.font_size
            usual = min(max(0.75 * width, 14 * size), 26 * size, 460 / rows)
            panel = 10 * size if area.height else usual  # Panels give way before the type does.
            return rows * (panel + (2 * size if count > 1 else 0)) + legend.height(area) + 6

        # In smaller type a long legend takes more columns, and leaves the page to the lines.
        area = area.shrunk_while(lambda area: legend.height(area) > PAGE_HEIGHT / 3, SMALL_SIZE)
        area = area.fitted(height_with)
        size, legend_height = area.font_size, legend.height(area) + 6
        height = ((area.height or 0) - legend_height) / rows - 4 * size
        styles = self._styles(size)
        first_of: dict[str, Axes] = {}
        for place, axes in enumerate(split(ax, area, count, columns, legend_height / height)):
            panel = self.panels[place]
            if first_of.setdefault(panel.y_label, axes) is not axes:
                axes.sharey(first_of[panel.y_label])
            lines = self.draw_panel(axes, panel, styles)
            if count > 1 and axes.get_yscale() == "linear":
                # Ticks that changed with the panel's final height would outgrow their margin.
                axes.locator_params("y", nbins=max(4, round(height / (2 * size))))
            area.label_axis(axes.xaxis, panel.x_label, width - 5 * size)
            area.label_axis(axes.yaxis, panel.y_label, height)
            if place % columns and self.panels[place - 1].y_label == panel.y_label:
                axes.set_ylabel("")
                axes.tick_params(labelleft=False)
            if panel.title:
                axes.set_title(area.wrap(panel.title, width - 5 * size), **area.font(panel.title))
        legend.draw(ax, area, lines, drop=2.9 * size + 12 if count == 1 else None)

    def _styles(self, font_size: float) -> list[Keywords]:
        """Fifty styles that differ in marker, fill or dashes, and so need no colour."""
        methods = self.shown_methods
        cycle = matplotlib.rcParams["axes.prop_cycle"].by_key().get("color", [colours.ink()])
        if self.highlight:
            cycle = [colour for colour in cycle if to_rgba(colour) != colours.accent()] or cycle
        usual, thin = matplotlib.rcParams["lines.linewidth"], 0.55 if len(methods) > 8 else 0.75
        turns = sorted(methods, key=lambda method: method not in self.highlight)
        styles = []
        for method in methods:
            turn, is_marked = turns.index(method), method in self.highlight
            colour = colours.accent() if is_marked else cycle[turn % len(cycle)]
            styles.append(
                {
                    "color": colour,
                    "marker": _MARKERS[turn % 5],
                    "markerfacecolor": "none" if turn // 5 % 2 else colour,
                    "markersize": font_size * (0.55 if is_marked else 0.4),
                    "markeredgewidth": 0.7,
                    "linestyle": _DASHES[(turn + turn // 10) % 5],
                    "linewidth": usual * (1.3 if is_marked else thin),
                    "zorder": 2.2 if is_marked else 2,
                }
            )
        return styles
