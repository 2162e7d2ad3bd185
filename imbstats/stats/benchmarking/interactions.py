"""Does a gain depend on a factor of the methods, whose levels all ran on every data set?"""

import math

import numpy as np
from numpy.typing import ArrayLike

from imbstats import stats
from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.stats.arrays import PairError, as_numbers, check_share
from imbstats.stats.benchmarking.trends import TrendPairs, contrasted_levels, gains_of, has_size
from imbstats.stats.differences import PairedScores
from imbstats.stats.ties import TOLERANCE, midranks


def interaction_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    positions: ArrayLike | None = None,
    relative: bool = False,
    alpha: float = 0.05,
    seed: int = 0,
) -> TrendPairs:
    """Test whether gains differ between the levels of a factor, data set by data set.

    Two levels, or levels that are numbers, take the signed-rank test of each data set's change
    or slope: the statistic is the rank-biserial correlation. More levels take Friedman's test of
    the gains. Effects are Hodges-Lehmann estimates, between the levels that `trend_pairs` takes.

    Parameters
    ----------
    scores, relative
        As in `hodges_lehmann_pairs`. A comparison uses the data sets that have all its scores.
    first, second : array_like of int, comparisons x levels
        The columns of each comparison's pair at each level.
    positions : array_like, optional
        The levels' values, if they are numbers.
    alpha : float
        Each comparison's interval covers with a probability of at least 1 - alpha.
    seed : int
        Of the shuffles, where Friedman's test needs them.

    Examples
    --------
    >>> table = [[5, 4, 7 + i, 4] for i in range(6)]
    >>> found = interaction_pairs(table, [[0, 2]], [[1, 3]])
    >>> found.pvalue, found.effect
    (array([0.03125]), array([4.5]))
    """
    check_share("--alpha", alpha)
    left, right = np.asarray(first), np.asarray(second)
    if left.ndim != 2 or left.shape != right.shape or left.shape[1] < 2:
        raise InputError("first and second need a row per comparison, and two or more levels.")
    paired = PairedScores(scores, left.ravel(), right.ravel(), relative)
    gains, slack = (part.reshape(*left.shape, -1) for part in gains_of(paired))
    x = None if positions is None else as_numbers(positions, "positions")
    found = TrendPairs.empty(len(left))
    for row in range(len(left)):
        shared = ~np.isnan(gains[row]).any(axis=0)
        if not shared.any():
            raise PairError("No data set has both methods at every level. Leave one out.", row)
        by_level, room = gains[row].T[shared], slack[row].T[shared]
        found.n[row] = len(by_level)
        if x is not None:
            weights, level = (x - x.mean()) / np.square(x - x.mean()).sum(), alpha
        else:
            weights = _between_levels(found, row, midranks(by_level, room), seed)
            level = alpha / math.comb(len(weights), 2)
        changes = _changes(by_level, room, weights)
        if x is not None or len(weights) == 2:
            test = stats.wilcoxon(changes[:, 0], changes[:, 1])
            found.statistic[row], found.pvalue[row] = test.rank_biserial, test.pvalue
            found.exact[row] = not test.approximate
        if has_size(by_level[:, weights != 0], relative).all():
            shift = stats.hodges_lehmann_pairs(changes, [0], [1], alpha=level)
            found.effect[row] = shift.estimate[0]
            found.low[row], found.high[row] = shift.low[0], shift.high[0]
    return found


def _between_levels(found: TrendPairs, row: int, ranks: Floats, seed: int) -> Floats:
    """Test more than two levels, and give the weights that subtract one level from another."""
    source, target = (int(each[0]) for each in contrasted_levels(ranks.mean(axis=0)[None]))
    found.source[row], found.target[row] = source, target
    if ranks.shape[1] > 2:
        ranking = stats.rank_methods(ranks, "friedman")
        test = stats.omnibus(ranking, seed=seed)
        found.statistic[row], found.pvalue[row] = test.statistic, test.pvalue
        found.exact[row] = test.p_method == "exact permutation"
    weights = np.zeros(ranks.shape[1])
    weights[[source, target]] = -1, 1
    return weights


def _changes(gains: Floats, slack: Floats, weights: Floats) -> Floats:
    """Two columns whose difference is each data set's weighted sum of gains.

    Both are lifted to the size of the scores behind the gains, so that they tie as those do.
    """
    failures = np.where(np.isinf(gains), np.sign(gains), 0.0) @ weights
    change = np.where(np.isinf(gains), 0.0, gains) @ weights
    lift = slack @ np.abs(weights) / TOLERANCE
    ahead, behind = failures > 1e-12, failures < -1e-12
    return np.column_stack(
        [np.where(behind, -np.inf, lift + change), np.where(ahead, -np.inf, lift)]
    )
