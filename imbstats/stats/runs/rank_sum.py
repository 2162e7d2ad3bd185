"""The rank-sum test of Wilcoxon, Mann and Whitney, for independent runs on one problem."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError, check_choice
from imbstats.progress import tracked
from imbstats.stats.arrays import PairError, as_numbers, as_pairs, as_table, batches
from imbstats.stats.choices import ALTERNATIVES, AlternativeName
from imbstats.stats.runs.subsets import SubsetSums
from imbstats.stats.tails import against_null, as_pvalue
from imbstats.stats.ties import doubled_midranks, slack_of, sort_rows


@dataclass(frozen=True, eq=False)
class RankSumPairs:
    """Rank-sum tests, with one entry per pair, or a row of them per problem."""

    n_first: Ints
    n_second: Ints
    u: Floats
    """Of all meetings of two runs, those that the first method wins. A tie counts half."""
    a12: Floats
    """U as a share of the meetings: above 0.5 when the first method is better."""
    pvalue: Floats
    approximate: Mask


def rank_sum_pairs(
    runs: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    alternative: AlternativeName = "two-sided",
) -> RankSumPairs:
    """Test whether one method's runs tend to beat another's, exactly even with ties.

    Runs are never paired by their number. The p-value is exact for up to 200 runs of the two
    methods together, and beyond that where few runs or few distinct scores make counting quick.
    Otherwise it is a saddlepoint approximation. Two-sided is twice the smaller tail.

    Parameters
    ----------
    runs : array_like, R x k or problems x R x k
        Higher is better. NaN pads a method that has fewer runs. -inf is a failed run, which loses
        to every score. Several problems in one call share much of the work.
    first, second, alternative
        As in `wilcoxon_pairs`.

    Examples
    --------
    >>> test = rank_sum_pairs([[5, 1], [6, 2], [7, 3], [8, 5]], [0], [1])
    >>> test.u, test.a12, test.pvalue.round(4)
    (array([15.5]), array([0.96875]), array([0.0571]))
    """
    check_choice("alternative", alternative, ALTERNATIVES)
    scores = as_numbers(runs, "runs")
    if scores.ndim not in (2, 3) or not scores.size:
        raise InputError(
            "runs must be runs by methods, or problems by runs by methods, but its shape is "
            f"{scores.shape}."
        )
    *problems, length, k = scores.shape
    as_table(scores.reshape(-1, k))
    first, second = as_pairs(first, second, k)
    samples = scores.swapaxes(-1, -2).reshape(-1, length)
    sides = np.arange(0, len(samples), k)[:, None, None] + np.column_stack([first, second])
    sides = sides.reshape(-1, 2)
    n, m = (~np.isnan(samples)).sum(axis=1)[sides].T
    if not (n * m).all():
        raise PairError(
            "The rank-sum test needs at least one run of each method.",
            int(np.argmin(n * m)) % len(first),
        )
    u, pvalue = np.empty((2, len(sides)))
    approximate, sums = np.empty(len(sides), dtype=bool), SubsetSums()
    for batch in tracked(batches(len(sides), 2 * length), "Comparing runs"):
        ranks, won = _pooled_ranks(samples[sides[batch]].reshape(-1, 2 * length))
        u[batch] = (won - n[batch] * (n[batch] + 1)) / 2
        tails = np.array(
            [
                sums.tails(row[: size + other], size, total)
                for row, size, other, total in zip(
                    ranks, n[batch].tolist(), m[batch].tolist(), won.tolist(), strict=True
                )
            ]
        )
        tail, count = against_null(tails[:, 0], tails[:, 1], alternative)
        pvalue[batch], approximate[batch] = as_pvalue(count * tail), tails[:, 2]
    fields = (n, m, u, u / (n * m), pvalue, approximate)
    return RankSumPairs(*(field.reshape(*problems, -1) for field in fields))  # type: ignore[arg-type]


def _pooled_ranks(pooled: Floats) -> tuple[Ints, Ints]:
    """Each row's doubled midranks, ascending with the padding last, and its left half's sum."""
    present = ~np.isnan(pooled)
    order, starts = sort_rows(np.where(present, pooled, np.inf), slack_of(pooled))
    ranks = doubled_midranks(starts)
    present[:, pooled.shape[1] // 2 :] = False
    return ranks, (ranks * present.take(order)).sum(axis=1)
