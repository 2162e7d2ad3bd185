"""The orders of an attribute over the data sets: all of them, or a seeded sample."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.stats.arrays import batches

CELLS_AT_ONCE = 2**18


class Shuffles:
    """Equally likely orders of the codes 0, 1, ..., given how often each occurs."""

    def __init__(self, counts: Ints, draws: int, seed: int) -> None:
        self.counts, self.seed = counts, seed
        logarithm = math.lgamma(counts.sum() + 1) - sum(math.lgamma(c + 1) for c in counts)
        self.exact = logarithm <= math.log(draws + 0.5)
        self.total = round(math.exp(logarithm)) if self.exact else draws

    def orders(self, width: int) -> Iterator[Ints]:
        """Batches of rows, each row of which will take `width` cells of work."""
        codes = np.repeat(np.arange(len(self.counts)), self.counts)
        every, rng = self._every_order() if self.exact else None, np.random.default_rng(self.seed)
        for batch in batches(self.total, max(width, len(codes)), CELLS_AT_ONCE):
            if every is None:
                yield rng.permuted(np.tile(codes, (batch.stop - batch.start, 1)), axis=1)
            else:
                yield every[batch]

    def pvalue(self, as_extreme: Ints) -> Floats:
        """In a sample the observed order counts too, which keeps the level."""
        observed = 0 if self.exact else 1
        return (as_extreme + observed) / (self.total + observed)

    def _every_order(self) -> Ints:
        """From the commonest code on, each code takes its places among those that came before."""
        commonest, *others = np.argsort(-self.counts).tolist()
        orders = np.full((1, self.counts[commonest]), commonest)
        for code in others:
            width = orders.shape[1] + int(self.counts[code])
            places = np.array(list(combinations(range(width), int(self.counts[code]))))
            free = np.ones((len(places), width), dtype=bool)
            np.put_along_axis(free, places, False, axis=1)
            grown = np.full((len(orders), *free.shape), code)
            grown[:, free] = np.tile(orders, len(places))
            orders = grown.reshape(-1, width)
        return orders
