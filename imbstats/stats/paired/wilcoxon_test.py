"""Wilcoxon's signed-rank test, for one pair or for many at once."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError, check_choice
from imbstats.stats import flips
from imbstats.stats.arrays import PairError, two_columns
from imbstats.stats.choices import (
    ALTERNATIVES,
    P_METHODS,
    ZERO_RULES,
    AlternativeName,
    PMethodName,
    ZeroRule,
)
from imbstats.stats.differences import Differences, PairedScores
from imbstats.stats.paired.signed_ranks import SignedRanks, signed_ranks
from imbstats.stats.tails import against_null, as_pvalue, normal_pvalue

MOST_EXACT = 3_000
"""The exact p-value's time grows with the cube of the number of differences."""


@dataclass(frozen=True)
class Wilcoxon:
    """One signed-rank test. `r_plus` and `wins` belong to the first method."""

    r_plus: float
    r_minus: float
    n: int
    """The differences that were ranked."""
    wins: int
    ties: int
    losses: int
    pvalue: float
    rank_biserial: float
    approximate: bool
    """Whether `pvalue` comes from an approximation to the exact distribution."""


@dataclass(frozen=True, eq=False)
class WilcoxonPairs:
    """The fields of `Wilcoxon`, with one entry per pair."""

    r_plus: Floats
    r_minus: Floats
    n: Ints
    wins: Ints
    ties: Ints
    losses: Ints
    pvalue: Floats
    rank_biserial: Floats
    approximate: Mask


def wilcoxon(
    x: ArrayLike,
    y: ArrayLike,
    *,
    zeros: ZeroRule = "demsar",
    alternative: AlternativeName = "two-sided",
    p_method: PMethodName = "auto",
    relative: bool = False,
) -> Wilcoxon:
    """Test whether one method beats another over data sets, exactly even with ties and zeros.

    Parameters
    ----------
    x, y : array_like
        One score per data set; higher is better. NaN leaves a data set out. -inf is a failed
        run, which loses with the largest rank.
    zeros : {"demsar", "drop", "pratt", "split"}
        Zero differences are dropped before ranking (drop), ranked and then ignored (pratt), or
        ranked and shared between R+ and R- (split). demsar splits, after dropping one zero if
        their count is odd.
    alternative : {"two-sided", "greater", "less"}
        greater tests whether `x` is better.
    p_method : {"auto", "exact", "normal", "keel"}
        auto is exact up to 100 non-zero differences, and within 0.5% of exact beyond. keel
        reproduces what KEEL prints, which is not a two-sided p-value.
    relative : bool
        Rank (x - y) / (|x| + |y|) instead of x - y. Pass a loss negated.

    Examples
    --------
    >>> result = wilcoxon([0.3, 0.2, 0.9, 0.7, 0.8], [0.2, 0.3, 0.6, 0.5, 0.4])
    >>> result.r_plus, result.r_minus, result.pvalue
    (13.5, 1.5, 0.1875)
    """
    tests = wilcoxon_pairs(
        two_columns(x, y),
        [0],
        [1],
        zeros=zeros,
        alternative=alternative,
        p_method=p_method,
        relative=relative,
    )
    return Wilcoxon(*(getattr(tests, field.name).item() for field in fields(Wilcoxon)))


def wilcoxon_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    zeros: ZeroRule = "demsar",
    alternative: AlternativeName = "two-sided",
    p_method: PMethodName = "auto",
    relative: bool = False,
) -> WilcoxonPairs:
    """Run `wilcoxon` on many pairs of columns together.

    Parameters
    ----------
    scores : array_like, N x k
        Higher is better. Each pair uses the data sets where neither score is NaN.
    first, second : array_like of int
        The columns of each pair.
    zeros, alternative, p_method, relative
        As in `wilcoxon`.

    Examples
    --------
    >>> wilcoxon_pairs([[3, 2, 1], [6, 4, 7], [9, 5, 2]], [0, 0], [1, 2]).r_plus
    array([6., 5.])
    """
    check_choice("zero rule", zeros, ZERO_RULES)
    check_choice("alternative", alternative, ALTERNATIVES)
    check_choice("p-value method", p_method, P_METHODS)
    if p_method == "keel" and alternative != "two-sided":
        raise InputError("KEEL's formula has no choice of side. Leave out --alternative.")
    paired = PairedScores(scores, first, second, relative)
    columns: dict[str, Any] = {}
    for batch in paired.shifts():
        for name, values in vars(_test_batch(batch, zeros, alternative, p_method)).items():
            if name not in columns:
                columns[name] = np.empty(len(paired), dtype=values.dtype)
            columns[name][batch.pairs] = values
    return WilcoxonPairs(**columns)


