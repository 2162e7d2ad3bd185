"""Which of an input's tables are read, and what each is called."""

import re
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.keywords import as_names
from imbstats.questions import Choice, Question
from imbstats.reading.axes import Field, Records, cut, stacked
from imbstats.reading.formats import Grid, Loaded
from imbstats.reading.formats.spelling import find_name
from imbstats.reading.guess.tables import exports
from imbstats.reading.guess.tables.header import Headed, tables_in
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric
from imbstats.reading.labels import Labels
from imbstats.reading.options import ReadOptions


class Found:
    """One table with scores. Its number counts within its file."""

    def __init__(self, number: int, headed: Headed) -> None:
        self.number, self.headed, self.grid = str(number), headed, headed.grid
        self.records = exports.in_usual_terms(cut(headed.grid, headed.header, kind_of_metric))
        self.name = self.grid.headings[-1] if self.grid.headings else ""
        self.scored = [field for field in self.records.fields if field.is_numeric]
        titles = (field.title for field in self.records.fields[1:] if field.is_numeric)
        self.columns = frozenset(title for title in titles if not words.summary_kind(title))

    def row_names(self) -> set[str]:
        return set(next(field for field in self.records.fields if field.position).labels.names)

    def has_fractions(self) -> bool:
        cells = (name for field in self.scored for name in field.cells[:20].names())
        return len(self.records.lines) > 1 and any("." in cell for cell in cells)


class Chosen(NamedTuple):
    """The tables that are read, as one."""

    records: Records
    name: str
    """The name of the file, or what those of several files share."""
    halves: list[Field]
    """Where tables continue each other sideways, a field that tells them apart."""
    numbers: tuple[str, ...]
    header: str | None
    left_out: list[str]
    questions: list[Question]
    singly: list[Choice]
    """The choices that read one of the tables alone."""
    likely_decimal: str


def choose_tables(loaded: Loaded, options: ReadOptions) -> Chosen:
    """Those that flags name; by default all, if they are of one kind."""
    by_file = {file: list(grids) for file, grids in groupby(loaded.grids, lambda grid: grid.file)}
    by_name = by_file if len(by_file) > 1 else {loaded.name: loaded.grids}
    files = [_found(name, grids, options.get("header")) for name, grids in by_name.items()]
    questions, offered = [], max(files, key=len)
    wanted, tables = as_names(options.get("table")), [table for file in files for table in file]
    if wanted:
        tables = [table for file in files for name in wanted for table in _named(name, file)]
    elif not (options.get("sheet") or options.get("plain") or all(map(_are_one_kind, files))):
        groups = _groups(offered)
        tables = [table for table in tables if table.number == groups[0][0].number]
        if offered[0].grid.form != "nested" or sum(map(Found.has_fractions, offered)) != 1:
            text = f"Which of the {len(offered)} tables hold the comparison?"
            questions.append(Question("reading", text, tuple(map(_choice, groups))))
    if not all(table.headed.is_sure for table in tables):
        row = tables[0].headed.flag
        choices = Choice({"header": "0"}), Choice({"header": row})
        questions.append(
            Question("reading", f"Line {row} holds numbers. Is it the header?", choices)
        )
    numbers = tuple(dict.fromkeys(table.number for table in tables))
    headers = {table.headed.flag for table in tables if table.grid.header_rows is None}
    return Chosen(
        *_joined(tables),
        halves=_halves(tables),
        numbers=numbers if offered[1:] else (),
        header=headers.pop() if len(headers) == 1 and not offered[1:] else None,
        left_out=[table.name or table.number for table in offered if table.number not in numbers],
        questions=questions,
        singly=[] if wanted or options.get("sheet") else [_choice([table]) for table in offered],
        likely_decimal=tables[0].grid.likely_decimal,
    )


def _found(file: str, grids: list[Grid], header: int | str | None) -> list[Found]:
    found: list[Found] = []
    for headed in (table for grid in grids for table in tables_in(grid, header)):
        table = Found(len(found) + 1, headed)
        height = len(table.records.lines)
        if height * len(table.scored) > 1 or (height and len(grids) == 1):
            found.append(table)
    if not found:
        needed = "It needs a header, and rows with numbers."
        raise InputError(f"{file} holds no table of scores. {needed}")
    return found


