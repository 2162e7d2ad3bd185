"""Rows and columns among the methods, data sets or folds that are none: summaries and sizes."""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import listed
from imbstats.reading.axes import Axis
from imbstats.reading.guess import metrics, numbers, words
from imbstats.reading.guess.draft import KEY_ROLES, Draft
from imbstats.reading.guess.keys import summaries_in
from imbstats.reading.guess.runs import describes_datasets
from imbstats.reading.options import RESAMPLES

# Of many levels, only this many at either end are compared with the rest.
EDGE = 15
_NOUNS = {"method": "method", "dataset": "data set"}
_OPERATOR = re.compile(r" ?(?:[-−–/]|\bvs\.?) ?")


class Verdict(NamedTuple):
    """Why a level is left out, or is in doubt."""

    reason: str
    is_sure: bool = False
    is_likely: bool = True
    describes: bool = False


def check_levels(draft: Draft) -> None:
    """Leave out what a name and the numbers agree on, and ask about the other suspects."""
    for name in [a.name for a in draft.having("method", "dataset", *RESAMPLES, in_header=True)]:
        _settle(draft, draft.axes[name])
    for axis in list(draft.axes.values()):
        role = draft.roles.get(axis.name)
        is_key = role in ("method", "dataset", "condition", *RESAMPLES)
        if not axis.in_header and (
            is_key or (not draft.core.all() and role in ("attribute", "ignore"))
        ):
            _settle(draft, axis)
    draft.core[:] = True
    for name, level in draft.ignored_rows:
        if name in draft.axes:
            draft.core &= ~draft.axes[name].labels.among([level])
        else:
            draft.core &= ~draft.records.named(name)[0].labels.among([level])


def leave_out_derived(draft: Draft) -> None:
    """Columns such as 'B - A' or 'time_B/time_A', which are named after two others."""
    fields = {field.title: field for field in draft.scored}
    for title, field in fields.items() if len(fields) < 1000 else []:
        name = re.sub(r"^Δ ?|[()%]", "", title).strip()
        for sign in _OPERATOR.finditer(name) if title not in draft.stated else []:
            one, other = fields.get(name[: sign.start()]), fields.get(name[sign.end() :])
            if one and other and _compares(*map(draft.scores, (field, one, other))):
                draft.leave_out([field], "compares two other columns")


def _compares(own: Floats, one: Floats, other: Floats) -> bool:
    with np.errstate(all="ignore"):
        ways = (one - other, one / other, 100 * (one - other) / other, 100 * (one / other))
        return any(np.mean(np.isclose(abs(own), abs(way), 0.02, 0.011)) > 0.6 for way in ways)


def _settle(draft: Draft, axis: Axis) -> None:
    role = draft.roles.get(axis.name, "")
    verdicts = _Judge(draft, axis, role).verdicts()
    noun = _NOUNS.get(role, role if role in RESAMPLES else "result")
    columns = dict(zip(draft.scored, axis.labels.codes.tolist(), strict=False))
    doubts = {}
    for i, verdict in sorted(verdicts.items()):
        level = axis.levels[i]
        fields = [field for field, code in columns.items() if code == i and axis.in_header]
        names = [field.title for field in fields] or [f"{axis.name}={level}"]
        if not draft.stated.isdisjoint([level or None, *names]):
            continue
        if not verdict.is_sure:
            doubts[i] = names
        if not verdict.is_likely:
            continue
        if not axis.in_header:
            draft.ignored_rows[axis.name, level], draft.reasons[names[0]] = None, verdict.reason
        elif (
            verdict.describes
            and len(fields) == 1
            and describes_datasets(draft, Axis("", fields[0].labels))
        ):
            draft.naming.add(names[0])
            draft.decide(names[0], "attribute", verdict.reason)
        else:
            draft.leave_out(fields, verdict.reason)
    for _, run in groupby(doubts, lambda i: (verdicts[i].describes, verdicts[i].is_likely)):
        _ask(draft, axis, noun, {i: doubts[i] for i in run}, verdicts)


