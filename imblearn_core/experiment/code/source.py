"""Digests of modules, with all that they import. Comments, docstrings and layout do not count."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

OWN_PACKAGE = "imblearn_core"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@cache
def package_digest() -> str:
    """A digest of every byte of this package's source, to tell two installs apart."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"))
    return digest(b"".join(path.read_bytes() for path in files))


def syntax_digest(source: bytes) -> str:
    return _parse(source)[0]


@cache
def own_digest(module: str) -> str:
    """A digest of one of this package's modules, and of those that it takes names from."""
    found: dict[str, str] = {}
    waiting = [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name], imports = _parse(Path(str(import_module(name).__file__)).read_bytes())
            waiting += [_own_home(path) for path in imports if _top(path) == OWN_PACKAGE]
    return digest(repr(sorted(found.values())).encode())


def imports_digest(paths: Iterable[str], package: str | None) -> str:
    """A digest of what the user's code in `package` imports by these paths, without running it."""
    found: dict[str, str] = {}
    waiting = list(_absolute(paths, package))
    while waiting:
        if (path := waiting.pop()) in found:
            continue
        found[path] = ""
        specs = list(_specs(path))
        if _top(path) == OWN_PACKAGE:
            found[path] = own_digest(_own_home(path))
        elif specs and (version := installed_version(_top(path))) is not None:
            found[path] = version
        else:
            for spec in specs:
                if spec.origin and Path(spec.origin).is_file():
                    found[spec.name], imports = _parse(Path(spec.origin).read_bytes())
                    waiting += _absolute(imports, spec.parent)
    return digest(repr(sorted(found.items())).encode())


def installed_version(package: str) -> str | None:
    """The version of a top-level package, or None for the user's own code."""
    if package in sys.stdlib_module_names:
        return ""
    spec = top_spec(package)
    return _version_at(package, Path(spec.origin)) if spec and spec.origin else None


def top_spec(package: str) -> ModuleSpec | None:
    """Where an import would find a top-level module."""
    with suppress(ValueError, ImportError):
        return None if package == "__main__" else find_spec(package)
    return None


@cache
def _version_at(package: str, file: Path) -> str | None:
    # Installed code lies among the records that installers keep, wherever that is.
    folder = file.parents[1] if file.stem == "__init__" else file.parent
    if not any(folder.glob("*.dist-info")):
        return None
    with suppress(Exception):
        return str(import_module(package).__version__)
    return str(file.stat().st_mtime)


@lru_cache(maxsize=1024)
def _parse(source: bytes) -> tuple[str, list[str]]:
    """A digest of the syntax, and the dotted path of each name that is imported anywhere in it."""
    try:
        tree = ast.parse(source)
    except SyntaxError, ValueError:
        return digest(source), []
    imports = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            imports += [start + alias.name for alias in node.names]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [line for line in node.body if not _is_docstring(line)]
    return digest(ast.dump(tree).encode()), imports


def _is_docstring(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


def _top(path: str) -> str:
    return path.partition(".")[0]


def _absolute(paths: Iterable[str], package: str | None) -> Iterator[str]:
    for path in paths:
        with suppress(ImportError):
            yield resolve_name(path, package)


def _specs(path: str) -> Iterator[ModuleSpec]:
    """The packages and the module along a dotted path."""
    top, *rest = path.split(".")
    spec = top_spec(top)
    while spec:
        yield spec
        places = spec.submodule_search_locations
        # By its bare name, since the finder would look for a namespace's parent in sys.modules.
        inner = PathFinder.find_spec(rest[0], list(places)) if rest and places else None
        if inner:
            folders = inner.submodule_search_locations
            inner.submodule_search_locations = None if folders is None else list(folders)
            inner.name = f"{spec.name}.{rest.pop(0)}"
        spec = inner


def _own_home(path: str) -> str:
    """The module that defines a name, so that the rest of its folder does not count."""
    *_, spec = _specs(path)
    thing = getattr(import_module(spec.name), path.rpartition(".")[2], None)
    home = getattr(thing, "__module__", "") if spec.name != path else ""
    return home if _top(home) == OWN_PACKAGE else spec.name
