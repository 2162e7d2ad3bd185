"""What each column of a table is, as far as flags and names tell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from imbstats.array_types import Ints
from imbstats.errors import InputError
from imbstats.reading import metrics, words
from imbstats.reading.cells import is_score, text_of
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.table import Column, Table, count_of, groups_of, is_constant_within

# The roles that tell one row from another.
KEYS = ("dataset", "factor", "repeat", "seed", "fold", "split", "metric")
_FLAGS = {
    "ignore_column": "ignored",
    "dataset_column": "dataset",
    "method_column": "factor",
    "fold_column": "fold",
    "repeat_column": "repeat",
    "score_column": "score",
}
_FEWEST_RISES = 4
_SIZE_LETTERS = frozenset("nNdkKmp")
_INDEX = re.compile(r"|index|level_0|unnamed: 0(\.\d)?|#|no\.?|nr\.?", re.IGNORECASE)


@dataclass
class Roles:
    """The role of each column that has one so far.

    Besides `KEYS` there are 'score', 'attribute', 'summary' and 'ignored', and two that are not
    final: 'name' may identify the rows, and so may 'index' if nothing else does.
    """

    table: Table
    keep: list[str]
    across: str = "method"
    """What the score columns' names are: 'method', 'metric' or 'dataset'."""
    role: dict[Column, str] = field(default_factory=dict)
    flagged: set[str] = field(default_factory=set)
    """The roles whose columns the user has named."""
    _given: set[str] = field(default_factory=set)
    """Every role that a column has had, so that asking for any other takes no search."""

    def of(self, *roles: str | None) -> list[Column]:
        """The columns with these roles, in the table's order; None finds those without one."""
        if None not in roles and self._given.isdisjoint(roles):
            return []
        role_of = self.role.get
        return [column for column in self.table.columns if role_of(column) in roles]

    def give(self, role: str, columns: Iterable[Column]) -> None:
        if given := dict.fromkeys(columns, role):
            self.role.update(given)
            self._given.add(role)

    def withdraw(self, columns: Iterable[Column]) -> None:
        for column in columns:
            del self.role[column]

    def groups(self, *roles: str) -> Ints:
        """Number the rows so that those equal in these roles share a number."""
        return groups_of((c.labels.codes for c in self.of(*roles)), len(self.table.lines))

    def texts(self) -> list[Column]:
        return [column for column in self.of(None) if not column.is_numeric]

    def numbers(self) -> list[Column]:
        """The columns that hold the scores, or may."""
        if "score" in self.flagged:
            return self.of("score")
        first = self.table.columns[0]
        return [c for c in self.of(None) if (c.is_numeric if c is first else holds_numbers(c))]


def named_roles(table: Table, options: ReadOptions) -> Roles:
    """The roles that flags give, and then those that the usual names give."""
    roles = Roles(table, as_names(options.get("keep")))
    for flag, role in _FLAGS.items():
        for name in as_names(options.get(flag)):
            roles.give(role, table.named(name))
    roles.flagged = set(roles.role.values()) - {"ignored"}
    unflagged = roles.of(None)
    for column in unflagged:
        usual = None if column.name in roles.keep else column.role or _usual_role(column, table)
        if usual and usual not in roles.flagged:
            roles.give(usual, [column])
    # Beside methods with names, numbers under "models" are a count.
    if "factor" not in roles.flagged and not all(c.is_numeric for c in roles.of("factor")):
        roles.withdraw([c for c in roles.of("factor") if _is_count(c)])
    if "dataset" not in roles.flagged and len(datasets := roles.of("dataset")) > 1:
        # Of a data set's name and its number, the name serves the reader.
        roles.give("name", datasets)
        roles.give("dataset", [min(datasets, key=lambda c: (-len(c.labels.names), c.is_numeric))])
    _add_resamples(roles, unflagged)
    if not roles.of("dataset", "factor") and not options.get("layout"):
        roles.give("factor", [c for c in roles.texts()[:1] if words.is_kind_of_method(c.name)])
    return roles


def _add_resamples(roles: Roles, free: list[Column]) -> None:
    """Columns such as 'outer_fold', if they number runs, and are no method called AlphaFold."""
    named = {
        column: role
        for column in free
        if (role := words.resample_in(column.name)) and column.name not in roles.keep
        if column not in roles.role
        if not has_fractions(column) and all(re.search(r"\d|^$", text) for text in column.sample)
    }
    if not named:
        return
    texts = [c for c in roles.of("name") + roles.texts() if c not in named and not _is_own(c)]
    known = groups_of((c.labels.codes for c in roles.of(*KEYS) + texts), len(roles.table.lines))
    for column, role in named.items():
        is_fixed = len(column.labels.names) == 1 and any(map(has_fractions, roles.of(None)))
        if is_fixed or splits(column, known):  # a file may hold the runs of one seed
            roles.give(role, [column])


def _is_own(column: Column) -> bool:
    """Whether a column beside the first has another text in each row, as runs' names do."""
    return column.position > 1 and len(column.labels.names) == len(column.cells)


