"""Roles for the axes that remain beside the methods and the data sets."""

import numpy as np

from imbstats.errors import listed
from imbstats.reading.axes import OUTER, Axis
from imbstats.reading.formats.spelling import steps_of
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import BY_NAMES, BY_TITLE, Draft
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.words import kind_of_title

# So many parts of each named data set may be its cases, and not independent data sets.
MANY_PARTS = 5


def place_rest(draft: Draft) -> None:
    for axis in draft.open:
        name = "the header" if axis.in_header else f"'{axis.name}'"
        question = f"What does {name} ({listed(draft.levels(axis), 3)}) hold?"
        (_place_in_header if axis.in_header else _place_in_rows)(draft, axis, question)


def _place_in_header(draft: Draft, axis: Axis, question: str) -> None:
    levels = [name for name in draft.levels(axis) if not words.summary_kind(name)] or axis.levels
    lean, has_metric = words.lean_of(levels), bool(draft.having("metric"))
    methods = {other.name for other in draft.in_header("method")}
    is_factor = any(
        (has_metric, lean, axis.title, draft.records.form == "frame", methods & draft.stated)
    )
    is_file_per_method = any(other.name.startswith(OUTER) for other in draft.having("method"))
    if words.is_series(levels):
        if is_file_per_method and checks.are_alike(draft.matrix(axis)):
            draft.decide(axis.name, "fold" if levels[0][0] in "fF" else "repeat", "is alike")
        else:
            draft.ask_role(axis, ["fold", "run", "method", "dataset", "step"], question)
    elif (methods and is_factor and lean != "dataset") or (has_metric and lean == "method"):
        draft.decide(axis.name, "method", "is crossed with the methods")
    elif lean or has_metric or is_file_per_method or draft.in_header("method", "dataset"):
        first = [lean or ("dataset" if draft.in_header("dataset") else "method")]
        first += [] if has_metric else ["metric"]
        draft.ask_role(axis, [*first, "method", "dataset", "condition", "ignore"], question)
    else:
        draft.decide(axis.name, "metric", "the rows name the methods and the data sets")


def _place_in_rows(draft: Draft, axis: Axis, question: str) -> None:
    """Go by the title and by well-known names, and failing those by the design."""
    kind, last_word = (
        kind_of_title(axis.title),
        kind_of_title("".join(words.tokens(axis.title)[-1:])),
    )
    is_wide = not any(draft.levels(other)[1:] for other in draft.in_rows("method"))
    is_titled = kind in ("condition", "instance", "parameter") or words.is_descriptor(axis.title)
    is_counter = draft.is_numbered(axis) and words.is_series(draft.levels(axis))
    if "method" in (kind, last_word) or (kind == "parameter" and not is_wide):
        draft.decide(axis.name, "method", BY_TITLE)
    elif draft.lean(axis, words.SOME if is_wide or axis.is_outer else words.MOST) == "method":
        draft.decide(axis.name, "method", BY_NAMES)
    elif axis.kind in ("table", "sheet") and draft.chosen.singly:
        roles = ["dataset", "condition", "metric", "method", "run"]
        draft.ask_role(axis, roles, "Which of the tables is meant?", *draft.chosen.singly)
    elif draft.is_step(axis) or (is_counter and not is_titled and not draft.having("fold")):
        _place_counter(draft, axis, "dataset" if is_wide else "method", question)
    else:
        _place_by_design(draft, axis, is_wide)


def _place_counter(draft: Draft, axis: Axis, apart: str, question: str) -> None:
    """Numbers that count steps or runs. A tuple's part has no title that could say more."""
    kind, numbers = kind_of_title(axis.title), steps_of(axis.levels)
    cells = draft.matrix(axis)[slice(None) if numbers is None else np.argsort(numbers)]
    may_be_run = kind == "iteration" or (axis.kind == "index" and axis.name[-2:-1] == ".")
    # The checkpoints 7B and 70B are no curve, and nor are the rounds R1 and R2.
    is_counted = draft.is_numbered(axis) or axis.title.lower() in ("step", "epoch")
    if kind == "step" and is_counted and checks.has_trend(cells):
        draft.decide(axis.name, "step", "the scores rise or fall along it, so the last counts")
    elif may_be_run and words.is_series(draft.levels(axis)) and checks.are_alike(cells):
        draft.decide(axis.name, "run", "it counts, and its levels are alike")
    else:
        first = ["step", "run"] if kind in words.STEPS else ["run", "fold"]
        draft.ask_role(axis, [*first, apart, "dataset", "method", "condition"], question)


def _place_by_design(draft: Draft, axis: Axis, is_wide: bool) -> None:
    """Join the side that then fills the grid of data sets and methods clearly better."""
    kind, datasets, methods = (
        kind_of_title(axis.title),
        draft.in_rows("dataset"),
        draft.in_rows("method"),
    )
    as_dataset = draft.fill([*datasets, axis], methods)
    as_method = draft.fill(datasets, [*methods, axis])
    if not axis.is_outer and (is_wide or kind == "instance" or as_method < 0.75 * as_dataset):
        draft.decide(axis.name, "dataset", "completes the data sets' names")
        if not is_wide and draft.count(*datasets, axis) > MANY_PARTS * draft.count(*datasets):
            text = f"Is each '{axis.name}' a data set, or are they averaged within each?"
            draft.ask_role(axis, ["dataset", "run"], text)
    elif kind != "condition" and as_dataset < 0.75 * as_method and as_method > 0.6:
        draft.decide(axis.name, "method", "only some methods have each level")
    else:
        draft.decide(axis.name, "condition", "is crossed with the methods and the data sets")
