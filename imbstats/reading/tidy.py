"""A table whose columns have roles, to one score a row."""

import re
from dataclasses import dataclass, field

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.cells import is_score, printed_decimals, text_of
from imbstats.reading.limits import check_limit
from imbstats.reading.names import SPREAD, Levels, free_name, levels_of_header
from imbstats.reading.options import ReadOptions
from imbstats.reading.roles import Roles
from imbstats.reading.scores import MEASURE, RESERVED
from imbstats.reading.table import (
    Column,
    Floats,
    Ints,
    Labels,
    Table,
    count_of,
    first_rows,
    groups_of,
    is_constant_within,
)


@dataclass
class Part:
    """The scores of one file or sheet."""

    table: Table
    keys: dict[str, Labels]
    """What tells one score from another: data set, factors, repeat, fold, split and metric."""
    attributes: dict[str, Labels]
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
    _check_named(table, columns)
    keys, attributes = _row_keys(roles, options)
    levels = _column_levels(roles, keys, {*keys, *attributes}, one_of_many)
    _check_distinct(table, columns, levels)
    paired = _number_repeats(roles, keys, options, notes)
    is_spread = levels.pop(SPREAD, [""] * len(columns))
    identity = list(zip(*levels.values(), strict=True)) or [()] * len(columns)
    deviations = {identity[j]: c for j, c in enumerate(columns) if is_spread[j]}
    kept = [j for j in range(len(columns)) if not is_spread[j]]
    for column in columns:
        _check_cells(table, column, keys)

    rows = len(table.lines)
    part = Part(
        table,
        {name: Labels(np.tile(k.codes, len(kept)), k.names) for name, k in keys.items()},
        {name: Labels(np.tile(a.codes, len(kept)), a.names) for name, a in attributes.items()},
        np.concatenate([columns[j].numbers.scores for j in kept]),
        paired=paired,
    )
    for name, level in levels.items():
        labels = Labels.of([level[j] or "-" for j in kept])
        part.keys[name] = Labels(np.repeat(labels.codes, rows), labels.names)
    pairs = [(columns[j], deviations.get(identity[j])) for j in kept]
    part.spreads = _spreads(pairs, part.scores, notes)
    for j in kept[:200]:
        _record_decimals(
            part, columns[j], levels["metric"][j] if "metric" in levels else None, keys
        )
    notes.insert(0, _description(roles, levels))
    return part


def _check_named(table: Table, columns: list[Column]) -> None:
    for column in columns:
        if not column.name:
            row = int(np.argmax(column.cells != ""))
            raise InputError(
                f"{table.place(row)}: column {column.position} holds '{text_of(column.cells[row])}' "
                "but has no name. Name it in the header, or check the row for a stray separator, "
                "such as a decimal comma in a comma-separated file."
            )


def _row_keys(roles: Roles, options: ReadOptions) -> tuple[dict[str, Labels], dict[str, Labels]]:
    keys: dict[str, Labels] = {}
    for role in ("dataset", "repeat", "fold", "split", "metric"):
        if columns := roles.of(role):
            keys[role] = _joined(columns)
            if role == "dataset" and "" in keys[role].names:
                row = int(np.argmax(keys[role].codes == keys[role].names.index("")))
                raise InputError(
                    f"{roles.table.place(row)}: the data set has no name. Name it, or remove the "
                    "row if it is a summary."
                )
    if "split" in keys:
        keys["split"] = keys["split"].renamed([words.split_of(n) or n for n in keys["split"].names])
    if "dataset" in keys and not options.get("dataset_column"):
        resamples = words.resamples_in(keys["dataset"].names) or {}
        if resamples and not (resamples.keys() - {"dataset"}) & keys.keys():
            labels = keys.pop("dataset")
            keys |= {role: labels.renamed(names) for role, names in resamples.items()}
    for column in roles.of("factor"):
        labels = column.labels.renamed([name or "none" for name in column.labels.names])
        keys[free_name(_short(column.name) or "method", set(keys))] = labels
    described = roles.of("attribute") + (roles.of("dataset") if roles.of("dataset")[1:] else [])
    attributes: dict[str, Labels] = {}
    for column in described:
        attributes[free_name(_short(column.name) or "group", {*keys, *attributes})] = column.labels
    if {"metric", "dataset"} <= keys.keys() and len(keys["metric"].names) > 1:
        if is_constant_within(keys["metric"].codes, keys["dataset"].codes):
            attributes[MEASURE] = keys.pop("metric")
    return keys, attributes


