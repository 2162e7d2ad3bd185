"""What a file's columns are for, where the file itself does not say."""

import logging
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from imblearn_core.errors import unknown

_log = logging.getLogger(__name__)
_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|index|unnamed: \d+)|.*[a-z](Id|ID)")


class Roles(NamedTuple):
    """The keywords of `load_dataset` that name columns."""

    target: str | None = None
    nominal: Collection[str] = ()
    ignore: Collection[str] | None = None

    def check(self, path: Path, names: Collection[str]) -> None:
        for name in [*self.nominal, *(self.ignore or ()), *filter(None, [self.target])]:
            if name not in names:
                raise unknown(f"column of {path}", name, names)

    def left_out(self, path: Path, identifiers: Iterable[str]) -> Collection[str]:
        """The columns in `ignore` or, without it, those that only identify rows.

        In a file sorted by class, a row's number would give its class away.
        """
        if self.ignore is not None:
            return self.ignore
        names = [name for name in identifiers if name != self.target and name not in self.nominal]
        if names:
            _log.info(
                "%s: leaving out %s, taken to identify rows. Choose otherwise with 'ignore'.",
                path.name,
                ", ".join(map(repr, names)),
            )
        return names


def is_identifier_name(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None
