"""Every cell with its levels, and the checks that it has a place of its own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from imbstats.errors import InputError
from imbstats.reading.apply.reducing import BY_ROLE, key_labels, reduced
from imbstats.reading.apply.values import Values, narrowed
from imbstats.reading.axes import Axis, Field, Reading, Records, axes_of
from imbstats.reading.formats import sampled
from imbstats.reading.formats.spelling import printed_decimals
from imbstats.reading.labels import Labels, occurrences
from imbstats.reading.limits import check_limit
from imbstats.reading.scores import MEASURE, Scores


def scored_fields(records: Records, reading: Reading) -> list[Field]:
    """The columns that hold scores."""
    others = {*reading.roles, *reading.ignored_columns}
    return [field for field in records.fields if field.title not in others]


def apply(records: Records, reading: Reading, name: str, alone: str) -> Scores:
    """The scores of a table. `alone` names the data set or method if no axis does."""
    fields = scored_fields(records, reading)
    naming = [title for title, role in reading.roles.items() if role != "ignore"]
    naming += [axis for axis, _ in reading.ignored_rows] + list(reading.patterns)
    axes = axes_of(records, naming, fields, reading.patterns)
    keep = np.ones(len(records.lines), dtype=bool)
    for axis, level in reading.ignored_rows:
        keep &= ~axes[axis].labels.among([level])
    if not keep.any():
        raise InputError(f"No row of {name} is left. Leave out fewer with --ignore-row.")
    present = [keep if field.present is None else field.present for field in fields]
    if not any(rows[keep].any() for rows in present):
        raise InputError(f"{name} holds no table of scores. Name their --score-column.")
    check_limit("scores", int(keep.sum()) * len(fields), name)
    values = Values(records, fields, keep, reading.spelling)
    scores = replace(_labelled(values, list(axes.values()), reading, alone), name=name)
    if any(field.present is not None for field in fields):
        scores = scores.at(np.flatnonzero(np.array(present)[:, keep]))
    scores = reduced(scores)
    _check_places(scores, values)
    return _by_metric(scores, values)


def _labelled(values: Values, axes: Sequence[Axis], reading: Reading, alone: str) -> Scores:
    """Every cell, with its level under each role."""
    height, width = len(values.rows), len(values.fields)

    def having(*roles: str) -> list[Axis]:
        return [axis for axis in axes if reading.roles.get(axis.name) in roles]

    def of_cells(axis: Axis) -> Labels:
        meant = {} if axis in having("statistic") else reading.meanings.get(axis.name)
        labels = (
            axis.labels.renamed([meant.get(n, n) for n in axis.levels]) if meant else axis.labels
        )
        if axis.in_header:
            return Labels(labels.codes.repeat(height), labels.names)
        codes, names = labels.taken(values.rows) if height < len(labels.codes) else labels
        return Labels(codes if width == 1 else np.tile(codes, width), names)

    by_role = {r: Labels.joined(list(map(of_cells, having(r)))) for r in BY_ROLE if having(r)}
    # Each of several axes that name the data sets describes them too.
    parts = [
        axis for axis in having("dataset") if having("dataset")[1:] and axis.title != "dataset"
    ]
    names: dict[Axis, str] = {}
    for axis in [*having("method", "condition"), *having("attribute"), *parts]:
        name = _label_of(axis, reading.roles[axis.name], axes, having("method"))
        while name in (*names.values(), *BY_ROLE, "score", "spread"):
            name += "_"
        names[axis] = name
    facts = {names[a]: of_cells(a) for a in [*having("attribute"), *parts, *having("condition")]}
    factors = {names[axis]: of_cells(axis) for axis in having("method")}
    factors = factors or {"method": Labels.same(alone, height * width)}
    datasets = by_role.pop("dataset", None) or Labels.same(alone, height * width)
    return Scores(
        labels={"dataset": datasets, **facts, **factors, **by_role},
        values=(numbers := values.cells.scores(reading.spelling)),
        spreads=values.spreads(),
        factors=tuple(factors),
        attributes=tuple(facts),
        conditions={names[axis]: axis.name for axis in having("condition")},
        failures=values.failures(numbers),
        bold=values.bold(),
        reading=reading,
    )


def _label_of(axis: Axis, role: str, axes: Sequence[Axis], factors: Sequence[Axis]) -> str:
    """What `Scores` calls a factor or an attribute."""
    name = axis.title if axis.kind == "part" or axis.name == f"{axis.title}_" else axis.name
    if role != "method":
        return MEASURE if role != "condition" and name.lower() == "metric" else name
    if axis.kind != "header":
        return "method" if name == "level1" or name.startswith("column ") else name
    if axis.title and sum(other.title == axis.title for other in axes) == 1:
        return axis.title
    return "method" if axis is [a for a in factors if a.kind == "header"][-1] else "group"


def _check_places(scores: Scores, values: Values) -> None:
    """Refuse a score without a data set or a method, and two scores in one place."""
    for what, columns in (("data set", ["dataset"]), ("method", scores.factors)):
        if all("" in scores.labels[name].names for name in columns):
            unnamed = np.all([scores.labels[name].among([""]) for name in columns], axis=0)
            for place in scores.places[unnamed][:1]:
                raise InputError(f"{values.where(place)} has no {what}. Name it, or remove it.")
    keys = key_labels(scores)
    if scores.count(keys) < len(scores.values):
        groups = scores.groups(keys)
        second = int(np.argmax(occurrences(groups)))
        places = scores.places[groups == groups[second]][:2]
        one, other = (values.fields[place // len(values.rows)] for place in places)
        if one is not other and one.header == other.header:
            raise InputError(
                f"{scores.name}: '{one.title}' names both column {one.position} and column "
                f"{other.position}. Rename one, or add --ignore-column '{other.title}'."
            )
        raise InputError(
            f"Two scores stand for {', '.join(scores.labels[key].at(second) for key in keys)}: "
            f"{', and '.join(map(values.where, places))}. Remove one, give a --role to what tells "
            "them apart, or average such rows with --average-repeats."
        )
    check_limit("data sets", len(scores.labels["dataset"].names), scores.name)
    check_limit("methods", scores.count(scores.factors), scores.name)


def _by_metric(scores: Scores, values: Values) -> Scores:
    """Settle each metric's numbers. A cell that cannot be read stops only its own metric."""
    metrics, numbers = scores.levels("metric") or [""], scores.values
    decimals, unread = {}, {}
    for code, metric in enumerate(metrics):
        rows = scores.labels["metric"].codes == code if metrics[1:] else slice(None)
        places, some = scores.places[rows], numbers[rows]
        if (is_unread := np.isinf(some)).any():
            unread[metric], some[is_unread] = values.question(places[is_unread]), np.nan
        values.check(places, some)
        numbers[rows] = some = narrowed(some)
        shown = values.cells[np.concatenate([places[:20], places[sampled(len(places))]])]
        decimals[metric] = printed_decimals(some, shown.written[1].names)
    return replace(scores, decimals=decimals, unread=unread, cells=None)