def _short(name: str) -> str:
    return re.sub(r"^(params\.|config\.|tags\.|param_|Key_)", "", name)


def _joined(columns: list[Column]) -> Labels:
    if len(columns) == 1:
        return columns[0].labels
    groups = groups_of((column.labels.codes for column in columns), len(columns[0].cells))
    names = ["/".join(c.labels.at(row) for c in columns) for row in first_rows(groups).tolist()]
    return Labels(groups, []).renamed(names)


def _column_levels(
    roles: Roles, keys: dict[str, Labels], taken: set[str], one_of_many: bool
) -> Levels:
    table, columns = roles.table, roles.of("score")
    headers = [column.header for column in columns]
    names = [column.name for column in columns]
    counts_up = any(names == [str(i + base) for i in range(len(names))] for base in (0, 1))
    corner = words.role_of(table.columns[0].name)
    if counts_up and len(names) > 1 and len(table.level_names) == 1:
        if corner in ("fold", "repeat", "seed") and table.columns[0] not in roles.of(
            "fold", "repeat"
        ):
            return {"fold" if corner == "fold" else "repeat": names}
        if one_of_many and roles.across == "method" and "repeat" not in keys:
            return {"repeat": names}
    levels = levels_of_header(headers, table.level_names, roles.across, taken)
    if "metric" in levels and len(set(levels["metric"])) == 1:
        if "metric" in keys or words.is_generic(levels["metric"][0]) or not levels["metric"][0]:
            del levels["metric"]
    if clash := levels.keys() & keys.keys():
        raise InputError(
            f"{table.origin}: both a column and the header of {listed(names, 4)} give the "
            f"{min(clash)}. Name the one column of scores with --score-column, or add "
            "--layout wide if these are methods."
        )
    return levels


def _check_distinct(table: Table, columns: list[Column], levels: Levels) -> None:
    seen: dict[tuple[str, ...], Column] = {}
    for j, column in enumerate(columns):
        earlier = seen.setdefault(tuple(level[j] for level in levels.values()), column)
        if earlier is not column:
            raise InputError(
                f"{table.origin}: '{column.title}' names both column {earlier.position} and "
                f"column {column.position}. Rename one of them, or remove it."
            )


def _check_cells(table: Table, column: Column, keys: dict[str, Labels]) -> None:
    if not column.numbers.bad.any():
        return
    row = int(column.numbers.bad.argmax())
    text = text_of(column.cells[row])
    whose = ", ".join(labels.at(row) for labels in keys.values())
    place = f"{table.place(row)}: '{text[:60]}' under {column.title}" + f" ({whose})" * bool(whose)
    if is_score(text) and re.search(r"\d[.,]\d{3}", text):
        raise InputError(
            f"{place} may have a decimal mark or a thousands separator. "
            "Say which the decimal mark is with --decimal ',' or --decimal '.'."
        )
    raise InputError(
        f"{place} is not a finite number. Correct it, or empty the cell and choose a rule with "
        f"--missing. If the column holds no scores, add --ignore-column '{column.title}'."
    )


def _number_repeats(
    roles: Roles, keys: dict[str, Labels], options: ReadOptions, notes: list[str]
) -> bool:
    """Number rows that nothing tells apart as repeats. Returns whether methods share resamples."""
    table = roles.table
    rows = len(table.lines)
    if not keys:
        keys["dataset"] = Labels.of([str(row + 1) for row in range(rows)])
    groups = groups_of((labels.codes for labels in keys.values()), rows)
    factors = [labels.codes for name, labels in keys.items() if name not in RESERVED]
    if count_of(groups) == rows:
        return _shares_resamples(keys, factors, rows)
    sizes = np.bincount(groups)
    if not options.get("average_repeats") and (sizes.min() < sizes.max() or "fold" in keys):
        first, second = np.flatnonzero(groups == sizes.argmax())[:2].tolist()
        whose = ", ".join(labels.at(first) for labels in keys.values())
        raise InputError(
            f"{table.origin}: {table.row_word}s {table.lines[first]} and {table.lines[second]} both "
            f"hold {whose}. Remove or rename one; name the column that tells them apart with "
            "--dataset-column, --method-column or --repeat-column; or add --average-repeats if "
            "they are repeated runs."
        )
    occurrence = _occurrence(groups, sizes)
    if "repeat" in keys:
        occurrence = groups_of([keys["repeat"].codes, occurrence], rows)
    keys["repeat"] = Labels(occurrence, [str(i + 1) for i in range(count_of(occurrence))])
    notes.append(
        f"Up to {sizes.max()} rows hold the same data set and method, and no column tells them "
        "apart: they are taken as repeated runs, and averaged."
    )
    return not factors


