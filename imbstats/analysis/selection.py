"""From everything that was read to the matrices that analyses look at."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from imbstats.analysis.direction import Direction, Directions
from imbstats.analysis.missing import RUN, mean_of_folds, note_of_means, spread_of_folds
from imbstats.analysis.panel import Floats, Panel
from imbstats.errors import InputError, listed
from imbstats.reading import Scores, words
from imbstats.reading.conditions import Conditions, find_name, parse_conditions
from imbstats.reading.limits import check_limit
from imbstats.reading.options import Names, as_names
from imbstats.reading.repeats import occurrences
from imbstats.reading.table import Mask, count_of, first_rows, is_constant_within


def select(
    scores: Scores,
    *,
    metric: Names | None = None,
    where: Conditions | None = None,
    by: Names | None = None,
    split: str | None = None,
    lower_is_better: Direction = None,
    higher_is_better: Direction = None,
) -> list[Panel]:
    """One panel for each metric and `by` group, with folds averaged and the direction settled.

    >>> from imbstats.reading import read_results
    >>> scores = read_results({"A": {"iris": 4, "wine": 2}, "B": {"iris": 5, "wine": 3}})
    >>> (panel,) = select(scores, metric="error")
    >>> panel.methods, panel.notes
    (('A', 'B'), ('Lower error is better.',))
    """
    levels = {name: labels.names for name, labels in scores.labels.items()}
    conditions = parse_conditions(where, "--where", levels)
    columns = ["dataset", *scores.factors, *scores.attributes, "metric"]
    groupers = [find_name("column for --by", name, columns) for name in as_names(by)]
    named = conditions.pop("metric", [])
    metrics = _metrics(scores, as_names(metric) or named, "metric" in groupers)
    wanted_splits = as_names(split) or list(dict.fromkeys(conditions.get("split", [])))
    conditions.pop("split", None)
    if len(wanted_splits) > 1:
        raise InputError("Train is never ranked against test. Choose one with --split.")
    directions = Directions(scores, [n for n, _ in metrics], lower_is_better, higher_is_better)

    panels = []
    for name, own_split in metrics:
        of_metric = scores.where({"metric": [name]} if name and "metric" in levels else {})
        chosen = _split(of_metric, wanted_splits[0] if wanted_splits else own_split)
        in_split = {"split": [chosen]} if chosen else {}
        if scores.attributes:
            directions.check_groups(name, of_metric.where(in_split))
        for group, own in _groups(of_metric.where(conditions), groupers):
            tested = own.where(in_split)
            if not len(tested.values):
                continue
            if name and (len(metrics) > 1 or "metric" in groupers):
                group = {"metric": name, **group}
            higher, sentence = directions.of(name, tested)
            panel = _panel(tested, name, group, higher, (sentence, *_split_note(scores, chosen)))
            if chosen != "train" and "train" in own.levels("split"):
                panel = _with_training(panel, tested, own.where({"split": ["train"]}))
            panels.append(panel)
    if not panels:
        asked = [f"{name}={','.join(levels)}" for name, levels in conditions.items()]
        raise InputError(f"No scores in {scores.name} have {listed(asked)}. Loosen --where.")
    return panels


def _metrics(
    scores: Scores, wanted: list[str], all_of_them: bool
) -> list[tuple[str | None, str | None]]:
    """Each metric to analyse, with the split if its name gave one."""
    known = scores.levels("metric")
    if not known:
        if len(wanted) > 1:
            raise InputError(f"{scores.name} holds one metric, so --metric takes one name for it.")
        return [(wanted[0] if wanted else scores.implied_metric, None)]
    if wanted:
        names = [part for name in wanted for part in ([name] if name in known else name.split(","))]
        return list(dict.fromkeys(_find_metric(name, scores) for name in names))
    if len(known) > 1 and not all_of_them:
        has_methods = any(scores.levels(factor)[1:] for factor in scores.factors)
        doubt = ""
        if not has_methods or not any(map(words.is_metric, known)):
            doubt = " If these are methods, add --layout wide."
        if has_methods and len(scores.levels("dataset")) == 1 and not scores.maximised:
            doubt = " If these are data sets, add --transpose."
        raise InputError(
            f"{scores.name} holds several metrics: {listed(known, most=60)}. Choose with --metric, "
            f"or take each in turn with --by metric.{doubt}"
        )
    return [(name, None) for name in known]


def _find_metric(name: str, scores: Scores) -> tuple[str, str | None]:
    """A metric by its own name or by its column's, such as 'metrics.val_acc' or 'acc_mean'."""
    known = scores.levels("metric")
    parts = [word for word in words.tokens(name) if word not in ("metrics", "summary")]
    split = next(filter(None, map(words.split_of, parts)), None)
    readings: list[tuple[list[str], str | None]] = [
        (parts, None),
        ([word for word in parts if word not in words.CENTRES], None),
    ]
    if split in scores.levels("split"):
        readings += [([w for w in own if not words.split_of(w)], split) for own, _ in readings]
    for own, named_split in readings if name not in known else []:
        alike = [metric for metric in known if list(words.tokens(metric)) == own]
        if len(alike) == 1:
            return alike[0], named_split
    return find_name("metric", name, known), None


def _split(scores: Scores, wanted: str | None) -> str | None:
    """The split that was asked for; by default the furthest from training that the metric has."""
    known = scores.levels("split")
    if wanted is None:
        return next((name for name in ("test", "validation", *known) if name in known), None)
    if not known and words.split_of(wanted) == "test":
        return None
    if not known:
        raise InputError(f"{scores.name} does not tell train from test scores. Leave out --split.")
    return find_name("split", words.split_of(wanted) or wanted, known)


