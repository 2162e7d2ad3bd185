"""Exact Bergmann-Hommel p-values without listing the partitions of the methods.

The adjusted p-value of a pair is the largest t g(t) over thresholds t up to its own p-value.
g(t) is the most pairs inside blocks of a partition that puts the pair in one block and has p >= t
for every pair inside a block. Without the demand on the pair, g bounds the value from above, so
few thresholds need to be tried.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError
from imbstats.stats.arrays import batches

MOST_RANKED_METHODS = 100
MOST_METHODS = 20

Small = NDArray[np.int16]


def bergmann_hommel(p: Floats, first: Ints, second: Ints, mean_ranks: Floats | None) -> Floats:
    """Adjust the p-values of all pairs of methods 0 to k - 1."""
    k = int(second.max()) + 1
    _refuse_past(MOST_RANKED_METHODS, k)
    if mean_ranks is not None:
        place = np.argsort(np.argsort(mean_ranks))
        first, second = np.sort([place[first], place[second]], axis=0)
    matrix = np.ones((k, k))
    matrix[first, second] = matrix[second, first] = p
    thresholds = np.unique(p)
    solver: _Runs | _Cliques
    if _falls_with_distance(matrix):
        solver = _Runs(matrix, thresholds)
    else:
        _refuse_past(MOST_METHODS, k)
        solver = _Cliques(matrix, thresholds)
    bounds = np.minimum(thresholds * solver.most_pairs(), 1.0)
    adjusted = p.copy()
    # Each pair tries the thresholds open to it from the highest bound down, until none can help.
    by_bound = np.argsort(-bounds)
    untried = thresholds[by_bound] <= p[:, None]
    pairs = np.arange(len(p))
    while len(pairs):
        best = untried[pairs].argmax(axis=1)
        hopeful = untried[pairs, best] & (bounds[by_bound[best]] > adjusted[pairs])
        pairs, best = pairs[hopeful], best[hopeful]
        untried[pairs, best] = False
        levels = by_bound[best]
        found = thresholds[levels] * solver.most_pairs_joining(levels, first[pairs], second[pairs])
        adjusted[pairs] = np.maximum(adjusted[pairs], found)
    return np.minimum(adjusted, 1.0)


def _refuse_past(limit: int, k: int) -> None:
    if k > limit:
        raise InputError(
            f"The Bergmann-Hommel adjustment takes up to {MOST_RANKED_METHODS} methods in post-hoc "
            f"tests on the ranks of a complete table and {MOST_METHODS} in other tests, and there "
            f"are {k}. Use --adjust shaffer, which takes any number."
        )


def _falls_with_distance(matrix: Floats) -> bool:
    """Whether p never rises as a pair's methods move apart in their order."""
    above = np.triu(np.ones(matrix[1:].shape, dtype=bool), 1)
    outward = matrix[:-1] <= matrix[1:] * (1 + 1e-9)
    onward = matrix[:, 1:] <= matrix[:, :-1] * (1 + 1e-9)
    return bool(outward[above].all() and onward[np.triu(np.ones_like(onward))].all())


