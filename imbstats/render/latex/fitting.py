"""Choosing a table's type size, and where it wraps and splits, so that it fits the page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from imbstats.layout.model import Cell, Column, Layout, RowGroup
from imbstats.render.columns import split_columns, widened
from imbstats.render.latex.characters import widest_number, width

# All lengths are in points. Sizes are absolute, so that a table fits in a 12 pt document too.
FLOAT_HEIGHT = 520
NARROWEST_TEXT = 85
WIDEST_TITLE = 70
RULE_HEIGHT = 6
RAGGED_FILL = 0.75


class Size(NamedTuple):
    """A type size. Smaller cuts of a font are wider for their size, hence `em`."""

    points: int
    em: float
    line: float
    padding: float


SMALL = Size(points=9, em=9.4, line=11, padding=5)
SMALLER = Size(points=8, em=8.6, line=9.5, padding=3)
SMALLEST = Size(points=7, em=8.05, line=8.5, padding=2)


@dataclass(frozen=True)
class Grid:
    """One tabular. Text wider than its column's entry in `widths` wraps."""

    layout: Layout
    widths: Sequence[float]
    size: Size

    @property
    def width(self) -> float:
        return sum(self.widths)

    def room(self, start: int, length: int = 1) -> float:
        """The width that text has in these columns."""
        return sum(self.widths[start : start + length]) - 2 * self.size.padding

    def lines(self, text: str, room: float) -> int:
        needed = width(text) * self.size.em
        return 1 if needed <= room + 1e-6 else math.ceil(needed / (room * RAGGED_FILL))

    @cached_property
    def text_rooms(self) -> dict[int, float]:
        """The room in each column that can wrap; numbers never do."""
        kinds = (column.kind for column in self.layout.columns)
        return {j: self.room(j) for j, kind in enumerate(kinds) if kind != "number"}

    def row_height(self, row: Sequence[Cell]) -> float:
        lines = max(self.lines(row[j].text, room) for j, room in self.text_rooms.items())
        return lines * self.size.line

    def header_height(self) -> float:
        lines = max(
            self.lines(column.title, self.room(j))
            + (self.lines(column.spanner, 2 * self.room(j)) if column.spanner else 0)
            for j, column in enumerate(self.layout.columns)
        )
        return lines * self.size.line + 4 * RULE_HEIGHT

    def opening_height(self, group: RowGroup) -> float:
        lines = self.lines(group.title, self.width) if group.title else 0
        return RULE_HEIGHT + lines * self.size.line

    @cached_property
    def height(self) -> float:
        rows = sum(map(self.row_height, self.layout.rows()))
        return self.header_height() + rows + sum(map(self.opening_height, self.layout.groups))


def fit(layout: Layout, text_width: float, reserved_height: float) -> list[list[Grid]]:
    """The floats of a table, each a stack of tabulars that fits a page."""
    room = max(FLOAT_HEIGHT - reserved_height, FLOAT_HEIGHT / 3)
    floats: list[list[Grid]] = []
    used = math.inf
    for block in _column_blocks(layout, text_width):
        for grid in _row_blocks(block, room):
            if used + grid.height > room:
                floats.append([])
                used = 0.0
            floats[-1].append(grid)
            used += grid.height
    return floats


def _column_blocks(layout: Layout, text_width: float) -> list[Grid]:
    """Try in turn: the larger type, the smaller, wrapped text, the smallest type, and splitting."""
    cells = [_widest_cell(*each) for each in layout.by_column()]
    for size in (SMALL, SMALLER):
        widths = _widths(layout, cells, size, math.inf, math.inf)
        if sum(widths) <= text_width:
            return [Grid(layout, widths, size)]
    for size in (SMALLER, SMALLEST):
        for widest_text in reversed(range(NARROWEST_TEXT, int(text_width / 2), 10)):
            widths = _widths(layout, cells, size, widest_text, WIDEST_TITLE)
            if sum(widths) <= text_width:
                return [Grid(layout, widths, size)]
    widths = _widths(layout, cells, SMALLER, NARROWEST_TEXT, WIDEST_TITLE)
    return [
        Grid(layout.with_columns(keep), [widths[j] for j in keep], SMALLER)
        for keep in split_columns(layout, widths, text_width)
    ]


def _widest_cell(column: Column, cells: Sequence[Cell]) -> float:
    """In em."""
    texts = [cell.text for cell in cells]
    if column.kind != "number":
        return max(map(width, texts))
    # The two thin spaces around ± are as wide as one space.
    return widest_number(texts) + widest_number([column.deviation_room.replace(" ", "", 1)])


def _widths(
    layout: Layout, cells: Sequence[float], size: Size, widest_text: float, widest_title: float
) -> list[float]:
    def padded(ems: float, limit: float) -> float:
        return min(ems * size.em, limit) + 2 * size.padding

    widths = [
        max(
            padded(width(column.title), widest_title),
            padded(ems, math.inf if column.kind == "number" else widest_text),
        )
        for column, ems in zip(layout.columns, cells, strict=True)
    ]
    return widened(
        layout, widths, [padded(width(span.text), widest_title) for span in layout.spans()]
    )


def _row_blocks(grid: Grid, room: float) -> Iterator[Grid]:
    """Cut a long tabular into pieces of about equal height, repeating its header and titles."""
    room -= grid.header_height()
    total = grid.height - grid.header_height()
    if total <= room:
        yield grid
        return
    target = min(room, total / math.ceil(total / room) + 3 * grid.size.line)
    groups: list[RowGroup] = []
    used = 0.0
    for group in grid.layout.groups:
        rows: list[Sequence[Cell]] = []
        used += grid.opening_height(group)
        for row in group.rows:
            if used + grid.row_height(row) > target and (rows or groups):
                done = [*groups, RowGroup(group.title, rows)] if rows else groups
                yield replace(grid, layout=replace(grid.layout, groups=done))
                groups, rows, used = [], [], grid.opening_height(group)
            rows.append(row)
            used += grid.row_height(row)
        groups.append(RowGroup(group.title, rows))
    yield replace(grid, layout=replace(grid.layout, groups=groups))
