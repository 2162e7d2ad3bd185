"""Does the gain of one method over another depend on an attribute of the data sets?"""

import math
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.stats.arrays import MOST_DRAWS, PairError, as_numbers, check_draws, check_share
from imbstats.stats.benchmarking.shuffles import Shuffles
from imbstats.stats.benchmarking.slopes import rank_slopes
from imbstats.stats.differences import PairedScores
from imbstats.stats.scale import NO_RATIO
from imbstats.stats.ties import midranks

SHUFFLES = 50_000
NEARLY_NORMAL = 300
"""Past this many data sets, an interval's critical value needs no shuffles."""


@dataclass(frozen=True, eq=False)
class TrendPairs:
    """Tests of whether a gain depends on something, with one entry per pair."""

    n: Ints
    statistic: Floats
    pvalue: Floats
    exact: Mask
    effect: Floats
    """The gain's change per unit of a number, or from level `source` to level `target`."""
    low: Floats
    high: Floats
    source: Ints
    target: Ints

    @classmethod
    def empty(cls, pairs: int) -> TrendPairs:
        n, source, target = np.zeros((3, pairs), dtype=np.int64)
        statistic, effect, low, high = np.full((4, pairs), np.nan)
        exact = np.ones(pairs, dtype=bool)
        return cls(n, statistic, np.ones(pairs), exact, effect, low, high, source, target)


def shuffles_for(comparisons: int, alpha: float = 0.05) -> int:
    """Enough shuffles that a p-value at the strictest level of a family rests on twenty.

    >>> shuffles_for(12), shuffles_for(780)
    (50000, 320000)
    """
    return min(max(SHUFFLES, 10_000 * math.ceil(comparisons / alpha / 500)), MOST_DRAWS)


def gains_of(paired: PairedScores) -> tuple[Floats, Floats]:
    """Pairs x N differences or log ratios, NaN where a score is missing, and their slack."""
    parts = [(np.where(b.shared, b.values, np.nan), b.slack) for b in paired.shifts()]
    return np.vstack([gains for gains, _ in parts]), np.vstack([slack for _, slack in parts])


def has_size(gains: Floats, relative: bool) -> Mask:
    """Not so a gain over a failed run, or the ratio of a zero."""
    return np.asarray(~(np.abs(gains) >= (NO_RATIO if relative else np.inf)))


def sized_gains(scores: ArrayLike, first: ArrayLike, second: ArrayLike, relative: bool) -> Floats:
    """The gains that `trend_pairs` tests, with NaN for those that have no size."""
    gains, _ = gains_of(PairedScores(scores, first, second, relative))
    return np.where(has_size(gains, relative), gains, np.nan)


def trend_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    attribute: ArrayLike,
    *,
    ordered: bool = True,
    relative: bool = False,
    alpha: float = 0.05,
    draws: int = SHUFFLES,
    seed: int = 0,
) -> TrendPairs:
    """Test each pair's gains against an attribute, by shuffling it among the data sets.

    Parameters
    ----------
    scores, first, second, relative
        As in `hodges_lehmann_pairs`.
    attribute : array_like, N
        NaN leaves a data set out.
    ordered : bool
        True gives Spearman's correlation, and the slope of the rank regression as the effect.
        False takes the attribute for the codes 0, 1, ... of unordered levels. It gives Kruskal
        and Wallis's H, and the Hodges-Lehmann shift from the first of two levels to the second
        or, among more, from the level of the lowest gains to that of the highest.
    alpha : float
        Each pair's interval covers with a probability of at least 1 - alpha.
    draws, seed : int
        Of the shuffles. The p-value is exact where there are no more orders than `draws`.

    Examples
    --------
    >>> table = [[3, 2], [5, 2], [7, 2], [9, 2], [11, 2]]
    >>> found = trend_pairs(table, [0], [1], [1, 2, 3, 4, 5])
    >>> found.statistic, found.pvalue.round(4), found.effect.round(9)
    (array([1.]), array([0.0167]), array([2.]))
    """
    check_share("--alpha", alpha)
    check_draws(draws, seed)
    gains, slack = gains_of(PairedScores(scores, first, second, relative))
    x = as_numbers(attribute, "attribute")
    if x.shape != gains.shape[1:] or np.isinf(x).any():
        raise InputError("attribute must hold one finite number for each data set.")
    found = TrendPairs.empty(len(gains))
    patterns, pattern_of = np.unique(~np.isnan(gains) & ~np.isnan(x), axis=0, return_inverse=True)
    for number, shared in enumerate(patterns):
        rows = np.flatnonzero(pattern_of.ravel() == number)
        if len(np.unique(x[shared])) < 2:
            raise PairError(
                "The data sets that both methods have do not differ in it, so there is no trend "
                "to test. Leave one of the methods out.",
                int(rows[0]),
            )
        tested = gains[np.ix_(rows, shared)]
        ranks = midranks(tested, slack[np.ix_(rows, shared)]) - (shared.sum() + 1) / 2
        found.n[rows] = shared.sum()
        _test(found, rows, ranks, x[shared], ordered, draws, seed)
        sized = has_size(tested, relative).all(axis=1)
        if ordered:
            effects = _slopes(tested[sized], x[shared], alpha, draws, seed)
            found.effect[rows[sized]], found.low[rows[sized]], found.high[rows[sized]] = effects
        else:
            _shifts(found, rows[sized], tested[sized], ranks[sized], x[shared], alpha, draws, seed)
    return found


