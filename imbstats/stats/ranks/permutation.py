"""Permutation p-values of omnibus statistics: shuffle the methods within each data set."""

import itertools
import math
from functools import cache
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.progress import tracked
from imbstats.stats import flips
from imbstats.stats.arrays import batches
from imbstats.stats.paired.sign import binomial_tail

SHUFFLES = 9_999
ENUMERATION_BUDGET = 20_000
"""Partial column sums that an exact p-value may visit: a few milliseconds."""
MOST_METHODS_LISTED = 7
"""All k! orders are listed up to this many methods."""
ROUNDING = 1e-9
"""Statistics this close, relatively, are the same statistic."""


class Permutation(NamedTuple):
    """A permutation p-value. `shuffles` is None when all arrangements were counted."""

    pvalue: float
    shuffles: int | None = None


def unanimous_pvalue(cells: Floats) -> float | None:
    """The exact p-value if all rows put the methods in the same order, with the same ties."""
    order = np.argsort(cells[0])
    steps = np.sign(np.diff(cells[0, order]))
    for rows in (cells[:2], cells):
        if (np.sign(np.diff(rows[:, order], axis=1)) != steps).any():
            return None
    _, tied = np.unique(cells[0], return_counts=True)
    log_orders = math.lgamma(len(order) + 1) - sum(math.lgamma(t + 1) for t in tied)
    return math.exp((1 - len(cells)) * log_orders)


def two_method_pvalue(cells: Floats) -> float | None:
    """The exact p-value for two methods, where a shuffle flips a sign; None if too costly."""
    signed = np.rint(2 * (cells[:, 0] - cells[:, 1])).astype(np.int64)
    weights = np.sort(np.abs(signed))
    smaller = np.array([min(signed[signed > 0].sum(), -signed[signed < 0].sum())])
    if weights[0] == weights[-1]:
        return 2 * float(binomial_tail(smaller // weights[0], np.array([len(weights)]))[0])
    if len(weights) > flips.ALWAYS_EXACT or weights[-1] > 100 * flips.ALWAYS_EXACT:
        return None
    return 2 * float(flips.lower_tail(weights[None], smaller, exact=True)[0][0])


def enumerated_pvalue(cells: Floats) -> float | None:
    """The exact p-value of the sum of squared column sums; None if it is over the budget.

    Arrangements whose column sums are equal after sorting have the same future, so they merge.
    """
    k = cells.shape[1]
    if k > MOST_METHODS_LISTED:
        return None
    # Quade's cells are products of two midranks, so they come in quarters.
    whole = np.rint(4 * (cells - cells.min(axis=1, keepdims=True))).astype(np.int64)
    rows, orders = np.sort(whole, axis=1), _all_orders(k)
    rows = rows[np.lexsort(rows.T)]
    sums, chance, spent = rows[:1], np.ones(1), 0
    for done, row in enumerate(rows[1:], start=1):
        # The sums only grow in number, so a table that is too large shows early.
        if spent + len(sums) * len(orders) * (len(rows) - done) > ENUMERATION_BUDGET:
            return None
        spent += len(sums) * len(orders)
        grown = np.sort((sums[:, None] + row[orders]).reshape(-1, k), axis=1)
        sums, chance = _merge(grown, np.repeat(chance / len(orders), len(orders)))
    return float(chance[np.square(sums).sum(axis=1) >= np.square(whole.sum(axis=0)).sum()].sum())


def _merge(sums: Ints, chance: Floats) -> tuple[Ints, Floats]:
    order = np.lexsort(sums.T)
    sums = sums[order]
    starts = np.flatnonzero(np.append(True, (sums[1:] != sums[:-1]).any(axis=1)))
    return sums[starts], np.add.reduceat(chance[order], starts)


def sampled_pvalue(cells: Floats, present: Mask, form: Floats | None, seed: int) -> Permutation:
    """The p-value of s' form s over random shuffles, s being the column sums.

    No `form` stands for the identity. The table is first put in a standard order, so that the
    same shuffles meet it however its rows and columns were arranged.
    """
    k = cells.shape[1]
    observed = cells.sum(axis=0)
    columns = np.lexsort((*np.sort(cells, axis=0), present.sum(axis=0), observed.round(9)))
    observed, present = observed[columns], present[:, columns]
    form = None if form is None else form[np.ix_(columns, columns)]
    rows = np.sort(np.where(present, cells[:, columns], np.inf), axis=1)
    standard = np.lexsort((*rows.T, *present.T))

    def statistic(sums: Floats) -> Floats:
        value: Floats = np.einsum("ij,ij->i", sums if form is None else sums @ form, sums)
        return value

    rng = np.random.default_rng(seed)
    threshold, reached = statistic(observed[None])[0] * (1 - ROUNDING), 0
    for batch in tracked(batches(SHUFFLES, k), "Shuffling"):
        sums = np.zeros((batch.stop - batch.start, k))
        for row, where in zip(rows[standard], present[standard], strict=True):
            filled = slice(None) if where.all() else where
            sums[:, filled] += _shuffled(row[: where.sum()], len(sums), rng)
        reached += int((statistic(sums) >= threshold).sum())
    return Permutation((reached + 1) / (SHUFFLES + 1), SHUFFLES)


def _shuffled(row: Floats, count: int, rng: np.random.Generator) -> Floats:
    if len(row) > MOST_METHODS_LISTED:
        return rng.permuted(np.broadcast_to(row, (count, len(row))), axis=1)
    arrangements = row[_all_orders(len(row))]
    return arrangements.take(rng.integers(len(arrangements), size=count), axis=0)


@cache
def _all_orders(k: int) -> Ints:
    return np.array(list(itertools.permutations(range(k))))
