"""Aggregates of each method's scores over the data sets, with intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from imbstats.analysis.benchmarking.normalisation import MIN_MAX, References
from imbstats.analysis.benchmarking.resampling import Resampling, in_name_order, oriented_runs
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, listed
from imbstats.keywords import took_effect
from imbstats.reading import is_proportion
from imbstats.selection import Panel, sole_method, without_scale
from imbstats.stats import benchmarking

IN_UNITS = ("mean", "median", "iqm")
"""In the metric's units and direction, unless the scores were normalised."""
SMALLER_LEADS = ("optimality-gap", "rank", "improvability")


@dataclass(frozen=True, eq=False)
class Leaderboard:
    """The aggregates of one metric, each with an entry per method of the panel."""

    panel: Panel
    aggregates: Mapping[str, benchmarking.Intervals]
    """In the order asked for. NaN where the scores cannot tell; an Elo rating may be infinite."""
    resampling: Resampling
    references: References | None
    control: int | None
    target: float | None
    ceiling: float | None
    """The perfect score, where errors were taken as the distance from it."""

    def smaller_leads(self, name: str) -> bool:
        if name in IN_UNITS:
            return self.references is None and not self.panel.higher_is_better.all()
        return name in SMALLER_LEADS

    def leading(self, name: str) -> Floats:
        """The estimates, with the sign that makes the largest the best."""
        return self.aggregates[name].estimate * (-1 if self.smaller_leads(name) else 1)

    @property
    def order(self) -> Ints:
        """The methods by the first aggregate, then by the next; those that lack one go last."""
        return np.lexsort([-self.leading(name) for name in reversed(list(self.aggregates))])


def default_aggregates(panel: Panel, references: References | None, brief: bool) -> list[str]:
    """A mean only where the scores can be added up. One metric of several gets one column."""
    names = ["rank", "win-rate"] if references is None and _obstacle(panel) else ["mean", "rank"]
    return names[:1] if brief or len(panel.methods) == 1 or len(panel.datasets) == 1 else names


def rank_leaders(
    panel: Panel,
    names: Sequence[str],
    resampling: Resampling,
    references: References | None = None,
    control: str | None = None,
    target: float | None = None,
) -> Leaderboard:
    """Compute the aggregates named."""
    resampling, runs = resampling.settled(panel), oriented_runs(panel)
    of_sizes = [name for name in names if name in benchmarking.OF_SIZES]
    of_errors = [name for name in names if name in benchmarking.OF_ERRORS]
    of_order = [name for name in names if name not in of_sizes + of_errors]
    if len(panel.methods) < 2 and (of_order or of_errors):
        raise InputError(f"{(of_order + of_errors)[0]} compares methods, and there is only one.")
    found: dict[str, benchmarking.Intervals] = {}
    column = ceiling = None
    if of_sizes:
        target = _target(panel, of_sizes, references, target)
        found |= _sizes(panel, runs, of_sizes, resampling, references, target)
    if of_errors:
        ceiling = _ceiling(panel, runs, of_errors[0])
        column = _control(panel, control) if "skill" in names else None
        errors = np.minimum(runs - (ceiling or 0), 0)
        found |= _aggregated(panel, errors, of_errors, resampling, control=column)
    if of_order:
        found |= _aggregated(panel, runs, of_order, resampling)
    ordered = {name: found[name] for name in names}
    references = references if of_sizes else None
    if any(np.isfinite(intervals.low).any() for intervals in found.values()):
        took_effect("alpha", "draws", "seed")
    return Leaderboard(
        without_scale(panel), ordered, resampling, references, column, target, ceiling
    )


def _aggregated(
    panel: Panel,
    runs: Floats,
    names: list[str],
    resampling: Resampling,
    control: int | None = None,
    target: float | None = None,
) -> dict[str, benchmarking.Intervals]:
    runs, place = in_name_order(panel, runs)
    control = None if control is None else int(place[control])
    found = benchmarking.aggregate(
        runs, names, control=control, target=target, **asdict(resampling)
    )
    return {
        name: benchmarking.Intervals(each.estimate[place], each.low[place], each.high[place])
        for name, each in found.items()
    }


