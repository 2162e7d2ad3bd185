"""A table or a report as Typst to `#include`, or as a whole document."""

import json
from dataclasses import replace

from imbstats.layout import Figure, Heading, Layout, Paragraph
from imbstats.render.document import Document
from imbstats.render.fitting import NARROWEST_NOTE, NOTE_POINTS, fit
from imbstats.render.formats.typst.markup import escape, label, prose
from imbstats.render.formats.typst.tables import table
from imbstats.templates import Template, template_of

DEFAULT_TEXT_WIDTH = 453
"""Of Typst's own page."""
DEFINITIONS = """\
// Widths were reckoned without your font and page. What turns out too wide is scaled to fit.
#let shrunk(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else {
    scale(room.width / width * 100%, reflow: true, block(width: width, body))
  }
})
#let noted(table, note, least) = context {
  shrunk(table)
  shrunk(block(width: calc.max(measure(table).width, least), align(left, note)))
}
// In many fonts these two marks are specks.
#show "◦": box(baseline: -0.8pt, circle(radius: 1.4pt, stroke: 0.4pt))
#show "•": box(baseline: -0.8pt, circle(radius: 1.4pt, stroke: 0.4pt, fill: black))"""


def render(document: Document) -> str:
    template = _template(document)
    parts = [_page(template)] if document.standalone else []
    parts.append(DEFINITIONS)
    in_appendix = False
    for block in document.blocks:
        if isinstance(block, Heading):
            in_appendix |= block.role == "appendix"
            if block.role == "appendix" and document.standalone:
                template = replace(template, two_columns=False)
                parts.append("#set page(columns: 1)")
            level = 1 + document.depth_of(block)
            parts.append(f"{'=' * level} {escape(block.text)}")
        elif isinstance(block, Paragraph):
            parts.append(_paragraph(block, document.standalone))
        elif isinstance(block, Layout):
            parts += _tables(block, template, document.result.is_report and not in_appendix)
        else:
            parts.append(_figure(block, document.figure_files[block.name], template))
    return "\n\n".join(parts) + "\n"


def _template(document: Document) -> Template:
    if document.style.get("template"):
        return document.template
    page = template_of(None, document.style.get("text_width") or DEFAULT_TEXT_WIDTH, True)
    return replace(page, typeface="times")  # Typst's own font is about as wide.


def _page(template: Template) -> str:
    font = "New Computer Modern" if template.typeface == "computer-modern" else "Libertinus Serif"
    gutter = template.text_width - 2 * template.column_width
    columns = f"#set page(columns: 2)\n#set columns(gutter: {gutter:g}pt)"
    margins = f"x: (210mm - {template.text_width:g}pt) / 2, "
    margins += f"y: (297mm - {template.text_height:g}pt) / 2"
    lines = [
        f'#set page("a4", margin: ({margins}), numbering: "1")',
        columns if template.two_columns else "",
        f'#set text(10pt, font: "{font}")',
        "#set par(justify: true)",
        "#show figure: set block(spacing: 1.8em)",
        "#show figure.caption: set text(9pt)",
    ]
    return "\n".join(filter(None, lines))


def _paragraph(paragraph: Paragraph, standalone: bool) -> str:
    if paragraph.role == "record" or (paragraph.role == "references" and not standalone):
        return f"// {paragraph.as_comment}"
    if paragraph.role == "references":
        entries = "\n\n".join(map(escape, paragraph.text.split("\n")))
        style = "#set text(8pt)\n#set par(hanging-indent: 1em, spacing: 0.8em)"
        return f"#place.flush()\n\n= References\n\n#[\n{style}\n{entries}\n]"
    return (prose(paragraph.text) + paragraph.guide(lambda p: f"#ref({label(p.label)})")).strip()


def _tables(layout: Layout, template: Template, in_report: bool) -> list[str]:
    """The first has the caption and the label, and the last the note."""
    stacks, is_turned = fit(layout, template, may_turn=True)
    widest = max(tabular.width for stack in stacks for tabular in stack)
    is_wide = template.two_columns and (is_turned or widest > template.column_width)
    is_tall = in_report and len(stacks) == 1 and stacks[0][0].height > template.text_height / 2.5
    parts = []
    for stack in stacks:
        body = ["#set block(spacing: 6pt)", *(f"#shrunk({table(each)})" for each in stack)]
        if stack is stacks[-1] and (note := layout.note()):
            text = f"text({NOTE_POINTS}pt, par(justify: false, leading: 0.4em)[{prose(note)}])"
            body[-1] = f"#noted({table(stack[-1])}, {text}, {NARROWEST_NOTE}pt)"
        caption, name = prose(layout.caption), label(layout.label)
        keywords = "kind: table"
        if stack is not stacks[0]:
            caption, name = f"{name and f'#ref({name}) '}(continued)", ""
            keywords += ", numbering: none, outlined: false"
        keywords += f", caption: figure.caption(position: top)[{caption}]"
        figure = "\n".join([f"#figure({keywords})[", *body, f"] {name}".rstrip()])
        if is_turned:
            page = f"block(width: {template.text_height:g}pt)[\n{figure}\n]"
            figure = f"#align(center, rotate(-90deg, reflow: true, {page}))"
        parts.append(_placed(figure, is_wide, is_tall))
    return parts


def _figure(figure: Figure, file: str, template: Template) -> str:
    width = figure.chart.width_on(template)
    image = f"shrunk(image({json.dumps(file, ensure_ascii=False)}))"
    caption = prose(figure.caption)
    source = f"#figure({image}, kind: image, caption: [{caption}]) {label(figure.label)}"
    return _placed(source, template.two_columns and width > template.column_width)


def _placed(figure: str, is_wide: bool, is_tall: bool = False) -> str:
    """Only a float can span the columns, or let text fill the page that it is too tall for."""
    if not is_wide and not is_tall:
        return figure
    # A short one would fit at the top of the page that holds its heading, and so come before it.
    where = ("top" if is_tall else "bottom") + (', scope: "parent"' if is_wide else "")
    return f"#place({where}, float: true, block(width: 100%)[\n{figure}\n])"
