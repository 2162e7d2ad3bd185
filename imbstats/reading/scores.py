"""Everything that a results file holds, one score to a row."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
lazy import pandas as pd

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import listed
from imbstats.questions import Question
from imbstats.reading.axes import Reading
from imbstats.reading.labels import Labels, count_groups, groups_of

# The attribute that names each data set's own metric, where they differ.
MEASURE = "measure"


class Hint(NamedTuple):
    """What a title, a file's name or a format says about scores. No answer raises a doubt."""

    source: str
    higher: bool | None
    is_sure: bool = False
    """Whether it holds whatever the numbers look like."""
    is_final: bool = False
    """Whether it holds whatever the metric is called."""


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """Validated results, as `read_results` returns them.

    Attributes
    ----------
    data : DataFrame
        One score to a row. The columns are `dataset`, the attributes, the factors, those of
        `repeat`, `seed`, `run`, `fold`, `split` and `metric` that the input has, `score` (NaN
        where missing) and, if the input gives deviations, `spread`.
    found : tuple of str
        Which methods and data sets were found, and what was left out.
    reading : Reading
        Each axis's role, with the reasons.
    labels, values, spreads
        The same columns as arrays, for the analyses.
    factors : tuple of str
        The columns whose levels make up a method.
    attributes : tuple of str
        The columns that describe a data set.
    conditions : mapping
        The attributes that must be held equal, each with the name of its axis.
    failures : Labels or None
        For each score, the input's word for a failed run, or ''.
    name : str
        The names of the files, without folders.
    paths : tuple of Path
        The files that were read.
    sha256 : str
        A hash of the input.
    notes : tuple of str
        How the input was read, and what was left out.
    decimals : mapping
        The decimals printed for each metric; an unnamed metric has the key ''.
    implied_metric : str or None
        The metric that a title, sheet or file name gives for otherwise unnamed scores.
    paired : bool
        Whether a fold or repeat is the same one for every method.
    hint, bold
        What the input says about the direction, and which scores it prints in bold.
    ranked_higher : bool or None
        Whether high scores lead by the input's own ranks or wins.
    unread : mapping
        For each metric with cells that are no numbers, the question about them.
    options : mapping
        The options of `read_results` that were given.

    Examples
    --------
    >>> from imbstats.reading import read_results
    >>> read_results({"A": {"iris": 0.9, "wine": 0.8}, "B": {"iris": 0.7, "wine": 0.6}})
    <Scores from DataFrame: 4 scores
      dataset (2): iris and wine
      method (2): A and B>
    """

    labels: Mapping[str, Labels]
    values: Floats
    spreads: Floats | None
    factors: tuple[str, ...]
    attributes: tuple[str, ...] = ()
    name: str = "DataFrame"
    paths: tuple[Path, ...] = ()
    file_hash: str | None = None
    notes: tuple[str, ...] = ()
    decimals: Mapping[str, int | None] = field(default_factory=dict)
    implied_metric: str | None = None
    paired: bool = True
    found: tuple[str, ...] = ()
    reading: Reading = field(default_factory=lambda: Reading({}))
    conditions: Mapping[str, str] = field(default_factory=dict)
    failures: Labels | None = None
    hint: Hint | None = None
    bold: Mask | None = None
    ranked_higher: bool | None = None
    unread: Mapping[str, Question] = field(default_factory=dict)
    cells: Ints | None = None
    """While the table is being read, where each score stands in it."""
    options: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def data(self) -> pd.DataFrame:
        columns: dict[str, object] = {
            name: pd.Categorical.from_codes(labels.codes, pd.Index(labels.names))
            for name, labels in self.labels.items()
        }
        columns["score"] = self.values
        if self.spreads is not None:
            columns["spread"] = self.spreads
        return pd.DataFrame(columns)

    @cached_property
    def sha256(self) -> str:
        if self.file_hash:
            return self.file_hash
        digest = hashlib.sha256(
            repr({n: labels.names for n, labels in self.labels.items()}).encode()
        )
        for labels in self.labels.values():
            digest.update(labels.codes.astype("<i8").tobytes())
        for numbers in (self.values, self.spreads):
            digest.update(b"" if numbers is None else numbers.astype("<f8").tobytes())
        return digest.hexdigest()

    @property
    def places(self) -> Ints:
        return np.arange(len(self.values)) if self.cells is None else self.cells

    def levels(self, column: str) -> list[str]:
        """The names in a column of `data`, in the input's order; none without that column."""
        return list(self.labels[column].names) if column in self.labels else []

    def where(self, conditions: Mapping[str, Sequence[str]]) -> Scores:
        """The scores that have one of the given levels in each of these columns."""
        masks = [self.labels[column].among(levels) for column, levels in conditions.items()]
        return self.at(np.flatnonzero(np.all(masks, axis=0))) if masks else self

    def at(self, rows: Ints) -> Scores:
        """The scores in these rows, which are in ascending order."""
        if len(rows) == len(self.values):
            return self
        return replace(
            self,
            labels={name: labels.taken(rows) for name, labels in self.labels.items()},
            values=self.values[rows],
            spreads=None if self.spreads is None else self.spreads[rows],
            failures=None if self.failures is None else self.failures.taken(rows),
            bold=None if self.bold is None else self.bold[rows],
            cells=rows if self.cells is None else self.cells[rows],
            file_hash=None,
        )

    def groups(self, columns: Sequence[str]) -> Ints:
        """Number the rows so that those equal in these columns share a number."""
        return groups_of((self.labels[name].codes for name in columns), len(self.values))

    def count(self, columns: Sequence[str]) -> int:
        """How many combinations of levels these columns have."""
        return count_groups((self.labels[name].codes for name in columns), len(self.values))

    def __repr__(self) -> str:
        missing = int(np.isnan(self.values).sum())
        lines = [f"<Scores from {self.name}: {len(self.values) - missing:,} scores"]
        if missing:
            lines[0] += f", {missing:,} missing"
        for column, labels in self.labels.items():
            lines.append(f"  {column} ({len(labels.names):,}): {listed(labels.names, most=6)}")
        lines += [f"  {line}" for line in self.found[1:]]
        return "\n".join(lines) + ">"
