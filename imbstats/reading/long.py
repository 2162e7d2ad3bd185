"""Roles in a table with a row for each run and a column for each metric."""

import re

import numpy as np

from imbstats.array_types import Ints
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.roles import KEYS, Roles, check_counter, descriptors, holds_numbers, splits
from imbstats.reading.spreads import leave_out_statistics
from imbstats.reading.table import Column, count_of, groups_of, is_constant_within

_SETTINGS = (("params",), ("param",), ("config",), ("tags",))
_DURATION = re.compile(r"([\d.]+ ?(ms|s|sec|m|min|h|d) ?){0,4}|\d+(:\d\d)+(\.\d+)?")


def settle_long(roles: Roles, one_of_many: bool, notes: list[str]) -> None:
    """Make factors of the columns that tell equal rows apart, and metrics of the other numbers."""
    if not roles.of("dataset"):
        _find_datasets(roles)
    datasets = roles.groups("dataset")
    # A seed or number that each run has of its own tells any rows apart, and would hide a factor.
    counters = roles.of("seed") if "repeat" in roles.flagged else roles.of("seed", "repeat")
    own = {c: roles.role[c] for c in counters if not _recurs(c, datasets, 0.9)}
    roles.give("ignored", own)
    _add_factors(roles, datasets)
    for column, role in own.items():
        if splits(column, roles.groups(*KEYS)) or len(column.labels.names) == 1 or one_of_many:
            roles.give(role, [column])
    _sort_the_rest(roles, datasets)
    if "score" not in roles.flagged:
        leave_out_statistics(roles, notes)


def _find_datasets(roles: Roles) -> None:
    """Without a usual name, the data sets are in the one column of text that is left."""
    candidates = [c for c in roles.of("name") + roles.texts() if len(c.labels.names) > 1]
    if roles.of("factor", "fold", "repeat", "seed"):
        known = roles.groups(*KEYS)
        candidates = [
            c for c in candidates if splits(c, known) and len(c.labels.names) < len(known)
        ]
    elif not candidates:
        candidates = roles.of("index")[-1:]
    if not candidates and roles.of("factor"):
        roles.give("dataset", _numbered_datasets(roles))
        return
    named = [column for column in candidates if column in roles.of("name")]
    if len(named) == 1 and words.tokens(named[0].name) != ("name",):
        candidates = named
    may_be_methods = not roles.of("factor") and roles.of("fold", "repeat", "seed")
    if len(candidates) > 1 or (candidates and may_be_methods and candidates != named):
        raise _doubt(roles, candidates)
    roles.give("dataset", candidates)


def _numbered_datasets(roles: Roles) -> list[Column]:
    """Numbers that identify data sets, such as an id or a size, and are no method's setting."""
    known, everything = roles.groups(*KEYS), roles.groups()
    candidates = [
        column
        for column in roles.numbers()[:-1]
        if not column.role and not words.is_metric(column.name)
        if splits(column, known) and _recurs(column, everything, 0)
    ]
    if any(c in descriptors(roles) or c.name.lower().endswith("id") for c in candidates):
        return candidates
    if candidates and not roles.of("fold", "repeat", "seed"):
        raise _doubt(roles, candidates)
    return []


def _doubt(roles: Roles, candidates: list[Column]) -> InputError:
    first = candidates[0].title
    return InputError(
        f"{roles.table.origin}: the header does not tell the data sets from the methods in "
        f"{listed(repr(column.title) for column in candidates)}. "
        f"Add --dataset-column '{first}' or --method-column '{first}'."
    )


def _add_factors(roles: Roles, datasets: Ints) -> None:
    numbers = roles.numbers()
    candidates = [c for c in roles.of(None, "name") if not words.is_metric(c.name)]
    if not any(words.is_metric(column.name) for column in numbers):
        candidates = [column for column in candidates if column not in numbers[-1:]]
    known = roles.groups(*KEYS) if candidates else datasets
    for column in sorted(candidates, key=lambda column: column.is_numeric):
        if count_of(known) == len(known):
            return
        if not splits(column, known):
            continue
        if _recurs(column, datasets, 0.9 if column.is_numeric else 0.5) or (
            not roles.of("factor") and not column.is_numeric and count_of(datasets) == 1
        ):
            if _may_number_runs(roles, column):
                check_counter(roles, column, "--method-column")
            roles.give("factor", [column])
            known = groups_of([known, column.labels.codes], len(known))


def _may_number_runs(roles: Roles, column: Column) -> bool:
    """Whether no name says what the levels are, and there are more than those of a switch."""
    if words.is_parameter(column.name) or words.tokens(column.name)[:1] in _SETTINGS:
        return False
    lacks_runs = roles.of("factor") and not roles.of("fold", "repeat", "seed")
    return bool(lacks_runs) and len(column.labels.names) > 2


def _sort_the_rest(roles: Roles, datasets: Ints) -> None:
    """Metrics, attributes of the data sets, and what is neither."""
    free = roles.of(None, "name")
    finds_scores = "score" not in roles.flagged
    has_folds = sum(c.name.isdigit() or bool(words.resamples_in([c.name])) for c in free) > 1
    for column in free:
        if not column.name or _holds_durations(column):
            continue
        if has_folds and words.is_summary(column.name):
            roles.give("summary", [column])
        elif words.is_metric(column.name) and holds_numbers(column):
            roles.give("score" if finds_scores else "ignored", [column])
        elif _is_attribute(column, datasets):
            roles.give("attribute", [column])
        elif finds_scores and column not in roles.of("name") and _is_result(column, roles):
            roles.give("score", [column])
    if not roles.of("score"):
        roles.give("score", [column for column in free if holds_numbers(column)][-1:])


def _holds_durations(column: Column) -> bool:
    """Whether the cells are rounded times such as '3.9s' and '1.2min', as MLflow lists them."""
    is_time = not column.is_numeric and words.is_metric(column.name)
    return is_time and all(map(_DURATION.fullmatch, column.sample))


def _recurs(column: Column, datasets: Ints, share: float) -> bool:
    """Whether a column has a few levels that most data sets share, as a factor does."""
    levels = len(column.labels.names)
    if 2 * levels > len(datasets):
        return False
    pairs = count_of(groups_of([datasets, column.labels.codes], len(datasets)))
    return pairs > share * levels * count_of(datasets)


def _is_attribute(column: Column, datasets: Ints) -> bool:
    """Whether a column describes the data sets. With one row for each, any column would seem to."""
    if count_of(datasets) == len(datasets) and column.is_numeric:
        return words.role_of(column.name) == "descriptor"
    return _has_one_value(column, datasets)


def _has_one_value(column: Column, groups: Ints) -> bool:
    """Whether the column has one value in each group."""
    if column.is_numeric and not column.numbers.bad.any():
        scores = column.numbers.scores
        return not np.isnan(scores).all() and is_constant_within(scores, groups)
    return is_constant_within(column.labels.codes, groups)


def _is_result(column: Column, roles: Roles) -> bool:
    """Whether numbers under an unknown name were measured, and describe no method or fold."""
    if not column.is_numeric or words.tokens(column.name)[:1] in _SETTINGS:
        return False
    if np.isnan(column.numbers.scores).all():
        return False
    for groups in (
        roles.groups("factor"),
        roles.groups("dataset", "repeat", "seed", "fold", "split"),
    ):
        if count_of(groups) < len(groups) and _has_one_value(column, groups):
            return False
    # A mistyped score must be reported, but versions such as 2.6 and 0.5.1 are no scores.
    return bool(column.numbers.bad.mean() < 0.2)
