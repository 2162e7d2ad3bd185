"""Find the table in a grid: its titles, its header of one or more rows, and its body."""

import re

import numpy as np

from imbstats.array_types import Ints
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.cells import decimal_marks, is_missing, is_score, text_of
from imbstats.reading.limits import check_limit
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.table import Column, Grid, Table, sampled

Row = list[str]
HEAD_ROWS = 100
HEAD_CELLS = 20_000


def find_table(
    grid: Grid, origin: str, label: str, options: ReadOptions, notes: list[str]
) -> Table:
    """Cut a grid into titles, header and columns, without its empty rows and columns."""
    filled = grid.cells != ""
    positions = np.flatnonzero(filled.any(axis=0))
    used = np.flatnonzero(filled.any(axis=1))
    check_limit("columns", len(positions), origin)
    head_rows = min(HEAD_ROWS, max(8, HEAD_CELLS // max(len(positions), 1)))
    head = [list(map(text_of, row)) for row in grid.cells[np.ix_(used[:head_rows], positions)]]
    numeric = _numeric_columns(head)
    if not numeric:
        _check_near_scores(head, grid.lines[used], origin)
        raise InputError(
            f"{origin} holds no table of scores. It needs a header and a row of numbers for each "
            "data set, separated by commas, semicolons, tabs or spaces."
        )
    numeric = [j for j in numeric if j >= _index_width(head)] or numeric
    start, stop = _header_span(head, numeric)
    header = head[start:stop]
    if stop == len(head) or _is_headless(header, numeric, options):
        raise InputError(
            f"{origin}, line {grid.lines[used[start]]}: there are scores but no header above them. "
            "Add a line that names the methods; if this is that line, begin it with 'dataset'."
        )
    level_names = [""] * len(header)
    if _names_the_index(head[stop], header, numeric):
        level_names = _take_corner(header, numeric[0])
        header[-1][: numeric[0]] = head[stop][: numeric[0]]
        stop += 1
    elif len(header) > 1 and all(row[0] and words.role_of(row[0]) != "dataset" for row in header):
        level_names = _take_corner(header, numeric[0])
    _fill_spans(header, numeric)

    body = used[stop:]
    cells = grid.cells[np.ix_(body[sampled(len(body))][:head_rows], positions[numeric[:HEAD_ROWS]])]
    marks = options.get("decimal") or decimal_marks(
        (text_of(cell) for cell in cells.flat if isinstance(cell, str)), grid.likely_decimal
    )
    columns = [
        Column(tuple(row[j] for row in header), grid.cells[body, position], position + 1, marks)
        for j, position in enumerate(positions.tolist())
    ]
    titles = [*grid.titles, *(" ".join(filter(None, row)) for row in head[:start])]
    if titles:
        notes.append(f"Skipped above the header: {listed([repr(t[:60]) for t in titles], 3)}.")
    return Table(columns, grid.lines[body], origin, label, tuple(level_names), tuple(titles))


def _check_near_scores(head: list[Row], lines: Ints, origin: str) -> None:
    """Name a cell that begins as a score does, but goes on with something unknown."""
    for row, line in zip(head, lines, strict=False):
        for cell in row[1:]:
            if re.match(r"[-+−]?\d*[.,]\d", cell):
                raise InputError(
                    f"{origin}, line {line}: '{cell[:60]}' is not a score, and no column holds "
                    "any. Leave only the number in each cell, or a form such as 85.3 ± 1.2."
                )


def _index_width(head: list[Row]) -> int:
    """How many columns a row such as 'method, seed' names, on which pandas writes nothing else."""
    for row in head[1:5]:
        if len(row) > 2 and row[1] and not row[-1]:
            width = row.index("")
            if width > 1 and not any(row[width:]) and all(map(words.role_of, row[:width])):
                return width
    return 0


def _numeric_columns(head: list[Row]) -> list[int]:
    """The columns that mostly hold numbers, judged by the rows that have many."""
    scores = np.array([[is_score(cell) for cell in row] for row in head], dtype=bool)
    if not scores.any():
        return []
    texts = ~scores
    texts[~scores] = [not is_missing(head[i][j]) for i, j in np.argwhere(~scores).tolist()]
    rows = 2 * scores.sum(axis=1) >= scores.sum(axis=1).max()
    numbers = scores[rows].sum(axis=0)
    mostly = (numbers > 0) & (numbers >= texts[rows].sum(axis=0))
    numeric = np.flatnonzero(mostly if mostly.any() else numbers).tolist()
    # Numbers in the first column are as likely an index or names, which need no header.
    return numeric[1:] if numeric[0] == 0 and len(numeric) > 1 else numeric


def _header_span(head: list[Row], numeric: list[int]) -> tuple[int, int]:
    """The header's rows: the one that names the score columns, and those that it needs."""
    start = _main_row(head, numeric)
    stop = start + 1
    while stop < len(head) - 1 and _continues(head[start:stop], head[stop : stop + 2], numeric):
        stop += 1
    while start and _spans(head[start - 1], head[start:stop], numeric):
        start -= 1
    return start, stop


def _main_row(head: list[Row], numeric: list[int]) -> int:
    coverage = [sum(bool(row[j]) for j in numeric) / len(numeric) for row in head]
    partial = None
    for i, row in enumerate(head):
        numbers = sum(is_score(row[j]) for j in numeric)
        if coverage[i] == 1 and (not numbers or partial is None or _has_role(row)):
            return i
        if partial is not None and numbers and (coverage[i] == 1 or _has_role(head[partial])):
            break
        if coverage[i] >= 0.5 and (not numbers or _has_role(row)):
            partial = i
    return coverage.index(max(coverage)) if partial is None else partial


def _has_role(row: Row) -> bool:
    return any(words.role_of(cell) in ("dataset", "factor", "fold") for cell in row[:30])


def _names_all(header: list[Row], numeric: list[int]) -> bool:
    """Whether these rows tell all the score columns apart."""
    filled = [list(row) for row in header]
    _fill_spans(filled, numeric)
    names = {tuple(row[j] for row in filled) for j in numeric}
    return len(names) == len(numeric) and all(map(any, names))


def _continues(header: list[Row], following: list[Row], numeric: list[int]) -> bool:
    """Whether the row below a header is one more row of it."""
    row, after = following
    cells = [row[j] for j in numeric]
    if all(map(is_missing, cells)) and "error" not in map(str.lower, cells):
        return False
    unlabelled = numeric[0] > 0 and not any(row[: numeric[0]])
    if any(map(is_score, cells)):
        is_level = words.role_of(header[0][0]) == "factor" and len(set(cells)) <= len(cells) / 2
        is_header = unlabelled or is_level or _has_role(row) or not any(after[j] for j in numeric)
        return is_header and not _names_all(header, numeric)
    if _has_role(row) and not any(map(_has_role, header)):
        return True
    return unlabelled or not _names_all(header, numeric)


def _spans(row: Row, header: list[Row], numeric: list[int]) -> bool:
    """Whether the row above a header groups its columns, and so is no title."""
    cells = [cell for cell in row[1:] if cell]
    if len(cells) > 1 and all(words.is_metric(cell) or words.split_of(cell) for cell in cells):
        return True
    return bool(cells) and not _names_all(header, numeric)


def _is_headless(header: list[Row], numeric: list[int], options: ReadOptions) -> bool:
    """Whether the supposed header is the first row of scores."""
    row = header[0]
    if len(header) > 1 or not row[0] or any(map(words.role_of, row[:30])):
        return False
    if options.get("transpose") or row[0] in as_names(options.get("dataset_column")):
        return all("." in row[j] and is_score(row[j]) for j in numeric)
    return all(is_score(row[j]) or is_missing(row[j]) for j in numeric)


def _names_the_index(row: Row, header: list[Row], numeric: list[int]) -> bool:
    """Whether this is the row on which pandas writes the names of an index."""
    if any(row[j] for j in numeric):
        return False
    if any(map(_is_dataset, header[-1])):  # the data sets are in the columns, or in that column
        return any(words.role_of(cell) == "factor" for cell in row) and (
            len(header) > 1 or all(row[:2])
        )
    return _has_role(row) or (len(header) > 1 and not any(header[-1][1 : numeric[0]]))


def _is_dataset(cell: str) -> bool:
    return words.role_of(cell) == "dataset"


def _take_corner(header: list[Row], width: int) -> list[str]:
    """Empty the corner, in which pandas writes the name of each header row."""
    names = [next(filter(None, row[:width]), "") for row in header]
    for row in header:
        row[:width] = [""] * width
    return names


def _fill_spans(header: list[Row], numeric: list[int]) -> None:
    """Repeat a heading over the columns that it spans, within the heading above it."""
    for level, row in enumerate(header[:-1]):
        for j in range(numeric[0] + 1, len(row)):
            same_parent = all(upper[j] == upper[j - 1] for upper in header[:level])
            if not row[j] and same_parent and any(lower[j] for lower in header[level + 1 :]):
                row[j] = row[j - 1]
