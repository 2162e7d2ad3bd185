"""Everything that a results file holds, one score to a row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from imbstats.errors import listed

# The attribute that names each data set's own metric, where they differ.
MEASURE = "measure"
RESERVED = ("dataset", "repeat", "seed", "fold", "split", "metric", "score", "spread")


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """Validated results, as `read_results` returns them.

    Attributes
    ----------
    data : DataFrame
        One score to a row. The columns are `dataset`, the attributes, the factors, those of
        `repeat`, `fold`, `split` and `metric` that the input has, `score` (NaN where missing)
        and, if the input gives deviations, `spread`.
    factors : tuple of str
        The columns whose levels make up a method.
    attributes : tuple of str
        The columns that describe a data set.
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
    maximised : bool
        Whether the format itself makes higher better for every metric, as `cv_results_` does.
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

    data: pd.DataFrame
    factors: tuple[str, ...]
    attributes: tuple[str, ...] = ()
    name: str = "DataFrame"
    paths: tuple[Path, ...] = ()
    sha256: str = ""
    notes: tuple[str, ...] = ()
    decimals: Mapping[str, int | None] = field(default_factory=dict)
    implied_metric: str | None = None
    paired: bool = True
    maximised: bool = False
    options: Mapping[str, object] = field(default_factory=dict)

    def levels(self, column: str) -> list[str]:
        """The names in a column of `data`, in the input's order; none without that column."""
        return self.data[column].cat.categories.tolist() if column in self.data else []

    def __repr__(self) -> str:
        missing = int(self.data["score"].isna().sum())
        lines = [f"<Scores from {self.name}: {len(self.data) - missing:,} scores"]
        if missing:
            lines[0] += f", {missing:,} missing"
        for column in self.data.columns.drop(["score", "spread"], errors="ignore"):
            levels = self.levels(column)
            lines.append(f"  {column} ({len(levels):,}): {listed(levels, most=6)}")
        return "\n".join(lines) + ">"
