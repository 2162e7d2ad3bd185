"""Which of an input's tables are read, and what each is called."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from imbstats.errors import InputError, listed
from imbstats.keywords import as_names
from imbstats.questions import Choice, Question
from imbstats.reading.conditions import find_name
from imbstats.reading.formats import Grid, Loaded
from imbstats.reading.guess import exports, words
from imbstats.reading.guess.header import find_header, header_flag, stated_header, tables_in
from imbstats.reading.options import ReadOptions
from imbstats.reading.records import Records, cut, stacked

FEWEST_SCORES = 2


class Found(NamedTuple):
    """One table with scores. Its number counts within its file."""

    number: str
    grid: Grid
    header: range
    is_sure: bool
    records: Records

    @property
    def columns(self) -> frozenset[str]:
        scored = (field.title for field in self.records.fields[1:] if field.is_numeric)
        return frozenset(title for title in scored if not words.summary_kind(title))

    @property
    def rows(self) -> frozenset[str]:
        return frozenset(next(f for f in self.records.fields if f.position).labels.names)


class Chosen(NamedTuple):
    """The tables that are read, as one."""

    records: Records
    numbers: tuple[str, ...]
    header: str | None
    name: str
    """The name of the file, or what those of several files share."""
    left_out: list[str]
    questions: list[Question]
    singly: list[Choice]
    """The choices that read one of the tables alone."""
    likely_decimal: str


def choose_tables(loaded: Loaded, options: ReadOptions) -> Chosen:
    """Those that flags name; by default all, if they are of one kind."""
    files = [_found(list(own), options) for _, own in groupby(loaded.grids, lambda g: g.file)]
    if not files or not all(files):
        names = list(dict.fromkeys(grid.file for grid in loaded.grids))
        name = names[files.index([])] if files[1:] else loaded.name
        raise InputError(
            f"{name} holds no table of scores. It needs a header, and rows with numbers."
        )
    questions, offered = [], max(files, key=len)
    if wanted := as_names(options.get("table")):
        tables = [table for own in files for name in wanted for table in _named(name, own)]
    elif options.get("sheet") or options.get("plain") or all(map(_are_one_kind, files)):
        tables = [table for own in files for table in own]
    else:
        groups = _groups(offered)
        numbers = [table.number for table in groups[0]]
        tables = [table for own in files for table in own if table.number in numbers]
        if offered[0].grid.form != "nested" or sum(map(_has_fractions, offered)) != 1:
            text = f"Which of the {len(offered)} tables hold the comparison?"
            questions.append(Question("reading", text, tuple(map(_choice, groups))))
    if not all(table.is_sure for table in tables):
        row = header_flag(tables[0].grid, tables[0].header)
        text = f"Line {row} holds numbers. Is it the header?"
        choices = Choice({"header": "0"}), Choice({"header": row})
        questions.append(Question("reading", text, choices))
    chosen = dict.fromkeys(table.number for table in tables)
    headers = {header_flag(t.grid, t.header) for t in tables if t.grid.header_rows is None}
    records, name = _joined(tables)
    return Chosen(
        records,
        tuple(chosen) if offered[1:] else (),
        headers.pop() if len(headers) == 1 and not offered[1:] else None,
        name,
        [t.grid.name or f"table {t.number}" for t in offered if t.number not in chosen],
        questions,
        [] if wanted or options.get("sheet") else [_choice([table]) for table in offered],
        tables[0].grid.likely_decimal,
    )


def _found(grids: list[Grid], options: ReadOptions) -> list[Found]:
    stated, found = options.get("header"), list[Found]()
    for grid in grids if stated is not None else [t for g in grids for t in tables_in(g)]:
        if stated is not None and grid.header_rows is None:
            header, is_sure = stated_header(grid, stated), True
        elif located := find_header(grid):
            header, is_sure = located
        else:
            continue
        try:
            records = exports.in_usual_terms(cut(grid, header))
        except InputError:
            if len(grids) == 1:
                raise
            continue
        scored = [field for field in records.fields if field.is_numeric]
        if len(grids) == 1 or len(scored) * len(records.lines) >= FEWEST_SCORES:
            found.append(Found(str(len(found) + 1), grid, header, is_sure, records))
    return found


def _named(name: str, tables: list[Found]) -> list[Found]:
    if found := [table for table in tables if table.number == name]:
        return found
    known = [*(t.number for t in tables), *{h: 0 for t in tables for h in t.grid.headings}]
    heading = find_name("table", name, known)
    return [table for table in tables if heading in (table.number, *table.grid.headings)]


def _are_one_kind(tables: list[Found]) -> bool:
    is_derived = any(words.summary_kind(table.grid.name) for table in tables)
    return len(tables) == 1 or (len({table.columns for table in tables}) == 1 and not is_derived)


def _has_fractions(table: Found) -> bool:
    fields = table.records.fields
    return len(table.records.lines) > 1 and any(
        (f.numbers % 1 > 0).any() or "." in "".join(f.sample) for f in fields if f.is_numeric
    )


def _groups(tables: list[Found]) -> list[list[Found]]:
    """Tables that continue each other, downwards or sideways, and then each table alone."""
    groups = [list(own) for _, own in groupby(tables, lambda t: (t.columns, t.grid.headings[:-1]))]
    for columns in dict.fromkeys(table.columns for table in tables):
        groups.append([table for table in tables if table.columns == columns])
    for _, beside in groupby(tables, lambda table: table.grid.headings):
        groups.append(list(beside))
    sideways: list[list[Found]] = []
    for table in tables:
        last = sideways[-1] if sideways else []
        is_same = last and 2 * len(table.rows & last[0].rows) > len(table.rows | last[0].rows)
        if is_same and not any(table.columns & other.columns for other in last):
            last.append(table)
        else:
            sideways.append([table])
    groups = [own for own in groups if _are_one_kind(own) or _are_disjoint(own)]
    groups = [[table] for table in tables] + sideways + groups
    distinct = list({tuple(table.number for table in own): own for own in groups}.values())
    best = max(distinct[: len(tables)], key=lambda own: (_has_fractions(own[0]), _size(own[0])))
    return [best, *(own for own in distinct if own is not best)]


def _are_disjoint(tables: list[Found]) -> bool:
    return sum(len(t.columns) for t in tables) == len({c for t in tables for c in t.columns})


def _size(table: Found) -> int:
    return len(table.columns) * len(table.records.lines)


def _choice(tables: list[Found]) -> Choice:
    names = [table.grid.name for table in tables]
    text = listed([name[:40] for name in dict.fromkeys(filter(None, names))], 2)
    return Choice({"table": [table.number for table in tables]}, text)


def _joined(tables: Sequence[Found]) -> tuple[Records, str]:
    """The tables as one. Words that all their names share become a title."""
    files, in_files = _without_shared([table.grid.file for table in tables])
    paths = {table.number: table.grid.headings for table in tables}
    for depth in (1, 9):
        headings = {number: " ".join(path[-depth:]) for number, path in paths.items()}
        if len(set(headings.values())) == len(headings):
            break
    else:
        headings = {number: f"{heading} {number}".strip() for number, heading in headings.items()}
    if len({table.grid.file for table in tables}) == len(tables) > 1:
        headings = dict.fromkeys(headings, "")
    names, in_names = _without_shared([headings[table.number] for table in tables])
    kind = "sheet" if tables[0].grid.form == "sheet" else "table"
    records = stacked([table.records for table in tables], {"file": files, kind: names})
    above = [h for h in tables[0].grid.headings if all(h in path for path in paths.values())]
    titles = (*records.titles, in_names * bool(tables[1:]), *reversed(above), in_files)
    return replace(records, titles=tuple(filter(None, titles))), in_files or "all"


def _without_shared(names: list[str]) -> tuple[list[str], str]:
    """Names without the words that all start or end with, and those words.

    >>> _without_shared(["res_SVM_acc", "res_k_NN_acc"])
    (['SVM', 'k_NN'], 'res acc')
    """
    if len(set(names)) == 1:
        return names, names[0]
    split = [re.split(r"([_\s/:]+|(?<!\d)[-.]+|[-.]+(?!\d))", name) for name in names]
    shared = []
    for end in (0, -1):
        while min(map(len, split)) > 2 and len({own[end] for own in split}) == 1:
            if all(own[2 if end == 0 else -3].isdigit() for own in split) and end == 0:
                break  # the word says what the number counts
            shared.append(split[0][end])
            split = [own[2:] if end == 0 else own[:-2] for own in split]
    short = ["".join(own) for own in split]
    return short if all(short) else names, " ".join(shared).strip()
