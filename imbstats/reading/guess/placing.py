"""Roles for the header, and for the axes that no name explains."""

import re

import numpy as np

from imbstats.errors import listed
from imbstats.reading.axes import Axis
from imbstats.reading.conditions import numbers_of
from imbstats.reading.guess import checks, words
from imbstats.reading.guess.draft import KEY_ROLES, OUTER, Draft
from imbstats.reading.guess.metrics import METRICS, kind_of_metric
from imbstats.reading.guess.naming import BY_LEVELS, BY_TITLE, role_by_levels
from imbstats.reading.guess.parts import split_names
from imbstats.reading.guess.sides import find_sides
from imbstats.reading.guess.words import kind_of_title
from imbstats.reading.labels import count_groups
from imbstats.reading.options import RESAMPLES

# So many parts of each named data set may be its cases, and not independent data sets.
MANY_PARTS = 5


def place_open_axes(draft: Draft) -> None:
    """Settle the header, find the data sets and methods that no name gave, and place the rest."""
    for axis in [a for a in draft.axes.values() if a.kind == "header"]:
        _split_header(draft, axis)
    for axis in reversed(draft.in_header(None)):
        _header_role(draft, axis)
    find_sides(draft)
    for axis in [draft.axes[name] for name in draft.open]:
        name = "the header" if axis.in_header else f"'{axis.name}'"
        question = f"What does {name} ({listed(draft.levels(axis), 3)}) hold?"
        (_place_in_header if axis.in_header else _place_in_rows)(draft, axis, question)


def _sides(draft: Draft) -> int:
    """How many axes among the rows may be the data sets and the methods."""
    methods = draft.in_rows("method")
    texts = [a for a in draft.in_rows(None) if a.name in draft.open and not draft.is_numbered(a)]
    # A column that only completes the methods' names is no second side.
    crossed = [axis for axis in texts if not methods or draft.fill([axis], methods) >= 0.5]
    return bool(draft.in_rows("dataset")) + bool(draft.varying("method")) + len(crossed)


def _split_header(draft: Draft, axis: Axis) -> None:
    role = draft.roles.get(axis.name)
    if not role and role_by_levels(axis):
        return
    is_side = role in ("method", "dataset") or (not role and _sides(draft) < 2)
    may_hold_metrics = is_side and not draft.having("metric")
    split_names(draft, axis, ["statistic", "split", *RESAMPLES, *["metric"] * may_hold_metrics])
    for part in draft.in_header(*RESAMPLES):
        beside = [f for f, gap in zip(draft.scored, part.labels.among([""]), strict=True) if gap]
        sums = [f for f in beside if any(map(words.statistic_of, words.tokens(f.title)))]
        draft.leave_out((f for f in sums if f.title not in draft.stated), "sums up the folds")


def _header_role(draft: Draft, axis: Axis) -> None:
    levels, kind, codes = draft.levels(axis), kind_of_title(axis.title), axis.labels.codes
    others = [a for a in draft.in_header(None, *KEY_ROLES) if a.name != axis.name]
    titles = {a.title for a in draft.axes.values() if a.field}
    is_own = axis.title.endswith(":") or axis.title not in titles
    is_side = kind in ("dataset", "method", "metric") and draft.records.form == "frame"
    lower = [a.labels.codes for a in others if a.kind == "header" and a.name > axis.name]
    if role := role_by_levels(axis):
        draft.decide(axis.name, role, BY_LEVELS)
    elif len(axis.levels) == 1:
        is_name = not others or axis.name in draft.patterns or kind_of_metric(axis.levels[0])
        is_metric = levels and is_name and not draft.having("metric")
        draft.decide(axis.name, "metric" if is_metric else "ignore", "has one level")
    elif kind and is_own and (is_side or (kind in RESAMPLES and words.is_series(levels))):
        draft.decide(axis.name, kind, BY_TITLE)
    elif draft.in_rows("method") and _is_about_each_column(draft, axis):
        draft.decide(axis.name, "attribute", "each data set has its own")
    elif _holds_metrics(draft, axis):
        draft.roles.setdefault(axis.name, "metric")
        draft.reasons.setdefault(axis.name, BY_LEVELS)
    elif lower and count_groups(lower, len(codes)) == count_groups([*lower, codes], len(codes)):
        draft.decide(axis.name, "ignore", "only groups the columns")
    else:
        draft.open.append(axis.name)


def _is_about_each_column(draft: Draft, axis: Axis) -> bool:
    """Whether a header row only gives a unit or a metric for each name above it."""
    above = [a for a in draft.in_header(None) if a.kind == "header" and a.name < axis.name]
    is_named = any(len(a.levels) == len(a.labels.codes) > 2 for a in above)
    return is_named and not any(kind_of_metric(n) for a in above for n in a.levels)


def _holds_metrics(draft: Draft, axis: Axis) -> bool:
    names = [name for name in draft.levels(axis) if not words.is_aside(name)]
    if not names or words.is_series(names) or draft.in_header("metric"):
        return False
    unknown = [name for name in names if not kind_of_metric(name)]
    known = [name for name in names if kind_of_metric(name) not in (None, "cost")]
    mentions = sum(any(map(METRICS.get, words.tokens(name))) for name in names)
    is_under_spans = axis.name > "columns1" and 1.5 * len(axis.levels) < len(axis.labels.codes)
    if not unknown or ((known or 2 * mentions > len(names)) and _sides(draft) + is_under_spans > 1):
        return True
    other = "dataset" if draft.varying("method") or draft.open else "method"
    lean, are_most = words.lean_of(unknown), 2 * len(unknown) <= len(names)
    if 6 * len(known) <= len(unknown) or (lean == other and not are_most):
        return False
    if lean or not are_most or other == "method":
        roles = ["metric", other] if len(unknown) <= 2 * len(known) else [lean or other, "metric"]
        text = f"Are the columns metrics? {known[0]} is one, but {listed(unknown, 3)} may be none."
        draft.ask_role(axis, [*roles, other, *["method"] * (not draft.varying("method"))], text)
    return True


