"""The numbers in the columns of scores, and the cells that cannot be read."""

import re
from collections.abc import Sequence

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError, listed
from imbstats.questions import Choice, Question
from imbstats.reading.axes import Field, Records
from imbstats.reading.formats import LARGEST_EXACT, Cells
from imbstats.reading.formats.spelling import (
    FAILED,
    LEADING_NUMBER,
    Spelling,
    is_bare,
    is_bold,
    parse,
    text_of,
)
from imbstats.reading.labels import Labels

# Single precision needs no more digits than this.
SINGLE_DIGITS = 9
MOST_MARKS = 12
_PATTERNS = ("{score}*", "*/ {score}*", "*_{score}*")


class Values:
    """The cells of some rows, one column after the other. A place is a position among them."""

    def __init__(
        self, records: Records, fields: Sequence[Field], keep: Mask, spelling: Spelling
    ) -> None:
        self.records, self.fields, self.spelling = records, fields, spelling
        self.rows = np.flatnonzero(keep)
        is_all = len(self.rows) == len(keep)
        self.cells = Cells.chained([f.cells if is_all else f.cells[keep] for f in fields])
        # Only these can be more than a score.
        self.texts = [text for text in self.cells.written[1].names if not is_bare(text)]

    def where(self, place: int) -> str:
        column, row = divmod(place, len(self.rows))
        cell = f"'{self.cells.name(place)}' under {self.fields[column].title}"
        return f"{self.records.place(self.rows[row])}: {cell}"

    def spreads(self) -> Floats | None:
        """The ± parts, or else the numbers in brackets unless those are ranks or counts."""
        if not self.texts:
            return None
        none = np.full((len(self.cells.codes), 2), np.nan)
        spreads, brackets = self.cells.mapped(lambda text: parse(text, self.spelling)[1:], none).T
        if np.isnan(spreads).all():
            return brackets if (brackets % 0.5 > 0).any() else None
        return np.asarray(spreads)

    def failures(self, scores: Floats) -> Labels | None:
        """The cells' own words for a failed run, such as 'timeout'."""
        words = {*filter(FAILED.fullmatch, map(text_of, self.texts)), *self.spelling.missing}
        if not words:
            return None
        codes, gaps = np.zeros(len(scores), dtype=np.intp), self.cells[np.isnan(scores)].labels
        codes[np.isnan(scores)] = gaps.codes + 1
        return Labels(codes, []).renamed(["", *(n if n in words else "" for n in gaps.names)])

    def bold(self) -> Mask | None:
        if not any(map(is_bold, self.texts[:20_000])):
            return None
        return self.cells.mapped(is_bold, np.zeros(len(self.cells.codes), dtype=bool))

    def question(self, unreadable: Ints) -> Question:
        """What to do about the places that hold no number."""
        texts = list(dict.fromkeys(self.cells[unreadable[:1000]].names()))
        others = f" Nor are {listed(texts[1:], 3)}." if texts[1:] else ""
        text = f"{self.where(unreadable[0])} is not a finite number.{others} Correct it, or choose:"
        return Question("reading", text, tuple(self._spellings(texts)))

    def _spellings(self, texts: list[str]) -> list[Choice]:
        if any(np.isfinite(parse(text, Spelling()).score) for text in texts):
            meant = {",": "1,234 is less than 2", ".": "1,234 is over a thousand"}
            return [Choice({"decimal": mark}, text) for mark, text in meant.items()]
        numbers = [t for t in texts if LEADING_NUMBER.match(t) and not re.match(r"\d+:\d", t)]
        # A unit that changes from cell to cell is part of the number.
        if len({re.sub(r"^[\W\d]*|[^a-zA-Zµ].*", "", text) for text in numbers}) != 1:
            numbers = []
        marks = [text for text in texts if text not in numbers]
        are_marks = 0 < len(marks) <= MOST_MARKS and len(re.findall(r"\d[.:]\d", str(marks))) < 3
        missing = {"missing_mark": marks} if are_marks else {}
        choices = [
            Choice({"cell": pattern} | missing, f"'{shown}' is {score:g}")
            for shown in numbers[:1]
            for pattern in (_PATTERNS if shown[0].isdigit() else ("*{score}*",))
            if np.isfinite(score := parse(shown, self.spelling._replace(pattern=pattern)).score)
        ]
        return choices or ([Choice(missing, "a missing score")] if missing else [])

    def check(self, places: Ints, scores: Floats) -> None:
        """Refuse the scores of one metric if reading would change how they compare."""
        if np.fmax.reduce(np.abs(scores), initial=0) >= LARGEST_EXACT:
            large = places[np.abs(scores) >= LARGEST_EXACT]
            whole = {
                int(text) for text in self.cells[large].names() if text.lstrip("-").isdecimal()
            }
            if len(set(map(float, whole))) < len(whole):
                raise InputError(
                    f"{self.where(large[0])} has so many digits that different scores would "
                    "become equal. Subtract a common number from all of them."
                )
        if any("%" in text for text in self.texts):
            texts = self.cells[places].names()
            in_percent = np.array([bool(re.match(r"[\d.,]+ ?%", text)) for text in texts])
            fractions = places[~in_percent & (scores > 0) & (scores < 1)]
            if len(fractions) and 3 * in_percent.sum() >= len(texts):
                raise InputError(
                    f"{self.where(fractions[0])} looks like a fraction, but other scores are in "
                    "percent. Put them in one unit."
                )


def narrowed(scores: Floats) -> Floats:
    """Scores that were widened from single precision, as their shortest decimals.

    >>> narrowed(np.array([0.7900000214576721, 0.5])).tolist()
    [0.79, 0.5]
    """
    with np.errstate(over="ignore"):
        for some in (scores[:16], scores):
            if ((some.astype(np.float32) != some) & ~np.isnan(some)).any():
                return scores
    fractional = np.isfinite(scores) & (scores != np.floor(scores))
    distinct, at = np.unique(scores[fractional], return_inverse=True)
    if all(float(f"{score:.{SINGLE_DIGITS}g}") == score for score in distinct.tolist()):
        return scores
    shortest = scores.copy()
    shortest[fractional] = distinct.astype(np.float32).astype(str).astype(np.float64)[at]
    return shortest
