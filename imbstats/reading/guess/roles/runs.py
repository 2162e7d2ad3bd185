"""What is averaged. Runs are alike, and equally many."""

import numpy as np

from imbstats.array_types import Ints
from imbstats.questions import Choice
from imbstats.reading.axes import ROWS, Axis, Field
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.roles.failures import check_status
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric
from imbstats.reading.labels import count_of, is_constant_within, occurrences


def check_runs(draft: Draft) -> None:
    """Average rows that nothing tells apart if they look like runs. Otherwise ask."""
    for axis in draft.in_rows("run", "fold"):
        if axis.title.lower() in words.LISTS["weak_counters"] and axis.name not in draft.stated:
            _check_counter(draft, axis)
    for axis in draft.in_rows("status"):
        check_status(draft, axis)
        draft.keep_rows(draft.core & ~axis.labels.among(filter(draft.has_failed, axis.levels)))
    if ROWS in draft.roles or draft.distinct(*draft.key()) >= draft.size:
        return
    draft.decide(ROWS, "run", "nothing else tells the rows apart")
    if draft.options.get("average_repeats"):
        return
    groups, positions = draft.groups(draft.key()), draft.positions(draft.key())
    sizes, methods = np.bincount(groups)[groups], draft.groups(draft.in_rows("method"))
    is_even = not np.ptp(sizes) or (sizes.max() > 2 and is_constant_within(sizes, methods))
    is_listed_twice = draft.in_header("dataset") and (sizes.max() < 3 or sizes.min() == 1)
    if _has_hidden_factor(draft, count_of(groups), int(sizes.max())):
        _ask(draft, groups, is_likely=False)
    elif not is_even and _are_copies(draft, groups):
        draft.decide(ROWS, "step", "rows that repeat are copies, so the last counts")
    elif not is_even or is_listed_twice or not checks.are_alike(draft.matrix(positions)):
        _ask(draft, groups, is_likely=True)


def _has_hidden_factor(draft: Draft, groups: int, most_rows: int) -> bool:
    """Whether a column of few levels tells the rows apart, whatever it is called."""
    for axis in draft.in_rows("ignore", "attribute"):
        is_few = axis.name not in draft.stated and 2 * draft.count(axis) <= draft.size
        if is_few and draft.distinct(*draft.key(), axis) >= 2 * groups:
            return True
    few = [field for field in draft.scored[:20] if len(set(draft.sample(field))) == most_rows]
    is_crossed = (draft.distinct(*draft.key(), field) == draft.size for field in few)
    return groups > 1 and len(few) < len(draft.scored) and any(is_crossed)


def _check_counter(draft: Draft, axis: Axis) -> None:
    cells, roles = draft.matrix(axis), [draft.roles[axis.name], "step", "dataset", "method"]
    text = f"The levels of '{axis.name}' differ more than runs do. What are they?"
    if checks.are_deviations(cells):
        first = {"role": [f"{axis.name}=statistic"], "statistic": axis.levels[:1]}
        draft.ask_role(axis, roles, text, Choice(first, "the first is the score"))
    elif len(axis.levels) > 4 and not checks.are_alike(cells):
        draft.ask_role(axis, roles, text)


def _are_copies(draft: Draft, groups: Ints) -> bool:
    results = [draft.scores(f) for f in draft.scored if kind_of_metric(f.title) != "cost"]
    return bool(results) and all(is_constant_within(each[draft.core], groups) for each in results)


def _ask(draft: Draft, groups: Ints, is_likely: bool) -> None:
    """Offer also the unused columns, and the whole numbers, that would tell the rows apart."""
    unused: dict[str, Axis | Field] = {a.name: a for a in draft.in_rows("ignore", "attribute")}
    unused |= {f.title: f for f in draft.scored[:20] if checks.is_whole(draft.sample(f))}
    names = [name for name, column in unused.items() if draft.tells_apart([column], draft.key())]
    roles = [Choice({"role": [f"{n}={role}"]}) for n in names[:3] for role in ("method", "dataset")]
    last = Choice({"role": [f"{ROWS}=step"]}, "the last counts")
    rows = np.flatnonzero(draft.core)[groups == groups[np.argmax(occurrences(groups) > 0)]]
    places = f"{draft.records.place(rows[0])} and {draft.records.lines[rows[1]]}"
    levels = ", ".join(axis.labels.at(rows[0]) for axis in draft.key()) or "the same"
    text = f"{places} both hold {levels}. What tells such rows apart?"
    as_runs = [Choice({"average_repeats": True}), last]
    draft.ask(text, [*as_runs, *roles] if is_likely else [*roles, *as_runs])
