"""How the hot loops are compiled."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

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
