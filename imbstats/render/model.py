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


class Cell(NamedTuple):
    """Plain text, never markup. The mark follows it without disturbing a column's alignment."""

    text: str
    emphasis: Emphasis = ""
    mark: str = ""


class Column(NamedTuple):
    """A stub names the row, and is repeated when a wide table is split."""

    title: str
    kind: Literal["stub", "text", "number", "symbol"] = "number"
    spanner: str = ""
    latex: str = ""
    """The title as LaTeX, where it is one of our own symbols."""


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

    def spans(self) -> list[tuple[str, int]]:
        """Each run of columns under one spanner, as its text and its length."""
        runs = groupby(column.spanner for column in self.columns)
        return [(spanner, len(list(run))) for spanner, run in runs]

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


Block = Layout | Heading | Paragraph | Figure


def one_line(text: str) -> str:
    """Line breaks and control characters in a name would break a row in every format."""
    return text if text.isprintable() else re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def split_columns(layout: Layout, widths: Sequence[float], room: float) -> list[list[int]]:
    """Deal the columns into evenly filled blocks that fit `room`, each led by the stubs."""
    stubs = [j for j, column in enumerate(layout.columns) if column.kind == "stub"]
    room -= sum(widths[j] for j in stubs)
    units = list(_inseparable(layout, widths, room))
    fewest = len(_fill(units, widths, room))
    for share in range(50, 101, 5):
        blocks = _fill(units, widths, room * share / 100)
        if len(blocks) == fewest:
            break
    return [stubs + block for block in blocks]


def _inseparable(layout: Layout, widths: Sequence[float], room: float) -> Iterator[list[int]]:
    """Columns under one spanner stay together, if together they fit."""
    body = [j for j, column in enumerate(layout.columns) if column.kind != "stub"]
    for spanner, run in groupby(body, key=lambda j: layout.columns[j].spanner):
        members = list(run)
        if spanner and sum(widths[j] for j in members) <= room:
            yield members
        else:
            yield from ([j] for j in members)


def _fill(units: Sequence[list[int]], widths: Sequence[float], room: float) -> list[list[int]]:
    blocks: list[list[int]] = [[]]
    used = 0.0
    for unit in units:
        width = sum(widths[j] for j in unit)
        if blocks[-1] and used + width > room:
            blocks.append([])
            used = 0.0
        blocks[-1] += unit
        used += width
    return blocks


def character_widths(layout: Layout, gap: int) -> list[float]:
    """Each column's width in characters, gap included, wide enough for its spanner."""
    body = zip(*layout.rows(), strict=True)
    widths = [
        float(gap + max(len(column.title), *(len(cell.text + cell.mark) for cell in cells)))
        for column, cells in zip(layout.columns, body, strict=True)
    ]
    return widened(layout, widths, [len(spanner) + gap for spanner, _ in layout.spans()])


def widened(layout: Layout, widths: Sequence[float], spanners: Sequence[float]) -> list[float]:
    """Give the last column of each span what its spanner needs beyond the columns' widths."""
    result = list(widths)
    end = 0
    for (_, length), needed in zip(layout.spans(), spanners, strict=True):
        end += length
        result[end - 1] += max(0.0, needed - sum(result[end - length : end]))
    return result
