"""Mean scores against a numeric attribute of the data sets or factor of the methods."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from imbstats.analysis import is_relative, require_magnitudes
from imbstats.array_types import Floats
from imbstats.errors import InputError, check_choice
from imbstats.layout import group_title, without_metric
from imbstats.plots.area import Keywords
from imbstats.plots.axes import make_logarithmic, spans_magnitudes
from imbstats.plots.chart import note_of
from imbstats.plots.lines import LinePanel, Lines
from imbstats.prose import wording
from imbstats.reading import numbers_of
from imbstats.selection import Panel, joined_levels, varying_factors

_MOST_MARKERS = 12


class MeanProfile(Lines):
    """A panel for each metric and `by` group, each with its own highlighted methods."""

    def __init__(
        self, panels: Sequence[Panel], x: str, highlights: Sequence[frozenset[str]]
    ) -> None:
        check_choice("column for --x", x, [*panels[0].attributes, *varying_factors(panels[0])])
        all_means = [_means(panel, x) for panel in panels]
        lines = list(dict.fromkeys(line for means in all_means for line in means))
        drawn, marked = [], set()
        for panel, means, highlight in zip(panels, all_means, highlights, strict=True):
            levels = sorted({level for line in means.values() for level in line})
            y = [[means.get(line, {}).get(level, np.nan) for line in lines] for level in levels]
            metric, is_geometric = wording.metric_name(panel), _is_geometric(panel)
            label = f"{metric} (geometric mean)" if is_geometric else metric
            title = group_title(without_metric(panel.group))
            drawn.append(LinePanel(title, x, label, np.array(levels), np.array(y), is_geometric))
            line_of = dict(zip(panel.methods, _line_names(panel, x), strict=True))
            marked |= {line_of[method] for method in highlight}
        super().__init__(lines, frozenset(marked), drawn)
        self.note = note_of(panels)

    def draw_panel(self, ax: Axes, panel: LinePanel, styles: Sequence[Keywords]) -> list[Line2D]:
        x, lines = panel.x, []
        every = math.ceil(len(x) / _MOST_MARKERS)
        for turn, (y, style) in enumerate(zip(panel.y[:, self.shown].T, styles, strict=True)):
            known = np.pad(np.isfinite(y), 1)
            alone = ~known[:-2] & ~known[2:]
            # Lines take turns at the markers, so that one line's do not hide another's.
            marked = alone | (np.arange(len(y)) % every == turn % every)
            lines += ax.plot(x, y, markevery=marked.tolist(), **style)
        scores = np.concatenate([p.y.ravel() for p in self.panels if p.y_label == panel.y_label])
        if panel.is_geometric or spans_magnitudes(scores):
            make_logarithmic(ax.yaxis, scores)
        if spans_magnitudes(x):
            make_logarithmic(ax.xaxis, x)
        elif 1 < len(x) <= 6 and np.allclose(np.diff(x), x[1] - x[0]) and np.all(x == x.round(2)):
            ax.set_xticks(x)  # The levels are few, round and evenly spaced.
        return lines


def _line_names(panel: Panel, x: str) -> list[str]:
    """The line that each method belongs to."""
    if x in panel.attributes:
        return list(panel.methods)
    others = [factor for factor in varying_factors(panel) if factor != x]
    return [name or wording.metric_name(panel) for name in joined_levels(panel, others)]


def _means(panel: Panel, x: str) -> dict[str, dict[float, float]]:
    """Each line's mean at each value of x; on a relative scale, a geometric mean."""
    require_magnitudes(panel, "A profile")
    if x in panel.attributes:
        places = _numbers(panel.attributes[x], x)[:, np.newaxis]
    else:
        places = _numbers(panel.factors[x], x)
    places, names = np.broadcast_to(places, panel.values.shape), np.array(_line_names(panel, x))
    is_geometric = _is_geometric(panel)
    scores = np.log(panel.values) if is_geometric else panel.values
    lines = {}
    for name in dict.fromkeys(names.tolist()):
        levels, at = np.unique(places[:, names == name].ravel(), return_inverse=True)
        means = np.bincount(at, scores[:, names == name].ravel()) / np.bincount(at)
        lines[name] = dict(zip(levels, np.exp(means) if is_geometric else means, strict=True))
    return lines


def _is_geometric(panel: Panel) -> bool:
    return is_relative(panel) and bool((panel.values > 0).all())


def _numbers(levels: Sequence[str], column: str) -> Floats:
    found = numbers_of(levels)
    if found is None or np.isnan(found).any():
        word = next((level for level in levels if numbers_of([level]) is None), "")
        raise InputError(f"--x needs a column of numbers, but {column} holds '{word}'.")
    return found
