"""Self-contained HTML. Tables carry their styles inline, which notebooks and Word both keep."""

from collections.abc import Sequence
from html import escape

from imbstats.layout import Cell, Column, Figure, Heading, Layout, Paragraph, Pointer
from imbstats.render.document import Document

EMPHASIS = {"": "{}", "bold": "<strong>{}</strong>", "underline": "<u>{}</u>"}
THIN_ABOVE = ";border-top:0.5pt solid"
THIN_BELOW = ";border-bottom:0.5pt solid"
TABLE_STYLE = (
    "border-collapse:collapse;border-top:1pt solid;border-bottom:1pt solid;margin:0.5em 0;"
    "font-size:0.9em;font-variant-numeric:lining-nums tabular-nums"
)
MARK_STYLE = "display:inline-block;text-align:left;line-height:1"
SMALL_PRINT = "margin:0.3em 0;font-size:0.8em"
PAGE_STYLE = """\
body{font:16px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:90em;margin:2em auto;
padding:0 1em;overflow-wrap:break-word}
p,figure{max-width:54em}
a{color:#0b57a4;text-decoration:none}
figure>svg{max-width:100%;height:auto}
.stub{position:sticky;left:0;background:#fff}
tbody tr:hover>td{background:#f1f3f5}
@media print{body{font-size:9.5pt;margin:0;max-width:none}
table{font-size:7pt!important}td,th{padding:0 2pt!important}
tr,figure{break-inside:avoid}
h2,h3,.caption{break-after:avoid}div{overflow:visible!important}}"""


def render(document: Document) -> str:
    """A page, or a fragment to embed in a page or a notebook."""
    parts = []
    for block in document.blocks:
        if isinstance(block, Layout):
            parts.append(_table(block))
        elif isinstance(block, Heading):
            tag = "h2" if block.role == "title" else "h3"
            parts.append(f"<{tag}>{escape(block.text)}</{tag}>")
        elif isinstance(block, Paragraph):
            parts.append(_paragraph(block))
        else:
            parts.append(_figure(block, document.drawn(block, "svg").decode()))
    fragment = "\n".join(parts) + "\n"
    return _page(fragment, document.title) if document.standalone else fragment


def aside(lines: Sequence[str]) -> str:
    """Remarks that stand above a result in a notebook."""
    return "".join(f'<p style="{SMALL_PRINT};opacity:0.7">{escape(line)}</p>\n' for line in lines)


def _page(fragment: str, title: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{PAGE_STYLE}\n</style>\n</head>\n"
        f"<body>\n{fragment}</body>\n</html>\n"
    )


def _paragraph(paragraph: Paragraph) -> str:
    style = f' style="{SMALL_PRINT}"' if paragraph.role in ("references", "record") else ""
    title = paragraph.title and f"<strong>{escape(paragraph.title)}.</strong> "
    text = escape(paragraph.text)
    if paragraph.role == "references":
        text = f"\n{text}".replace("\n", "<br>\n")
    return f"<p{style}>{title}{text}{paragraph.guide(_link)}</p>"


def _link(pointer: Pointer) -> str:
    return f'<a href="#{escape(pointer.label)}">{pointer}</a>'


def _caption(block: Layout | Figure) -> str:
    number = f"<strong>{block.noun} {block.number}.</strong> " if block.number else ""
    return number + escape(block.caption)


def _figure(figure: Figure, svg: str) -> str:
    caption = f"<figcaption>{_caption(figure)}</figcaption>"
    return f'<figure style="margin:2em 0"{_id(figure)}>\n{svg}{caption}\n</figure>'


def _id(block: Layout | Figure) -> str:
    return f' id="{escape(block.label)}"' if block.label else ""


def _table(layout: Layout) -> str:
    """A wide table stays whole and scrolls, under a caption that stays in place."""
    note = layout.note()
    return "\n".join(
        [
            f'<div style="margin:2em 0"{_id(layout)}>',
            f'<p class="caption" style="margin:0">{_caption(layout)}</p>',
            f'<div style="overflow-x:auto" tabindex="0">\n{_grid(layout)}\n</div>',
            *([f'<p style="{SMALL_PRINT}">{escape(note)}</p>'] if note else []),
            "</div>",
        ]
    )


def _grid(layout: Layout) -> str:
    lines = [f'<table style="{TABLE_STYLE}">', "<thead>", *_header(layout), "</thead>"]
    mark_rooms = [max(len(cell.mark) for cell in cells) for _, cells in layout.by_column()]
    for group in layout.groups:
        lines.append("<tbody>")
        rule = THIN_ABOVE
        if group.title:
            title = f"<em>{escape(group.title)}</em>"
            lines.append(_row([_element("td", title, "left" + rule, len(layout.columns))]))
            rule = ""
        for row in group.rows:
            placed = zip(row, layout.columns, mark_rooms, strict=True)
            cells = [_cell(cell, column, room, rule) for cell, column, room in placed]
            lines.append(_row([cells[0].replace("<td", '<td class="stub"', 1), *cells[1:]]))
            rule = ""
        lines.append("</tbody>")
    return "\n".join([*lines, "</table>"])


def _header(layout: Layout) -> list[str]:
    spanners = [
        _element("th", escape(span.text), "center" + (THIN_BELOW if span.text else ""), span.length)
        for span in layout.spans()
    ]
    titles = [_title(column) for column in layout.columns]
    titles[0] = titles[0].replace("<th", '<th class="stub"', 1)
    return [_row(spanners), _row(titles)] if layout.has_spanners() else [_row(titles)]


def _title(column: Column) -> str:
    alignment = "center" if column.is_centred else column.alignment
    return _element("th", escape(column.title), alignment + ";vertical-align:bottom")


def _cell(cell: Cell, column: Column, mark_room: int, rule: str) -> str:
    content = EMPHASIS[cell.emphasis].format(escape(cell.text))
    if column.widest_deviation:
        # A box of one width in every row, since invisible text would be copied with the table.
        box = f"display:inline-block;white-space:pre;width:{len(column.deviation_room) - 1}ch"
        deviation = escape(column.deviation_of(cell))
        content += f'<span style="{box};font-size:0.85em;text-align:left">{deviation}</span>'
    if mark_room:
        raised = ";vertical-align:super" if cell.mark.isalpha() else ""
        style = f"{MARK_STYLE};width:{mark_room}ch{raised}"
        content += f'<span style="{style}">{escape(cell.mark)}</span>'
    wrapping = ";white-space:nowrap" if column.kind == "number" or len(cell.text) < 30 else ""
    return _element("td", content, column.alignment + wrapping + rule)


def _row(elements: Sequence[str]) -> str:
    return f"<tr>{''.join(elements)}</tr>"


def _element(tag: str, content: str, alignment: str, span: int = 1) -> str:
    """A cell. Further declarations of style may follow the alignment."""
    colspan = f' colspan="{span}"' if span > 1 else ""
    return f'<{tag}{colspan} style="padding:1pt 6pt;text-align:{alignment}">{content}</{tag}>'