def _place_in_header(draft: Draft, axis: Axis, question: str) -> None:
    """A header row beside known methods and data sets."""
    levels = [n for n in draft.levels(axis) if not words.summary_kind(n)] or axis.levels
    lean, has_metric = words.lean_of(levels), draft.having("metric")
    is_stated = any(a.name in draft.stated for a in draft.in_header("method"))
    has_methods, is_frame = draft.in_header("method"), draft.records.form == "frame"
    is_factor = any((is_frame, lean, axis.title, has_metric, is_stated))
    if words.is_series(levels) and not (has_methods and is_frame):
        is_file = any(a.name.startswith(OUTER) for a in draft.having("method"))
        if is_file and checks.are_alike(draft.matrix(axis)):
            draft.decide(axis.name, "fold" if levels[0][0] in "fF" else "repeat", "is alike")
        else:
            draft.ask_role(axis, ["fold", "run", "method", "dataset", "step"], question)
    elif (has_methods and is_factor and lean != "dataset") or (has_metric and lean == "method"):
        draft.decide(axis.name, "method", "is crossed with the methods")
    elif lean or has_metric or draft.in_header("method", "dataset"):
        first = lean or ("dataset" if draft.in_header("dataset") else "method")
        roles = [first, *["metric"] * (not has_metric), "method", "dataset", "condition"]
        draft.ask_role(axis, roles, question)
    else:
        draft.decide(axis.name, "metric", "the rows name the methods and the data sets")


def _place_in_rows(draft: Draft, axis: Axis, question: str) -> None:
    """A column that tells rows apart, beside known methods and data sets."""
    kind, lean, is_outer = kind_of_title(axis.title), draft.lean(axis), axis.kind in OUTER
    datasets, methods = draft.in_rows("dataset"), draft.in_rows("method")
    is_wide = not any(draft.levels(a)[1:] for a in methods)
    is_counter = draft.is_numbered(axis) and words.is_series(draft.levels(axis))
    is_named = kind in ("condition", "instance", "parameter") or words.is_descriptor(axis.title)
    as_dataset = draft.fill([*datasets, axis], methods)
    as_method = draft.fill(datasets, [*methods, axis])
    is_method = "method" in (kind, *map(kind_of_title, words.tokens(axis.title)[-1:]))
    if kind in ("step", "iteration") and draft.is_numbered(axis):
        _place_counter(draft, axis, is_wide, question)
    elif is_method or (kind == "parameter" and not is_wide):
        draft.decide(axis.name, "method", BY_TITLE)
    elif (lean if is_wide or is_outer else draft.lean(axis, 0.5)) == "method":
        draft.decide(axis.name, "method", "well-known names say so")
    elif axis.kind in ("table", "sheet") and draft.chosen.singly:
        roles = ["dataset", "condition", "metric", "method", "run"]
        draft.ask_role(axis, roles, "Which of the tables is meant?", *draft.chosen.singly)
    elif is_counter and not is_named and not draft.having("fold"):
        _place_counter(draft, axis, is_wide, question)
    elif not is_outer and (is_wide or kind == "instance" or as_method < 0.75 * as_dataset):
        draft.decide(axis.name, "dataset", "completes the data sets' names")
        is_titled = any("data" in a.title.lower() for a in datasets) and not is_wide
        if is_titled and draft.count(*datasets, axis) > MANY_PARTS * draft.count(*datasets):
            text = f"Is each '{axis.name}' a data set, or are they averaged within each?"
            draft.ask_role(axis, ["dataset", "run"], text)
    elif kind != "condition" and as_dataset < 0.75 * as_method and as_method > 0.6:
        draft.decide(axis.name, "method", "only some methods have each level")
    else:
        draft.decide(axis.name, "condition", "is crossed with the methods and the data sets")


def _place_counter(draft: Draft, axis: Axis, is_wide: bool, question: str) -> None:
    """Numbers that count steps or runs. A tuple's part has no title that could say more."""
    kind, numbers = kind_of_title(axis.title), numbers_of(axis.levels)
    cells = draft.matrix(axis)[slice(None) if numbers is None else np.argsort(numbers)]
    is_in_tuple = axis.kind == "index" and re.search(r"\.\d$", axis.name)
    may_be_run = (kind == "iteration" or is_in_tuple) and words.is_series(draft.levels(axis))
    if kind == "step" and draft.having("dataset") and checks.has_trend(cells):
        draft.decide(axis.name, "step", "the scores rise or fall along it, so the last counts")
    elif may_be_run and checks.are_alike(cells):
        draft.decide(axis.name, "run", "it counts, and its levels are alike")
    elif kind in ("step", "iteration"):
        draft.ask_role(axis, ["step", "run", "condition", "dataset", "method"], question)
    else:
        apart = "dataset" if is_wide else "method"
        draft.ask_role(axis, ["run", "fold", apart, "dataset", "condition"], question)
