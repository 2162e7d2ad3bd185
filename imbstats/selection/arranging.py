"""From scores in rows to a panel: data sets by methods, with their folds averaged."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.reading import (
    Scores,
    check_limit,
    count_of,
    first_rows,
    is_constant_within,
    occurrences,
)
from imbstats.selection.folds import mean_of_folds, with_folds
from imbstats.selection.panel import Design, Panel


class _Places(NamedTuple):
    """Where each row of the scores lies in an array of data sets by methods by folds."""

    shape: tuple[int, int, int]
    flat: Ints

    @classmethod
    def of(cls, scores: Scores) -> _Places:
        datasets, methods = scores.labels["dataset"].codes, scores.groups(scores.factors)
        flat, depth = datasets * count_of(methods) + methods, 1
        if axes := _resampling_axes(scores):
            # Each data set numbers its own folds from 0, the same for every method.
            folds = scores.groups(["dataset", *axes])
            slots = occurrences(datasets[first_rows(folds)])
            depth = count_of(slots)
            flat = flat * depth + slots[folds]
        shape = len(scores.labels["dataset"].names), count_of(methods), depth
        check_limit("cells", math.prod(shape), f"The table of {scores.name}")
        return cls(shape, flat)

    def filled(self, numbers: Floats) -> Floats:
        """The array of a number for each row; NaN where there is no row."""
        cells = np.full(math.prod(self.shape), np.nan)
        cells[self.flat] = numbers
        return cells.reshape(self.shape)


def panel_of(
    scores: Scores, metric: str | None, group: dict[str, str], higher: Mask, notes: tuple[str, ...]
) -> Panel:
    """The panel of one metric's scores in one split."""
    places = _Places.of(scores)
    folds = places.filled(scores.values)
    factors = _levels_within(scores, scores.factors, scores.factors)
    panel = Panel(
        values=folds[:, :, 0],
        datasets=tuple(scores.labels["dataset"].names),
        methods=_method_names(factors),
        factors={name: levels for name, levels in factors.items() if name not in group} or factors,
        attributes=_levels_within(scores, scores.attributes, ["dataset"]),
        metric=metric,
        higher_is_better=higher,
        group=group,
        decimals=scores.decimals.get(metric or "", scores.decimals.get("")),
        failures=_failures(scores, places),
        notes=notes,
    )
    if folds.shape[2] > 1:
        return _with_design(panel, scores, places, folds)
    if scores.spreads is None or np.isnan(scores.spreads).all():
        return panel
    return replace(panel, spread=places.filled(scores.spreads)[:, :, 0])


def _failures(scores: Scores, places: _Places) -> NDArray[np.object_] | None:
    if (failures := scores.failures) is None:
        return None
    words = np.array(failures.names, dtype=object)
    (rows,) = (words != "")[failures.codes].nonzero()
    cells = np.full(places.shape[:2], "", dtype=object)
    cells.put(places.flat[rows] // places.shape[2], words[failures.codes[rows]])
    return cells


def _with_design(panel: Panel, scores: Scores, places: _Places, folds: Floats) -> Panel:
    """Add the folds or runs, and what the names of their axes tell of how they were made."""
    axes, present = _resampling_axes(scores), ~np.isnan(folds)
    design: Design = "folds" if "fold" in axes else "runs" if "run" in axes else "seeds"
    lost = places.filled(np.isnan(scores.values).astype(float)) == 1
    if scores.paired and len(panel.datasets) > 1:
        # A wide table has empty cells for runs that a method never made.
        has_failed = False if panel.failures is None else (panel.failures != "")[..., None]
        lost &= present.any(axis=0) | has_failed
    panel = replace(
        panel,
        design=design,
        paired=scores.paired and design != "runs" and not _averages_own_runs(scores, present),
        lost=lost,
        decimals=None if panel.decimals is None else max(panel.decimals, 2),
    )
    if design == "folds" and len(axes) > 1:
        distinct_folds = first_rows(scores.groups(["dataset", "fold"]))
        per_repeat = np.bincount(scores.labels["dataset"].codes[distinct_folds]).astype(np.int64)
        panel = replace(panel, folds_per_repeat=per_repeat)
        if any(len(scores.levels(axis)) > 1 for axis in ("seed", "run")):
            seeds = np.fmax.reduce(places.filled(scores.groups(axes[:-1]).astype(float)), axis=1)
            panel = replace(panel, seeds=np.nan_to_num(seeds).astype(np.int64))
    return with_folds(panel, folds)


def _resampling_axes(scores: Scores) -> list[str]:
    return [name for name in ("repeat", "seed", "run", "fold") if name in scores.labels]


def _averages_own_runs(scores: Scores, present: Mask) -> bool:
    """Whether --average-repeats applies: methods differ in their repeats, but lack no fold."""
    repeats = [axis for axis in _resampling_axes(scores) if axis != "fold"]
    if not scores.options.get("average_repeats") or not repeats:
        return False
    if (present == present[:, :1]).all():
        return False
    if "fold" not in scores.labels:
        return True
    scored = scores.at(np.flatnonzero(~np.isnan(scores.values)))
    runs = scored.groups(["dataset", *scores.factors, *repeats])
    datasets = scored.labels["dataset"].codes[first_rows(runs)]
    return is_constant_within(np.bincount(runs), datasets)


def with_training(panel: Panel, tested: Scores, trained: Scores) -> Panel:
    """Training scores go along for display, matched by name."""
    means = mean_of_folds(_Places.of(trained).filled(trained.values))
    padded = np.pad(means, (0, 1), constant_values=np.nan)  # for names without training scores

    def matched(columns: Sequence[str]) -> list[int]:
        wanted, known = (
            zip(*_levels_within(scores, columns, columns).values(), strict=True)
            for scores in (tested, trained)
        )
        positions = {levels: position for position, levels in enumerate(known)}
        return [positions.get(levels, -1) for levels in wanted]

    return replace(panel, train=padded[np.ix_(matched(["dataset"]), matched(tested.factors))])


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
