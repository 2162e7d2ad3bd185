"""The cells of one table, as any format holds them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Ints
from imbstats.reading.formats.cells import is_score, text_of
from imbstats.reading.limits import check_limit

SAMPLED_ROWS = 200
# From here on, two whole numbers can be the same float.
LARGEST_EXACT = 2**53
Codes = NDArray[np.int32]


class Codebook(defaultdict[str, int]):
    """Numbers each text when it is first looked up. The empty one is 0."""

    def __init__(self) -> None:
        super().__init__(count(1).__next__, {"": 0})

    def codes(self, texts: list[str]) -> Codes:
        return np.fromiter(map(self.__getitem__, texts), np.int32, len(texts))


@dataclass(eq=False, slots=True)
class Texts:
    """An array of strings, as codes of a `Codebook`: each cell of a large table is hashed once."""

    codes: Codes
    distinct: list[str]

    @classmethod
    def of(cls, cells: NDArray[Any]) -> Texts:
        book = Codebook()
        return cls(book.codes(cells.ravel().tolist()).reshape(cells.shape), list(book))

    def __getitem__(self, at: Any) -> Texts:
        return Texts(self.codes[at], self.distinct)

    def at(self, i: int) -> str:
        return self.distinct[self.codes.item(i)]

    def tolist(self) -> list[str]:
        return [self.distinct[code] for code in self.codes.tolist()]


@dataclass(frozen=True, eq=False)
class Grid:
    """Each cell is in `numbers` or, where that is NaN, in `texts`, which is '' if it is empty."""

    texts: Texts
    numbers: Floats
    lines: Ints
    """Each row's line in the file."""
    origin: str = ""
    """The file, and the sheet, for messages."""
    file: str = ""
    headings: tuple[str, ...] = ()
    """What names this table among several, outermost first."""
    titles: tuple[str, ...] = ()
    form: str = "text"
    """'text', 'markup', 'sheet', 'nested', 'frame' or 'arrays'."""
    header_rows: int | None = None
    """Set where the format leaves no doubt."""
    header_names: tuple[str, ...] = ()
    """What each header row holds, where the format says so."""
    index_columns: int = 0
    """How many leading columns surely hold names."""
    likely_decimal: str = "?"

    @classmethod
    def of_rows(
        cls, rows: Sequence[Sequence[Any]], lines: Iterable[int] | None, origin: str, **known: Any
    ) -> Grid:
        """The grid of rows of strings and floats, padded to one length."""
        width = max(map(len, rows), default=0)
        check_limit("columns", width, origin)
        check_limit("cells", len(rows) * width, origin)
        texts = padded(rows, width)
        is_number = np.frompyfunc(float.__instancecheck__, 1, 1)(texts).astype(bool)
        numbers = np.full(texts.shape, np.nan)
        numbers[is_number], texts[is_number] = texts[is_number], ""
        at = np.arange(1, len(rows) + 1) if lines is None else np.fromiter(lines, np.intp)
        return cls(Texts.of(texts), numbers, at, origin, **known)

    @property
    def name(self) -> str:
        return self.headings[-1] if self.headings else ""

    def row(self, i: int, most: int | None = None) -> list[str]:
        """One row as text."""
        cells = zip(self.texts[i, :most].tolist(), self.numbers[i, :most].tolist(), strict=True)
        return [text_of(number if number == number else text) for text, number in cells]

    def part(self, rows: slice = slice(None), columns: slice = slice(None)) -> Grid:
        texts, numbers = self.texts[rows, columns], self.numbers[rows, columns]
        return replace(self, texts=texts, numbers=numbers, lines=self.lines[rows])


def padded(rows: Sequence[Sequence[Any]], width: int) -> NDArray[Any]:
    """Rows as an array of objects, with '' where a row is short."""
    if set(map(len, rows)) != {width}:
        rows = [[*row, *[""] * (width - len(row))] for row in rows]
    return np.array(rows, dtype=object).reshape(len(rows), width)


def with_corner(rows: list[list[str]]) -> list[list[str]]:
    """Give back the corner that R, and pandas in print, leave out of the header."""
    wide = [i for i, row in enumerate(rows) if len(row) > 1]
    if not wide[1:] or not rows[wide[0]][0] or not any(map(is_score, rows[wide[1]])):
        return rows
    is_short = {len(rows[i]) for i in wide[1:]} == {len(rows[wide[0]]) + 1}
    if is_short and any(rows[i][-1] for i in wide[1:]):
        rows[wide[0]].insert(0, "")
    return rows


@lru_cache(maxsize=16)
def sampled(count: int) -> Ints:
    """Positions spread over a sequence without a period, so that no level of a design is missed."""
    if count <= SAMPLED_ROWS:
        return np.arange(count)
    golden = (5**0.5 - 1) / 2
    return np.unique((np.arange(SAMPLED_ROWS) * golden % 1 * count).astype(np.intp))
