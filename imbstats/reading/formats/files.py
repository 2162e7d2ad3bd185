"""Files, standard input and objects, to the grids that they hold."""

import glob
import io
import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple
lazy import difflib

lazy from charset_normalizer import from_bytes

from imbstats.errors import InputError, listed
from imbstats.progress import tracked
from imbstats.reading.formats.grid import Grid
from imbstats.reading.formats.text import grids_of_text
from imbstats.reading.limits import LIMITS, check_limit
lazy from imbstats.reading.formats.frames import grid_of_frame
lazy from imbstats.reading.formats.nested import grid_of_nested
lazy from imbstats.reading.formats.workbook import grids_of_workbook

STDIN, FRAME = "standard input", "DataFrame"
_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Loaded(NamedTuple):
    """All the tables of an input."""

    grids: list[Grid]
    name: str = FRAME
    paths: tuple[Path, ...] = ()
    file_hash: str | None = None


def load(source: Any, encoding: str | None, sheets: list[str]) -> Loaded:
    """The tables of files, or of an object."""
    given = source if isinstance(source, list | tuple) else [source]
    if not given or not all(isinstance(item, str | os.PathLike) for item in given):
        is_nested = isinstance(source, Mapping | list | tuple)
        grid = grid_of_nested(source, FRAME, "frame") if is_nested else grid_of_frame(source, FRAME)
        return Loaded([grid])
    files, digest, grids = _files(given), sha256(), []
    for name, path in tracked(list(files.items()), "files"):
        digest.update(content := _bytes_of(path))
        stem = re.sub(r"(?<=[^/])\.[^./]+(\.gz|\.bz2|\.xz)?$", "", name)
        grids += [replace(grid, file=stem) for grid in _grids(content, name, encoding, sheets)]
    paths = tuple(filter(None, files.values()))
    return Loaded(grids, listed(files, most=3), paths, digest.hexdigest())


def _files(given: Sequence[Any]) -> dict[str, Path | None]:
    """The files by name, with as many folders as tell them apart; None is standard input."""
    paths = [None if item == "-" else Path(item) for each in given for item in _expanded(each)]
    parts = [path.absolute().parts if path else (STDIN,) for path in paths]
    for depth in range(1, max(map(len, parts)) + 1):
        names = ["/".join(part[-depth:]) for part in parts]
        if len(set(names)) == len(names):
            return dict(zip(names, paths, strict=True))
    raise InputError(f"'{max(parts, key=parts.count)[-1]}' is given twice. Give each file once.")


def _expanded(item: str | os.PathLike[str]) -> Sequence[str | os.PathLike[str]]:
    """The files of a pattern such as *.csv, which Windows' shells and Python leave as it is."""
    is_pattern = re.search(r"[*?]", str(item)) and not os.path.exists(item)  # noqa: PTH110
    return (sorted(glob.glob(str(item))) if is_pattern else []) or [item]  # noqa: PTH207


def _bytes_of(path: Path | None) -> bytes:
    if path is None:
        return sys.stdin.buffer.read(LIMITS["bytes"] + 1)
    try:
        check_limit("bytes", path.stat().st_size, path.name)
        return path.read_bytes()
    except FileNotFoundError:
        nearest = difflib.get_close_matches(path.name, [p.name for p in path.parent.glob("*")], 1)
        hint = f"Did you mean '{path.with_name(nearest[0])}'?" if nearest else "Check the path."
        raise InputError(f"There is no file '{path}'. {hint}") from None
    except IsADirectoryError:
        raise InputError(f"'{path}' is a folder. Name the files in it: {path / '*.csv'}.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"'{path}' cannot be read: {error}.") from None


def _grids(content: bytes, name: str, encoding: str | None, sheets: list[str]) -> list[Grid]:
    """The tables of one file. Its content tells the format, whatever the suffix is."""
    check_limit("bytes", len(content), name)
    for magic, module in _COMPRESSIONS.items():
        content = _unpacked(content, module, name) if re.match(magic, content) else content
    if content.startswith(_WORKBOOKS):
        return grids_of_workbook(content, name, sheets)
    if sheets:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    return grids_of_text(_decoded(content, name, encoding), name)


def _unpacked(content: bytes, module: str, name: str) -> bytes:
    try:
        with import_module(module).open(io.BytesIO(content)) as stream:
            # Seeking unpacks without keeping, so a huge file is refused in little memory.
            check_limit("bytes", stream.seek(LIMITS["bytes"] + 1), f"{name}, unpacked,")
            stream.seek(0)
            return bytes(stream.read())
    except InputError:
        raise
    except Exception as error:  # each of the three modules has errors of its own
        raise InputError(f"{name} cannot be unpacked: {error}. Copy it again.") from None


def _decoded(content: bytes, name: str, encoding: str | None) -> str:
    # A table is unlike prose. With a sample of one character and no limit on its oddness, the
    # library asks only which encoding fits all the bytes.
    usual: Any = {"cp_isolation": _ENCODINGS, "steps": 1, "chunk_size": 1, "threshold": 100}
    try:
        text = content.decode(encoding) if encoding else from_bytes(content, **usual).best()
    except (LookupError, ValueError) as error:
        raise InputError(f"{name} cannot be read with --encoding '{encoding}': {error}.") from None
    if text is None or "\0" in str(text):
        raise InputError(
            f"{name} is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
            "Check it for damage (NUL bytes), save it as CSV, or name its --encoding."
        )
    return str(text).removeprefix("\ufeff")
