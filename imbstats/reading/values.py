"""The numbers in the columns of scores, and the cells that cannot be read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, listed
from imbstats.questions import Choice, Question
from imbstats.reading.fields import Field
from imbstats.reading.formats.cells import (
    FAILED,
    LEADING_NUMBER,
    Spelling,
    is_bold,
    match_score,
    parse,
    text_of,
)
from imbstats.reading.formats.grid import LARGEST_EXACT
from imbstats.reading.labels import Labels, is_constant_within, numbered
from imbstats.reading.records import Records

# Single precision needs no more digits than this.
SINGLE_DIGITS = 9
MOST_MARKS = 12


class Values(NamedTuple):
    """The cells of some rows, one column after the other."""

    records: Records
    fields: Sequence[Field]
    rows: Ints
    spelling: Spelling

    def scores(self) -> Floats:
        """NaN where one is missing, and infinite where a cell cannot be read."""
        is_all = len(self.rows) == len(self.records.lines)
        columns = [field.parsed(self.spelling).scores for field in self.fields]
        return np.concatenate(columns if is_all else [own[self.rows] for own in columns])

    def spreads(self) -> Floats | None:
        """The ± parts, or else the numbers in brackets unless those are ranks or counts."""
        parsed = [field.parsed(self.spelling) for field in self.fields]
        if all(own.spreads is None for own in parsed):
            return None
        none = np.full(len(self.records.lines), np.nan)
        spreads, brackets = (
            np.concatenate([(none if own is None else own)[self.rows] for own in parts])
            for parts in list(zip(*parsed, strict=True))[1:]
        )
        if np.isnan(spreads).all() and (brackets % 0.5 > 0).any():
            spreads = brackets
        return None if np.isnan(spreads).all() else spreads

    def text(self, cell: int) -> str:
        return self.fields[cell // len(self.rows)].text_at(int(self.rows[cell % len(self.rows)]))

    def texts(self, cells: Ints) -> list[str]:
        """These cells as the table spelled them; none if it holds only numbers."""
        if not any(len(field.text_rows) for field in self.fields):
            return []
        columns, rows = np.divmod(cells, len(self.rows))
        return [
            self.fields[j].texts.at(i)
            for j, i in zip(columns.tolist(), self.rows[rows].tolist(), strict=True)
        ]

    def where(self, cell: int) -> str:
        field, row = self.fields[cell // len(self.rows)], int(self.rows[cell % len(self.rows)])
        return f"{self.records.place(row)}: '{field.text_at(row)}' under {field.title}"

    def failures(self, scores: Floats) -> Labels | None:
        """The cells' own words for a failed run, such as 'timeout'."""
        gaps = np.flatnonzero(np.isnan(scores))
        written = [text_of(text) for f in self.fields if len(gaps) for text in f.written.names]
        words = ["", *{w: 0 for w in written if FAILED.fullmatch(w) or w in self.spelling.missing}]
        if not words[1:]:
            return None
        code_of = {word: code for code, word in enumerate(words)}
        codes = np.zeros(len(scores), dtype=np.intp)
        codes[gaps] = [code_of.get(self.text(cell), 0) for cell in gaps.tolist()]
        return Labels(codes, words)

    def bold(self) -> Ints:
        """The cells in bold."""
        if self.records.form != "markup" and len(self.rows) * len(self.fields) > 20_000:
            return self.rows[:0]
        if not any(
            is_bold(text) for f in self.fields if len(f.text_rows) for text in f.written.names
        ):
            return self.rows[:0]
        texts = (text for field in self.fields for text in field.texts[self.rows].tolist())
        return np.flatnonzero([bool(text) and is_bold(text) for text in texts])

    def doubt(self, cells: Ints, scores: Floats) -> Question | None:
        """The question about the cells of one metric, if any cannot be read."""
        if len(bad := cells[np.isinf(scores)][:1000]):
            texts = list(dict.fromkeys(map(self.text, bad.tolist())))
            others = f" Nor are {listed(texts[1:], 3)}." if texts[1:] else ""
            text = f"{self.where(bad[0])} is not a finite number.{others} Correct it, or choose:"
            return Question("reading", text, tuple(self._spellings(texts)))
        return None

    def _spellings(self, texts: list[str]) -> list[Choice]:
        if self.spelling.marks.endswith("?") and any(parse(text, Spelling()) for text in texts):
            meant = {",": "1,234 is less than 2", ".": "1,234 is over a thousand"}
            return [Choice({"decimal": mark}, text) for mark, text in meant.items()]
        numbers = [text for text in texts if LEADING_NUMBER.match(text)]
        choices = []
        # A unit that changes from cell to cell is part of the number.
        units = {re.sub(r"^[\W\d]*|[^a-zA-Zµ].*", "", text) for text in numbers}
        if numbers and not self.spelling.pattern and len(units) == 1:
            shown = numbers[0]
            patterns = ["{score}*", "*{score}*", "*/ {score}*"]
            for pattern in patterns[not shown[0].isdigit() :: 2 if shown[0].isdigit() else 3]:
                if cell := parse(shown, self.spelling._replace(pattern=pattern)):
                    choices.append(Choice({"cell": pattern}, f"'{shown}' is {cell[0]:g}"))
        marks = [text for text in texts if text not in numbers] if choices else texts
        are_scores = sum(bool(re.search(r"\d\.\d", mark)) for mark in marks) > 2
        if 0 < len(marks) <= MOST_MARKS and not are_scores:
            missing = Choice({"missing_mark": marks}, "a missing score")
            return [Choice({**c.keywords, **missing.keywords}, c.text) for c in choices] or [
                missing
            ]
        return choices

    def check(self, cells: Ints, scores: Floats) -> None:
        """Refuse the scores of one metric if reading would change how they compare."""
        if np.fmax.reduce(np.abs(scores), initial=0) >= LARGEST_EXACT:
            large = np.flatnonzero(np.isfinite(scores) & (np.abs(scores) >= LARGEST_EXACT))
            whole = [i for i in large.tolist() if self.text(cells[i]).lstrip("-").isdecimal()]
            digits = Labels.of([self.text(cells[i]) for i in whole])
            if not is_constant_within(digits.codes, numbered(scores[whole])):
                raise InputError(
                    f"{self.where(cells[whole[0]])} has so many digits that different scores would "
                    "become equal. Subtract a common number from all of them."
                )
        if any("%" in text for field in self.fields[:50] for text in field.sample[:5]):
            signs = np.array(
                [bool(re.match(r"[\d.,]+ ?%", self.text(cell))) for cell in cells.tolist()]
            )
            bare = np.flatnonzero(~signs & (scores > 0) & (scores < 1))
            if (
                len(bare)
                and 3 * signs.sum() >= len(signs)
                and match_score(self.text(cells[bare[0]]))
            ):
                raise InputError(
                    f"{self.where(cells[bare[0]])} looks like a fraction, but other scores are in "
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
