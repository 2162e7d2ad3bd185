"""Find the suspects on each axis. Leave them out, or ask about them."""

import re
from itertools import compress, groupby

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import listed
from imbstats.reading.axes import Axis
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.levels import strangers, summaries
from imbstats.reading.guess.levels.suspect import NOUNS, Suspect, Verdict
from imbstats.reading.guess.roles import describes_datasets
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.options import RESAMPLES

_OPERATOR = re.compile(r" ?(?:[-−–/]|\bvs\.?) ?")
# Only this many columns and rows at either end are compared with the rest.
EDGE_COLUMNS, EDGE_ROWS = 15, 3


def leave_out_derived(draft: Draft) -> None:
    """Columns such as 'B - A' or 'time_B/time_A', which are named after two others."""
    fields = {field.title: field for field in draft.scored}
    for title in (title for title in fields if title not in draft.stated):
        name = re.sub(r"^Δ ?|[()%]", "", title).strip()
        for sign in _OPERATOR.finditer(name):
            one, other = fields.get(name[: sign.start()]), fields.get(name[sign.end() :])
            if one and other:
                scores, first, second = map(draft.scores, (fields[title], one, other))
                if checks.compares(scores, first, second, sign[0].strip()):
                    draft.leave_out([fields[title]], "compares two other columns")


def check_levels(draft: Draft) -> None:
    """Leave out what a name and the numbers agree on, and ask about the other suspects."""
    describing = ("attribute", "ignore") if draft.size < len(draft.core) else ()
    axes = draft.in_header(*NOUNS, *RESAMPLES)
    axes += draft.in_rows(*NOUNS, "condition", *RESAMPLES, *describing)
    for name in (axis.name for axis in axes if axis.name in draft.axes):
        _settle(draft, draft.axes[name])
    draft.keep_rows(~draft.ignored)


def _verdicts(draft: Draft, axis: Axis) -> dict[int, Verdict]:
    """What the names and the numbers say against the levels of one axis, by their positions."""
    role, every, kinds = draft.roles[axis.name], range(len(axis.levels)), _named_kinds(draft, axis)
    # Numbers alone speak only where an axis is one side of a wide table.
    is_wide = axis.in_header or (not draft.key(axis) and draft.in_header(*NOUNS))
    is_side = bool(is_wide) and role in NOUNS and not words.is_series(axis.levels)
    if len(every) < 2 or not (kinds or is_side):
        return {}
    cells, reach = draft.matrix(axis), EDGE_COLUMNS if axis.in_header else EDGE_ROWS
    edges = {*every[:reach], *every[-reach:]} - kinds.keys() if is_side else set()
    odd = {i for i in edges if strangers.is_oddly_named(draft, axis.levels[i])}
    odd = odd if len(odd) < len(every) - len(kinds) - 1 else set()
    plain = [i for i in every if i not in kinds and i not in odd] or list(every)
    found: dict[int, Verdict] = {}
    if is_side and axis.in_header:
        found |= strangers.without_shared_metrics(draft, axis) | strangers.deviations(cells, plain)
    for i in kinds:
        if verdict := summaries.named_summary(Suspect(axis, role, cells, i, plain), kinds, is_side):
            found[i] = verdict
    plain = [i for i in plain if i not in found] or plain
    usual = _usual(cells, plain)
    for i in sorted(i for i in edges - found.keys() if np.isfinite(cells[i]).any()):
        level, verdict = Suspect(axis, role, cells, i, plain), None
        if usual != [i] and (axis.in_header or i in odd or i >= plain[-1]):
            verdict = strangers.stranger(draft, level._replace(plain=usual), i in odd)
        verdict = verdict or summaries.after_the_mean(level, kinds)
        if verdict := verdict or summaries.unnamed_summary(level):
            found[i] = verdict
    found |= strangers.cut_off(found, plain) if axis.in_header else {}
    return found if len(found) < len(every) else {}


def _named_kinds(draft: Draft, axis: Axis) -> dict[int, str]:
    """The levels named like summaries, and a blank that leaves scores without a name or a fold."""
    role, kinds = draft.roles[axis.name], words.summaries_in(axis.levels)
    if role not in (*NOUNS, *RESAMPLES):
        return {i: kind for i, kind in kinds.items() if kind in ("average", "phrase")}
    if "" in axis.levels and not (axis.in_header and axis.name in draft.patterns):
        blank, peers = axis.labels.among([""]), draft.having(role) if role in NOUNS else []
        alike = (p.in_header == axis.in_header and p.labels.among([""])[blank].all() for p in peers)
        if all(alike) and axis not in peers[1:]:
            kinds[axis.levels.index("")] = "blank"
    return kinds


def _usual(cells: Floats, plain: list[int]) -> list[int]:
    """Some levels to compare with: without those of whole numbers, unless these are most."""
    some = plain[:: len(plain) // 40 + 1]
    fractional = [i for i in some if not checks.is_whole(cells[i])]
    return fractional if 2 * len(fractional) >= len(some) else some


def _settle(draft: Draft, axis: Axis) -> None:
    verdicts, scored, doubts = _verdicts(draft, axis), draft.scored, {}
    for i, verdict in sorted(verdicts.items()):
        level, has = axis.levels[i], axis.labels.codes == i
        fields = list(compress(scored, has)) if axis.in_header else []
        names = [field.title for field in fields] or [f"{axis.name}={level}"]
        if draft.stated & {level, *names} or (not fields and draft.ignored[has].all()):
            continue
        if not verdict.is_sure:
            doubts[i] = names
        if verdict.is_likely and not fields:
            draft.leave_out_rows(axis, level, verdict.reason)
        elif verdict.describes and len(fields) == 1 and describes_datasets(draft, fields[0]):
            draft.decide(names[0], "attribute", verdict.reason)
        elif verdict.is_likely:
            draft.leave_out(fields, verdict.reason)
    for _, run in groupby(doubts, lambda i: verdicts[i][2:]):
        alike = {i: doubts[i] for i in run}
        _ask(draft, axis, alike, verdicts[min(alike)])


def _ask(draft: Draft, axis: Axis, doubts: dict[int, list[str]], verdict: Verdict) -> None:
    flag = "ignore_column" if axis.in_header else "ignore_row"
    every = [name for names in doubts.values() for name in names]
    choices = [{flag: every}, {"keep": every}][:: 1 if verdict.is_likely else -1]
    for kept in doubts.values() if 1 < len(doubts) <= 4 else []:
        choices.append({flag: [name for name in every if name not in kept], "keep": kept})
    blank = f"'{every[0]}'" if axis.in_header else f"the row without a '{axis.name}'"
    shown = listed([f"'{axis.levels[i]}'" if axis.levels[i] else blank for i in doubts], 6)
    noun = NOUNS.get(draft.roles[axis.name], "result")
    text = f"Is {shown} a {noun}? It" if len(doubts) == 1 else f"Are {shown} {noun}s? The first"
    draft.ask(f"{text} {verdict.reason}.", choices)
