"""Where the tables of a grid stand, and which rows are their headers."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from imbstats.errors import InputError
from imbstats.reading.formats import Grid
from imbstats.reading.formats.spelling import LEADING_NUMBER, is_missing, is_score
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric
from imbstats.reading.guess.vocabulary.words import kind_of_title

# The header is looked for in this corner, and further tables only in grids of this many cells.
SEARCHED_ROWS, SEARCHED_COLUMNS, SEARCHED_CELLS = 100, 60, 300_000


class Headed(NamedTuple):
    """A table's grid, its header's rows, and whether those are beyond doubt."""

    grid: Grid
    header: range
    is_sure: bool = True

    @property
    def flag(self) -> str:
        """The header as --header names it."""
        numbers = _row_numbers(self.grid)[self.header.start : self.header.stop]
        return "-".join(map(str, dict.fromkeys(numbers[:1] + numbers[-1:]))) or "0"


def tables_in(grid: Grid, stated: int | str | None) -> list[Headed]:
    """A grid's tables. One may stand beside another, or below it under a header of its own."""
    if grid.header_rows is not None:
        return [Headed(grid, range(grid.header_rows))]
    if stated is not None:
        return [Headed(grid, _stated(grid, stated))]
    tops = [_Top(grid)]
    if grid.cells.numbers.size <= SEARCHED_CELLS:
        tops = [_Top(part) for part in tops[0].side_by_side()] or tops
        tops = [top for side in tops for top in list(map(_Top, side.stacked())) or [side]]
    return [Headed(top.grid, *top.header()) for top in tops if top.data]


def _row_numbers(grid: Grid) -> list[int]:
    """Lines of a file or a sheet, but rows of a document's table."""
    lines = grid.lines[: 10 * SEARCHED_ROWS].tolist()
    return list(range(1, len(lines) + 1) if grid.form == "markup" else lines)


def _stated(grid: Grid, rows: int | str) -> range:
    if not (match := re.fullmatch(r"(\d+)(?:-(\d+))?", str(rows))):
        raise InputError(f"--header takes a row or rows, as in 2 or 2-3, not '{rows}'.")
    if match[0] == "0":
        start = top.header()[0].start if (top := _Top(grid)).data else 0
        return range(start, start)
    edges = int(match[1]), int(match[2] or match[1]) + 1
    return range(*np.searchsorted(_row_numbers(grid), edges).tolist())


def _may_be_score(cell: str) -> bool:
    return cell.lower() in ("true", "false") or LEADING_NUMBER.match(cell) is not None


def _row(grid: Grid, i: int) -> list[str]:
    return grid.cells[i, :SEARCHED_COLUMNS].names()


def _is_word(cell: str) -> bool:
    return not is_missing(cell) or cell.lower() == "error"


