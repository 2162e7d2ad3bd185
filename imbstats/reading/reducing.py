"""From every cell of a table to one score in each place, as the roles demand."""

from dataclasses import replace

import numpy as np

from imbstats.array_types import Ints
from imbstats.errors import InputError
from imbstats.reading.axes import ROWS
from imbstats.reading.labels import Labels, count_groups, count_of, first_rows, occurrences
from imbstats.reading.options import RESAMPLES
from imbstats.reading.plan import Reading
from imbstats.reading.scores import Scores

# The roles whose axes make one label each.
BY_ROLE = ("dataset", *RESAMPLES, "split", "metric", "step", "statistic", "status")


def reduced(scores: Scores, reading: Reading) -> Scores:
    """The scores without failures that were run again, earlier steps and other statistics."""
    for step in (_in_one_case, _without_failures, _by_position, _at_last_step, _own_runs):
        scores = step(scores, reading)
    return _of_statistic(scores, reading)


def key_labels(scores: Scores, *but: str) -> list[str]:
    """The labels that tell one score from another."""
    own = [*BY_ROLE, *scores.factors, *scores.conditions]
    return [name for name in own if name in scores.labels and name not in (*but, "status")]


def _without(scores: Scores, label: str) -> Scores:
    return replace(scores, labels={k: v for k, v in scores.labels.items() if k != label})


def _in_one_case(scores: Scores, _: Reading) -> Scores:
    """Join names that differ only in letter case, unless both have a score in one place."""
    for name in ("dataset", *scores.factors):
        own = scores.labels[name]
        if len(set(map(str.casefold, own.names))) == len(own.names):
            continue
        first = {level.casefold(): level for level in reversed(own.names)}
        merged = own.renamed([first[level.casefold()] for level in own.names])
        joined = replace(scores, labels={**scores.labels, name: merged})
        if count_of(joined.groups(key_labels(scores))) == count_of(
            scores.groups(key_labels(scores))
        ):
            other = next(level for level in own.names if level not in merged.names)
            note = f"'{other}' is taken for '{first[other.casefold()]}'."
            scores = replace(joined, notes=(*scores.notes, note))
    return scores


def _without_failures(scores: Scores, _: Reading) -> Scores:
    """A failed run has no score, and is left out if it was run again."""
    if "status" not in scores.labels:
        return scores
    status = scores.labels["status"]
    failed = ~status.among([""])
    scores = replace(scores, values=np.where(failed, np.nan, scores.values), failures=status)
    groups = scores.groups(key_labels(scores))
    done = np.bincount(groups, ~failed).astype(np.intp)
    rank = np.zeros(len(groups), dtype=np.intp)
    rank[failed] = occurrences(groups[failed])
    is_retried = failed & (done[groups] + rank >= max(done.max(), 1))
    return _without(scores.at(np.flatnonzero(~is_retried)), "status")


def _at_last_step(scores: Scores, reading: Reading) -> Scores:
    if "step" not in scores.labels:
        return scores
    steps = scores.labels["step"]
    try:
        order = np.array([float(name or "-inf") for name in steps.names])[steps.codes]
    except ValueError:
        order = steps.codes.astype(np.float64)
    order[np.isnan(scores.values)] = -np.inf
    groups = scores.groups(key_labels(scores, "step"))
    last = np.full(count_of(groups), -np.inf)
    np.maximum.at(last, groups, order)
    is_last = (order == last[groups]) & ((order > -np.inf) | (occurrences(groups) == 0))
    return _without(scores.at(np.flatnonzero(is_last)), "step")


def _by_position(scores: Scores, reading: Reading) -> Scores:
    """Number the rows that only their position tells apart."""
    role = reading.roles.get(ROWS)
    if role in ("dataset", "step", *RESAMPLES):
        own = _counted(scores.groups(key_labels(scores)))
        if scores.levels(role)[1:]:
            own = Labels.joined([scores.labels[role], own])
        scores = replace(scores, labels={**scores.labels, role: own})
    return scores


def _own_runs(scores: Scores, _: Reading) -> Scores:
    """Number the runs that no two methods share. They are not paired."""
    for role in (role for role in RESAMPLES[:-1] if role in scores.labels):
        methods = count_of(scores.groups(scores.factors))
        shared = [scores.labels[name].codes for name in ("dataset", role)]
        own = [*shared, scores.groups(scores.factors)]
        if methods > 1 and count_groups(own, len(own[0])) == count_groups(shared, len(own[0])):
            runs = scores.groups(["dataset", *scores.factors, role])
            counted = _counted(scores.groups(["dataset", *scores.factors])[first_rows(runs)])
            labels = {**scores.labels, role: Labels(counted.codes[runs], counted.names)}
            scores = replace(scores, labels=labels, paired=False)
    return scores


def _counted(groups: Ints) -> Labels:
    codes = occurrences(groups)
    return Labels(codes, [str(number + 1) for number in range(count_of(codes))])


def _of_statistic(scores: Scores, reading: Reading) -> Scores:
    """Keep the statistic that is the score, with its standard deviation beside it."""
    if "statistic" not in scores.labels:
        return scores
    statistic, groups = scores.labels["statistic"], scores.groups(key_labels(scores, "statistic"))
    wanted = [*reading.statistics, ""]
    order = np.array([(*wanted, name).index(name) for name in statistic.names])[statistic.codes]
    best = np.full(count_of(groups), len(wanted) - 1)
    np.minimum.at(best, groups, order)
    meant = (own for axis, own in reading.meanings.items() if reading.roles[axis] == "statistic")
    if (is_spread := statistic.among(level for own in meant for level in own)).any():
        spreads = np.full(count_of(groups), np.nan)
        spreads[groups[is_spread]] = scores.values[is_spread]
        scores = replace(scores, spreads=np.where(np.isinf(spreads), np.nan, spreads)[groups])
    if not (is_score := order == best[groups]).any():
        raise InputError(f"Name the --statistic that is the score: {', '.join(statistic.names)}.")
    return _without(scores.at(np.flatnonzero(is_score)), "statistic")
