"""A table whose columns have roles, to one score a row."""

import re
from dataclasses import dataclass, field

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.cells import printed_decimals
from imbstats.reading.checks import (
    check_cells,
    check_deviation,
    check_distinct,
    check_named,
    check_numbered_columns,
    check_rows_named,
)
from imbstats.reading.limits import check_limit
from imbstats.reading.metrics import directions_of
from imbstats.reading.names import SPREAD, Levels, free_name, levels_of_header
from imbstats.reading.options import ReadOptions
from imbstats.reading.repeats import Keys, joined, number_repeated_rows
from imbstats.reading.roles import KEYS, Roles
from imbstats.reading.runs import failed_runs, places
from imbstats.reading.scores import MEASURE, RESERVED
from imbstats.reading.table import Column, Labels, Table, is_constant_within, sampled

METRICS_WITH_DECIMALS = 200


@dataclass
class Part:
    """The scores of one file or sheet."""

    table: Table
    keys: Keys
    """What tells one score from another: data set, factors, repeat, fold, split and metric."""
    attributes: Keys
    scores: Floats
    spreads: Floats | None = None
    decimals: dict[str, int | None] = field(default_factory=dict)
    paired: bool = True

    @property
    def factors(self) -> list[str]:
        return [name for name in self.keys if name not in RESERVED]


def tidy(roles: Roles, options: ReadOptions, one_of_many: bool, notes: list[str]) -> Part:
    """List the scores with the levels that their row and their column give them."""
    table, columns = roles.table, roles.of("score")
    check_limit("scores", len(columns) * len(table.lines), table.origin)
    check_named(table, columns)
    keys = _row_keys(roles, notes)
    attributes = _attributes(roles, keys)
    levels = _column_levels(roles, keys, {*keys, *attributes}, one_of_many)
    check_distinct(table, columns, levels)
    if not options.get("pattern") and not {"fold", "repeat", "seed"} & {*keys, *levels}:
        check_numbered_columns(table, levels)
    paired = number_repeated_rows(table, keys, bool(options.get("average_repeats")), notes)
    is_spread = levels.pop(SPREAD, [""] * len(columns))
    identity = list(zip(*levels.values(), strict=True)) or [()] * len(columns)
    deviations = {identity[j]: c for j, c in enumerate(columns) if is_spread[j]}
    kept = [j for j in range(len(columns)) if not is_spread[j]]
    scores = np.array([column.numbers.scores for column in columns])
    if (failed := failed_runs(roles, options)).any():
        scores[:, failed] = np.nan
        notes.append(
            f"Runs whose status is not a success count as missing: {places(roles, failed)} "
            "(--ignore-column with the status column's name keeps their scores)."
        )
    check_cells(table, columns, scores, keys)

    rows = len(table.lines)
    part = Part(
        table,
        {name: Labels(np.tile(k.codes, len(kept)), k.names) for name, k in keys.items()},
        {name: Labels(np.tile(a.codes, len(kept)), a.names) for name, a in attributes.items()},
        (scores[kept] if deviations else scores).ravel(),
        paired=paired,
    )
    for name, level in levels.items():
        labels = Labels.of([level[j] or "-" for j in kept])
        part.keys[name] = Labels(np.repeat(labels.codes, rows), labels.names)
    pairs = [(columns[j], deviations.get(identity[j])) for j in kept]
    for column, deviation in pairs:
        if deviation:
            check_deviation(table, column, deviation)
    if deviations:
        notes.append(f"Read as deviations: {listed((c.title for c in deviations.values()), 4)}.")
    part.spreads = _spreads(pairs, part.scores, notes)
    part.decimals = _decimals(part, [column for column, _ in pairs])
    if len(levels) > 1 or (levels and roles.across not in levels):
        notes.append(f"The header gives the {listed(levels)}.")
    return part


def _row_keys(roles: Roles, notes: list[str]) -> Keys:
    keys = {
        role: joined([column.labels for column in columns])
        for role in RESERVED
        if role in KEYS and (columns := roles.of(role))
    }
    if "split" in keys:
        keys["split"] = keys["split"].renamed([words.split_of(n) or n for n in keys["split"].names])
    if "dataset" in keys:
        # A further column, such as a sub-task's, may have gaps.
        main = min(roles.of("dataset"), key=lambda c: words.role_of(c.name) != "dataset")
        check_rows_named(roles.table, main.labels, "data set")
        resamples = words.resamples_in(keys["dataset"].names) or {}
        is_new = resamples and not (resamples.keys() - {"dataset"}) & keys.keys()
        if is_new and "dataset" not in roles.flagged:
            labels = keys.pop("dataset")
            keys |= {role: labels.renamed(names) for role, names in resamples.items()}
            notes.append(
                f"Rows named like '{labels.names[0]}' are folds or repeats, not data sets "
                "(--dataset-column makes them data sets)."
            )
    for column in roles.of("factor"):
        labels = _factor(column, roles)
        keys[free_name(_short(column.name) or "method", set(keys))] = labels
    if not keys:
        keys["dataset"] = Labels.of([str(row + 1) for row in range(len(roles.table.lines))])
        notes.append("No column names the rows, so each row is taken for a data set.")
    return keys


