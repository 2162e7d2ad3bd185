"""Rows that hold no results: repeated headers, headings, footnotes and summaries."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from imbstats.array_types import Mask
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.cells import is_missing, is_score, text_of
from imbstats.reading.merged import filled_down
from imbstats.reading.options import ReadOptions
from imbstats.reading.summary_rows import only_means, summary_rows
from imbstats.reading.table import Table, count_of


def clean_rows(table: Table, options: ReadOptions, notes: list[str]) -> Table:
    """The table with only the rows that hold results, each with all its labels."""
    table = _aligned_header(table)
    if table.columns[0].position:  # a frame's rows are all meant as results
        rows = len(table.lines)
        table = table.with_rows(~_repeated_headers(table))
        remarks = _remarks(table)
        texts = [
            text
            for row in np.flatnonzero(remarks).tolist()
            if (text := " ".join(_texts(table, row)))
        ]
        if texts:
            notes.append(
                f"Left out as text without scores: {listed((repr(t[:60]) for t in texts), 5)}."
            )
        inner = remarks[: np.flatnonzero(~remarks).max(initial=0)].any()
        has_sections = bool(inner) or len(remarks) < rows
        table = replace(table.with_rows(~remarks), has_sections=has_sections, remarks=tuple(texts))
    if len(table.lines):
        table = only_means(filled_down(table), notes)
        table = table.with_rows(~summary_rows(table, options, notes))
    if not len(table.lines):
        raise InputError(f"{table.origin} has a header but no results. Add a row per data set.")
    return table


def _aligned_header(table: Table) -> Table:
    """Shift a header that has no corner, as R and printed DataFrames write it."""
    first, last = table.columns[0], table.columns[-1]
    if not first.position or last.name or not last.is_numeric or "" in last.sample:
        return table
    names = [column.name for column in table.columns[:-1]]
    row_names = not first.is_numeric or count_of(first.labels.codes) == len(first.cells)
    names_first = words.role_of(first.name) and not (
        first.is_numeric and not table.columns[1].is_numeric
    )
    if not all(names) or not row_names or names_first:
        return table
    headers = [("",) * len(first.header), *(column.header for column in table.columns)]
    columns = [replace(c, header=header) for c, header in zip(table.columns, headers, strict=False)]
    return replace(table, columns=columns)


def _repeated_headers(table: Table) -> Mask:
    """Where files were joined end to end, or a long table continues on a new page."""
    repeated = np.zeros(len(table.lines), dtype=bool)
    for level in range(len(table.level_names)):
        named = [column for column in table.columns if column.header[level]]
        rows = np.arange(len(table.lines))
        for column in named:
            cells = column.cells[rows]
            same = cells == column.header[level]
            rows = rows[same | (cells == "") if level < len(column.header) - 1 else same]
        if len(named) > 1:
            repeated[rows] = True
    return repeated


def _remarks(table: Table) -> Mask:
    """Headings and footnotes: text with no score beside it that is unlike a data set's name."""
    rows = np.arange(len(table.lines))
    for column in table.columns[:0:-1]:
        if column.is_numeric and len(rows):
            rows = rows[column.cells[rows] == ""]
    remarks = np.zeros(len(table.lines), dtype=bool)
    # Commas cut a footnote into several cells, and a row of units may hold dashes.
    for end in (range(len(remarks))[:1], range(len(remarks))[:-20:-1]):
        rows = np.union1d(rows, list(takewhile(lambda row: _has_no_score(table, row), end)))
    rows = rows.astype(np.intp)
    if len(rows) in (0, len(table.lines)):
        return remarks
    first = table.columns[0].labels
    scored = np.unique(np.delete(first.codes, rows))
    most_words = max(len(first.names[code].split()) for code in scored.tolist())
    names_rows = sum(not column.is_numeric for column in table.columns[1:]) == 0
    for row in rows.tolist():
        cells = _texts(table, row)
        is_prose = len(first.at(row).split()) > most_words or bool(
            re.search(r"^[#*†%]|:", first.at(row))
        )
        is_prose = is_prose and not any(map(is_missing, cells[1:]))
        is_alone = len(cells) == 1 and not names_rows and first.codes[row] not in scored
        remarks[row] = is_prose or is_alone or not re.search(r"\w", "".join(cells))
    return remarks


def _texts(table: Table, row: int) -> list[str]:
    return [cell for column in table.columns if (cell := str(column.cells[row]).strip())]


def _has_no_score(table: Table, row: int) -> bool:
    return not any(is_score(text_of(column.cells[row])) for column in table.columns)
