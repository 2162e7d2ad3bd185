"""A user's file as text."""

import io
from pathlib import Path

from charset_normalizer import from_path

from imblearn_core.errors import InputError


def read_text(path: Path) -> str:
    """The file's text, with every line ending in a line feed."""
    try:
        # A table is unlike prose. With a sample of one character and no limit on its oddness,
        # the library asks only which encoding fits all the bytes.
        text = from_path(
            path, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=100
        ).best()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    if text is None or "\0" in str(text):
        raise InputError(f"{path}: not a text file. Save it as CSV in UTF-8.")
    return io.StringIO(str(text), newline=None).read()
