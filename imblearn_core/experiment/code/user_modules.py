"""The user's modules beside a study file."""

import pkgutil
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from importlib import invalidate_caches
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, Self

from imblearn_core.errors import InputError, reason
from imblearn_core.experiment.code.source import OWN_PACKAGE, digest, syntax_digest, top_spec


@dataclass(frozen=True)
class UserModules:
    """The sources as they were when the study was read, by their paths from its folder.

    They travel with the study, so a run uses the code that its checkpoint records, also on another
    machine or after an edit.
    """

    folder: str = ""
    sources: Mapping[str, bytes] = field(default_factory=dict)
    _loaded: dict[str, ModuleType] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder, self.sources)

    @classmethod
    def beside(cls, study_file: Path) -> Self:
        """Every module and package there, and each plain folder that they or the study name."""
        folder = study_file.absolute().parent
        waiting = [path for path in sorted(folder.iterdir()) if _is_found_here(path)]
        if any(folder.glob("*.dist-info")):  # its packages were installed there
            waiting = [path for path in waiting if not path.is_dir()]
        sources: dict[str, bytes] = {}
        code = study_file.read_bytes()
        while taken := [path for path in waiting if _holds_modules(path, code)]:
            for path in taken:
                waiting.remove(path)
                for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
                    with suppress(OSError):
                        sources[file.relative_to(folder).as_posix()] = file.read_bytes()
            code = b"\n".join(sources.values())
        return cls(str(folder), sources)

    @property
    def digest(self) -> str:
        parts = sorted((name, syntax_digest(source)) for name, source in self.sources.items())
        return digest(repr(parts).encode())

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Let the modules be imported. Each study has its own copies, hidden outside this block."""
        if not self.folder:
            yield
            return
        with ExitStack() as undo:
            if self._are_unchanged():
                sys.path.append(place := self.folder)
            else:
                sys.path.insert(0, place := self._write(undo.enter_context(TemporaryDirectory())))
            undo.callback(sys.path.remove, place)
            undo.callback(sys.modules.update, self._take_out())
            undo.callback(lambda: self._loaded.update(self._take_out()))
            sys.modules.update(self._loaded)
            # Python trusts cached bytecode by the second and the size, which a quick edit can keep.
            undo.callback(setattr, sys, "dont_write_bytecode", sys.dont_write_bytecode)
            sys.dont_write_bytecode = True
            invalidate_caches()
            yield

    def _are_unchanged(self) -> bool:
        with suppress(OSError):
            return all(Path(self.folder, n).read_bytes() == s for n, s in self.sources.items())
        return False

    def _write(self, folder: str) -> str:
        for name, source in self.sources.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(source)
        return folder

    def _take_out(self) -> dict[str, ModuleType]:
        tops = {name.partition("/")[0].removesuffix(".py") for name in self.sources}
        loaded = [name for name in list(sys.modules) if name.partition(".")[0] in tops]
        return {name: sys.modules.pop(name) for name in loaded}


def _is_found_here(path: Path) -> bool:
    """Whether an import of its name would lead to `path`. Installed packages come first."""
    name = path.name.removesuffix(".py")
    if not name.isidentifier() or name in (OWN_PACKAGE, "imbstats", "__main__", "__pycache__"):
        return False
    spec = top_spec(name)
    if spec is None or spec.origin is None:
        return True
    return path.resolve() in (origin := Path(spec.origin).resolve(), origin.parent)


def _holds_modules(path: Path, code: bytes) -> bool:
    with suppress(OSError):
        if not path.is_dir():
            return path.suffix == ".py"
        # Any other folder can be imported too, but may as well be a huge one of data.
        name = re.escape(path.name.encode())
        named = re.search(rb"""(from|import)\s+%b\b|["']%b[.:]""" % (name, name), code)
        return (path / "__init__.py").is_file() or bool(named)
    return False


def import_callable(path: str) -> Any:
    try:
        found = pkgutil.resolve_name(path)
    except Exception as error:
        raise InputError(f"cannot import {path}. {reason(error)}") from error
    if not callable(found):
        raise InputError(f"{path} is not a class or a function.")
    return found
