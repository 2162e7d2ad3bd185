"""Which methods can be the best? A set that holds the true best with a stated confidence."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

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


def best_set(
    scores: ArrayLike, *, alpha: float = 0.05, zeros: ZeroRule = "demsar", relative: bool = False
) -> Mask:
    """Rule out each method that another beats by one-sided Wilcoxon at alpha / (k - 1).

    The result is true for the methods that remain. Only the k - 1 tests against the true best can
    remove it, so they hold it with a probability of at least 1 - alpha. Past 50 million differences
    only the strongest rivals are tried, which can only leave the set larger.

    Parameters
    ----------
    scores, zeros, relative
        As in `wilcoxon_pairs`.
    alpha : float
        The chance that the set may miss the best method.

    Examples
    --------
    >>> table = [[9 + i % 2, 10 - i % 2, i] for i in range(8)]
    >>> best_set(table).tolist()
    [True, True, False]
    """
    check_share("alpha", alpha)
    table = as_table(scores)
    n, k = table.shape
    level, unbeaten = alpha / (k - 1), np.ones(k, dtype=bool)
    # The leaders rule out most of the others, which then need no further test.
    known = np.where(np.isnan(table), -np.inf, table)
    order = np.argsort(-np.count_nonzero(known > np.median(known, axis=1)[:, None], axis=0))
    met, budget = 0, MOST_DIFFERENCES
    while met < k and (standing := np.flatnonzero(unbeaten)).size:
        count = min(max(3 * met, FIRST_DIFFERENCES // (n * k)), budget // (n * len(standing)))
        if met and not count:
            break
        rivals = order[met : met + max(count, 1)]
        beats = _beats(table, rivals, standing, level, zeros, relative)
        unbeaten[standing] = ~beats.any(axis=0)
        met, budget = met + len(rivals), max(budget - beats.size * n, 0)
    if unbeaten.any():
        return unbeaten
    return _top_cycles(_beats(table, np.arange(k), np.arange(k), level, zeros, relative))


def _beats(
    table: Floats, rivals: Ints, methods: Ints, level: float, zeros: ZeroRule, relative: bool
) -> Mask:
    """Rivals x methods: whether the rival is better by a one-sided test at this level."""
    k, beats = table.shape[1], np.zeros((len(rivals), len(methods)), dtype=bool)
    row, column = np.nonzero(rivals[:, None] != methods)
    if not len(row):
        return beats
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
        beats[row, column] = (
            test(rivals[row], methods[column], alternative="greater").pvalue <= level
        )
    return beats


def best_set_from_tests(
    first: Ints, second: Ints, pvalue: Floats, lead: Floats, alpha: float = 0.05
) -> Mask:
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
    >>> best_set_from_tests(*pair, np.array([0.08]), np.array([-1.0])).tolist()
    [False, True]
    """
    check_share("alpha", alpha)
    k = int(max(first.max(), second.max())) + 1
    significant = pvalue / 2 <= alpha / (k - 1)
    beats = np.zeros((k, k), dtype=bool)
    beats[first, second], beats[second, first] = significant & (lead > 0), significant & (lead < 0)
    unbeaten = np.asarray(~beats.any(axis=0))
    return unbeaten if unbeaten.any() else _top_cycles(beats)


def _top_cycles(beats: Mask) -> Mask:
    """Where wins run in circles, the methods that no method outside their circle beats."""
    reaches = reachable(beats)
    return np.asarray((reaches.T | ~reaches).all(axis=0))


def reachable(beats: Mask) -> Mask:
    """Whether a chain of wins leads from the row's method to the column's."""
    reaches = beats | np.eye(len(beats), dtype=bool)
    for _ in range(len(beats).bit_length()):
        reaches = reaches.astype(float) @ reaches > 0
    return reaches
