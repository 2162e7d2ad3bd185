"""Roles in a table with a column for each method or, transposed, for each data set."""

import re
from itertools import takewhile

import numpy as np

from imbstats.errors import InputError
from imbstats.reading import words
from imbstats.reading.roles import (
    KEYS,
    Roles,
    check_counter,
    descriptors,
    has_fractions,
    holds_numbers,
    is_whole,
    rises_within,
    splits,
)
from imbstats.reading.spreads import leave_out_statistics
from imbstats.reading.summaries import is_among, leave_out_summaries
from imbstats.reading.table import Column, count_of, groups_of, is_constant_within

# In fewer rows, scores may all be whole by chance.
FEWEST_ROWS_FOR_COUNTS = 5
_SIZE = re.compile(r"(n |num )?(train|test|class)")


def settle_wide(roles: Roles, notes: list[str]) -> None:
    """Part the columns into those that identify a row, describe it, or hold its scores."""
    rows_are = "dataset" if roles.across == "method" else "factor"
    roles.give("name", _descriptions(roles))
    labels = _leading_labels(roles)
    if "score" not in roles.flagged:
        roles.give("score", [c for c in roles.of(None) if c not in labels and holds_numbers(c)])
        _check_counts(roles)
        leave_out_statistics(roles, notes)
        leave_out_summaries(roles, notes)
    _identify_rows(roles, rows_are, labels)
    if rows_are == "dataset":
        datasets = roles.groups("dataset")
        for column in roles.of(None, "name"):
            if column.name and is_constant_within(column.labels.codes, datasets):
                roles.give("attribute", [column])


def _descriptions(roles: Roles) -> list[Column]:
    """Numbers that describe a row: by their name, or as large counts before scores up to 1."""
    free = [column for column in roles.of(None) if column.name not in roles.keep]
    found = descriptors(roles)
    numbers = [column for column in free if column.is_numeric and column not in found]
    counts, rest = _leading_counts(numbers)
    found += [column for column in counts if _is_size(column, rest[-1])]
    if counts and not any((column.numbers.scores > 1).any() for column in rest):
        found += [c for c in counts if c.numbers.scores.max() > 100 and c.position > 1]
    found += _before_the_runs(roles, numbers)
    if roles.across == "dataset":  # the time that each method takes, beside its data sets
        metrics = [c for c in numbers if words.is_named_metric(c.title) and c.name.lower() != "f1"]
        found += metrics if 2 * len(metrics) < len(numbers) else []
    return found


def _is_size(count: Column, score: Column) -> bool:
    if count.title in ("M", "D"):  # objectives and dimensions, unless the methods are A, B, C, D
        return not is_among(count.numbers.scores, score.numbers.scores[:, None])
    return _SIZE.fullmatch(" ".join(words.tokens(count.title))) is not None


def _leading_counts(numbers: list[Column]) -> tuple[list[Column], list[Column]]:
    """The columns of whole numbers before two or more others, and those others."""
    counts = list(takewhile(is_whole, numbers))
    rest = numbers[len(counts) :]
    return (counts if len(rest) > 1 else []), rest


def _check_counts(roles: Roles) -> None:
    """Refuse whole numbers under an unknown name that are unlike the scores after them."""
    counts, rest = _leading_counts(roles.of("score"))
    if roles.across != "method" or not counts or len(roles.table.lines) < FEWEST_ROWS_FOR_COUNTS:
        return
    scores = np.column_stack([column.numbers.scores for column in rest])
    for column in counts:
        own = column.numbers.scores
        is_unlike = not is_among(own, scores) or (own.max() > 100 and not (scores > 100).any())
        if is_unlike and column.name not in roles.keep and all(map(has_fractions, rest)):
            raise _doubt(roles, column, "holds whole numbers unlike the scores beside it")


def _before_the_runs(roles: Roles, numbers: list[Column]) -> list[Column]:
    """Numbers between a data set's name and its folds that no fold changes."""
    runs = roles.of("fold", "repeat", "seed")
    if not runs or not roles.of("dataset"):
        return []
    before = [column for column in numbers if column.position < runs[0].position]
    datasets = roles.groups("dataset")
    if len(before) == len(numbers) or count_of(datasets) == len(datasets):
        return []
    fixed = [column for column in before if not splits(column, datasets)]
    for column in fixed:
        if is_among(column.numbers.scores, numbers[-1].numbers.scores[:, None]):
            raise _doubt(roles, column, "is the same in all folds")
    return fixed


def _doubt(roles: Roles, column: Column, reason: str) -> InputError:
    return InputError(
        f"{roles.table.origin}: '{column.title}' {reason}, and may describe the data sets. "
        f"Add --ignore-column '{column.title}', or --keep '{column.name}' for a method."
    )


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
        if column not in roles.of(rows_are) and splits(column, roles.groups(*KEYS)):
            flag = "--dataset-column" if rows_are == "dataset" else "--method-column"
            if not roles.of("fold", "repeat", "seed"):
                check_counter(roles, column, flag)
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
    if 1 < count_of(known) < rows and rises_within(roles.table, column, known):
        return True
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
