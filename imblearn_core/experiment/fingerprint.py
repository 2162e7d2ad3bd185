"""Digests of everything that a result depends on, so that a stale one is never reused.

Installed code counts by its package's version. The user's own counts by its bytecode and by all
that it refers to, so editing a sampler renews its results and adding another beside it does not.
"""

import hashlib
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

_PACKAGE = Path(__file__).parents[1]
_INSTALLED = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
_CLASS_BOOKKEEPING = {
    "__dict__",
    "__doc__",
    "__firstlineno__",
    "__module__",
    "__slotnames__",
    "__weakref__",
    "_abc_impl",
}


def fingerprint(*things: Any) -> str:
    return _digest(repr(_describe(things, [], set())).encode())


@cache
def own_code() -> str:
    """A digest of this package's source, which in a clone changes without a new version."""
    return _digest(b"".join(path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py"))))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _describe(thing: Any, within: list[int], known: set[Any]) -> Any:
    """`thing` as nested lists of plain values.

    `within` holds what encloses it, to stop cycles, and `known` the code described so far.
    """
    if thing is None or isinstance(thing, str | bytes | int | float | complex):
        return thing
    if isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
        return [str(thing.dtype), thing.shape, _digest(thing.tobytes())]
    if id(thing) in within:
        return "cycle"
    if isinstance(thing, type | FunctionType):
        if thing in known:
            return thing.__qualname__
        known.add(thing)
    parts = [_describe(part, [*within, id(thing)], known) for part in _parts(thing)]
    return sorted(parts, key=repr) if isinstance(thing, set | frozenset) else parts


def _parts(thing: Any) -> list[Any]:
    match thing:
        case list() | tuple() | set() | frozenset():
            return list(thing)
        case dict():
            return list(thing.items())
        case pd.DataFrame():
            return list(thing.items())
        case pd.Series(dtype=pd.CategoricalDtype()):
            return [thing.cat.categories.tolist(), thing.cat.codes.to_numpy()]
        case pd.Series():
            return [thing.to_numpy()]
        case type() | FunctionType() | BuiltinFunctionType() | ModuleType():
            return _code_parts(thing)
        case CodeType():
            return [thing.co_code, thing.co_consts, thing.co_names]
        case staticmethod() | classmethod():
            return [thing.__func__]
        case property():
            return [thing.fget]
    return _instance_parts(thing)


def _instance_parts(thing: Any) -> list[Any]:
    if hasattr(thing, "get_params"):
        return [type(thing), thing.get_params(deep=False)]
    if hasattr(thing, "__wrapped__"):
        return [type(thing), thing.__wrapped__]
    try:
        reduced = thing.__reduce_ex__(4)
    except TypeError:
        # A lock or an open file: it has no state that could decide a result.
        return [type(thing)]
    return [reduced] if isinstance(reduced, str) else list(reduced)


def _code_parts(thing: Any) -> list[Any]:
    if isinstance(thing, ModuleType):
        return [thing.__name__, _version(thing.__name__)]
    module = thing.__module__ or "builtins"
    if (version := _version(module)) is not None or isinstance(thing, BuiltinFunctionType):
        return [module, thing.__qualname__, version]
    if isinstance(thing, type):
        members = {k: v for k, v in vars(thing).items() if k not in _CLASS_BOOKKEEPING}
        return [thing.__bases__, members]
    names = _names(thing.__code__)
    closure = [cell.cell_contents for cell in thing.__closure__ or ()]
    used = _used(thing.__globals__, names, [])
    return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, closure, used]


def _names(code: CodeType) -> list[str]:
    inner = [name for c in code.co_consts if isinstance(c, CodeType) for name in _names(c)]
    return [*code.co_names, *inner]


def _used(namespace: dict[str, Any], names: list[str], seen: list[ModuleType]) -> list[Any]:
    """The globals that `names` may mean, also as attributes of the user's other modules."""
    used = [namespace[name] for name in dict.fromkeys(names) if name in namespace]
    for module in [value for value in used if isinstance(value, ModuleType)]:
        if module not in seen and _version(module.__name__) is None:
            used += _used(vars(module), names, [*seen, module])
    return used


def _version(module: str) -> str | None:
    """The version of the package that `module` belongs to, or None for the user's own code."""
    top = module.partition(".")[0]
    if top == _PACKAGE.name:
        return own_code()
    if top in sys.stdlib_module_names:
        return ""
    package = sys.modules.get(top)
    file = getattr(package, "__file__", None)
    if top != "__main__" and file and any(Path(file).is_relative_to(p) for p in _INSTALLED):
        return str(getattr(package, "__version__", Path(file).stat().st_mtime))
    return None
