"""One column of a table, which can be looked at as names or as scores."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.reading.formats.cells import Spelling, is_missing, is_score, parse, text_of
from imbstats.reading.formats.grid import Texts, sampled
from imbstats.reading.labels import Labels, first_rows, numbered


class Parsed(NamedTuple):
    """A column as scores: NaN where one is missing, and infinite where a cell is no number."""

    scores: Floats
    spreads: Floats | None = None
    brackets: Floats | None = None


@dataclass(eq=False)
class Field:
    """A column's cells as a grid holds them, under its header."""

    header: tuple[str, ...]
    texts: Texts
    numbers: Floats
    title: str
    """What flags and messages call it. No two share one."""
    position: int = 0
    """Counted from 1; 0 for what is no column of the table, such as the file's name."""
    kind: str = "column"
    """'column', 'index' (surely names), 'file', 'table' or 'section'."""
    present: Mask | None = None
    """Of several tables, the rows of those that have this column."""
    _parsed: dict[Spelling, Parsed] = field(default_factory=dict, init=False)

    @classmethod
    def of_labels(cls, title: str, labels: Labels, kind: str, position: int = 0) -> Field:
        texts = Texts.of(np.array(labels.names, dtype=object))[labels.codes]
        return cls((title,), texts, np.full(len(labels.codes), np.nan), title, position, kind)

    @cached_property
    def text_rows(self) -> Ints:
        return np.isnan(self.numbers).nonzero()[0]

    @cached_property
    def written(self) -> Labels:
        """The cells of `text_rows`, as they stand."""
        if len(self.text_rows) < len(self.numbers):
            return Labels.of(self.texts[self.text_rows].tolist())
        return Labels(self.texts.codes.astype(np.intp), self.texts.distinct).taken(slice(None))

    @cached_property
    def sample(self) -> list[str]:
        """The distinct texts from all over the column, enough to tell what kind it is."""
        if not len(self.text_rows):
            return []
        codes = dict.fromkeys(self.texts.codes[sampled(len(self.numbers))].tolist())
        return [self.texts.distinct[code] for code in codes if code]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of what the column holds are scores."""
        texts = len(self.text_rows)
        if not texts or (2 * texts <= len(self.numbers) > 8 and self.position > 1):
            return True
        words = (t for t in self.sample if not is_score(t) and not is_missing(text_of(t)))
        count = len(list(islice(words, 2 if self.position == 1 else None)))
        if self.position == 1 and count > 1:  # names, of which some are numbers
            return False
        numbers = len(set(self.numbers[~np.isnan(self.numbers)][:200].tolist()))
        return not count or numbers + sum(map(is_score, self.sample)) >= count

    @cached_property
    def labels(self) -> Labels:
        codes, written = self.written
        is_plain = (
            (joined := "".join(written)).isascii() and joined.isprintable() and " " not in joined
        )
        names = written if is_plain else list(map(text_of, written))
        if len(codes) == len(self.numbers):
            return self.written if is_plain else self.written.renamed(names)
        # A level that is text here and a float there gets one name.
        names = [_as_number(name) for name in names]
        is_number = ~np.isnan(self.numbers)
        numbers = self.numbers[is_number]
        whole = numbers.astype(np.intp) if np.abs(numbers).max() < 2**53 else numbers
        own = numbered(whole if (whole == numbers).all() else numbers)
        every = np.empty(len(self.numbers), dtype=np.intp)
        every[self.text_rows], every[is_number] = codes, own + len(names)
        names += map(text_of, numbers[first_rows(own)].tolist())
        return Labels(every, []).renamed(names).taken(slice(None))

    def parsed(self, spelling: Spelling) -> Parsed:
        if spelling not in self._parsed:
            self._parsed[spelling] = self._parse(spelling)
        return self._parsed[spelling]

    def _parse(self, spelling: Spelling) -> Parsed:
        if not len(self.text_rows) and not spelling.missing:
            return Parsed(self.numbers)
        codes, written = self.written
        cells = [parse(text, spelling) or (np.inf, np.nan, np.nan) for text in written]
        parts = np.array(cells, dtype=np.float64).reshape(-1, 3)
        scores = self.numbers.copy()
        scores[self.text_rows] = parts[codes, 0]
        for mark in filter(_is_float, spelling.missing):
            scores[scores == float(mark)] = np.nan
        if np.isnan(parts[:, 1:]).all():
            return Parsed(scores)
        extras = np.full((2, len(scores)), np.nan)
        extras[:, self.text_rows] = parts[codes, 1:].T
        return Parsed(scores, *extras)

    def text_at(self, row: int) -> str:
        return text_of(self.texts.at(row)) or text_of(float(self.numbers[row]))


def _as_number(name: str) -> str:
    is_fraction = re.fullmatch(r"-?\d*[.,]\d+([eE][-+]?\d+)?", name)
    return text_of(float(name.replace(",", "."))) if is_fraction else name


def _is_float(text: str) -> bool:
    return re.fullmatch(r"(?i)-?(\d+\.?\d*(e[-+]?\d+)?|inf)", text) is not None


def distinct_titles(headers: Sequence[Sequence[str]], positions: Sequence[int]) -> list[str]:
    """Each column's header in one piece; its position where that is empty or taken."""
    titles: dict[str, None] = {}
    for header, position in zip(headers, positions, strict=True):
        title = "/".join(filter(None, header))
        titles[title if title and title not in titles else f"column {position}"] = None
    return list(titles)
