"""Plain text for a terminal."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from imbstats.progress import tracked
from imbstats.render.model import (
    DIGIT_SPACE,
    Block,
    Cell,
    Heading,
    Layout,
    Paragraph,
    RowGroup,
    character_widths,
    one_line,
    split_columns,
)

PROSE_WIDTH = 79
GAP = 2
SIGNS = {"": "", "bold": "*", "underline": "_"}
ALIGNMENTS = {"stub": "left", "text": "left", "number": "right", "symbol": "right"}


def render(blocks: Sequence[Block], width: int) -> str:
    """Tables wider than `width` continue below; figures are left out."""
    parts = []
    for block in blocks:
        if isinstance(block, Layout):
            parts.append(_table(block, width))
        elif isinstance(block, Heading):
            title = _wrap(block.text)
            parts.append(f"{title}\n{'=' * min(len(title), PROSE_WIDTH)}")
        elif isinstance(block, Paragraph) and block.role in ("data", "findings"):
            parts.append(_wrap(f"{block.title}. {block.text}"))
    return "\n\n".join(parts) + "\n"


def _wrap(text: str) -> str:
    return textwrap.fill(one_line(text), PROSE_WIDTH, break_on_hyphens=False)


def _table(layout: Layout, width: int) -> str:
    layout = _shortened(layout)
    note = layout.note(bold=SIGNS["bold"], underline=SIGNS["underline"])
    layout = _with_signs(layout)
    widths = character_widths(layout, GAP)
    grids = [
        _grid(layout.with_columns(keep), [int(widths[j]) - GAP for j in keep])
        for keep in tracked(split_columns(layout, widths, width + GAP), "Laying out")
    ]
    return "\n".join([_wrap(layout.caption), "", "\n\n".join(grids), _wrap(note)]).rstrip()


def _shortened(layout: Layout) -> Layout:
    room = layout.most_terminal_rows
    total = len(layout.rows())
    if room is None or total <= room:
        return layout
    note = f"The first {room} of {total:,} rows are shown; -o FILE writes them all."
    groups = []
    for group in layout.groups:
        if room > 0:
            groups.append(RowGroup(group.title, group.rows[:room]))
        room -= len(group.rows)
    return replace(layout, groups=groups, notes=[note, *layout.notes])


def _with_signs(layout: Layout) -> Layout:
    """Emphasis becomes a sign after the text, padded so that the digits stay in line."""
    room = [
        max(len(SIGNS[cell.emphasis] + cell.mark) for cell in cells)
        for cells in zip(*layout.rows(), strict=True)
    ]

    def signed(row: Sequence[Cell]) -> list[Cell]:
        return [
            Cell(
                one_line(cell.text.replace(DIGIT_SPACE, " "))
                + (SIGNS[cell.emphasis] + cell.mark).ljust(pad)
            )
            for cell, pad in zip(row, room, strict=True)
        ]

    columns = [
        column._replace(title=one_line(column.title) + " " * pad)
        for column, pad in zip(layout.columns, room, strict=True)
    ]
    groups = [RowGroup(group.title, [signed(row) for row in group.rows]) for group in layout.groups]
    return replace(layout, columns=columns, groups=groups)


def _grid(layout: Layout, widths: Sequence[int]) -> str:
    from tabulate import tabulate

    alignments = [ALIGNMENTS[column.kind] for column in layout.columns]
    # The titles go in as a row: as headers, tabulate would widen every column.
    titles = [
        column.title.ljust(width) if alignment == "left" else column.title.rjust(width)
        for column, width, alignment in zip(layout.columns, widths, alignments, strict=True)
    ]
    grid = tabulate(
        [titles, *([cell.text for cell in row] for row in layout.rows())],
        tablefmt="plain",
        colalign=alignments,
        disable_numparse=True,
        preserve_whitespace=True,
    )
    rows = iter(grid.split("\n"))
    rule = "-" * (sum(widths) + GAP * (len(widths) - 1))
    lines = [_spanner_line(layout, widths)] if layout.has_spanners() else []
    lines.append(next(rows))
    for group in layout.groups:
        lines += [rule, one_line(group.title)] if group.title else [rule]
        lines += [next(rows) for _ in group.rows]
    return "\n".join(line.rstrip() for line in [*lines, rule])


def _spanner_line(layout: Layout, widths: Sequence[int]) -> str:
    pieces = []
    end = 0
    for spanner, length in layout.spans():
        end += length
        room = sum(widths[end - length : end]) + GAP * (length - 1)
        pieces.append(one_line(spanner).center(room))
    return (" " * GAP).join(pieces)
