"""A table and its reading, to scores. Nothing here knows a name or a threshold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.reading.axes import ROWS, Axis, axes_of
from imbstats.reading.fields import Field
from imbstats.reading.formats.cells import printed_decimals
from imbstats.reading.formats.grid import sampled
from imbstats.reading.labels import Labels, count_groups, count_of, first_rows, occurrences
from imbstats.reading.limits import check_limit
from imbstats.reading.options import RESAMPLES
from imbstats.reading.plan import Reading
from imbstats.reading.records import Records
from imbstats.reading.scores import MEASURE, RESERVED, Scores
from imbstats.reading.values import Values, narrowed

_JOINED = ("dataset", *RESAMPLES, "split", "metric", "step", "statistic", "status")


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
    for step in (
        _in_one_case,
        _without_failures,
        _by_position,
        _at_last_step,
        _own_runs,
        _of_statistic,
    ):
        scores = step(scores, reading)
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
            codes = np.repeat(side.codes, height) if in_header else np.tile(side.codes, width)
            sides.append(Labels(codes, side.names))
        return Labels.joined(sides)

    def having(*roles: str) -> list[Axis]:
        return [axis for axis in axes if reading.roles.get(axis.name) in roles]

    labels = {role: spread(having(role)) for role in _JOINED if having(role)}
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
    order = ["dataset", *names["attribute"], *names["condition"], *names["method"], *_JOINED]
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
    while label in taken or label in (*RESERVED, *_JOINED):
        label += "_"
    return label


def _keys(scores: Scores, *but: str) -> list[str]:
    """The labels that tell one score from another."""
    own = [*_JOINED, *scores.factors, *scores.conditions]
    return [name for name in own if name in scores.labels and name not in (*but, "status")]


def _without(scores: Scores, label: str) -> Scores:
    return replace(scores, labels={k: v for k, v in scores.labels.items() if k != label})


def _in_one_case(scores: Scores, _: Reading) -> Scores:
    """Join names that differ only in letter case, unless both have a score in one place."""
    for name in ("dataset", *scores.factors):
        own = scores.labels[name]
        first = {level.casefold(): level for level in reversed(own.names)}
        if len(first) == len(own.names):
            continue
        merged = own.renamed([first[level.casefold()] for level in own.names])
        joined = replace(scores, labels={**scores.labels, name: merged})
        if count_of(joined.groups(_keys(scores))) == count_of(scores.groups(_keys(scores))):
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
    groups = scores.groups(_keys(scores))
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
    groups = scores.groups(_keys(scores, "step"))
    last = np.full(count_of(groups), -np.inf)
    np.maximum.at(last, groups, order)
    is_last = (order == last[groups]) & ((order > -np.inf) | (occurrences(groups) == 0))
    return _without(scores.at(np.flatnonzero(is_last)), "step")


def _by_position(scores: Scores, reading: Reading) -> Scores:
    """Number the rows that only their position tells apart."""
    role = reading.roles.get(ROWS)
    if role in ("dataset", "step", *RESAMPLES):
        own = _counted(scores.groups(_keys(scores)))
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
    statistic, groups = scores.labels["statistic"], scores.groups(_keys(scores, "statistic"))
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


def _check_names(scores: Scores, values: Values) -> None:
    """Refuse a score without a data set or a method, and two scores in one place."""
    for what, columns in (("data set", ["dataset"]), ("method", scores.factors)):
        if all("" in scores.labels[name].names for name in columns):
            unnamed: Mask = np.all([scores.labels[name].among([""]) for name in columns], axis=0)
            for cell in scores.places[unnamed][:1]:
                raise InputError(f"{values.where(cell)} has no {what}. Name it, or remove it.")
    keys = _keys(scores)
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
        shown = [*cells[:20].tolist(), *cells[sampled(len(cells))].tolist()]
        decimals[metric] = printed_decimals(own, values.texts(shown))
    bold = np.isin(scores.places, marked) if len(marked := values.bold()) else None
    return replace(scores, decimals=decimals, unread=unread, bold=bold, cells=None)
