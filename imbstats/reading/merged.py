"""Merged cells: labels that stand once, at the top of the rows that they belong to."""

from dataclasses import replace

import numpy as np

from imbstats.array_types import Ints
from imbstats.reading import words
from imbstats.reading.roles import rises_within
from imbstats.reading.table import Column, Table


def filled_down(table: Table) -> Table:
    """Repeat such labels in the leading columns, and the descriptions that are merged with them."""
    columns = list(table.columns)
    for j in range(len(columns) - 2):
        column = columns[j]
        if column is not table.columns[j] or _numbers_the_rows(column):
            continue
        tops = _tops_of_blocks(column)
        if tops is None:
            break
        inner = next((c for c in columns[j + 1 :] if not _describes(c, tops)), None)
        if inner is None or not (_is_label(inner, tops) or rises_within(table, inner, tops)):
            break
        stop = columns.index(inner)
        for i, other in enumerate(columns[j:], j):
            if (i < stop or words.role_of(other.name) == "descriptor") and _describes(other, tops):
                columns[i] = replace(other, cells=other.cells[tops])
    return replace(table, columns=columns)


def _numbers_the_rows(column: Column) -> bool:
    return not column.position and not column.name and column.is_numeric


def _tops_of_blocks(column: Column) -> Ints | None:
    """For each row, the row that holds its label; None unless the cells look merged."""
    if "" not in column.sample:
        return None
    codes = column.labels.codes
    filled = ~column.labels.among([""])
    if not filled[0] or (filled[1:] & (codes[1:] == codes[:-1])).any():
        return None
    sizes = np.diff(np.flatnonzero(filled), append=len(filled))
    may_be_scores = column.is_numeric and not words.role_of(column.name)
    if may_be_scores and (sizes.min() < 2 or words.is_metric(column.name)):
        return None  # Their gaps are missing scores.
    return np.repeat(np.flatnonzero(filled), sizes)


def _describes(column: Column, tops: Ints) -> bool:
    """Whether each block has one value in the column, at its top or all the way down."""
    codes = column.labels.codes
    return bool((column.labels.among([""]) | (codes == codes[tops])).all())


def _is_label(column: Column, tops: Ints) -> bool:
    """Whether a column tells the rows of a block apart. Numbers must be the same in each block."""
    is_named = words.role_of(column.name) in words.NAMING_ROLES or words.resample_in(column.name)
    if not column.is_numeric or not column.name or is_named:
        return True
    return bool(tops.any() and len(column.labels.names) == np.bincount(tops).max())
