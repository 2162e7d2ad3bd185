"""What may say that a run failed. Its score would otherwise count like any other."""

from collections.abc import Sequence
from itertools import batched

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import listed
from imbstats.questions import Choice
from imbstats.reading.axes import Axis, Field
from imbstats.reading.formats.cells import Cells
from imbstats.reading.formats.spelling import is_missing
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric
from imbstats.reading.guess.vocabulary.words import LISTS, tokens
from imbstats.reading.options import RESAMPLES

# One column at a time is slow, and all at once would be a second copy of the table.
_AT_ONCE = 50


def check_status(draft: Draft, axis: Axis) -> None:
    """Ask about the words that are known neither as a success nor as a failure."""
    levels = [level for level in draft.levels(axis) if level not in draft.stated]
    unknown = [n for n in levels if n.lower() not in LISTS["successes"] and not draft.has_failed(n)]
    if unknown:
        text = f"Did a run fail if its '{axis.name}' is {listed(unknown, 5)}?"
        _ask_about_marks(draft, text, unknown)


def ask_about_codes(draft: Draft, axis: Axis) -> None:
    """Success is 0 for some programs and 1 for others. It is likeliest the commonest code."""
    draft.decide(axis.name, "ignore", "holds codes")
    usual = axis.levels[int(np.bincount(axis.labels.codes).argmax())]
    _ask_about_rows(draft, axis, [code for code in draft.levels(axis) if code != usual])


def find_failures(draft: Draft) -> None:
    """Ask about unused columns that are titled like failures, and about scores such as -1."""
    for axis in draft.in_rows("ignore", "attribute"):
        if axis.name not in draft.stated and LISTS["failure_titles"] & {*tokens(axis.title)}:
            levels = [level for level in draft.levels(axis) if not is_missing(level)]
            marks = [level for level in levels if level.lower() not in LISTS["no_failure"]]
            if not axis.labels.among(marks).all():
                _ask_about_rows(draft, axis, marks)
    if marks := sorted(_lone_negatives(draft) & LISTS["failure_scores"] - draft.stated):
        text = f"Did a run fail if its score is {listed(marks)}? No other score is below 0."
        _ask_about_marks(draft, text, marks)


def _lone_negatives(draft: Draft) -> set[str]:
    """The scores that are the only negative one of a metric. In a setting, -1 means no limit."""
    fields, found = draft.scored, set()
    if draft.in_header("method", "dataset", *RESAMPLES):
        pools = [fields] if fields else []
    else:
        pools = [[f] for f in [f for f in fields if kind_of_metric(f.header[-1])] or fields]
    for pool in pools:
        batches = batched(pool, _AT_ONCE, strict=False)
        negative = np.concatenate([_negatives(draft, batch) for batch in batches])
        if len(negative) and negative.min() == negative.max():
            found.add(repr(float(negative[0])).removesuffix(".0"))
    return found


def _negatives(draft: Draft, fields: Sequence[Field]) -> Floats:
    scores = Cells.chained([field.cells for field in fields]).scores(draft.spelling)
    return scores[(scores < 0) & np.tile(draft.core, len(fields))]


def _ask_about_rows(draft: Draft, axis: Axis, levels: list[str]) -> None:
    if levels:
        rows = {"ignore_row": [f"{axis.name}={level}" for level in levels]}
        text = f"Did a run fail if its '{axis.name}' is {listed(levels, 5)}?"
        draft.ask(text, [rows, {"ignore_column": [axis.name]}])


def _ask_about_marks(draft: Draft, text: str, marks: list[str]) -> None:
    failed = Choice({"missing_mark": marks}, "it failed")
    draft.ask(text, [failed, Choice({"keep": marks}, "it counts")])
