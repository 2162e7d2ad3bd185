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
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.spreads import rows_of_spreads
from imbstats.reading.summaries import is_mean_of, summary_names, sums_up
from imbstats.reading.table import Column, Table, count_of

COLUMNS_TESTED = 12


def clean_rows(table: Table, options: ReadOptions, notes: list[str]) -> Table:
    """The table with only the rows that hold results, each with all its labels."""
    table = _aligned_header(table)
    if table.columns[0].position:  # a frame's rows are all meant as results
        rows = len(table.lines)
        table = table.with_rows(~_repeated_headers(table))
        remarks = _remarks(table, notes)
        inner = remarks[: np.flatnonzero(~remarks).max(initial=0)].any()
        table = replace(table.with_rows(~remarks), has_sections=bool(inner) or len(remarks) < rows)
    if len(table.lines):
        table = _only_means(filled_down(table), notes)
        table = table.with_rows(~_summaries(table, options, notes))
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


def _remarks(table: Table, notes: list[str]) -> Mask:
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
    texts = []
    for row in rows.tolist():
        cells = [cell for c in table.columns if (cell := str(c.cells[row]).strip())]
        text = " ".join(cells)
        is_prose = len(first.at(row).split()) > most_words or bool(
            re.search(r"^[#*†%]|:", first.at(row))
        )
        is_prose = is_prose and not any(map(is_missing, cells[1:]))
        is_alone = len(cells) == 1 and not names_rows and first.codes[row] not in scored
        if is_prose or is_alone or not re.search(r"\w", text):
            remarks[row] = True
            texts += [repr(text[:60])] if text else []
    if texts:
        notes.append(f"Left out as text without scores: {listed(texts, 5)}.")
    return remarks


def _has_no_score(table: Table, row: int) -> bool:
    return not any(is_score(text_of(column.cells[row])) for column in table.columns)


def _only_means(table: Table, notes: list[str]) -> Table:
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


def _summaries(table: Table, options: ReadOptions, notes: list[str]) -> Mask:
    first = next((c for c in table.columns if not c.is_numeric), table.columns[0])
    has_datasets = any(words.role_of(column.name) == "dataset" for column in table.columns)
    summary = np.zeros(len(table.lines), dtype=bool)
    keep = as_names(options.get("keep"))
    found = []
    for column in (column for column in table.columns if column.is_text):
        role = words.role_of(column.name)
        is_kind = column is first and words.is_kind_of_method(column.name)
        of_methods = role == "factor" or is_kind or bool(options.get("transpose"))
        is_inner = column in table.columns[1:2] and not column.name
        names_rows = column in (first, table.columns[0]) or role in words.NAMING_ROLES or is_inner
        if names_rows and not (of_methods and has_datasets):
            for name, rows in _summary_rows(table, column, of_methods, options).items():
                summary |= rows
                found.append(name)
        if names_rows and of_methods and not has_datasets:
            spreads = [name for name in _spread_rows(table, column) if name not in keep]
            summary |= column.labels.among(spreads)
            found += spreads
    last = np.flatnonzero(~summary)[-1:]
    if len(last) and _is_mean_row(table, ~summary) and first.labels.at(last[0]) not in keep:
        summary[last] = True
        found.insert(0, first.labels.at(last[0]) or "the last row")
    if found:
        names = listed(dict.fromkeys(found))
        notes.append(f"Left out as summary rows: {names} (--keep NAME keeps one).")
    return summary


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


def _summary_rows(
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
    if not suspects or not (scores := _score_columns(table)):
        return suspects
    others = ~np.any(list(suspects.values()), axis=0)
    matrix = np.array([score.numbers.scores for score in scores])
    return {
        name: rows
        for name, rows in suspects.items()
        if sums_up(
            name,
            matrix[:, rows].ravel(),
            # In a long table, a name has many rows, which no one set of others matches.
            matrix[:, others] if rows.sum() == 1 else np.empty((matrix[:, rows].size, 0)),
            is_last=not others[rows.argmax() :].any(),
            is_method=of_methods,
            origin=table.origin,
        )
    }


def _is_measure(name: str) -> bool:
    return words.is_named_metric(name) and name.lower() != "f1"  # F1 is a test function too
