"""Rows that sum up the others, such as Avg and W/T/L."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.cells import is_missing
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.spreads import rows_of_spreads
from imbstats.reading.summaries import are_mean_ranks, is_mean_of, summary_names, sums_up
from imbstats.reading.table import Column, Table

COLUMNS_TESTED = 12
MOST_FOOTER_ROWS = 5


def only_means(table: Table, notes: list[str]) -> Table:
    """Where each data set has a row for its mean, its deviation, its best run and so on."""
    for column in table.columns[1:4]:
        kinds = set() if column.is_numeric else set(column.sample)
        means = [kind for kind in kinds if "".join(words.tokens(kind)) in words.CENTRES]
        if len(means) == 1 and len(kinds) > 1 and all(map(words.is_summary, kinds)):
            others = [name for name in column.labels.names if name != means[0]]
            notes.append(f"Only the rows of {means[0]} are read, not those of {listed(others)}.")
            rest = replace(table, columns=[other for other in table.columns if other is not column])
            return rest.with_rows(column.labels.codes == column.labels.names.index(means[0]))
    return table


def summary_rows(table: Table, options: ReadOptions, notes: list[str]) -> Mask:
    first = next((c for c in table.columns if not c.is_numeric), table.columns[0])
    has_datasets = any(words.role_of(column.name) == "dataset" for column in table.columns)
    summary = np.zeros(len(table.lines), dtype=bool)
    keep = as_names(options.get("keep"))
    found = []
    for column in (column for column in table.columns if column.is_text):
        role = words.role_of(column.name)
        of_methods = _names_methods(column, first, options)
        names_rows = column in (first, table.columns[0]) or role in words.NAMING_ROLES
        names_rows = names_rows or _is_inner_label(table, column)
        if names_rows and not (of_methods and has_datasets):
            for name, rows in _named_summaries(table, column, of_methods, options).items():
                summary |= rows
                found.append(name)
        if names_rows and of_methods and not has_datasets:
            spreads = [name for name in _spread_rows(table, column) if name not in keep]
            summary |= column.labels.among(spreads)
            found += spreads
    below = (
        []
        if _names_methods(first, first, options)
        else _rows_below_the_mean(table, summary, first, keep)
    )
    for row in below:
        summary[row] = True
        found.append(first.labels.at(row))
    last = np.flatnonzero(~summary)[-1:]
    if len(last) and _is_mean_row(table, ~summary) and first.labels.at(last[0]) not in keep:
        summary[last] = True
        found.insert(0, first.labels.at(last[0]) or "the last row")
    if found:
        names = listed(dict.fromkeys(found))
        notes.append(f"Left out as summary rows: {names} (--keep NAME keeps one).")
    return summary


def _names_methods(column: Column, first: Column, options: ReadOptions) -> bool:
    is_kind = column is first and words.is_kind_of_method(column.name)
    return words.role_of(column.name) == "factor" or is_kind or bool(options.get("transpose"))


def _is_inner_label(table: Table, column: Column) -> bool:
    """A second column without a name, or one of levels such as 96, 192 and Avg."""
    if column not in table.columns[1:3] or words.role_of(column.name):
        return False
    if not column.name:
        return column is table.columns[1]
    levels = set(column.sample)
    recur = 2 * len(levels) <= len(column.sample)
    return recur and column.is_numeric and bool(summary_names(list(levels), []))


def _rows_below_the_mean(table: Table, summary: Mask, names: Column, keep: list[str]) -> list[int]:
    """A few rows that follow the mean of all the data sets are ranks, or else in doubt."""
    means = [row for row in np.flatnonzero(summary).tolist() if _is_centre(names.labels.at(row))]
    # A second mean closes a second block of data sets.
    for mean in means if len(means) == 1 else []:
        below = [row for row in range(mean, len(summary))[:100] if not summary[row]]
        is_foot = 0 < len(below) <= min(MOST_FOOTER_ROWS, mean)
        if not is_foot or not _is_mean_row(table, np.arange(len(summary)) <= mean):
            break
        footer = [row for row in below if names.labels.at(row) not in keep]
        scores = np.array([column.numbers.scores for column in _score_columns(table)])
        for row in footer:
            if not are_mean_ranks(scores[:, row]):
                name = names.labels.at(row)
                raise InputError(
                    f"{table.place(row)}: '{name}' stands below the mean of the other rows. If it "
                    f"holds results, add --keep '{name}'; if it is a summary, remove it."
                )
        return footer
    return []


def _is_centre(name: str) -> bool:
    parts = set(words.tokens(name))
    return bool(parts & words.CENTRES) and not parts & {"rank", "ranks", "ranking"}


def _has_own_names(table: Table, column: Column, rows: Mask) -> bool:
    """Whether another column names data sets in these rows alone, as under the task Sum."""
    for other in table.columns:
        if other is not column and words.role_of(other.name) == "dataset":
            own = set(other.labels.of_rows(np.flatnonzero(rows)))
            are_names = not any(is_missing(name) or words.is_summary(name) for name in own)
            if are_names and not other.labels.among(own)[~rows].any():
                return True
    return False


def _spread_rows(table: Table, column: Column) -> list[str]:
    names = column.labels.names
    if len(names) < len(table.lines) or not (scores := _score_columns(table)[:COLUMNS_TESTED]):
        return []
    return rows_of_spreads(names, np.column_stack([score.numbers.scores for score in scores]))


def _is_mean_row(table: Table, rows: Mask) -> bool:
    """Whether the last of these rows is the mean of the others, whatever it is called."""
    scores = _score_columns(table)
    if len(scores) < 2:
        return False
    matrix = np.array([score.numbers.scores for score in scores[:COLUMNS_TESTED]])[:, rows]
    return is_mean_of(matrix[:, -1], matrix[:, :-1])


def _score_columns(table: Table) -> list[Column]:
    return [c for c in table.columns[1:] if c.is_numeric and not words.role_of(c.name)]


def _named_summaries(
    table: Table, column: Column, of_methods: bool, options: ReadOptions
) -> dict[str, Mask]:
    labels = column.labels
    keep = as_names(options.get("keep"))
    names = summary_names(labels.names, keep)
    if "std" in names:  # the percentiles of pandas' describe
        below = labels.names[labels.names.index("std") :]
        names += [name for name in below if re.fullmatch(r"[\d.]+%", name) and name not in keep]
    if not of_methods and words.role_of(column.name) != "factor":
        foot = list(takewhile(words.is_footer, reversed(labels.names[1:])))
        if foot and any(map(_is_measure, labels.names[: -len(foot)][:20])):
            foot = [name for name in foot if not words.is_metric(name)]  # one metric of several
        names += [name for name in foot if name not in names + keep][::-1]
    suspects = {name: labels.codes == labels.names.index(name) for name in names}
    suspects = {
        name: rows
        for name, rows in suspects.items()
        if "sum" not in name.lower() or not _has_own_names(table, column, rows)
    }
    if not suspects or not (scores := _score_columns(table)):
        return suspects
    others = ~np.any(list(suspects.values()), axis=0)
    matrix = np.array([score.numbers.scores for score in scores])
    return {
        name: rows
        for name, rows in suspects.items()
        if _is_mean_of_those_above(name, rows, matrix, others)
        or sums_up(
            name,
            matrix[:, rows].ravel(),
            # In a long table, a name has many rows, which no one set of others matches.
            matrix[:, others] if rows.sum() == 1 else np.empty((matrix[:, rows].size, 0)),
            is_last=not others[rows.argmax() :].any(),
            is_method=of_methods,
            origin=table.origin,
        )
    }


def _is_mean_of_those_above(name: str, rows: Mask, matrix: Floats, others: Mask) -> bool:
    """The mean of the baselines may stand above the method that is proposed."""
    row = int(rows.argmax())
    above = matrix[:, :row][:, others[:row]]
    return _is_centre(name) and rows.sum() == 1 and is_mean_of(matrix[:, row], above)


def _is_measure(name: str) -> bool:
    return words.is_named_metric(name) and name.lower() != "f1"  # F1 is a test function too
