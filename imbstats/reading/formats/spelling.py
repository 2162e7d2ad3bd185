"""One cell as a name, or as a score with what papers print around it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf, isnan, nan
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import unknown_name
lazy from imbstats.reading.formats.markup import plain_latex, plain_markdown

MOST_PRINTED_DECIMALS = 8
LONGEST_SCORE = 200
# An invisible character that stays behind in a cell that was bold.
BOLD = "\u2063"

FAILED = re.compile(r"(?i)fail(ed)?|error|crash(ed)?|(time|mem)[d -]*out|t/o|oom|oot|dnf")
_MISSING = re.compile(
    r"(?i)(?:|[-–—−?./\\]+|-?nan%?|n\.?/?a\.?|<na>|null|none|missing|#[a-z/0]+[!?]?)"
    r"(?: ?(?:±|\+/?-?|\() ?(?:nan|na|-)\)?)?"
)
_NUMBER = r"(?:\d+(?:[.,' ]\d{3}(?!\d))*(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
_MARKS = r"(?:[-+=*†‡§•◦°○●∘≈~↑↓▲▼△▽✓^_ ⭐★🥇🥈🥉🏆]|(?<= )v$)*"
_SCORE = re.compile(
    rf"[*_'~≈]*(?P<score>[-+]?{_NUMBER}) ?%?[*_]*"
    rf"(?: ?[(\[]? ?(?:±|\+ ?/? ?-|\+(?=\d*\.\d)) ?(?P<spread>{_NUMBER}|(?i:nan)) ?%?[)\]]?)?"
    rf"(?:{_MARKS}[(\[] ?(?P<bracket>{_NUMBER}) ?%? ?[)\]])?"
    # Whatever else stands in brackets or on a second line only comments on the score.
    rf"(?:{_MARKS}[(\[][^()\[\]]*[)\]])*{_MARKS}(?:\n.*)?",
    re.DOTALL,
)
LEADING_NUMBER = re.compile(rf"[\W_]{{0,3}}?(?P<score>[-+]?{_NUMBER})")
is_bare = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII).fullmatch
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_TYPOGRAPHY = str.maketrans("−–‐‑’∗．（）", "----'*.()")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_POWER_OF_TEN = re.compile(r" ?[×x·] ?10(?:\^|(?=[-⁻⁰¹²³⁴-⁹]))([-+⁻]?[\d⁰¹²³⁴-⁹]+)")
_FOOTNOTE = re.compile(r"(?:[⁰¹²³⁴-⁹ᵃᵇᶜᵈ]+|\^[a-z,\d]+)$")
_INFINITE = ("inf", "-inf", "infinity", "-infinity", "∞")
_INVISIBLE = dict.fromkeys(map(ord, f"\ufeff\u200b{BOLD}"))


class Spelling(NamedTuple):
    """How a table writes its scores."""

    marks: str = "."
    """The decimal mark, then '?' if the other one before three digits is in doubt."""
    missing: tuple[str, ...] = ()
    pattern: str | None = None


class Parsed(NamedTuple):
    """A cell's score, which is NaN if missing and infinite if unreadable, and what follows it."""

    score: float
    spread: float = nan
    bracket: float = nan


def text_of(cell: object) -> str:
    """A cell as a name. Spreadsheets hold the name 2019 as a float.

    >>> text_of(2019.0), text_of("  NA "), text_of(float("nan"))
    ('2019', 'NA', '')
    """
    if isinstance(cell, float):
        return "" if isnan(cell) else str(cell).removesuffix(".0")
    text = str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def find_name(what: str, name: str, known: Sequence[str]) -> str:
    """The known name that was meant, in any letter case and, for a number, any notation.

    >>> find_name("level", "svm", ["SVM"]), find_name("level", "0.10", ["0.1"])
    ('SVM', '0.1')
    """

    def plain(text: str) -> str:
        return text_of(float(text) if is_bare(text) else text).casefold()

    alike = [name] if name in known else [other for other in known if plain(other) == plain(name)]
    if len(alike) != 1:
        raise unknown_name(what, name, known)
    return alike[0]


def is_missing(text: str) -> bool:
    """Whether a cell stands for a score that does not exist."""
    return bool(_MISSING.fullmatch(text) or FAILED.fullmatch(text))


def is_score(text: str) -> bool:
    """Whether a cell has the form of a score, whichever the decimal mark is."""
    return bool(is_bare(text) or text.lower() in _INFINITE or match_score(text))


def is_bold(text: str) -> bool:
    return BOLD in text or BOLD in _without_markup(text)


@lru_cache(maxsize=1 << 16)
def parse(text: str, spelling: Spelling) -> Parsed:
    """A cell's score, its ± part and its number in brackets.

    >>> parse("85,3 ± 1,2*", Spelling(",?"))[:2], parse("high", Spelling()).score
    ((85.3, 1.2), inf)
    """
    if spelling.marks[0] == "." and is_bare(text):
        return Parsed(float(text))
    if is_missing(name := text_of(text)) or name in spelling.missing:
        return Parsed(nan)
    if name.lower() in ("true", "false"):
        return Parsed(float(name.lower() == "true"))
    match = spelling.pattern and _cell_pattern(spelling.pattern).fullmatch(_tidied(text))
    if not (match := match or match_score(text)):
        return Parsed(nan if is_missing(_tidied(text)) else inf)
    parts = map(match.groupdict().get, Parsed._fields)
    try:
        return Parsed(*(_number(part, spelling.marks) if part else nan for part in parts))
    except ValueError:
        return Parsed(inf)


