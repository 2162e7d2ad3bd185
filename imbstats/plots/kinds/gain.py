"""The gain of one method over another, against an attribute of the data sets."""

import math

import numpy as np
from matplotlib.axes import Axes

from imbstats import prose
from imbstats.analysis import Trend, oriented
from imbstats.array_types import Floats
from imbstats.layout import numbers
from imbstats.plots import colours
from imbstats.plots.area import SMALL_SIZE, Area
from imbstats.plots.axes import make_logarithmic, spans_magnitudes, split
from imbstats.plots.chart import Chart, note_of, pair_names
from imbstats.plots.point_names import MOST_POINTS, MOST_VECTOR_POINTS, PointNames
from imbstats.prose import wording
from imbstats.stats import benchmarking

_MOST_NAMES = 8
_GOLDEN_RATIO = (5**0.5 - 1) / 2


class GainScatter(Chart):
    """The gains that a trend tested. `methods` names the pairs: a panel each, all on one scale."""

    def __init__(self, trend: Trend, highlight: frozenset[str]) -> None:
        panel, pairs = trend.panel, trend.pairs
        super().__init__(*pair_names(panel, pairs, highlight))
        self.trend, self.ratios = trend, panel.relative
        self.x = np.asarray(trend.x)  # The attribute, or the position of its level.
        gains = benchmarking.sized_gains(oriented(panel), pairs.first, pairs.second, self.ratios)
        self.gains = np.exp(gains) if self.ratios else gains
        unit = ", as a factor" if self.ratios else ""
        self.y_label = f"Gain in {wording.metric_name(panel)}{unit}"
        better, lacking = wording.terms(panel).better, np.isnan(self.gains + self.x).sum()
        self.symbols = [
            f"A point is a data set; above the dashed line, the first method is {better}.",
            "A stroke is the median of its level." if trend.levels else "",
            f"Points left out, for lack of a value: {lacking}." if lacking else "",
        ]
        method = prose.trend.method_sentence(trend)
        self.note = note_of([panel], method, *prose.trend.family_sentences(trend))
        self.least_inches = 3.0 if len(pairs) == 1 else 4.8

    def draw(self, ax: Axes, area: Area) -> None:
        count = len(self.methods)
        findings = [self._finding(place) for place in range(count)]
        columns = min(count, 2 if count <= 4 else 3, max(1, int(area.width / 110)))
        rows, width = math.ceil(count / columns), (area.width - 4 * area.font_size) / columns
        titles_fit = (width - 12) / max(map(area.measure, [*self.methods, *findings]))
        size = max(SMALL_SIZE, area.font_size * titles_fit)
        area = area.with_font_size(min(area.font_size, size))
        least = 0 if area.height else 0.85 * min(width, 330)
        area = area.fitted(lambda area: rows * max(11 * area.font_size, min(least, 560 / rows)))
        height = (area.height or area.width) / rows - 2 * area.font_size
        for place, panel in enumerate(split(ax, area, count, columns)):
            if place:
                panel.sharey(ax)
            if self.ratios:
                make_logarithmic(panel.yaxis, np.append(self.gains, 1))
            points = self._draw_points(panel, area, place, width)
            lines = self.methods[place], findings[place]
            title = "\n".join(area.wrap(line, width - 8) for line in lines)
            panel.set_title(title, **area.font(title))
            is_lowest, is_leftmost = place >= count - columns, place % columns == 0
            area.label_axis(panel.xaxis, self.trend.test.on if is_lowest else "", width)
            area.label_axis(panel.yaxis, self.y_label if is_leftmost else "", height)
            panel.tick_params(labelleft=is_leftmost)
            if count == 1 and len(points) <= MOST_POINTS:
                self._name_furthest(panel, area, points)

    def _finding(self, place: int) -> str:
        """A pair's statistic and its adjusted p-value."""
        name = "adj. p" if len(self.methods) > 1 else "p"
        p = numbers.phrase(name, numbers.p_value(self.trend.p_adjusted[place]))
        statistic = self.trend.tested.statistic[place]
        if not np.isfinite(statistic):
            return p
        value = numbers.two_places(statistic).replace("-", "−")
        return f"{prose.trend.statistic_symbol(self.trend)} = {value}, {p}"

    def _draw_points(self, ax: Axes, area: Area, place: int, width: float) -> Floats:
        x, gains, levels = self.x, self.gains[place], self.trend.levels
        if levels:
            for level in np.unique(x[np.isfinite(x + gains)]):
                median = np.nanmedian(gains[x == level])
                ax.plot([level - 0.3, level + 0.3], [median] * 2, "-", color=colours.ink(), lw=1.2)
            # Points of one level are fanned out evenly, and not at random.
            x = x + 0.4 * (np.arange(len(x)) * _GOLDEN_RATIO % 1 - 0.5)
            room = 0.85 * width / len(levels)
            crowded = room < 4 * area.font_size
            names = area.wrap_names(levels, width / 2 if crowded else room)
            area.name_ticks(ax.xaxis, levels, names)
            ax.tick_params("x", labelrotation=90 if crowded else 0)
            ax.set_xlim(-0.5, len(levels) - 0.5)
        elif spans_magnitudes(x) or np.nanmax(x) > 30 * np.nanmin(x) > 0:
            make_logarithmic(ax.xaxis, x)
        ax.axhline(1 if self.ratios else 0, color=colours.muted(), linestyle="--", linewidth=0.7)
        colour = colours.main(self.methods[place] in self.highlight)
        size = area.font_size * (0.45 if len(x) <= MOST_POINTS else 0.2)
        many = self.gains.size > MOST_VECTOR_POINTS
        ax.plot(x, gains, "o", color=colour, markersize=size, mew=0, rasterized=many)
        return np.column_stack([x, gains])

    def _name_furthest(self, ax: Axes, area: Area, points: Floats) -> None:
        drawn = np.flatnonzero(np.isfinite(points).all(axis=1))
        if drawn.size:
            gains = np.log(points[drawn, 1]) if self.ratios else points[drawn, 1]
            order = drawn[np.argsort(-np.abs(gains - np.median(gains)), kind="stable")]
            names = [self.trend.panel.datasets[i] for i in order[:_MOST_NAMES]]
            small = area.with_font_size(0.8 * area.font_size)
            ax.add_artist(PointNames(ax, small, points[order], names))
