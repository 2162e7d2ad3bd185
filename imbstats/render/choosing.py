"""The columns that a user chose, in the order given."""

from collections.abc import Sequence

from imbstats.errors import InputError, listed, unknown_name
from imbstats.layout import Block, Column, Layout


def with_chosen_columns(blocks: Sequence[Block], names: Sequence[str]) -> list[Block]:
    """Each table that has all these columns keeps only them, after those that name its rows."""
    layouts = [block for block in blocks if isinstance(block, Layout)]
    for name in names:
        if not any(_places(layout, name) for layout in layouts):
            columns = (column for layout in layouts for column in layout.columns)
            raise unknown_name("column", name, (each.spanner or each.title for each in columns))
    chosen = [_chosen(block, names) if isinstance(block, Layout) else None for block in blocks]
    if not any(chosen):
        raise InputError(f"No one table has the columns {listed(names)}. Choose from one table.")
    return [cut or block for cut, block in zip(chosen, blocks, strict=True)]


def _chosen(layout: Layout, names: Sequence[str]) -> Layout | None:
    places = [_places(layout, name) for name in names]
    if not all(places):
        return None
    stubs = [j for j, column in enumerate(layout.columns) if column.kind == "stub"]
    return layout.with_columns(
        list(dict.fromkeys([*stubs, *(j for found in places for j in found)]))
    )


def _places(layout: Layout, name: str) -> list[int]:
    """An exact name wins over one in another letter case."""
    known = list(enumerate(map(_names, layout.columns)))
    exact = [j for j, names in known if name in names]
    return exact or [j for j, names in known if name.casefold() in map(str.casefold, names)]


def _names(column: Column) -> set[str]:
    return {column.title, column.spanner, f"{column.spanner}/{column.title}", *column.keys} - {""}
