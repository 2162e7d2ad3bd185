"""Keywords, declared once as `Annotated[type, Help(...)]`.

The command's flags, the docstrings and the checks on what a caller passes all come from there.
"""

from imbstats.keywords.checking import arguments_of, public, with_keywords_of
from imbstats.keywords.declaring import (
    Help,
    Keyword,
    Names,
    as_names,
    choices_in,
    declared,
    flag_of,
    keywords_of,
    without_defaults,
)
from imbstats.keywords.effects import recording_effects, refuse_idle, took_effect

__all__ = [
    "Help",
    "Keyword",
    "Names",
    "arguments_of",
    "as_names",
    "choices_in",
    "declared",
    "flag_of",
    "keywords_of",
    "public",
    "recording_effects",
    "refuse_idle",
    "took_effect",
    "with_keywords_of",
    "without_defaults",
]
