"""Runs that must not be averaged: failed ones, trials of a search and steps of a curve."""

import re

import numpy as np

from imbstats.array_types import Ints, Mask
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.repeats import occurrences
from imbstats.reading.roles import KEYS, Roles, has_fractions, splits
from imbstats.reading.table import Column, count_of, groups_of

_UNFINISHED = re.compile(
    r"fail|crash|kill|error|abort|cancel|time[d _-]*out|oom|diverge|running|pruned|preempt"
    r"|interrupt|incomplete|unfinished",
    re.IGNORECASE,
)
# A curve moves one way in nearly all its steps; repeated runs do so in half of them.
FEWEST_STEPS = 16
ONE_WAY_SHARE = 0.85


def failed_runs(roles: Roles, options: ReadOptions) -> Mask:
    """The rows whose status says that they did not finish."""
    failed = np.zeros(len(roles.table.lines), dtype=bool)
    flagged = as_names(options.get("ignore_column"))
    for column in roles.of("ignored"):
        if words.is_status(column.name) and all(
            column not in roles.table.named(n) for n in flagged
        ):
            failed |= column.labels.among(filter(_UNFINISHED.match, column.labels.names))
    return failed


def retried_runs(roles: Roles, options: ReadOptions, notes: list[str]) -> Mask:
    """The failed rows whose place another row takes."""
    failed = failed_runs(roles, options)
    if not failed.any():
        return failed
    groups = roles.groups(*KEYS)
    usual = max(np.median(np.bincount(groups[~failed], minlength=count_of(groups))), 1)
    surplus = np.bincount(groups) - np.ceil(usual)
    retried = np.zeros_like(failed)
    retried[failed] = occurrences(groups[failed]) < surplus[groups[failed]]
    if retried.any():
        notes.append(f"Left out as failed runs that were run again: {places(roles, retried)}.")
    return retried


def places(roles: Roles, rows: Mask) -> str:
    """Some rows, for a note."""
    return listed((f"{roles.table.row_word} {line}" for line in roles.table.lines[rows]), 5)


def check_repeats(roles: Roles) -> None:
    """Refuse a `trial` or `iteration` whose rows are not the same experiment over again."""
    for column in [] if "repeat" in roles.flagged else roles.of("repeat"):
        said = set(words.tokens(column.name))
        is_step = bool(said & {"iteration", "iter"})
        if not is_step and not said & {"trial", "run"}:
            continue
        others = [c.labels.codes for c in roles.of(*KEYS) if c is not column]
        groups = groups_of(others, len(roles.table.lines))
        if is_step and _is_curve(roles, column, groups):
            doubt = "look like the steps of a learning curve"
        elif setting := _varied_setting(roles, column, groups):
            doubt = f"differ in '{setting.title}', as the trials of a search do"
        else:
            continue
        name = column.title
        raise InputError(
            f"{roles.table.origin}: the rows that '{name}' numbers {doubt}. Add --method-column "
            f"'{name}' to keep them apart (--where then picks one), or --repeat-column '{name}' "
            "to average them as repeated runs."
        )


def _is_curve(roles: Roles, column: Column, groups: Ints) -> bool:
    """Whether the numbers go up in strides, or the scores keep rising or falling with them."""
    if not column.is_numeric or not splits(column, groups):
        return False
    steps = column.numbers.scores
    if np.diff(np.unique(steps[np.isfinite(steps)])).min(initial=2) > 1:
        return True
    order = np.lexsort((steps, groups))
    within = np.diff(groups[order]) == 0
    for score in roles.of("score"):
        with np.errstate(all="ignore"):
            moves = np.diff(score.numbers.scores[order])[within]
        up, down = np.count_nonzero(moves > 0), np.count_nonzero(moves < 0)
        if up + down >= FEWEST_STEPS and max(up, down) >= ONE_WAY_SHARE * (up + down):
            return True
    return False


def _varied_setting(roles: Roles, column: Column, groups: Ints) -> Column | None:
    """A parameter that changes from run to run. One that each run tuned for itself is none."""
    is_trial = "trial" in words.tokens(column.name)
    for other in roles.of("score", "ignored"):
        is_named = words.is_parameter(other.name)
        if not (is_named or has_fractions(other)) or words.is_metric(other.name):
            continue
        if roles.across != "metric" or roles.of("score") == [other] or "seed" in other.name:
            continue
        runs = groups_of([roles.groups("factor"), column.labels.codes], len(groups))
        is_preset = 2 * count_of(runs) <= len(runs) and not splits(other, runs)
        if (is_preset or (is_named and is_trial)) and splits(other, groups):
            return other
    return None
