"""Self-contained HTML. Tables carry their styles inline, which notebooks and Word both keep."""

from collections.abc import Sequence
from html import escape

from imbstats.layout.model import Block, Cell, Column, Figure, Heading, Layout, Paragraph
from imbstats.render.columns import character_widths, split_columns

CHARACTERS_PER_PRINTED_LINE = 108
ALIGNMENTS = {"stub": "left", "text": "left", "number": "right", "symbol": "center"}
EMPHASIS = {"": "{}", "bold": "<strong>{}</strong>", "underline": "<u>{}</u>"}
THIN_ABOVE = ";border-top:0.5pt solid"
THIN_BELOW = ";border-bottom:0.5pt solid"
TABLE_STYLE = (
    "border-collapse:collapse;border-top:1pt solid;border-bottom:1pt solid;margin:0.8em 0;"
    "font-size:0.9em;font-variant-numeric:lining-nums tabular-nums"
)
PAGE_STYLE = """\
body{font:16px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:54em;margin:2em auto;
padding:0 1em;overflow-wrap:break-word}
figure>svg{max-width:100%;height:auto}
@media print{body{font-size:9.5pt;margin:0;max-width:none}
table,tr,figure{break-inside:avoid}
h2,.caption{break-after:avoid}div{overflow:visible!important}}"""


def render(blocks: Sequence[Block]) -> str:
    """A fragment, to embed in a page or a notebook."""
    parts = []
    for block in blocks:
        if isinstance(block, Layout):
            parts.append(_table(block))
        elif isinstance(block, Heading):
            parts.append(f"<h2>{escape(block.text)}</h2>")
        elif isinstance(block, Paragraph):
            parts.append(f"<p><strong>{block.title}.</strong> {escape(block.text)}</p>")
        else:
            parts.append(_figure(block))
    return "\n".join(parts) + "\n"


def page(fragment: str, title: str) -> str:
    """A whole page around a fragment."""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{PAGE_STYLE}\n</style>\n</head>\n"
        f"<body>\n{fragment}</body>\n</html>\n"
    )


def _figure(figure: Figure) -> str:
    svg = figure.to_bytes("svg").decode()
    caption = f"<figcaption>{escape(figure.caption)}</figcaption>"
    return f'<figure style="margin:2em 0"{_id(figure)}>\n{svg}{caption}\n</figure>'


def _id(block: Layout | Figure) -> str:
    return f' id="{escape(block.label)}"' if block.label else ""


def _table(layout: Layout) -> str:
    blocks = split_columns(layout, character_widths(layout, 2), CHARACTERS_PER_PRINTED_LINE)
    return "\n".join(
        [
            f'<div style="margin:2em 0;overflow-x:auto"{_id(layout)}>',
            f'<p class="caption" style="margin:0;font-weight:600">{escape(layout.caption)}</p>',
            *(_grid(layout.with_columns(keep)) for keep in blocks),
            f'<p style="margin:0;font-size:0.8em">{escape(layout.note())}</p>',
            "</div>",
        ]
    )


def _grid(layout: Layout) -> str:
    lines = [f'<table style="{TABLE_STYLE}">', "<thead>", *_header(layout), "</thead>"]
    for group in layout.groups:
        lines.append("<tbody>")
        rule = THIN_ABOVE
        if group.title:
            title = f"<em>{escape(group.title)}</em>"
            lines.append(_row([_element("td", title, "left" + rule, len(layout.columns))]))
            rule = ""
        for row in group.rows:
            cells = zip(row, layout.columns, strict=True)
            lines.append(_row([_cell(cell, column, rule) for cell, column in cells]))
            rule = ""
        lines.append("</tbody>")
    return "\n".join([*lines, "</table>"])


def _header(layout: Layout) -> list[str]:
    spanners = [
        _element("th", escape(span.text), "center" + (THIN_BELOW if span.text else ""), span.length)
        for span in layout.spans()
    ]
    titles = [
        _element("th", escape(column.title), ALIGNMENTS[column.kind]) for column in layout.columns
    ]
    return [_row(spanners), _row(titles)] if layout.has_spanners() else [_row(titles)]


def _cell(cell: Cell, column: Column, rule: str) -> str:
    content = EMPHASIS[cell.emphasis].format(escape(cell.text))
    if column.widest_deviation:
        # A box of one width in every row, since invisible text would be copied with the table.
        box = f"display:inline-block;white-space:pre;width:{len(column.deviation_room) - 1}ch"
        content += f'<span style="{box};text-align:left">{column.deviation_of(cell)}</span>'
    if cell.mark:
        content += f'<span style="display:inline-block;width:0">{cell.mark}</span>'
    wrapping = ";white-space:nowrap" if column.kind == "number" else ""
    return _element("td", content, ALIGNMENTS[column.kind] + wrapping + rule)


def _row(elements: Sequence[str]) -> str:
    return f"<tr>{''.join(elements)}</tr>"


def _element(tag: str, content: str, alignment: str, span: int = 1) -> str:
    """A cell. Further declarations of style may follow the alignment."""
    colspan = f' colspan="{span}"' if span > 1 else ""
    return f'<{tag}{colspan} style="padding:1pt 5pt;text-align:{alignment}">{content}</{tag}>'