def _factor(column: Column, roles: Roles) -> Labels:
    """pandas writes the level None as an empty cell; such a level recurs as the others do."""
    labels = column.labels
    if "" in labels.names and roles.of("factor") == [column]:
        sizes = np.bincount(labels.codes)
        if 2 * sizes[labels.names.index("")] <= sizes.max():
            check_rows_named(roles.table, labels, "method")
    return labels.renamed([name or "none" for name in labels.names])


def _attributes(roles: Roles, keys: Keys) -> Keys:
    """What describes the data sets. A metric that each has of its own moves here from `keys`."""
    ids = roles.of("dataset")
    attributes: Keys = {}
    for column in roles.of("attribute") + (ids if len(ids) > 1 else []):
        name = free_name(_short(column.name) or "group", {*keys, *attributes})
        attributes["name" if name == "dataset2" else name] = column.labels
    metrics, datasets = keys.get("metric"), keys.get("dataset")
    is_own = metrics and datasets and is_constant_within(metrics.codes, datasets.codes)
    if is_own and len(keys["metric"].names) > 1:
        attributes[MEASURE] = keys.pop("metric")
    return attributes


def _short(name: str) -> str:
    return re.sub(r"^(params\.|config\.|tags\.|param_|Key_)", "", name)


def _column_levels(roles: Roles, keys: Keys, taken: set[str], one_of_many: bool) -> Levels:
    table, columns = roles.table, roles.of("score")
    names = [column.name for column in columns]
    if words.counts_up(names) and len(table.level_names) == 1:
        # aeon and tsml write "Resamples:" or "folds:" in the corner, above the data sets.
        corner = words.role_of(table.columns[0].name)
        are_runs = one_of_many
        if roles.across == "metric":  # 1, 2, 3 with no mean beside them may be horizons
            are_runs = names[0] == "0" or bool(roles.of("summary"))
        if corner == "resamples" or (are_runs and "repeat" not in keys):
            return {"repeat": names}
    # With the data sets in the rows and the methods in the files' names, F1, F2, ... are folds.
    lacks_folds = one_of_many and roles.across == "method" and keys.keys() == {"dataset"}
    if lacks_folds and words.abbreviates_folds(names):
        return {"fold": [name[1:] for name in names]}
    levels = levels_of_header([c.header for c in columns], table.level_names, roles.across, taken)
    only, *others = set(levels.get("metric", [""]))
    is_plain_score = words.is_generic(only) and not directions_of(only)
    is_unnamed = is_plain_score or only.lower() in ("", *words.CENTRES)
    if not others and ("metric" in keys or is_unnamed):
        levels.pop("metric", None)
    if clash := levels.keys() & keys.keys():
        raise InputError(
            f"{table.origin}: both a column and the header of {listed(names, 4)} give the "
            f"{min(clash)}. Name the one column of scores with --score-column, or add "
            "--layout wide if these are methods."
        )
    return levels


def _spreads(
    pairs: list[tuple[Column, Column | None]], scores: Floats, notes: list[str]
) -> Floats | None:
    """Deviations from a column of their own, from ± parts or from brackets."""
    if all(other is None and column.numbers.spreads is None for column, other in pairs):
        return None
    absent = np.full(len(pairs[0][0].cells), np.nan)

    def chained(arrays: list[Floats | None]) -> Floats:
        return np.concatenate([absent if array is None else array for array in arrays])

    spreads = chained([other.numbers.scores if other else c.numbers.spreads for c, other in pairs])
    brackets = chained([column.numbers.brackets for column, _ in pairs])
    given = brackets[~np.isnan(brackets)]
    if given.size:
        # Ranks and counts of failures stand in brackets too.
        counts = (given % 0.5 == 0).all() and (given >= 1).all()
        if counts or 2 * given.size < np.isfinite(scores).sum() or np.isfinite(spreads).any():
            notes.append("Numbers in brackets look like counts or ranks, and are left out.")
        else:
            notes.append("Numbers in brackets are taken as standard deviations.")
            spreads = brackets
    return spreads if np.isfinite(spreads).any() else None


def _decimals(part: Part, columns: list[Column]) -> dict[str, int | None]:
    """The decimals printed for each metric."""
    rows = len(part.table.lines)
    has_text = any(column.is_text for column in columns)
    metrics = part.keys.get("metric")
    decimals = {}
    for name in metrics.names[:METRICS_WITH_DECIMALS] if metrics else [""]:
        own = np.flatnonzero(metrics.among([name])) if metrics else np.arange(len(part.scores))
        some = own[sampled(len(own))].tolist() if has_text else []
        cells = (columns[i // rows].cells[i % rows] for i in some)
        decimals[name] = printed_decimals(part.scores[own] if metrics else part.scores, cells)
    return decimals


def most_decimals(counts: list[int | None]) -> int | None:
    """The largest count, or None if any scores were not rounded."""
    return None if None in counts else max(count or 0 for count in counts)
