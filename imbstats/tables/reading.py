"""A reading as printed tables: a corner of the input, and each axis's role."""

from imbstats.layout import Cell, Column, Layout, RowGroup
from imbstats.reading import Guess, Reading, scored_fields

SHOWN_ROWS, SHOWN_COLUMNS, WIDEST_CELL = 4, 6, 14


def corner_layout(guessed: Guess, name: str) -> Layout:
    """The first rows and columns, each under its role."""
    records, reading = guessed.chosen.records, guessed.reading
    scored = scored_fields(records, reading)
    fields = [f for f in records.fields if f not in scored][: SHOWN_COLUMNS - 3] + scored
    fields = fields[:SHOWN_COLUMNS]
    roles = ["scores" if f in scored else reading.roles.get(f.title, "ignore") for f in fields]
    rows = [
        [Cell(_short(field.cells.name(row))) for field in fields]
        for row in range(min(SHOWN_ROWS, len(records.lines)))
    ]
    columns = [Column(_short(f.title), "text", role) for f, role in zip(fields, roles, strict=True)]
    size = f"{len(records.lines):,} rows and {len(records.fields):,} columns"
    return Layout(f"A corner of {name}, which has {size}.", columns, [RowGroup("", rows)])


def roles_of(reading: Reading) -> dict[str, list[str]]:
    """Each axis with its role, and all that is left out, with the reasons."""
    left_out = [*reading.ignored_columns, *map("=".join, reading.ignored_rows)]
    roles = {**reading.roles, **dict.fromkeys(left_out, "left out")}
    reasons = [reading.reasons.get(name, "").partition(":")[0] for name in roles]
    return {"axis": list(roles), "role": list(roles.values()), "reason": reasons}


def roles_layout(roles: dict[str, list[str]]) -> Layout:
    columns = [Column("Axis", "stub"), Column("Role", "text"), Column("Reason", "text")]
    rows = [list(map(Cell, row)) for row in zip(*roles.values(), strict=True)]
    return Layout("What each axis holds.", columns, [RowGroup("", rows)])


def _short(text: str) -> str:
    return text if len(text) <= WIDEST_CELL else f"{text[: WIDEST_CELL - 3]}..."