class _Runs:
    """g where p falls with distance: blocks are runs of neighbours, found by dynamic programming.

    The pair itself is first taken out, as it may be better off with a run that does not hold it.
    Arrays have a row per position and a column per problem, so that all are solved together.
    """

    def __init__(self, matrix: Floats, thresholds: Floats) -> None:
        self.k = len(matrix)
        # reach[j, t]: the earliest method that may share a block with j at threshold t.
        rising = [np.maximum.accumulate(matrix[: j + 1, j]) for j in range(self.k)]
        self.reach = np.array([np.searchsorted(p, thresholds) for p in rising], dtype=np.int16)
        self.inside = np.array([[math.comb(size, 2)] for size in range(self.k + 1)], np.int16)

    def most_pairs(self) -> Small:
        methods = np.arange(self.k, dtype=np.int16)[:, None]
        best = np.zeros((self.k + 1, self.reach.shape[1]), dtype=np.int16)
        for end in range(self.k):
            best[end + 1] = self._last_run(best, methods, self.reach[end], end)
        return best[-1, :]

    def most_pairs_joining(self, levels: Ints, first: Ints, second: Ints) -> Ints:
        found = np.empty(len(levels), dtype=np.int64)
        for batch in batches(len(levels), self.k, 2**17):
            a, b = first[batch].astype(np.int16), second[batch].astype(np.int16)
            found[batch] = self._joining(levels[batch], a, b)
        return found

    def _joining(self, levels: Ints, a: Small, b: Small) -> Small:
        others = np.arange(self.k - 2, dtype=np.int16)[:, None]
        others = others + (others >= a) + (others >= b - 1)
        reach, reach_with_b = self.reach[others, levels], self.reach[np.maximum(others, b), levels]
        others_with_a = np.minimum(others, a)
        apart = np.zeros((self.k - 1, len(levels)), dtype=np.int16)
        joined = np.ones_like(apart)  # at worst the pair is a block of its own
        for end in range(self.k - 2):
            apart[end + 1] = self._last_run(apart, others, reach[end], end)
            joined[end + 1] = np.maximum(
                self._last_run(joined, others, reach[end], end),
                self._last_run(apart, others_with_a, reach_with_b[end], end, extra=2),
            )
        return joined[-1, :]

    def _last_run(
        self, before: Small, methods: Small, reach: Small, end: int, extra: int = 0
    ) -> Small:
        """The best total whose last run stops at `end` and takes in `extra` more methods."""
        start = min(max(int(reach.min()) - 2, 0), end)
        totals = before[start : end + 1] + self.inside[end + 1 - start + extra : extra : -1]
        totals *= methods[start : end + 1] >= reach
        best: Small = totals.max(axis=0)
        return best


class _Cliques:
    """g for any p-values: the largest block of a best partition is a maximal clique.

    Sets of methods are bit masks.
    """

    def __init__(self, matrix: Floats, thresholds: Floats) -> None:
        self.everyone = (1 << len(matrix)) - 1
        bits = 1 << np.arange(len(matrix))
        self.cliques = [
            _maximal_cliques((((matrix >= t) @ bits) & ~bits).tolist()) for t in thresholds
        ]
        self.known: list[dict[tuple[int, int], int]] = [{} for _ in thresholds]

    def most_pairs(self) -> Ints:
        return np.array([self._best(level, self.everyone, 0) for level in range(len(self.known))])

    def most_pairs_joining(self, levels: Ints, first: Ints, second: Ints) -> Ints:
        problems = zip(levels.tolist(), ((1 << first) | (1 << second)).tolist(), strict=True)
        return np.array([self._best(level, self.everyone, pair) for level, pair in problems])

    def _best(self, level: int, methods: int, pair: int) -> int:
        """The most pairs inside blocks of `methods`, never parting `pair`."""
        if not methods & (methods - 1):
            return 0
        known = self.known[level]
        if (methods, pair) not in known:
            ceiling = self._best(level, methods, 0) if pair else None
            blocks = {
                (clique if clique & pair == pair else clique & ~pair) & methods
                for clique in self.cliques[level]
            }
            best, count = 0, methods.bit_count()
            for block in sorted(blocks, key=int.bit_count, reverse=True):
                size = block.bit_count()
                if size < 2 or best == ceiling or _most_with_blocks_of(size, count) <= best:
                    break
                inside, rest = math.comb(size, 2), methods & ~block
                # The bound without the pair is shared by all pairs, and so is mostly known.
                if inside + self._best(level, rest, 0) > best:
                    best = max(best, inside + self._best(level, rest, pair & ~block))
            known[methods, pair] = best
        return known[methods, pair]


@cache
def _most_with_blocks_of(size: int, methods: int) -> int:
    full, left = divmod(methods, size)
    return full * math.comb(size, 2) + math.comb(left, 2)


def _maximal_cliques(neighbours: list[int]) -> list[int]:
    """Bron and Kerbosch's search, with a pivot."""
    found = []

    def grow(clique: int, candidates: int, done: int) -> None:
        if not candidates | done:
            found.append(clique)
            return
        branches = candidates & ~neighbours[(candidates | done).bit_length() - 1]
        while branches:
            method = branches.bit_length() - 1
            bit = 1 << method
            grow(clique | bit, candidates & neighbours[method], done & neighbours[method])
            branches, candidates, done = branches ^ bit, candidates ^ bit, done | bit

    grow(0, (1 << len(neighbours)) - 1, 0)
    return found
