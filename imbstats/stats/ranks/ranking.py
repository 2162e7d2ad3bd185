"""Friedman, aligned and Quade ranks: three ways to give every cell of a table a score."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import as_table, refuse_gaps
from imbstats.stats.choices import RANK_KINDS, RankName
from imbstats.stats.scale import below_the_best
from imbstats.stats.ties import LARGEST_WHOLE, ROUNDING, midranks, slack_of


@dataclass(frozen=True, eq=False)
class Ranking:
    """Mean ranks, 1 being the best, and the cell scores that the tests on them need."""

    kind: RankName
    mean_ranks: Floats
    cells: Floats
    """N x k scores centred within each data set. Lower is better, and a missing cell is 0."""
    centres: Floats
    """Per data set, what was subtracted to centre its cells."""
    weights: Floats
    """Per method, what its sum of `cells` is divided by on the way to its mean rank."""
    present: Mask
    """N x k: the cells that were ranked against at least one other."""

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of data sets and of methods."""
        return len(self.centres), len(self.mean_ranks)

    @property
    def complete(self) -> bool:
        """Whether every method was ranked on every data set."""
        return bool(self.present.all())

    @property
    def leaders(self) -> list[int]:
        """The methods that have the best mean rank."""
        return np.flatnonzero(self.mean_ranks == self.mean_ranks.min()).tolist()


def rank_methods(
    scores: ArrayLike, kind: RankName = "aligned", *, relative: bool = False
) -> Ranking:
    """Rank the methods of a table over its data sets.

    Parameters
    ----------
    scores : array_like, N x k
        Higher is better. Only Friedman ranks take failed runs (-inf), which rank last, and
        missing scores (NaN): a data set's ranks are then stretched over the scale of k methods.
    kind : {"aligned", "friedman", "quade"}
        aligned ranks all N k cells after subtracting each data set's mean. friedman ranks within
        each data set. quade weighs those ranks by the rank of the data set's range.
    relative : bool
        Use logarithms, which needs `has_ratios`. Friedman ranks are the same either way.

    Examples
    --------
    >>> table = [[0.9, 0.8, 0.4], [0.7, 0.6, 0.5], [0.2, 0.3, 0.1], [0.8, 0.6, 0.6]]
    >>> rank_methods(table, "friedman").mean_ranks
    array([1.25 , 1.875, 2.875])
    >>> rank_methods(table, "aligned").mean_ranks
    array([ 3.375,  5.75 , 10.375])
    """
    check_choice("kind of ranks", kind, RANK_KINDS)
    table = as_table(scores)
    if kind != "friedman":
        refuse_gaps(table, "Quade ranks" if kind == "quade" else "aligned ranks")
    present = ~np.isnan(table)
    if not present.all():
        return _incomplete_ranking(table, slack_of(table), present)
    n, k = table.shape
    ranks = _aligned_ranks(table, relative) if kind == "aligned" else _ranks_within(table)
    weight = float(n)
    if kind == "quade":
        ranks, weight = ranks * _range_ranks(table, relative), n * (n + 1) / 2
    centres = np.einsum("ij->i", ranks) / k
    cells = ranks - centres[:, None]
    return Ranking(
        kind, np.einsum("ij->j", ranks) / weight, cells, centres, np.full(k, weight), present
    )


def _pooled_ranks(values: Floats, slack: Floats) -> Floats:
    """Rank computed values all together; what is within its slack of zero is zero."""
    values = np.where(np.abs(values) > slack, values, 0.0)
    return midranks(values.reshape(1, -1), slack.reshape(1, -1)).reshape(values.shape)


def _ranks_within(table: Floats) -> Floats:
    return midranks(-table, slack_of(table))


def _range_ranks(table: Floats, relative: bool) -> Floats:
    values, slack = below_the_best(table, relative)
    return _pooled_ranks(-values.min(axis=1, keepdims=True), slack)


def _aligned_ranks(table: Floats, relative: bool) -> Floats:
    n, k = table.shape
    # The largest float is a common penalty, and sums of it need room.
    is_huge = not relative and np.abs(table).max() > 1e290
    values, slack = below_the_best(table * 2.0**-60 if is_huge else table, relative)
    reach = -k * values.min(axis=1, keepdims=True)
    too_wide = reach > LARGEST_WHOLE
    if too_wide.any() and not slack.any():
        return _aligned_whole_numbers(table)
    slack = k * slack + ROUNDING * reach * too_wide
    # k times the aligned scores, which keeps whole numbers exact.
    ranks = _pooled_ranks(values.sum(axis=1, keepdims=True) - k * values, slack.repeat(k, axis=1))
    # Subtracting a mean of 1e8 makes 1e-28 and 3e-25 equal, so put such cells back in order.
    close = np.diff(np.sort(values, axis=1), axis=1) <= 2 * slack / k
    if not (close.any() and (close & (np.diff(np.sort(table, axis=1), axis=1) > 0)).any()):
        return ranks
    within = _ranks_within(table)
    _, merged = np.unique((ranks * n * 2 + np.arange(n)[:, None]).ravel(), return_inverse=True)
    middle = np.bincount(merged, within.ravel()) / np.bincount(merged)
    nudged = ranks + (within - middle[merged].reshape(n, k)) / (2 * k)
    return _pooled_ranks(nudged, np.zeros((n, k)))


def _aligned_whole_numbers(table: Floats) -> Floats:
    """Aligned ranks where the sums outgrow a float, in Python's integers."""
    whole = table.astype(np.int64).astype(object)
    aligned = whole.sum(axis=1, keepdims=True) - table.shape[1] * whole
    _, places = np.unique(aligned.ravel(), return_inverse=True)
    return _pooled_ranks(places.reshape(table.shape).astype(np.float64), np.zeros(table.shape))


def _incomplete_ranking(values: Floats, slack: Floats, present: Mask) -> Ranking:
    n, k = values.shape
    counts = present.sum(axis=1, keepdims=True)
    # Missing cells rank first, out of the way of failed runs, which rank last.
    ranks = midranks(np.where(present, -values, -np.inf), slack) - (k - counts)
    present = present & (counts > 1)
    appearances = present.sum(axis=0).astype(np.float64)
    if not appearances.all():
        raise InputError(
            f"Method number {np.argmin(appearances) + 1} shares no data set with any other "
            "method, so it cannot be ranked. Leave it out."
        )
    # Rank r of m stands for r (k + 1) / (m + 1), its expected rank among all k methods.
    cells = np.where(present, (ranks / (counts + 1) - 0.5) * (k + 1), 0.0)
    mean_ranks = (cells.sum(axis=0) / appearances + (k + 1) / 2).round(12)
    return Ranking("friedman", mean_ranks, cells, np.full(n, (k + 1) / 2), appearances, present)


def shuffle_covariance(squares: Floats, present: Mask) -> Floats:
    """The covariance of column sums when each row's cells are shuffled among its columns.

    `squares` holds each row's sum of squared centred cells.
    """
    counts = np.maximum(present.sum(axis=1), 2)
    scaled = present * (squares / (counts - 1))[:, None]
    covariance: Floats = np.diag(scaled.sum(axis=0)) - scaled.T @ (present / counts[:, None])
    return covariance