def check_counter(roles: Roles, column: Column, flag: str) -> None:
    """Refuse to make more data sets or methods of 0, 1, 2, ... under an unknown name."""
    names = sorted(column.labels.names, key=lambda name: (len(name), name))
    recurs = 2 * len(names) <= len(column.cells)
    if recurs and words.counts_up(names) and words.role_of(column.name) != "descriptor":
        name = column.title
        what = "data sets" if flag == "--dataset-column" else "methods"
        raise InputError(
            f"{roles.table.origin}: '{name}' counts from {names[0]} to {names[-1]}, and may number "
            f"folds or runs, or tell {what} apart. Add --fold-column '{name}' or --repeat-column "
            f"'{name}' to average over it, or {flag} '{name}' for separate {what}."
        )


def splits(column: Column, groups: Ints) -> bool:
    """Whether a column tells apart some rows that share a group."""
    return count_of(groups) < len(groups) and not is_constant_within(column.labels.codes, groups)


def holds_numbers(column: Column) -> bool:
    """Whether a column was meant to hold scores, even if they cannot be read."""
    if column.is_numeric:
        return True
    starts = (re.match(r"\W?\d|\W?inf|$", text, re.IGNORECASE) for text in column.sample)
    fractions = (is_score(text) and "." in text for text in column.sample)
    return all(starts) or any(fractions)


def descriptors(roles: Roles) -> list[Column]:
    """The columns that give a size or the like, and are not a method called IR or d."""
    free = [column for column in roles.of(None) if column.name not in roles.keep]
    last = next((column for column in reversed(free) if column.is_numeric), None)
    found, is_leading = [], True
    for column in free:
        is_named = words.role_of(column.name) == "descriptor"
        is_letter = is_leading and column.name in _SIZE_LETTERS
        describes = False
        if (is_named or is_letter) and is_whole(column):
            describes = (is_named and is_leading) or any(map(has_fractions, free))
        elif is_named and is_leading and column is not last:
            describes = not all(re.match(r"0?[.,]|$", text) for text in column.sample)
        if describes:
            found.append(column)
        elif column.is_numeric:
            is_leading = False
    return found


def is_whole(column: Column) -> bool:
    return text_of(column.cells[0]).isdecimal() and all(map(str.isdecimal, column.sample))


def rises_within(table: Table, column: Column, groups: Ints) -> bool:
    """Whether whole numbers go up in every group, as horizons do, beside scores that are not."""
    if not is_whole(column) or not has_fractions(table.columns[-1]):
        return False
    steps = np.diff(column.numbers.scores)[np.diff(groups) == 0]
    return len(steps) >= _FEWEST_RISES and bool((steps > 0).all())


def has_fractions(column: Column) -> bool:
    return column.is_numeric and any(re.search(r"[.,]\d*[1-9]", text) for text in column.sample)


def _is_count(column: Column) -> bool:
    return column.is_numeric and not column.role and any(map(is_score, column.sample))


def _usual_role(column: Column, table: Table) -> str | None:
    if _is_index(column, table):
        return "index"
    if not column.is_numeric and all(map(words.split_of, column.sample)):
        return "split"
    if metrics.is_direction(column.name) and metrics.written_directions(column.name, column.sample):
        return "attribute"
    role = words.role_of(column.name)
    if role in (None, "name") and (resample := _resample_in_cells(column, table)):
        return resample
    if role is None:
        return "metric" if not column.is_numeric and _lists_metrics(column, table) else None
    if role == "bookkeeping":
        is_method = has_fractions(column) and "time" not in column.name.lower()
        return None if is_method else "ignored"
    if role == "resamples":
        return "dataset"
    if column.is_numeric and column not in table.columns[: 1 + (not table.columns[0].name)]:
        is_varied = role == "factor" and len(set(column.sample)) == len(column.sample) > 1
        if is_varied or has_fractions(column):
            return None  # a method called "CV" or "Model"
    return None if role == "descriptor" else role


def _is_index(column: Column, table: Table) -> bool:
    if column not in table.columns[:3] or not _INDEX.fullmatch(column.name) or not is_whole(column):
        return False
    before = table.columns[: table.columns.index(column)]
    return bool(column.name) or all(other.is_numeric and not other.name for other in before)


def _resample_in_cells(column: Column, table: Table) -> str | None:
    """'fold' for cells such as Fold1, beside other names; alone, they are the rows' own names."""
    parts = None if column.is_numeric else words.resamples_in(column.sample)
    if not parts or "dataset" in parts or len(parts) > 1:
        return None
    others = [other for other in table.columns if other is not column and not other.is_numeric]
    if "repeat" in parts:  # run1 and run2 may be the methods
        others = [other for other in others if words.role_of(other.name) == "factor"]
    return min(parts) if others else None


def _lists_metrics(column: Column, table: Table) -> bool:
    """Whether the cells name the metrics, as after melting, and not the losses that were fitted."""
    names = set(column.sample[:30])
    says_so = {"scoring", "metric"} & set(words.tokens(column.name))
    fewest = 1 if says_so and not words.is_parameter(column.name) else 2
    if len(names) < fewest or 2 * sum(map(words.is_named_metric, names)) < len(names):
        return False
    is_only_label = all(other.is_numeric for other in table.columns if other is not column)
    if is_only_label and sum(map(words.is_named_metric, names)) < len(names):
        return False
    return not any(words.is_named_metric(other.name) for other in table.columns)
