"""Wins, ties and losses, and the exact sign test on them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from scipy import special

from imbstats.array_types import Floats, Ints
from imbstats.errors import check_choice
from imbstats.stats.arrays import check_count, check_share
from imbstats.stats.choices import ALTERNATIVES, AlternativeName
from imbstats.stats.differences import PairedScores
from imbstats.stats.tails import against_null, as_pvalue


@dataclass(frozen=True, eq=False)
class SignPairs:
    """Sign tests, with one entry per pair. `wins` are the first method's."""

    n: Ints
    """Wins plus losses: ties are left out of the test."""
    wins: Ints
    ties: Ints
    losses: Ints
    pvalue: Floats


def outcomes(scores: ArrayLike, first: ArrayLike, second: ArrayLike) -> NDArray[np.int8]:
    """Who wins each data set: 1 the first, -1 the second, 0 for a tie or a missing score.

    Parameters
    ----------
    scores, first, second
        As in `wilcoxon_pairs`. The result has a row per data set and a column per pair.

    Examples
    --------
    >>> outcomes([[0.1 + 0.2, 0.3], [2, 1], [1, 2]], [0], [1]).ravel().tolist()
    [0, 1, -1]
    """
    paired = PairedScores(scores, first, second)
    signs = np.empty((len(paired), paired.datasets), dtype=np.int8)
    for batch in paired.differences():
        signs[batch.pairs] = np.sign(batch.values)
    return signs.T


def count_outcomes(paired: PairedScores, rope: float = 0.0) -> Ints:
    """Wins, ties and losses (3 x pairs), where a difference of up to `rope` is a tie."""
    counts = np.empty((3, len(paired)), dtype=np.int64)
    for batch in paired.differences():
        edge = rope + batch.slack
        wins, losses = (batch.values > edge).sum(axis=1), (batch.values < -edge).sum(axis=1)
        counts[:, batch.pairs] = wins, batch.shared.sum(axis=1) - wins - losses, losses
    return counts


def sign_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    alternative: AlternativeName = "two-sided",
) -> SignPairs:
    """Test wins against losses with the exact binomial distribution.

    Parameters
    ----------
    scores, first, second, alternative
        As in `wilcoxon_pairs`.

    Examples
    --------
    >>> sign_pairs([[2, 1]] * 6 + [[1, 1]], [0], [1]).pvalue.round(5)
    array([0.03125])
    """
    check_choice("alternative", alternative, ALTERNATIVES)
    wins, ties, losses = count_outcomes(PairedScores(scores, first, second))
    bound, tails = against_null(wins, losses, alternative)
    pvalue = as_pvalue(tails * binomial_tail(bound, wins + losses))
    return SignPairs(wins + losses, wins, ties, losses, pvalue)


def binomial_tail(heads: Ints, tosses: Ints) -> Floats:
    """The chance of at most this many heads from a fair coin."""
    tail = special.betainc(np.maximum(tosses - heads, 1.0), heads + 1.0, 0.5)
    return np.where(heads < tosses, tail, 1.0)


def datasets_needed(
    comparisons: int, alpha: float = 0.05, alternative: AlternativeName = "two-sided"
) -> int:
    """The fewest data sets on which winning them all is significant at `alpha / comparisons`.

    Parameters
    ----------
    comparisons : int
        The size of the family.
    alpha : float
        The family-wise level. A p-value equal to the level is significant.
    alternative : {"two-sided", "greater", "less"}

    Examples
    --------
    >>> datasets_needed(1), datasets_needed(78)
    (6, 12)
    """
    check_count("comparisons", comparisons, 1)
    check_share("alpha", alpha)
    check_choice("alternative", alternative, ALTERNATIVES)
    tails = 2 if alternative == "two-sided" else 1
    return math.ceil(math.log2(tails * comparisons / alpha))
