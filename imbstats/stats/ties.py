"""Ties as on paper: numbers are equal when they agree to 12 digits of what they were made from.

Each number travels with its slack, the rounding error that it may carry. A difference inherits
the slack of its larger operand, so 0.3 - 0.2 ties with 0.2 - 0.1 while 1e-28 and 3e-25 differ.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.progress import tracked
from imbstats.stats.arrays import BATCH_CELLS, as_pairs, as_table, batches, keep_freed_memory

TOLERANCE = 5e-13
"""Half a unit in the twelfth significant digit."""


def with_slack(table: Floats, relative: bool) -> tuple[Floats, Floats]:
    """The scores on the scale where they are subtracted, and the slack of each."""
    finite = np.isfinite(table)
    if not relative:
        slack = TOLERANCE * np.abs(table)
        slack[~finite] = 0
        return table, slack
    if (table[finite] <= 0).any():
        raise InputError(
            "Relative comparisons take ratios, so every score must be above 0. "
            "Compare differences instead, by leaving out --relative."
        )
    return np.log(table, out=table.copy(), where=finite), TOLERANCE * finite


@dataclass(frozen=True, eq=False)
class Differences:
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
        self.datasets = len(table)
        self.first, self.second = as_pairs(first, second, table.shape[1])
        self.values, self._slack = with_slack(np.ascontiguousarray(table.T), relative)
        self._present = ~np.isnan(self.values)

    def __len__(self) -> int:
        return len(self.first)

    def compared(self) -> Floats:
        """The scores of the methods that are in some pair."""
        return self.values[np.union1d(self.first, self.second)]

    def differences(self, cells: int = BATCH_CELLS) -> Iterator[Differences]:
        """The differences of all pairs, a batch at a time."""
        keep_freed_memory(len(self) * self.datasets)
        for pairs in tracked(list(batches(len(self), self.datasets, cells)), "Comparing pairs"):
            first, second = self.first[pairs], self.second[pairs]
            values, slack = self.values[first], self._slack[first]
            with np.errstate(invalid="ignore", over="ignore"):
                values -= self.values[second]
            np.maximum(slack, self._slack[second], out=slack)
            # NaN, from a missing score or from two failed runs, compares false and becomes 0.
            np.putmask(values, ~(np.abs(values) > slack), 0.0)
            yield Differences(pairs, values, slack, self._present[first] & self._present[second])


def sort_rows(values: Floats, slack: Floats) -> tuple[Ints, Mask]:
    """Sort each row: the flat indices in ascending order, and where a new tie group starts."""
    rows, width = values.shape
    order = np.argsort(values, axis=1)
    order += np.arange(0, rows * width, width)[:, None]
    ascending, room = values.take(order.ravel()), slack.take(order.ravel())
    # A zero is exact. With the slack of a large row it would tie with other rows' tiny values.
    room *= ascending != 0
    starts = np.empty(rows * width, dtype=bool)
    with np.errstate(invalid="ignore"):
        np.greater(ascending[1:] - ascending[:-1], np.maximum(room[1:], room[:-1]), out=starts[1:])
    starts[::width] = True
    return order, starts.reshape(rows, width)


def doubled_midranks(starts: Mask) -> Ints:
    """Twice the mean rank, from 1 up, of each sorted cell's tie group: always a whole number."""
    rows, width = starts.shape
    if starts.all():
        return np.tile(np.arange(2, 2 * width + 1, 2), (rows, 1))
    (edges,) = np.concatenate([starts.ravel(), [True]]).nonzero()
    begins, ends = edges[:-1], edges[1:]
    doubled = (begins + ends).repeat(ends - begins).reshape(rows, width)
    doubled -= np.arange(-1, 2 * starts.size - 1, 2 * width)[:, None]
    return doubled


def midranks(values: Floats, slack: Floats) -> Floats:
    """Ranks within each row, 1 for the smallest, with ties sharing their mean rank."""
    ranks = np.empty(values.shape)
    for rows in batches(*values.shape):
        order, starts = sort_rows(values[rows], slack[rows])
        ranks[rows].reshape(-1)[order] = doubled_midranks(starts) * 0.5
    return ranks
