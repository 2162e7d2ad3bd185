"""Text as Typst's markup, which shows it as it is."""

import re
from collections.abc import Iterable

from imbstats.render.formats.pieces import BREAK, Piece, prose_pieces

_MARKUP = re.compile(
    r"""[\\#$*_`<>@\[\]~"]"""
    r"|/(?=[/*])|(?<=:)/"  # Comments and links.
    r"|-(?=[-?\d])|\.(?=\.\.)"  # Dashes, a minus sign and an ellipsis.
    r"|(?<![^\W\d])'|'(?![^\W\d])"  # Any quote but an apostrophe.
    r"|^[-+=/(.;]"  # Lists and headings, and what would go on with a call before it.
)
_NUMBERED_ITEM = re.compile(r"^(\d+)\.(?!\d)")
_ON_ONE_LINE = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_CALLS = {"bold": "strong", "underline": "underline", "italic": "emph", "small": "small"}


def escape(text: str) -> str:
    r"""Text on one line, with a backslash before all that Typst would act on.

    >>> print(escape("k_NN #1 // Holm's"))
    k\_NN \#1 \// Holm's
    """
    plain = _ON_ONE_LINE.sub(" ", text)
    body = plain.lstrip(" ")
    escaped = _NUMBERED_ITEM.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", body))
    return " " * (body != plain) + escaped.replace(BREAK, r"\u{200b}")


def markup(pieces: Iterable[Piece]) -> str:
    parts = []
    for piece in pieces:
        text = f"#super[{escape(piece.text)}]" if piece.is_raised else escape(piece.text)
        parts.append(f"#{_CALLS[piece.look]}[{text}]" if piece.look else text)
    return "".join(parts)


def prose(text: str) -> str:
    return markup(prose_pieces(text))


def label(name: str) -> str:
    return name and "<" + re.sub(r"[^A-Za-z0-9_:.-]|^[:.]", "-", name) + ">"
