"""Names as codes, and the groups that several such labels make."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Ints, Mask


def codebook(*first: str) -> dict[str, int]:
    """Numbers each text when it is first looked up."""
    return defaultdict(count(len(first)).__next__, zip(first, count()))


class Labels(NamedTuple):
    """A name for each row, as positions in the distinct names, which keep the file's order."""

    codes: Ints
    names: list[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> Labels:
        book = codebook()
        return cls(np.fromiter(map(book.__getitem__, texts), np.intp, len(texts)), list(book))

    @classmethod
    def same(cls, name: str, rows: int) -> Labels:
        return cls(np.zeros(rows, dtype=np.intp), [name])

    @classmethod
    def joined(cls, parts: Sequence[Labels]) -> Labels:
        """Several labels as one, such as '1000/0.049'."""
        if len(parts) == 1:
            return parts[0]
        groups = groups_of([part.codes for part in parts], len(parts[0].codes))
        rows = first_rows(groups)
        levels = zip(*(part.of_rows(rows) for part in parts), strict=True)
        return cls(groups, []).renamed(["/".join(filter(None, row)) for row in levels])

    def renamed(self, names: Sequence[str]) -> Labels:
        """Give each distinct name a new one; those that become equal merge."""
        merged = Labels.of(names)
        if len(merged.names) == len(names):
            return Labels(self.codes, merged.names)
        return Labels(merged.codes[self.codes], merged.names)

    def taken(self, rows: Ints | Mask | slice) -> Labels:
        """The labels of some rows, without the names that those lack."""
        codes, former = _renumbered(self.codes[rows])
        return Labels(codes, [self.names[code] for code in former.tolist()])

    def among(self, names: Iterable[str]) -> Mask:
        """Which rows have one of these names."""
        wanted = set(names)
        return np.array([name in wanted for name in self.names], dtype=bool)[self.codes]

    def at(self, row: int) -> str:
        return self.names[int(self.codes[row])]

    def of_rows(self, rows: Ints) -> tuple[str, ...]:
        return tuple([self.names[code] for code in self.codes[rows].tolist()])


def _renumbered(keys: Ints) -> tuple[Ints, Ints]:
    """Number distinct keys from 0 in order of appearance, and give the key of each number."""
    if count_of(keys) > 4 * len(keys) + 1000:
        distinct, positions = np.unique(keys, return_inverse=True)
        codes, order = _renumbered(positions)
        return codes, distinct[order]
    first = first_rows(keys)
    order = keys[np.sort(first[first >= 0])]
    first[order] = np.arange(len(order))
    return first[keys], order


def groups_of(codes: Iterable[Ints], rows: int) -> Ints:
    """Number the combinations of several labels' codes in order of appearance.

    >>> groups_of([np.array([0, 0, 1, 0]), np.array([0, 1, 1, 0])], 4).tolist()
    [0, 1, 2, 0]
    """
    parts = list(codes)
    return parts[0] if len(parts) == 1 else _renumbered(_combined(parts, rows))[0]


def count_groups(codes: Iterable[Ints], rows: int) -> int:
    """How many combinations of several labels' codes there are."""
    keys = _combined(codes, rows)
    if count_of(keys) > 8 * rows:
        return int(np.count_nonzero(np.diff(np.sort(keys)))) + 1
    seen = np.zeros(count_of(keys), dtype=bool)
    seen[keys] = True
    return int(np.count_nonzero(seen))


def _combined(codes: Iterable[Ints], rows: int) -> Ints:
    keys, size = np.zeros(rows, dtype=np.intp), 1
    for code in codes:
        levels = count_of(code)
        if size * levels >= 2**63:
            keys, size = _renumbered(keys)[0], rows
        keys *= levels
        keys += code
        size *= levels
    return keys


def count_of(groups: Ints) -> int:
    """How many groups there are."""
    return int(groups.max(initial=-1)) + 1


def first_rows(groups: Ints) -> Ints:
    """Where each group first appears."""
    first = np.full(count_of(groups), -1, dtype=np.intp)
    first[groups[::-1]] = np.arange(len(groups))[::-1]
    return first


def occurrences(groups: Ints) -> Ints:
    """For each row, how many rows of its group came before it.

    >>> occurrences(np.array([0, 1, 0, 0])).tolist()
    [0, 0, 1, 2]
    """
    sizes = np.bincount(groups)
    counted = np.empty(len(groups), dtype=np.intp)
    starts = np.repeat(np.cumsum(sizes) - sizes, sizes)
    counted[np.argsort(groups, kind="stable")] = np.arange(len(groups)) - starts
    return counted


def is_constant_within(values: NDArray[Any], groups: Ints) -> bool:
    """Whether each group has one value."""
    expected = values[first_rows(groups)][groups]
    return bool(np.array_equal(values, expected, equal_nan=values.dtype.kind == "f"))
