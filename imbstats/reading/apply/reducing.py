"""From every cell of a table to one score in each place, as the roles demand."""

from dataclasses import replace

import numpy as np

from imbstats.array_types import Ints, Mask
from imbstats.errors import InputError
from imbstats.reading.axes import ROWS
from imbstats.reading.formats.spelling import steps_of
from imbstats.reading.labels import Labels, count_of, first_rows, occurrences
from imbstats.reading.options import RESAMPLES
from imbstats.reading.scores import Scores

# The roles whose axes make one label each.
BY_ROLE = ("dataset", *RESAMPLES, "split", "metric", "step", "statistic", "status")


def reduced(scores: Scores) -> Scores:
    """The scores without failures that were run again, earlier steps and other statistics."""
    scores = _in_one_case(scores)
    scores = _without_failures(scores) if "status" in scores.labels else scores
    scores = _by_position(scores)
    scores = _at_last_step(scores) if "step" in scores.labels else scores
    scores = _unpaired(scores)
    return _of_statistic(scores) if "statistic" in scores.labels else scores


def key_labels(scores: Scores, but: str = "") -> list[str]:
    """The labels that tell one score from another."""
    names = [*BY_ROLE, *scores.factors, *scores.conditions]
    return [name for name in names if name in scores.labels and name not in (but, "status")]


def _with(scores: Scores, name: str, labels: Labels) -> Scores:
    return replace(scores, labels={**scores.labels, name: labels})


def _settled(scores: Scores, name: str, rows: Mask) -> Scores:
    """Some rows, without the label that chose them."""
    labels = {other: labels for other, labels in scores.labels.items() if other != name}
    return replace(scores, labels=labels).at(np.flatnonzero(rows))


def _in_one_case(scores: Scores) -> Scores:
    """Join names that differ only in letter case, unless both have a score in one place."""
    for name in ("dataset", *scores.factors):
        levels, keys = scores.levels(name), key_labels(scores)
        if len(first := {level.casefold(): level for level in reversed(levels)}) < len(levels):
            joined = _with(
                scores, name, scores.labels[name].renamed([first[n.casefold()] for n in levels])
            )
            if joined.count(keys) == scores.count(keys):
                other = next(level for level in levels if first[level.casefold()] != level)
                note = f"'{other}' is taken for '{first[other.casefold()]}'."
                scores = replace(joined, notes=(*scores.notes, note))
    return scores


def _without_failures(scores: Scores) -> Scores:
    """A failed run has no score, and is left out if it was run again."""
    status, groups = scores.labels["status"], scores.groups(key_labels(scores))
    failed = ~status.among([""])
    done = np.bincount(groups, ~failed).astype(np.intp)
    keep = ~failed
    keep[failed] = done[groups[failed]] + occurrences(groups[failed]) < done.max(initial=1)
    scores = replace(scores, values=np.where(failed, np.nan, scores.values), failures=status)
    return _settled(scores, "status", keep)


def _by_position(scores: Scores) -> Scores:
    """Number the rows that only their position tells apart."""
    if (role := scores.reading.roles.get(ROWS)) not in ("dataset", "step", *RESAMPLES):
        return scores
    named = [scores.labels[role]] if scores.levels(role)[1:] else []
    return _with(scores, role, Labels.joined([*named, _counted(scores.groups(key_labels(scores)))]))


def _at_last_step(scores: Scores) -> Scores:
    steps, groups = scores.labels["step"], scores.groups(key_labels(scores, "step"))
    numbers = steps_of(steps.names)
    # A step at which a metric was not recorded at all does not end a curve. A lost score does.
    records = scores.groups([name for name in ("step", "metric", "split") if name in scores.labels])
    is_recorded = np.bincount(records, ~np.isnan(scores.values))[records] > 0
    order = np.where(is_recorded, steps.codes if numbers is None else numbers[steps.codes], -np.inf)
    last = np.full(count_of(groups), -np.inf)
    np.maximum.at(last, groups, order)
    is_last = (order == last[groups]) & ((order > -np.inf) | (occurrences(groups) == 0))
    return _settled(scores, "step", is_last)


def _unpaired(scores: Scores) -> Scores:
    """Number the runs that no two methods share. They are not paired."""
    for role in (role for role in RESAMPLES if role != "fold" and role in scores.labels):
        run = ["dataset", *scores.factors, role]
        if scores.count(scores.factors) > 1 and scores.count(run) == scores.count(
            ["dataset", role]
        ):
            runs = scores.groups(run)
            codes, names = _counted(scores.groups(["dataset", *scores.factors])[first_rows(runs)])
            scores = replace(_with(scores, role, Labels(codes[runs], names)), paired=False)
    return scores


def _counted(groups: Ints) -> Labels:
    codes = occurrences(groups)
    return Labels(codes, [str(number + 1) for number in range(count_of(codes))])


def _of_statistic(scores: Scores) -> Scores:
    """Keep the statistic that is the score, with its standard deviation beside it."""
    statistic, groups = scores.labels["statistic"], scores.groups(key_labels(scores, "statistic"))
    reading, wanted = scores.reading, [*scores.reading.statistics, ""]
    order = np.array([(*wanted, name).index(name) for name in statistic.names])[statistic.codes]
    best = np.full(count_of(groups), len(wanted) - 1)
    np.minimum.at(best, groups, order)
    meanings = [m for axis, m in reading.meanings.items() if reading.roles[axis] == "statistic"]
    if (is_spread := statistic.among(level for levels in meanings for level in levels)).any():
        spreads = np.full(count_of(groups), np.nan)
        spreads[groups[is_spread]] = scores.values[is_spread]
        scores = replace(scores, spreads=np.where(np.isinf(spreads), np.nan, spreads)[groups])
    if not (is_score := order == best[groups]).any():
        raise InputError(f"Name the --statistic that is the score: {', '.join(statistic.names)}.")
    return _settled(scores, "statistic", is_score)
