"""The performance profile and the score profile: the share of results past each threshold."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from imbstats.analysis import References, best_first, has_runs, oriented_runs
from imbstats.errors import InputError
from imbstats.plots.area import Keywords
from imbstats.plots.axes import make_logarithmic, spans_magnitudes
from imbstats.plots.chart import note_of
from imbstats.plots.lines import LinePanel, Lines
from imbstats.prose import wording
from imbstats.selection import Panel, without_scale
from imbstats.stats import benchmarking

_MOST_STEPS = 2000
"""Finer steps could not be seen, and would only make the file large."""


class _ShareProfile(Lines):
    """A share holds from one x up to the next. Methods come in the order of their lines."""

    logarithmic = False

    def __init__(
        self, panel: Panel, highlight: frozenset[str], shares: LinePanel, meaning: str
    ) -> None:
        kept = np.unique(np.linspace(0, len(shares.x) - 1, _MOST_STEPS).round().astype(int))
        order = best_first(panel, -shares.y.mean(axis=0))
        drawn = shares._replace(x=shares.x[kept], y=shares.y[np.ix_(kept, order)])
        super().__init__([panel.methods[j] for j in order], highlight, [drawn])
        self.note = note_of([without_scale(panel)], meaning)

    def draw_panel(self, ax: Axes, panel: LinePanel, styles: Sequence[Keywords]) -> list[Line2D]:
        ax.set(ylim=(-0.02, 1.02), xmargin=0)
        lines = []
        for turn, (y, style) in enumerate(zip(panel.y[:, self.shown].T, styles, strict=True)):
            spacing = (0.02 + 0.2 * turn / len(styles), 0.2)  # In shares of the panel's diagonal.
            corners = np.repeat(panel.x, 2)[1:], np.repeat(y, 2)[:-1]
            lines += ax.plot(*corners, markevery=spacing, **style)
        if self.logarithmic or spans_magnitudes(panel.x):
            make_logarithmic(ax.xaxis, panel.x)
        return lines


class PerformanceProfile(_ShareProfile):
    """Dolan and Moré's. Where higher is better, the factor is the best score over a method's."""

    logarithmic = True

    def __init__(self, panel: Panel, highlight: frozenset[str]) -> None:
        if panel.direction_assumed or panel.missing == "pairwise":
            raise InputError(
                "A performance profile must know which score is ahead, and what a gap means. Give "
                "--lower-is-better for times and errors, and --missing worst if gaps are failures."
            )
        with np.errstate(divide="ignore"):
            costs = np.where(panel.higher_is_better[:, np.newaxis], 1 / panel.values, panel.values)
        steps = benchmarking.performance_profile(costs)
        end = max(steps.thresholds[-1] ** 1.04, 1.001)  # The last step needs some length.
        meaning = (
            "A line gives the share of data sets on which its method is within a factor of the "
            "best of those shown (Dolan and Moré, 2002). A failure is within none."
        )
        x, y = np.append(steps.thresholds, end), np.vstack([steps.shares, steps.shares[-1]])
        label = f"Factor of the best {wording.metric_name(panel)}"
        shares = LinePanel("", label, "Share of data sets", x, y)
        super().__init__(panel, highlight, shares, meaning)


class ScoreProfile(_ShareProfile):
    """The share of independent runs, or else of data sets, that pass each score."""

    def __init__(
        self, panel: Panel, references: References | None, highlight: frozenset[str]
    ) -> None:
        rises = bool(references or panel.higher_is_better.all())
        if not rises and panel.higher_is_better.any():
            raise InputError(
                "The data sets differ in direction. Put them on one scale with --normalize."
            )
        scores, unit = oriented_runs(panel), "runs" if has_runs(panel) else "data sets"
        metric, side = wording.metric_name(panel), "above" if rises else "below"
        counted = f"{unit} with a score {side} the threshold"
        meaning = f"A line gives the share of its method's {counted}."
        if references:
            scores, metric = references.normalised(panel, scores), f"normalised {metric}"
            low, high = references.names or ("the last method", "the first")
            meaning += f" On each data set, {low} has 0 and {high} 1."
        if not np.isfinite(scores).any():
            raise InputError("Every run of these methods failed, so there is nothing to draw.")
        steps = benchmarking.score_profile(scores)
        before = benchmarking.score_profile(scores, [-np.finfo(float).max / 2]).shares
        x, y = np.append(steps.thresholds[0], steps.thresholds), np.vstack([before, steps.shares])
        if not rises:  # Mirrored, a share holds from the threshold that used to end it.
            x, y = -np.append(x[-1], x[:0:-1]), y[::-1]
        shares = LinePanel("", f"Threshold of {metric}", f"Share of {unit} {side} it", x, y)
        super().__init__(panel, highlight, shares, meaning)
