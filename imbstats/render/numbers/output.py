"""The result of `numbers`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from imbstats.errors import InputError, check_choice
from imbstats.layout import (
    NAMED_BY,
    Block,
    Cell,
    Column,
    Layout,
    Listing,
    Printed,
    RowGroup,
    group_title,
)
from imbstats.render import seals
from imbstats.render.document import Document
from imbstats.render.formats import FORMATS, Format
from imbstats.render.output import Output
from imbstats.render.records import rows_of
from imbstats.tidy import Tidy, stacked, with_leading

MOST_TERMINAL_ROWS = 12
NUMBER_FORMATS = (
    Format("latex", (".tex",), seals.in_tex, ("label", "raw_latex"), module="numbers.latex"),
    Format("typst", (".typ",), seals.last_line(b"// %s"), (), module="numbers.typst"),
    Format("quarto", (".yml", ".yaml"), seals.last_line(b"# %s"), (), module="numbers.quarto"),
    FORMATS["text"]._replace(takes=("width",)),
    *(FORMATS[name]._replace(takes=()) for name in ("markdown", "html", "json")),
    FORMATS["csv"],
)


@dataclass(frozen=True, eq=False, repr=False)
class Numbers(Output):
    """The result of `numbers`: every figure of a report, by name.

    Attributes
    ----------
    data : pandas.DataFrame
        A row per number, with its unrounded `value` and its `text` in the report.
    """

    listings: Sequence[Listing]
    inputs: tuple[Path, ...]
    decisions: Sequence[str]
    found: Sequence[str] = ()

    is_report = True
    formats = {each.name: each for each in NUMBER_FORMATS}  # noqa: RUF012

    def text(self, quantity: str, *names: str, group: str = "") -> str:
        """A number as the report prints it, by the names that its macro takes."""
        check_choice(
            "group", group, list(dict.fromkeys(each.group_key() for each in self.listings))
        )
        listings = [each for each in self.listings if each.group_key() == group]
        check_choice("quantity", quantity, [name for each in listings for name in each.quantities])
        for listing in listings:
            if quantity in listing.quantities and names in listing.rows:
                entry = listing.quantities[quantity][listing.rows.index(names)]
                if entry is not None:
                    return entry.text
        raise InputError(f"The report has no {quantity} for {list(names)}. See `data` for all.")

    @cached_property
    def columns(self) -> Tidy:  # type: ignore[override]
        return stacked([with_leading(each.group, _tidy(each)) for each in self.listings])

    def blocks(self, caption: str | None = None, label: str | None = None) -> list[Block]:
        return [_layout(listing) for listing in self.listings]

    def content(self) -> dict[str, Any]:
        return {"type": "numbers", "notes": list(self.decisions), "data": rows_of(self.columns)}


def listings_of(document: Document) -> Sequence[Listing]:
    assert isinstance(document.result, Numbers)  # No other result has these formats.
    return document.result.listings


def nested(entries: Iterable[tuple[Sequence[str], Printed]]) -> dict[str, Any]:
    """Dictionaries within dictionaries, with each entry at the end of its path of keys."""
    tree: dict[str, Any] = {}
    for (*path, last), entry in entries:
        branch = tree
        for key in path:
            branch = branch.setdefault(key, {})
        branch[last] = entry
    return tree


def _tidy(listing: Listing) -> Mapping[str, Any]:
    quantities, rows, entries = zip(*listing.entries(), strict=True)
    names = dict(zip(NAMED_BY[listing.kind], zip(*rows, strict=True), strict=True))
    return {
        "kind": listing.kind,
        "quantity": quantities,
        **{role: names.get(role, "") for role in ("method", "against", "dataset", "test")},
        "value": [np.nan if isinstance(each.value, str) else float(each.value) for each in entries],
        "text": [each.text for each in entries],
    }


def _layout(listing: Listing) -> Layout:
    """A table to look names up in, under the macro that reads it."""
    roles = NAMED_BY[listing.kind]
    option = f"[{listing.group_key()}]" if listing.group else ""
    arguments = "".join(f"{{{name.upper()}}}" for name in ("quantity", *roles))
    caption = rf"\imb{listing.kind}{option}{arguments}"
    if listing.group:
        caption += f" ({group_title(listing.group)})"
    if not roles:
        rows = [[Cell(name), Cell(entry.text)] for name, _, entry in listing.entries()]
        columns = [Column("quantity", "stub"), Column("value", "text")]
        return Layout(caption, columns, [RowGroup("", rows)])
    columns = [*(Column(role, "stub") for role in roles), *map(Column, listing.quantities)]
    rows = [
        [*map(Cell, names), *(Cell(entry.text if entry else "") for entry in entries)]
        for names, entries in listing.by_row()
    ]
    return Layout(caption, columns, [RowGroup("", rows)], most_terminal_rows=MOST_TERMINAL_ROWS)
