"""Digests of everything that a result depends on, so that a stale one is never reused.

Installed code counts by its package's version. The user's own counts by its source files and,
as a notebook has none and a file may differ from what was loaded, by its bytecode and its globals.
"""

import hashlib
import sys
from functools import cache
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

_PACKAGE = Path(__file__).parents[1]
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
    if isinstance(thing, type | FunctionType | ModuleType):
        if thing in known:
            return thing.__name__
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
    except Exception:
        # A lock or an open file: it has no state that could decide a result.
        return [type(thing)]
    return [reduced] if isinstance(reduced, str) else list(reduced)


def _code_parts(thing: Any) -> list[Any]:
    if isinstance(thing, ModuleType):
        own = {name: value for name, value in vars(thing).items() if not name.startswith("__")}
        version = _version(thing.__name__)
        return [thing.__name__, own if version is None else version]
    module = thing.__module__ or "builtins"
    if (version := _version(module)) is not None or isinstance(thing, BuiltinFunctionType):
        return [module, thing.__qualname__, version]
    if isinstance(thing, type):
        members = {k: v for k, v in vars(thing).items() if k not in _CLASS_BOOKKEEPING}
        return [thing.__bases__, members]
    code, file = thing.__code__, Path(thing.__globals__.get("__file__") or "")
    closure = [cell.cell_contents for cell in thing.__closure__ or ()]
    used = [thing.__globals__.get(name) for name in _names(code)]
    source = _digest(file.read_bytes()) if file.is_file() else None
    return [source, code, thing.__defaults__, thing.__kwdefaults__, vars(thing), closure, used]


def _names(code: CodeType) -> list[str]:
    inner = [name for c in code.co_consts if isinstance(c, CodeType) for name in _names(c)]
    return [*code.co_names, *inner]


def _version(module: str) -> str | None:
    """The version of the package that `module` belongs to, or None for the user's own code."""
    top = module.partition(".")[0]
    if top == _PACKAGE.name:
        return own_code()
    if top in sys.stdlib_module_names:
        return ""
    package = sys.modules.get(top)
    file = getattr(package, "__file__", None)
    if top != "__main__" and file and _is_installed(Path(file)):
        return str(getattr(package, "__version__", Path(file).stat().st_mtime))
    return None


@cache
def _is_installed(file: Path) -> bool:
    """Whether the module lies among the records that installers keep, wherever that is."""
    folder = file.parents[1] if file.stem == "__init__" else file.parent
    return any(folder.glob("*.dist-info"))
