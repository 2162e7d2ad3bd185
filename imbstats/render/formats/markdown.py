"""GitHub-flavoured Markdown or, given a label, Quarto's, with its cross-references."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from imbstats.layout import Cell, Column, Figure, Heading, Layout, Paragraph, one_line
from imbstats.render.document import Document

MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#@^{}\"]|-(?=-)|\.(?=\.\.)|:(?=//|::|\w+:)")
LIST_OPENER = re.compile(r"^(\(?\d*|\(?[A-Za-z]|[ivx]+)([-+.):])(?=\s|$)")
RULES = {"left": ":-", "right": "-:", "center": "::"}


def render(document: Document, for_quarto: bool = False) -> str:
    for_quarto = for_quarto or bool(document.style.get("label"))
    parts = []
    for block in document.blocks:
        if isinstance(block, Layout):
            parts += _table(block, for_quarto)
        elif isinstance(block, Heading):
            parts.append(f"{'###' if block.role == 'part' else '##'} {escape(block.text)}")
        elif isinstance(block, Paragraph):
            parts.append(_paragraph(block, for_quarto))
        else:
            image = f"![{escape(block.caption)}]({quote(document.figure_files[block.name])})"
            anchor = f"{{#{_identifier('Figure', block.label)}}}"
            parts += [image + anchor] if for_quarto else [image, _numbered_caption(block)]
    return "\n\n".join(filter(None, parts)) + "\n"


def escape(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", one_line(text).strip())


def _prose(text: str) -> str:
    return LIST_OPENER.sub(r"\1\\\2", escape(text))


def _identifier(noun: str, label: str) -> str:
    """Quarto knows what a label is for by its prefix.

    >>> _identifier("Table", "tab:main results"), _identifier("Table", "tbl-a")
    ('tbl-main-results', 'tbl-a')
    """
    name = re.sub(r"^(tab|tbl|fig)[-:]", "", label)
    prefix = "tbl" if noun == "Table" else "fig"
    return "-".join([prefix, *re.findall(r"[^\W_]+", name)])


def _numbered_caption(block: Layout | Figure) -> str:
    if not block.number:
        return _prose(block.caption)
    return f"**{block.noun} {block.number}.** {escape(block.caption)}"


def _paragraph(paragraph: Paragraph, for_quarto: bool) -> str:
    if paragraph.role == "references":
        entries = (f"- {_prose(entry)}" for entry in paragraph.text.split("\n"))
        return "\n".join([f"**{paragraph.title}.**", "", *entries])
    if not for_quarto:
        title = paragraph.title and f"**{paragraph.title}.** "
        return (title + _prose(paragraph.text) + paragraph.guide()).strip()
    if paragraph.role == "record":  # It has flags, which the reader of a paper should not see.
        return f"<!-- {paragraph.as_comment.replace('>', '&gt;')} -->"
    guide = paragraph.guide(lambda pointer: f"@{_identifier(pointer.noun, pointer.label)}")
    return (_prose(paragraph.text) + guide).strip()


def _table(layout: Layout, for_quarto: bool) -> list[str]:
    rows = [[escape(title) for title in _titles(layout)]]
    for group in layout.groups:
        if group.title:
            rows.append([f"*{escape(group.title)}*"] + [""] * (len(layout.columns) - 1))
        for row in group.rows:
            cells = zip(row, layout.columns, strict=True)
            rows.append([_cell(cell, column, for_quarto) for cell, column in cells])
    widths = [max(3, *map(len, cells)) for cells in zip(*rows, strict=True)]
    rule = [
        ("-" * (width - 2)).join(RULES[column.alignment])
        for column, width in zip(layout.columns, widths, strict=True)
    ]
    grid = "\n".join(_line(row, layout.columns, widths) for row in [rows[0], rule, *rows[1:]])
    if not for_quarto:
        return [_numbered_caption(layout), grid, _prose(layout.note())]
    anchor = layout.label and f" {{#{_identifier('Table', layout.label)}}}"
    return [grid, f": {escape(layout.caption)}{anchor}", _prose(layout.note())]


def _titles(layout: Layout) -> list[str]:
    """Markdown has one header row: a spanner joins its titles, or the stub's if it spans all."""
    stub, *others = layout.columns
    spanners = {column.spanner for column in others}
    if len(spanners) == 1 and others[0].spanner:
        return [f"{stub.title} ({others[0].spanner})", *(column.title for column in others)]
    return [f"{column.spanner} {column.title}" for column in layout.columns]


def _cell(cell: Cell, column: Column, for_quarto: bool) -> str:
    underlined = "[{}]{{.underline}}" if for_quarto else "<ins>{}</ins>"
    form = {"": "{}", "bold": "**{}**", "underline": underlined}[cell.emphasis]
    text = form.format(escape(cell.text)) + column.beside(cell.deviation)
    return f"{text} {escape(cell.mark)}".rstrip()


def _line(row: Sequence[str], columns: Sequence[Column], widths: Sequence[int]) -> str:
    padded = [
        text.rjust(width) if column.kind == "number" else text.ljust(width)
        for text, column, width in zip(row, columns, widths, strict=True)
    ]
    return f"| {' | '.join(padded)} |"
