r"""Citations as \cite commands, and the .bib file behind them."""

import re
from pathlib import Path

from imbstats.layout import SOURCES, Source
from imbstats.render.formats.latex.characters import escape, prose

DEFAULT_NAME = "imbstats.bib"
_NAMES = "|".join(map(re.escape, SOURCES))
CITATION = re.compile(rf" \(((?:{_NAMES})(?:; (?:{_NAMES}))*)\)")


def cited_prose(text: str, command: str, raw: bool) -> str:
    r"""Sentences as LaTeX, with a command for each bracket of known sources.

    >>> print(cited_prose("By Holm's method (Holm, 1979; Demšar, 2006).", "cite", raw=False))
    By Holm's method~\cite{imb:holm1979,imb:demsar2006}.
    """
    pieces = CITATION.split(text)
    for i, piece in enumerate(pieces):
        keys = (SOURCES[name].key for name in piece.split("; "))
        pieces[i] = rf"~\{command}{{{','.join(keys)}}}" if i % 2 else prose(piece, raw)
    return "".join(pieces)


def bibliography_name(bib: bool | str) -> Path:
    """A user's file is named from the folder of the document."""
    name = Path(DEFAULT_NAME if isinstance(bib, bool) else bib)
    return name if name.suffix == ".bib" else Path(f"{name}.bib")


def bibliography() -> bytes:
    """Every source that imbstats cites, so that all reports of a paper can share one file."""
    return "\n".join(map(_entry, SOURCES.values())).encode()


def _entry(source: Source) -> str:
    fields = {
        # BibTeX takes an accent for one letter only in braces.
        "author": re.sub(r"\\.\{\w\}", r"{\g<0>}", escape(source.authors)),
        # BibTeX would put the names in a title into lower case.
        "title": re.sub(r"(?<=[ (])[A-Z][\w-]*", r"{\g<0>}", escape(source.title)),
        "journal" if source.volume else "booktitle": escape(source.venue),
        "volume": source.volume,
        "pages": escape(source.pages),
        "publisher": source.publisher,
        "year": source.year,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{'article' if source.volume else 'incollection'}{{{source.key},\n{lines}}}\n"
