"""A results section: tables, figures and paragraphs in order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from imbstats import plots
from imbstats.errors import check_choice
from imbstats.layout import Block, Figure, Heading, Paragraph
from imbstats.render.output import Output
from imbstats.render.records import rows_of
from imbstats.render.table import Table
from imbstats.tidy import Tidy

Item = Table | Figure | Heading | Paragraph
JSON_FORMAT_VERSION = 1
REST = "A file or a pipe gets the whole report."


@dataclass(frozen=True, eq=False, repr=False)
class Report(Output):
    """The result of `compare`: a sequence of tables, figures and paragraphs.

    Attributes
    ----------
    data : pandas.DataFrame
        Every comparison of the family, unrounded, also those that the tables do not print.
    provenance : mapping
        The version, the options, and the name and hash of the input.
    """

    title: str
    items: Sequence[Item]
    columns: Tidy
    provenance: Mapping[str, Any]
    inputs: tuple[Path, ...]
    decisions: Sequence[str]
    found: Sequence[str] = ()
    unprinted: frozenset[str] = frozenset()
    """The names of tables that are data alone, unless they are asked for."""

    is_report = True

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> Item:
        return self.items[index]

    @property
    def tables(self) -> list[Table]:
        """The tables, in order."""
        return [item for item in self if isinstance(item, Table)]

    @property
    def findings(self) -> str:
        """The verdict in words; a line per `by` group."""
        paragraphs = (item for item in self if isinstance(item, Paragraph))
        return "\n".join(item.text for item in paragraphs if item.role == "findings")

    def table(self, name: str) -> Table:
        """The first table of this name, such as "ranks", "omnibus" or "pairwise"."""
        check_choice("table", name, [table.name for table in self.tables])
        return next(table for table in self.tables if table.name == name)

    def blocks(self, caption: str | None = None, label: str | None = None) -> list[Block]:
        blocks: list[Block] = [Heading(caption or self.title, "title")] if self.title else []
        prefix = f"{label}-" if label else ""
        seen: Counter[tuple[type, str]] = Counter()
        for item in self:
            if isinstance(item, Heading | Paragraph):
                blocks.append(item)
                continue
            if isinstance(item, Table) and item.name in self.unprinted:
                continue
            # Figures become files, whose names may not tell letter case apart.
            key = type(item), item.name.casefold()
            seen[key] += 1
            name = item.name if seen[key] == 1 else f"{item.name}-{seen[key]}"
            if isinstance(item, Table):
                blocks += item.blocks(None if self.title else caption, f"tab:{prefix}{name}")
            else:
                blocks.append(replace(item, name=name, label=f"fig:{prefix}{name}"))
        return blocks

    def brief(self) -> Report:
        body = takewhile(lambda item: getattr(item, "role", "") != "appendix", self)
        return replace(self, items=[*filter(_suits_terminal, body), Paragraph("More", REST)])

    def only(self, names: Sequence[str]) -> Report:
        """Only these tables, figures and paragraphs, in this order and without headings."""
        named = [(_name(item), item) for item in self if not isinstance(item, Heading)]
        for name in names:
            check_choice("part of the report", name, list(dict.fromkeys(n for n, _ in named)))
        items = [item for name in names for part, item in named if part == name]
        return replace(self, title="", items=items, unprinted=frozenset())

    def content(self) -> dict[str, Any]:
        return {
            "type": "report",
            "format_version": JSON_FORMAT_VERSION,
            "title": self.title,
            **self.provenance,
            "items": [_content(item) for item in self],
            "data": rows_of(self.columns),
        }


def _suits_terminal(item: Item) -> bool:
    """Whoever is at a terminal has the scores already, and wants the verdict."""
    if isinstance(item, Paragraph):
        return item.role in ("findings", "data")
    return not isinstance(item, Table) or item.name != "summary"


def _name(item: Table | Figure | Paragraph) -> str:
    if isinstance(item, Paragraph):
        return "methods" if item.role == "background" else item.role
    return item.name if isinstance(item, Table) else "figure"


def _content(item: Item) -> dict[str, Any]:
    if isinstance(item, Table):
        return item.content()
    if isinstance(item, Heading):
        return {"type": "heading", "text": item.text}
    if isinstance(item, Paragraph):
        return {"type": "paragraph", "title": item.title, "text": item.text}
    svg = plots.figure_bytes(item.chart, "svg").decode()
    return {"type": "figure", "name": item.name, "caption": item.caption, "svg": svg}
