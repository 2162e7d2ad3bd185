"""Text with a separator between its cells, to a grid."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.reading.formats.grid import LARGEST_EXACT, SAMPLED_ROWS, Grid, padded, with_corner
from imbstats.reading.limits import check_limit

# A column with this many different fractions in its first rows holds measurements, not names.
MEASURED = 20
# The first rows stay text, for the header and for the zeros that scores were printed with.
TEXT_ROWS = 30
# Blocks this small stay in the processor's cache between parsing and converting.
_BLOCK_CELLS, _BLOCK_ROWS = 20_000, 500
_FRACTION = re.compile(r"-?(?:0|\d*(?![.,]\d{3}$))([.,])\d+(?:[eE][-+]?\d+)?")
_SWAPPED = str.maketrans(",.", ".,")


def grid_of_delimited(text: str, separator: str, quote: str, origin: str) -> Grid:
    """The grid of the text. Measurements become floats at once, and so take little memory."""
    raw = np.frombuffer(text.encode(errors="replace"), dtype=np.uint8)
    ends = np.append(np.flatnonzero(raw == ord("\n")), len(raw))
    separators_before = np.searchsorted(np.flatnonzero(raw == ord(separator)), ends)
    width = int(np.diff(separators_before, prepend=0).max()) + 1
    check_limit("columns", width, origin)
    check_limit("cells", len(ends) * width, origin)
    texts = np.full((len(ends), width), "", dtype=object, order="F")
    numbers = np.full(texts.shape, np.nan, order="F")
    start, measured, mark = 0, np.zeros(width, dtype=bool), "."
    for rows in _blocks(text, separator, quote, width, origin):
        if (longest := max(map(len, rows))) > width:  # a quoted cell holds a line break
            more = [(0, 0), (0, longest - width)]
            texts, width = np.pad(texts, more, constant_values=""), longest
            numbers, measured = (
                np.pad(numbers, more, constant_values=np.nan),
                np.pad(measured, more[1]),
            )
        block = padded(rows if start else with_corner(rows), width)
        if not start:
            measured, mark = _measured(block)
            start = min(TEXT_ROWS, len(block))
            texts[:start], block = block[:start], block[start:]
        here = slice(start, start + len(block))
        texts[here, ~measured] = block[:, ~measured]
        cells = block[:, measured]
        numbers[here, measured] = floats = _floats(cells, mark)
        if (left := np.isnan(floats)).any():
            texts[here, measured] = np.where(left, cells, "")
        start += len(block)
    likely = "," if separator == ";" else "?"
    lines = np.arange(1, start + 1)
    return Grid(texts[:start], numbers[:start], lines, origin, likely_decimal=likely)


def _blocks(
    text: str, separator: str, quote: str, width: int, origin: str
) -> Iterator[list[list[str]]]:
    # A last line of our own shows whether a quotation mark swallowed the rest of the file.
    reader = csv.reader(
        io.StringIO(text + "\n\0"),
        delimiter=separator,
        quotechar=quote,
        escapechar="\\" if quote == "'" else None,
        skipinitialspace=True,
    )
    size, done = SAMPLED_ROWS, 0
    try:
        while rows := list(islice(reader, size)):
            done += len(rows)
            if rows[-1] == ["\0"]:
                rows.pop()
            elif rows[-1] and rows[-1][-1].endswith("\0"):
                raise csv.Error
            if rows:
                yield rows
            size = min(_BLOCK_CELLS // width + 1, _BLOCK_ROWS)
    except csv.Error:
        odd = (i for i, line in enumerate(text.split("\n"), 1) if line.count(quote) % 2)
        raise InputError(
            f"{origin}, line {next(odd, done + 1)}: a quotation mark is not closed, or a cell is "
            "too long. Correct it."
        ) from None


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
