"""One cell as a name, or as a score with what papers print around it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from imbstats.array_types import Floats

MOST_PRINTED_DECIMALS = 8
LONGEST_SCORE = 100
# Text among floats slows only the block that it stands in.
_BLOCK_CELLS = 250

_MISSING = re.compile(
    r"|[-–—?.]+|nan|n\.?/?a\.?|<na>|null|none|missing|#[a-z/0]+[!?]?"
    r"|fail(ed)?|error|crash(ed)?|time[d -]*out|t/o|oom|oot|dnf",
    re.IGNORECASE,
)
_NUMBER = r"(?:\d+(?:[.,' ]\d{3}(?!\d))*(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
_MARKS = r"(?:[-+=*†‡§•◦°○●∘≈~↑↓▲▼△▽✓^_ ]|\([-+=≈~*]\)|(?<= )v$)*"
_SCORE = re.compile(
    rf"[*_]*(?P<score>[-+]?{_NUMBER}) ?%?[*_]*"
    rf"(?: ?[(\[]? ?(?:±|\+/?-) ?(?P<spread>{_NUMBER}|nan) ?%?[)\]]?)?"
    rf"(?:{_MARKS}[(\[] ?(?P<bracket>{_NUMBER}) ?%? ?[)\]])?{_MARKS}"
)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_TYPOGRAPHY = str.maketrans("−–‐‑’∗．", "----'*.")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_POWER_OF_TEN = re.compile(r" ?[×x·] ?10(?:\^|(?=[-⁻⁰¹²³⁴-⁹]))([-+⁻]?[\d⁰¹²³⁴-⁹]+)")
_FOOTNOTE = re.compile(r"(?:[⁰¹²³⁴-⁹ᵃᵇᶜᵈ]+|\^[a-z,\d]+)$")


class Cell(NamedTuple):
    """A score, its ± part and a number in brackets, each NaN where absent."""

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
        text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    return " ".join(text.split())


def names_of(cells: list[object]) -> list[str]:
    """Cells as names. A level that is text here and a float there gets one name.

    >>> names_of(["0.10", 0.1, "007"])
    ['0.10', '0.10', '007']
    """
    names = list(map(text_of, cells))
    if not any(isinstance(cell, float) for cell in cells):
        return names
    pairs = list(zip(cells, names, strict=True))
    spelled = {
        float(name.replace(",", ".")): name
        for cell, name in pairs
        if isinstance(cell, str) and re.fullmatch(r"-?\d*[.,]\d+([eE][-+]?\d+)?", name)
    }
    return [spelled.get(cell, name) if isinstance(cell, float) else name for cell, name in pairs]


def is_missing(text: str) -> bool:
    """Whether a cell stands for a score that does not exist."""
    return _MISSING.fullmatch(text) is not None


def is_score(text: str) -> bool:
    """Whether a cell has the form of a score, whichever the decimal mark is."""
    if text[:1].isalpha():
        return False
    return text.replace(".", "", 1).isdecimal() or _match(text) is not None


def bare_numbers(cells: NDArray[Any], marks: str) -> Floats:
    """Each cell that is a number and nothing more; NaN for those that `parse` must look at.

    >>> bare_numbers(np.array(["0,5", 2.5, "1.234", "5%"], dtype=object), ",").tolist()
    [0.5, 2.5, nan, nan]
    """
    other_mark = "." if marks[0] == "," else ","

    def number(cell: str | float) -> float:
        if not isinstance(cell, str):
            return cell
        if not cell or other_mark in cell or "_" in cell:  # float() reads 1_0 as 10
            return nan
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            return nan

    blocks = [
        block.astype(np.float64)
        if infer_dtype(block, skipna=False) == "floating"
        else np.array(list(map(number, block.tolist())), dtype=np.float64)
        for block in np.array_split(cells, len(cells) // _BLOCK_CELLS + 1)
    ]
    return np.concatenate(blocks)


def parse(text: str, marks: str) -> Cell | None:
    """Read a score; None if the cell is not one.

    `marks` says what a lone point and a lone comma before three digits are, as `decimal_marks`
    gives it.

    >>> parse("85,3 ± 1,2*", ",?")[:2], parse("1,234", ".").score, parse("high", ".")
    ((85.3, 1.2), 1234.0, None)
    """
    if is_missing(text):
        return Cell(nan)
    if not (match := _match(text)):
        return None
    try:
        return Cell(*(_number(part, marks) if part else nan for part in match.groups()))
    except ValueError:
        return None


def decimal_marks(texts: Iterable[str], likely: str = "?") -> str:
    """The decimal mark that most cells show, then '?' if the other one is in doubt.

    Only 1,234 and 1.234 need it: they are read as the rest of the table suggests.
    """
    texts = list(texts)
    with_comma = list(_numbers_with(",", texts))
    commas = sum(_shown_mark(number) == "," for number in with_comma)
    with_point = (number for number in _numbers_with(".", texts) if _shown_mark(number) == ".")
    points = len(list(islice(with_point, commas + 1)))  # More would not change the vote.
    if commas > points:
        return "," if any("." in number for number in with_comma) else ",?"
    if points:
        return "."
    return ",?" if likely == "," and with_comma else ".?"


def _numbers_with(mark: str, texts: Iterable[str]) -> Iterator[str]:
    matches = (_match(text) for text in texts if mark in text or not text.isascii())
    return (match["score"] for match in matches if match and mark in match["score"])


def _shown_mark(number: str) -> str:
    """The decimal mark, unless it might as well group thousands."""
    return "" if _GROUPED.fullmatch(number) else _decimal_mark(number)


def printed_decimals(scores: Floats, some_cells: Iterable[object]) -> int | None:
    """The most decimals that scores print; None if they were not rounded for print.

    The numbers tell, but for the trailing zeros and exponents that only the cells show.
    """
    fewest = 0
    for match in filter(None, (_match(cell) for cell in some_cells if isinstance(cell, str))):
        number = match["score"]
        if "e" in number.lower():
            return None
        if mark := _decimal_mark(number):
            fewest = max(fewest, len(number.rpartition(mark)[2]))
    fractional = scores[np.abs(scores) < 2.0**53]
    # Most counts of decimals fail on the first few scores already.
    first = fractional[:8].tolist()
    for decimals in range(fewest, MOST_PRINTED_DECIMALS + 1):
        is_enough = all(round(score, decimals) == score for score in first)
        if is_enough and (fractional.round(decimals) == fractional).all():
            return decimals
    return None


def _match(text: str) -> re.Match[str] | None:
    if len(text) > LONGEST_SCORE or text[:1].isalpha():
        return None
    if not text.isascii() or "^" in text:
        text = re.sub(r"^(?=10\^)", "1×", text.translate(_TYPOGRAPHY))
        text = _POWER_OF_TEN.sub(lambda power: "e" + power[1].translate(_SUPERSCRIPTS), text)
        if "." in text or "," in text:  # 10² is a power, 0.85² has a footnote
            text = _FOOTNOTE.sub("", text)
    return _SCORE.fullmatch(text.removeprefix("'"))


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
