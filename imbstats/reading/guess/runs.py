"""What is averaged, and what only describes the data sets or the methods."""

import numpy as np

from imbstats.array_types import Ints
from imbstats.questions import Choice
from imbstats.reading.axes import ROWS, Axis
from imbstats.reading.guess import metrics, numbers, words
from imbstats.reading.guess.draft import KEY_ROLES, Draft
from imbstats.reading.guess.stated import is_failure
from imbstats.reading.labels import first_rows, is_constant_within, occurrences

OF_DATASET = "is the same within each data set"


def describes_datasets(draft: Draft, axis: Axis) -> bool:
    """Whether a column has one level for each data set."""
    datasets = draft.having("dataset")
    if not datasets or any(own.in_header for own in datasets):
        return bool(not datasets and draft.roles.get(ROWS) == "dataset")
    return draft.count([*datasets, axis]) == draft.count(datasets)


def describe_rest(draft: Draft) -> None:
    """Columns that tell no rows apart describe the data sets, or are not used."""
    for axis in draft.having("metric", "seed", "run", in_header=False):
        others = [a for a in draft.having(*KEY_ROLES, in_header=False) if a is not axis]
        is_idle = draft.count(others, True) == draft.count([*others, axis], True)
        if axis.name not in draft.stated and is_idle and ROWS not in draft.roles:
            is_one_metric = draft.roles[axis.name] == "metric" and not draft.levels(axis)[1:]
            if not is_one_metric and (
                draft.roles[axis.name] != "metric" or describes_datasets(draft, axis)
            ):
                del draft.roles[axis.name]
    for axis in draft.having(None, in_header=False):
        is_direction = metrics.is_direction(axis.title)
        if is_direction or (describes_datasets(draft, axis) and draft.levels(axis)):
            draft.decide(axis.name, "attribute", OF_DATASET)
        else:
            draft.decide(axis.name, "ignore", "tells no scores apart")
    if not draft.having("method", "dataset", in_header=True):
        _describe_by_numbers(draft)
    for field in draft.records.fields:
        is_direction = metrics.is_direction(field.title) and set(draft.sample(field)) <= {0, 1}
        is_fact = field.title in draft.spare and describes_datasets(draft, Axis("", field.labels))
        if is_fact or (is_direction and field.title not in draft.naming):
            draft.spare.discard(field.title)
            draft.naming.add(field.title)
            draft.decide(field.title, "attribute", OF_DATASET)


def _describe_by_numbers(draft: Draft) -> None:
    """In a long table, numbers that no method changes are no metric."""
    methods = draft.having("method", in_header=False)
    datasets = draft.having("dataset", in_header=False)
    if len(draft.scored) < 2 or draft.count(methods) < 2:
        return
    rows = np.flatnonzero(draft.core)
    others = [a for a in draft.having(*KEY_ROLES, in_header=False) if a not in methods]
    sides = {"dataset": datasets, "run": others, "method": methods}
    first = {}
    for side, axes in sides.items():
        groups = draft.groups(axes)
        first[side] = rows[first_rows(groups)[groups]]
    for field in draft.scored:
        name = field.header[-1]
        if field.title in draft.stated or len(draft.scored) < 2 or metrics.kind_of_metric(name):
            continue
        if draft.having("statistic", in_header=True) and any(
            map(words.statistic_of, words.tokens(name))
        ):
            continue
        own = draft.scores(field)
        is_named = words.is_descriptor(name) or words.kind_of_title(name)
        same = [s for s, at in first.items() if np.array_equal(own[rows], own[at], equal_nan=True)]
        if (
            "dataset" in same
            and draft.count(datasets) < len(rows)
            and not metrics.directions_of(name)
        ):
            draft.naming.add(field.title)
            draft.decide(field.title, "attribute", OF_DATASET)
        elif is_named and (
            "run" in same or ("method" in same and draft.count(methods) < len(rows))
        ):
            draft.leave_out([field], "is a setting or a size")


def check_runs(draft: Draft) -> None:
    """Average rows that nothing tells apart if they look like runs. Otherwise ask."""
    for axis in draft.having("run", "fold", in_header=False):
        is_weak = (
            axis.title.lower() in ("trial", "position", "partition")
            and axis.name not in draft.stated
        )
        if is_weak and axis.levels[4:] and not numbers.are_alike(draft.matrix(axis)):
            text = f"The levels of '{axis.name}' differ more than runs do. What are they?"
            draft.ask_role(axis.name, [draft.roles[axis.name], "step", "dataset", "method"], text)
    if ROWS in draft.roles:
        return
    for axis in draft.having("status"):
        draft.core &= ~axis.labels.among(filter(is_failure, axis.levels))
    key = draft.having(*KEY_ROLES, in_header=False)
    if not draft.core.any() or draft.count(key, True) == draft.core.sum():
        return
    groups = draft.groups(key)
    sizes = np.bincount(groups)
    draft.decide(ROWS, "run", "nothing else tells the rows apart")
    if draft.options.get("average_repeats"):
        return
    if _are_copies(draft, groups):
        draft.decide(ROWS, "step", "rows that repeat are copies, so the last counts")
    elif sizes.min() < sizes.max() or not _are_alike(draft, groups):
        second = int(np.argmax(occurrences(groups)))
        rows = np.flatnonzero(draft.core)[[first_rows(groups)[groups[second]], second]]
        levels = ", ".join(axis.labels.at(rows[0]) for axis in key)
        text = (
            f"{draft.records.place(rows[0])} and {draft.records.lines[rows[1]]} both hold "
            f"{levels or 'the same'}. What tells such rows apart?"
        )
        draft.ask(
            text,
            [
                {"average_repeats": True},
                Choice({"role": [f"{ROWS}=step"]}, "the last counts"),
                *_separating(draft, key),
            ],
        )


def _are_copies(draft: Draft, groups: Ints) -> bool:
    """Whether only some rows repeat, and with the same scores but for their times."""
    fields = [f for f in draft.scored if metrics.kind_of_metric(f.title) != "cost"]
    same = (is_constant_within(draft.scores(field)[draft.core], groups) for field in fields)
    return bool(fields) and np.ptp(np.bincount(groups)) > 0 and all(same)


def _are_alike(draft: Draft, groups: Ints) -> bool:
    positions = draft.positions(groups)
    is_turned = draft.having("dataset", in_header=True) and len(positions.levels) < 3
    return not is_turned and numbers.are_alike(draft.matrix(positions))


def _separating(draft: Draft, key: list[Axis]) -> list[dict[str, list[str]]]:
    """Roles for the unused columns, and the whole numbers, that would tell rows apart."""
    unused = [axis.field for axis in draft.having("ignore", in_header=False) if axis.field]
    whole = [f for f in draft.scored[:20] if numbers.is_whole(draft.sample(f))]
    distinct = draft.count(key, True)
    fields = [f for f in [*unused, *whole] if draft.count([*key, f], True) > distinct]
    return [{"role": [f"{f.title}={role}"]} for f in fields[:3] for role in ("method", "dataset")]