def _test_batch(batch: Differences, zeros: str, alternative: str, p_method: str) -> WilcoxonPairs:
    ranks = signed_ranks(batch, zeros)
    n = ranks.wins + ranks.losses + ranks.ranked_zeros
    shared_rank = 0 if zeros == "pratt" else ranks.ranked_zeros * (ranks.ranked_zeros + 1) / 4
    r_plus, r_minus = ranks.won / 2 + shared_rank, ranks.lost / 2 + shared_rank
    approximate = np.ones(len(n), dtype=bool)
    if p_method == "keel":
        pvalue = _keel_pvalue(ranks, n, r_minus, batch.pairs.start)
    elif p_method == "normal":
        pvalue = _normal_pvalue(ranks, alternative)
    else:
        if p_method == "exact":
            _refuse_too_many(ranks, n, batch.pairs.start)
        bound, tails = against_null(ranks.won, ranks.lost, alternative)
        tail, approximate = flips.lower_tail(ranks.weights, bound, exact=p_method == "exact")
        pvalue = as_pvalue(tails * tail)
    effect = (r_plus - r_minus) / np.maximum(r_plus + r_minus, 1)
    return WilcoxonPairs(
        r_plus, r_minus, n, ranks.wins, ranks.ties, ranks.losses, pvalue, effect, approximate
    )


def _refuse_too_many(ranks: SignedRanks, n: Ints, first_pair: int) -> None:
    too_many = (n > MOST_EXACT) & (ranks.wins + ranks.losses > flips.ALWAYS_EXACT)
    if too_many.any():
        raise PairError(
            f"The exact p-value takes up to {MOST_EXACT:,} ranked differences, and there are "
            f"{n[too_many][0]:,}. Use the default --p-method, which is within 0.5% of it.",
            first_pair + int(np.argmax(too_many)),
        )


def _squared_ranks(ranks: SignedRanks) -> Floats:
    squares: Floats = np.square(ranks.weights / 2).sum(axis=1)
    return squares


def _normal_pvalue(ranks: SignedRanks, alternative: str) -> Floats:
    """The normal approximation to the sign flips, with no continuity correction."""
    squares = _squared_ranks(ranks)
    z = (ranks.won - ranks.lost) / 2 / np.sqrt(np.maximum(squares, 1))
    return np.where(squares > 0, normal_pvalue(z, alternative), 1.0)


def _keel_pvalue(ranks: SignedRanks, n: Ints, r_minus: Floats, first_pair: int) -> Floats:
    """KEEL's formula, which takes the tie term from the deviation instead of the variance."""

    def squares_up_to(count: Ints) -> Floats:
        return count * (count + 1.0) * (2 * count + 1) / 6

    # Midranks lower the sum of squared ranks by sum(t^3 - t) / 12.
    tie_term = (squares_up_to(n) - squares_up_to(ranks.ranked_zeros) - _squared_ranks(ranks)) / 4
    deviation = np.sqrt(squares_up_to(n) / 4) - tie_term
    if (deviation <= 0).any():
        raise PairError(
            "So many differences are tied that the standard deviation in KEEL's formula is not "
            "positive, and its p-value means nothing. Use the default --p-method.",
            first_pair + int(np.argmax(deviation <= 0)),
        )
    return as_pvalue(2 * special.ndtr((r_minus - 0.5 - n * (n + 1) / 4) / deviation))
