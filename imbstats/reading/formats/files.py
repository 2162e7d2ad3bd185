"""Files, standard input and objects, to the grids that they hold."""

import glob
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from imbstats.errors import InputError, listed
from imbstats.progress import tracked
from imbstats.reading.formats.grid import Grid
from imbstats.reading.formats.text import grids_of_text
from imbstats.reading.limits import LIMITS, check_limit

STDIN = "standard input"
_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY": "bz2", rb"\xfd7zXZ": "lzma"}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')


class Loaded(NamedTuple):
    """All the tables of an input."""

    grids: list[Grid]
    name: str
    paths: tuple[Path, ...] = ()
    file_hash: str | None = None


def load(source: object, encoding: str | None, sheets: list[str]) -> Loaded:
    """The tables of files, or of an object."""
    if not (files := _files(source)):
        from imbstats.reading.formats.frames import grids_of_object

        grids = grids_of_object(source, "DataFrame")
        return Loaded([replace(grid, file="DataFrame") for grid in grids], "DataFrame")
    digest, grids = sha256(), []
    for name, path in tracked(list(files.items()), "files"):
        content = _bytes_of(path)
        digest.update(content)
        grids += [replace(g, file=_stem(name)) for g in _grids(content, name, encoding, sheets)]
    paths = tuple(path for path in files.values() if path)
    return Loaded(grids, listed(files, most=3), paths, digest.hexdigest())


def _files(source: object) -> dict[str, Path | None]:
    """The files by name, with as many folders as tell them apart; None is standard input."""
    given: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
    if not all(isinstance(item, str | os.PathLike) for item in given):
        return {}
    paths = [None if item == "-" else Path(item) for each in given for item in _expanded(each)]
    parts = [path.absolute().parts if path else (STDIN,) for path in paths]
    names: list[str] = []
    for depth in range(1, max(map(len, parts), default=0) + 1):
        names = ["/".join(own[-depth:]) for own in parts]
        if len(set(names)) == len(names):
            break
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"'{Path(repeated[0]).name}' is given twice. Give each file once.")
    return dict(zip(names, paths, strict=True))


def _expanded(item: str | os.PathLike[str]) -> Sequence[str | os.PathLike[str]]:
    """The files of a pattern such as *.csv, which Windows' shells and Python leave as it is."""
    is_pattern = re.search(r"[*?]", str(item)) and not os.path.exists(item)  # noqa: PTH110
    return (sorted(glob.glob(str(item))) if is_pattern else []) or [item]  # noqa: PTH207


def _bytes_of(path: Path | None) -> bytes:
    if path is None:
        content = sys.stdin.buffer.read(LIMITS["bytes"] + 1)
        check_limit("bytes", len(content), STDIN)
        return content
    try:
        check_limit("bytes", path.stat().st_size, path.name)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"There is no file '{path}'. {_nearest_file(path)}") from None
    except IsADirectoryError:
        raise InputError(f"'{path}' is a folder. Name the files in it: {path / '*.csv'}.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"'{path}' cannot be read: {error}.") from None


def _grids(content: bytes, name: str, encoding: str | None, sheets: list[str]) -> list[Grid]:
    """The tables of one file. Its content tells the format, whatever the suffix is."""
    content = _unpacked(content, name)
    if content.startswith(_WORKBOOKS):
        from imbstats.reading.formats.workbook import grids_of_workbook

        return grids_of_workbook(content, name, sheets)
    if sheets:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    text = _plain(_decoded(content, name, encoding))
    if not text or text.isspace():
        raise InputError(f"{name} is empty. It needs a header and a row for each data set.")
    if _JSON.match(text):
        from imbstats.reading.formats.nested import grids_of_json

        return grids_of_json(text, name)
    return grids_of_text(text, name)


def _plain(text: str) -> str:
    """Text with one kind of line end, and without the colours of a terminal."""
    if "\r" in text:
        text = re.sub(r"\r+\n?", "\n", text) if "\r\r" in text else text.replace("\r\n", "\n")
        text = text.replace("\r", "\n")
    return re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text


def _stem(name: str) -> str:
    path = Path(name)
    bare = name.removesuffix(path.suffix) if path.suffix in (".gz", ".bz2", ".xz") else name
    return bare.removesuffix(Path(bare).suffix)


def _nearest_file(path: Path) -> str:
    import difflib

    try:
        neighbours = [other.name for other in path.parent.iterdir()]
    except OSError:
        neighbours = []
    nearest = difflib.get_close_matches(path.name, neighbours, n=1)
    return f"Did you mean '{path.with_name(nearest[0])}'?" if nearest else "Check the path."


def _unpacked(content: bytes, name: str) -> bytes:
    for magic, module in _COMPRESSIONS.items():
        if re.match(magic, content):
            try:
                with import_module(module).open(io.BytesIO(content)) as stream:
                    # Seeking unpacks without keeping, so a huge file is refused in little memory.
                    size = stream.seek(LIMITS["bytes"] + 1)
                    if size <= LIMITS["bytes"]:
                        stream.seek(0)
                        content = stream.read()
            except Exception as error:  # each of the three modules has errors of its own
                raise InputError(f"{name} cannot be unpacked: {error}. Copy it again.") from None
            check_limit("bytes", size, f"{name}, unpacked,")
    return content


def _decoded(content: bytes, name: str, encoding: str | None) -> str:
    if encoding:
        try:
            text = content.decode(encoding)
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{name} cannot be read with --encoding '{encoding}': {error}."
            ) from None
    else:
        from charset_normalizer import from_bytes

        # A table is unlike prose. With a sample of one character and no limit on its oddness,
        # the library asks only which encoding fits all the bytes.
        best = from_bytes(
            content,
            cp_isolation=["utf_8", "utf_16", "cp1252"],
            steps=1,
            chunk_size=1,
            threshold=100,
        ).best()
        text = "\0" if best is None else str(best)
    if "\0" in text:
        raise InputError(
            f"{name} is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
            "Check it for damage (NUL bytes), save it as CSV, or name its --encoding."
        )
    return text.removeprefix("\ufeff")