def _split_note(scores: Scores, split: str | None) -> list[str]:
    if split is None or scores.levels("split") == ["test"]:
        return []
    return [f"Only the {'training' if split == 'train' else split} scores are compared."]


def _groups(scores: Scores, by: list[str]) -> list[tuple[dict[str, str], Scores]]:
    columns = [column for column in by if column != "metric"]
    if not columns or not len(scores.values):
        return [({}, scores)]
    groups = scores.groups(columns)
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
    return [
        ({column: scores.labels[column].at(rows[0]) for column in columns}, scores.at(rows))
        for rows in members
    ]


def _panel(
    scores: Scores, metric: str | None, group: dict[str, str], higher: Mask, notes: tuple[str, ...]
) -> Panel:
    folds = _arranged(scores, scores.values)
    values = mean_of_folds(folds)
    factors = _levels_within(scores, scores.factors, scores.factors)
    panel = Panel(
        values=values,
        datasets=tuple(scores.labels["dataset"].names),
        methods=_method_names(factors),
        factors={name: levels for name, levels in factors.items() if name not in group} or factors,
        attributes=_levels_within(scores, scores.attributes, ["dataset"]),
        metric=metric,
        higher_is_better=higher,
        group=group,
        decimals=scores.decimals.get(metric or "", scores.decimals.get("")),
        notes=notes,
    )
    if folds.shape[2] > 1:
        return _with_folds(panel, scores, folds)
    if scores.spreads is None or np.isnan(scores.spreads).all():
        return panel
    return replace(panel, spread=_arranged(scores, scores.spreads)[:, :, 0])


def _with_folds(panel: Panel, scores: Scores, folds: Floats) -> Panel:
    present = ~np.isnan(folds)
    paired = scores.paired and not _averages_own_runs(scores, present)
    counts = present.any(axis=1).sum(axis=1) if paired else present.sum(axis=2)
    panel = replace(
        panel,
        spread=spread_of_folds(folds, panel.values),
        decimals=None if panel.decimals is None else max(panel.decimals, 2),
        notes=(*panel.notes, note_of_means(counts, "fold" if "fold" in scores.labels else RUN)),
    )
    if not paired:
        # Runs that are not paired have no common slots, so only a recorded failure is missing.
        failed = _arranged(scores, np.isnan(scores.values) * 1.0) == 1
        if scores.paired and len(panel.datasets) > 1:
            failed &= present.any(axis=0)  # a wide table has empty cells for runs never made
        return replace(panel, values=np.where(failed.any(axis=2), np.nan, panel.values))
    per_repeat = None
    if "repeat" in scores.labels and "fold" in scores.labels:
        distinct_folds = first_rows(scores.groups(["dataset", "fold"]))
        per_repeat = np.bincount(scores.labels["dataset"].codes[distinct_folds]).astype(np.int64)
    return replace(panel, folds=folds, folds_per_repeat=per_repeat)


def _averages_own_runs(scores: Scores, present: Mask) -> bool:
    """Whether --average-repeats applies: methods differ in their repeats, but lack no fold."""
    if not scores.options.get("average_repeats") or "repeat" not in scores.labels:
        return False
    if (present == present[:, :1]).all():
        return False
    if "fold" not in scores.labels:
        return True
    scored = scores.at(np.flatnonzero(~np.isnan(scores.values)))
    runs = scored.groups(["dataset", *scores.factors, "repeat"])
    datasets = scored.labels["dataset"].codes[first_rows(runs)]
    return is_constant_within(np.bincount(runs), datasets)


def _with_training(panel: Panel, tested: Scores, trained: Scores) -> Panel:
    """Training scores go along for display, matched by name."""

    def frame(scores: Scores, means: Floats) -> pd.DataFrame:
        factors = _levels_within(scores, scores.factors, scores.factors)
        methods = pd.MultiIndex.from_arrays(list(factors.values()))
        return pd.DataFrame(means, scores.levels("dataset"), methods)

    train = frame(trained, mean_of_folds(_arranged(trained, trained.values)))
    return replace(panel, train=train.reindex_like(frame(tested, panel.values)).to_numpy(copy=True))


def _arranged(scores: Scores, numbers: Floats) -> Floats:
    """A number for each row, as data sets by methods by folds; NaN where there is no row."""
    datasets, methods = scores.labels["dataset"].codes, scores.groups(scores.factors)
    places = datasets * count_of(methods) + methods
    shape = [len(scores.labels["dataset"].names), count_of(methods), 1]
    if resamples := [name for name in ("repeat", "fold") if name in scores.labels]:
        # Each data set numbers its own folds from 0, the same for every method.
        folds = scores.groups(["dataset", *resamples])
        slots = occurrences(datasets[first_rows(folds)])
        shape[2] = count_of(slots)
        places = places * shape[2] + slots[folds]
    check_limit("cells", math.prod(shape), f"The table of {scores.name}")
    cells = np.full(math.prod(shape), np.nan)
    cells[places] = numbers
    return cells.reshape(shape)


def _levels_within(
    scores: Scores, columns: Sequence[str], keys: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    """The level in each column of every data set or method, which `keys` identify."""
    if len(keys) == 1 and list(columns) in ([], list(keys)):
        return {name: tuple(scores.labels[name].names) for name in columns}
    rows = first_rows(scores.groups(keys))
    return {name: scores.labels[name].of_rows(rows) for name in columns}


def _method_names(factors: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    varying = [levels for levels in factors.values() if len(set(levels)) > 1]
    names = tuple(map("/".join, zip(*(varying or factors.values()), strict=True)))
    if len(set(names)) < len(names):
        raise InputError(
            f"Two methods are both called '{max(names, key=names.count)}', because their levels "
            "hold a '/'. Rename one of the levels."
        )
    return names
