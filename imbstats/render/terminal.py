"""What a terminal leaves out, so that the verdict stays in sight. Files leave out nothing."""

from collections.abc import Sequence
from dataclasses import replace

from imbstats.layout.model import Block, Layout, Paragraph, RowGroup


def abridged(blocks: Sequence[Block]) -> list[Block]:
    """The blocks without their background, and with long tables cut short."""
    return [
        _first_rows(block) if isinstance(block, Layout) else block
        for block in blocks
        if not isinstance(block, Paragraph) or block.role in ("data", "findings")
    ]


def _first_rows(layout: Layout) -> Layout:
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
