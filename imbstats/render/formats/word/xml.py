"""Text as Word's XML. python-docx has no calls for rules, fields or bookmarks."""

import re
from collections.abc import Iterable
from xml.sax.saxutils import escape

from imbstats.layout import Figure, Layout, Pointer
from imbstats.render.formats.pieces import Piece

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOKS = {"bold": "<w:b/>", "italic": "<w:i/>", "underline": '<w:u w:val="single"/>'}


def twips(points: float) -> int:
    return round(20 * points)


def printable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def runs(pieces: Iterable[Piece], small_points: int = 0) -> str:
    parts = []
    for text, look, is_raised in pieces:
        style = f'<w:sz w:val="{2 * small_points}"/>' if look == "small" else _LOOKS.get(look, "")
        style += '<w:vertAlign w:val="superscript"/>' if is_raised else ""
        content = f'<w:t xml:space="preserve">{escape(printable(text))}</w:t>'
        parts.append(f"<w:r>{style and f'<w:rPr>{style}</w:rPr>'}{content}</w:r>")
    return "".join(parts)


def paragraph(content: str, style: str, properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{content}</w:p>'


def numbering(block: Layout | Figure) -> str:
    """What opens a caption. Word renumbers it when it is pasted among others."""
    noun, number = block.noun, block.number
    field = runs([Piece(f"{noun} ")]) + _field(rf"SEQ {noun} \* ARABIC", str(number))
    key = f'w:id="{2 * number + isinstance(block, Layout)}"'
    start = f'<w:bookmarkStart {key} w:name="{_bookmark(noun, number, block.label)}"/>'
    return f"{start}{field}<w:bookmarkEnd {key}/>" + runs([Piece(". ")])


def reference(pointer: Pointer) -> str:
    return _field(rf"REF {_bookmark(pointer.noun, pointer.number, pointer.label)} \h", str(pointer))


def _bookmark(noun: str, number: int, label: str) -> str:
    """Word takes 40 letters, digits and underscores."""
    return f"{noun}{number}_{re.sub('[^A-Za-z0-9]', '_', label)}"[:40]


def _field(instruction: str, shown: str) -> str:
    return f'<w:fldSimple w:instr="{instruction}">{runs([Piece(shown)])}</w:fldSimple>'