def _named(name: str, tables: list[Found]) -> list[Found]:
    known = {key: None for table in tables for key in (table.number, *table.grid.headings)}
    name = find_name("table", name, list(known))
    return [t for t in tables if t.number == name] or [t for t in tables if name in t.grid.headings]


def _are_one_kind(tables: list[Found]) -> bool:
    is_derived = any(words.summary_kind(table.name) for table in tables)
    return len(tables) == 1 or (len({table.columns for table in tables}) == 1 and not is_derived)


def _groups(tables: list[Found]) -> list[list[Found]]:
    """Each table alone, the likeliest first; then those that continue each other."""
    best = max(tables, key=lambda t: (t.has_fractions(), len(t.columns) * len(t.records.lines)))
    sections = [list(run) for _, run in groupby(tables, lambda table: table.grid.headings)]
    sideways = [group for some in (*sections, tables) for group in _sideways(some)]
    alike = [list(run) for _, run in groupby(tables, lambda t: (t.columns, t.grid.headings[:-1]))]
    alike += [[other for other in tables if other.columns == table.columns] for table in tables]
    groups = [[best], *([table] for table in tables), *sideways, *filter(_are_one_kind, alike)]
    return list({tuple(group): group for group in groups}.values())


def _sideways(tables: list[Found]) -> list[list[Found]]:
    """The runs of tables that have other columns for mostly the same rows."""
    runs = [tables[:1]]
    for table in tables[1:]:
        rows, before = table.row_names(), runs[-1][0].row_names()
        is_same = 2 * len(rows & before) > len(rows | before)
        if is_same and all(table.columns.isdisjoint(other.columns) for other in runs[-1]):
            runs[-1].append(table)
        else:
            runs.append([table])
    return runs


def _halves(tables: list[Found]) -> list[Field]:
    kinds = [frozenset(t for t in table.columns if not words.kind_of_title(t)) for table in tables]
    if len(set(kinds)) < 2 or sum(map(len, set(kinds))) > len(frozenset.union(*kinds)):
        return []
    codes = np.repeat(list(map(kinds.index, kinds)), [len(t.records.lines) for t in tables])
    return [Field.of("half", Labels(codes, list(map(str, range(len(tables))))), "table")]


def _choice(tables: list[Found]) -> Choice:
    names = dict.fromkeys(table.name[:40] for table in tables if table.name)
    return Choice({"table": [table.number for table in tables]}, listed(names, 2))


def _joined(tables: list[Found]) -> tuple[Records, str]:
    """The tables as one, and their name. Words that all their names share become a title."""
    files, in_files = _without_shared([table.grid.file for table in tables])
    paths = {table.number: table.grid.headings for table in tables}
    namings = [{n: " ".join(path[-depth:]) for n, path in paths.items()} for depth in (1, 9)]
    namings.append({n: " ".join([*path, n]) for n, path in paths.items()})
    headings = next(naming for naming in namings if len(set(naming.values())) == len(paths))
    names, in_names = _without_shared([headings[table.number] for table in tables])
    levels = {"file": files, "sheet" if tables[0].grid.form == "sheet" else "table": names}
    records = stacked([table.records for table in tables], levels)
    above = [h for h in tables[0].grid.headings if all(h in path for path in paths.values())]
    titles = (*records.titles, in_names if tables[1:] else "", *reversed(above), in_files)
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
    for end, rest in ((0, slice(2, None)), (-1, slice(-2))):
        while min(map(len, split)) > 2 and len({pieces[end] for pieces in split}) == 1:
            if end == 0 and all(pieces[2].isdigit() for pieces in split):
                break  # the word says what the number counts
            shared.append(split[0][end])
            split = [pieces[rest] for pieces in split]
    short = list(map("".join, split))
    return short if all(short) else names, " ".join(shared).strip()