def _test(
    found: TrendPairs, rows: Ints, ranks: Floats, x: Floats, ordered: bool, draws: int, seed: int
) -> None:
    _, codes, counts = np.unique(x, return_inverse=True, return_counts=True)
    scores, shuffles = _centred_ranks(counts), Shuffles(counts, draws, seed)

    def evidence(orders: Ints, gain_ranks: Floats) -> Floats:
        """Rows of ranks x orders."""
        if ordered:
            return np.asarray(np.abs(gain_ranks @ scores[orders].T))
        sums = ((gain_ranks @ (orders == code).T) ** 2 / count for code, count in enumerate(counts))
        return np.asarray(sum(sums))

    observed = evidence(codes[None], ranks)[:, 0]
    # Pairs whose gains tie alike share one distribution, whatever the order of the data sets.
    distinct, kind_of = np.unique(np.sort(ranks, axis=1), axis=0, return_inverse=True)
    members = [np.flatnonzero(kind_of.ravel() == kind) for kind in range(len(distinct))]
    as_extreme = np.zeros(len(ranks), dtype=np.int64)
    for orders in shuffles.orders(len(distinct) // 8):
        for null, alike in zip(np.sort(evidence(orders, distinct), axis=1), members, strict=True):
            as_extreme[alike] += len(null) - np.searchsorted(null, observed[alike] * (1 - 1e-12))
    squares = np.maximum(np.square(ranks).sum(axis=1), 1e-9)
    correlation = ranks @ scores[codes] / np.sqrt(squares * (counts @ scores**2))
    found.statistic[rows] = correlation if ordered else (len(x) - 1) * observed / squares
    found.pvalue[rows], found.exact[rows] = shuffles.pvalue(as_extreme), shuffles.exact


def _centred_ranks(counts: Ints) -> Floats:
    """The midrank of each value, less the mean rank."""
    return np.asarray(np.cumsum(counts) - (counts + counts.sum()) / 2)


def _slopes(gains: Floats, x: Floats, alpha: float, draws: int, seed: int) -> Floats:
    _, codes, counts = np.unique(x, return_inverse=True, return_counts=True)
    critical = _critical_product(tuple(counts.tolist()), alpha, draws, seed)
    return rank_slopes(gains, x, _centred_ranks(counts)[codes], critical)


@lru_cache(maxsize=256)
def _critical_product(sizes: tuple[int, ...], alpha: float, draws: int, seed: int) -> float:
    """The largest product of the attribute's ranks with untied ranks that the test accepts."""
    counts = np.array(sizes)
    scores, ranks = _centred_ranks(counts), np.arange(counts.sum())
    if len(ranks) > NEARLY_NORMAL:
        variance = counts @ scores**2 * len(ranks) * (len(ranks) + 1) / 12
        return math.ceil(NormalDist().inv_cdf(1 - alpha / 2) * math.sqrt(variance))
    shuffles = Shuffles(counts, min(draws, SHUFFLES), seed)
    null = np.sort(
        np.concatenate([np.abs(scores[orders] @ ranks) for orders in shuffles.orders(1)])
    )
    return float(null[-1 - int(alpha * len(null) + 1e-9)])


def contrasted_levels(mean_ranks: Floats) -> tuple[Ints, Ints]:
    """For each row, the first and second of two levels, or the lowest and highest of more."""
    if mean_ranks.shape[1] <= 2:
        mean_ranks = np.zeros_like(mean_ranks)  # so that the stable sort keeps their order
    order = np.argsort(mean_ranks, axis=1, kind="stable")
    return order[:, 0], order[:, -1]


def _shifts(
    found: TrendPairs,
    rows: Ints,
    gains: Floats,
    ranks: Floats,
    x: Floats,
    alpha: float,
    draws: int,
    seed: int,
) -> None:
    levels = np.unique(x)
    members = x[:, None] == levels
    source, target = contrasted_levels(ranks @ members / members.sum(axis=0))
    found.source[rows], found.target[rows] = levels[source], levels[target]
    # The data chose the two levels, so the interval is one of all that might have been chosen.
    level = alpha / math.comb(len(levels), 2)
    for a, b in set(zip(source.tolist(), target.tolist(), strict=True)):
        chosen, both = (source == a) & (target == b), members[:, a] | members[:, b]
        is_target = members[both, b].astype(float)
        effects = _slopes(gains[np.ix_(chosen, both)], is_target, level, draws, seed)
        found.effect[rows[chosen]], found.low[rows[chosen]], found.high[rows[chosen]] = effects
