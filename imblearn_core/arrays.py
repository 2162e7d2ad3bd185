"""Array types, the compiler's settings and the array helpers that all hot loops share."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

_Function = TypeVar("_Function", bound=Callable[..., Any])
# Fused multiply-add is the only liberty taken: no sum is reordered, so the width of the
# processor's vectors does not change a result.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}
_HELPER_OPTIONS: dict[str, Any] = _OPTIONS | {
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "_nrt": False,
}


def compiled(function: _Function) -> _Function:
    """Compile a function on its first call and keep the machine code on disk."""
    # numba watches only a function's own file, and would go on using old code from the others.
    function.__qualname__ += f"_{_digest_of_compiled_sources()}"
    return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))


@cache
def _digest_of_compiled_sources() -> str:
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    compiled_sources = [text for text in sources if b"@compiled" in text or b"@helper" in text]
    return hashlib.sha256(b"".join(compiled_sources)).hexdigest()[:8]


def helper(function: _Function) -> _Function:
    """Compile a function that only compiled code calls, and that makes no array or list.

    It then needs no entry from Python, and no reference counting, which can double its time.
    """
    return cast(_Function, numba.njit(**_HELPER_OPTIONS)(function))


def first_best(scores: Floats, preference: Ints) -> Ints:
    """Find each row's best column among those in `preference`, the earliest there on ties."""
    best: Ints = preference[scores[:, preference].argmax(axis=1)]
    return best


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
