"""The figures with a line per method."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from imbstats.analysis.oriented import require_magnitudes
from imbstats.array_types import Floats
from imbstats.errors import InputError, unknown_name
from imbstats.keywords import took_effect
from imbstats.layout.model import group_title
from imbstats.plots import specs
from imbstats.prose import wording
from imbstats.selection.pairs import joined_levels, varying_factors
from imbstats.selection.panel import Panel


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
    shared_notes = [note for note in panels[0].notes if all(note in p.notes for p in panels)]
    return specs.Profile(
        methods=tuple(lines),
        x_label=x,
        panels=tuple(drawn),
        note=" ".join(shared_notes),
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
        places = as_numbers(panel.attributes[x], x)[:, np.newaxis]
    else:
        places = as_numbers(panel.factors[x], x)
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
    took_effect("relative", "absolute")
    return panel.relative and bool((panel.values > 0).all())


def as_numbers(levels: Sequence[str], column: str) -> Floats:
    def number(level: str) -> float:
        with suppress(ValueError):
            if math.isfinite(value := float(level.removesuffix("%"))):
                return value
        raise InputError(f"--x needs a column of numbers, but {column} holds '{level}'.")

    return np.array([number(level) for level in levels])