def _shares_resamples(keys: dict[str, Labels], factors: list[Ints], rows: int) -> bool:
    """Whether methods share their seeds. If each run drew its own, number the runs instead."""
    if "repeat" not in keys or not any(codes.any() for codes in factors):
        return True
    others = {name: labels.codes for name, labels in keys.items() if name != "repeat"}
    shared = [codes for name, codes in others.items() if name in RESERVED]
    if count_of(groups_of([*shared, keys["repeat"].codes], rows)) < rows:
        return True
    cells = groups_of(others.values(), rows)
    occurrence = _occurrence(cells, np.bincount(cells))
    keys["repeat"] = Labels(occurrence, [str(i + 1) for i in range(count_of(occurrence))])
    return not occurrence.any()


def _occurrence(groups: Ints, sizes: Ints) -> Ints:
    """How many earlier rows each row's group has."""
    order = np.argsort(groups, kind="stable")
    occurrence = np.empty_like(groups)
    occurrence[order] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return occurrence


def _spreads(
    pairs: list[tuple[Column, Column | None]], scores: Floats, notes: list[str]
) -> Floats | None:
    """Deviations from a column of their own, from ± parts or from brackets."""
    if all(other is None and column.numbers.spreads is None for column, other in pairs):
        return None
    absent = np.full(len(pairs[0][0].cells), np.nan)

    def joined(arrays: list[Floats | None]) -> Floats:
        return np.concatenate([absent if array is None else array for array in arrays])

    spreads = joined([other.numbers.scores if other else c.numbers.spreads for c, other in pairs])
    brackets = joined([column.numbers.brackets for column, _ in pairs])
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


def _record_decimals(
    part: Part, column: Column, metric: str | None, keys: dict[str, Labels]
) -> None:
    if metric is None and "metric" in keys:
        labels = keys["metric"]
        samples = {
            name: list(map(text_of, column.cells[labels.codes == code][:50]))
            for code, name in enumerate(labels.names[:200])
        }
    else:
        samples = {metric or "": column.sample}
    for name, texts in samples.items():
        part.decimals[name] = most_decimals([printed_decimals(texts), part.decimals.get(name, 0)])


def most_decimals(counts: list[int | None]) -> int | None:
    """The largest count, or None if any scores were not rounded."""
    return None if None in counts else max(count or 0 for count in counts)


def _description(roles: Roles, levels: Levels) -> str:
    """The layout in a sentence or two."""
    layout = {
        "method": "wide table",
        "metric": "long table",
        "dataset": "table with methods in rows",
    }
    nouns = {"dataset": "data sets", "factor": "methods", "metric": "metrics"}
    parts = [
        f"{nouns.get(role, role + 's')} in {listed(_called(column) for column in columns)}"
        for role in ("dataset", "factor", "repeat", "fold", "split", "metric", "attribute")
        if (columns := roles.of(role))
    ]
    scores = roles.of("score")
    across = [name for name in levels if name != "metric" or len(set(levels[name])) > 1]
    if roles.across == "metric":
        parts.append(f"scores in {listed((_called(column) for column in scores), 6)}")
    else:
        parts.append(f"{len(scores)} columns of scores" + f", by {listed(across)}" * bool(across))
    sentence = f"Read as a {layout[roles.across]}: {'; '.join(parts)}."
    unused = [c.title for c in roles.of("ignored") if c.position]
    return sentence + (f" Not used: {listed(unused)}." if unused else "")


def _called(column: Column) -> str:
    if column.name:
        return f"'{column.name}'"
    return column.title if column.position else "the index"
