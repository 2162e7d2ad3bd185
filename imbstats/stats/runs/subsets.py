"""The sum of a random subset of whole weights, whose size is given: the rank-sum test's null."""

import math
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
lazy from scipy import special

from imbstats.array_types import Floats, Ints
from imbstats.stats.runs.saddlepoint import approximate_tail

MOST_ADDITIONS = 60_000_000
"""What counting by halves may cost: enough for any 200 weights."""
FEW_STATES, MOST_STATES = 5_000, 500_000
"""Counting by tie groups is the quicker up to the first, and is given up at the second."""
HALVES_KEPT = 64


class SubsetSums:
    """Tails of many such sums. Those that have the same ties in one half share its counts."""

    def __init__(self) -> None:
        self._counts = lru_cache(HALVES_KEPT)(_counts)
        self._windows = lru_cache(HALVES_KEPT)(_cumulative_windows)

    def tails(self, weights: Ints, size: int, total: int) -> tuple[float, float, bool]:
        """P(sum <= total), P(sum >= total) and whether they are approximate. Weights ascend."""
        count, whole = len(weights), int(weights.sum())
        if weights[0] == weights[-1]:
            return 1.0, 1.0, False
        if 2 * size > count:
            upper, lower, approximate = self.tails(weights, count - size, whole - total)
            return lower, upper, approximate
        if total * count > whole * size:  # so that a small tail is summed, and not left over
            upper, lower, approximate = self.tails(-weights[::-1], size, -total)
            return lower, upper, approximate
        least = int(weights[0])
        step = int(np.gcd.reduce(weights - least))
        bounds = (total - size * least) // step - np.arange(2)
        (up_to, below), approximate = self._lower_tails((weights - least) // step, size, bounds)
        return up_to, 1 - below, approximate

    def _lower_tails(self, weights: Ints, size: int, bounds: Ints) -> tuple[Floats, bool]:
        middle = len(weights) // 2
        halves = weights[:middle], weights[middle:] - weights[middle]
        affordable = sum(_additions(half, size) for half in halves) <= MOST_ADDITIONS
        copies = np.bincount(weights)
        (distinct,) = copies.nonzero()
        copies = copies[distinct]
        if not affordable or np.log1p(np.sort(copies)[:-1]).sum() < math.log(FEW_STATES):
            if (tails := _by_groups(distinct, copies, size, bounds)) is not None:
                return tails, False
            return np.array([approximate_tail(distinct, copies, size, b) for b in bounds]), True
        left, left_least = self._counts(halves[0].tobytes(), size)
        windows, right_least = self._windows(halves[1].tobytes(), size, left.shape[1])
        # The left half gives 0, 1, ... of the weights, and the right half the rest.
        rest = size - np.arange(len(left))
        room = bounds[:, None] - left_least - right_least[rest] - rest * weights[middle]
        starts = np.clip(windows.shape[1] - 2 - room, 0, windows.shape[1] - 1)
        ways = np.array([np.vdot(left, windows[rest, start]) for start in starts])
        return ways / math.comb(len(weights), size), False


def _width(weights: Ints, size: int) -> int:
    """How many values the sum of a fixed number of the weights, up to `size`, can span."""
    taken = min(size, len(weights) // 2)
    return int(weights[len(weights) - taken :].sum() - weights[:taken].sum()) + 1


def _additions(weights: Ints, size: int) -> int:
    return _width(weights, size) * size * (2 * len(weights) - size) // 2


def _counts(packed: bytes, size: int) -> tuple[Floats, Ints]:
    """Row c counts the subsets of c weights by their sum, from the least; and those least sums.

    The rows lie end to end in one array, so adding a weight is one shifted addition.
    """
    weights = np.frombuffer(packed, dtype=np.int64)
    width, least = _width(weights, size), np.append(0, np.cumsum(weights[:size]))
    starts = width * np.arange(len(least)) + least
    length = int(starts[-1]) + width
    counts, grown = np.zeros((2, length))
    counts[0], filled = 1, 1
    for shift in (weights + width).tolist():
        filled = min(filled + shift, length)
        grown[:shift] = counts[:shift]
        np.add(counts[shift:filled], counts[: max(filled - shift, 0)], out=grown[shift:filled])
        counts, grown = grown, counts
    return sliding_window_view(counts, width)[starts], least


def _cumulative_windows(packed: bytes, size: int, width: int) -> tuple[Floats, Ints]:
    """Cumulative `_counts` read backwards, `width` at a time. Each row's last window is zeros."""
    counts, least = _counts(packed, size)
    padded = np.zeros((len(counts), counts.shape[1] + 2 * width))
    np.cumsum(counts, axis=1, out=padded[:, width:-width][:, ::-1])
    padded[:, :width] = padded[:, width, None]
    return sliding_window_view(padded, width, axis=1), least


def _by_groups(distinct: Ints, copies: Ints, size: int, bounds: Ints) -> Floats | None:
    """Lower tails from how many of each tie group are taken; None if there are too many ways.

    The largest group takes whatever is left, and so costs nothing.
    """

    def log_ways(count: int, taken: Ints) -> Floats:
        return np.asarray(-special.betaln(taken + 1, count - taken + 1) - math.log(count + 1))

    *groups, largest = np.argsort(copies)
    # A state packs a sum and the number of weights in it into one whole number.
    states, log_counts, spent = np.zeros(1, dtype=np.int64), np.zeros(1), 0
    for group in groups:
        taken = np.arange(min(copies[group], size) + 1)
        spent += len(states) * len(taken)
        if spent > MOST_STATES:
            return None
        states = np.add.outer(taken * (distinct[group] * (size + 1) + 1), states)
        possible = states[0] % (size + 1) + taken[:, None] <= size
        log_counts = np.add.outer(log_ways(copies[group], taken), log_counts)[possible]
        order = np.argsort(states[possible], kind="stable")
        states = states[possible][order]
        (firsts,) = np.diff(states, prepend=-1).nonzero()
        states, log_counts = states[firsts], np.logaddexp.reduceat(log_counts[order], firsts)
    sums, left = states // (size + 1), size - states % (size + 1)
    possible = left <= copies[largest]
    log_counts = log_counts[possible] + log_ways(copies[largest], left[possible])
    chances = np.exp(log_counts - log_counts.max())
    inside = (sums + left * distinct[largest])[possible] <= bounds[:, None]
    return np.asarray(inside @ chances / chances.sum())
