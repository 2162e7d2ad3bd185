"""What every renderer is given: a table's layout, and the other blocks of a report."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, NamedTuple

from imbstats.errors import listed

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
    """Printed after ±, or in brackets. It takes no emphasis, which would move it out of line."""

    @property
    def keeps_in_line(self) -> bool:
        """Among scores with deviations, a word or a tally is centred instead."""
        return "/" not in self.text and (self.text[-1:].isdigit() or bool(self.mark))


class Column(NamedTuple):
    """A stub names the row, and is repeated when a wide table is split."""

    title: str
    kind: Literal["stub", "text", "number", "symbol"] = "number"
    spanner: str = ""
    latex: str = ""
    """The title as LaTeX, where it is one of our own symbols."""
    widest_deviation: str = ""
    brackets: bool = False
    """Whether deviations stand in brackets, and not after ±."""
    holds_scores: bool = False
    """Whether it is one of many columns of scores, where a power of ten must be short."""
    keys: Sequence[str] = ()
    """Its names in the data, by which a user can also choose it."""

    @property
    def alignment(self) -> str:
        return {"number": "right", "symbol": "center"}.get(self.kind, "left")

    @property
    def is_centred(self) -> bool:
        """Scores with deviations have no right edge to which a title could be set."""
        return bool(self.widest_deviation)

    def beside(self, deviation: str) -> str:
        """A deviation as it follows its score."""
        return deviation and (f" ({deviation})" if self.brackets else PLUS_MINUS + deviation)

    @property
    def deviation_room(self) -> str:
        """Text as wide as the room that every cell keeps for a deviation, with or without one."""
        return self.beside(self.widest_deviation)

    def deviation_of(self, cell: Cell) -> str:
        """The cell's deviation with its sign, padded to fill that room."""
        length = len(self.widest_deviation)
        if self.brackets:
            padding = DIGIT_SPACE * (length - len(cell.deviation))
            return cell.deviation and self.beside(cell.deviation) + padding
        return self.beside(cell.deviation and cell.deviation.rjust(length, DIGIT_SPACE))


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
    """How the table was made. A report leaves that to its methods paragraph."""
    bold_means: str = ""
    underline_means: str = ""
    label: str = ""
    most_terminal_rows: int | None = None
    legend: Sequence[str] = ()
    """What its symbols mean, which a report prints too."""
    mention: str = ""
    """What a report's text says of it, such as "ranks the methods". It holds no user's text."""
    number: int = 0
    """Its number in a report, or 0."""
    noun = "Table"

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

    def is_compact(self) -> bool:
        """Among scores a power of ten is written with an e, as tables of runs have it."""
        return any(column.widest_deviation or column.holds_scores for column in self.columns)

    def note(self, bold: str = "Bold", underline: str = "Underlined") -> str:
        """All the notes, with the legend in the words of the format."""
        used = {cell.emphasis for row in self.rows() for cell in row}
        legend = [f"{bold}: {self.bold_means}."] if "bold" in used else []
        if "underline" in used:
            legend.append(f"{underline}: {self.underline_means}.")
        return " ".join([*legend, *self.legend, *self.notes])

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
    role: Literal["title", "part", "appendix"] = "part"
    """All that follows the heading of the appendix belongs to it."""


class Pointer(NamedTuple):
    """Leads the reader to a table or a figure."""

    noun: str
    number: int
    label: str
    mention: str
    in_appendix: bool = False

    def __str__(self) -> str:
        return f"{self.noun} {self.number}"


@dataclass(frozen=True)
class Paragraph:
    """Prose. Its title helps on a screen; a paper does without."""

    title: str
    text: str
    role: Literal["findings", "data", "background", "references", "record"] = "data"
    """A terminal shows the findings and the data; a fragment does not typeset the last two."""
    pointers: Sequence[Pointer] = ()

    @property
    def as_comment(self) -> str:
        """For a format that keeps it out of the reader's sight."""
        return one_line(f"{self.title}: {self.text}")

    def guide(self, refer: Callable[[Pointer], str] = str) -> str:
        """The sentence that ends the paragraph, with a space before it. It needs no escaping."""
        by_mention: dict[str, list[Pointer]] = {}
        for pointer in self.pointers:
            by_mention.setdefault(pointer.mention, []).append(pointer)
        clauses = [_clause(pointers, refer) for pointers in by_mention.values()]
        place = "In the appendix, " if any(each.in_appendix for each in self.pointers) else ""
        if len(clauses) > 1:
            clauses[-1] = f"and {clauses[-1]}"
        return f" {place}{', '.join(clauses)}." if clauses else ""


def _clause(pointers: Sequence[Pointer], refer: Callable[[Pointer], str]) -> str:
    verb, _, rest = pointers[0].mention.partition(" ")
    verb = verb.removesuffix("s") if pointers[1:] else verb
    first, last = pointers[0], pointers[-1]
    if last.number - first.number + 1 == len(pointers) > 2:
        return f"{refer(first)} to {refer(last)} {verb} {rest}"
    return f"{listed(map(refer, pointers), most=len(pointers))} {verb} {rest}"


@dataclass(frozen=True)
class Figure:
    """A figure of a report; it is drawn only when a format needs it."""

    name: str
    caption: str
    chart: Any
    """What `imbstats.plots` draws."""
    label: str = ""
    mention: str = ""
    note: str = ""
    """How it was made. It ends the caption where a table's notes would be printed."""
    number: int = 0
    noun = "Figure"


Block = Layout | Heading | Paragraph | Figure


def one_line(text: str) -> str:
    """Line breaks and control characters in a name would break a row in every format."""
    return text if text.isprintable() else re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def group_title(group: Mapping[str, str]) -> str:
    """The name of a `by` group."""
    return ", ".join(f"{factor} {level}" for factor, level in group.items())


def without_metric(group: Mapping[str, str]) -> dict[str, str]:
    """The levels of a `by` group that its metrics share."""
    return {factor: level for factor, level in group.items() if factor != "metric"}


def with_group(caption: str, group: Mapping[str, str]) -> str:
    """The caption with its `by` group, less a metric that it names already."""
    rest = {f: level for f, level in group.items() if f != "metric" or f" {level}" not in caption}
    return f"{caption.removesuffix('.')} ({group_title(rest)})." if rest else caption
