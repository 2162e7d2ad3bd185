"""Faults in a table's names and cells, each refused with its place and its remedy."""

import re

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.reading import words
from imbstats.reading.cells import is_score, text_of
from imbstats.reading.names import Levels
from imbstats.reading.repeats import Keys
from imbstats.reading.table import Column, Labels, Table


def check_named(table: Table, columns: list[Column]) -> None:
    for column in columns:
        if not column.name:
            row = int(np.argmax(column.cells != ""))
            raise InputError(
                f"{table.place(row)}: '{text_of(column.cells[row])}' stands in {column.title}, "
                "which has no name. Name it in the header, or check the row for a stray "
                "separator, such as a decimal comma in a comma-separated file."
            )


def check_rows_named(table: Table, labels: Labels, what: str) -> None:
    if "" in labels.names:
        row = int(np.argmax(labels.codes == labels.names.index("")))
        raise InputError(
            f"{table.place(row)}: the {what} has no name. Name it, or remove the row if it is "
            "a summary. Deviations belong in the cells of their scores, as in 85.3 ± 1.2."
        )


def check_distinct(table: Table, columns: list[Column], levels: Levels) -> None:
    seen: dict[tuple[str, ...], Column] = {}
    identities = list(zip(*levels.values(), strict=True)) or [()] * len(columns)
    for identity, column in zip(identities, columns, strict=True):
        earlier = seen.setdefault(identity, column)
        if earlier is not column:
            raise InputError(
                f"{table.origin}: '{column.title}' names both column {earlier.position} and "
                f"column {column.position}. Rename one of them, or remove it."
            )


def check_numbered_columns(table: Table, levels: Levels) -> None:
    """Refuse to make methods of a header row that only counts 1, 2, 3, ... and has no name."""
    unnamed = [name for name in levels if name in ("group", "method")]
    for name in unnamed if len(levels) > 1 else []:
        names = list(dict.fromkeys(levels[name]))
        if len(names) > 2 and (words.counts_up(names) or words.abbreviates_folds(names)):
            letter = names[0].rstrip("01")
            remedy = (
                "Head them 'Fold 1', 'Fold 2', ... if they are folds, or else 'k=1', 'k=2', ..."
            )
            if name == "method":
                remedy = f"Add --pattern '{letter}{{fold}}' or --pattern '{letter}{{setting}}'."
            raise InputError(
                f"{table.origin}: a row of the header counts from {names[0]} to {names[-1]}, and "
                f"may number folds or the methods' settings. {remedy}"
            )


def check_cells(table: Table, columns: list[Column], scores: Floats, keys: Keys) -> None:
    """Refuse the first cell that is no score. `scores` are those of all the columns."""
    for column in columns:
        if column.is_text and "metric" not in keys:
            _check_percent(table, column)
    bad = np.isinf(scores)
    if not bad.any():
        return
    column = columns[int(bad.argmax()) // len(table.lines)]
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


def _check_percent(table: Table, column: Column) -> None:
    """A spreadsheet stores 85% as 0.85, unless it was typed as text."""
    if "%" not in "".join(column.sample):
        return
    scores = column.numbers.scores
    for row in np.flatnonzero((scores > 0) & (scores <= 1)).tolist():
        if "%" not in (text := text_of(column.cells[row])):
            raise InputError(
                f"{table.place(row)}: '{text}' under {column.title} looks like a fraction, but "
                "other cells there are in percent. Put them in one unit."
            )


def check_deviation(table: Table, column: Column, deviation: Column) -> None:
    """'SVM_std' is a method on standardised data if it scores about as 'SVM' does."""
    scores, spreads = column.numbers.scores, deviation.numbers.scores
    is_bare = words.CENTRES.isdisjoint(words.tokens(column.title))
    if is_bare and (np.abs(spreads - scores) < 0.2 * np.abs(scores)).mean() > 0.8:
        raise InputError(
            f"{table.origin}: '{deviation.title}' is named like the deviation of '{column.title}', "
            f"but is about as large. Rename it if it is a method, or add --ignore-column "
            f"'{deviation.title}'."
        )
