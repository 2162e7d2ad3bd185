"""GitHub-flavoured Markdown."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from imbstats.layout.model import (
    Cell,
    Column,
    Heading,
    Layout,
    Paragraph,
    one_line,
)
from imbstats.render.document import Document

MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]")
LIST_OPENER = re.compile(r"^(\d*)([-+.)])(?=\s)")
EMPHASIS = {"": "{}", "bold": "**{}**", "underline": "<ins>{}</ins>"}
RULES = {"stub": (":", "-"), "text": (":", "-"), "number": ("-", ":"), "symbol": (":", ":")}


def render(document: Document) -> str:
    blocks, figure_files = document.blocks, document.figure_files
    parts = []
    for block in blocks:
        if isinstance(block, Layout):
            parts.append(_table(block))
        elif isinstance(block, Heading):
            parts.append(f"## {escape(block.text)}")
        elif isinstance(block, Paragraph):
            parts.append(f"**{block.title}.** {escape(block.text)}")
        elif block.name in figure_files:
            image = f"![{escape(block.caption)}]({quote(figure_files[block.name])})"
            parts.append(f"{image}\n\n{_prose(block.caption)}")
    return "\n\n".join(parts) + "\n"


def escape(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", one_line(text).strip())


def _prose(text: str) -> str:
    return LIST_OPENER.sub(r"\1\\\2", escape(text))


def _table(layout: Layout) -> str:
    rows = [[escape(title) for title in _titles(layout)]]
    for group in layout.groups:
        if group.title:
            rows.append([f"*{escape(group.title)}*"] + [""] * (len(layout.columns) - 1))
        rows += [list(map(_cell, row, layout.columns)) for row in group.rows]
    widths = [max(3, *map(len, cells)) for cells in zip(*rows, strict=True)]
    rule = [
        ("-" * (width - 2)).join(RULES[column.kind])
        for column, width in zip(layout.columns, widths, strict=True)
    ]
    lines = [_line(row, layout.columns, widths) for row in [rows[0], rule, *rows[1:]]]
    parts = [_prose(layout.caption), "\n".join(lines), _prose(layout.note())]
    return "\n\n".join(part for part in parts if part)


def _titles(layout: Layout) -> list[str]:
    """Markdown has one header row: a spanner joins its titles, or the stub's if it spans all."""
    stub, *others = layout.columns
    spanners = {column.spanner for column in others}
    if len(spanners) == 1 and others[0].spanner:
        return [f"{stub.title} ({others[0].spanner})", *(column.title for column in others)]
    return [f"{column.spanner} {column.title}" for column in layout.columns]


def _cell(cell: Cell, column: Column) -> str:
    text = EMPHASIS[cell.emphasis].format(escape(cell.text))
    deviation = column.beside(cell.deviation)
    return f"{text}{deviation} {cell.mark}".rstrip()


def _line(row: Sequence[str], columns: Sequence[Column], widths: Sequence[int]) -> str:
    padded = [
        text.rjust(width) if column.kind == "number" else text.ljust(width)
        for text, column, width in zip(row, columns, widths, strict=True)
    ]
    return f"| {' | '.join(padded)} |"
