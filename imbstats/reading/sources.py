"""Files and standard input, to one table for each file or sheet."""

import io
import sys
from importlib import import_module
from pathlib import Path

from imbstats.errors import InputError
from imbstats.reading.header import find_table
from imbstats.reading.limits import LIMITS, check_limit
from imbstats.reading.options import ReadOptions
from imbstats.reading.table import Table
from imbstats.reading.text import grid_of_text

STDIN = "standard input"
_COMPRESSIONS = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ": "lzma"}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load(path: Path | None) -> bytes:
    """The bytes of a file, or of standard input."""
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


def tables_in(content: bytes, name: str, options: ReadOptions, notes: list[str]) -> list[Table]:
    """The tables of one file. Its content tells the format, whatever the suffix is."""
    content = _unpacked(content, name)
    label = _stem(name)
    if content.startswith(_WORKBOOKS):
        from imbstats.reading.workbook import sheets_of

        return sheets_of(content, name, label, options, notes)
    if options.get("sheet"):
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    text = _decoded(content, name, options.get("encoding"))
    if not text or text.isspace():
        raise InputError(f"{name} is empty. It needs a header and a row for each data set.")
    from imbstats.reading.frames import is_json, table_of_json

    if is_json(text):
        return [table_of_json(text, name, label, options)]
    return [find_table(grid_of_text(text, name), name, label, options, notes)]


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
        if content.startswith(magic):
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
                f"{name} cannot be read with --encoding {encoding}: {error}."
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
