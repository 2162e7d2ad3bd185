"""The columns of a table under their header, and several tables stacked as one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from imbstats.array_types import Ints, Mask
from imbstats.errors import unknown_name
from imbstats.reading.formats import Cells, sampled
from imbstats.reading.formats.spelling import is_missing, is_score, text_of
from imbstats.reading.labels import Labels
from imbstats.reading.limits import check_size


@dataclass(eq=False)
class Field:
    """One column."""

    cells: Cells
    title: str
    """What flags and messages call it. No two share one."""
    header: tuple[str, ...]
    kind: str = "column"
    """'column', 'index' (surely names), 'file', 'table', 'sheet' or 'section'."""
    position: int = 0
    """Counted from 1; 0 for what is no column of the table, such as the file's name."""
    present: Mask | None = None
    """Of several tables, the rows of those that have this column."""

    @classmethod
    def of(cls, title: str, labels: Labels, kind: str, position: int = 0) -> Field:
        return cls(Cells.of(labels), title, (title,), kind, position)

    @property
    def labels(self) -> Labels:
        return self.cells.labels

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most cells are scores. In a first column, most names may be numbers."""
        texts = self.cells.sample
        if not (words := sum(not is_score(t) and not is_missing(text_of(t)) for t in texts)):
            return True
        numbers = self.cells.numbers[sampled(len(self.cells.numbers))]
        scores = sum(map(is_score, texts)) + int(np.isfinite(numbers).sum())
        return words <= (min(scores, 1) if self.position == 1 else scores)


@dataclass(frozen=True, eq=False)
class Records:
    """The columns of a table, with what messages need to point at a cell."""

    fields: list[Field]
    lines: Ints
    origins: Labels
    """For each row, the file and sheet."""
    form: str
    header_names: tuple[str, ...]
    """What stands before each header row, and may say what it holds."""
    titles: tuple[str, ...]
    remarks: tuple[str, ...]
    """Rows without scores: footnotes, and headings among the rows."""
    footer: str

    def place(self, row: int) -> str:
        word = "line" if self.form in ("text", "markup") else "row"
        return f"{self.origins.at(row)}, {word} {self.lines[row]}"

    def named(self, name: str) -> list[Field]:
        """The columns that a flag names, in any letter case if none has that very name."""
        if found := [f for f in self.fields if name in (f.title, f"column {f.position}")]:
            return found
        for fold in (str, str.casefold):
            if found := [f for f in self.fields if fold(name) in map(fold, (f.title, *f.header))]:
                return found
        raise unknown_name("column called", name, (field.title for field in self.fields))


def stacked(tables: Sequence[Records], names: dict[str, list[str]]) -> Records:
    """Several tables as one, matched by their headers. `names` has each one's file and heading."""
    if len(tables) == 1:
        return tables[0]
    which = Labels(np.repeat(np.arange(len(tables)), [len(table.lines) for table in tables]), [])
    corner = next(field for field in tables[0].fields if field.position)
    spellings = {f.title.casefold(): f for table in reversed(tables) for f in table.fields}
    by_title = [_by_title(table, corner, spellings) for table in tables]
    models = {title: field for table in by_title for title, field in table.items()}
    check_size(height := len(which.codes), len(models), tables[0].origins.at(0))
    blanks = [Cells.of(Labels.same("", len(table.lines))) for table in tables]
    cells = Cells.chained([
        table[title].cells if title in table else blank
        for title in models
        for table, blank in zip(by_title, blanks, strict=True)
    ])  # fmt: skip
    fields = [
        Field.of(f"{kind}2" if kind in models else kind, which.renamed(levels), kind)
        for kind, levels in names.items()
        if len(set(levels)) > 1
    ]
    for j, (title, model) in enumerate(models.items()):
        present = np.array([title in table for table in by_title])[which.codes]
        fields.append(replace(model, cells=cells[j * height : (j + 1) * height], present=present))
    return replace(
        tables[0],
        fields=fields,
        lines=np.concatenate([table.lines for table in tables]),
        origins=which.renamed([table.origins.at(0) for table in tables]),
        titles=tuple(t for t in tables[0].titles if all(t in table.titles for table in tables)),
        remarks=tuple(remark for table in tables for remark in table.remarks),
    )


def _by_title(table: Records, corner: Field, spellings: dict[str, Field]) -> dict[str, Field]:
    """A table's columns as the first spells them. Corners may be worded in any way."""
    fields = {field.title: field for field in table.fields}
    for field in table.fields:
        if (model := spellings[field.title.casefold()]).title not in fields:
            fields[model.title] = replace(model, cells=fields.pop(field.title).cells)
    first = next(field for field in table.fields if field.position)
    if corner.title not in fields and not corner.is_numeric and not first.is_numeric:
        fields[corner.title] = replace(corner, cells=fields.pop(first.title).cells)
    return fields
