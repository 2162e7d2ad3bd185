"""Which methods can be the best? A set that holds the true best with a stated confidence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import as_table, check_share
from imbstats.stats.paired import wilcoxon_pairs


@dataclass(frozen=True, eq=False)
class BestSet:
    """The methods that the data do not rule out as the best; one entry per method."""

    could_be_best: Mask
    rival: Ints
    """The method with the strongest evidence of beating this one; -1 if none is ahead of it."""
    pvalue: Floats
    """The rival's one-sided p-value times k - 1, at most 1; 1 where there is no rival."""


def best_set(
    scores: ArrayLike, *, alpha: float = 0.05, zeros: str = "demsar", relative: bool = False
) -> BestSet:
    """Rule out each method that another beats by one-sided Wilcoxon at alpha / (k - 1).

    Only the k - 1 tests against the true best can remove it, so the rest hold it with a
    probability of at least 1 - alpha.

    Parameters
    ----------
    scores, zeros, relative
        As in `wilcoxon_pairs`.
    alpha : float
        The chance that the set may miss the best method.

    Examples
    --------
    >>> table = [[9 + i % 2, 10 - i % 2, i] for i in range(8)]
    >>> best_set(table).could_be_best.tolist()
    [True, True, False]
    """
    table = as_table(scores)
    first, second = np.triu_indices(table.shape[1], 1)
    tests = wilcoxon_pairs(table, first, second, zeros=zeros, relative=relative)
    return best_set_from_tests(first, second, tests.pvalue, tests.r_plus - tests.r_minus, alpha)


def best_set_from_tests(
    first: Ints, second: Ints, pvalue: Floats, lead: Floats, alpha: float = 0.05
) -> BestSet:
    """The best set from two-sided tests of all pairs that have been run already.

    Parameters
    ----------
    first, second : array of int
        The columns of each pair, in either order.
    pvalue : array of float
        Raw and two-sided: twice the smaller tail.
    lead : array of float
        Above 0 where the first method is ahead, and below 0 where the second is.
    alpha : float
        The chance that the set may miss the best method.

    Examples
    --------
    >>> pair = np.array([0]), np.array([1])
    >>> best_set_from_tests(*pair, np.array([0.08]), np.array([-1.0])).could_be_best.tolist()
    [False, True]
    """
    check_share("alpha", alpha)
    k = int(max(first.max(), second.max())) + 1
    one_sided = np.full((k, k), np.inf)
    one_sided[first, second] = np.where(lead > 0, pvalue / 2, np.inf)
    one_sided[second, first] = np.where(lead < 0, pvalue / 2, np.inf)
    smallest = one_sided.min(axis=0)
    beats = one_sided * (k - 1) <= alpha
    unbeaten = ~beats.any(axis=0)
    return BestSet(
        unbeaten if unbeaten.any() else _top_cycles(beats),
        np.where(np.isfinite(smallest), one_sided.argmin(axis=0), -1),
        np.minimum(smallest * (k - 1), 1.0),
    )


def _top_cycles(beats: Mask) -> Mask:
    """Where wins run in circles, the methods that no method outside their circle beats."""
    reaches = reachable(beats)
    return np.asarray((reaches.T | ~reaches).all(axis=0))


def reachable(beats: Mask) -> Mask:
    """Whether a chain of wins leads from the row's method to the column's."""
    reaches = beats | np.eye(len(beats), dtype=bool)
    for _ in range(len(beats).bit_length()):
        reaches = (1.0 * reaches) @ reaches > 0
    return reaches
