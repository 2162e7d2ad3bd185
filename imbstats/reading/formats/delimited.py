"""Text with a separator between its cells, to a grid."""

import csv
import re
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.reading.formats.grid import (
    LARGEST_EXACT,
    SAMPLED_ROWS,
    Codebook,
    Codes,
    Grid,
    Texts,
    padded,
    with_corner,
)
from imbstats.reading.limits import LIMITS, check_limit

# A column with this many different fractions in its first rows holds measurements, not names.
MEASURED = 20
# The first rows stay text, for the header and for the zeros that scores were printed with.
TEXT_ROWS = 20
_BLOCK_LENGTH = 400_000
_FRACTION = re.compile(r"-?(?:0|\d*(?![.,]\d{3}$))([.,])\d+(?:[eE][-+]?\d+)?")
_SWAPPED = str.maketrans(",.", ".,")


def grid_of_delimited(text: str, separator: str, quote: str, origin: str) -> Grid:
    """The grid of the text. Measurements become floats at once, and so take little memory."""
    height = text.count("\n") + (not text.endswith("\n"))
    if len(text) > LIMITS["cells"]:
        check_limit("cells", text.count(separator) + height, origin)
    book, codes, numbers = Codebook(), np.zeros((height, 0), dtype=np.int32), np.zeros((height, 0))
    measured, mark, is_regular, end = np.zeros(0, dtype=bool), ".", False, 0
    for first, lines in _blocks(text, quote):
        floats = _regular(lines, separator, measured, book) if is_regular else None
        if floats is not None:
            at, named = slice(end, end := end + len(floats)), np.flatnonzero(~measured)
            numbers[at, : len(measured)] = floats
            codes[at, named], numbers[at, named] = floats[:, named], np.nan
            continue
        rows = _rows(lines, separator, quote, f"{origin}, line", first)
        width = max(codes.shape[1], *map(len, rows))
        check_limit("columns", width, origin)
        check_limit("cells", width * height, origin)
        cells = padded(rows if end else with_corner(rows), width)
        if not end:
            measured, mark = _measured(cells)
            is_regular = mark == "." and quote == '"' and ' "' not in "".join(lines)
        if width > codes.shape[1]:
            codes, numbers = _widened(codes[:end], numbers[:end], (height, width))
        floats = np.full(cells.shape, np.nan)
        body = np.s_[0 if end else TEXT_ROWS :, np.flatnonzero(measured)]
        floats[body] = _floats(cells[body], mark)
        at, is_text = slice(end, end := end + len(floats)), np.isnan(floats)
        numbers[at], codes[at][is_text] = floats, book.codes(cells[is_text].tolist())
    texts, likely = Texts(codes[:end], list(book)), "," if separator == ";" else "?"
    return Grid(texts, numbers[:end], np.arange(1, end + 1), origin, likely_decimal=likely)


def _blocks(text: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, none of which ends within a quoted cell, each with its first line's number."""
    start, first, last = 0, 1, len(text) - text.endswith("\n")

    def end_of_line(at: int) -> int:
        return last if (found := text.find("\n", at, last)) < 0 else found

    end = reduce(lambda end, _: end_of_line(end + 1), range(SAMPLED_ROWS), -1)
    while start <= last:
        is_open = text.find(quote, start, end) >= 0 and text.count(quote, start, end) % 2
        while is_open and end < last:
            is_open ^= text.count(quote, end, end := end_of_line(end + 1)) % 2
        yield first, (lines := text[start:end].split("\n"))
        start, end, first = end + 1, end_of_line(end + _BLOCK_LENGTH), first + len(lines)


def _rows(lines: list[str], separator: str, quote: str, place: str, first: int) -> list[list[str]]:
    # A last line of our own shows whether a quotation mark swallowed the rest.
    ended = [*(f"{line}\n" for line in lines), "\0"]
    escape = "\\" if quote == "'" else None
    dialect: dict[str, Any] = {"quotechar": quote, "escapechar": escape, "skipinitialspace": True}
    try:
        *rows, last = csv.reader(ended, delimiter=separator, **dialect)
    except csv.Error:
        last = []
    if last != ["\0"]:
        odd = next((i for i, line in enumerate(lines, first) if line.count(quote) % 2), first)
        raise InputError(f"{place} {odd}: a quotation mark is not closed, or a cell is too long.")
    return rows


def _regular(lines: list[str], sep: str, measured: Mask, book: Codebook) -> Floats | None:
    """Lines of full length whose measurements are bare numbers, with names as their codes.

    Nearly all lines of a large file are so, and NumPy reads them three times as fast.
    """
    coded: Any = dict.fromkeys(np.flatnonzero(~measured).tolist(), book.__getitem__)
    try:
        options: Any = {"quotechar": '"', "comments": None, "converters": coded, "ndmin": 2}
        floats: Floats = np.loadtxt(lines, delimiter=sep, **options) if lines[0] else np.empty(0)
    except ValueError:
        return None
    is_whole = floats.shape == (len(lines), len(measured))
    return floats if is_whole and not (np.abs(floats) >= LARGEST_EXACT).any() else None


def _widened(codes: Codes, numbers: Floats, shape: tuple[int, int]) -> tuple[Codes, Floats]:
    """Room for the whole table, with the rows that are read."""
    wider = np.zeros(shape, dtype=np.int32, order="F"), np.full(shape, np.nan, order="F")
    at = tuple(map(slice, codes.shape))
    wider[0][at], wider[1][at] = codes, numbers
    return wider


def _measured(block: NDArray[Any]) -> tuple[NDArray[np.bool_], str]:
    """Which columns hold measurements, and their decimal mark."""
    marks = []
    for cells in block.T.tolist():
        found = list(islice(filter(None, map(_FRACTION.fullmatch, dict.fromkeys(cells))), MEASURED))
        marks.append(found[0][1] if len(found) == MEASURED else "")
    mark = max(".,", key=marks.count)
    return np.array(marks) == mark, mark


def _floats(cells: NDArray[Any], mark: str) -> Floats:
    """Each cell that is a number and nothing more; NaN for the others."""
    flat = cells.ravel().tolist()
    if mark == "," and flat:
        flat = "\0".join(flat).translate(_SWAPPED).split("\0")
    try:
        floats = np.fromiter(map(float, flat), np.float64, len(flat))
    except ValueError:
        floats = np.fromiter(map(_float, flat), np.float64, len(flat))
    floats[np.abs(floats) >= LARGEST_EXACT] = np.nan
    return floats.reshape(cells.shape)


def _float(cell: str) -> float:
    try:
        return float(cell or "nan")
    except ValueError:
        return np.nan
