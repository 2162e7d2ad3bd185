"""Rows that repeat: seeds, repeats, and runs that nothing tells apart."""

import numpy as np

from imbstats.array_types import Ints
from imbstats.errors import InputError
from imbstats.reading.scores import RESERVED
from imbstats.reading.table import Labels, Table, count_of, first_rows, groups_of

Keys = dict[str, Labels]


def number_repeated_rows(table: Table, keys: Keys, allowed: bool, notes: list[str]) -> bool:
    """Number equal rows as repeats, if all repeat alike. Returns whether methods stay paired."""
    groups = groups_by(keys, len(table.lines))
    if count_of(groups) == len(groups):
        return True
    sizes = np.bincount(groups)
    is_regular = sizes.min() == sizes.max() and "fold" not in keys and not table.has_sections
    if not allowed and not is_regular:
        first, second = np.flatnonzero(groups == sizes.argmax())[:2].tolist()
        whose = ", ".join(labels.at(first) for labels in keys.values())
        blocks = " Headings between the rows are not read: put them in a column of their own."
        raise InputError(
            f"{table.origin}: {table.row_word}s {table.lines[first]} and {table.lines[second]} "
            f"both hold {whose}.{blocks * table.has_sections} "
            "Remove or rename one; put separate tables in separate files; "
            "name the column that tells them apart with --dataset-column, --method-column or "
            "--repeat-column; or add --average-repeats if they are repeated runs."
        )
    numbers = occurrences(groups)
    if "repeat" in keys:
        numbers = groups_of([keys["repeat"].codes, numbers], len(groups))
    keys["repeat"] = _counted(numbers)
    notes.append(
        f"Up to {sizes.max()} rows hold the same data set and method, and no column tells them "
        "apart: they are taken as repeated runs, and averaged."
    )
    # In a wide table a row pairs the methods; in a long one, only the order of rows would.
    return all(name in RESERVED for name in keys)


def merge_seeds(keys: Keys, rows: int) -> bool:
    """Make repeats of seeds that tell runs apart. Returns whether the methods share them."""
    seeds = keys.pop("seed", None)
    if seeds and count_of(groups_by(keys, rows)) < rows:
        keys["repeat"] = joined([keys["repeat"], seeds]) if "repeat" in keys else seeds
    if "repeat" not in keys or all(len(k.names) == 1 for n, k in keys.items() if n not in RESERVED):
        return True
    if count_of(groups_by({n: k for n, k in keys.items() if n in RESERVED}, rows)) < rows:
        return True
    del keys["repeat"]
    numbers = occurrences(groups_by(keys, rows))
    if numbers.any():
        keys["repeat"] = _counted(numbers)
    return not numbers.any()


def groups_by(keys: Keys, rows: int) -> Ints:
    """Number the rows so that those equal in all these keys share a number."""
    return groups_of((labels.codes for labels in keys.values()), rows)


def joined(parts: list[Labels]) -> Labels:
    """One name for each row from several, with '/' between them."""
    if len(parts) == 1:
        return parts[0]
    groups = groups_of((part.codes for part in parts), len(parts[0].codes))
    names = ["/".join(part.at(row) for part in parts) for row in first_rows(groups).tolist()]
    return Labels(groups, []).renamed(names)


def _counted(numbers: Ints) -> Labels:
    return Labels(numbers, [str(number + 1) for number in range(count_of(numbers))])


def occurrences(groups: Ints) -> Ints:
    """How many earlier rows each row's group has."""
    sizes = np.bincount(groups)
    earlier = np.empty_like(groups)
    starts = np.repeat(np.cumsum(sizes) - sizes, sizes)
    earlier[np.argsort(groups, kind="stable")] = np.arange(len(groups)) - starts
    return earlier
