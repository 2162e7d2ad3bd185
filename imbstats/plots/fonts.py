"""Measuring and wrapping text without a renderer, so that a figure is drawn only once."""

from __future__ import annotations

import unicodedata
from functools import cache
from pathlib import Path

from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font

# It ships with matplotlib, so figures are the same everywhere; and it is wide, so the font that
# a browser without it takes for an SVG figure fits in the same room.
FAMILY = "DejaVu Sans"
# To embed that font in a PDF, matplotlib parses its tables for thousands of glyphs, which takes
# longer than all else together. These copies have the same Latin and Greek, and nothing more.
_SLIM_FILES = {
    False: Path(__file__).with_name("slim_font") / "DejaVuSans.ttf",
    True: Path(__file__).with_name("slim_font") / "DejaVuSans-Bold.ttf",
}
_MEASURING_SIZE = 100
_BREAKS_AFTER = " -_/+,;"


def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of one line, in the unit of `size`."""
    return size * sum(_advance(character, bold) for character in text)


def wrap(text: str, width: float, size: float, bold: bool = False) -> tuple[str, ...]:
    """Break text into lines no wider than `width`: after a separator if possible."""
    lines = []
    start, after_break, used = 0, 0, 0.0
    for position, character in enumerate(text):
        used += size * _advance(character, bold)
        if used > width and character != " " and position > start:
            end = after_break if after_break > start else position
            lines.append(text[start:end].rstrip())
            start, used = end, text_width(text[end : position + 1], size, bold)
        # An equation such as "α = 0.05" stays on one line.
        if character in _BREAKS_AFTER and "=" not in text[position - 1 : position + 2]:
            after_break = position + 1
    return (*lines, text[start:])


def font_for(text: str, size: float, bold: bool) -> FontProperties:
    """The installed fonts that together have the characters of `text`."""
    others = {_family_with(character) for character in text} - {FAMILY}
    return _properties([FAMILY, *sorted(filter(None, others)), "sans-serif"], size, bold)


def slim_font(size: float, bold: bool) -> FontProperties:
    """The same look as `font_for` gives, for text that `fits_slim_font`."""
    font = _properties([FAMILY], size, bold)
    font.set_file(_SLIM_FILES[bold])
    return font


def fits_slim_font(text: str) -> bool:
    return _slim_characters().issuperset(text)


def printable(text: str, *, installed_fonts_only: bool) -> str:
    """Put text on one line, spelling out as code points the characters that cannot be drawn.

    Empty boxes in their place would make different names look the same.
    """

    def can_draw(character: str) -> bool:
        if unicodedata.category(character) in {"Cc", "Cs", "Cn"}:
            return False
        return not installed_fonts_only or _family_with(character) is not None

    return "".join(c if can_draw(c) else f"[U+{ord(c):04X}]" for c in " ".join(text.split()))


def _properties(family: list[str], size: float, bold: bool) -> FontProperties:
    """A font described in full, so that none of it comes from the user's settings."""
    weight = "bold" if bold else "normal"
    return FontProperties(
        family=family, style="normal", variant="normal", weight=weight, stretch="normal", size=size
    )


@cache
def _slim_characters() -> frozenset[str]:
    return frozenset(map(chr, FT2Font(str(_SLIM_FILES[False])).get_charmap()))


@cache
def _own_font(bold: bool) -> FT2Font:
    font = FT2Font(findfont(_properties([FAMILY], _MEASURING_SIZE, bold)))
    font.set_size(_MEASURING_SIZE, 72)
    return font


@cache
def _advance(character: str, bold: bool) -> float:
    font = _own_font(bold)
    if not font.get_char_index(ord(character)):
        return 1.1  # Ideographs are one em wide, and little else is wider.
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / _MEASURING_SIZE


@cache
def _family_with(character: str) -> str | None:
    if _own_font(False).get_char_index(ord(character)):
        return FAMILY
    return next(
        (name for name, font in _other_fonts() if font.get_char_index(ord(character))), None
    )


@cache
def _other_fonts() -> list[tuple[str, FT2Font]]:
    upright = {
        entry.name: entry.fname
        for entry in fontManager.ttflist
        # Matplotlib's Last Resort font has a box for every character.
        if entry.style == "normal" and entry.weight == 400 and "Last Resort" not in entry.name
    }
    return [(name, FT2Font(upright[name])) for name in sorted(upright)]
