"""Two methods against each other, a point per data set."""

import matplotlib
import numpy as np
from matplotlib.axes import Axes

from imbstats import stats
from imbstats.analysis import Comparison, is_relative, oriented, require_magnitudes
from imbstats.layout import numbers
from imbstats.plots import colours
from imbstats.plots.area import LEADING, Area, line_count
from imbstats.plots.axes import make_logarithmic, spans_magnitudes
from imbstats.plots.chart import Chart, note_of
from imbstats.plots.legend import Legend
from imbstats.plots.point_names import MOST_POINTS, MOST_VECTOR_POINTS, PointNames
from imbstats.prose import wording

_MOST_NAMES = 30


class PairScatter(Chart):
    """The first method goes up and the second across, on one scale, with the line of equality."""

    symbols = ("A point is a data set; on the dashed line the two are equal.",)

    def __init__(self, comparison: Comparison, highlight: frozenset[str]) -> None:
        panel, pairs = comparison.panel, comparison.pairs
        require_magnitudes(panel, "This figure", pair_by_pair=True)
        up, across = pairs.first[0], pairs.second[0]
        super().__init__([panel.methods[up], panel.methods[across]], highlight)
        points = panel.values[:, [across, up]]
        outcomes = stats.outcomes(oriented(panel), pairs.first, pairs.second)[:, 0]
        shared = ~np.isnan(points).any(axis=1)
        self.points, self.outcomes = points[shared], outcomes[shared]
        self.datasets = [panel.datasets[i] for i in np.flatnonzero(shared)]
        self.metric, self.relative = wording.metric_name(panel), is_relative(panel)
        first, second = (f"{method} {wording.terms(panel).better}" for method in self.methods)
        self.meanings = [
            f"{meaning} ({np.sum(self.outcomes == outcome):,})"
            for outcome, meaning in ((1, first), (0, "tied"), (-1, second))
        ]
        test = wording.figure_note(comparison).removesuffix(".")
        self.note = note_of([panel], f"{test}: {numbers.p_phrase(comparison.p_adjusted[0])}.")

    def draw(self, ax: Axes, area: Area) -> None:
        width = min(area.width, 72 * matplotlib.rcParams["figure.figsize"][1])
        side = width - 5 * area.font_size
        legend = Legend(self.meanings, side)
        area = area.resized(width, width + legend.height(area))

        points, size = self.points, 4.2 if len(self.points) <= MOST_POINTS else 2.0
        handles = []
        for outcome, marker, edge, face in (
            (1, "o", colours.main(), colours.main()),
            (0, "x", colours.muted(), "none"),
            (-1, "s", colours.accent(), "none"),
        ):
            x, y = points[self.outcomes == outcome].T
            handles += ax.plot(x, y, marker, color=edge, mfc=face, ms=size, mew=size / 5)
            handles[-1].set_rasterized(len(points) > MOST_VECTOR_POINTS)

        for axis, method in zip((ax.yaxis, ax.xaxis), self.methods, strict=True):
            if self.relative or spans_magnitudes(points):
                make_logarithmic(axis, points)
            area.label_axis(axis, f"{method}: {self.metric}", side, method in self.highlight)
        ends = min(*ax.get_xlim(), *ax.get_ylim()), max(*ax.get_xlim(), *ax.get_ylim())
        ax.plot(ends, ends, "--", color=colours.muted(), linewidth=0.7, zorder=1)
        ax.set(xlim=ends, ylim=ends)
        drop = area.font_size * (1.6 + LEADING * line_count([ax.get_xlabel()])) + 12
        legend.draw(ax, area, handles, drop)

        if 0 < len(points) <= MOST_POINTS:
            scaled = ax.transScale.transform(points)
            furthest = np.argsort(-np.abs(scaled[:, 0] - scaled[:, 1]), kind="stable")
            names = [self.datasets[i] for i in furthest[:_MOST_NAMES]]
            small = area.with_font_size(0.8 * area.font_size)
            ax.add_artist(PointNames(ax, small, points[furthest], names))