def _ask(
    draft: Draft, axis: Axis, noun: str, doubts: dict[int, list[str]], verdicts: dict[int, Verdict]
) -> None:
    flag = "ignore_column" if axis.in_header else "ignore_row"
    every, verdict = [name for own in doubts.values() for name in own], verdicts[min(doubts)]
    shown = listed(
        [
            f"'{axis.levels[i] or own[0]}'"
            if axis.in_header or axis.levels[i]
            else f"the row without a '{axis.name}'"
            for i, own in doubts.items()
        ],
        6,
    )
    choices = [{flag: every}, {"keep": every}][:: 1 if verdict.is_likely else -1]
    if 1 < len(doubts) <= 4:
        choices += [
            {flag: [n for n in every if n not in own], "keep": own} for own in doubts.values()
        ]
    question = f"Is {shown} a {noun}? It" if len(doubts) == 1 else f"Are {shown} {noun}s? The first"
    draft.ask(f"{question} {verdict.reason}.", choices)


class _Judge:
    """Looks at the levels of one axis."""

    def __init__(self, draft: Draft, axis: Axis, role: str) -> None:
        self.draft, self.axis, self.role = draft, axis, role
        names, keys = axis.levels, draft.having(*KEY_ROLES, in_header=False)
        self.kinds = summaries_in(axis)
        if not axis.in_header:
            gone = np.zeros(len(draft.core), dtype=bool)
            for other, level in draft.ignored_rows:
                gone |= draft.axes[other].labels.among([level]) if other in draft.axes else False
            self.left = set(np.unique(axis.labels.codes[~gone]).tolist()) if gone.any() else None
            if role not in KEY_ROLES:
                outside = set(axis.labels.codes[~draft.core].tolist())
                self.kinds = {i: kind for i, kind in self.kinds.items() if i in outside}
        if role not in (*_NOUNS, *RESAMPLES):
            self.kinds = {
                i: kind for i, kind in self.kinds.items() if kind in ("average", "phrase")
            }
        is_alone = len(draft.having(role)) == 1
        if "" in names and (role in RESAMPLES or (role in _NOUNS and is_alone)):
            self.kinds[names.index("")] = "blank"
        # Numbers alone speak only where an axis is one side of a wide table.
        is_side = axis.in_header or (role in _NOUNS and keys == [axis] and len(draft.scored) > 1)
        self.is_side = is_side and role in _NOUNS and not words.is_series(names)
        self.is_side &= axis.in_header or bool(draft.having("method", "dataset", in_header=True))
        self.cells: Floats = np.empty((0, 0))

    def verdicts(self) -> dict[int, Verdict]:
        names, found = self.axis.levels, dict[int, Verdict]()
        if len(names) < 2 or not (self.kinds or self.is_side):
            return found
        self.cells = self.draft.matrix(self.axis)
        at = range(len(names))
        edges = sorted({*at[:EDGE], *at[-EDGE:]}) if self.is_side else []
        odd = {i for i in edges if self._is_oddly_named(names[i])}
        odd = odd if len(odd) < len(names) - len(self.kinds) - 1 else set()
        plain = [i for i in at if i not in self.kinds and i not in odd] or list(at)
        found |= {i: v for i in self.kinds if (v := self._summary(i, plain))}
        found |= self._misfits() | found
        found |= self._deviations(plain) if self.is_side and self.axis.in_header else {}
        plain = [i for i in plain if i not in found] or plain
        some = plain[:: len(plain) // 200 + 1]
        fractional = [i for i in some if not numbers.is_whole(self.cells[i])]
        usual = fractional if 2 * len(fractional) >= len(some) else some
        for i in edges:
            if (
                i not in found
                and i not in self.kinds
                and (v := self._stranger(i, usual, plain, i in odd))
            ):
                found[i] = v
        found |= self._among_descriptions(found, plain) if self.axis.in_header else {}
        left = None if self.axis.in_header else self.left
        found = {i: v for i, v in found.items() if left is None or i in left}
        return found if len(found) < len(names) else {}

    def _among_descriptions(
        self, found: dict[int, Verdict], plain: list[int]
    ) -> dict[int, Verdict]:
        """A few columns that sizes or descriptions cut off from the rest."""
        marks = [i for i, verdict in found.items() if verdict.describes]
        kept = [i for i in plain if i not in found]
        runs = [list(run) for _, run in groupby(kept, lambda i: sum(mark < i for mark in marks))]
        main = max(runs, key=len, default=[])
        apart = [i for i in kept if i not in main]
        is_few = 2 * len(apart) <= len(main) and len(apart) <= len(marks) + 1
        return dict.fromkeys(apart * is_few, Verdict("stands among descriptions", describes=True))

    def _is_oddly_named(self, name: str) -> bool:
        is_metric = metrics.kind_of_metric(name) and not re.fullmatch(r"[fF]\d+", name)
        is_setting = (
            words.kind_of_title(name) in ("condition", "step", "iteration", "seed")
            and len(name) > 1
        )
        return bool(
            words.is_descriptor(name)
            or is_setting
            or (is_metric and not self.draft.having("metric"))
        )

    def _summary(self, i: int, plain: list[int]) -> Verdict | None:
        kind, own = self.kinds[i], self.cells[i]
        others = self.cells[[j for j in plain if j != i]]
        start = max((j for j in self.kinds if j < i - 1 and j + 1 in plain), default=-1)
        blocks = (plain, [j for j in plain if start < j < i], [j for j in plain if j < i])
        is_seedless = self.role in RESAMPLES and not (np.isfinite(own) & np.isfinite(others)).any()
        is_plain_name = self.axis.name in self.draft.patterns
        if kind == "blank" and (is_plain_name if self.axis.in_header else is_seedless):
            return None
        if not np.isfinite(own).any():
            return Verdict("is named like a summary", is_sure=True)
        if aggregate := next(
            filter(None, (numbers.aggregate_in(own, self.cells[b]) for b in blocks)), None
        ):
            is_sure = kind != "blank" or aggregate == "mean"
            return Verdict(f"is the {aggregate} of the others", is_sure)
        if kind == "blank":
            return Verdict(
                "has no name"
                + ", as where a decimal comma split a cell"
                * (self.axis.in_header and numbers.is_whole(own))
            )
        is_method = self.role == "method"
        is_unlike = self.is_side and kind != "average" and numbers.unlike(own, others, is_method)
        is_apart = is_unlike or numbers.are_ranks_or_counts(own, others)
        is_plain = kind == "phrase" and not re.fullmatch(r"\w+-\w+", self.axis.levels[i])
        if is_apart or is_plain or (kind == "average" and not is_method):
            return Verdict("is named like a summary", is_sure=True)
        word, is_end = self.axis.levels[i].lower(), not min(plain) < i < max(plain)
        if kind != "average" and self.role in _NOUNS:
            if (
                kind == "count"
                and is_method
                and self.is_side
                and numbers.FAR * numbers.median(abs(own)) < numbers.median(abs(others))
            ):
                return Verdict("is named like a summary", is_sure=True)
            is_within = numbers.share_beyond(own, others) < 0.5 and numbers.bound_of(others)
            if not is_end or (is_within and (kind == "count" or word == "sum")):
                return None  # a data set 'win', a task 'Rank'
        return Verdict("is named like a summary", is_likely=is_end and kind != "count")

    def _misfits(self) -> dict[int, Verdict]:
        """Columns whose names lack the parts, or the metrics, that the others share."""
        axis, parts = self.axis, self.draft.having("metric", in_header=True)
        if not axis.in_header or not parts or self.role not in _NOUNS:
            return {}
        pairs = set(
            zip(
                axis.labels.codes.tolist(),
                parts[0].labels.of_rows(np.arange(len(axis.labels.codes))),
                strict=True,
            )
        )
        shared = {m for i, m in pairs if m and any(m == own and i != j for j, own in pairs)}
        fitting = {i for i, metric in pairs if metric in shared}
        misfits = [i for i in range(len(axis.levels)) if i not in fitting] if shared else []
        return {
            i: Verdict(
                "lacks the metrics that the others share",
                self._is_oddly_named(axis.levels[i]),
                True,
                True,
            )
            for i in misfits
        }

    def _deviations(self, plain: list[int]) -> dict[int, Verdict]:
        """Every second column, if each is much smaller than the one before."""
        sizes = np.array([numbers.median(abs(self.cells[i])) for i in plain[:200]])
        if len(plain) < 4 or len(sizes) % 2 or not (3 * sizes[1::2] < sizes[::2]).all():
            return {}
        reason = "is far smaller than the column before it, as a deviation is"
        return dict.fromkeys(plain[1::2], Verdict(reason))

    def _stranger(self, i: int, usual: list[int], plain: list[int], is_odd: bool) -> Verdict | None:
        name, own, is_method = self.axis.levels[i], self.cells[i], self.role == "method"
        others = self.cells[[j for j in usual if j != i]]
        is_end = i in (plain[0], *plain[-3:]) or i < plain[0] or i > plain[-1]
        is_row = not self.axis.in_header
        if not len(others) or not np.isfinite(own).any() or (is_row and not is_end):
            return None
        is_unlike = numbers.unlike(own, others, is_method)
        ranges = (
            f"{np.nanmin(c):g} to {np.nanmax(c):g}" for c in (own, others) if np.isfinite(c).any()
        )
        unlike = "is unlike the others: it runs from " + ", and they from ".join(ranges)
        if is_odd:
            is_size = words.is_descriptor(name) or metrics.kind_of_metric(name) == "cost"
            is_beyond = numbers.share_beyond(own, others) == 1 and numbers.bound_of(others)
            if is_size and (
                is_unlike or is_beyond or (numbers.is_whole(own) and not numbers.is_whole(others))
            ):
                return Verdict("is a size or a cost, and unlike the scores", True, True, True)
            is_doubtful = (
                not is_method
                or numbers.correlation(own, numbers.medians(others)) < numbers.TOGETHER
            )
            if is_doubtful and not re.search(r"\d", name) and (not is_row or i > plain[-1]):
                return Verdict("is named like a size or a metric", describes=True)
        if (
            is_unlike
            and name.lower() in tuple("ndmp")
            and numbers.is_whole(own)
            and i < max(usual)
            and not is_row
        ):
            return Verdict("is a size, and unlike the scores", True, True, True)
        if not is_row and self._ignores_folds(own, others):
            return Verdict("is the same in all folds", describes=True)
        is_shared = is_method or numbers.looks_like_accuracy(others) or not is_row
        if is_unlike and is_shared and (not is_row or i == plain[-1]):
            return Verdict(unlike, describes=True)
        return self._unnamed_summary(i, plain)

    def _ignores_folds(self, own: Floats, others: Floats) -> bool:
        """Whether a column has one value for each data set, and the others one for each fold."""
        if not any(axis.levels[1:] for axis in self.draft.having("fold", in_header=False)):
            return False
        datasets = self.draft.count(self.draft.having("dataset", in_header=False))
        distinct = [len(set(numbers.finite(row).tolist())) for row in (own, *others[:5])]
        return 1 < distinct[0] <= datasets < min(distinct[1:]) and 2 * datasets <= len(own)

    def _unnamed_summary(self, i: int, plain: list[int]) -> Verdict | None:
        means = [j for j, kind in self.kinds.items() if kind == "average"]
        before = [j for j in plain if j < i]
        if self.role == "dataset" and len(means) == 1 and plain[0] < means[0] < i:
            above = [j for j in plain if j < means[0]]
            if numbers.aggregate_in(
                self.cells[means[0]], self.cells[above]
            ) and not numbers.aggregate_in(self.cells[means[0]], self.cells[plain]):
                is_rank = numbers.are_ranks_or_counts(self.cells[i], self.cells[above])
                return Verdict("stands after the mean of the data sets", is_rank)
        if (
            i not in (plain[0], plain[-1])
            or len(plain) < 4
            or len(numbers.finite(self.cells[i])) < 3
        ):
            return None
        others = self.cells[before or plain[1:]]
        is_typical = (others == self.cells[i]).mean(axis=1).max() > 0.5
        if is_typical or not (
            numbers.is_central(self.cells[i], others)
            or numbers.aggregate_in(self.cells[i], others) == "mean"
        ):
            return None
        is_sure = len(others) > 4 and bool(before) and self.role == "dataset"
        return Verdict(
            "is the average of the others",
            is_sure and bool(numbers.aggregate_in(self.cells[i], others)),
        )
