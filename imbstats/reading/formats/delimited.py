"""Text with a separator between its cells, to a grid. `np.loadtxt` takes all of it apart."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.reading.formats.cells import LARGEST_EXACT, SAMPLED_ROWS, Cells
from imbstats.reading.formats.grid import Grid, header_without_corner
from imbstats.reading.labels import codebook
from imbstats.reading.limits import LIMITS, check_limit, check_size

# A column with this many different fractions in its first rows holds measurements, not names.
MEASURED = 20
# The first rows stay text, for the header and for the zeros that scores were printed with.
TEXT_ROWS = 20
_BLOCK_LENGTH = 400_000
_SEPARATORS = str.maketrans("", "", "\t;|, ")
_FRACTION = re.compile(r" *-?(?:0|\d*(?![.,]\d{3}$))([.,])\d+(?:[eE][-+]?\d+)?")


def sketch(text: str, quote: str = '"') -> list[str]:
    """The first lines with each quoted cell as one word, so that their separators show."""
    lines = text[: _end_of_line(text, 4_000_000)].split("\n", SAMPLED_ROWS)[:SAMPLED_ROWS]
    quoted = re.compile(f"{quote}([^{quote}]*){quote}")
    return [quoted.sub(lambda cell: cell[1].translate(_SEPARATORS), line) for line in lines]


def _end_of_line(text: str, at: int) -> int:
    return found if (found := text.find("\n", at)) >= 0 else len(text) - text.endswith("\n")


def grid_of_delimited(text: str, separator: str, quote: str, origin: str) -> Grid:
    """The grid of the text. Measurements become floats at once, and so take little memory."""
    height, sample = text.count("\n") + 1, [line.split(separator) for line in sketch(text, quote)]
    if len(text) > LIMITS["cells"]:
        check_limit("cells", text.count(separator) + height, origin)
    if (header := header_without_corner(sample)) is not None:
        *above, rest = text.split("\n", header)
        text, sample = "\n".join([*above, separator + rest]), sample[header + 1 :]
    reader, (measured, mark) = _Reader(separator, quote, height, origin), _measured(sample)
    for block in _blocks(text, quote):
        reader.add(block, measured if reader.end else [], mark)
    cells = Cells(reader.codes.T, reader.numbers.T, list(reader.book))[: reader.end]
    likely = "," if separator == ";" else "?"
    return Grid(cells, np.arange(1, reader.end + 1), origin, likely_decimal=likely)


def _measured(sample: list[list[str]]) -> tuple[list[int], str]:
    """The columns that hold measurements, and their decimal mark."""
    marks = []
    for j, cells in enumerate(zip_longest(*sample, fillvalue="")):
        found = list(filter(None, map(_FRACTION.fullmatch, dict.fromkeys(cells))))
        # Names such as 1.1 and 1.10 stay apart.
        are_names = j == 0 or len({match[0].rstrip("0") for match in found}) < len(found)
        marks.append(found[0][1] if len(found) >= MEASURED and not are_names else "")
    mark = max(".,", key=marks.count)
    return [j for j, shown in enumerate(marks) if shown == mark], mark


def _blocks(text: str, quote: str) -> Iterator[str]:
    """Runs of lines, none of which ends within a quoted cell."""
    start, last = 0, _end_of_line(text, len(text))
    end = _end_of_line(text, len("\n".join(text[:_BLOCK_LENGTH].split("\n")[:TEXT_ROWS])))
    while start <= last:
        quotes = text.count(quote, start, end) if text.find(quote, start, end) >= 0 else 0
        while quotes % 2 and end < last:
            quotes += text.count(quote, end, end := _end_of_line(text, end + 1))
        yield text[start:end]
        start, end = end + 1, _end_of_line(text, end + _BLOCK_LENGTH)


class _Reader:
    """Collects blocks of lines, column by column."""

    def __init__(self, separator: str, quote: str, height: int, origin: str) -> None:
        self.separator, self.quote, self.origin = separator, quote, origin
        self.codes, self.numbers = np.zeros((0, height), dtype=np.int32), np.zeros((0, height))
        self.book, self.end = codebook(""), 0

    def add(self, block: str, measured: list[int], mark: str) -> None:
        is_plain = mark == "." and block[:1] not in "\n" and f" {self.quote}" not in block
        if self.end and is_plain:
            with suppress(ValueError):  # NumPy is fastest with even lines and bare numbers
                cells = self._split(lines := block.split("\n"), measured, {})
                if len(cells.T) == len(lines) and not (abs(cells[measured]) >= LARGEST_EXACT).any():
                    return self._store(cells, measured, [])
        texts: list[int] = []

        def number_or_text(cell: str) -> float:
            try:
                number = float(cell if mark == "." else cell.replace(".", "?").replace(",", "."))
            except ValueError:
                number = np.nan
            if abs(number) < LARGEST_EXACT:
                return number
            texts.append(self.book[cell])
            return np.nan

        cells = self._split(self._evened(block), measured, dict.fromkeys(measured, number_or_text))
        return self._store(cells, measured, texts)

    def _split(
        self, lines: list[str], measured: list[int], converters: dict[int, Callable[[str], float]]
    ) -> Floats:
        """The numbers of the measured columns, and the codes of the other cells."""
        coded = dict.fromkeys({*range(len(self.codes))} - {*measured}, self.book.__getitem__)
        options: Any = {"quotechar": self.quote, "comments": None, "converters": coded | converters}
        cells: Floats = np.loadtxt(lines, delimiter=self.separator, ndmin=2, **options).T
        if len(cells) != len(self.codes):
            raise ValueError("the lines are wider than those before")
        return cells

    def _evened(self, block: str) -> list[str]:
        """The rows of a block, all as wide as the widest so far, for which this makes room."""
        rows, bare = self._rows(block) if self.quote in block or " " in block else (block, block)
        widths = [row.count(self.separator) + 1 for row in bare.split("\n")]
        if more := max(*widths, 2, len(self.codes)) - len(self.codes):
            check_size(self.codes.shape[1], len(self.codes) + more, self.origin)
            self.codes = np.pad(self.codes, ((0, more), (0, 0)))
            self.numbers = np.pad(self.numbers, ((0, more), (0, 0)), constant_values=np.nan)
        gaps = (self.separator * (len(self.codes) - width) for width in widths)
        return [
            row.replace("\0", "\n") + gap for row, gap in zip(rows.split("\n"), gaps, strict=True)
        ]

    def _rows(self, block: str) -> tuple[str, str]:
        """A block with NUL for a line break within a cell, and the same without quoted cells."""
        start, quote = rf"(?<![^{self.separator}\n])", self.quote
        quoted = re.compile(rf"{start}(?: *({quote}(?:[^{quote}]|{quote * 2})*+{quote})| +)")
        bare = quoted.sub("", block)
        if unclosed := re.search(start + quote, bare):
            line = self.end + bare.count("\n", 0, unclosed.start()) + 1
            raise InputError(f"{self.origin}, line {line}: a quotation mark is not closed.")
        return quoted.sub(lambda cell: (cell[1] or "").replace("\n", "\0"), block), bare

    def _store(self, cells: Floats, measured: list[int], texts: list[int]) -> None:
        rows, self.end = slice(self.end, self.end + len(cells.T)), self.end + len(cells.T)
        named = sorted({*range(len(cells))} - {*measured})
        self.codes[named, rows], self.numbers[measured, rows] = cells[named], cells[measured]
        if texts:
            self.codes[:, rows].T[np.isnan(cells.T)] = texts
