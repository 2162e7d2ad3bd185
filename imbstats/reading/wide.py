"""Roles in a table with a column for each method or, transposed, for each data set."""

import re

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.roles import KEYS, Roles, has_fractions, holds_numbers, is_whole, splits
from imbstats.reading.summaries import summary_names, sums_up
from imbstats.reading.table import Column, count_of, groups_of, is_constant_within


def settle_wide(roles: Roles, notes: list[str]) -> None:
    """Part the columns into those that identify a row, describe it, or hold its scores."""
    rows_are = "dataset" if roles.across == "method" else "factor"
    for column in roles.of(None):
        if column.name not in roles.keep and words.role_of(column.name) == "descriptor":
            roles.give("name", [column])
    labels = _leading_labels(roles)
    if "score" not in roles.flagged:
        roles.give("score", [c for c in roles.of(None) if c not in labels and holds_numbers(c)])
        _leave_out_summaries(roles, notes)
    _identify_rows(roles, rows_are, labels)
    if rows_are == "dataset":
        datasets = roles.groups("dataset")
        for column in roles.of(None, "name"):
            if column.name and is_constant_within(column.labels.codes, datasets):
                roles.give("attribute", [column])


def _identify_rows(roles: Roles, rows_are: str, labels: list[Column]) -> None:
    """Take as few of the labels as tell the rows apart, and names before numbers."""
    labels = sorted(labels, key=lambda column: (column.is_numeric, -len(column.labels.names)))
    needs_name = not roles.of(rows_are)
    if rows_are == "dataset" and roles.of("fold", "repeat", "seed"):
        # Folds with no name beside them are those of one data set.
        needs_name = needs_name and not all(column.is_numeric for column in labels)
    if needs_name:
        roles.give(rows_are, labels[:1] or roles.of("index")[-1:])
    for column in labels:
        if splits(column, roles.groups(*KEYS)):
            roles.give(rows_are, [column])


def _leading_labels(roles: Roles) -> list[Column]:
    """The columns before the scores, which may identify a row."""
    labels = roles.of("name")
    free = roles.of(None)
    for column in free:
        named = bool(labels or roles.of(*KEYS))
        if column.name in roles.keep or (column is free[-1] and "score" not in roles.flagged):
            break
        if column.is_numeric and (column.name or named):
            if not _is_setting(roles, column, labels) and (named or not _is_id(roles, column)):
                break
        elif named and holds_numbers(column) and not splits(column, roles.groups(*KEYS)):
            break
        labels.append(column)
    if not labels and not roles.of("dataset", "factor"):
        labels = [column for column in roles.texts() if not holds_numbers(column)]
    return labels


def _is_setting(roles: Roles, column: Column, labels: list[Column]) -> bool:
    """Whether numbers are the levels of a design, such as a noise level, and not scores."""
    rows = len(column.cells)
    known = groups_of((c.labels.codes for c in [*roles.of(*KEYS), *labels]), rows)
    if count_of(known) == rows or len(set(column.sample)) > 0.6 * rows:
        return False
    codes = column.labels.codes
    levels = count_of(codes)
    if levels < 2 or "" in column.labels.names or rows < 2 * levels:
        return False
    sizes = np.bincount(groups_of([known, codes], rows))
    # A few combinations may be absent, but scores would hardly ever recur on all data sets.
    crossed = count_of(known) > 1 and len(sizes) > max(0.8 * levels, 1) * count_of(known)
    in_blocks = np.count_nonzero(np.diff(codes)) < len(sizes) <= rows / 3
    return bool(sizes.min() == sizes.max() and (crossed or in_blocks))


def _is_id(roles: Roles, column: Column) -> bool:
    """Whether a first column of distinct whole numbers names the rows."""
    if column is not roles.table.columns[0] or not is_whole(column):
        return False
    numbers = column.numbers.scores
    if len(numbers) < 3 or len(np.unique(numbers)) < len(numbers):
        return False
    steps = np.diff(numbers)
    if (steps == 1).all():
        return True
    if (steps > 0).all() or all(map(has_fractions, roles.numbers()[1:])):
        name = column.title
        raise InputError(
            f"{roles.table.origin}: '{name}' may name the data sets or hold a method's scores. "
            f"Add --dataset-column '{name}', or --keep '{name}' for a method."
        )
    return False


def _leave_out_summaries(roles: Roles, notes: list[str]) -> None:
    """Columns such as Avg and Wins. A 'std' after every method belongs to that method instead."""
    tops = {column: next(filter(None, column.header), "") for column in roles.of("score", None)}
    names = [column.name for column in tops]
    suspects = {
        name
        for name in summary_names(list(tops.values()), roles.keep)
        if names.count(name) < 2 or not words.is_spread(name)
    }
    suspects |= {tops[column] for column in _differences(roles)}
    others = [column for column in roles.of("score") if tops[column] not in suspects]
    if not suspects or not others:
        return
    matrix = np.column_stack([column.numbers.scores for column in others])
    summaries = [
        column
        for column, top in tops.items()
        if top in suspects
        and sums_up(
            column.title,
            column.numbers.scores,
            matrix,
            is_last=column.position > others[-1].position,
            is_method=roles.across == "method",
            origin=roles.table.origin,
        )
    ]
    if summaries:
        roles.give("summary", summaries)
        titles = listed(dict.fromkeys(tops[column] for column in summaries))
        notes.append(f"Left out as summary columns: {titles} (--keep NAME keeps one).")


def _differences(roles: Roles) -> list[Column]:
    """Columns such as 'B - A' that hold that difference, and not a hybrid of two methods."""
    by_name = {column.name: column for column in roles.of("score")}
    found = []
    for name, column in by_name.items():
        for gap in re.finditer(r" ?[-−–] ?| vs\.? ", name):
            first, second = by_name.get(name[: gap.start()]), by_name.get(name[gap.end() :])
            if first and second and name not in roles.keep:
                gaps = np.abs(first.numbers.scores - second.numbers.scores)
                if np.mean(np.abs(np.abs(column.numbers.scores) - gaps) <= 0.2 * gaps + 1e-9) > 0.5:
                    found.append(column)
    return found
