"""The record of what a build wrote. A table, a CSV file or a PNG has no seal to show an edit."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

HEADER = "# What 'imbstats build' wrote, by which it knows a hand edit. Keep it with the outputs.\n"
ENTRY = re.compile(r"^([0-9a-f]{64})  (.+)$", re.MULTILINE)


def digest_of(content: bytes) -> str:
    # Git may change the line ends of a checkout, which is not an edit.
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


@dataclass(frozen=True)
class Lock:
    """Digests with their files. After a merge one file may have two, and both count."""

    path: Path
    entries: frozenset[tuple[str, str]]

    @classmethod
    def beside(cls, plan: Path) -> Lock:
        path, text = plan.with_name(f"{plan.name}.lock"), ""
        with suppress(OSError):  # Without it, no file that differs is replaced unless forced.
            text = path.read_text("utf-8", errors="replace")
        return cls(path, frozenset(ENTRY.findall(text)))

    def is_foreign(self) -> bool:
        """Whether a file of the lock's name holds something else."""
        return not self.entries and self.path.is_file() and self.path.stat().st_size > 0

    def knows(self, path: Path, content: bytes) -> bool:
        return (digest_of(content), self._name(path)) in self.entries

    def content_for(self, contents: Mapping[Path, bytes]) -> bytes:
        named = sorted((self._name(path), digest_of(data)) for path, data in contents.items())
        return (HEADER + "".join(f"{digest}  {name}\n" for name, digest in named)).encode()

    def left_behind(self, paths: Iterable[Path]) -> list[Path]:
        """The files of the last build that are not among these, and that a paper may still use."""
        names = {name for _, name in self.entries} - set(map(self._name, paths))
        return [path for name in sorted(names) if (path := self.path.parent / name).exists()]

    def _name(self, path: Path) -> str:
        with suppress(ValueError):  # It is on another drive.
            path = Path(os.path.relpath(path, self.path.parent))
        return path.as_posix()
