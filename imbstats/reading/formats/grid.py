"""One table, as any format holds it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from imbstats.array_types import Ints
from imbstats.reading.formats.cells import Cells
from imbstats.reading.formats.spelling import is_score
from imbstats.reading.labels import Labels
from imbstats.reading.limits import check_size


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of cells, with what their format says about them."""

    cells: Cells
    lines: Ints
    """Each row's line in the file."""
    origin: str
    """The file, and the sheet, for messages."""
    file: str = "DataFrame"
    form: str = "text"
    """'text', 'markup', 'sheet', 'nested', 'frame' or 'arrays'."""
    headings: tuple[str, ...] = ()
    """What names this table among several, outermost first."""
    titles: tuple[str, ...] = ()
    footer: str = ""
    """The line of a document that follows the table."""
    header_rows: int | None = None
    """Set where the format leaves no doubt, as is `index_columns`, those that hold names."""
    index_columns: int = 0
    header_names: tuple[str, ...] = ()
    likely_decimal: str = "?"

    @classmethod
    def of(
        cls, rows: Sequence[Sequence[Any]], lines: Iterable[int], origin: str, **known: Any
    ) -> Grid:
        """The grid of rows of strings and floats, padded to one length."""
        shape = len(rows), max(map(len, rows), default=0)
        check_size(*shape, origin)
        flat = [cell for row in rows for cell in (*row, *[""] * (shape[1] - len(row)))]
        numbers = np.array([cell if isinstance(cell, float) else np.nan for cell in flat])
        codes, texts = Labels.of(["", *("" if isinstance(cell, float) else cell for cell in flat)])
        cells = Cells(codes[1:].reshape(shape), numbers.reshape(shape), texts)
        return cls(cells, np.fromiter(lines, np.intp), origin, **known)

    def part(self, rows: slice, columns: slice = slice(None)) -> Grid:
        return replace(self, cells=self.cells[rows, columns], lines=self.lines[rows])


def header_without_corner(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's row, if it lacks the corner, as R and pandas in print leave it out."""
    header, *body = [i for i, row in enumerate(rows) if len(row) > 1] or [0]
    if (
        not body
        or not rows[header][0]
        or rows[header][-1].startswith(" ")
        or not any(map(is_score, rows[body[0]]))
    ):
        return None
    is_short = {len(rows[i]) for i in body} == {len(rows[header]) + 1}
    return header if is_short and any(rows[i][-1] for i in body) else None
