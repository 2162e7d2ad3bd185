"""How the hot loops are compiled."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba

# Fused multiply-add is the only liberty taken: no sum is reordered, so the width of the
# processor's vectors does not change a result.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function on its first call, and keep the machine code on disk if possible."""
    # numba watches only a function's own file, and would go on using old code from the others.
    function.__qualname__ += f"_{_digest_of_compiled_sources()}"
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # numba has nowhere to write: a read-only install, and no home
        return cast(Function, numba.njit(**_OPTIONS)(function))


@cache
def _digest_of_compiled_sources() -> str:
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    compiled_sources = [text for text in sources if b"@compiled" in text or b"@helper" in text]
    return hashlib.sha256(b"".join(compiled_sources)).hexdigest()[:8]


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only compiled code calls, into its callers."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


@numba.njit(forceinline=True, locals={"address": numba.types.voidptr})
def borrowed(array: Any) -> Any:
    """A view that does not keep its array alive. Use it only on an argument from Python.

    numba counts the references to an array at each call of a helper, which can double a loop's
    time. For such a view it has none to count.
    """
    if not array.flags.c_contiguous:
        raise ValueError("only a C-contiguous array can be borrowed")
    address = array.ctypes.data
    return numba.carray(address, array.shape, array.dtype)  # type: ignore[attr-defined]
