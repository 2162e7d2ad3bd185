"""What every renderer is given: a table's layout, and the other blocks of a report."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from imbstats.plots.specs import Spec

Emphasis = Literal["", "bold", "underline"]
DIGIT_SPACE = "\u2007"
"""As wide as a digit: it keeps numbers in line inside a cell."""
PLUS_MINUS = " ± "


class Cell(NamedTuple):
    """Plain text, never markup. The mark follows it without disturbing a column's alignment."""

    text: str
    emphasis: Emphasis = ""
    mark: str = ""
    deviation: str = ""
    """Printed after ±. It takes no emphasis, since bold would move the text out of line."""


class Column(NamedTuple):
    """A stub names the row, and is repeated when a wide table is split."""

    title: str
    kind: Literal["stub", "text", "number", "symbol"] = "number"
    spanner: str = ""
    latex: str = ""
    """The title as LaTeX, where it is one of our own symbols."""
    widest_deviation: str = ""

    @property
    def deviation_room(self) -> str:
        """Text as wide as the room that every cell keeps for a deviation, with or without one."""
        return self.widest_deviation and PLUS_MINUS + self.widest_deviation

    def deviation_of(self, cell: Cell) -> str:
        """The cell's deviation with its sign, padded to fill that room."""
        padded = cell.deviation.rjust(len(self.widest_deviation), DIGIT_SPACE)
        return cell.deviation and PLUS_MINUS + padded


class Span(NamedTuple):
    """The run of columns from `start` up to `stop`, under one spanner or under none."""

    text: str
    start: int
    stop: int

    @property
    def length(self) -> int:
        return self.stop - self.start


class RowGroup(NamedTuple):
    """Rows that are set off from the others, under a title or without one."""

    title: str
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Layout:
    """One printed table."""

    caption: str
    columns: Sequence[Column]
    groups: Sequence[RowGroup]
    notes: Sequence[str] = ()
    bold_means: str = ""
    underline_means: str = ""
    label: str = ""
    most_terminal_rows: int | None = None

    def rows(self) -> list[Sequence[Cell]]:
        return [row for group in self.groups for row in group.rows]

    def by_column(self) -> Iterator[tuple[Column, Sequence[Cell]]]:
        return zip(self.columns, zip(*self.rows(), strict=True), strict=True)

    def spans(self) -> list[Span]:
        spans: list[Span] = []
        for spanner, run in groupby(column.spanner for column in self.columns):
            start = spans[-1].stop if spans else 0
            spans.append(Span(spanner, start, start + len(list(run))))
        return spans

    def has_spanners(self) -> bool:
        return any(column.spanner for column in self.columns)

    def note(self, bold: str = "Bold", underline: str = "Underlined") -> str:
        """All the notes, with the legend in the words of the format."""
        used = {cell.emphasis for row in self.rows() for cell in row}
        legend = [f"{bold}: {self.bold_means}."] if "bold" in used else []
        if "underline" in used:
            legend.append(f"{underline}: {self.underline_means}.")
        return " ".join([*legend, *self.notes])

    def with_columns(self, keep: Sequence[int]) -> Layout:
        groups = [
            RowGroup(group.title, [[row[j] for j in keep] for row in group.rows])
            for group in self.groups
        ]
        return replace(self, columns=[self.columns[j] for j in keep], groups=groups)


@dataclass(frozen=True)
class Heading:
    """Opens a part of a report."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    """Prose, under a run-in title."""

    title: str
    text: str
    role: Literal["data", "background", "findings", "record"] = "data"
    """A terminal shows the data and the findings; a paper does not typeset the record."""


@dataclass(frozen=True)
class Figure:
    """A figure of a report; it is drawn only when a format needs it."""

    name: str
    caption: str
    spec: Spec
    label: str = ""

    def to_bytes(self, file_format: str) -> bytes:
        from imbstats.plots.drawing import figure_bytes

        return figure_bytes(self.spec, file_format)


Block = Layout | Heading | Paragraph | Figure


def one_line(text: str) -> str:
    """Line breaks and control characters in a name would break a row in every format."""
    return text if text.isprintable() else re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
