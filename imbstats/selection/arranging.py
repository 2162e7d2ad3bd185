"""From scores in rows to a panel: data sets by methods, with their folds averaged."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.reading import Scores
from imbstats.reading.limits import check_limit
from imbstats.reading.repeats import occurrences
from imbstats.reading.table import count_of, first_rows, is_constant_within
from imbstats.selection.folds import mean_of_folds, note_of_means, spread_of_folds
from imbstats.selection.panel import Panel


def panel_of(
    scores: Scores, metric: str | None, group: dict[str, str], higher: Mask, notes: tuple[str, ...]
) -> Panel:
    """The panel of one metric's scores in one split."""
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
    resample = "fold" if "fold" in scores.labels else "repeated run"
    panel = replace(
        panel,
        resample=resample,
        spread=spread_of_folds(folds, panel.values),
        decimals=None if panel.decimals is None else max(panel.decimals, 2),
        notes=(*panel.notes, note_of_means(counts, resample)),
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


def with_training(panel: Panel, tested: Scores, trained: Scores) -> Panel:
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
