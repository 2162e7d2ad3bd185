"""Which installed fonts draw a text."""

import re
import unicodedata
import warnings
from functools import cache

import matplotlib
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

from imbstats.templates import Typeface

# These ship with matplotlib, so a paper's figures are the same on every machine.
_SERIF = "STIXGeneral"
_COMPUTER_MODERN = {False: "cmr10", True: "cmb10"}
# Those two fonts are in TeX's encoding, where _ < > { } and more stand for other glyphs.
_SAME_IN_TEX = re.compile(r"[A-Za-z0-9 \n!#$%&()*+,./:;=?@\[\]-]*")
_PLACEHOLDERS = "Last Resort"
"""Matplotlib's font with a box for every character."""


def families(text: str, typeface: Typeface | None, bold: bool = False) -> list[str]:
    """The page's or the user's font, and after it any that have the characters which it lacks."""
    chosen = [_SERIF] if typeface else list(matplotlib.rcParams["font.family"])
    if typeface == "computer-modern" and _SAME_IN_TEX.fullmatch(text):
        return [_COMPUTER_MODERN[bold]]
    if text.isascii():
        return chosen
    font = get_font(findfont(FontProperties(family=chosen)))
    others = (_family_with(c) for c in text if not c.isascii() and not font.get_char_index(ord(c)))
    return [*chosen, *dict.fromkeys(filter(None, others))]


def printable(text: str, *, viewer_has_fonts: bool) -> str:
    """Text on one line, with code points for what cannot be drawn: boxes would all look alike."""
    text = " ".join(text.split())
    lacking = {c for c in text if unicodedata.category(c) in {"Cc", "Cs", "Cn"}}
    if not viewer_has_fonts:
        lacking |= {c for c in text if not c.isascii() and not _is_installed(c)}
    if lacking:
        warnings.warn(
            f"No font that matplotlib knows has {', '.join(map(ascii, sorted(lacking)))} of "
            f"{text!r}, so the figure shows code points. Install one that does, such as Noto, and "
            f"delete the font list in {matplotlib.get_cachedir()}; or rename it; or write SVG.",
            stacklevel=2,
        )
    return "".join(f"[U+{ord(c):04X}]" if c in lacking else c for c in text)


def _is_installed(character: str) -> bool:
    family = _family_with(character)
    return family is not None and _PLACEHOLDERS not in family


@cache
def _family_with(character: str) -> str | None:
    upright = [font for font in fontManager.ttflist if (font.style, font.weight) == ("normal", 400)]
    upright.sort(key=lambda f: (_PLACEHOLDERS in f.name, f.name != "DejaVu Sans", f.name))
    return next((f.name for f in upright if get_font(f.fname).get_char_index(ord(character))), None)
