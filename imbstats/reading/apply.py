"""A table and its reading, to scores. Nothing here knows a name or a threshold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.reading.axes import Axis, axes_of
from imbstats.reading.fields import Field
from imbstats.reading.formats.cells import printed_decimals
from imbstats.reading.formats.grid import sampled
from imbstats.reading.labels import Labels, count_groups, count_of, first_rows, occurrences
from imbstats.reading.limits import check_limit
from imbstats.reading.plan import Reading
from imbstats.reading.records import Records
from imbstats.reading.reducing import BY_ROLE, key_labels, reduced
from imbstats.reading.scores import MEASURE, RESERVED, Scores
from imbstats.reading.values import Values, narrowed


def scored_fields(records: Records, reading: Reading) -> list[Field]:
    """The columns that hold scores."""
    others = {*reading.roles, *reading.ignored_columns}
    return [field for field in records.fields if field.title not in others]


def apply(records: Records, reading: Reading, name: str, alone: str) -> Scores:
    """The scores of a table. `alone` names the data set or method if no axis does."""
    if not (fields := scored_fields(records, reading)):
        raise InputError(f"{name} holds no table of scores. Name their --score-column.")
    naming = [title for title, role in reading.roles.items() if role != "ignore"]
    naming += [axis for axis, _ in reading.ignored_rows] + list(reading.patterns)
    axes = axes_of(records, naming, fields, reading.patterns)
    keep = np.ones(len(records.lines), dtype=bool)
    for axis, level in reading.ignored_rows:
        keep &= ~axes[axis].labels.among([level])
    rows = np.flatnonzero(keep)
    if not len(rows):
        raise InputError(f"No row of {name} is left. Leave out fewer with --ignore-row.")
    check_limit("scores", len(rows) * len(fields), name)
    values = Values(records, fields, rows, reading.spelling)
    scores = _labelled(values, list(axes.values()), reading, alone)
    scores = replace(scores, name=name, reading=reading)
    if any(field.present is not None for field in fields):
        present = [keep[rows] if f.present is None else f.present[rows] for f in fields]
        scores = scores.at(np.flatnonzero(np.concatenate(present)))
    scores = reduced(scores, reading)
    _check_names(scores, values)
    return _by_metric(scores, values)


def _labelled(values: Values, axes: Sequence[Axis], reading: Reading, alone: str) -> Scores:
    """Every cell, with its level under each role."""
    height, width = len(values.rows), len(values.fields)

    def spread(own: Sequence[Axis]) -> Labels:
        sides = []
        for in_header in dict.fromkeys(axis.in_header for axis in own):
            side = Labels.joined([_meant(a, reading) for a in own if a.in_header == in_header])
            if not in_header and height < len(side.codes):
                side = side.taken(values.rows)
            codes = side.codes.repeat(height) if in_header else side.codes
            sides.append(
                Labels(codes if in_header or width == 1 else np.tile(codes, width), side.names)
            )
        return Labels.joined(sides)

    def having(*roles: str) -> list[Axis]:
        return [axis for axis in axes if reading.roles.get(axis.name) in roles]

    labels = {role: spread(having(role)) for role in BY_ROLE if having(role)}
    labels.setdefault("dataset", Labels.same(alone, height * width))
    of_datasets = [a for a in having("dataset") if having("dataset")[1:] and a.title != "dataset"]
    names: dict[str, list[str]] = {"method": [], "attribute": [], "condition": []}
    for axis in [*having("method"), *having("condition", "attribute"), *of_datasets]:
        role = reading.roles[axis.name].replace("dataset", "attribute")
        label = _label_of(axis, role, axes, having("method"), labels)
        labels[label] = spread([axis])
        names[role].append(label)
    if not names["method"]:
        labels["method"], names["method"] = Labels.same(alone, height * width), ["method"]
    scores = values.scores()
    order = ["dataset", *names["attribute"], *names["condition"], *names["method"], *BY_ROLE]
    return Scores(
        labels={name: labels[name] for name in order if name in labels},
        values=scores,
        spreads=values.spreads(),
        failures=values.failures(scores),
        factors=tuple(names["method"]),
        attributes=(*names["attribute"], *names["condition"]),
        conditions={
            label: axis.name
            for label, axis in zip(names["condition"], having("condition"), strict=True)
        },
    )


def _meant(axis: Axis, reading: Reading) -> Labels:
    if reading.roles[axis.name] == "statistic" or axis.name not in reading.meanings:
        return axis.labels
    return axis.labels.renamed([reading.meanings[axis.name].get(n, n) for n in axis.levels])


def _label_of(
    axis: Axis, role: str, axes: Sequence[Axis], factors: Sequence[Axis], taken: dict[str, Labels]
) -> str:
    """What `Scores` calls a factor or an attribute."""
    label = axis.name if axis.field else axis.title
    if axis.kind == "header":
        is_lowest = not any(other.kind == "header" and other.name > axis.name for other in factors)
        is_own = sum(other.title == axis.title for other in axes) == 1
        label = axis.title if axis.title and is_own else "method" if is_lowest else "group"
        label = label if role == "method" else axis.name
    elif role == "method" and axis.field and axis.field.position and axis.title in ("", "level1"):
        label = "method"
    elif role == "attribute" and label.lower() == "metric":
        label = MEASURE
    while label in taken or label in (*RESERVED, *BY_ROLE):
        label += "_"
    return label


def _check_names(scores: Scores, values: Values) -> None:
    """Refuse a score without a data set or a method, and two scores in one place."""
    for what, columns in (("data set", ["dataset"]), ("method", scores.factors)):
        if all("" in scores.labels[name].names for name in columns):
            unnamed: Mask = np.all([scores.labels[name].among([""]) for name in columns], axis=0)
            for cell in scores.places[unnamed][:1]:
                raise InputError(f"{values.where(cell)} has no {what}. Name it, or remove it.")
    keys = key_labels(scores)
    # Where every cell is still there, it is enough that no two rows or columns are alike.
    height = len(values.rows)
    is_grid = scores.cells is None and len(values.fields) > 100
    codes = [scores.labels[name].codes for name in keys]
    sides = [[own[at] for own in codes] for at in (np.s_[:height], np.s_[::height])]
    if any(count_groups(s, len(s[0])) < len(s[0]) for s in (sides if is_grid else [codes])):
        cells = scores.places
        groups = scores.groups(keys)
        second = int(np.argmax(occurrences(groups)))
        first = first_rows(groups)[groups[second]]
        levels = ", ".join(scores.labels[name].at(second) for name in keys)
        one, other = (values.fields[cells[at] // len(values.rows)] for at in (first, second))
        if one is not other and one.header == other.header:
            raise InputError(
                f"{scores.name}: '{one.title}' names both column {one.position} and column "
                f"{other.position}. Rename one, or add --ignore-column '{other.title}'."
            )
        raise InputError(
            f"Two scores stand for {levels}: {values.where(cells[first])}, and "
            f"{values.where(cells[second])}. Remove one, give a --role to what tells them apart, "
            "or average such rows with --average-repeats."
        )
    check_limit("data sets", len(scores.labels["dataset"].names), scores.name)
    check_limit("methods", count_of(scores.groups(scores.factors)), scores.name)


def _by_metric(scores: Scores, values: Values) -> Scores:
    """Settle each metric's numbers. A cell that cannot be read stops only its own metric."""
    metrics = scores.labels.get("metric")
    numbers: Floats = scores.values
    decimals, unread = {}, {}
    for code, metric in enumerate(metrics.names if metrics else [""]):
        at = metrics.codes == code if metrics and metrics.names[1:] else slice(None)
        cells, own = scores.places[at], numbers[at]
        if question := values.doubt(cells, own):
            unread[metric], own = question, np.where(np.isinf(own), np.nan, own)
        values.check(cells, own)
        numbers[at] = own = narrowed(own)
        shown = np.concatenate([cells[:20], cells[sampled(len(cells))]])
        decimals[metric] = printed_decimals(own, values.texts(shown))
    bold = np.isin(scores.places, marked) if len(marked := values.bold()) else None
    return replace(scores, decimals=decimals, unread=unread, bold=bold, cells=None)
