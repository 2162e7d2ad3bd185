"""Text with a separator between its cells, to a grid."""

import io
import re
import warnings
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imbstats.errors import InputError
from imbstats.reading.limits import check_limit
from imbstats.reading.table import SAMPLED_ROWS, Grid

# A column with this many different fractions in its first rows holds measurements, not names.
MEASURED = 20
_FRACTION = re.compile(r"-?(?:0|\d*(?![.,]\d{3}$))([.,])\d+(?:[eE][-+]?\d+)?")
# Before 3.1, pandas' default parser does not give the nearest float.
_EXACT: dict[str, Any] = {}
if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
    _EXACT["float_precision"] = "round_trip"


def grid_of_delimited(text: str, separator: str, quote: str, origin: str) -> Grid:
    """The first rows stay text. Below them, measurements become floats without a detour."""
    content = text.encode(errors="replace")
    raw = np.frombuffer(content, dtype=np.uint8)
    ends = np.append(np.flatnonzero(raw == ord("\n")), len(raw))
    separators_before = np.searchsorted(np.flatnonzero(raw == ord(separator)), ends)
    width = int(np.diff(separators_before, prepend=0).max()) + 1
    check_limit("columns", width, origin)
    check_limit("cells", len(ends) * width, origin)
    cut = int(ends[:SAMPLED_ROWS][-1]) + 1
    if content.count(quote.encode(), 0, cut) % 2:  # a quoted cell goes on past that line
        cut = len(content)

    def parse(lines: bytes, first_line: int, measured: dict[int, str]) -> list[NDArray[Any]]:
        try:
            return _columns(lines, separator, quote, width, measured)
        except pd.errors.ParserError as error:
            found = re.search(r"(?:row|line) (\d+)", str(error))
            place = f"{origin}, line {first_line - 1 + int(found[1])}" if found else origin
            raise InputError(f"{place}: a quotation mark is not closed. Close it.") from None

    head = parse(content[:cut], 1, {})
    start = len(head[0])
    measured = _measured(head)
    rest = (
        parse(content[cut:], start + 1, measured) if cut < len(content) else [h[:0] for h in head]
    )
    cells = np.empty((start + len(rest[0]), width), dtype=object, order="F")
    for j in range(width):
        cells[:start, j], cells[start:, j] = head[j], rest[j]
        if j in measured:
            cells[start:, j][pd.isna(rest[j])] = ""
    return Grid(cells, np.arange(1, len(cells) + 1), "," if separator == ";" else "?")


def _measured(columns: list[NDArray[Any]]) -> dict[int, str]:
    """The decimal mark of each column of measurements."""
    marks = {}
    for j, cells in enumerate(columns):
        fractions = list(
            islice(filter(None, map(_FRACTION.fullmatch, dict.fromkeys(cells))), MEASURED)
        )
        if len(fractions) == MEASURED:
            marks[j] = fractions[0][1]
    return marks if len(set(marks.values())) == 1 else {}


def _columns(
    lines: bytes, separator: str, quote: str, width: int, measured: dict[int, str]
) -> list[NDArray[Any]]:
    # A header of full width lets the parser pad all the shorter rows.
    header = separator.join(map(str, range(width))).encode() + b"\n"
    kinds: dict[Any, Any] = {j: object for j in range(width) if j not in measured}
    gaps: dict[Any, Any] = {j: ["", "NA", "nan", "NaN", "?"] for j in measured}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame: pd.DataFrame = pd.read_csv(
            io.BytesIO(header + lines),
            sep=separator,
            quotechar=quote,
            escapechar="\\" if quote == "'" else None,
            dtype=kinds,
            decimal=next(iter(measured.values()), "."),
            na_values=gaps,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            **_EXACT,
        )
    return (
        [series.to_numpy() for _, series in frame.items()] if measured else list(frame.to_numpy().T)
    )
