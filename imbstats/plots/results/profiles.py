"""The figures with a line per method."""

from collections.abc import Sequence

import numpy as np

from imbstats.analysis import (
    References,
    best_first,
    has_runs,
    is_relative,
    oriented_runs,
    require_magnitudes,
    without_scale,
)
from imbstats.array_types import Floats
from imbstats.errors import InputError, unknown_name
from imbstats.keywords import took_effect
from imbstats.layout import group_title
from imbstats.plots import specs
from imbstats.plots.results.notes import shared_notes, words_for
from imbstats.prose import wording
from imbstats.reading import numbers_of
from imbstats.selection import Panel, joined_levels, varying_factors
from imbstats.stats import benchmarking

_MOST_STEPS = 2000
"""Finer steps could not be seen, and would only make the file large."""


def profile(
    panels: Sequence[Panel], x: str | None, highlights: Sequence[frozenset[str]]
) -> specs.Profile:
    """Mean scores against a numeric attribute of the data sets or factor of the methods."""
    known = [*panels[0].attributes, *varying_factors(panels[0])]
    if x is None:
        raise InputError("A profile needs --x: a numeric column of the data sets or the methods.")
    if x not in known:
        raise unknown_name("column for --x", x, known)
    took_effect("x")
    means = [_profile_means(panel, x) for panel in panels]
    lines = list(dict.fromkeys(line for own in means for line in own))
    drawn = []
    for panel, own in zip(panels, means, strict=True):
        levels = sorted({level for line in own.values() for level in line})
        y = [[own.get(line, {}).get(level, np.nan) for line in lines] for level in levels]
        label = wording.metric_name(panel) + " (geometric mean)" * _is_geometric(panel)
        drawn.append(
            specs.ProfilePanel(
                title=_title(panel), y_label=label, x=np.array(levels), y=np.array(y)
            )
        )
    highlight = frozenset(
        line
        for panel, own in zip(panels, highlights, strict=True)
        for method, line in zip(panel.methods, _line_names(panel, x), strict=True)
        if method in own
    )
    return specs.Profile(
        methods=tuple(lines),
        x_label=x,
        panels=tuple(drawn),
        note=shared_notes(panels),
        highlight=highlight,
    )


def _title(panel: Panel) -> str:
    return group_title({name: level for name, level in panel.group.items() if name != "metric"})


def _line_names(panel: Panel, x: str) -> list[str]:
    """The line that each method belongs to."""
    if x in panel.attributes:
        return list(panel.methods)
    others = [factor for factor in varying_factors(panel) if factor != x]
    return [name or wording.metric_name(panel) for name in joined_levels(panel, others)]


def _profile_means(panel: Panel, x: str) -> dict[str, dict[float, float]]:
    """Each line's mean at each value of x; on a relative scale, a geometric mean."""
    require_magnitudes(panel, "A profile")
    if x in panel.attributes:
        places = _numbers(panel.attributes[x], x)[:, np.newaxis]
    else:
        places = _numbers(panel.factors[x], x)
    places, names = np.broadcast_to(places, panel.values.shape), np.array(_line_names(panel, x))
    scores = np.log(panel.values) if _is_geometric(panel) else panel.values
    lines = {}
    for name in dict.fromkeys(names.tolist()):
        levels, at = np.unique(places[:, names == name].ravel(), return_inverse=True)
        means = np.bincount(at, scores[:, names == name].ravel()) / np.bincount(at)
        lines[name] = dict(
            zip(levels, np.exp(means) if _is_geometric(panel) else means, strict=True)
        )
    return lines


def _is_geometric(panel: Panel) -> bool:
    return is_relative(panel) and bool((panel.values > 0).all())


def _numbers(levels: Sequence[str], column: str) -> Floats:
    found = numbers_of(levels)
    if found is None or np.isnan(found).any():
        level = next((own for own in levels if numbers_of([own]) is None), "")
        raise InputError(f"--x needs a column of numbers, but {column} holds '{level}'.")
    return found


def performance_profile(panel: Panel, highlight: frozenset[str]) -> specs.Profile:
    """Dolan and Moré's. Where higher is better, the factor is the best score over a method's."""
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
        "A line gives the share of data sets on which its method is within a factor of the best "
        "of those shown (Dolan and Moré, 2002). A failure is within none."
    )
    x, y = np.append(steps.thresholds, end), np.vstack([steps.shares, steps.shares[-1]])
    label = f"Factor of the best {wording.metric_name(panel)}"
    return _shares(panel, x, y, (label, "Share of data sets", meaning), highlight, True)


def score_profile(
    panel: Panel, references: References | None, highlight: frozenset[str]
) -> specs.Profile:
    """The share of independent runs, or else of data sets, that pass each score."""
    rises = bool(references or panel.higher_is_better.all())
    if not rises and panel.higher_is_better.any():
        raise InputError(
            "The data sets differ in direction. Put them on one scale with --normalize."
        )
    scores, unit = oriented_runs(panel), "runs" if has_runs(panel) else "data sets"
    metric = wording.metric_name(panel)
    if references:
        scores, metric = references.normalised(panel, scores), f"normalised {metric}"
    if not np.isfinite(scores).any():
        raise InputError("Every run of these methods failed, so there is nothing to draw.")
    steps = benchmarking.score_profile(scores)
    before = benchmarking.score_profile(scores, [-np.finfo(float).max / 2]).shares
    x, y = np.append(steps.thresholds[0], steps.thresholds), np.vstack([before, steps.shares])
    if not rises:  # Mirrored, a share holds from the threshold that used to end it.
        x, y = -np.append(x[-1], x[:0:-1]), y[::-1]
    side = "above" if rises else "below"
    meaning = f"A line gives the share of its method's {unit} with a score {side} the threshold."
    if references:
        low, high = references.names or ("the last method", "the first")
        meaning += f" On each data set, {low} has 0 and {high} 1."
    words = f"Threshold of {metric}", f"Share of {unit} {side} it", meaning
    return _shares(panel, x, y, words, highlight, logarithmic=False)


def _shares(
    panel: Panel,
    x: Floats,
    y: Floats,
    words: tuple[str, str, str],
    highlight: frozenset[str],
    logarithmic: bool,
) -> specs.Profile:
    """The methods come in the order of their lines, from the top."""
    x_label, y_label, meaning = words
    kept = np.unique(np.linspace(0, len(x) - 1, _MOST_STEPS).round().astype(int))
    order = best_first(panel, -y.mean(axis=0))
    return specs.Profile(
        methods=tuple(panel.methods[j] for j in order),
        x_label=x_label,
        panels=(
            specs.ProfilePanel(title="", y_label=y_label, x=x[kept], y=y[np.ix_(kept, order)]),
        ),
        steps=True,
        logarithmic_x=logarithmic,
        highlight=highlight,
        **words_for(without_scale(panel), meaning),
    )
