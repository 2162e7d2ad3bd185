"""A report's numbers by name, for an author's own prose."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

Kind = Literal["study", "value", "pair", "test", "score"]
NAMED_BY: dict[Kind, tuple[str, ...]] = {
    "study": (),
    "value": ("method",),
    "pair": ("method", "against"),
    "test": ("test",),
    "score": ("dataset", "method"),
}
"""What picks a row of each kind, after the quantity's name."""


class Printed(NamedTuple):
    """An unrounded value, and its text in the report."""

    value: Any
    text: str
    is_words: bool = False
    """Words may hold a user's names, so nothing in them is set as a number."""


Quantity = Sequence[Printed | None]
"""An entry per row; None where the report has no such number."""


@dataclass(frozen=True)
class Listing:
    """All the quantities of one kind in one `by` group."""

    kind: Kind
    group: Mapping[str, str]
    rows: Sequence[tuple[str, ...]]
    quantities: Mapping[str, Quantity]

    def by_row(self) -> Iterator[tuple[tuple[str, ...], Quantity]]:
        return zip(self.rows, zip(*self.quantities.values(), strict=True), strict=True)

    def entries(self) -> Iterator[tuple[str, tuple[str, ...], Printed]]:
        """Every number that exists, after its quantity and its row."""
        for quantity, column in self.quantities.items():
            for row, entry in zip(self.rows, column, strict=True):
                if entry is not None:
                    yield quantity, row, entry

    def group_key(self, label: str | None = None) -> str:
        """What picks this group in a paper: the file's label and the group's levels."""
        return "/".join(filter(None, [label, *self.group.values()]))


def printed(values: Any, show: Callable[[Any], str] = str) -> list[Printed]:
    return [Printed(value, show(value)) for value in np.asarray(values).tolist()]


def words(texts: Iterable[str]) -> list[Printed]:
    return [Printed(text, text, is_words=True) for text in texts]


def answers(truths: Iterable[Any]) -> list[Printed]:
    return [Printed(bool(truth), "yes" if truth else "no", is_words=True) for truth in truths]
