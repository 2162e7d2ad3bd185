"""Grids, cut below their headers and stacked, as one table of fields."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from imbstats.array_types import Ints, Mask
from imbstats.errors import InputError, unknown_name
from imbstats.reading.fields import Field, distinct_titles
from imbstats.reading.formats import Grid
from imbstats.reading.formats.cells import is_missing, is_score, text_of
from imbstats.reading.formats.grid import Texts
from imbstats.reading.labels import Labels, first_rows
from imbstats.reading.limits import check_limit

# Names of a merged cell are looked for this far to the right of it.
_STUB_WIDTH = 4
_UNNAMED = re.compile(r"Unnamed: \d")


@dataclass(frozen=True, eq=False)
class Records:
    """Columns under their header, with what messages need to point at a cell."""

    fields: list[Field]
    lines: Ints
    origins: Labels
    """For each row, the file and sheet."""
    form: str
    header_names: tuple[str, ...] = ()
    """What stands before each header row, and may say what it holds."""
    titles: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """Rows without scores: footnotes, and headings among the rows."""

    def place(self, row: int) -> str:
        word = "line" if self.form in ("text", "markup") else "row"
        return f"{self.origins.at(row)}, {word} {self.lines[row]}"

    def named(self, name: str) -> list[Field]:
        """The columns that a flag names, in any letter case if none has that very name."""
        if found := [f for f in self.fields if name in (f.title, f"column {f.position}")]:
            return found
        for fold in (str, str.casefold):
            if found := [f for f in self.fields if fold(name) in map(fold, (f.title, *f.header))]:
                return found
        raise unknown_name("column called", name, (field.title for field in self.fields))


def cut(grid: Grid, header: range) -> Records:
    """The table whose header stands in these rows of the grid."""
    body = grid.part(slice(header.stop, None))
    filled = ~np.isnan(body.numbers) | (body.texts.codes > 0)
    rows = [grid.row(i) for i in header] or [[""] * filled.shape[1]]
    rows = [["" if _UNNAMED.match(cell) else cell for cell in row] for row in rows]
    keep, remarks, sections = _rows_of_scores(body, filled, rows)
    if not keep.any():
        raise InputError(f"{grid.origin} has a header but no results. Check the file.")
    at = slice(None) if keep.all() else keep
    fields = [
        Field((), body.texts[at, j], body.numbers[at, j], "", j + 1)
        for j, is_filled in enumerate(np.asarray(filled[at].any(axis=0)).tolist())
        if is_filled or rows[-1][j] or j < grid.index_columns
    ]
    for field in fields[: grid.index_columns]:
        field.kind = "index"
    names = _put_headers(fields, rows)
    fields = [part for field in _unmerged(fields) for part in _untupled(field)]
    if sections is not None:
        fields.insert(0, Field.of_labels("section", sections.taken(keep), "section"))
    above = (" ".join(filter(None, grid.row(i, 20))) for i in range(header.start))
    return Records(
        fields,
        body.lines[at],
        Labels.same(grid.origin, int(keep.sum())),
        grid.form,
        grid.header_names if any(grid.header_names) else names,
        tuple(filter(None, (*reversed(list(above)), *grid.titles))),
        remarks,
    )


def _rows_of_scores(
    body: Grid, filled: Mask, header: list[list[str]]
) -> tuple[Mask, tuple[str, ...], Labels | None]:
    """Which rows hold results, the text of the others, and the heading that each row is under."""
    counts = filled.sum(axis=1, dtype=np.int32)
    keep = counts > 0
    if body.form in ("frame", "arrays", "nested") or not keep.any() or counts.max() < 2:
        return keep, (), None
    words = {i: body.row(i)[filled[i].argmax()] for i in np.flatnonzero(counts == 1).tolist()}
    texts = {i: text for i, text in words.items() if not is_score(text) and not is_missing(text)}
    keep[list(texts)] = False
    keep[[i for i, text in words.items() if is_missing(text)]] = False
    for i in np.flatnonzero(keep)[::-1].tolist():
        row = body.row(i)
        if any(map(is_score, row)) or (counts[i] == counts.max() and len(row[0].split()) < 3):
            break
        if not all(map(is_missing, row[1:])):
            keep[i], texts[i] = False, ", ".join(filter(None, row))
    if not texts:
        return keep, (), None
    headings = Labels.of([""] + [texts[i] for i in sorted(texts)])
    under = headings.codes[np.searchsorted(sorted(texts), np.arange(len(keep)))]
    sections = Labels(under, headings.names) if under[keep].any() else None
    return keep, tuple(texts[i] for i in sorted(texts)), sections


def _put_headers(fields: list[Field], rows: list[list[str]]) -> tuple[str, ...]:
    """Give each field its header, with spans filled in. What stands before each row is returned."""
    scored = [field.is_numeric and field.kind != "index" for field in fields]
    cells = [[row[field.position - 1] for field in fields] for row in rows]
    stub = scored.index(True) if True in scored else 0
    while stub < len(fields) - 1 and len(cells) > 1 and not any(row[stub] for row in cells[:-1]):
        stub += 1
    # pandas gives the names of the index a row of their own.
    own_row = cells.pop() if len(cells) > 1 and not any(cells[-1][max(stub, 1) :]) else None
    if own_row:
        stub = max(stub, sum(map(bool, own_row)))
    names = tuple(next(filter(None, reversed(row[:stub])), "") for row in cells)
    for depth, row in enumerate(cells[:-1]):
        for j in range(stub + 1, len(fields)):
            is_same_span = all(upper[j] == upper[j - 1] for upper in cells[:depth])
            if not row[j] and is_same_span and any(lower[j] for lower in cells[depth + 1 :]):
                row[j] = row[j - 1]
    if not any(cells[-1]) and len(cells) == 1:
        cells = [
            [f"column {field.position}" * own for field, own in zip(fields, scored, strict=True)]
        ]
    lowest = list(filter(None, cells[-1][stub:]))
    if cells[1:] and len(set(lowest)) == len(lowest):  # a name may span the rows of the header
        cells[-1] = [lower or upper for upper, lower in zip(*cells[-2:], strict=True)]
    headers = list(zip(*cells, strict=True))
    for j in range(stub):
        name = own_row[j] if own_row else next(filter(None, reversed(headers[j])), "")
        headers[j] = (*[""] * (len(cells) - 1), name)
    headers[stub:] = _qualified(headers[stub:]) if len(cells) == 1 else headers[stub:]
    titles = distinct_titles(headers, [field.position for field in fields])
    for field, header, title in zip(fields, headers, titles, strict=True):
        field.header, field.title = header, title
    return names


def _qualified(names: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """A name that follows several others, as in 'A, std, B, std', belongs to each."""
    counts = Counter(names)
    return names[:1] + [
        (f"{left[0]} {own[0]}",) if counts[own] > 1 == counts[left] and own[0] else own
        for left, own in pairwise(names)
    ]


def _unmerged(fields: list[Field]) -> list[Field]:
    """Let a leading name that stands once for several rows hold for each of them."""
    result, gaps_before = list(fields), None
    for j, field in enumerate(fields[: min(_STUB_WIDTH, len(fields) - 2)]):
        if not _may_name(field) and gaps_before is None:
            break
        gaps = field.labels.among([""])
        beside = fields[j + 1 : min(j + _STUB_WIDTH, len(fields) - 1)] if gaps.any() else []
        inner = [f for f in beside if _may_name(f) and f.labels.among([""])[gaps].mean() < 0.5]
        is_often = 4 * np.count_nonzero(gaps) >= len(gaps)
        is_merged = any(is_often or not f.is_numeric for f in inner) and not gaps.all()
        if not is_merged or (gaps_before is not None and (gaps & ~gaps_before).all()):
            if gaps_before is None and not field.is_numeric:
                break
            continue
        rows = _named_rows(gaps, inner[0].labels.codes)
        result[j] = replace(field, texts=field.texts[rows], numbers=field.numbers[rows])
        gaps_before = gaps
    return result


def _may_name(field: Field) -> bool:
    if not field.is_numeric:
        return True
    some = field.numbers[:50]
    return not (some % 1 > 0).any() and not any(re.search(r"[.,]\d", t) for t in field.sample)


def _named_rows(gaps: Mask, inner: Ints) -> Ints:
    """For each row, the one that has its name: above it, or anywhere in its cycle of levels."""
    named = np.flatnonzero(~gaps)
    cycle = np.cumsum(inner == inner[0]) - 1
    if gaps[0] and np.array_equal(cycle[named], np.arange(cycle[-1] + 1)):
        return np.asarray(named[cycle])
    return np.maximum.accumulate(np.where(gaps, 0, np.arange(len(gaps))))


def _untupled(field: Field) -> list[Field]:
    """A column of names such as ('iris', 3), as one column for each part."""
    if not field.texts.at(0).startswith("(") or field.is_numeric:
        return [field]
    tuples = list(map(tuple_in, field.labels.names))
    if len({*map(len, tuples)}) > 1 or len(tuples[0]) < 2:
        return [field]
    parts = (field.labels.renamed(names) for names in zip(*tuples, strict=True))
    return [
        Field.of_labels(f"{field.title}.{i}", part, "index", field.position)
        for i, part in enumerate(parts, 1)
    ]


def tuple_in(name: str) -> tuple[str, ...]:
    """The parts of a name that Python printed from a tuple; else the name alone."""
    try:
        parts = ast.literal_eval(name) if name.startswith("(") and len(name) < 500 else None
    except (ValueError, SyntaxError, TypeError):
        parts = None
    return tuple(map(text_of, parts)) if isinstance(parts, tuple) else (name,)


def stacked(tables: Sequence[Records], names: dict[str, list[str]]) -> Records:
    """Several tables as one, matched by their headers. `names` has each one's file and heading."""
    if len(tables) == 1:
        return tables[0]
    which = np.repeat(np.arange(len(tables)), [len(table.lines) for table in tables])
    starts = np.append(first_rows(which), len(which))
    joined: dict[str, Field] = {}
    texts = {}
    corner = next(field for field in tables[0].fields if field.position)
    for i, table in enumerate(tables):
        own = {field.title for field in table.fields}
        for field in table.fields:
            # Corners are often worded differently above the same names.
            is_corner = (
                field.position == corner.position and not corner.is_numeric and not field.is_numeric
            )
            title = corner.title if is_corner and corner.title not in own else field.title
            if title not in joined:
                check_limit("cells", len(which) * (len(joined) + 1), table.origins.at(0))
                texts[title] = np.full(len(which), "", dtype=object)
                numbers = np.full(len(which), np.nan)
                joined[title] = replace(field, numbers=numbers, present=which < 0)
            whole, rows = joined[title], slice(starts[i], starts[i + 1])
            texts[title][rows], whole.numbers[rows] = field.texts.tolist(), field.numbers
            whole.present = whole.present | (which == i)
    fields = [
        Field.of_labels(kind + "2" * (kind in joined), Labels(which, []).renamed(own), kind)
        for kind, own in names.items()
        if len(set(own)) > 1
    ]
    shared = [t for t in tables[0].titles if all(t in table.titles for table in tables)]
    return replace(
        tables[0],
        fields=[*fields, *(replace(own, texts=Texts.of(texts[t])) for t, own in joined.items())],
        lines=np.concatenate([table.lines for table in tables]),
        origins=Labels(which, []).renamed([table.origins.at(0) for table in tables]),
        titles=tuple(shared),
        remarks=tuple(chain.from_iterable(table.remarks for table in tables)),
    )
