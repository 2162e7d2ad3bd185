"""The reading of a table: everything that was stated or guessed about it, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from imbstats.reading.formats.cells import Spelling


@dataclass(frozen=True)
class Reading:
    """Each axis's role, what is left out, and how cells are spelled.

    `reasons` says why, under the name of an axis or a column, or under 'AXIS=LEVEL' for rows.
    """

    roles: Mapping[str, str]
    tables: tuple[str, ...] = ()
    """The numbers of the tables that are read, where a file has several."""
    header: str | None = None
    patterns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    ignored_columns: tuple[str, ...] = ()
    ignored_rows: tuple[tuple[str, str], ...] = ()
    """Each is an axis and a level."""
    statistics: tuple[str, ...] = ()
    """The levels of the statistic that are scores. A metric takes the first that it has."""
    meanings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What levels stand for: a split's usual name, 'spread' or, of a status, a failure's word."""
    spelling: Spelling = field(default_factory=Spelling)
    reasons: Mapping[str, str] = field(default_factory=dict)

    def keywords(self) -> dict[str, Any]:
        """The keywords that give this reading with nothing guessed."""
        stated = {
            "plain": True,
            "table": list(self.tables),
            "header": self.header,
            "role": [f"{axis}={role}" for axis, role in self.roles.items()],
            "pattern": [f"{axis}={each}" for axis, own in self.patterns.items() for each in own],
            "ignore_column": list(self.ignored_columns),
            "ignore_row": [f"{axis}={level}" for axis, level in self.ignored_rows],
            "statistic": list(filter(None, self.statistics)),
            "missing_mark": list(self.spelling.missing),
            "cell": self.spelling.pattern,
            "decimal": "," if self.spelling.marks[0] == "," else None,
        }
        return {name: value for name, value in stated.items() if value}
