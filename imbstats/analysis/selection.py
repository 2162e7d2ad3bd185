"""From everything that was read to the matrices that analyses look at."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from imbstats.analysis.direction import Direction, Directions
from imbstats.analysis.missing import mean_of_folds, spread_of_folds
from imbstats.analysis.panel import Floats, Panel
from imbstats.errors import InputError, listed
from imbstats.reading import Scores, words
from imbstats.reading.conditions import Conditions, find_name, parse_conditions
from imbstats.reading.limits import check_limit
from imbstats.reading.options import Names, as_names
from imbstats.reading.table import Ints, Mask, count_of, first_rows, groups_of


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
    columns = ["dataset", *scores.factors, *scores.attributes]
    filters = [
        *columns,
        *(name for name in ("metric", "split", "repeat", "fold") if name in scores.data),
    ]
    conditions = parse_conditions(where, "--where", {name: scores.levels(name) for name in filters})
    groupers = [find_name("column for --by", name, [*columns, "metric"]) for name in as_names(by)]
    wanted = as_names(metric) or conditions.get("metric")
    wanted_split = split or next(iter(conditions.pop("split", [])), None)
    metrics = _metrics(scores, wanted or [], "metric" in groupers)
    conditions.pop("metric", None)
    directions = Directions(
        scores, [name for name, _ in metrics], lower_is_better, higher_is_better
    )

    kept = _rows(scores, conditions)
    panels = []
    for name, own_split in metrics:
        in_metric = _rows(scores, {"metric": [name]} if name and "metric" in scores.data else {})
        split = _split(scores, wanted_split or own_split, in_metric)
        in_split = _rows(scores, {"split": [split]} if split else {})
        directions.check_groups(name, np.flatnonzero(in_metric & in_split))
        for group, rows in _groups(
            scores, kept & in_metric, [g for g in groupers if g != "metric"]
        ):
            if not in_split[rows].any():
                continue
            if name and (len(metrics) > 1 or "metric" in groupers):
                group = {"metric": name, **group}
            panel = _panel(scores, rows, in_split, name, group)
            higher, sentence = directions.of(name, rows[in_split[rows]])
            notes = (sentence, *_split_note(scores, split), *panel.notes)
            panels.append(replace(panel, higher_is_better=higher, notes=notes))
    if not panels:
        asked = [f"{name}={','.join(levels)}" for name, levels in conditions.items()]
        asked += [f"split={split}"] if split else []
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


def _split(scores: Scores, wanted: str | None, in_metric: Mask) -> str | None:
    """The split that was asked for; by default the furthest from training that the metric has."""
    known = scores.data["split"][in_metric].unique().tolist() if "split" in scores.data else []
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


def _codes(scores: Scores, column: str, rows: Ints) -> Ints:
    return scores.data[column].cat.codes.to_numpy()[rows].astype(np.intp)


def _rows(scores: Scores, conditions: Mapping[str, list[str]]) -> Mask:
    mask = np.ones(len(scores.data), dtype=bool)
    for column, levels in conditions.items():
        mask &= scores.data[column].isin(levels).to_numpy()
    return mask


def _groups(scores: Scores, mask: Mask, by: list[str]) -> list[tuple[dict[str, str], Ints]]:
    rows = np.flatnonzero(mask)
    groups = groups_of((_codes(scores, column, rows) for column in by), len(rows))
    members = np.split(rows[np.argsort(groups, kind="stable")], np.cumsum(np.bincount(groups))[:-1])
    return [
        ({column: str(scores.data[column].iloc[own[0]]) for column in by}, own)
        for own in members
        if len(own)
    ]


def _levels(scores: Scores, column: str, rows: Ints) -> tuple[str, ...]:
    return tuple(np.array(scores.levels(column), dtype=object)[_codes(scores, column, rows)])


def _panel(
    scores: Scores, rows: Ints, in_split: Mask, metric: str | None, group: dict[str, str]
) -> Panel:
    """Arrange rows as data sets by methods by folds; training rows go along for display."""
    is_train = _rows(scores, {"split": ["train"]})[rows] if "split" in scores.data else False
    own = rows[in_split[rows]]
    rows = np.concatenate([own, rows[is_train & ~in_split[rows]]])
    datasets = groups_of([_codes(scores, "dataset", rows)], len(rows))
    methods = groups_of((_codes(scores, name, rows) for name in scores.factors), len(rows))
    resamples = [name for name in ("repeat", "fold") if name in scores.data]
    slots = _slots(scores, rows, datasets, resamples)
    shape = tuple(count_of(codes[: len(own)]) for codes in (datasets, methods, slots))
    outer = tuple(map(count_of, (datasets, methods, slots)))  # with what only training rows have
    check_limit("cells", math.prod(outer), f"The table of {scores.name}")

    def cube(column: str, part: slice) -> Floats:
        cells = np.full(outer, np.nan)
        cells[datasets[part], methods[part], slots[part]] = scores.data[column].to_numpy()[
            rows[part]
        ]
        return cells[: shape[0], : shape[1], : shape[2]]

    tested, trained = slice(len(own)), slice(len(own), None)
    folds = cube("score", tested)
    dataset_rows, method_rows = (own[first_rows(codes[tested])] for codes in (datasets, methods))
    factors = {name: _levels(scores, name, method_rows) for name in scores.factors}
    decimals = scores.decimals.get(metric or "", scores.decimals.get(""))
    panel = Panel(
        values=mean_of_folds(folds),
        datasets=_levels(scores, "dataset", dataset_rows),
        methods=_method_names(factors),
        factors={name: levels for name, levels in factors.items() if name not in group} or factors,
        attributes={name: _levels(scores, name, dataset_rows) for name in scores.attributes},
        metric=metric,
        higher_is_better=np.ones(shape[0], dtype=bool),
        group=group,
        decimals=decimals,
        train=mean_of_folds(cube("score", trained)) if len(rows) > len(own) else None,
    )
    if shape[2] == 1:
        given = cube("spread", tested)[:, :, 0] if "spread" in scores.data else np.array(np.nan)
        return replace(panel, spread=None if np.isnan(given).all() else given)
    panel = replace(
        panel,
        spread=spread_of_folds(folds, panel.values),
        decimals=None if decimals is None else max(decimals, 2),
        notes=(_folds_note(folds, resamples, scores.paired),),
    )
    if not scores.paired:
        # Runs that are not paired have no common slots, so only a recorded failure is missing.
        failed = np.isnan(scores.data["score"].to_numpy()[own])
        panel.values[datasets[tested][failed], methods[tested][failed]] = np.nan
        return panel
    per_repeat = None
    if len(resamples) == 2:
        pairs = groups_of([datasets[tested], _codes(scores, "fold", own)], len(own))
        per_repeat = np.bincount(datasets[first_rows(pairs)]).astype(np.int64)
    return replace(panel, folds=folds, folds_per_repeat=per_repeat)


def _slots(scores: Scores, rows: Ints, datasets: Ints, resamples: list[str]) -> Ints:
    """Number each data set's folds from 0, the same for every method."""
    if not resamples:
        return np.zeros(len(rows), dtype=np.intp)
    folds = groups_of([datasets, *(_codes(scores, name, rows) for name in resamples)], len(rows))
    owners = pd.Series(datasets[first_rows(folds)])
    return owners.groupby(owners).cumcount().to_numpy()[folds]


def _method_names(factors: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    varying = [levels for levels in factors.values() if len(set(levels)) > 1]
    names = tuple(map("/".join, zip(*(varying or factors.values()), strict=True)))
    if len(set(names)) < len(names):
        raise InputError(
            f"Two methods are both called '{max(names, key=names.count)}', because their levels "
            "hold a '/'. Rename one of the levels."
        )
    return names


def _folds_note(folds: Floats, resamples: list[str], paired: bool) -> str:
    present = ~np.isnan(folds)
    counts = present.any(axis=1).sum(axis=1) if paired else present.sum(axis=2)
    counts = counts[counts > 0]
    fewest, most = (int(counts.min()), int(counts.max())) if counts.size else (0, 0)
    count = str(most) if fewest == most else f"{fewest} to {most}"
    return (
        f"Each score is the mean of {count} {'folds' if 'fold' in resamples else 'repeated runs'}."
    )
