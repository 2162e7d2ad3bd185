"""An empty Word document with a paper's page and type."""

from datetime import datetime

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.section import Section
from docx.shared import Pt, RGBColor

from imbstats.render.fitting import LINES, NOTE_POINTS
from imbstats.render.formats.word.xml import printable
from imbstats.templates import Template

FONT = "Times New Roman"
A4 = 595.3, 841.9
TEXT_HEIGHT = 700
_TYPE = {
    # Points: the size, the space before, and the space after.
    "Normal": (10.5, 0, 6),
    "Body Text": (10.5, 0, 6),
    "Heading 1": (13, 12, 6),
    "Heading 2": (11, 10, 4),
    "Caption": (9.5, 8, 4),
    "Table Note": (NOTE_POINTS + 0.5, 3, 10),
    "Bibliography": (9, 0, 2),
    **{f"Table Text {points}": (points, 0, 0) for points in LINES},
}


def new_file(title: str, template: Template) -> WordFile:
    file = docx.Document()
    properties = file.core_properties
    properties.title, properties.author, properties.comments = printable(title)[:255], "", ""
    properties.created = properties.modified = datetime(2000, 1, 1)  # The same bytes every time.
    set_page(file.sections[0], template, is_turned=False)
    for name, (size, before, after) in _TYPE.items():
        if name not in file.styles:
            file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = file.styles["Normal"]
        style = file.styles[name]
        for themed in style.element.xpath("w:rPr/w:rFonts"):  # It would win over a named font.
            themed.getparent().remove(themed)
        style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name.startswith("Heading")
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
        if name.startswith("Table Text"):
            # A symbol from another font must not make its row higher.
            spacing.line_spacing = Pt(LINES[int(size)])
            spacing.line_spacing_rule, spacing.keep_with_next = WD_LINE_SPACING.EXACTLY, True
    file.styles["Body Text"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    file.styles["Caption"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return file


def set_page(section: Section, template: Template, is_turned: bool) -> None:
    page, text = A4, (template.text_width, template.text_height)
    if is_turned:
        page, text = page[::-1], text[::-1]
    section.orientation = WD_ORIENT.LANDSCAPE if is_turned else WD_ORIENT.PORTRAIT
    section.page_width, section.page_height = map(Pt, page)
    section.left_margin = section.right_margin = Pt((page[0] - text[0]) / 2)
    section.top_margin = section.bottom_margin = Pt((page[1] - text[1]) / 2)
