"""The mark by which imbstats knows a file that it wrote and that nobody has changed since.

A seal is a comment with the file's own digest, so it survives copying and version control.
"""

import re
import zlib
from collections.abc import Callable
from typing import NamedTuple
lazy from hashlib import sha256

Placement = Callable[[bytes, bytes], bytes]
"""Puts a seal into a file's content, where no reader of that format minds it."""

DIGITS = 16
BLANK = b"0" * DIGITS
SEAL = re.compile(rb"imbstats seal ([0-9a-f]{%d})( of [0-9a-f]{8})?" % DIGITS)
PNG_END = b"\0\0\0\0IEND\xaeB`\x82"


class Seal(NamedTuple):
    is_intact: bool
    owner: bytes | None
    """Stands for the report or the plot that a figure belongs to."""


def last_line(pattern: bytes) -> Placement:
    return lambda content, seal: content.removesuffix(b"\n") + b"\n" + pattern % seal + b"\n"


in_tex = last_line(b"%% %s")
in_markup = last_line(b"\n<!-- %s -->")


def in_json(content: bytes, seal: bytes) -> bytes:
    return content.rstrip().removesuffix(b"}").rstrip() + b',\n "seal": "%s"\n}\n' % seal


def in_pdf(content: bytes, seal: bytes) -> bytes:
    """Before the last pointer, so that no offset moves and the file still ends as it must."""
    body, keyword, end = content.rpartition(b"startxref")
    return body + b"%% %s\n" % seal + keyword + end


def in_zip(content: bytes, seal: bytes) -> bytes:
    """As the archive's comment, whose length is the last field of an archive without one."""
    return content[:-2] + len(seal).to_bytes(2, "little") + seal


def in_png(content: bytes, seal: bytes) -> bytes:
    """As a comment, in the last chunk before the end."""
    text = b"Comment\0" + seal
    chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
    return content.removesuffix(PNG_END) + chunk + PNG_END


def sealed_figure(content: bytes, file_format: str, owner: str) -> bytes:
    """A figure whose name imbstats chose, after the file `owner` that the user named."""
    return sealed(content, {"pdf": in_pdf, "svg": in_markup, "png": in_png}[file_format], owner)


def sealed(content: bytes, place: Placement, owner: str = "") -> bytes:
    """The content with its seal.

    >>> page = sealed(b"Text.", in_tex)
    >>> seal_of(page).is_intact, seal_of(page.replace(b"Text", b"Edit")).is_intact
    (True, False)
    """
    ending = b" of %s" % checksum(owner).encode() if owner else b""
    blank = place(content, b"imbstats seal " + BLANK + ending)
    return place(content, b"imbstats seal " + _digest(blank) + ending)


def seal_of(content: bytes) -> Seal | None:
    match = SEAL.match(content, max(content.rfind(b"imbstats seal "), 0))
    if match is None:
        return None
    blank = content[: match.start(1)] + BLANK + content[match.end(1) :]
    return Seal(_digest(blank) == match[1], match[2])


def checksum(name: str) -> str:
    return f"{zlib.crc32(name.encode(errors='replace')):08x}"


def _digest(content: bytes) -> bytes:
    if content.endswith(PNG_END):  # The checksum of the seal's chunk changes with the digest.
        content = content[: -len(PNG_END) - 4]
    # Git may change the line ends of a checkout, which is not an edit.
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:DIGITS].encode()
