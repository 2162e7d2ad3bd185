"""What the names and the numbers say against the levels of one axis."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

import numpy as np

from imbstats.reading.axes import Axis
from imbstats.reading.guess import checks, words
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.metrics import kind_of_metric
from imbstats.reading.guess.naming import summaries_in
from imbstats.reading.options import RESAMPLES

NOUNS = {"method": "method", "dataset": "data set"}
# Of many levels, only this many at either end are compared with the rest.
EDGE = 15
_SUMMARY = "is named like a summary"


class Verdict(NamedTuple):
    """Why a level is left out, or is in doubt."""

    reason: str
    is_sure: bool = False
    is_likely: bool = True
    describes: bool = False


class Suspects:
    """Looks at the levels of one axis, by their positions."""

    def __init__(self, draft: Draft, axis: Axis) -> None:
        self.draft, self.axis, self.names = draft, axis, axis.levels
        self.role = role = draft.roles[axis.name]
        self.kinds = summaries_in(axis)
        if role not in (*NOUNS, *RESAMPLES):
            outside = set(axis.labels.codes[~draft.core].tolist())
            own = [i for i in self.kinds if i in outside or role == "condition"]
            self.kinds = {i: self.kinds[i] for i in own if self.kinds[i] in ("average", "phrase")}
        is_whole_name = role in NOUNS and len(draft.having(role)) == 1
        is_plain_name = axis.in_header and axis.name in draft.patterns
        if "" in self.names and (role in RESAMPLES or is_whole_name) and not is_plain_name:
            self.kinds[self.names.index("")] = "blank"
        # Numbers alone speak only where an axis is one side of a wide table.
        is_wide = axis.in_header or (not draft.keys([axis]) and draft.in_header(*NOUNS))
        self.is_side = bool(is_wide) and role in NOUNS and not words.is_series(self.names)
        self.is_needed = len(self.names) > 1 and bool(self.kinds or self.is_side)
        self.cells = draft.matrix(axis) if self.is_needed else np.empty(0)

    def verdicts(self) -> dict[int, Verdict]:
        if not self.is_needed:
            return {}
        at, reach = range(len(self.names)), EDGE if self.axis.in_header else 3
        edges = sorted({*at[:reach], *at[-reach:]} - self.kinds.keys()) if self.is_side else []
        odd = {i for i in edges if self._is_oddly_named(self.names[i])}
        odd = odd if len(odd) < len(at) - len(self.kinds) - 1 else set()
        plain = [i for i in at if i not in self.kinds and i not in odd] or list(at)
        found = self._in_header(plain) if self.is_side and self.axis.in_header else {}
        found |= {i: verdict for i in self.kinds if (verdict := self._summary(i, plain))}
        plain = [i for i in plain if i not in found] or plain
        some = plain[:: len(plain) // 40 + 1]
        fractional = [i for i in some if not checks.is_whole(self.cells[i])]
        usual = fractional if 2 * len(fractional) >= len(some) else some
        for i in (i for i in edges if i not in found and np.isfinite(self.cells[i]).any()):
            others = [j for j in usual if j != i]
            verdict = self._stranger(i, others, plain, i in odd) if others else None
            if verdict := verdict or self._unnamed_summary(i, plain):
                found[i] = verdict
        found |= _cut_off(found, plain) if self.axis.in_header else {}
        return found if len(found) < len(at) else {}

    def _is_oddly_named(self, name: str) -> bool:
        is_metric = kind_of_metric(name) and not re.fullmatch(r"[fF]\d+", name)
        is_setting = name[1:] and words.kind_of_title(name) in ("condition", "step", "seed")
        is_metric = is_metric and not self.draft.having("metric")
        return bool(words.is_descriptor(name) or is_setting or is_metric)

    def _summary(self, i: int, plain: list[int]) -> Verdict | None:
        kind, own, others = self.kinds[i], self.cells[i], self.cells[[j for j in plain if j != i]]
        if not np.isfinite(own).any():
            return Verdict("holds no scores", is_sure=True)
        if kind == "blank" and self.role in RESAMPLES and (np.isnan(own) | np.isnan(others)).all():
            return None  # a method that ran without a seed
        start = max((j for j in self.kinds if j < i - 1 and j + 1 not in self.kinds), default=-1)
        for block in (plain, [j for j in plain if start < j < i], [j for j in plain if j < i]):
            if aggregate := checks.aggregate_in(own, self.cells[block]):
                is_sure = kind != "blank" or aggregate == "mean"
                return Verdict(f"is the {aggregate} of the others", is_sure)
        if kind == "blank":
            is_cut = self.axis.in_header and checks.is_whole(own)
            return Verdict("has no name" + ", as where a decimal comma split a cell" * is_cut)
        is_method, name = self.role == "method", self.names[i].lower()
        is_unlike = self.is_side and kind != "average" and checks.unlike(own, others, is_method)
        is_small = checks.FAR * checks.median(abs(own)) < checks.median(abs(others))
        is_unlike |= self.is_side and is_method and kind == "count" and is_small
        is_phrase = kind == "phrase" and not re.fullmatch(r"\w+-\w+", name)
        is_plain = is_phrase or (kind == "average" and not is_method)
        if is_plain or is_unlike or checks.are_ranks_or_counts(own, others):
            return Verdict(_SUMMARY, is_sure=True)
        is_end, is_weak = not plain[0] < i < plain[-1], kind == "count" or name == "sum"
        is_within = checks.share_beyond(own, others) < 0.5 and checks.bound_of(others)
        if kind != "average" and self.role in NOUNS and (not is_end or (is_weak and is_within)):
            return None  # a data set 'win', a task 'Rank'
        return Verdict(_SUMMARY, is_likely=is_end and not is_weak)

    def _in_header(self, plain: list[int]) -> dict[int, Verdict]:
        """Columns without the metrics that the others share, and every second one if small."""
        found = {}
        for metrics in self.draft.in_header("metric")[:1]:
            pairs = {*zip(self.axis.labels.codes.tolist(), metrics.labels.codes, strict=True)}
            counts = Counter(metric for _, metric in pairs if metrics.levels[metric])
            fitting = {i for i, metric in pairs if counts[metric] > 1}
            for i in {i for i, _ in pairs if fitting} - fitting:
                is_size = self._is_oddly_named(self.names[i])
                found[i] = Verdict("lacks the metrics that the others share", is_size, True, True)
        sizes = checks.medians(abs(self.cells[plain].T))
        if len(plain) > 3 and not len(plain) % 2 and (sizes[1::2] < sizes[::2] / 3).all():
            reason = "is far smaller than the column before it, as a deviation is"
            found |= dict.fromkeys(plain[1::2], Verdict(reason))
        return found

    def _stranger(self, i: int, usual: list[int], plain: list[int], is_odd: bool) -> Verdict | None:
        name, own, others = self.names[i], self.cells[i], self.cells[usual]
        is_method, is_row = self.role == "method", not self.axis.in_header
        if is_row and i < plain[-1] and not is_odd:
            return None
        is_unlike = checks.unlike(own, others, is_method)
        is_count = checks.is_whole(own) and not checks.is_whole(others)
        is_letter = name.lower() in tuple("ndmp") and is_count and is_unlike
        if is_letter or (is_odd and (words.is_descriptor(name) or kind_of_metric(name) == "cost")):
            is_beyond = checks.share_beyond(own, others) == 1 and checks.bound_of(others)
            if is_unlike or is_count or is_beyond:
                return Verdict("is a size or a cost, and unlike the scores", True, True, True)
        if is_odd and not re.search(r"\d", name) and (not is_row or i > plain[-1]):
            follows = checks.correlation(own, checks.medians(others)) > checks.TOGETHER
            if not (is_method and follows):
                return Verdict("is named like a size or a metric", describes=True)
        if not is_row and self._ignores_folds([i, *usual[:5]]):
            return Verdict("is the same in all folds", describes=True)
        is_last = i >= plain[-1] and (is_method or checks.looks_like_accuracy(others))
        if is_unlike and (is_last or not is_row):
            spans = (f"{np.nanmin(cells):g} to {np.nanmax(cells):g}" for cells in (own, others))
            reason = "is unlike the others: it runs from " + ", and they from ".join(spans)
            return Verdict(reason, describes=not is_row)
        return None

    def _ignores_folds(self, columns: list[int]) -> bool:
        """Whether the first column has one value for each data set, and the others more."""
        if not any(axis.levels[1:] for axis in self.draft.in_rows("fold")):
            return False
        datasets = self.draft.count(*self.draft.in_rows("dataset"))
        own, *others = (len(set(checks.finite(self.cells[j]).tolist())) for j in columns)
        return 1 < own <= datasets < min(others) and 2 * datasets <= self.cells.shape[1]

    def _unnamed_summary(self, i: int, plain: list[int]) -> Verdict | None:
        own, means = self.cells[i], [j for j, kind in self.kinds.items() if kind == "average"]
        if self.role == "dataset" and len(means) == 1 and plain[0] < means[0] < i:
            mean, above = self.cells[means[0]], self.cells[[j for j in plain if j < means[0]]]
            is_of_all = checks.aggregate_in(mean, self.cells[plain])
            if checks.aggregate_in(mean, above) and not is_of_all:
                is_rank = checks.are_ranks_or_counts(own, above)
                return Verdict("stands after the mean of the data sets", is_rank)
        is_named = not words.SUMMARIES.keys().isdisjoint(words.tokens(self.names[i]))
        if not (is_named or i in (plain[0], plain[-1])) or len(plain) < 4 or own.size < 3:
            return None
        others = self.cells[[j for j in plain if j != i]]
        is_copy = (others == own).mean(axis=1).max() > (0.9 if is_named else 0.5)
        aggregate = None if is_copy else checks.aggregate_in(own, others, not is_named)
        if not aggregate and (is_copy or not checks.is_central(own, others)):
            return None
        is_sure = is_named or (len(others) > 4 and i > plain[0] and self.role == "dataset")
        reason = f"is the {aggregate or 'average'} of the others"
        return Verdict(reason, is_sure and bool(aggregate))


def _cut_off(found: dict[int, Verdict], plain: list[int]) -> dict[int, Verdict]:
    """A few columns that sizes or descriptions cut off from the rest."""
    marks = [i for i, verdict in found.items() if verdict.describes]
    kept = [i for i in plain if i not in found and marks]
    runs = [list(run) for _, run in groupby(kept, lambda i: sum(mark < i for mark in marks))]
    main = max(runs, key=len, default=[])
    apart = sorted(set(kept) - set(main))
    is_few = 2 * len(apart) <= len(main) and len(apart) <= len(marks) + 1
    return dict.fromkeys(apart * is_few, Verdict("stands among descriptions", describes=True))
