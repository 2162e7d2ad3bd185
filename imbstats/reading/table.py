"""A grid of cells, and the table of named columns that is found in it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import filterfalse, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import unknown_name
from imbstats.reading.cells import (
    Cell,
    bare_numbers,
    is_missing,
    is_score,
    names_of,
    parse,
    text_of,
)
from imbstats.reading.limits import check_limit

SAMPLED_ROWS = 200


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells as a file holds them: strings or floats, and '' where empty."""

    cells: NDArray[Any]
    lines: Ints
    """Each row's line in the file."""
    likely_decimal: str = "?"
    titles: tuple[str, ...] = ()

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[object]], lines: Iterable[int], origin: str) -> Grid:
        """Pad rows to one length."""
        width = max(map(len, rows), default=0)
        check_limit("columns", width, origin)
        check_limit("cells", len(rows) * width, origin)
        cells = np.full((len(rows), width), "", dtype=object)
        for i, row in enumerate(rows):
            cells[i, : len(row)] = row
        return cls(cells, np.fromiter(lines, np.intp))


class Labels(NamedTuple):
    """A name for each row, as positions in the distinct names, which keep the file's order."""

    codes: Ints
    names: list[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> Labels:
        names = list(dict.fromkeys(texts))
        if len(names) == len(texts):
            return cls(np.arange(len(names)), names)
        position = {name: code for code, name in enumerate(names)}
        return cls(np.array([position[text] for text in texts], dtype=np.intp), names)

    def renamed(self, names: Sequence[str]) -> Labels:
        """Give each distinct name a new one; those that become equal merge."""
        merged = Labels.of(names)
        return Labels(merged.codes[self.codes], merged.names)

    def taken(self, rows: Ints) -> Labels:
        """The labels of some rows, without the names that those lack."""
        codes, used = pd.factorize(self.codes[rows])
        return Labels(codes, [self.names[code] for code in used.tolist()])

    def among(self, names: Iterable[str]) -> Mask:
        """Which rows have one of these names."""
        wanted = set(names)
        return np.array([name in wanted for name in self.names], dtype=bool)[self.codes]

    def at(self, row: int) -> str:
        return self.names[int(self.codes[row])]

    def of_rows(self, rows: Ints) -> tuple[str, ...]:
        return tuple([self.names[code] for code in self.codes[rows].tolist()])


class Numbers(NamedTuple):
    """A column as scores: NaN where one is missing, and infinite where a cell is no number."""

    scores: Floats
    spreads: Floats | None = None
    brackets: Floats | None = None

    @property
    def bad(self) -> Mask:
        return np.isinf(self.scores)


@dataclass(eq=False)
class Column:
    """One column, which can be looked at as names or as scores."""

    header: tuple[str, ...]
    cells: NDArray[Any]
    position: int
    """Counted from 1; 0 for a frame's index."""
    marks: str = "."
    role: str | None = None
    """Set where the format leaves no doubt about what the column is."""

    name: str = field(init=False)
    """The lowest part of the header."""
    title: str = field(init=False)
    """How a message calls this column."""
    is_text: bool = field(init=False)
    """Whether the cells are as a file holds them, and not an array of numbers."""

    def __post_init__(self) -> None:
        parts = [part for part in self.header if part]
        self.name = parts[-1] if parts else ""
        self.title = "/".join(parts) or f"column {self.position}"
        self.is_text = self.cells.dtype.hasobject
        if not self.is_text:
            self.is_numeric = True
            self.numbers = Numbers(self.cells.astype(np.float64, copy=False))

    @cached_property
    def sample(self) -> list[str]:
        """Cells from all over the column, enough to tell what kind it is."""
        return list(map(text_of, self.cells[sampled(len(self.cells))].tolist()))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of what the column holds are scores."""
        distinct = set(self.sample)
        others = list(filterfalse(is_score, distinct))
        texts = filterfalse(is_missing, others)
        return next(islice(texts, len(distinct) - len(others), None), None) is None

    @cached_property
    def labels(self) -> Labels:
        codes, distinct = pd.factorize(self.cells, use_na_sentinel=self.is_text)
        return Labels(codes, []).renamed(names_of(distinct.tolist()))

    @cached_property
    def numbers(self) -> Numbers:
        scores = bare_numbers(self.cells, self.marks)
        rest = np.flatnonzero(np.isnan(scores))
        if not len(rest):
            return Numbers(scores)
        codes, distinct = pd.factorize(self.cells[rest], use_na_sentinel=False)
        cells = [parse(text_of(cell), self.marks) or Cell(np.inf) for cell in distinct]
        parts = np.array(cells, dtype=np.float64).reshape(-1, 3)
        scores[rest] = parts[codes, 0]
        if np.isnan(parts[:, 1:]).all():
            return Numbers(scores)
        extras = np.full((2, len(scores)), np.nan)
        extras[:, rest] = parts[codes, 1:].T
        return Numbers(scores, *extras)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns under their header, with what messages need to point at a cell."""

    columns: list[Column]
    lines: Ints
    origin: str
    """The file, and the sheet, for messages."""
    label: str
    """The name that stands for this table among several."""
    level_names: tuple[str, ...]
    """What each header row holds, where the table says so."""
    titles: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """Footnotes, and headings among the rows."""
    row_word: str = "line"
    has_sections: bool = False
    """Whether headings or repeated headers stood among the rows."""

    def place(self, row: int) -> str:
        return f"{self.origin}, {self.row_word} {self.lines[row]}"

    def with_rows(self, keep: Mask) -> Table:
        if keep.all():
            return self
        columns = [replace(column, cells=column.cells[keep]) for column in self.columns]
        return replace(self, columns=columns, lines=self.lines[keep])

    def named(self, name: str) -> list[Column]:
        """The columns that an option names, in any letter case if none has that very name."""
        for fold in (str, str.casefold):
            if found := [c for c in self.columns if fold(name) in map(fold, (c.title, *c.header))]:
                return found
        raise unknown_name(f"column in {self.origin} called", name, (c.title for c in self.columns))


@lru_cache(maxsize=16)
def sampled(count: int) -> Ints:
    """Positions spread over a sequence without a period, so that no level of a design is missed."""
    if count <= SAMPLED_ROWS:
        return np.arange(count)
    golden = (5**0.5 - 1) / 2
    return np.unique((np.arange(SAMPLED_ROWS) * golden % 1 * count).astype(np.intp))


def groups_of(codes: Iterable[Ints], rows: int) -> Ints:
    """Number the combinations of several labels' codes in order of appearance.

    >>> groups_of([np.array([0, 0, 1, 0]), np.array([0, 1, 1, 0])], 4).tolist()
    [0, 1, 2, 0]
    """
    parts = list(codes)
    if len(parts) < 2:
        return parts[0] if parts else np.zeros(rows, dtype=np.intp)
    groups, count = np.zeros(rows, dtype=np.intp), 1
    for code in parts:
        levels = count_of(code)
        if count * levels >= 2**63:
            groups = pd.factorize(groups)[0]
            count = count_of(groups)
        groups *= levels
        groups += code
        count *= levels
    if rows <= count <= 2 * rows and np.bincount(groups).max(initial=0) == 1:
        return np.arange(rows)  # a full design: counting shows that faster than hashing does
    return pd.factorize(groups)[0]


def count_of(groups: Ints) -> int:
    """How many groups there are."""
    return int(groups.max(initial=-1)) + 1


def first_rows(groups: Ints) -> Ints:
    """Where each group first appears."""
    first = np.empty(count_of(groups), dtype=np.intp)
    first[groups[::-1]] = np.arange(len(groups))[::-1]
    return first


def is_constant_within(values: NDArray[Any], groups: Ints) -> bool:
    """Whether each group has one value."""
    expected = values[first_rows(groups)][groups]
    return bool(np.array_equal(values, expected, equal_nan=values.dtype.kind == "f"))
