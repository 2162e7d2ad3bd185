"""The differences between pairs of methods, a batch at a time and with ties as on paper."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Mask
from imbstats.progress import tracked
from imbstats.stats.arrays import BATCH_CELLS, as_pairs, as_table, batches
from imbstats.stats.scale import log_ratios
from imbstats.stats.ties import relative_slack_of, slack_of


class Differences(NamedTuple):
    """First minus second for a batch of pairs: one row per pair, one column per data set."""

    pairs: slice
    values: Floats
    """Exactly 0 for a tie and for a data set that the pair does not share."""
    slack: Floats
    shared: Mask


class PairedScores:
    """A checked table and the pairs of its columns that are to be compared."""

    def __init__(
        self, scores: ArrayLike, first: ArrayLike, second: ArrayLike, relative: bool = False
    ) -> None:
        table = as_table(scores)
        self.datasets, self.relative = len(table), relative
        self.first, self.second = as_pairs(first, second, table.shape[1])
        self.values = np.ascontiguousarray(table.T)
        self._slack = relative_slack_of(self.values) if relative else slack_of(self.values)
        self._present = ~np.isnan(self.values)

    def __len__(self) -> int:
        return len(self.first)

    def compared(self) -> Floats:
        """The scores of the methods that are in some pair."""
        return self.values[np.union1d(self.first, self.second)]

    def shifts(self, cells: int = BATCH_CELLS) -> Iterator[Differences]:
        """Differences or, on a relative scale, `log_ratios`: for ranks and for effects."""
        for pairs in tracked(batches(len(self), self.datasets, cells), "Comparing pairs"):
            first, second = self.first[pairs], self.second[pairs]
            values, slack = self.values[first], self._slack[first]
            if self.relative:
                values = log_ratios(values, self.values[second])
            else:
                with np.errstate(invalid="ignore", over="ignore"):
                    values -= self.values[second]
            np.maximum(slack, self._slack[second], out=slack)
            shared = self._present[first] & self._present[second]
            # NaN, from two failed runs or two zeros, compares false and becomes 0.
            np.putmask(values, ~((np.abs(values) > slack) & shared), 0.0)
            yield Differences(pairs, values, slack, shared)

    def differences(self, cells: int = BATCH_CELLS) -> Iterator[Differences]:
        """a - b or, on a relative scale, (a - b) / (|a| + |b|). A failed run's is infinite."""
        for batch in self.shifts(cells):
            if self.relative:
                np.tanh(batch.values / 2, out=batch.values, where=np.isfinite(batch.values))
                np.multiply(batch.slack, 0.5, out=batch.slack)
            yield batch
