"""An array of cells, which can be looked at as names or as scores."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Ints
from imbstats.reading.formats.spelling import Spelling, parse, text_of
from imbstats.reading.labels import Labels

SAMPLED_ROWS = 200
# From here on, two whole numbers can be the same float.
LARGEST_EXACT = 2**53


@dataclass(eq=False)
class Cells:
    """Each cell is in `numbers` or, where that is NaN, has the code of one of the `texts`.

    So a large table is small in memory, and each text is looked at once. The code 0 is empty.
    """

    codes: NDArray[Any]
    numbers: Floats
    texts: list[str]

    @classmethod
    def of(cls, labels: Labels) -> Cells:
        return cls(labels.codes + 1, np.full(len(labels.codes), np.nan), ["", *labels.names])

    @classmethod
    def chained(cls, parts: Sequence[Cells]) -> Cells:
        """Several columns, one after the other."""
        if len(parts) == 1:
            return parts[0]
        books = {id(part.texts): part.texts for part in parts}
        starts = dict(zip(books, accumulate(map(len, books.values()), initial=0), strict=False))
        codes = np.concatenate([part.codes for part in parts])
        if len(books) > 1:
            shifts = np.repeat([starts[id(p.texts)] for p in parts], [len(p.codes) for p in parts])
            codes = np.where(codes, codes + shifts, 0)
        numbers = np.concatenate([part.numbers for part in parts])
        return cls(codes, numbers, list(chain.from_iterable(books.values())))

    def __getitem__(self, at: Any) -> Cells:
        return Cells(self.codes[at], self.numbers[at], self.texts)

    def names(self) -> list[str]:
        """Each cell of a row or a column as text."""
        cells = zip(self.codes.tolist(), self.numbers.tolist(), strict=True)
        return [text_of(self.texts[code] or number) for code, number in cells]

    def name(self, i: int) -> str:
        return "".join(self[i : i + 1].names())

    @cached_property
    def sample(self) -> list[str]:
        """The distinct texts from all over a column, enough to tell what kind it is."""
        if not self.codes.any():
            return []
        codes = dict.fromkeys(self.codes[sampled(len(self.codes))].tolist())
        return list(filter(None, (self.texts[code] for code in codes)))

    @cached_property
    def labels(self) -> Labels:
        """A column as names."""
        codes, texts, is_number = self.codes, self.texts, ~np.isnan(self.numbers)
        if has_numbers := is_number.any():
            numbers, positions = np.unique(self.numbers[is_number], return_inverse=True)
            codes, texts = codes.copy(), [*texts, *map(text_of, numbers.tolist())]
            codes[is_number] = len(self.texts) + positions
        labels = Labels(codes, texts).taken(slice(None))
        return labels.renamed(list(map(_as_number if has_numbers else text_of, labels.names)))

    @cached_property
    def written(self) -> tuple[Ints, Labels]:
        """Where a column's texts stand, and which they are."""
        rows = self.codes.nonzero()[0]
        return rows, Labels(self.codes, self.texts).taken(rows) if len(rows) else Labels(rows, [])

    def mapped(self, function: Callable[[str], Any], others: NDArray[Any]) -> NDArray[Any]:
        """A function of each text in a column, with `others` for its numbers and gaps."""
        (rows, labels), result = self.written, others.copy()
        if len(rows):
            result[rows] = np.array(list(map(function, labels.names)))[labels.codes]
        return result

    def scores(self, spelling: Spelling) -> Floats:
        """A column as scores: NaN where one is missing, and infinite where a cell is no number."""
        scores = self.mapped(lambda text: parse(text, spelling).score, self.numbers)
        for mark in spelling.missing:
            with suppress(ValueError):  # a mark may be a number, such as -1
                scores = np.where(scores == float(mark), np.nan, scores)
        return scores


def _as_number(text: str) -> str:
    """One name for a level that is text here and a float there."""
    is_fraction = re.fullmatch(r"-?\d*[.,]\d+([eE][-+]?\d+)?", text)
    return text_of(float(text.replace(",", ".")) if is_fraction else text)


@lru_cache(maxsize=16)
def sampled(count: int) -> Ints:
    """Positions spread over a sequence without a period, so that no level of a design is missed."""
    if count <= SAMPLED_ROWS:
        return np.arange(count)
    golden = (5**0.5 - 1) / 2
    return np.unique((np.arange(SAMPLED_ROWS) * golden % 1 * count).astype(np.intp))
