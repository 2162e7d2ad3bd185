"""Where the tables of a grid stand, and which rows are their headers."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from imbstats.errors import InputError
from imbstats.reading.formats import Grid
from imbstats.reading.formats.cells import LEADING_NUMBER, is_missing, is_score
from imbstats.reading.guess.words import kind_of_title

# The header is looked for in this corner, and further tables only in grids of this many cells.
SEARCHED_ROWS, SEARCHED_COLUMNS, SEARCHED_CELLS = 100, 60, 300_000


def stated_header(grid: Grid, rows: int | str) -> range:
    """The rows that --header names: lines of a file or a sheet, or rows of a document's table."""
    if not (match := re.fullmatch(r"(\d+)(?:-(\d+))?", str(rows))):
        raise InputError(f"--header takes a row or rows, as in 2 or 2-3, not '{rows}'.")
    if match[0] == "0":
        start = (find_header(grid) or (range(0),))[0].start
        return range(start, start)
    numbers = _numbers(grid)
    first, last = np.searchsorted(numbers, [int(match[1]), int(match[2] or match[1]) + 1]).tolist()
    return range(first, last)


def header_flag(grid: Grid, header: range) -> str:
    numbers = _numbers(grid)[header.start : header.stop].tolist()
    return "-".join(map(str, dict.fromkeys(numbers[:1] + numbers[-1:]))) or "0"


def _numbers(grid: Grid) -> np.ndarray:
    return np.arange(1, len(grid.lines) + 1) if grid.form == "markup" else grid.lines


class _Top:
    """The first rows of a grid, and which of their columns hold scores."""

    def __init__(self, grid: Grid) -> None:
        self.rows = [grid.row(i, SEARCHED_COLUMNS) for i in range(len(grid.lines))[:SEARCHED_ROWS]]
        for self.looks_scored in (is_score, _may_be_score):
            columns = enumerate(zip(*self.rows, strict=True))
            self.scored = [j for j, cells in columns if self._is_scored(cells)]
            if self.scored:
                break

    def _is_scored(self, cells: tuple[str, ...]) -> bool:
        filled = [cell for cell in cells if not is_missing(cell)]
        first = next((i for i, cell in enumerate(filled) if self.looks_scored(cell)), len(filled))
        return 0 < 2 * sum(map(self.looks_scored, filled)) >= len(filled) - min(first, 5)

    def counts(self, i: int) -> tuple[int, int]:
        """How many scores and how many words a row has in the columns of scores."""
        cells = [self.rows[i][j] for j in self.scored]
        scores = sum(map(self.looks_scored, cells))
        filled = sum(not is_missing(cell) or cell.lower() == "error" for cell in cells)
        return scores, filled - scores

    def filled(self, i: int) -> int:
        return sum(map(bool, self.rows[i]))


def _may_be_score(cell: str) -> bool:
    return cell.lower() in ("true", "false") or LEADING_NUMBER.match(cell) is not None


def find_header(grid: Grid) -> tuple[range, bool] | None:
    """The header's rows, and whether they are beyond doubt; None if the grid holds no scores."""
    if grid.header_rows is not None:
        return range(grid.header_rows), True
    top = _Top(grid)
    data = [i for i in range(len(top.rows)) if top.counts(i)[0] > top.counts(i)[1]]
    if not data:
        return None
    width = Counter(map(top.filled, data)).most_common(1)[0][0]
    worded = [i for i in range(data[-1]) if top.counts(i)[1] and top.filled(i) >= min(width, 2)]
    # Short rows with a number, such as a date, may stand above the header.
    full = next(i for i in data if top.filled(i) >= width)
    lowest = max((i for i in worded if i < full and i not in data), default=None)
    first = next(i for i in data if lowest is None or i > lowest)
    if _is_numbered_header(top, first, lowest, data):
        lowest = first
    if lowest is None:
        return range(first, first + 1), False
    lowest = next((i for i in worded if i < lowest and _is_whole_header(top, i, lowest)), lowest)
    start, stop = lowest, lowest + 1
    while start and _belongs_above(top, start):
        start -= 1
    if stop < len(top.rows) and stop not in data and _names_index(top, start, stop):
        stop += 1
    return range(start, stop), True


def _is_whole_header(top: _Top, row: int, lowest: int) -> bool:
    """Whether a row names every column, and the rows of words below it are results after all."""
    names = [top.rows[row][j] for j in top.scored]
    return len(set(filter(None, names))) == len(names) and all(
        top.rows[i][0]
        and not kind_of_title(top.rows[i][0])
        and top.counts(i)[1] < sum(bool(top.rows[i][j]) for j in top.scored)
        for i in range(row + 1, lowest + 1)
    )


