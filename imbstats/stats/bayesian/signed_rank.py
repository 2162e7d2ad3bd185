"""The Bayesian signed-rank test, at a cost per draw that is linear in the number of data sets.

A draw weighs the differences, and a pseudo-observation at 0, by Dirichlet(1, ..., 1, 1/2). A win
has the total weight of the (i, j) with d_i + d_j > 2 rope. The weights are exchangeable, so they
can go to the differences in sorted order. The partners j of each i are then the last few, whose
weight is one entry of a cumulative sum, and the same sums serve every pair of methods.
Equal differences share one weight: the sum of theirs, or where they are many, one draw.
"""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from imbstats.array_types import Floats, Ints, Singles
from imbstats.progress import tracked
from imbstats.stats.arrays import batches, refuse_failures
from imbstats.stats.differences import PairedScores
from imbstats.stats.ties import sort_rows

PAIR_CELLS = 2**21
"""Differences held at once. Each such batch of pairs makes the draws anew."""
DRAW_CELLS = 2**17
MANY_EQUAL = 40
"""From so many differences to each distinct one, a pair's own draws cost less than shared ones."""


class _Weights(NamedTuple):
    """A block of draws, one per column. Rows follow the differences from the largest down."""

    each: Singles
    cumulative: Singles
    """Row m is the weight of the m largest differences."""
    prior: Singles

    def merged(self, edges: Ints) -> _Weights:
        """With the rows between each two edges added up."""
        cumulative = self.cumulative.take(edges, axis=0)
        return _Weights(cumulative[1:] - cumulative[:-1], cumulative, self.prior)


class _SumsAbove:
    """The (i, j) whose sum exceeds an edge: for each i the first `partners[i]` differences.

    A sum on the edge counts half.
    """

    def __init__(self, descending: Floats, slack: Floats, edge: float) -> None:
        def counts(d: Floats, side: Literal["left", "right"]) -> Ints:
            wanted: Floats = np.append(d, 0.0) - edge
            return np.searchsorted(np.sort(-d), wanted, side=side)

        above, reached = counts(descending - slack, "left"), counts(descending + slack, "right")
        self.partners = above[: np.count_nonzero(reached[:-1])]
        (rows,) = (above[:-1] != reached[:-1]).nonzero()
        # Picking rows costs more than taking all, once they are many.
        self.on_edge = rows if 2 * len(rows) <= len(self.partners) else slice(len(self.partners))
        self.with_edge = reached[self.on_edge]
        self.with_prior = int(above[-1]), int(reached[-1])
        self.prior_with_itself = np.float32((1 - np.sign(edge)) / 2)

    def weight(self, draws: _Weights) -> Singles:
        partners = draws.cumulative.take(self.partners, axis=0)
        if len(self.with_edge):
            halfway = draws.cumulative.take(self.with_edge, axis=0)
            halfway += partners[self.on_edge]
            halfway *= 0.5
            partners[self.on_edge] = halfway
        total: Singles = np.einsum("ij,ij->j", draws.each[: len(partners)], partners)
        above, reached = (draws.cumulative[count] for count in self.with_prior)
        total += draws.prior * (above + reached + self.prior_with_itself * draws.prior)
        return total


class _SortedPair:
    """What a pair's differences contribute to every draw."""

    def __init__(self, differences: Floats, slack: Floats, rope: float) -> None:
        [order], [starts] = sort_rows(-differences[None], slack[None])
        d, slack = differences[order], slack[order] * (differences[order] != 0)
        edges = np.append(np.flatnonzero(starts), len(d))
        # Of a pair and its mirror image always work on the same one, so that swapping the two
        # methods swaps the probabilities exactly.
        lean = d + d[::-1]
        lean = lean[np.abs(lean) > slack + slack[::-1]]
        self.symmetric = not len(lean)
        self.mirrored = not self.symmetric and bool(lean[0] < 0)
        if self.mirrored:
            d, slack, edges = -d[::-1], slack[::-1], len(d) - edges[::-1]
        self.edges = edges if 2 * len(edges) < len(d) else None
        self.shapes = np.diff(edges) if MANY_EQUAL * (len(edges) - 1) <= len(d) else None
        if self.edges is not None:
            d, slack = d[edges[:-1]], np.maximum.reduceat(slack, edges[:-1])
        self.above_rope = _SumsAbove(d, slack, 2 * rope)
        self.not_below_rope = _SumsAbove(d, slack, -2 * rope) if rope else None

    def parts(self, draws: _Weights) -> tuple[Singles, Singles, Singles]:
        """The weights of a win, a practical tie and a loss in each draw."""
        if self.edges is not None and self.shapes is None:
            draws = draws.merged(self.edges)
        win = no_loss = self.above_rope.weight(draws)
        if self.not_below_rope:
            no_loss = self.not_below_rope.weight(draws)
        tie, loss = no_loss - win, 1 - no_loss
        return (loss, tie, win) if self.mirrored else (win, tie, loss)


