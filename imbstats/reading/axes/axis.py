"""The axes of a table, and the reading that gives each a role."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from imbstats.reading.axes.cutting import tuple_in
from imbstats.reading.axes.fields import Field, Records
from imbstats.reading.axes.patterns import REST, parts_of
from imbstats.reading.formats.spelling import Spelling
from imbstats.reading.labels import Labels

ROWS, COLUMNS = "rows", "columns"
OUTER = ("file", "table", "sheet")
Patterns = Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Axis:
    """A column of names, a header row, the files' names, or a part of any of these."""

    name: str
    """What `--role` calls it."""
    labels: Labels
    """A level for each row or, in the header, for each column of scores."""
    kind: str
    """A field's kind, 'header' or 'part'."""
    title: str = ""
    """What the table itself calls it."""
    in_header: bool = False

    @property
    def levels(self) -> list[str]:
        return self.labels.names

    @property
    def is_outer(self) -> bool:
        """Whether it names whole tables, or runs of their rows."""
        return self.kind in (*OUTER, "section")


@dataclass(frozen=True)
class Reading:
    """Each axis's role, what is left out, and how cells are spelled.

    `reasons` says why, under the name of an axis or a column, or under 'AXIS=LEVEL' for rows.
    """

    roles: Mapping[str, str]
    tables: tuple[str, ...] = ()
    """The numbers of the tables that are read, where a file has several."""
    header: str | None = None
    patterns: Patterns = field(default_factory=dict)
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
            "pattern": [f"{axis}={p}" for axis, some in self.patterns.items() for p in some],
            "ignore_column": list(self.ignored_columns),
            "ignore_row": [f"{axis}={level}" for axis, level in self.ignored_rows],
            "statistic": list(filter(None, self.statistics)),
            "missing_mark": list(self.spelling.missing),
            "cell": self.spelling.pattern,
            "decimal": "," if self.spelling.marks[0] == "," else None,
        }
        return {name: value for name, value in stated.items() if value}


def axes_of(
    records: Records, naming: Collection[str], scored: Sequence[Field], patterns: Patterns
) -> dict[str, Axis]:
    """The axes, given which columns hold names and which hold scores."""
    whole = [
        Axis(column.title, column.labels, column.kind, column.header[-1] if column.position else "")
        for column in records.fields
        if column.title in naming
    ]
    headers = [
        column.header if column.header[1:] else tuple_in(*column.header) for column in scored
    ]
    depth = max(map(len, headers), default=0)
    for row, title in enumerate((("",) * depth + records.header_names)[-depth:][:depth]):
        labels = Labels.of([header[row] if row < len(header) else "" for header in headers])
        whole.append(
            Axis(f"{COLUMNS}{row + 1 if depth > 1 else ''}", labels, "header", title, True)
        )
    return {part.name: part for axis in whole for part in _split(axis, patterns.get(axis.name))}


def _split(axis: Axis, patterns: Sequence[str] | None) -> list[Axis]:
    if not patterns:
        return [axis]
    parts = parts_of(axis.levels, patterns)
    keys = dict.fromkeys([REST, *(key for name in parts for key in name)])
    labels = {key: axis.labels.renamed([name.get(key, "") for name in parts]) for key in keys}
    return [replace(axis, labels=labels.pop(REST))] + [
        Axis(f"{axis.name}.{key}", part, "part", key, axis.in_header)
        for key, part in labels.items()
    ]
