"""Levels that sum up the others."""

import numpy as np

from imbstats.reading.guess import checks
from imbstats.reading.guess.levels.suspect import NOUNS, Suspect, Verdict
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.options import RESAMPLES


def named_summary(level: Suspect, kinds: dict[int, str], is_side: bool) -> Verdict | None:
    """A level that is blank or named like a summary. `kinds` has all such levels of its axis."""
    kind = kinds[level.at]
    if not np.isfinite(level.scores).any():
        return Verdict("holds no scores", is_sure=True)
    if kind == "blank" and level.role in RESAMPLES and np.isnan(level.scores + level.others).all():
        return None  # a method that ran without a seed
    # It may sum up all the others, those since the last summary, or all before it.
    last = max((i for i in kinds if i < level.at and i + 1 not in kinds), default=-1)
    for block in (level.others, level.between(last, level.at), level.between(-1, level.at)):
        if aggregate := checks.aggregate_in(level.scores, block):
            is_sure = kind != "blank" or aggregate == "mean"
            return Verdict(f"is the {aggregate} of the others", is_sure)
    if kind != "blank":
        return _by_name_alone(level, kind, is_side)
    if level.axis.in_header and checks.is_whole(level.scores):
        return Verdict("has no name, as where a decimal comma split a cell")
    return Verdict("has no name")


def _by_name_alone(level: Suspect, kind: str, is_side: bool) -> Verdict | None:
    scores, others, is_method = level.scores, level.others, level.role == "method"
    reason, is_weak = "is named like a summary", kind == "count" or level.name.lower() == "sum"
    is_small = checks.FAR * checks.median(abs(scores)) < checks.median(abs(others))
    is_unlike = (is_method and is_weak and is_small) or checks.unlike(scores, others, is_method)
    is_inside = level.plain[0] < level.at < level.plain[-1]
    is_unmistakable, tokens = kind == "phrase", words.tokens(level.name)
    if kind == "average" and level.role in ("dataset", *RESAMPLES):
        is_last_word = len(tokens) == 1 and not is_inside
        is_unmistakable = is_last_word or words.LISTS["weak_averages"].isdisjoint(tokens)
    is_confirmed = is_side and is_unlike and not (is_method and kind == "average")
    if is_unmistakable or is_confirmed or checks.are_ranks_or_counts(scores, others):
        return Verdict(reason, is_sure=True)
    is_usual = is_inside or (is_weak and checks.share_beyond(scores, others) < 0.5)
    if is_usual and kind != "average" and level.role in NOUNS:
        return None  # a data set 'win', a task 'Rank'
    return Verdict(reason, is_likely=not is_inside and not is_weak)


def after_the_mean(level: Suspect, kinds: dict[int, str]) -> Verdict | None:
    """A data set that stands after the mean of the data sets, and is no part of it."""
    means = [i for i, kind in kinds.items() if kind == "average"]
    if level.role != "dataset" or len(means) != 1 or not level.plain[0] < means[0] < level.at:
        return None
    mean, above = level.cells[means[0]], level.between(-1, means[0])
    if checks.aggregate_in(mean, level.cells[level.plain]) or not checks.aggregate_in(mean, above):
        return None
    is_rank = checks.are_ranks_or_counts(level.scores, above)
    return Verdict("stands after the mean of the data sets", is_sure=is_rank)


def unnamed_summary(level: Suspect) -> Verdict | None:
    """A level at either end that is the mean of the others, or one whose name hints at it."""
    scores, others = level.scores, level.others
    is_named = not words.SUMMARIES.keys().isdisjoint(words.tokens(level.name))
    is_end = level.at in (level.plain[0], level.plain[-1])
    if not (is_named or is_end) or len(level.plain) < 4 or scores.size < 3:
        return None
    if (others == scores).mean(axis=1).max() > (0.9 if is_named else 0.5):
        return None  # a copy of another
    if aggregate := checks.aggregate_in(scores, others, only_mean=not is_named):
        is_last_of_many = len(others) > 4 and level.at > level.plain[0] and level.role == "dataset"
        return Verdict(f"is the {aggregate} of the others", is_named or is_last_of_many)
    return Verdict("is the average of the others") if checks.is_central(scores, others) else None
