"""A table measured for one way of setting it. All lengths are points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from imbstats.layout import Cell, Column, Layout, RowGroup
from imbstats.render.columns import widened
from imbstats.render.fitting.measuring import Font, shapes

RULE_HEIGHT = 5.5
BOLD_WIDENING = 1.08
LINES = {9: 11, 8: 9.5, 7: 8}
HANG = 6
"""The indent of a name's further lines, without which they would pass for rows."""
STACKED_PULL = 2.2
"""How much nearer a deviation stands to the score above it than to the next."""


class Setting(NamedTuple):
    """Sizes are absolute, so that a table fits in a 12 pt document too."""

    font: Font
    widest_text: float
    widest_title: float
    stacked: bool = False
    """Whether each deviation stands below its score."""

    @property
    def line(self) -> float:
        return LINES[self.font.points]

    @property
    def small(self) -> Font:
        """For deviations and marks."""
        return replace(self.font, points=max(self.font.points - 2, 6))


class Contents(NamedTuple):
    """The different things that a column holds, since those decide its width."""

    texts: set[str]
    others: set[str]
    """What does not keep in line with scores that have deviations."""
    deviations: set[str]
    marks: set[str]
    has_bold: bool

    @classmethod
    def of(cls, column: Column, cells: Sequence[Cell]) -> Contents:
        marks, has_bold = {c.mark for c in cells}, any(c.emphasis == "bold" for c in cells)
        if column.kind != "number":
            return cls({cell.text for cell in cells}, set(), set(), marks, has_bold)
        if not column.widest_deviation:
            return cls(shapes(cell.text for cell in cells), set(), set(), marks, has_bold)
        return cls(
            shapes(cell.text for cell in cells if cell.keeps_in_line),
            shapes(cell.text for cell in cells if not cell.keeps_in_line),
            shapes(map(column.deviation_of, cells)),
            marks,
            has_bold,
        )


@dataclass(frozen=True)
class Tabular:
    """One tabular. Text wider than its column's entry in `widths` wraps."""

    layout: Layout
    setting: Setting
    widths: Sequence[float]
    margins: Sequence[float]
    """The room for marks, to the right of each column."""
    gap: float

    @classmethod
    def of(
        cls, layout: Layout, contents: Sequence[Contents], setting: Setting, gap: float
    ) -> Tabular:
        font, compact = setting.font, layout.is_compact()
        formulas = replace(font, is_times=False)
        widths, margins = [], []
        for column, held in zip(layout.columns, contents, strict=True):
            margin = max(mark_width(mark, setting) for mark in held.marks)
            cells = _widest_cell(column, held, setting, compact)
            if column.is_centred:
                whole = _widest_centred(column, held, setting, cells + margin)
                margin += (whole - cells - margin) / 2
                widths.append(whole - margin)
            else:
                title = font.wrap(column.title, max(cells, setting.widest_title))
                symbol = formulas.width(f"{column.title}i") if column.latex else 0
                widths.append(max(cells, *title, symbol))
            margins.append(margin)
        spanners = [
            max(font.wrap(text, max(sum(widths[start:stop]), setting.widest_title)))
            - gap * (stop - start - 1)
            for text, start, stop in layout.spans()
        ]
        return cls(layout, setting, widened(layout, widths, spanners), margins, gap)

    @cached_property
    def width(self) -> float:
        return self.room(0, len(self.widths)) + self.margins[-1]

    def room(self, start: int, length: int = 1) -> float:
        """The width that text has in these columns."""
        stop = start + length
        between = sum(self.margins[start : stop - 1]) + self.gap * (length - 1)
        return sum(self.widths[start:stop]) + between

    def gap_after(self, j: int) -> float:
        return self.gap if j < len(self.widths) - 1 else 0

    def title_room(self, j: int) -> float:
        return self.widths[j] + (self.margins[j] if self.layout.columns[j].is_centred else 0)

    def lines(self, text: str, room: float, hang: float = 0) -> int:
        return len(self.setting.font.wrap(text, room, hang))

    @cached_property
    def text_columns(self) -> list[int]:
        """Those that can wrap; numbers never do."""
        return [j for j, column in enumerate(self.layout.columns) if column.kind != "number"]

    def is_stacked(self, row: Sequence[Cell]) -> bool:
        return self.setting.stacked and any(cell.deviation for cell in row)

    def row_height(self, row: Sequence[Cell]) -> float:
        wrapped = (self.lines(row[j].text, self.widths[j], HANG) for j in self.text_columns)
        lines = max(wrapped, default=1)
        # A name of two lines takes the room beside the deviations.
        if self.is_stacked(row) and lines != 2:
            return (lines + 1) * self.setting.line - STACKED_PULL
        return lines * self.setting.line

    def header_height(self) -> float:
        titles = enumerate(column.title for column in self.layout.columns)
        lines = max(self.lines(title, self.title_room(j)) for j, title in titles)
        height = lines * self.setting.line
        if self.layout.has_spanners():
            spans = self.layout.spans()
            lines = max(self.lines(each.text, self.room(each.start, each.length)) for each in spans)
            height += lines * self.setting.line + RULE_HEIGHT
        return height + 2 * RULE_HEIGHT

    def opening_height(self, group: RowGroup) -> float:
        lines = self.lines(group.title, self.width, HANG) if group.title else 0
        return RULE_HEIGHT + lines * self.setting.line

    @cached_property
    def height(self) -> float:
        rows = sum(map(self.row_height, self.layout.rows()))
        return self.header_height() + rows + sum(map(self.opening_height, self.layout.groups))

    def with_columns(self, keep: Sequence[int]) -> Tabular:
        widths, margins = [self.widths[j] for j in keep], [self.margins[j] for j in keep]
        return replace(self, layout=self.layout.with_columns(keep), widths=widths, margins=margins)


def mark_width(mark: str, setting: Setting) -> float:
    thin_space = 1.2 if mark in ("+", "−", "≈") else 0
    return setting.small.width(mark.replace("+", "±")) + 0.5 + thin_space if mark else 0


def _widest_cell(column: Column, held: Contents, setting: Setting, compact: bool) -> float:
    font = setting.font
    if column.kind != "number":
        widest = max(max(font.wrap(text, setting.widest_text, HANG)) for text in held.texts)
        return widest * (BOLD_WIDENING if held.has_bold else 1)
    bold = held.has_bold and not compact
    texts = max((font.number_width(text, compact, bold) for text in held.texts), default=0)
    if setting.stacked or not column.widest_deviation:
        return texts
    return texts + _widest_deviation(held, setting) + 1


def _widest_deviation(held: Contents, setting: Setting) -> float:
    bare = (text.replace(" ", "") for text in held.deviations)
    return max((setting.small.number_width(text, True) for text in bare), default=0)


def _widest_centred(column: Column, held: Contents, setting: Setting, scores: float) -> float:
    """What is centred over the scores and their marks, and may be wider."""
    others = (setting.font.number_width(text, True) for text in held.others)
    cells = max(scores, _widest_deviation(held, setting), *others)
    return max(cells, *setting.font.wrap(column.title, max(cells, setting.widest_title)))
