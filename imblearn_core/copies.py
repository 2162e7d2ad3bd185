"""Finding equal rows by hashing, in linear time."""

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.jit import compiled, helper


def find_copies(table: Floats) -> tuple[Ints, Ints]:
    """Give each row the index of the first row equal to it, and a hash of its content."""
    bits = np.ascontiguousarray(table, dtype=np.float64).view(np.uint64)
    slots = np.full(1 << (2 * len(bits)).bit_length(), -1, dtype=np.int32)
    first = np.empty(len(bits), dtype=np.intp)
    hashes = np.empty(len(bits), dtype=np.uint64)
    _hash_rows(bits, slots, first, hashes)
    return first, hashes


@compiled
def _hash_rows(bits: Ints, slots: Ints, first: Ints, hashes: Ints) -> None:
    mask = len(slots) - 1
    for row in range(len(bits)):
        mixed = np.uint64(0)
        for column in range(bits.shape[1]):
            mixed = (mixed ^ bits[row, column] ^ (mixed >> np.uint64(29))) * np.uint64(
                0x9E3779B97F4A7C15
            )
            mixed ^= mixed >> np.uint64(32)
        hashes[row] = mixed
        slot = np.int64(mixed >> np.uint64(8)) & mask
        while slots[slot] >= 0 and not _same_row(bits, slots[slot], row):
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot] = row
        first[row] = slots[slot]


@helper
def _same_row(bits: Ints, one: int, other: int) -> bool:
    column = 0
    while column < bits.shape[1] and bits[one, column] == bits[other, column]:
        column += 1
    return bool(column == bits.shape[1])
