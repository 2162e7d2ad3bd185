"""The score that the user gives to a failed run."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from imbstats.array_types import Mask
from imbstats.errors import InputError
from imbstats.keywords import as_names
from imbstats.reading import find_name
from imbstats.selection.panel import Panel


def fill_for(metric: str | None, fill: object, metrics: Sequence[str]) -> float | None:
    """This metric's own fill, or else the one that names no metric.

    >>> fill_for("time", ["0", "Time=3600"], ["acc", "time"]), fill_for("acc", {}, ["acc"])
    (3600.0, None)
    """
    if isinstance(fill, Mapping):
        entries = [(str(name), score) for name, score in fill.items()]
    else:
        entries = [entry.rpartition("=")[::2] for entry in as_names(fill)]
    scores = {
        name and find_name("metric for --fill called", name, metrics): _finite(score)
        for name, score in entries
    }
    return scores.get(metric or "", scores.get(""))


def _finite(score: str | float) -> float:
    try:
        if math.isfinite(number := float(score)):
            return number
    except TypeError, ValueError:
        pass
    raise InputError(f"--fill takes a finite score, or one for each metric, not '{score}'.")


def check_fill(panel: Panel, incomplete: Mask, fill: float) -> None:
    """Refuse a fill that rewards failing: one better than most real scores of its data set."""
    scores = panel.values[..., None] if panel.folds is None else panel.folds
    for i in np.flatnonzero(incomplete.any(axis=1)):
        real = scores[i][~np.isnan(scores[i])]
        beaten = real < fill if panel.higher_is_better[i] else real > fill
        if 2 * beaten.sum() > len(real):
            worst = real.min() if panel.higher_is_better[i] else real.max()
            name = panel.metric or "score"
            example = f", as in --fill {name}=SCORE" if "metric" in panel.group else ""
            raise InputError(
                f"A fill of {fill:g} would make a failed run better than most real scores on "
                f"{panel.datasets[i]}, where the worst {name} is {worst:g}. Give a worse "
                f"score{example}, or leave out --fill to rank failed runs last."
            )
