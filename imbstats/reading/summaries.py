"""Rows and columns that sum up the others, such as Avg and Wins.

A name only raises the suspicion: 'win' is also short for wine, and 'Mean' an imputation method.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.roles import Roles
from imbstats.reading.table import Column

_STATISTICS: dict[str, list[Callable[..., Floats]]] = {
    **{name: [np.mean] for name in words.CENTRES},
    **{name: [np.min] for name in ("min", "minimum")},
    **{name: [np.max] for name in ("max", "maximum")},
    **{name: [np.min, np.max] for name in ("best", "worst", "oracle", "vbs")},
    "median": [np.median],
    "range": [np.ptp],
    "sum": [np.sum],
}
_MINUS = re.compile(r" ?[-−–] ?| vs\.? ")
_COUNTS = ("win", "tie", "count", "best", "worst")
_CHANGES = ("delta", "δ", "diff", "difference", "improvement", "improv", "impr", "gain")
_TRAILING = ("all", *_CHANGES, "media", "ave", "sd", "variance")
_ALWAYS = {"rank", "ranks", "ranking", "rankings", "wins", "ties", "losses", "p", "pvalue"}
_MEANS = {*words.CENTRES, "overall", "total", "moyenne", "mittelwert", "media", "promedio"}
_NEVER_DATA_SETS = (*words.CENTRES, "median", "sum")


def summary_names(names: Sequence[str], keep: Sequence[str]) -> list[str]:
    """Those names that may stand for a summary, unless the user keeps them."""
    return [name for name in names if _is_suspect(name) and name not in keep]


@lru_cache(maxsize=4096)
def _is_suspect(name: str) -> bool:
    return bool(words.MAYBE_SUMMARY.search(name.lower())) and words.is_summary(name)


def sums_up(
    name: str, own: Floats, others: Floats, *, is_last: bool, is_method: bool, origin: str
) -> bool:
    """Whether a row or column with a summary's name is one. `others` has a row per own score."""
    parts = set(words.tokens(name))
    word = "".join(words.tokens(name))
    if (is_method and word.startswith("impr")) or ("%" in name and parts & set(_CHANGES)):
        return True
    if word == "friedman":  # a regression data set, unless these are mean ranks or one p-value
        return bool(np.isnan(own).any()) or are_mean_ranks(own)
    if word in _TRAILING and not (is_last and is_method):
        return is_last
    is_checked = word in _STATISTICS or word in _COUNTS
    if not np.isfinite(own).any() or parts & _ALWAYS:
        return True
    if not is_method and (word in _NEVER_DATA_SETS or not is_checked):
        return True
    if word in _COUNTS and _are_whole(own) and (is_last or not _are_whole(others)):
        return True
    statistics = _STATISTICS.get(word, [np.mean] if parts & _MEANS or word == "all" else [])
    complete = np.isfinite(own) & (np.abs(others) < 1e300).all(axis=1)
    own, others = own[complete], others[complete]
    if any(_follows(own, others, statistic) for statistic in statistics):
        return True
    if not is_checked and not is_among(own, others):
        return True
    if is_last and is_method and (word in _NEVER_DATA_SETS or parts & _MEANS):
        raise InputError(
            f"{origin}: '{name}' is named like a summary, but does not follow from the other "
            f"scores. If it is a method, add --keep '{name}'; if not, remove it or, for a column, "
            f"add --ignore-column '{name}'."
        )
    return False


def are_mean_ranks(own: Floats) -> bool:
    return bool(abs(own.mean() - (len(own) + 1) / 2) < 0.05)


def is_among(own: Floats, others: Floats) -> bool:
    """Whether numbers are of the size of the other methods' scores, as MinMax's or Std's are."""
    known = np.isfinite(own) & np.isfinite(others).any(axis=1)
    if not known.any():
        return False
    own, middle = own[known], np.nanmedian(np.where(np.isinf(others), np.nan, others)[known], 1)
    reach = 0.5 * np.abs(middle)
    return bool(np.mean(np.abs(own - middle) <= reach) > 0.5)


def _are_whole(scores: Floats) -> bool:
    return bool((scores[np.isfinite(scores)] % 1 == 0).all())


