"""Building a printed table column by column."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from imbstats.layout.model import Cell, Column, RowGroup


class Filled(NamedTuple):
    """A column with its cells."""

    column: Column
    cells: Sequence[Cell]


def filled(column: Column, texts: Iterable[str], bold: Iterable[bool] | None = None) -> Filled:
    cell = cache(Cell)  # A long column repeats itself, and equal cells can be one.
    if bold is None:
        return Filled(column, list(map(cell, texts)))
    emphasised = zip(texts, bold, strict=True)
    return Filled(column, [cell(text, "bold" if strong else "") for text, strong in emphasised])


def side_by_side(
    columns: Sequence[Filled], keys: Sequence[tuple[str, str]] | None = None
) -> tuple[list[Column], list[RowGroup]]:
    """Columns to rows. A run of equal keys is a row group, titled by the key's first part."""
    rows = list(zip(*(each.cells for each in columns), strict=True))
    keyed = zip(keys or [("", "")] * len(rows), rows, strict=True)
    groups = []
    last_title = ""
    for (title, _), members in groupby(keyed, key=lambda entry: entry[0]):
        groups.append(RowGroup("" if title == last_title else title, [row for _, row in members]))
        last_title = title
    return [each.column for each in columns], groups