def _draw_weights(shapes: Ints, draws: int, seed: int) -> Iterator[_Weights]:
    rng, n = np.random.default_rng(seed), len(shapes)
    blocks = batches(draws, n + 1, max(DRAW_CELLS, 16 * (n + 1)))
    for block in tracked(blocks, "Drawing from the posterior") if len(blocks) > 9 else blocks:
        count = block.stop - block.start
        # Gamma variables, those of shape 1 and 1/2 by the quickest routes to them.
        if shapes.max() == 1:
            each = -np.log(1 - rng.random((n, count), dtype=np.float32))
        else:
            each = np.array([rng.standard_gamma(s, count, np.float32) for s in shapes.tolist()])
        prior = np.square(rng.standard_normal(count, dtype=np.float32)) / np.float32(2)
        cumulative = _running_sums(each)
        total = cumulative[-1] + prior
        each /= total
        cumulative /= total
        yield _Weights(each, cumulative, prior / total)


def _running_sums(rows: Singles) -> Singles:
    """The sums of the first 0, 1, ..., n rows.

    Adding whole rows, within bands and then across them, is several times faster than `cumsum`
    and gathers less rounding error.
    """
    n, width = rows.shape
    side = math.isqrt(n) + 1
    sums = np.zeros((side * side, width), dtype=np.float32)
    sums[1 : n + 1] = rows
    bands = sums.reshape(side, side, width)
    for i in range(1, side):
        bands[:, i] += bands[:, i - 1]
    for i in range(1, side):
        bands[i] += bands[i - 1, -1]
    return sums[: n + 1]


def _posteriors(paired: PairedScores, rope: float) -> Iterator[tuple[Ints, dict[int, _SortedPair]]]:
    """Batches of pairs that can share their draws: the Dirichlet's parameters, and the pairs."""
    refuse_failures(paired.compared(), "the Bayesian signed-rank test")
    for batch in paired.differences(PAIR_CELLS):
        counts = batch.shared.sum(axis=1)
        for n in np.unique(counts).tolist():
            pairs = {}
            for row in np.flatnonzero(counts == n).tolist():
                shared = batch.shared[row]
                posterior = _SortedPair(batch.values[row, shared], batch.slack[row, shared], rope)
                if posterior.shapes is None:
                    pairs[batch.pairs.start + row] = posterior
                else:
                    yield posterior.shapes, {batch.pairs.start + row: posterior}
            if pairs:
                yield np.ones(n, dtype=np.int64), pairs


def probabilities(paired: PairedScores, rope: float, draws: int, seed: int) -> Floats:
    """How often each of the three parts is the largest: pairs x 3."""
    largest = np.zeros((len(paired), 3))
    for shapes, posteriors in _posteriors(paired, rope):
        for weights in _draw_weights(shapes, draws, seed):
            for pair, posterior in posteriors.items():
                win, tie, loss = posterior.parts(weights)
                decided = np.maximum(win, loss) > tie
                total, won = np.count_nonzero(decided), np.count_nonzero(decided & (win > loss))
                better = total / 2 if posterior.symmetric else won
                largest[pair] += better, len(tie) - total, total - better
    return largest / draws


def sample(paired: PairedScores, rope: float, draws: int, seed: int) -> Floats:
    """The draws of a single pair: draws x 3."""
    [(shapes, posteriors)] = _posteriors(paired, rope)
    weights = _draw_weights(shapes, draws, seed)
    blocks = [np.column_stack(posteriors[0].parts(block)) for block in weights]
    parts = np.concatenate(blocks, dtype=np.float64).clip(0, 1)
    shares: Floats = parts / parts.sum(axis=1, keepdims=True)
    return shares