def _follows(own: Floats, others: Floats, statistic: Callable[..., Floats]) -> bool:
    if not others.size:
        return False
    slack = _rounding(own) + 0.02 * np.ptp(others, axis=1)
    if statistic in (np.min, np.max):  # An extreme is one of the scores, not merely near them.
        slack = _rounding(own) / 2
    return bool(np.mean(np.abs(own - statistic(others, axis=1)) <= slack) >= 0.8)


def leave_out_summaries(roles: Roles, notes: list[str]) -> None:
    """Columns such as Avg and Wins. A 'std' after every method belongs to that method instead."""
    tops = {column: next(filter(None, column.header), "") for column in roles.of("score", None)}
    names = [column.name for column in tops]
    suspects = {
        name
        for name in summary_names(list(tops.values()), roles.keep)
        if names.count(name) < 2 or not words.is_spread(name)
    }
    derived = _differences(roles) + _means_of_earlier(roles)
    suspects |= {tops[column] for column in derived}
    others = [column for column in roles.of("score") if tops[column] not in suspects]
    if not suspects or not others:
        return
    matrix = np.column_stack([column.numbers.scores for column in others])
    summaries = [
        column
        for column, top in tops.items()
        if top in suspects
        if column in derived
        or sums_up(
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


def _means_of_earlier(roles: Roles) -> list[Column]:
    """The mean of the columns before it, whatever else follows."""
    columns = roles.of("score")
    for j, column in enumerate(columns[2:], 2):
        is_named = column.title.lower().rstrip(".") in words.CENTRES
        # Beside data sets, a mean goes by many names: Macro, GLUE, μ.
        is_last_set = roles.across == "dataset" and column is columns[-1]
        if (is_named or is_last_set) and column.name not in roles.keep:
            before = np.column_stack([other.numbers.scores for other in columns[:j]])
            if is_mean_of(column.numbers.scores, before):
                _check_after_mean(roles, columns[j + 1 :], before)
                return [column]
    return []


def _check_after_mean(roles: Roles, columns: list[Column], scores: Floats) -> None:
    """Methods score alike, so what is unlike them there may be one more summary."""
    for column in columns if roles.across == "method" else []:
        is_open = column.name not in roles.keep and not words.is_summary(column.name)
        if is_open and not is_among(column.numbers.scores, scores):
            raise InputError(
                f"{roles.table.origin}: '{column.title}' stands after the mean, and is unlike the "
                f"scores. Add --keep '{column.name}' for a method, or --ignore-column "
                f"'{column.title}'."
            )


def _differences(roles: Roles) -> list[Column]:
    """Columns such as 'B - A' that hold that difference, and not a hybrid of two methods."""
    by_name = {column.name: column for column in roles.of("score")}
    found = []
    for name, column in by_name.items():
        for gap in _MINUS.finditer(name):
            first, second = by_name.get(name[: gap.start()]), by_name.get(name[gap.end() :])
            if first and second and name not in roles.keep and not column.numbers.bad.any():
                with np.errstate(all="ignore"):
                    gaps = np.abs(first.numbers.scores - second.numbers.scores)
                if np.mean(np.abs(np.abs(column.numbers.scores) - gaps) <= 0.2 * gaps + 1e-9) > 0.5:
                    found.append(column)
    return found


def is_mean_of(own: Floats, others: Floats) -> bool:
    """Whether a row equals the means of the others more closely than chance would make it."""
    if others.shape[1] < 3:
        return False
    with np.errstate(all="ignore"):
        means = others.mean(axis=1)
        if 2 * np.count_nonzero(np.abs(own - means) <= 0.1 * others.std(axis=1)) < len(own):
            return False
        slack = _rounding(own[np.isfinite(own)])
        close = (np.abs(own - means) <= slack) & (np.abs(others) < 1e100).all(axis=1)
    if close.mean() < 0.8:
        return False
    # Methods rise and fall together, so only what is left after that can match by chance again.
    gaps = others[close] - means[close, None]
    common = gaps.mean(axis=0)
    spreads = [common.std(), *(gaps - common).std(axis=1)[1:]]
    return bool(np.prod(slack / np.maximum(spreads, slack)) < 1e-4)


def _rounding(scores: Floats) -> float:
    """How far rounding may have moved a summary, and the scores that it was made from."""
    decimals = next((d for d in range(12) if np.allclose(scores, scores.round(d), 0, 1e-13)), 12)
    return 1.01 * 10.0**-decimals
