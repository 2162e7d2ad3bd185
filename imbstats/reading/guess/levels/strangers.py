"""Levels that hold something other than scores, such as a size, a cost or a deviation."""

import re
from collections import Counter
from itertools import groupby

import numpy as np

from imbstats.array_types import Floats
from imbstats.reading.axes import Axis
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.levels.suspect import Suspect, Verdict
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric


def is_oddly_named(draft: Draft, name: str) -> bool:
    """Whether a method or a data set is named like a size or a metric. F1 is a test function."""
    is_metric = kind_of_metric(name) and not re.fullmatch(r"[fF]\d+", name)
    return words.is_descriptor(name) or bool(is_metric and not draft.having("metric"))


def stranger(draft: Draft, level: Suspect, is_odd: bool) -> Verdict | None:
    """A level that is oddly named, or whose scores are unlike the others."""
    scores, others = level.scores, level.others
    is_column, is_method = level.axis.in_header, level.role == "method"
    is_unlike = checks.unlike(scores, others, is_method)
    if _is_size(level, is_odd, is_unlike):
        return Verdict("is a size or a cost, and unlike the scores", is_sure=True, describes=True)
    is_loose = is_column or level.at > level.plain[-1]
    is_confirmed = re.search(r"\d", level.name) or (is_method and checks.follows(scores, others))
    if is_odd and is_loose and not is_confirmed:
        return Verdict("is named like a size or a metric", describes=True)
    if is_column and draft.in_rows("fold"):
        values, *more = (len(np.unique(checks.finite(row))) for row in (scores, *others[:5]))
        if 1 < values <= draft.count(*draft.in_rows("dataset")) < min(more):
            return Verdict("is the same in all folds", describes=True)
    if is_unlike and (is_column or is_method or checks.looks_like_accuracy(others)):
        its, their = (f"{np.nanmin(each):g} to {np.nanmax(each):g}" for each in (scores, others))
        reason = f"is unlike the others: it runs from {its}, and they from {their}"
        return Verdict(reason, describes=is_column)
    return None


def _is_size(level: Suspect, is_odd: bool, is_unlike: bool) -> bool:
    """Whether the name and the numbers agree on it. A single letter needs more of the numbers."""
    is_count = checks.is_whole(level.scores) and not checks.is_whole(level.others)
    if level.name.lower() in words.LISTS["weak_descriptors"]:
        return is_count and is_unlike
    is_beyond = checks.share_beyond(level.scores, level.others) == 1 and checks.bound_of(
        level.others
    )
    is_named = words.is_descriptor(level.name) or kind_of_metric(level.name) == "cost"
    return is_odd and is_named and bool(is_unlike or is_count or is_beyond)


def without_shared_metrics(draft: Draft, axis: Axis) -> dict[int, Verdict]:
    """The columns that lack the metrics which the others share."""
    found = {}
    for metrics in draft.in_header("metric")[:1]:
        pairs = {*zip(axis.labels.codes.tolist(), metrics.labels.codes, strict=True)}
        counts = Counter(metric for _, metric in pairs if metrics.levels[metric])
        fitting = {i for i, metric in pairs if counts[metric] > 1}
        for i in {i for i, _ in pairs if fitting} - fitting:
            is_sure = is_oddly_named(draft, axis.levels[i])
            found[i] = Verdict("lacks the metrics that the others share", is_sure, describes=True)
    return found


def deviations(cells: Floats, plain: list[int]) -> dict[int, Verdict]:
    """Every second column, if each is small beside the one before it."""
    sizes = checks.medians(abs(cells[plain].T))
    if len(plain) < 4 or len(plain) % 2 or not (sizes[1::2] < sizes[::2] / 3).all():
        return {}
    verdict = Verdict("is far smaller than the column before it, as a deviation is")
    return dict.fromkeys(plain[1::2], verdict)


def cut_off(found: dict[int, Verdict], plain: list[int]) -> dict[int, Verdict]:
    """A few columns that sizes or descriptions cut off from the rest."""
    marks = [i for i, verdict in found.items() if verdict.describes]
    kept = [i for i in plain if i not in found and marks]
    runs = [list(run) for _, run in groupby(kept, lambda i: sum(mark < i for mark in marks))]
    apart = {*kept} - {*max(runs, key=len, default=[])}
    if 3 * len(apart) > len(kept) or len(apart) > len(marks) + 1:
        return {}
    return dict.fromkeys(apart, Verdict("stands among descriptions", describes=True))
