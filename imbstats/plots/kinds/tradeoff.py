"""Two metrics against each other, a point per method, with the Pareto front."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from imbstats.analysis import mean_scores
from imbstats.array_types import Floats
from imbstats.errors import InputError, listed
from imbstats.plots import colours
from imbstats.plots.area import Area
from imbstats.plots.axes import make_logarithmic, spans_magnitudes
from imbstats.plots.chart import Chart, note_of, with_direction
from imbstats.plots.point_names import PointNames
from imbstats.prose import wording
from imbstats.selection import Panel
from imbstats.stats import benchmarking


class TradeOff(Chart):
    """The means of two metrics, over the data sets that have both. The front comes first."""

    symbols = (
        "The line joins the Pareto front: the methods that no other matches on both means and "
        "passes on one. That is no test. A point goes unnamed if there is no room.",
    )

    def __init__(self, panels: Sequence[Panel], highlight: frozenset[str]) -> None:
        datasets = list(set(panels[0].datasets) & set(panels[1].datasets))
        methods = [method for method in panels[0].methods if method in panels[1].methods]
        self.panels = [panel.with_datasets(np.isin(panel.datasets, datasets)) for panel in panels]
        points = np.column_stack([_means(panel, methods) for panel in self.panels])
        self.rises = [bool(panel.higher_is_better[0]) for panel in panels]
        on_front = benchmarking.pareto_front(np.where(self.rises, points, -points))
        known = np.isfinite(points.sum(axis=1))
        if not known.any():
            raise InputError("No method has both scores on every data set. Use --missing drop.")
        order = [j for j in np.argsort(~on_front, kind="stable") if known[j]]
        super().__init__((methods[j] for j in order), highlight)
        self.points, self.on_front = points[order], on_front[order]
        if lacking := [methods[j] for j in np.flatnonzero(~known)]:
            self.caveat = f"Left out, for lack of a score: {listed(lacking)}."
        self.note = note_of(panels, f"Means over {len(datasets)} data sets.")
        self.least_inches = 3.0 if len(self.shown) <= 15 else 4.8

    def draw(self, ax: Axes, area: Area) -> None:
        area = area.resized(area.width, 0.75 * area.width)
        marked = np.isin(self.methods, list(self.highlight))
        edges, faces = [], []
        for is_marked, is_on_front in zip(marked, self.on_front, strict=True):
            edges.append(colours.main(is_marked) if is_marked or is_on_front else colours.muted())
            faces.append(edges[-1] if is_on_front else colours.paper())
        x, y = self.points.T
        ax.scatter(x, y, s=(0.6 * area.font_size) ** 2, c=faces, edgecolors=edges, zorder=3)
        # A staircase, since nothing between two methods has been measured.
        front, steps = self.points[self.on_front], "steps-pre" if self.rises[0] else "steps-post"
        front = front[np.argsort(front[:, 0])]
        ax.plot(*front.T, "-", drawstyle=steps, color=colours.main(), linewidth=0.8)

        axes = (ax.xaxis, x, area.width), (ax.yaxis, y, area.height or area.width)
        for panel, (axis, means, length) in zip(self.panels, axes, strict=True):
            if panel.relative or spans_magnitudes(means):
                make_logarithmic(axis, means)
            label = f"{wording.name_of_mean(panel).capitalize()} {wording.metric_name(panel)}"
            label = with_direction(label, panel, panel.higher_is_better[0])
            area.label_axis(axis, label, length - 5 * area.font_size)
        ax.margins(0.12)
        order = np.argsort(~marked, kind="stable")
        names = [self.methods[i] for i in order[: len(self.shown)]]
        small = area.with_font_size(area.font_size * (0.9 if len(names) <= 20 else 0.75))
        ax.add_artist(PointNames(ax, small, self.points[order], names, leaders=True))


def _means(panel: Panel, methods: Sequence[str]) -> Floats:
    means = mean_scores(panel) if panel.datasets else None
    if means is None:
        why = " ".join(wording.missing_means(panel, means))
        raise InputError(f"A trade-off needs the means of {panel.metric}. {why}")
    return means[[panel.methods.index(method) for method in methods]]
