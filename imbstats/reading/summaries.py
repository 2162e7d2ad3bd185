"""Rows and columns that sum up the others, such as Avg and Wins.

A name only raises the suspicion: 'win' is also short for wine, and 'Mean' an imputation method.
"""

from collections.abc import Callable, Sequence

import numpy as np

from imbstats.errors import InputError
from imbstats.reading import words
from imbstats.reading.table import Floats

_STATISTICS: dict[str, list[Callable[..., Floats]]] = {
    **{name: [np.mean] for name in words.CENTRES},
    **{name: [np.min, np.max] for name in ("min", "max", "minimum", "maximum", "best", "worst")},
    "median": [np.median],
    "sum": [np.sum],
}
_COUNTS = ("win", "tie", "count", "best", "worst")
_TRAILING = ("all", "delta", "diff", "difference", "improvement", "media", "ave", "sd", "variance")
_NEVER_DATA_SETS = (*words.CENTRES, "median", "sum")


def summary_names(names: Sequence[str], keep: Sequence[str]) -> list[str]:
    """Those names that may stand for a summary, unless the user keeps them."""
    return [
        name
        for name in names
        if words.MAYBE_SUMMARY.search(name) and words.is_summary(name) and name not in keep
    ]


def sums_up(
    name: str, own: Floats, others: Floats, *, is_last: bool, is_method: bool, origin: str
) -> bool:
    """Whether a row or column with a summary's name is one. `others` has a row per own score."""
    word = "".join(words.tokens(name))
    if word in _TRAILING:
        return is_last
    if word in _NEVER_DATA_SETS and not is_method:
        return True
    if (word not in _STATISTICS and word not in _COUNTS) or not np.isfinite(own).any():
        return True
    if word in _COUNTS and _are_whole(own) and (is_last or not _are_whole(others)):
        return True
    if any(_follows(own, others, statistic) for statistic in _STATISTICS.get(word, [])):
        return True
    if is_last and word in _NEVER_DATA_SETS:
        raise InputError(
            f"{origin}: '{name}' is named like a summary, but does not follow from the other "
            f"scores. If it is a method, add --keep '{name}'; if not, remove it or, for a column, "
            f"add --ignore-column '{name}'."
        )
    return False


def _are_whole(scores: Floats) -> bool:
    return bool((scores[np.isfinite(scores)] % 1 == 0).all())


def _follows(own: Floats, others: Floats, statistic: Callable[..., Floats]) -> bool:
    complete = np.isfinite(own) & np.isfinite(others).all(axis=1)
    own, others = own[complete], others[complete]
    if not others.size:
        return False
    # A summary is rounded itself, and may come from scores that were not yet rounded.
    decimals = next((d for d in range(12) if np.allclose(own, own.round(d), 0, 1e-13)), 12)
    slack = 1.01 * 10.0**-decimals + 0.02 * np.ptp(others, axis=1)
    return bool(np.mean(np.abs(own - statistic(others, axis=1)) <= slack) >= 0.8)