def _obstacle(panel: Panel) -> str:
    """Why the scores of different data sets cannot be added up, if so."""
    if panel.has_both_directions:
        return "direction"
    return "scale" if panel.relative else ""


def _sizes(
    panel: Panel,
    runs: Floats,
    names: list[str],
    resampling: Resampling,
    references: References | None,
    target: float | None,
) -> dict[str, benchmarking.Intervals]:
    took_effect("normalize", "absolute")
    sign = 1 if references or panel.higher_is_better.all() else -1
    added = [name for name in names if name != "solved"]
    if references:
        runs = references.normalised(panel, runs)
    elif (obstacle := _obstacle(panel)) and (added or (target and obstacle == "direction")):
        raise InputError(
            f"The data sets differ in {obstacle}, so {listed(added or names)} would mean little. "
            f"Put them on one scale with --normalize '{MIN_MAX}', or with two reference methods"
            + (", or take them as they are with --absolute." if obstacle == "scale" else ".")
        )
    target = None if target is None else sign * target
    found = _aggregated(panel, runs, names, resampling, target=target)
    least, most = _bounds(panel, runs, references)
    for name in set(IN_UNITS).intersection(names):
        clipped = found[name].clipped(least, most)
        low, high = (clipped.low, clipped.high) if sign > 0 else (clipped.high, clipped.low)
        found[name] = benchmarking.Intervals(
            *(sign * x + 0.0 for x in (clipped.estimate, low, high))
        )
    return found


def _bounds(panel: Panel, runs: Floats, references: References | None) -> tuple[float, float]:
    """What no mean of such oriented scores can pass: zero, and the end of a proportion's range."""
    known = runs[np.isfinite(runs)]
    lowest, highest = known.min(initial=0), known.max(initial=0)
    bounded = not references.names if references else is_proportion(panel.metric or "")
    size = max(-lowest, highest)
    reach = (1 if size <= 1 else 100) if bounded and size <= (1 if references else 100) else np.inf
    return (0 if lowest >= 0 else -reach), (0 if highest <= 0 else reach)


def _target(
    panel: Panel, names: list[str], references: References | None, target: float | None
) -> float | None:
    if "optimality-gap" not in names and "solved" not in names:
        return None
    took_effect("target")
    if target is not None and not np.isfinite(target):
        raise InputError(f"--target is a finite score, not {target}.")
    if target is not None or references:
        return 1.0 if target is None else target
    if "optimality-gap" not in names and panel.missing == "worst":
        return None
    if "solved" not in names and panel.higher_is_better.all():
        if ceiling := _top_of_proportion(panel):
            return ceiling
        if np.nanmedian(np.abs(panel.values)) < 2:  # The user has normalised them.
            return 1.0
    what = "counts as solved" if "solved" in names else "closes the optimality gap"
    message = f"Give --target: the score that {what}. With --normalize it is 1."
    if names == ["solved"]:
        message += " With --missing worst, every run that did not fail is solved."
    raise InputError(message)


def _top_of_proportion(panel: Panel) -> float | None:
    largest = np.nanmax(panel.values)
    if not is_proportion(panel.metric or "") or largest > 100:
        return None
    return 1.0 if largest <= 1 else 100.0


def _ceiling(panel: Panel, runs: Floats, name: str) -> float | None:
    """None where the scores are errors as they stand."""
    if not (runs > 0).any():
        return None
    if panel.higher_is_better.all() and (ceiling := _top_of_proportion(panel)):
        return ceiling
    if not panel.higher_is_better.any():
        raise InputError(
            f"{name} compares errors, which are zero at best, and some of these scores are below "
            "zero. Subtract each data set's optimum, or use win-rate or elo."
        )
    raise InputError(
        f"{name} compares errors, which are zero at best, and these scores are not such. If they "
        "are, give --lower-is-better. If they are a proportion, name it, as in "
        "--metric 'accuracy', and the error is what it lacks. Otherwise use win-rate or elo."
    )


def _control(panel: Panel, control: str | None) -> int:
    took_effect("control")
    if control is None:
        raise InputError("skill is measured against one method: name it with --control.")
    return sole_method(panel, control, "--control")
