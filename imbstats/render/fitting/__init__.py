"""Fitting a table to a page, for LaTeX, Word and Typst alike.

`fit` tries ways of setting it, each a `Tabular` whose text is measured without a typesetter.
"""

from imbstats.render.fitting.breaking import LONGEST_RUN, joints
from imbstats.render.fitting.glyphs import lacks_glyph, spelling
from imbstats.render.fitting.placing import NARROWEST_NOTE, NOTE_POINTS, fit, note_width
from imbstats.render.fitting.tabular import (
    HANG,
    LINES,
    STACKED_PULL,
    Setting,
    Tabular,
    is_centred,
    is_compact,
    keeps_in_line,
)

__all__ = [
    "HANG",
    "LINES",
    "LONGEST_RUN",
    "NARROWEST_NOTE",
    "NOTE_POINTS",
    "STACKED_PULL",
    "Setting",
    "Tabular",
    "fit",
    "is_centred",
    "is_compact",
    "joints",
    "keeps_in_line",
    "lacks_glyph",
    "note_width",
    "spelling",
]
