"""Decide the layout of a table, and what each of its columns is."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.summaries import summary_names, sums_up
from imbstats.reading.table import (
    Column,
    Ints,
    Table,
    count_of,
    groups_of,
    is_constant_within,
)

KEYS = ("dataset", "factor", "repeat", "fold", "split", "metric")
_FLAGS = {
    "ignore_column": "ignored",
    "dataset_column": "dataset",
    "method_column": "factor",
    "fold_column": "fold",
    "repeat_column": "repeat",
    "score_column": "score",
}


@dataclass
class Roles:
    """The role of each column that has one so far, and what the score columns' names are."""

    table: Table
    across: str = "method"
    """'method' in a wide table, 'metric' in a long one, 'dataset' with methods in rows."""
    role: dict[Column, str] = field(default_factory=dict)

    def of(self, *roles: str | None) -> list[Column]:
        """The columns with these roles, in the table's order; None finds those without one."""
        return [column for column in self.table.columns if self.role.get(column) in roles]

    def give(self, role: str, columns: list[Column]) -> None:
        self.role.update(dict.fromkeys(columns, role))

    def groups(self, *roles: str) -> Ints:
        """Number the rows so that those equal in these roles share a number."""
        return groups_of((c.labels.codes for c in self.of(*roles)), len(self.table.lines))

    def texts(self) -> list[Column]:
        return [column for column in self.of(None) if not column.is_numeric]

    def numbers(self) -> list[Column]:
        return [column for column in self.of(None, "score") if self._may_score(column)]

    def _may_score(self, column: Column) -> bool:
        return self.role.get(column) == "score" or column.is_numeric


def assign_roles(table: Table, options: ReadOptions, notes: list[str]) -> Roles:
    """Give every column a role: by flag, then by name, then by what it holds."""
    roles = Roles(table)
    for flag, role in _FLAGS.items():
        for name in as_names(options.get(flag)):
            roles.give(role, table.named(name))
    flagged = set(roles.role.values())
    _by_name(roles, flagged, as_names(options.get("keep")))
    roles.across = _layout(roles, options)
    if roles.across == "metric":
        _settle_long(roles, "score" in flagged)
    else:
        _settle_wide(roles, "score" in flagged, as_names(options.get("keep")), notes)
    if not roles.of("score"):
        raise InputError(
            f"{table.origin} has no column of scores among "
            f"{listed(column.title for column in table.columns)}. Name one with --score-column."
        )
    roles.give("ignored", roles.of(None, "name", "index", "seed"))
    return roles


def _by_name(roles: Roles, flagged: set[str], keep: list[str]) -> None:
    for column in roles.of(None):
        role = None if column.name in keep else _named_role(column, roles.table)
        if role in flagged and role != "ignored":
            role = None
        if role:
            roles.give(role, [column])
    if any(not column.is_numeric for column in roles.of("factor")) and "factor" not in flagged:
        for column in [c for c in roles.of("factor") if c.is_numeric]:  # a count of "models"
            del roles.role[column]
    # Of a data set's name and its number, the name serves the reader.
    datasets = sorted(roles.of("dataset"), key=lambda column: column.is_numeric)
    if "dataset" not in flagged:
        for column in datasets:
            del roles.role[column]
        roles.give("name", datasets)
        roles.give("dataset", sorted(datasets, key=lambda c: -len(c.labels.names))[:1])


def _named_role(column: Column, table: Table) -> str | None:
    if not column.name or column.name.lower() in ("index", "unnamed: 0", "#", "no", "no.", "nr"):
        if column.is_numeric and column.position <= table.columns[0].position + 1:
            return "index" if _is_whole(column) else None
    if not column.is_numeric and all(map(words.split_of, column.sample)):
        return "split"
    role = words.role_of(column.name)
    if role == "bookkeeping":
        return "ignored" if not _has_fractions(column) or "time" in column.name.lower() else None
    if role == "descriptor" or (role and _has_fractions(column) and column is not table.columns[0]):
        return None  # a method called "CV" or "Model"
    return role


def _is_whole(column: Column) -> bool:
    return all(re.fullmatch(r"\d+", text) for text in column.sample)


def _has_fractions(column: Column) -> bool:
    return column.is_numeric and any(re.search(r"[.,]\d*[1-9]", text) for text in column.sample)


