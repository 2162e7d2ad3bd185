"""Numbers as LaTeX macros: the definitions in macros.tex, then a line per row."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from imbstats.errors import InputError, listed
from imbstats.layout import Listing, Printed, one_line
from imbstats.render.document import Document
from imbstats.render.fitting import lacks_glyph
from imbstats.render.formats.latex.characters import escape, number
from imbstats.render.numbers.output import listings_of
from imbstats.render.seals import checksum

MOST_ROWS = 20_000
"""More would not fit in TeX's memory beside a paper's packages."""
NEVER_BARE = re.compile(r"[\\{}%#]|\^(?=\^)|(?<=\^)\^")
USUALLY_ESCAPED = re.compile(r"[\\{}%#$&_^~]")
RELATIONS = {"=": "=", "<": "<", "≤": r"\leq"}
FORMULA = re.compile(r"-?[\d.]+(e-?\d+)?")
PLAIN_NUMBER = re.compile(r"[\d.]+")


def render(document: Document) -> str:
    listings, label = listings_of(document), document.style.get("label")
    raw = document.raw_latex
    if (count := sum(len(listing.rows) for listing in listings)) > MOST_ROWS:
        raise InputError(
            f"TeX has no room for {count:,} rows of numbers; the limit is {MOST_ROWS:,}. Compare "
            "fewer pairs with --control or --methods, or write CSV."
        )
    names = [name for listing in listings for row in listing.rows for name in row]
    groups = [listing.group_key(label) for listing in listings]
    spellings = {name: _spellings(name, raw) for name in dict.fromkeys([*names, *groups])}
    keys = {name: ways[0] for name, ways in spellings.items()}
    for named in (groups, *({n for row in each.rows for n in row} for each in listings)):
        _check_distinct(named, keys)
    lines = _aliases(spellings.values())
    for group, members in groupby(listings, lambda listing: listing.group_key(label)):
        body = [line for listing in members for line in _lines(listing, keys, raw)]
        lines += [rf"\imbGroup{{{keys[group]}}}{{{checksum(''.join(body))}}}", *body]
    macros = Path(__file__).with_name("macros.tex").read_text("utf-8")
    return macros + "".join(f"{line}%\n" for line in lines)


def _spellings(name: str, raw: bool) -> list[str]:
    r"""The ways to type a name: with the fewest escapes, with the usual ones, and as in a table.

    >>> print(*_spellings("α_1 50%", raw=False), sep=" | ")
    α_1 50\% | α\_1 50\% | $\alpha$\_1 50\%
    """
    name = re.sub(" +", " ", one_line(name).strip(" "))
    typed = [re.sub(each, lambda m: escape(m[0]), name) for each in (NEVER_BARE, USUALLY_ESCAPED)]
    if not any(map(lacks_glyph, name)):
        typed.append(escape(name, raw).replace(r"\allowbreak{}", ""))
    return list(dict.fromkeys(typed))


def _check_distinct(names: Iterable[str], keys: dict[str, str]) -> None:
    by_key: dict[str, str] = {}
    for name in sorted(names):
        if by_key.setdefault(keys[name], name) != name:
            alike = listed(map(repr, (by_key[keys[name]], name)))
            raise InputError(f"LaTeX cannot tell {alike} apart. Change one with --rename.")


def _aliases(spellings: Iterable[Sequence[str]]) -> list[str]:
    """A spelling that could mean two names is an alias of neither."""
    meanings: dict[str, set[str]] = {}
    for ways in spellings:
        for spelling in ways:
            meanings.setdefault(spelling, set()).add(ways[0])
    return [
        rf"\imbAlias{{{spelling}}}{{{key}}}"
        for spelling, (key, *others) in meanings.items()
        if not others and spelling != key
    ]


def _lines(listing: Listing, keys: dict[str, str], raw: bool) -> list[str]:
    lines = [rf"\imbQuantities{{{listing.kind}}}{{{', '.join(listing.quantities)}}}"]
    for names, entries in listing.by_row():
        row = _braced(keys[name] for name in names)
        lines.append(rf"\imbRow{{{row}}}{{{_braced(_typeset(each, raw) for each in entries)}}}")
    return lines


def _braced(texts: Iterable[str]) -> str:
    return "".join(f"{{{text}}}" for text in texts)


def _typeset(entry: Printed | None, raw: bool) -> str:
    """A value for text and maths alike. Plain digits stay bare, for commands that parse them."""
    if entry is None:
        return ""
    if entry.is_words:
        text = escape(entry.text, raw)
        return rf"\TextOrMath{{{text}}}{{\mbox{{{text}}}}}"
    relation, _, size = entry.text.rpartition(" ")
    sign = rf"\ensuremath{{{{}}{RELATIONS[relation]}{{}}}}" if relation else ""
    if PLAIN_NUMBER.fullmatch(size):
        return sign + size
    boxed = rf"\mbox{{{number(size)}}}"
    if FORMULA.fullmatch(size):  # In maths its digits take that font.
        return rf"{sign}\TextOrMath{{{boxed}}}{{{{{number(size).replace('$', '')}}}}}"
    return sign + boxed
