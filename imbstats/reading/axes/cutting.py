"""A grid, cut below its header into fields, with merged cells filled in."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from imbstats.array_types import Mask
from imbstats.reading.axes.fields import Field, Records
from imbstats.reading.formats import Cells, Grid
from imbstats.reading.formats.spelling import is_bold, is_missing, is_score, text_of
from imbstats.reading.labels import Labels

# Merged names are looked for in this many leading columns.
_STUB_WIDTH = 4


def cut(grid: Grid, header: range, is_heading: Callable[[str], object]) -> Records:
    """The table whose header stands in these rows of the grid."""
    body = grid.cells[header.stop :]
    is_filled = (body.codes > 0) | ~np.isnan(body.numbers)
    remarks = _remarks(body, is_filled, is_heading) if grid.header_rows is None else {}
    keep = np.asarray(is_filled.any(axis=1))
    keep[list(remarks)] = False
    kept = slice(None) if keep.all() else keep
    rows = [[re.sub(r"^Unnamed: \d.*", "", c) for c in grid.cells[i].names()] for i in header]
    fields = [
        Field(body[kept, j], "", (), "index" if j < grid.index_columns else "column", j + 1)
        for j, has_cells in enumerate(np.asarray(is_filled[kept].any(axis=0)).tolist())
        if has_cells or (rows and rows[-1][j])
    ]
    header_names = _put_headers(fields, [[row[f.position - 1] for f in fields] for row in rows])
    _fill_merged(fields[:-1][:_STUB_WIDTH])
    fields = [part for field in fields for part in _untupled(field)]
    texts = {
        row: text for row, text in sorted(remarks.items()) if text.isalpha() or not is_missing(text)
    }
    if texts and (under := np.searchsorted(list(texts), np.flatnonzero(keep))).any():
        sections = Labels(under, []).renamed(["", *texts.values()])
        fields.insert(0, Field.of("section", sections, "section"))
    above = [" ".join(filter(None, grid.cells[i, :20].names())) for i in range(header.start)]
    return Records(
        fields,
        grid.lines[header.stop :][kept],
        Labels.same(grid.origin, int(keep.sum())),
        grid.form,
        grid.header_names if any(grid.header_names) else header_names,
        tuple(filter(None, (*reversed(above), *grid.titles))),
        tuple(texts.values()),
        grid.footer,
    )


def _remarks(body: Cells, is_filled: Mask, is_heading: Callable[[str], object]) -> dict[int, str]:
    """The rows that hold a single text, and those at the end that hold only words."""
    counts = is_filled.sum(axis=1, dtype=np.int32)
    single = np.flatnonzero(counts == 1).tolist() if counts.max(initial=0) > 1 else []
    remarks = {i: text for i in single if not is_score(text := max(body[i].names()))}
    rows = np.flatnonzero(counts > 1)
    if remarks and len(rows) and not (len(remarks) > 1 and min(remarks) < rows[0]):
        # Unless headings part all the rows, a text that is like the names is one without scores.
        names = body[rows[:200], 0].names()
        longest, repeat = max(len(name.split()) for name in names), len(set(names)) < len(names)
        for i, text in list(remarks.items()):
            is_name = is_filled[i, 0] and _is_name(body.texts[body.codes[i, 0]], longest)
            if is_name and not repeat and not is_heading(text):
                del remarks[i]
    for i in map(int, rows[::-1]):
        row = body[i].names()
        is_full = counts[i] == counts.max() and len(row[0].split()) < 3
        is_marked = row[0] and _is_name(row[0], 2) and not any(" " in cell for cell in row[1:])
        if is_full or is_marked or any(map(is_score, row)):
            break
        if not all(map(is_missing, row[1:])):
            remarks[i] = ", ".join(filter(None, row))
    return remarks


def _is_name(text: str, most_words: int) -> bool:
    is_plain = text[0].isalnum() and not text.endswith(":") and not is_bold(text)
    return is_plain and len(text.split()) <= most_words


def _put_headers(fields: list[Field], rows: list[list[str]]) -> tuple[str, ...]:
    """Give each field its header and title. What stands before each header row is returned."""
    is_scored = [field.is_numeric and field.kind != "index" for field in fields]
    if not any(map(any, rows)):
        rows = [[f"column {f.position}" if f.is_numeric else "" for f in fields]]
    stub = is_scored.index(True) if any(is_scored) else 0
    while rows[1:] and stub < len(fields) - 1:
        # Numbers that are names have no span above them, or stand under a name of their own.
        is_alone = not rows[-1][stub] and any(rows[-1][stub:]) and _may_name(fields[stub])
        if not is_alone and any(row[stub] for row in rows[:-1]):
            break
        stub += 1
    # pandas gives the names of the index a row of their own.
    index_names = rows.pop() if rows[1:] and not any(rows[-1][max(stub, 1) :]) else None
    stub = max(stub, sum(map(bool, index_names or [])))
    names = tuple(_last(row[:stub]) for row in rows)
    for depth, row in enumerate(rows[:-1]):
        for j in range(stub + 1, len(fields)):
            if not row[j] and all(upper[j] == upper[j - 1] for upper in rows[:depth]):
                row[j] = row[j - 1] if any(lower[j] for lower in rows[depth:]) else ""
    if rows[1:] and max(Counter(filter(None, rows[-1][stub:])).values(), default=0) < 2:
        rows[-1] = list(map(_last, zip(*rows[-2:], strict=True)))  # a name may span the rows
    if not rows[1:]:
        rows[0][stub:] = _qualified(rows[0][stub:])
    titles: set[str] = set()
    for j, (field, header) in enumerate(zip(fields, zip(*rows, strict=True), strict=True)):
        name = index_names[j] if index_names else _last(header)
        field.header = (*[""] * (len(rows) - 1), name) if j < stub else header
        # --role has the names 'rows' and 'columns' for other axes.
        title = re.sub(r"^(rows|columns\d*)$", r"\1_", "/".join(filter(None, field.header)))
        field.title = title if title and title not in titles else f"column {field.position}"
        titles.add(field.title)
    return names


def _last(cells: Sequence[str]) -> str:
    return next(filter(None, reversed(cells)), "")


def _qualified(names: list[str]) -> list[str]:
    """A name that follows several others, as in 'A, std, B, std', belongs to each."""
    counts = Counter(names)
    return names[:1] + [
        f"{left} {name}" if name and counts[name] > 1 == counts[left] else name
        for left, name in pairwise(names)
    ]


def _fill_merged(leading: list[Field]) -> None:
    """Let a leading name that stands once for several rows hold for each of them."""
    if leading and leading[0].is_numeric and "" not in leading[0].cells[:50].names():
        leading = leading[1:]  # the rows' numbers
    for j, field in enumerate(leading[:-1] if leading and _may_name(leading[0]) else []):
        gaps = field.labels.among([""])
        if inner := [other for other in leading[j + 1 :] if _tells_apart(other, gaps)]:
            rows, cycle = np.flatnonzero(~gaps), np.cumsum(inner[0].labels.codes == 0) - 1
            # The name stands above its rows, or anywhere in their cycle of levels.
            is_centred = gaps[0] and np.array_equal(cycle[rows], np.arange(cycle[-1] + 1))
            above = np.maximum.accumulate(np.where(gaps, 0, np.arange(len(gaps))))
            field.cells = field.cells[rows[cycle] if is_centred else above]
        elif j == 0:
            return


def _tells_apart(field: Field, gaps: Mask) -> bool:
    """Whether a column names the rows that another leaves empty. Numbers do if those are many."""
    is_merged = gaps.any() and (0.25 if field.is_numeric else 0) <= gaps.mean() < 1
    return bool(is_merged and _may_name(field) and field.labels.among([""])[gaps].mean() < 0.5)


def _may_name(field: Field) -> bool:
    return not field.is_numeric or not re.search(r"[.,]\d", " ".join(field.cells[:50].names()))


def _untupled(field: Field) -> list[Field]:
    """A column of names such as ('iris', 3), as one column for each part."""
    is_tuple = field.cells.codes[:1].any() and tuple_in(field.cells.name(0))[1:]
    tuples = list(map(tuple_in, field.labels.names)) if is_tuple else []
    if len(set(map(len, tuples))) != 1:
        return [field]
    return [
        Field.of(f"{field.title}.{i}", field.labels.renamed(names), "index", field.position)
        for i, names in enumerate(zip(*tuples, strict=True), 1)
    ]


def tuple_in(name: str) -> tuple[str, ...]:
    """The parts of a name that Python printed from a tuple; else the name alone."""
    try:
        parts = ast.literal_eval(name) if name.startswith("(") and len(name) < 500 else None
    except ValueError, SyntaxError, TypeError:
        parts = None
    return tuple(map(text_of, parts)) if isinstance(parts, tuple) else (name,)
