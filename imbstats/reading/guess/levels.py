"""Rows and columns among the methods, data sets or folds that are none: summaries and sizes."""

import re
from itertools import groupby

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import listed
from imbstats.reading.axes import Axis
from imbstats.reading.guess.design import describes_datasets
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.suspects import NOUNS, Suspects, Verdict
from imbstats.reading.options import RESAMPLES

_OPERATOR = re.compile(r" ?(?:[-−–/]|\bvs\.?) ?")


def leave_out_derived(draft: Draft) -> None:
    """Columns such as 'B - A' or 'time_B/time_A', which are named after two others."""
    fields = {field.title: field for field in draft.scored}
    for title, field in fields.items():
        name = re.sub(r"^Δ ?|[()%]", "", title).strip()
        for sign in _OPERATOR.finditer(name) if title not in draft.stated else []:
            one, other = fields.get(name[: sign.start()]), fields.get(name[sign.end() :])
            if one and other and _compares(*map(draft.scores, (field, one, other))):
                draft.leave_out([field], "compares two other columns")


def _compares(own: Floats, one: Floats, other: Floats) -> bool:
    with np.errstate(all="ignore"):
        ways = (one - other, one / other, 100 * (one - other) / other, 100 * one / other)
        return any(np.isclose(abs(own), abs(way), 0.02, 0.011).mean() > 0.6 for way in ways)


def check_levels(draft: Draft) -> None:
    """Leave out what a name and the numbers agree on, and ask about the other suspects."""
    for name in [axis.name for axis in draft.in_header(*NOUNS, *RESAMPLES)]:
        _settle(draft, draft.axes[name])
    describing = ("attribute", "ignore") * (draft.size < len(draft.core))
    for axis in draft.in_rows(*NOUNS, "condition", *RESAMPLES, *describing):
        _settle(draft, axis)
    draft.keep_rows(~draft.ignored)


def _settle(draft: Draft, axis: Axis) -> None:
    verdicts, scored = Suspects(draft, axis).verdicts(), draft.scored
    doubts = {}
    for i, verdict in sorted(verdicts.items()):
        level, has = axis.levels[i], axis.labels.codes == i
        fields = [scored[j] for j in np.flatnonzero(has)] if axis.in_header else []
        names = [field.title for field in fields] or [f"{axis.name}={level}"]
        if draft.stated & {level or None, *names} or (not fields and draft.ignored[has].all()):
            continue
        if not verdict.is_sure:
            doubts[i] = names
        if verdict.is_likely and not fields:
            draft.leave_out_rows(axis, level, verdict.reason)
        elif verdict.describes and not fields[1:] and describes_datasets(draft, fields[0]):
            draft.decide(names[0], "attribute", verdict.reason)
        elif verdict.is_likely:
            draft.leave_out(fields, verdict.reason)
    for _, run in groupby(doubts, lambda i: verdicts[i][2:]):
        own = {i: doubts[i] for i in run}
        _ask(draft, axis, own, verdicts[min(own)])


def _ask(draft: Draft, axis: Axis, doubts: dict[int, list[str]], verdict: Verdict) -> None:
    flag = "ignore_column" if axis.in_header else "ignore_row"
    every = [name for own in doubts.values() for name in own]
    choices = [{flag: every}, {"keep": every}][:: 1 if verdict.is_likely else -1]
    for own in doubts.values() if 1 < len(doubts) <= 4 else []:
        choices.append({flag: [name for name in every if name not in own], "keep": own})
    blank = f"'{every[0]}'" if axis.in_header else f"the row without a '{axis.name}'"
    shown = listed([f"'{axis.levels[i]}'" if axis.levels[i] else blank for i in doubts], 6)
    noun = NOUNS.get(draft.roles[axis.name], "result")
    text = f"Is {shown} a {noun}? It" if len(doubts) == 1 else f"Are {shown} {noun}s? The first"
    draft.ask(f"{text} {verdict.reason}.", choices)
