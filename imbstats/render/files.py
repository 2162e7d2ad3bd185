"""Writing output so that no one's work is replaced, and a failure leaves every file as it was."""

import os
import stat
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from imbstats.errors import InputError, listed
from imbstats.render.seals import seal_of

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
    broken one, unless it is forced. An input is never replaced.
    """
    drafts: dict[Path, Path] = {}
    with _WRITING:
        try:
            for path, content in contents.items():
                _check_target(path, content, inputs, force)
            for path, content in contents.items():
                if not is_stream(path):
                    drafts[path] = path.resolve().with_name(f".imbstats-{os.urandom(8).hex()}.part")
                    _write_draft(drafts[path], content, path)
            for path, content in contents.items():
                if path in drafts:
                    drafts[path].replace(path.resolve())
                else:
                    with path.open("ab") as stream:
                        stream.write(content)
        except OSError as error:
            raise InputError(
                f"Cannot write '{path}': {error.strerror}. Choose another place."
            ) from error
        finally:
            for draft in drafts.values():
                with suppress(OSError):
                    draft.unlink()
    return list(contents)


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
    except (AttributeError, OSError, ValueError):  # Closed, not a file, or no such path.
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
    if old is None:
        return "exists and lacks the seal that imbstats puts on a report" if new else ""
    if not old.is_intact:
        return "was changed after imbstats wrote it"
    return "belongs to another report" if old.owner != (new and new.owner) else ""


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