def _layout(roles: Roles, options: ReadOptions) -> str:
    """What the names of the score columns are."""
    if options.get("transpose"):
        return "dataset"
    if layout := options.get("layout"):
        return "method" if layout == "wide" else "metric"
    numbers = roles.numbers()
    spanned = len({column.header[:-1] for column in numbers}) > 1
    names = [column.name for column in numbers if words.role_of(column.name) != "descriptor"]
    metrics = [name for name in names if words.is_metric(name) and not words.is_summary(name)]
    named_across = words.role_of(roles.table.level_names[-1])
    if named_across == "dataset" and not roles.of("dataset"):
        return "dataset"
    if len(names) == 1 or (names and all(map(words.is_metric, names)) and not spanned):
        return "metric"
    if roles.of("factor"):
        if roles.of("dataset"):
            return "method" if spanned or options.get("pattern") else "metric"
        return "metric" if metrics and not spanned else "dataset"
    repeats_datasets = count_of(roles.groups(*KEYS, "seed")) < len(roles.table.lines)
    has_methods = roles.texts() or roles.of("name")
    if metrics and not spanned and has_methods and repeats_datasets and roles.of("dataset"):
        return "metric"
    return "metric" if 2 * len(metrics) > len(names) and not spanned else "method"


def _settle_wide(roles: Roles, scores_named: bool, keep: list[str], notes: list[str]) -> None:
    """One column per method, or with methods in rows, one per data set."""
    rows_are = "dataset" if roles.across == "method" else "factor"
    roles.give("repeat", roles.of("seed"))
    for column in roles.of(None):
        if column.name not in keep and words.role_of(column.name) == "descriptor":
            roles.give("name", [column])
    labels = _leading_labels(roles, scores_named)
    if not scores_named:
        candidates = [c for c in roles.of(None) if c not in labels and _holds_numbers(c)]
        roles.give("score", candidates)
        _leave_out_summaries(roles, keep, notes)
    # Names first: a descriptor identifies rows only where nothing else does.
    labels = sorted(labels, key=lambda c: (c.is_numeric, -len(c.labels.names)))
    is_one_dataset = roles.of("fold", "repeat") and not any(not c.is_numeric for c in labels)
    if not roles.of(rows_are) and not labels and not is_one_dataset:
        labels = roles.of("index")[-1:]
    for column in labels:
        if (not roles.of(rows_are) and not is_one_dataset) or _tells_rows_apart(roles, column):
            roles.give(rows_are, [column])
    if rows_are == "dataset":
        datasets = roles.groups("dataset")
        described = [c for c in roles.of(None, "name") if c.name]
        roles.give(
            "attribute", [c for c in described if is_constant_within(c.labels.codes, datasets)]
        )


def _holds_numbers(column: Column) -> bool:
    """Whether a column was meant to hold scores, even if they cannot be read."""
    return column.is_numeric or all(re.match(r"\W?\d|$", text) for text in column.sample)


def _leading_labels(roles: Roles, scores_named: bool) -> list[Column]:
    """The columns before the scores, which may identify a row."""
    labels = roles.of("name")
    free = roles.of(None)
    for column in free:
        named = bool(roles.of("dataset", "factor", "fold", "repeat") or labels)
        if not column.is_numeric:
            if named and _holds_numbers(column):
                break
        elif (column is free[-1] and not scores_named) or (
            not _is_setting(roles, column, labels) and (named or not _is_id(roles, column))
        ):
            break
        labels.append(column)
    if not labels and not roles.of("dataset", "factor"):
        labels = [column for column in roles.texts() if not _holds_numbers(column)]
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
    crossed = len(sizes) == count_of(known) * levels and count_of(known) > 1
    in_blocks = np.count_nonzero(np.diff(codes)) < len(sizes) <= rows / 3
    return bool(sizes.min() == sizes.max() and (crossed or in_blocks))


def _is_id(roles: Roles, column: Column) -> bool:
    """Whether a first column of distinct whole numbers names the rows."""
    if column is not roles.table.columns[0] or not _is_whole(column):
        return False
    numbers = column.numbers.scores
    if len(numbers) < 3 or len(np.unique(numbers)) < len(numbers):
        return False
    steps = np.diff(numbers)
    if (steps == 1).all():
        return True
    if (steps > 0).all() or all(map(_has_fractions, roles.numbers()[1:])):
        raise InputError(
            f"{roles.table.origin}: '{column.title}' may name the data sets or hold a method's "
            f"scores. Add --dataset-column '{column.title}', or --keep '{column.title}' for a method."
        )
    return False


def _leave_out_summaries(roles: Roles, keep: list[str], notes: list[str]) -> None:
    """Columns such as Avg and Wins. A 'std' after every method belongs to that method instead."""
    tops = {c: next(filter(None, c.header), "") for c in roles.of("score", None)}
    names = [column.name for column in tops]
    suspects = set(summary_names(list(tops.values()), keep))
    suspects -= {
        name for name in suspects if names.count(name) > 1 and name.lower() in words.SPREADS
    }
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
        titles = listed(column.title for column in summaries)
        notes.append(f"Left out as summary columns: {titles} (--keep NAME keeps one).")


