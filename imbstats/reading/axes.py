"""The axes of a table. Each score has a level on every one, whatever the layout is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from imbstats.reading.fields import Field
from imbstats.reading.labels import Labels
from imbstats.reading.patterns import REST, parts_of
from imbstats.reading.records import Records, tuple_in

ROWS, COLUMNS = "rows", "columns"


@dataclass(frozen=True, eq=False)
class Axis:
    """A column of names, a header row, the files' names, or a part of any of these."""

    name: str
    """What `--role` calls it."""
    labels: Labels
    """A level for each row or, in the header, for each column of scores."""
    in_header: bool = False
    title: str = ""
    """What the table itself calls it."""
    field: Field | None = None
    """The column that it is the whole of."""

    @property
    def levels(self) -> list[str]:
        return self.labels.names

    @property
    def kind(self) -> str:
        if self.field:
            return self.field.kind
        return "header" if self.in_header and "." not in self.name else "part"


def axes_of(
    records: Records,
    naming: Collection[str],
    scored: Sequence[Field],
    patterns: Mapping[str, Sequence[str]],
) -> dict[str, Axis]:
    """The axes, given which columns hold names and which hold scores."""
    whole = [
        Axis(field.title, field.labels, title=field.header[-1] * bool(field.position), field=field)
        for field in records.fields
        if field.title in naming
    ]
    axes = {}
    for axis in [*whole, *header_axes(records, scored)]:
        for part in _split(axis, patterns[axis.name]) if axis.name in patterns else [axis]:
            axes[part.name] = part
    return axes


def header_axes(records: Records, scored: Sequence[Field]) -> list[Axis]:
    """One axis for each header row, the top one first."""
    headers = [f.header if f.header[1:] else tuple_in(f.header[0]) for f in scored]
    depth = max(map(len, headers), default=0)
    names = ("",) * depth + records.header_names
    return [
        Axis(
            COLUMNS + str(row + 1) * (depth > 1),
            Labels.of([(*header, *[""] * depth)[row] for header in headers]),
            in_header=True,
            title=names[row - depth],
        )
        for row in range(depth)
    ]


def _split(axis: Axis, patterns: Sequence[str]) -> list[Axis]:
    parts = parts_of(axis.levels, patterns)
    axes = []
    for field in dict.fromkeys([REST, *(field for own in parts for field in own)]):
        labels = axis.labels.renamed([own.get(field, "") for own in parts])
        if field == REST:
            axes.append(replace(axis, labels=labels))
        else:
            axes.append(Axis(f"{axis.name}.{field}", labels, axis.in_header, field))
    return axes
