"""Columns beside a method's score that are neither a score nor its standard deviation."""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.roles import Roles
from imbstats.reading.summaries import is_among
from imbstats.reading.table import Column

_SURE = (
    r"st(?:an)?d(?:ard)? ?err(?:or)?|iqr|plusminus|σ|variance|p ?val(?:ue)?|\d\d ci|ci ?\d\d"
    r"|(?:ci ?(?:\d\d)? ?)(?:low|high)|(?:ci ?(?:\d\d)? ?)?(?:lo|hi|lower|upper)"
)
# Methods are called SE, VAR or SVM-P too, so the numbers must bear these out.
_LIKELY = r"se|sem|ci|var|err|error|dev|sigma|mad|p"
_SPREAD = re.compile(rf"(?:(.*?) )??({_SURE}|{_LIKELY})|({_SURE}|{_LIKELY}) (.*)")

Stem = tuple[str, ...]


def leave_out_statistics(roles: Roles, notes: list[str]) -> None:
    """Standard errors, intervals, best runs and the like, where the score stands beside them."""
    columns = roles.of("score")
    if not any(_is_statistic(column.title) for column in columns):
        return
    columns = [column for column in columns if column.name not in roles.keep]
    found = {*_other_spreads(roles, columns), *_beside_means(roles, columns)}
    if found:
        roles.give("summary", found)
        titles = listed(dict.fromkeys(column.title for column in columns if column in found))
        notes.append(f"Left out beside the means: {titles} (--keep NAME keeps one).")


@lru_cache(maxsize=4096)
def _is_statistic(title: str) -> bool:
    return bool(_parts(title)[1]) or not words.CENTRES.isdisjoint(words.tokens(title))


@lru_cache(maxsize=4096)
def _parts(title: str) -> tuple[Stem, str]:
    """A name's words without those for a mean or a spread, and the one for a spread."""
    own = words.tokens(re.sub(r"\+/?-", " plusminus ", title))
    if match := _SPREAD.fullmatch(" ".join(own)):
        return tuple((match[1] or match[4] or "").split()), match[2] or match[3]
    return tuple(word for word in own if word not in words.CENTRES), ""


def _other_spreads(roles: Roles, columns: list[Column]) -> list[Column]:
    named = {column: _parts(column.title) for column in columns}
    centres = {stem: column for column, (stem, word) in named.items() if not word}
    pairs: dict[str, dict[Column, Column]] = defaultdict(dict)
    previous = None
    for column, (stem, word) in named.items():
        if not word:
            previous = previous if words.is_spread(column.name) else column
        elif centre := centres.get(stem, None if stem else previous):
            pairs[word][column] = centre
    return [
        c for word, own in pairs.items() if _are_spreads(roles, word, own, centres) for c in own
    ]


def _are_spreads(
    roles: Roles, word: str, pairs: dict[Column, Column], centres: dict[Stem, Column]
) -> bool:
    """Whether the columns with one such word are the spreads of the columns paired with them."""
    first = next(iter(pairs))
    is_lone = len(pairs) == 1 and not _parts(first.title)[0]
    if roles.across == "metric":
        # Beside a named metric, SE may be the sensitivity and CI the concordance index.
        is_beside_metric = is_lone and bool(_parts(pairs[first].title)[0])
        if word in ("err", "error", "mad", "p", "dev") or is_beside_metric:
            return False
    elif is_lone:
        return False
    if re.fullmatch(_SURE, word):
        return True
    own, scores = (np.concatenate([c.numbers.scores for c in cs]) for cs in (pairs, pairs.values()))
    if is_among(own, scores[:, None]) or (own < 0).any():
        return False
    if len(pairs) == 1 and len(centres) > 1 and roles.across != "metric":
        raise InputError(
            f"{roles.table.origin}: '{first.title}' may be a method or the spread of "
            f"'{pairs[first].title}'. Add --keep '{first.name}' for a method, or --ignore-column "
            f"'{first.title}'."
        )
    return True


def rows_of_spreads(names: list[str], scores: Floats) -> list[str]:
    """With a row of `scores` for each method, those such as 'SVM_se' that are far below 'SVM'."""
    row_of = {words.tokens(name): row for row, name in enumerate(names)}
    found = []
    for row, name in enumerate(names):
        stem, word = _parts(name)
        if not word and words.SPREADS.intersection(stem[-1:]):
            stem, word = stem[:-1], stem[-1]
        if word and stem in row_of and (scores[row] < 0.5 * scores[row_of[stem]]).mean() > 0.8:
            found.append(name)
    return found if len(found) > 1 else []


def _beside_means(roles: Roles, columns: list[Column]) -> list[Column]:
    """Each method's best, worst or median run, and the rest of what `describe` lists."""
    by_stem: dict[Stem, dict[str, Column]] = {}
    for column in columns:
        *stem, last = words.tokens(column.title) or ("",)
        is_statistic = column.name.endswith("%") and last.isdigit()
        if (stem or roles.across == "metric") and (is_statistic or words.is_summary(last)):
            by_stem.setdefault(tuple(stem), {})[last] = column
    return [
        column
        for own in by_stem.values()
        if own.keys() & words.CENTRES
        and own.keys() & {*words.SPREADS, "best", "worst", "min", "max"}
        for word, column in own.items()
        if word not in words.CENTRES | words.SPREADS
    ]
