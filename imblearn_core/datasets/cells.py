"""From the text of a file's cells to typed columns, with errors that name the line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imblearn_core.errors import InputError

Row = tuple[int, list[str]]
"""A line's number and its cells."""

UNKNOWN = frozenset({"", "?", "<null>"})
# These can also be nominal values ("NA" for North America), so they count only among numbers.
NOT_A_NUMBER = UNKNOWN | {"na", "<na>", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}


def line_error(path: Path, line: int, problem: str) -> InputError:
    return InputError(f"{path}, line {line}: {problem}")


def to_number(text: str) -> float:
    """The finite number that `text` spells, or else NaN."""
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        return np.nan
    return value if abs(value) != np.inf and "_" not in text else np.nan


@dataclass(frozen=True)
class Column:
    """One column as its distinct texts, so that each is converted once."""

    path: Path
    name: str
    texts: list[str]
    codes: NDArray[np.intp]
    lines: Sequence[int]

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """The number that each text spells, or NaN."""
        return np.array([to_number(text) for text in self.texts])

    @property
    def words(self) -> list[str]:
        """The texts that are not plain numbers."""
        return [self.texts[index] for index in np.flatnonzero(np.isnan(self.values))]

    def respelled(self, spellings: Mapping[str, str]) -> "Column":
        """The column with some of its texts written in another way."""
        if spellings.keys().isdisjoint(self.texts):
            return self
        return replace(self, texts=[spellings.get(text, text) for text in self.texts])

    def error(self, text: str, problem: str) -> InputError:
        """An error at the first line that holds `text`."""
        row = int(np.argmax(self.codes == self.texts.index(text)))
        return line_error(self.path, self.lines[row], problem)

    def numbers(self, advice: str = "Write an unknown value as '?'.") -> "pd.Series[float]":
        for text in self.words:
            if text.lower() not in NOT_A_NUMBER:
                raise self.error(text, f"{text!r} in {self.name!r} is not a number. {advice}")
        return pd.Series(self.values[self.codes], name=self.name)

    def nominal(self, declared: Sequence[str] | None = None) -> pd.Series:
        """The column as categories: the declared ones, or else those that occur, sorted."""
        if declared is None:
            declared = _sorted_values([text for text in self.texts if text not in UNKNOWN])
        position = dict.fromkeys(UNKNOWN, -1)
        # KEEL writes 1.0 in rows whose header declares 1, and changes the case of values.
        for spelling in (_canonical, str):
            position |= {spelling(value): index for index, value in enumerate(declared)}
        codes = []
        for text in self.texts:
            code = position.get(text, position.get(_canonical(text)))
            if code is None:
                values = ", ".join(declared)
                raise self.error(text, f"{text!r} is not a value of {self.name!r} ({values}).")
            codes.append(code)
        categories = pd.CategoricalDtype(list(declared))
        return pd.Series(
            pd.Categorical.from_codes(np.array(codes)[self.codes], dtype=categories), name=self.name
        )

    def classes(self, declared: Sequence[str] | None = None) -> pd.Series:
        """The column as the classes, none of which may be unknown."""
        for text in self.texts:
            if text in UNKNOWN and text not in (declared or ()):
                raise self.error(text, f"no class in {self.name!r}. Fill it in or remove the row.")
            if declared is None and to_number(text) % 1 > 0:
                raise self.error(
                    text,
                    f"{text} in {self.name!r} is a measurement, not a class. "
                    "Call the column of classes 'class', or name it with 'target'.",
                )
        return self.nominal(declared)


def split_columns(path: Path, names: Sequence[str], rows: Sequence[Row]) -> Iterator[Column]:
    if not rows:
        raise InputError(f"{path}: no rows of data.")
    for line, cells in rows:
        if len(cells) != len(names):
            raise line_error(path, line, f"{len(cells)} values where {len(names)} are expected.")
    lines = [line for line, _ in rows]
    grid = np.array([cells for _, cells in rows], dtype=object)
    for name, cells in zip(names, grid.T, strict=True):
        raw_codes, raw = pd.factorize(cells)
        codes, texts = pd.factorize(np.array([text.strip() for text in raw], dtype=object))
        yield Column(path, name, list(texts), codes[raw_codes], lines)


def _canonical(text: str) -> str:
    number = to_number(text)
    return text.lower() if np.isnan(number) else repr(number)


def _sorted_values(texts: list[str]) -> list[str]:
    """Numbers by size, with one spelling of each; anything else by the alphabet."""
    if any(np.isnan(to_number(text)) for text in texts):
        return sorted(texts)
    spellings = {to_number(text): text for text in sorted(texts, key=len, reverse=True)}
    return [spellings[value] for value in sorted(spellings)]
