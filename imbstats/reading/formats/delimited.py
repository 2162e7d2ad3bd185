"""Text with a separator between its cells, to a grid."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.reading.formats.grid import LARGEST_EXACT, SAMPLED_ROWS, Grid, padded, with_corner
from imbstats.reading.limits import check_limit

# A column with this many different fractions in its first rows holds measurements, not names.
MEASURED = 20
# The first rows stay text, for the header and for the zeros that scores were printed with.
TEXT_ROWS = 20
_BLOCK_CELLS = 60_000
_FRACTION = re.compile(r"-?(?:0|\d*(?![.,]\d{3}$))([.,])\d+(?:[eE][-+]?\d+)?")
_SWAPPED = str.maketrans(",.", ".,")


def grid_of_delimited(text: str, separator: str, quote: str, origin: str) -> Grid:
    """The grid of the text. Measurements become floats at once, and so take little memory."""
    check_limit("cells", text.count(separator) + text.count("\n"), origin)
    lines = text.removesuffix("\n").split("\n")
    parts: list[tuple[NDArray[Any], Floats]] = []
    names: dict[str, int] = defaultdict(count().__next__)
    measured, mark, is_regular = np.zeros(0, dtype=bool), ".", False
    for first, block in _blocks(lines, separator, quote):
        floats = _regular(block, separator, measured, names) if is_regular else None
        if floats is not None:
            parts.append((floats[:, ~measured].astype(np.intp), floats))
            continue
        rows = _rows(block, separator, quote, f"{origin}, line", first)
        width = max(len(measured), *map(len, rows))
        check_limit("columns", width, origin)
        check_limit("cells", width * len(lines), origin)
        cells = padded(rows if parts else with_corner(rows), width)
        if not parts:
            measured, mark = _measured(cells)
            is_regular = mark == "." and quote == '"' and ' "' not in "".join(block)
        floats = np.full(cells.shape, np.nan)
        at = np.s_[0 if parts else TEXT_ROWS :, np.flatnonzero(measured)]
        floats[at] = _floats(cells[at], mark)
        parts.append((np.where(np.isnan(floats), cells, ""), floats))
    texts, numbers = _stacked(parts, measured, np.array(list(names), dtype=object))
    likely = "," if separator == ";" else "?"
    return Grid(texts, numbers, np.arange(1, len(texts) + 1), origin, likely_decimal=likely)


def _blocks(lines: list[str], separator: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, none of which ends within a quoted cell, each with its first line's number."""
    start, size = 0, SAMPLED_ROWS
    while block := lines[start : start + size]:
        is_open = "".join(block).count(quote) % 2
        while is_open and start + len(block) < len(lines):
            block.append(lines[start + len(block)])
            is_open ^= block[-1].count(quote) % 2
        yield start + 1, block
        start, size = start + len(block), _BLOCK_CELLS // (block[-1].count(separator) + 2) + 1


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


def _regular(lines: list[str], sep: str, measured: Mask, names: dict[str, int]) -> Floats | None:
    """Lines of full length whose measurements are bare numbers, with names as their codes.

    Nearly all lines of a large file are so, and NumPy reads them three times as fast.
    """
    coded: Any = dict.fromkeys(np.flatnonzero(~measured).tolist(), names.__getitem__)
    try:
        options: Any = {"quotechar": '"', "comments": None, "converters": coded, "ndmin": 2}
        floats: Floats = np.loadtxt(lines, delimiter=sep, **options) if lines[0] else np.empty(0)
    except ValueError:
        return None
    is_whole = floats.shape == (len(lines), len(measured))
    return floats if is_whole and not (np.abs(floats) >= LARGEST_EXACT).any() else None


def _stacked(
    parts: list[tuple[NDArray[Any], Floats]], measured: Mask, names: NDArray[Any]
) -> tuple[NDArray[Any], Floats]:
    shape = sum(len(own) for _, own in parts), max(own.shape[1] for _, own in parts)
    texts, numbers = np.full(shape, "", dtype=object, order="F"), np.full(shape, np.nan, order="F")
    start, named = 0, np.flatnonzero(~measured)
    for cells, floats in parts:
        rows, columns = slice(start, start := start + len(floats)), slice(floats.shape[1])
        numbers[rows, columns] = floats
        if cells.dtype == object:
            texts[rows, columns] = cells
        else:
            texts[rows, named], numbers[rows, named] = names[cells], np.nan
    return texts, numbers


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
