"""Plain text."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from imbstats.layout import (
    DIGIT_SPACE,
    Cell,
    Column,
    Heading,
    Layout,
    Paragraph,
    RowGroup,
    one_line,
)
from imbstats.progress import tracked
from imbstats.render.columns import character_widths, characters, split_columns
from imbstats.render.document import Document

NARROWEST_PROSE = 30
WIDEST_PROSE = 79
GAP = 2
SIGNS = {"": "", "bold": "*", "underline": "_"}


def render(document: Document) -> str:
    """Tables wider than the line continue below."""
    width = document.style.get("width", 80)
    parts = []
    for block in document.blocks:
        if isinstance(block, Layout):
            parts.append(_table(block, width))
        elif isinstance(block, Heading):
            title = _wrap(block.text, width)
            rule = "=" if block.role == "title" else "-"
            parts.append(title + "\n" + rule * max(map(characters, title.split("\n"))))
        elif isinstance(block, Paragraph) and block.text:
            lines = block.text.split("\n") if block.role == "references" else [block.text]
            lines[0] = f"{block.title}. {lines[0]}"
            parts.append("\n".join(_wrap(line, width) for line in lines))
    return "\n\n".join(parts) + "\n"


def _wrap(text: str, width: int) -> str:
    width = min(max(width, NARROWEST_PROSE), WIDEST_PROSE)
    return textwrap.fill(one_line(text), width, break_on_hyphens=False)


def _table(layout: Layout, width: int) -> str:
    caption = _wrap(layout.caption, width)
    note = _wrap(layout.note(bold=SIGNS["bold"], underline=SIGNS["underline"]), width)
    layout = _spelled_out(layout)
    widths = character_widths(layout, GAP)
    grids = [
        _grid(layout.with_columns(keep), [widths[j] - GAP for j in keep])
        for keep in tracked(split_columns(layout, widths, width + GAP), "Laying out")
    ]
    return "\n".join([caption, "", "\n\n".join(grids), note]).rstrip()


def _spelled_out(layout: Layout) -> Layout:
    """The same table in bare text. What follows a number is padded, so the digits stay in line."""
    columns, cells_by_column = [], []
    for column, cells in layout.by_column():
        distinct = list(set(cells))
        signs = list(map(_signs, distinct))
        sign_room = max(map(len, signs))
        room = len(column.deviation_room) + sign_room
        texts = [
            cell.text + (column.deviation_of(cell).replace(DIGIT_SPACE, " ") + sign).ljust(room)
            for cell, sign in zip(distinct, signs, strict=True)
        ]
        spelled = dict(zip(distinct, map(Cell, map(one_line, texts)), strict=True))
        cells_by_column.append(map(spelled.__getitem__, cells))
        title = one_line(column.title) + " " * sign_room
        columns.append(Column(title, column.kind, one_line(column.spanner)))
    rows = zip(*cells_by_column, strict=True)
    groups = [
        RowGroup(one_line(group.title), [next(rows) for _ in group.rows]) for group in layout.groups
    ]
    return replace(layout, columns=columns, groups=groups)


def _signs(cell: Cell) -> str:
    return SIGNS[cell.emphasis] + (f" {cell.mark}" if cell.mark.isalpha() else cell.mark)


def _grid(layout: Layout, widths: Sequence[int]) -> str:
    on_left = [column.alignment == "left" for column in layout.columns]

    def line(texts: Sequence[str]) -> str:
        return (" " * GAP).join(map(_padded, texts, widths, on_left, strict=True))

    rule = "-" * _joint_width(widths)
    lines = [_spanner_line(layout, widths)] if layout.has_spanners() else []
    lines.append(line([column.title for column in layout.columns]))
    for group in layout.groups:
        lines += [rule, group.title] if group.title else [rule]
        lines += [line([cell.text for cell in row]) for row in group.rows]
    return "\n".join(text.rstrip() for text in [*lines, rule])


def _padded(text: str, width: int, on_left: bool) -> str:
    padding = " " * (width - characters(text))
    return text + padding if on_left else padding + text


def _joint_width(widths: Sequence[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


def _spanner_line(layout: Layout, widths: Sequence[int]) -> str:
    return (" " * GAP).join(
        text.center(_joint_width(widths[start:stop]) - characters(text) + len(text))
        for text, start, stop in layout.spans()
    )
