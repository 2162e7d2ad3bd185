"""Digests of everything that a result depends on, so that a stale one is never reused.

Installed code counts by its package's version, and this package's by the modules that it uses. The
user's own counts by its source files and, as a notebook has none and a file may differ from what
was loaded, by its bytecode and its globals.
"""

import dis
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, LazyImportType, ModuleType
from typing import Any

import numpy as np
import pandas as pd

from imblearn_core.experiment.code.source import (
    OWN_PACKAGE,
    digest,
    imports_digest,
    installed_version,
    own_digest,
    syntax_digest,
)

_CLASS_BOOKKEEPING = {
    "__dict__",
    "__doc__",
    "__firstlineno__",
    "__module__",
    "__slotnames__",
    "__weakref__",
    "_abc_impl",
}


def fingerprint(*things: Any, user_code: str = "") -> str:
    """A digest of `things`. If any of them uses the user's own code, `user_code` counts too."""
    known: set[Any] = set()
    description = _describe(things, [], known)
    uses_users = user_code and any(_version(_module_of(code)) is None for code in known)
    return digest(repr([description, user_code if uses_users else ""]).encode())


def _describe(thing: Any, within: list[int], known: set[Any]) -> Any:
    """`thing` as nested lists of plain values.

    `within` holds what encloses it, to stop cycles, and `known` the code described so far.
    """
    if isinstance(thing, LazyImportType):
        with suppress(ImportError):  # The code may never need it.
            thing = thing.resolve()
    if thing is None or isinstance(thing, str | bytes | int | float | complex):
        return thing
    if isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
        return [str(thing.dtype), thing.shape, digest(thing.tobytes())]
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
            return [*thing.items(), thing.attrs]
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
    module = _module_of(thing)
    if (version := _version(module)) is not None or isinstance(thing, BuiltinFunctionType):
        return [module, thing.__qualname__, version]
    if isinstance(thing, type):
        members = {k: v for k, v in vars(thing).items() if k not in _CLASS_BOOKKEEPING}
        return [thing.__bases__, members]
    code, file = thing.__code__, Path(thing.__globals__.get("__file__") or "")
    closure = [cell.cell_contents for cell in thing.__closure__ or ()]
    used = [thing.__globals__.get(name) for part in _with_inner(code) for name in part.co_names]
    source = syntax_digest(file.read_bytes()) if file.is_file() else None
    imported = imports_digest(_imports(code), thing.__globals__.get("__package__"))
    defaults = [thing.__defaults__, thing.__kwdefaults__]
    return [source, imported, code, defaults, vars(thing), closure, used]


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _imports(code: CodeType) -> Iterator[str]:
    """The dotted path of each name that a function imports when it runs."""
    for part in _with_inner(code):
        steps = [step for step in dis.get_instructions(part) if step.opname != "EXTENDED_ARG"]
        for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                start = "." * level.argval + step.argval + ("." if step.argval else "")
                yield from [start + name for name in names.argval or ()] or [step.argval]


def _module_of(code: Any) -> str:
    return code.__name__ if isinstance(code, ModuleType) else code.__module__ or "builtins"


def _version(module: str) -> str | None:
    """What stands for the code of `module`, or None for the user's own."""
    package = module.partition(".")[0]
    return own_digest(module) if package == OWN_PACKAGE else installed_version(package)