class _Top:
    """The first rows of a grid: which columns hold scores, and which rows."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.rows = [_row(grid, i) for i in range(min(len(grid.lines), SEARCHED_ROWS))]
        for looks_scored in (is_score, _may_be_score):
            # A score counts 1, a word -1, and a gap 0.
            signs = [[1 if looks_scored(c) else -_is_word(c) for c in row] for row in self.rows]
            columns = enumerate(zip(*signs, strict=True))
            self.scored = [j for j, column in columns if _is_scored(column)]
            if self.scored:
                break
        self.cells = [[row[j] for j in self.scored] for row in self.rows]
        self.words = [sum(row[j] < 0 for j in self.scored) for row in signs]
        self.data = [i for i, row in enumerate(signs) if sum(row[j] for j in self.scored) > 0]
        self.filled = [sum(map(bool, row)) for row in self.rows]

    def header(self) -> tuple[range, bool]:
        """The header's rows, and whether they are beyond doubt."""
        width = Counter(self.filled[i] for i in self.data).most_common(1)[0][0]
        # Short rows with a number, such as a date, may stand above the header.
        full = next(i for i in self.data if self.filled[i] >= width)
        worded = [i for i in range(full) if self.words[i] and i not in self.data]
        lowest = max((i for i in worded if self.filled[i] >= min(width, 2)), default=-1)
        first = next(i for i in self.data if i > lowest)
        if self._is_numbered_header(first, lowest):
            spans_words = self.words[first + 1] and not _are_distinct(self.cells[first])
            lowest = first + 1 if spans_words and first + 1 not in self.data else first
        if lowest < 0:
            return range(first, first + 1), False
        start = lowest = next((i for i in worded if self._heads_results(i, lowest)), lowest)
        while start and self._belongs_above(start):
            start -= 1
        return range(start, lowest + 1 + self._names_index(lowest + 1, start < lowest)), True

    def _names_index(self, row: int, has_spans: bool) -> bool:
        """Whether the row below a header names the columns of names, as pandas writes it."""
        if row >= len(self.rows) or row in self.data or any(self.rows[row][self.scored[-1] :]):
            return False
        return bool(self.filled[row] and (has_spans or kind_of_title(self.rows[row][0])))

    def _heads_results(self, row: int, lowest: int) -> bool:
        """Whether a row names every column, and the rows of words below are results after all."""

        def is_result(i: int) -> bool:
            is_named = self.rows[i][0] and not kind_of_title(self.rows[i][0])
            cells = list(filter(None, self.cells[i]))
            is_mark = len(set(cells)) == 1 and (
                is_missing(cells[0]) or not kind_of_metric(cells[0])
            )
            return bool(
                is_named and (self.words[i] < len(cells) or (is_mark and self.rows[row][0]))
            )

        between = range(row + 1, lowest + 1)
        return bool(between) and _are_distinct(self.cells[row]) and all(map(is_result, between))

    def _is_numbered_header(self, row: int, above: int) -> bool:
        """Whether the first row of numbers names the columns, as folds or settings do."""
        corner, cells = self.rows[row][0], self.cells[row]
        if row == self.data[-1]:
            return False
        is_titled = kind_of_title(corner) == "dataset"
        if above < 0 or (
            is_titled and self.filled[above] < self.filled[row] and self.rows[above][0]
        ):
            is_whole = all(map(str.isdigit, cells)) and "." in "".join(self.cells[self.data[-1]])
            return bool(not corner or kind_of_title(corner) or self.words[row] or is_whole)
        is_cycle = len(cells) > 1 and min(Counter(cells).values()) > 1 and cells[0] != cells[1]
        # Under a single row of spans, settings may stand beside a corner.
        is_settings = (not corner or kind_of_title(corner)) and any(map(str.isdigit, cells))
        is_needed = is_cycle or (is_settings and not (above and self.words[above - 1]))
        return bool(is_needed) and not _are_distinct(self.cells[above][self.scored[0] == 0 :])

    def _belongs_above(self, row: int) -> bool:
        """Whether the row above is a part of the header, and no title."""
        upper, has_corner = self.cells[row - 1], self.rows[row - 1][0]
        if not any(upper) or (has_corner and self.filled[row - 1] == 1):
            return False
        is_title = len(set(filter(None, upper))) == 1 and self.rows[row][0]
        spans = not _are_distinct(upper) and not is_title
        return spans or not has_corner or not _are_distinct(self.cells[row])

    def side_by_side(self) -> list[Grid]:
        """A table to the right has names of its own, after a gap or under the same corner."""
        filled = [sum(map(bool, column)) for column in zip(*self.rows, strict=True)]
        names = [j - 1 for j in self.scored[1:] if j - 1 not in self.scored]
        header = self.rows[self.header()[0].start] if self.data else []
        starts = [
            j
            for j in names
            if (filled[j] > 2 and not filled[j - 1]) or (header and header[j] == header[0] != "")
        ]
        edges = pairwise([0, *starts, None] if starts else [])
        return [self.grid.part(slice(None), slice(*pair)) for pair in edges]

    def stacked(self) -> list[Grid]:
        """A table below repeats the header, or has words over the scores after an empty row."""
        if not self.data:
            return []
        header, probe = (
            self.header()[0],
            self.grid.cells[:, self.scored[len(self.scored) // 2]].names(),
        )
        starts = [header.start]
        for i in range(header.stop + 1, len(probe)):
            is_header = probe[i] and not probe[i][0].isdigit() and self._is_header(i, header)
            if is_header and any(map(is_score, probe[starts[-1] + 1 : i])):
                starts.append(i)
        tops, headings = zip(*map(self._heading, starts), strict=True)
        return [
            replace(self.grid.part(slice(*edges)), headings=self.grid.headings + heading)
            for edges, heading in zip(pairwise([0, *tops[1:], None]), headings, strict=True)
            if starts[1:]
        ]

    def _is_header(self, i: int, first: range) -> bool:
        row, is_apart = _row(self.grid, i), sum(map(bool, _row(self.grid, i - 1))) <= 1
        words = [row[j] for j in self.scored if not is_missing(row[j])]
        is_worded = len(words) >= min(2, len(self.scored)) and not any(map(_may_be_score, words))
        return row == self.rows[first.start] or (is_apart and is_worded)

    def _heading(self, start: int) -> tuple[int, tuple[str, ...]]:
        """A short row above a header is that table's heading."""
        for i in reversed(range(max(start - 2, 0), start)):
            if cells := list(filter(None, _row(self.grid, i))):
                return (start, ()) if cells[2:] or is_score(cells[-1]) else (i, (cells[0],))
        return start, ()


def _is_scored(signs: tuple[int, ...]) -> bool:
    """Whether a column has mostly scores, below a few words of its header."""
    filled = list(filter(None, signs))
    return 1 in filled and sum(filled) + min(filled.index(1), 5) >= 0


def _are_distinct(cells: list[str]) -> bool:
    return len(set(filter(None, cells))) == len(cells)
