"""What is averaged. Runs are alike, and equally many."""

import numpy as np

from imbstats.array_types import Ints
from imbstats.questions import Choice
from imbstats.reading.axes import ROWS, Axis, Field
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric
from imbstats.reading.labels import is_constant_within, occurrences


def check_runs(draft: Draft) -> None:
    """Average rows that nothing tells apart if they look like runs. Otherwise ask."""
    for axis in draft.in_rows("run", "fold"):
        is_weak = axis.title.lower() in words.LISTS["weak_counters"] and len(axis.levels) > 4
        if is_weak and axis.name not in draft.stated and not checks.are_alike(draft.matrix(axis)):
            text = f"The levels of '{axis.name}' differ more than runs do. What are they?"
            draft.ask_role(axis, [draft.roles[axis.name], "step", "dataset", "method"], text)
    for axis in draft.having("status"):
        draft.keep_rows(draft.core & ~axis.labels.among(filter(words.is_failure, axis.levels)))
    if ROWS in draft.roles or draft.distinct(*draft.key()) >= draft.size:
        return
    draft.decide(ROWS, "run", "nothing else tells the rows apart")
    if draft.options.get("average_repeats"):
        return
    groups, positions = draft.groups(draft.key()), draft.positions(draft.key())
    sizes, methods = np.bincount(groups)[groups], draft.groups(draft.in_rows("method"))
    is_even = not np.ptp(sizes) or (sizes.max() > 2 and is_constant_within(sizes, methods))
    is_listed_twice = draft.in_header("dataset") and sizes.max() < 3
    if not is_even and _are_copies(draft, groups):
        draft.decide(ROWS, "step", "rows that repeat are copies, so the last counts")
    elif not is_even or is_listed_twice or not checks.are_alike(draft.matrix(positions)):
        repeated = groups[np.argmax(occurrences(groups) > 0)]
        _ask(draft, np.flatnonzero(draft.core)[groups == repeated])


def _are_copies(draft: Draft, groups: Ints) -> bool:
    results = [draft.scores(f) for f in draft.scored if kind_of_metric(f.title) != "cost"]
    return bool(results) and all(is_constant_within(each[draft.core], groups) for each in results)


def _ask(draft: Draft, rows: Ints) -> None:
    """Offer also the unused columns, and the whole numbers, that would tell the rows apart."""
    unused: dict[str, Axis | Field] = {axis.name: axis for axis in draft.in_rows("ignore")}
    unused |= {f.title: f for f in draft.scored[:20] if checks.is_whole(draft.sample(f))}
    names = [name for name, column in unused.items() if draft.tells_apart([column], draft.key())]
    roles = [{"role": [f"{name}={role}"]} for name in names[:3] for role in ("method", "dataset")]
    last = Choice({"role": [f"{ROWS}=step"]}, "the last counts")
    places = f"{draft.records.place(rows[0])} and {draft.records.lines[rows[1]]}"
    levels = ", ".join(axis.labels.at(rows[0]) for axis in draft.key()) or "the same"
    text = f"{places} both hold {levels}. What tells such rows apart?"
    draft.ask(text, [{"average_repeats": True}, last, *roles])
