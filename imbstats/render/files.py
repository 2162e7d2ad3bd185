"""Writing output so that no one's work is replaced, and a failure leaves every file as it was."""

import os
import stat
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import filterfalse
from pathlib import Path

from imbstats.errors import InputError, listed
from imbstats.render.seals import seal_of

_LATEX_DOCUMENT = rb"\begin{document}"
_WRITING = threading.Lock()
"""Two threads that save one report must not each win some of its files."""


def format_of(path: Path, formats: Mapping[str, str]) -> str:
    """The format that a file's suffix stands for."""
    if path.suffix.lower() not in formats:
        raise InputError(
            f"The name '{path}' does not tell the format. End it with one of {listed(formats)}."
        )
    return formats[path.suffix.lower()]


def write_all(
    contents: Mapping[Path, bytes], inputs: Sequence[Path] = (), force: bool = False
) -> list[Path]:
    """Write every file beside its place first, and move them in only when all are whole.

    Sealed content replaces only a file with an intact seal, and nothing replaces a file with a
    broken one, unless it is forced. An input is never replaced. If a move fails, those before it
    are undone.
    """
    with _WRITING, ExitStack() as cleanup:
        for path, content in contents.items():
            with _naming(path):
                _check_target(path, content, inputs, force)
        drafts, spares = {}, {}
        for path in filterfalse(is_stream, contents):
            with _naming(path):
                drafts[path] = _draft(path, contents[path], cleanup)
                # A single move is whole or not at all. Several need something to go back to.
                if len(contents) > 1 and path.exists():
                    spares[path] = _draft(path, path.read_bytes(), cleanup)
                    os.utime(spares[path], ns=(path.stat().st_atime_ns, path.stat().st_mtime_ns))
        with ExitStack() as undo:
            for path, draft in drafts.items():
                with _naming(path):
                    draft.replace(path.resolve())
                undo.callback(_put_back, path, spares.get(path))
            for path in contents.keys() - drafts.keys():
                with _naming(path), path.open("ab") as stream:
                    stream.write(contents[path])
            undo.pop_all()
    return list(contents)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write '{path}': {error.strerror}. Choose another place."
        ) from error


def _draft(target: Path, content: bytes, cleanup: ExitStack) -> Path:
    draft = target.resolve().with_name(f".imbstats-{os.urandom(8).hex()}.part")
    cleanup.callback(_remove, draft)
    _write_draft(draft, content, target)
    return draft


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _put_back(path: Path, spare: Path | None) -> None:
    with _naming(path):
        if spare is None:
            path.resolve().unlink()
        else:
            spare.replace(path.resolve())


def is_stream(path: Path) -> bool:
    """A device, a pipe or an open descriptor such as /dev/stdout: added to, never replaced."""
    with suppress(OSError):
        if path.exists():
            link = path.parent / path.readlink() if path.is_symlink() else path
            folders = (each.parent.resolve() for each in (path, link))
            is_descriptor = any(
                each.name == "fd" and each.parts[1] in ("dev", "proc") for each in folders
            )
            return is_descriptor or not (path.is_file() or path.is_dir())
    return False


def is_open_as(path: Path, stream: object) -> bool:
    """Whether a standard stream leads to this very file."""
    try:
        return os.path.samestat(path.stat(), os.fstat(stream.fileno()))  # type: ignore[attr-defined]
    except AttributeError, OSError, ValueError:  # Closed, not a file, or no such path.
        return False


def _check_target(path: Path, content: bytes, inputs: Sequence[Path], force: bool) -> None:
    if path.is_dir():
        raise InputError(f"'{path}' is a folder. Name a file.")
    if not path.is_file():
        return
    is_input = any(source.exists() and path.samefile(source) for source in inputs)
    if is_input or is_open_as(path, sys.stdin):
        raise InputError(f"'{path}' is an input file and is never overwritten. Name another file.")
    if not force and not is_stream(path) and (objection := _objection(path, content)):
        raise InputError(
            f"'{path}' {objection}, so nothing was written. Choose another name, or replace it "
            "with --force."
        )


def _objection(path: Path, content: bytes) -> str:
    """Why this file may hold someone's work."""
    if not os.access(path, os.W_OK):
        return "is read-only"
    present = path.read_bytes()
    if present in (b"", content):
        return ""
    old, new = seal_of(present), seal_of(content)
    if old is None and new:
        return "exists and lacks the seal of imbstats"
    if old is None:  # A table is meant to be input into a paper, not to take its place.
        is_paper = _LATEX_DOCUMENT in present and _LATEX_DOCUMENT not in content
        return "holds a whole LaTeX document" if is_paper else ""
    if not old.is_intact:
        return "was changed after imbstats wrote it"
    return "belongs to another report or plot" if old.owner != (new and new.owner) else ""


def _write_draft(draft: Path, content: bytes, target: Path) -> None:
    """The draft takes the permissions of the file that it replaces before it holds anything."""
    with draft.open("xb") as file:
        if target.exists():
            present = target.stat()
            if hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(draft, present.st_uid, present.st_gid)
            draft.chmod(stat.S_IMODE(present.st_mode))
        file.write(content)