def is_blank(level: str) -> bool:
    return is_missing(level) and level.casefold() != "none"


def numbers_of(levels: Sequence[str]) -> Floats | None:
    """Levels as numbers: NaN for a blank, and None unless all the rest are numbers.

    >>> numbers_of(["1,5", "", "20"]).tolist(), numbers_of(["1", "many"])
    ([1.5, nan, 20.0], None)
    """
    spelling = Spelling(decimal_marks(levels[:200]))
    numbers = np.array([parse(level, spelling).score for level in levels])
    return None if np.isinf(numbers).any() or "none" in map(str.casefold, levels) else numbers


def steps_of(levels: Sequence[str]) -> Floats | None:
    """The number in each level, with a blank first; None unless all the others have one.

    >>> steps_of(["100k", "ep2", "1.5M"]).tolist(), steps_of(["1", "best"])
    ([100000.0, 2.0, 1500000.0], None)
    """
    if (numbers := numbers_of(levels)) is not None:
        return np.nan_to_num(numbers, nan=-1e300)
    found = [re.fullmatch(r"(?i)\D*(\d+\.?\d*) ?([kmbt]?)\D*", level or "0") for level in levels]
    steps = [float(m[1]) * 1000 ** " KMBT".index(m[2].upper()) for m in found if m]
    return np.array(steps) if all(found) else None


@lru_cache(maxsize=8)
def _cell_pattern(pattern: str) -> re.Pattern[str]:
    fields = {f"{{{name}}}": rf"(?P<{name}>[-+]?{_NUMBER})" for name in ("score", "spread")}
    fields |= {"*": r"(?:(?<![\d.])|(?![\d.])).*?(?:(?<![\d.])|(?![\d.]))", " ": r"\s*"}
    pieces = re.split(r"(\{score\}|\{spread\}|[* ])", pattern)
    return re.compile("".join(fields.get(piece) or re.escape(piece) for piece in pieces), re.DOTALL)


def decimal_marks(texts: Iterable[str], likely: str = "?") -> str:
    """The decimal mark that most cells show, as `Spelling.marks` has it."""
    numbers = [match["score"] for match in map(match_score, texts) if match]
    shown = [_decimal_mark(number) for number in numbers if not _GROUPED.fullmatch(number)]
    if shown.count(",") > shown.count("."):
        return "," if any("." in number and "," in number for number in numbers) else ",?"
    if "." in shown:
        return "."
    return ",?" if likely == "," and any("," in number for number in numbers) else ".?"


def printed_decimals(scores: Floats, some_cells: Iterable[str] = ()) -> int | None:
    """The most decimals that scores print; None if they were not rounded for print.

    The numbers tell, but for the trailing zeros and exponents that only the cells show.
    """
    fewest = 0
    for number in (match["score"] for match in map(match_score, some_cells) if match):
        if "e" in number.lower():
            return None
        if mark := _decimal_mark(number):
            fewest = max(fewest, len(number.rpartition(mark)[2]))
    # Most counts of decimals fail on the first few scores already.
    first = [score for score in scores[:8].tolist() if abs(score) < 2.0**53]
    for decimals in range(fewest, MOST_PRINTED_DECIMALS + 1):
        if all(round(score, decimals) == score for score in first):
            with np.errstate(over="ignore"):
                differing = scores[scores.round(decimals) != scores]
            if not (np.abs(differing) < 2.0**53).any():
                return decimals
    return None


def match_score(text: str) -> re.Match[str] | None:
    if not 0 < len(text) <= LONGEST_SCORE or text[0].isalpha():
        return None
    return _SCORE.fullmatch(text) or _SCORE.fullmatch(_tidied(text))


def _without_markup(cell: str) -> str:
    """A cell of any format, into which LaTeX or Markdown may have been pasted."""
    if not re.search(r"[\\$<&`\[]|\*\*", cell):
        return cell
    return plain_latex(cell) if "\\" in cell and "**" not in cell else plain_markdown(cell)


def _tidied(text: str) -> str:
    """A cell without its markup and typography."""
    first, *more = _without_markup(text).split("\n")
    text = re.sub(r"^(?=10[\^⁻⁰¹²³⁴-⁹])", "1×", text_of(first).translate(_TYPOGRAPHY))
    text = _POWER_OF_TEN.sub(lambda power: "e" + power[1].translate(_SUPERSCRIPTS), text)
    if "." in text or "," in text:  # 85² may be a power, but 0.85² has a footnote
        text = _FOOTNOTE.sub("", text)
    return "\n".join([text, *more])


def _decimal_mark(number: str) -> str:
    """The last point or comma, unless it repeats and so groups thousands."""
    last = max(number.rfind("."), number.rfind(","))
    return number[last] if last >= 0 and number.count(number[last]) == 1 else ""


def _number(text: str, marks: str) -> float:
    mark = _decimal_mark(text)
    if _GROUPED.fullmatch(text) and mark != marks[0]:
        if marks.endswith("?"):
            raise ValueError(text)
        mark = ""
    whole, _, fraction = text.rpartition(mark) if mark else (text, "", "")
    return float(re.sub(r"[.,' ]", "", whole) + (f".{fraction}" if mark else ""))
