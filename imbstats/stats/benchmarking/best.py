"""Which methods can be the best? A set that holds the true best with a stated confidence."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import as_table, check_share
from imbstats.stats.choices import ZeroRule
from imbstats.stats.paired.wilcoxon_test import wilcoxon_pairs

FIRST_DIFFERENCES = 8_000
"""Up to this many, all pairs are tested at once."""
MOST_DIFFERENCES = 50_000_000
NEAR = 0.7
"""The signed-rank statistic's normal deviate is never below this share of its exact one, in a
tail: the least is 0.73, when all differences have one sign."""


@dataclass(frozen=True, eq=False)
class BestSet:
    """The methods that the data do not rule out as the best; one entry per method."""

    could_be_best: Mask
    rival: Ints
    """A method that rules this one out; -1 for those in the set."""


def best_set(
    scores: ArrayLike, *, alpha: float = 0.05, zeros: ZeroRule = "demsar", relative: bool = False
) -> BestSet:
    """Rule out each method that another beats by one-sided Wilcoxon at alpha / (k - 1).

    Only the k - 1 tests against the true best can remove it, so the rest hold it with a
    probability of at least 1 - alpha. Past 50 million differences only the strongest rivals are
    tried, which can only leave the set larger.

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
    check_share("alpha", alpha)
    table = as_table(scores)
    n, k = table.shape
    level, rival, smallest = alpha / (k - 1), np.full(k, -1), np.ones(k)
    # The leaders rule out most of the others, which then need no further test.
    known = np.where(np.isnan(table), -np.inf, table)
    order = np.argsort(-np.count_nonzero(known > np.median(known, axis=1)[:, None], axis=0))
    met, budget = 0, MOST_DIFFERENCES
    while met < k and (standing := np.flatnonzero(smallest > level)).size:
        count = min(max(3 * met, FIRST_DIFFERENCES // (n * k)), budget // (n * len(standing)))
        if met and not count:
            break
        rivals = order[met : met + max(count, 1)]
        found = _one_sided(table, rivals, standing, level, zeros, relative)
        stronger = found.min(axis=0) < smallest[standing]
        rival[standing[stronger]] = rivals[found.argmin(axis=0)][stronger]
        smallest[standing[stronger]] = found.min(axis=0)[stronger]
        met, budget = met + len(rivals), max(budget - found.size * n, 0)
    unbeaten = smallest > level
    if not unbeaten.any():
        unbeaten = _top_cycles(_one_sided(table, order, order, level, zeros, relative) <= level)
        unbeaten = unbeaten[np.argsort(order)]
    return BestSet(unbeaten, np.where(unbeaten, -1, rival))


def _one_sided(
    table: Floats, rivals: Ints, methods: Ints, level: float, zeros: ZeroRule, relative: bool
) -> Floats:
    """Rivals x methods p-values that the rival is better; 1 where one is far above `level`."""
    from scipy import special

    k, found = table.shape[1], np.ones((len(rivals), len(methods)))
    row, column = np.nonzero(rivals[:, None] != methods)
    if not len(row):
        return found
    sides = np.sort([rivals[row], methods[column]], axis=0)
    pairs, pair_of = np.unique(sides[0] * k + sides[1], return_inverse=True)
    test = partial(wilcoxon_pairs, table, zeros=zeros, relative=relative)
    # An exact tail costs most. It is small only where the normal deviate is fairly large.
    rough = test(*np.divmod(pairs, k), p_method="normal")
    ahead = (rough.r_plus - rough.r_minus)[pair_of] * (methods[column] - rivals[row]) > 0
    reach = 2 * special.ndtr(NEAR * special.ndtri(min(level, 0.5)))
    close = ahead & (rough.pvalue[pair_of] <= reach)
    if close.any():
        row, column = row[close], column[close]
        found[row, column] = test(rivals[row], methods[column], alternative="greater").pvalue
    return found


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
    beats = one_sided <= alpha / (k - 1)
    unbeaten = np.asarray(~beats.any(axis=0))
    unbeaten = unbeaten if unbeaten.any() else _top_cycles(beats)
    return BestSet(unbeaten, np.where(unbeaten, -1, one_sided.argmin(axis=0)))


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
