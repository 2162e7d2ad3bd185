"""A family of results: tidy data, and how it prints."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from imbstats.layout import Block, Layout, with_group
from imbstats.render import records
from imbstats.render.output import Output
from imbstats.tidy import Tidy


class PendingLayout(NamedTuple):
    """The printed table of one `by` group. Laying out costs more than testing, so it waits."""

    group: Mapping[str, str]
    lay_out: Callable[[], Layout]


@dataclass(frozen=True, eq=False, repr=False)
class Table(Output):
    """The result of an analysis. It displays itself in a terminal and in a notebook.

    Attributes
    ----------
    name : str
        What it holds, such as "pairwise" or "ranks".
    data : pandas.DataFrame
        One row per result, unrounded.
    """

    name: str
    columns: Tidy
    parts: Sequence[PendingLayout]
    inputs: tuple[Path, ...]
    decisions: Sequence[str]
    found: Sequence[str] = ()

    @cached_property
    def layouts(self) -> list[Layout]:
        """The printed tables, one per `by` group."""
        return [part.lay_out() for part in self.parts]

    @property
    def note(self) -> str:
        """The test, sidedness, alpha, family and direction that made the table."""
        return "\n".join(" ".join([*layout.legend, *layout.notes]) for layout in self.layouts)

    def blocks(self, caption: str | None = None, label: str | None = None) -> list[Block]:
        several = len(self.parts) > 1
        blocks: list[Block] = []
        for number, (part, layout) in enumerate(zip(self.parts, self.layouts, strict=True), 1):
            text = caption or layout.caption
            if part.group and (several or not caption):
                text = with_group(text, part.group)
            numbered = f"{label}-{number}" if label and several else label or ""
            blocks.append(replace(layout, caption=text, label=numbered))
        return blocks

    def content(self) -> dict[str, Any]:
        return {
            "type": "table",
            "name": self.name,
            "caption": self.layouts[0].caption,
            "note": self.note,
            "data": records.rows_of(self.columns),
        }