def _is_numbered_header(top: _Top, row: int, above: int | None, data: list[int]) -> bool:
    """Whether the first row of numbers names the columns, as folds or settings do."""
    corner, cells = top.rows[row][0], [top.rows[row][j] for j in top.scored]
    if row == data[-1]:
        return False
    is_titled = kind_of_title(corner) == "dataset"
    if above is None or (is_titled and not top.rows[above][top.scored[-1]]):
        is_whole = all(cell.isdigit() for cell in cells) and "." in "".join(top.rows[data[-1]])
        return bool(not corner or top.counts(row)[1] or kind_of_title(corner) or is_whole)
    upper = [top.rows[above][j] for j in top.scored]
    if above != row - 1 or (all(upper) and len(set(upper)) == len(upper)):
        return False
    repeats = set(Counter(cells).values())
    return min(repeats) > 1 and cells[0] != cells[1] and len(repeats) == 1


def _belongs_above(top: _Top, row: int) -> bool:
    """Whether the row above is a part of the header, and no title."""
    upper, lower = ([top.rows[i][j] for j in top.scored] for i in (row - 1, row))
    if not any(upper) or (top.filled(row - 1) == 1 and top.rows[row - 1][0]):
        return False
    is_complete = all(lower) and len(set(lower)) == len(lower)
    spans = len(set(filter(None, upper))) < len(upper) and not any(map(is_score, upper))
    is_title = top.rows[row - 1][0] and len(set(filter(None, upper))) == 1 and top.rows[row][0]
    return not is_complete or not top.rows[row - 1][0] or (spans and not is_title)


def _names_index(top: _Top, start: int, row: int) -> bool:
    """Whether the row below the header names the columns of names, as pandas writes it."""
    last = max((j for j, cell in enumerate(top.rows[row]) if cell), default=None)
    if last is None or last >= top.scored[-1]:
        return False
    return row - start > 1 or last > 0 or bool(kind_of_title(top.rows[row][0]))


def tables_in(grid: Grid) -> list[Grid]:
    """A grid's tables. One may stand beside another, or below it under a header of its own."""
    if grid.header_rows is not None or grid.numbers.size > SEARCHED_CELLS:
        return [grid]
    return [table for side in _side_by_side(grid) for table in _stacked(side)]


def _side_by_side(grid: Grid) -> list[Grid]:
    """A table to the right starts with names of its own, after a gap or under the same corner."""
    top = _Top(grid)
    if not top.scored or not (found := find_header(grid)):
        return [grid]
    header, starts = top.rows[found[0][0]], [0]
    for j in (j - 1 for j in top.scored[1:] if j - 1 not in top.scored):
        names, before = ([row[at] for row in top.rows] for at in (j, j - 1))
        is_apart = not any(before) or header[j] in filter(None, header[: top.scored[0]])
        starts += [j] * (is_apart and sum(map(bool, names)) > 2)
    return [grid.part(columns=slice(*edges)) for edges in pairwise([*starts, None])]


def _stacked(grid: Grid) -> list[Grid]:
    if not (found := find_header(grid)):
        return [grid]
    header, scored = found[0], _Top(grid).scored
    width = min(grid.numbers.shape[1], SEARCHED_COLUMNS)

    def is_header(i: int) -> bool:
        row = grid.row(i, width)
        if row == grid.row(header[0], width):
            return True
        words = [row[j] for j in scored if not is_missing(row[j])]
        is_apart = sum(map(bool, grid.row(i - 1, width))) <= 1
        is_worded = len(words) >= min(2, len(scored)) and not any(map(_may_be_score, words))
        return is_apart and is_worded and sum(map(bool, row)) > 1

    cells = grid.texts[:, scored[-1] if len(scored) < 3 else scored[1]].tolist()
    starts, last = [header.start], header.stop
    for i in range(header.stop + 1, len(cells)):
        if is_score(cells[i - 1]) or not np.isnan(grid.numbers[i - 1]).all():
            last = i
        if last > starts[-1] + 1 and cells[i] and not cells[i][0].isdigit() and is_header(i):
            starts.append(i)
    if len(starts) == 1:
        return [grid]
    # A row with a single cell above a header is that table's heading.
    headings = [_heading(grid, start) for start in starts]
    edges = [0, *(row for row, _ in headings[1:]), len(cells)]
    return [
        replace(grid.part(slice(top, bottom)), headings=(*grid.headings, *filter(None, [text])))
        for (top, bottom), (_, text) in zip(pairwise(edges), headings, strict=True)
    ]


def _heading(grid: Grid, start: int) -> tuple[int, str]:
    for i in range(start - 1, max(start - 3, -1), -1):
        if cells := list(filter(None, grid.row(i))):
            return (i, cells[0]) if len(cells) < 3 and not is_score(cells[-1]) else (start, "")
    return start, ""