def _tells_rows_apart(roles: Roles, column: Column, known: Ints | None = None) -> bool:
    known = roles.groups(*KEYS) if known is None else known
    return count_of(known) < len(known) and not is_constant_within(column.labels.codes, known)


def _settle_long(roles: Roles, scores_named: bool) -> None:
    """One row per run, and one column per metric."""
    if not roles.of("dataset"):
        _find_datasets(roles)
    datasets = roles.groups("dataset")
    seeds = roles.of("seed")
    # A seed that is drawn anew for each run tells any rows apart, and so would hide a factor.
    _add_needed(roles, "repeat", [c for c in seeds if _recurs(c, datasets, 0.9)])
    unknown = [c for c in roles.of(None, "name") if not words.is_metric(c.name)]
    if not scores_named and not any(words.is_metric(c.name) for c in roles.numbers()):
        unknown = [column for column in unknown if column not in roles.numbers()[-1:]]
    _add_needed(roles, "factor", sorted(unknown, key=lambda column: column.is_numeric), datasets)
    _add_needed(roles, "repeat", roles.of("seed"))

    methods = roles.groups("factor")
    for column in roles.of(None, "name"):
        if words.is_metric(column.name) and not scores_named and _holds_numbers(column):
            roles.give("score", [column])
        elif _varies_with(column, datasets) and column.name:
            roles.give("attribute", [column])
        elif not scores_named and column.is_numeric and not _is_parameter(column, methods, roles):
            roles.give("score", [] if column.numbers.bad.any() else [column])
    if not roles.of("score"):
        last = [c for c in roles.of(None, "attribute") if c.is_numeric or _holds_numbers(c)][-1:]
        roles.give("score", last)


def _find_datasets(roles: Roles) -> None:
    """Without a usual name, the data sets are in the one column of text that is left."""
    rows = len(roles.table.lines)
    candidates = [c for c in roles.of("name") + roles.texts() if len(c.labels.names) > 1]
    if roles.of("factor", "fold", "repeat", "seed"):
        known = roles.groups(*KEYS, "seed")
        candidates = [
            column
            for column in candidates
            if _tells_rows_apart(roles, column, known) and len(column.labels.names) < rows
        ]
    elif not candidates:
        candidates = roles.of("index")[-1:]
    named = [column for column in candidates if column in roles.of("name")]
    if len(named) == 1 and "".join(words.tokens(named[0].name)) != "name":
        candidates = named
    if len(candidates) > 1 or (candidates and not roles.of("factor") and roles.of("fold", "seed")):
        first, last = candidates[0].title, candidates[-1].title
        raise InputError(
            f"{roles.table.origin}: the header does not tell whether the data sets or the methods "
            f"are in {listed(repr(c.title) for c in candidates)}. Add --dataset-column '{first}' "
            f"or --method-column '{first}'." + (f" The same goes for '{last}'." * (first != last))
        )
    roles.give("dataset", candidates)


def _add_needed(
    roles: Roles, role: str, candidates: list[Column], datasets: Ints | None = None
) -> None:
    """Give a role to those candidates that tell otherwise equal rows apart."""
    if not candidates:
        return
    known = roles.groups(*KEYS)
    for column in candidates:
        if count_of(known) == len(known):
            return
        share = 0.9 if column.is_numeric else 0.5
        is_first_name = not roles.of("factor") and not column.is_numeric
        if datasets is not None and not is_first_name and not _recurs(column, datasets, share):
            continue
        if _tells_rows_apart(roles, column, known):
            roles.give(role, [column])
            known = groups_of([known, column.labels.codes], len(known))


def _recurs(column: Column, datasets: Ints, share: float) -> bool:
    """Whether a column has a few levels that most data sets share, as a factor does."""
    rows = len(datasets)
    levels = len(column.labels.names)
    if 2 * levels > rows:
        return False
    pairs = count_of(groups_of([datasets, column.labels.codes], rows))
    return pairs > share * levels * count_of(datasets)


def _varies_with(column: Column, groups: Ints) -> bool:
    """Whether the column has one value in each group."""
    if column.is_numeric and not column.numbers.bad.any():
        scores = column.numbers.scores
        return not np.isnan(scores).all() and is_constant_within(scores, groups)
    return is_constant_within(column.labels.codes, groups)


def _is_parameter(column: Column, methods: Ints, roles: Roles) -> bool:
    """Whether numbers describe a method or a run, and are no result."""
    if roles.role.get(column) or not column.name or np.isnan(column.numbers.scores).all():
        return True
    if words.tokens(column.name)[:1] in (("params",), ("param",), ("config",), ("tags",)):
        return True
    return count_of(methods) < len(methods) and _varies_with(column, methods)
