"""The signed ranks of a batch of differences, under each rule for zeros."""

from typing import NamedTuple

import numpy as np

from imbstats.array_types import Ints
from imbstats.stats.arrays import count_rows
from imbstats.stats.differences import Differences
from imbstats.stats.ties import doubled_midranks, sort_by_size


class SignedRanks(NamedTuple):
    """The ranks of a batch of pairs, doubled so that midranks are whole."""

    weights: Ints
    """Ascending in each row, and 0 where the difference is zero and so has no sign to flip."""
    won: Ints
    lost: Ints
    wins: Ints
    ties: Ints
    losses: Ints
    ranked_zeros: Ints


def signed_ranks(batch: Differences, zeros: str) -> SignedRanks:
    sizes, negative, starts = sort_by_size(batch.values, batch.slack)
    nonzero = sizes > 0
    losses, decided = count_rows(negative), count_rows(nonzero)
    ties = count_rows(batch.shared) - decided
    ranked_zeros = zeros_ranked(ties, zeros)
    # Zeros and missing scores sort first, so leaving some out lowers every other rank alike.
    left_out = sizes.shape[1] - decided - ranked_zeros
    weights = doubled_midranks(starts)
    weights -= 2 * left_out[:, None]
    np.putmask(weights, ~nonzero, 0)
    lost = np.einsum("ij,ij->i", weights, negative)
    won = decided * (decided + 2 * ranked_zeros + 1) - lost
    return SignedRanks(weights, won, lost, decided - losses, ties, losses, ranked_zeros)


def zeros_ranked(ties: Ints, zeros: str) -> Ints:
    """How many of so many zero differences take a rank."""
    if zeros == "drop":
        return np.zeros_like(ties)
    return ties - ties % 2 if zeros == "demsar" else ties
