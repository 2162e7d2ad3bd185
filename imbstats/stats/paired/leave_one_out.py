"""Wilcoxon's test without each data set in turn, from one ranking of the whole table.

Taking a difference out lowers the doubled ranks of its ties by 1 and of all larger ones by 2.
Whichever of a tie group, or of a stretch of untied differences, goes, the same ranks remain.
"""

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints
from imbstats.errors import check_choice
from imbstats.stats import flips
from imbstats.stats.arrays import BATCH_CELLS, batches
from imbstats.stats.choices import ALTERNATIVES, ZERO_RULES, AlternativeName, ZeroRule
from imbstats.stats.differences import Differences, PairedScores
from imbstats.stats.paired.signed_ranks import signed_ranks, zeros_ranked
from imbstats.stats.tails import against_null, as_pvalue


def wilcoxon_without_each(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    zeros: ZeroRule = "demsar",
    alternative: AlternativeName = "two-sided",
    relative: bool = False,
) -> tuple[Floats, Floats]:
    """The p-values of `wilcoxon_pairs` and R+ minus R-, with a row per data set left out.

    Examples
    --------
    >>> pvalues, leads = wilcoxon_without_each([[3, 2], [6, 4], [5, 8], [9, 5]], [0], [1])
    >>> pvalues.ravel().round(2).tolist(), leads.ravel().tolist()
    ([0.75, 0.75, 0.25, 1.0], [2.0, 2.0, 6.0, 0.0])
    """
    check_choice("zero rule", zeros, ZERO_RULES)
    check_choice("alternative", alternative, ALTERNATIVES)
    paired = PairedScores(scores, first, second, relative)
    pvalues, leads = np.empty((2, len(paired), paired.datasets))
    for batch in paired.shifts():
        pvalues[batch.pairs], leads[batch.pairs] = _without_each(batch, zeros, alternative)
    return pvalues.T, leads.T


def _without_each(batch: Differences, zeros: str, alternative: str) -> tuple[Floats, Floats]:
    ranks = signed_ranks(batch, zeros)
    weights, n = ranks.weights, ranks.weights.shape[1]
    # Missing scores come first, so that each sorted place is one data set.
    order = np.argsort(np.where(batch.shared, np.abs(batch.values), -1), axis=1)
    signs = np.sign(np.take_along_axis(batch.values, order, axis=1)).astype(np.int64)
    is_tie = (signs == 0) & np.take_along_axis(batch.shared, order, axis=1)
    tie_drop = 2 * (ranks.ranked_zeros - zeros_ranked(np.maximum(ranks.ties - 1, 0), zeros))
    drop = np.where(signs != 0, 2, is_tie * tie_drop[:, None])  # of the ranks above the one gone

    starts = np.diff(weights, prepend=-1) != 0
    begins = np.flatnonzero(starts)
    group = np.cumsum(starts).reshape(-1, n) - 1
    within = np.add.reduceat(signs.ravel(), begins)[group]
    from_here = np.cumsum(signs[:, ::-1], axis=1)[:, ::-1].take(begins[group])
    lead = (ranks.won - ranks.lost)[:, None] - signs * weights
    lead -= (within - signs) + drop * (from_here - within)

    alone = (np.diff(begins, append=starts.size) == 1)[group] & (signs != 0)
    kinds = np.where(alone, -1, 3 * group + drop)
    new = np.diff(kinds, prepend=-2) != 0
    pattern, examples = np.cumsum(new) - 1, np.flatnonzero(new)
    pvalues = np.empty(starts.size)
    for part in batches(len(examples), n, 2 * BATCH_CELLS):
        left = _remaining(weights, examples[part], drop.take(examples[part]))
        at = slice(*np.searchsorted(pattern, [part.start, part.stop]))
        rows = pattern[at] - part.start
        total, ahead = left.sum(axis=1)[rows], lead.ravel()[at]
        bound, tails = against_null((total + ahead) // 2, (total - ahead) // 2, alternative)
        pvalues[at] = as_pvalue(tails * flips.lower_tail(left, bound, exact=False, rows=rows)[0])
    places = np.argsort(order, axis=1) + np.arange(0, starts.size, n)[:, None]
    return pvalues.take(places), lead.take(places) / 2


def _remaining(weights: Ints, cells: Ints, drop: Ints) -> Ints:
    """For each of these cells, its row of doubled ranks once it is gone."""
    rows, places = np.divmod(cells, weights.shape[1])
    left, gone = weights[rows], weights.take(cells)[:, None]
    left -= (left > gone) * drop[:, None] + ((left == gone) & (gone > 0))
    left[np.arange(len(cells)), places] = 0
    left.sort(axis=1)
    return left
