"""A table or a report as a Word file, with native tables and its figures inside."""

import io
import os
import re
import zipfile
from dataclasses import replace

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from imbstats import plots
from imbstats.errors import InputError
from imbstats.layout import Block, Figure, Heading, Layout, Paragraph, Pointer, one_line
from imbstats.render.document import Document
from imbstats.render.fitting import fit, note_width
from imbstats.render.formats.pieces import prose_pieces
from imbstats.render.formats.word import xml
from imbstats.render.formats.word.page import TEXT_HEIGHT, new_file, set_page
from imbstats.render.formats.word.tables import TableWriter
from imbstats.templates import template_of

_KEEP_WITH_NEXT = "<w:keepNext/>"

_YEAR_1980 = 315_532_800


def render(document: Document) -> bytes:
    writer = _Writer(document)
    for block in document.blocks:
        writer.add(block)
    saved = io.BytesIO()
    _check_date()
    writer.file.save(saved)
    return _undated(saved)


class _Writer:
    def __init__(self, document: Document) -> None:
        style = document.style
        page = template_of(style.get("template"), style.get("text_width"), standalone=True)
        self.figure_page = replace(page, typeface="times")
        # One column, which is easier to edit. What fits the template's column still does so.
        self.page = replace(
            self.figure_page,
            two_columns=False,
            column_width=page.text_width,
            text_height=TEXT_HEIGHT,
        )
        self.file = new_file(one_line(document.title), self.page)
        self.is_turned = False

    def add(self, block: Block) -> None:
        if isinstance(block, Layout):
            self._table(block)
        elif isinstance(block, Paragraph) and block.role == "record":
            # It has flags, which no reader should see.
            record = xml.printable(block.as_comment)
            self.file.core_properties.comments = record[:255]
        else:
            self._turn(False)
            if isinstance(block, Heading):
                self._write(_text(block.text), "Heading2" if block.role == "part" else "Heading1")
            elif isinstance(block, Paragraph):
                self._paragraph(block)
            else:
                self._figure(block)

    def _paragraph(self, paragraph: Paragraph) -> None:
        if paragraph.role == "references":
            self._write(_text(paragraph.title), "Heading1")
            for entry in paragraph.text.split("\n"):
                self._write(_text(entry), "Bibliography", '<w:ind w:left="200" w:hanging="200"/>')
            return
        pointers: dict[str, Pointer] = {str(pointer): pointer for pointer in paragraph.pointers}
        guide = paragraph.guide() if paragraph.text else paragraph.guide().lstrip()
        parts = re.split(r"((?:Table|Figure) \d+)", guide)
        linked = (xml.reference(pointers[p]) if p in pointers else _text(p) for p in parts)
        self._write(_text(paragraph.text) + "".join(linked), "BodyText")

    def _table(self, layout: Layout) -> None:
        stacks, is_turned = fit(layout, self.page, may_turn=True)
        self._turn(is_turned)
        tabulars = [tabular for stack in stacks for tabular in stack]
        self._write(_caption(layout), "Caption", _KEEP_WITH_NEXT)
        for tabular in tabulars:
            if tabular is not tabulars[0]:
                name = xml.reference(Pointer("Table", layout.number, layout.label, ""))
                again = name + _text(" (continued)") if layout.number else _text("(continued)")
                self._write(again, "Caption", _KEEP_WITH_NEXT)
            self._append(TableWriter(tabular).xml())
        room = self.page.text_height if is_turned else self.page.text_width
        margin = xml.twips(max(0, room - note_width(max(each.width for each in tabulars))) / 2)
        indent = f'<w:ind w:left="{margin}" w:right="{margin}"/>'
        self._write(_text(layout.note()), "TableNote", indent)

    def _figure(self, figure: Figure) -> None:
        holder = self.file.add_paragraph()
        holder.alignment = WD_ALIGN_PARAGRAPH.CENTER
        holder.paragraph_format.keep_with_next = True
        png = plots.figure_bytes(figure.chart, "png", self.figure_page)
        holder.add_run().add_picture(io.BytesIO(png))
        (picture,) = self.file.element.xpath("(//wp:inline)[last()]")
        picture.attrib.update({"distL": "0", "distR": "0"})  # LibreOffice would indent it.
        self._write(_caption(figure), "Caption", '<w:spacing w:before="0" w:after="200"/>')

    def _turn(self, is_turned: bool) -> None:
        if is_turned != self.is_turned:
            is_empty = len(self.file.element.body) == 1
            section = self.file.sections[0] if is_empty else self.file.add_section()
            set_page(section, self.page, is_turned)
        self.is_turned = is_turned

    def _write(self, content: str, style: str, properties: str = "") -> None:
        self._append(xml.paragraph(content, style, properties))

    def _append(self, source: str) -> None:
        (element,) = parse_xml(f"<w:body {nsdecls('w')}>{source}</w:body>")
        self.file.element.body.sectPr.addprevious(element)


def _text(text: str) -> str:
    return xml.runs(prose_pieces(text))


def _caption(block: Layout | Figure) -> str:
    return (xml.numbering(block) if block.number else "") + _text(block.caption)


def _check_date() -> None:
    """`zipfile` dates what it writes by this variable, and fails on a year that zip files lack."""
    if (seconds := os.environ.get("SOURCE_DATE_EPOCH", "")).isdigit() and int(seconds) < _YEAR_1980:
        raise InputError(
            f"a Word file cannot be dated before 1980. Unset SOURCE_DATE_EPOCH, or set it to "
            f"{_YEAR_1980} or more."
        )


def _undated(archive: io.BytesIO) -> bytes:
    """The same result gives the same bytes."""
    copy = io.BytesIO()
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return copy.getvalue()
