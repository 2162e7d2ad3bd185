"""Roles for the header, and for the axes that no name explains."""

import re

import numpy as np

from imbstats.errors import listed
from imbstats.questions import Choice
from imbstats.reading.axes import Axis
from imbstats.reading.guess import metrics, numbers, words
from imbstats.reading.guess.draft import KEY_ROLES, OUTER, Draft
from imbstats.reading.guess.keys import BY_LEVELS, BY_NAME, is_numbered, role_by_levels
from imbstats.reading.guess.parts import split_names
from imbstats.reading.guess.sides import find_sides
from imbstats.reading.labels import count_groups
from imbstats.reading.options import RESAMPLES


def place_open_axes(draft: Draft) -> None:
    """Settle the header, find the data sets and methods that no name gave, and place the rest."""
    for axis in [a for a in draft.axes.values() if a.kind == "header"]:
        _split_header(draft, axis)
    for axis in reversed(draft.having(None, in_header=True)):
        _header_role(draft, axis)
    find_sides(draft)
    for name in list(draft.open):
        axis = draft.axes[name]
        (_place_in_header if axis.in_header else _place_in_rows)(draft, axis)


def _sides(draft: Draft) -> int:
    """How many axes among the rows may be the data sets and the methods."""
    opened = [draft.axes[name] for name in draft.open if not draft.axes[name].in_header]
    texts = sum(not is_numbered(draft, axis) for axis in opened)
    named = draft.having("method", in_header=False)
    # A column that only completes the methods' names is no second side.
    texts -= sum(bool(named) and draft.fill([axis], named) < 0.5 for axis in opened)
    return bool(draft.having("dataset", in_header=False)) + bool(draft.varying("method")) + texts


def _split_header(draft: Draft, axis: Axis) -> None:
    if role_by_levels(draft, axis) and axis.name not in draft.roles:
        return
    kinds = ["statistic", "split", *RESAMPLES]
    role = draft.roles.get(axis.name)
    if role in ("method", "dataset") or (
        not role and _sides(draft) < 2 and not draft.having("metric")
    ):
        kinds.append("metric")
    split_names(draft, axis, kinds)
    for part in draft.having(*RESAMPLES, in_header=True):
        beside = [f for f, gap in zip(draft.scored, part.labels.among([""]), strict=True) if gap]
        sums = [f for f in beside if any(map(words.statistic_of, words.tokens(f.title)))]
        draft.leave_out((f for f in sums if f.title not in draft.stated), "sums up the folds")


def _header_role(draft: Draft, axis: Axis) -> None:
    levels, kind = draft.levels(axis), words.kind_of_title(axis.title)
    others = [
        a.labels.codes for a in draft.having(None, *KEY_ROLES, in_header=True) if a is not axis
    ]
    width = len(axis.labels.codes)
    is_own = not any(a.title == axis.title for a in draft.axes.values() if not a.in_header)
    if role := role_by_levels(draft, axis):
        draft.decide(axis.name, role, BY_LEVELS)
    elif len(axis.levels) == 1 or not levels:
        is_metric = (
            levels
            and not draft.having("metric")
            and (
                width == 1
                or not others
                or axis.name in draft.patterns
                or metrics.kind_of_metric(levels[0])
            )
        )
        is_metric = is_metric and (width == 1 or axis.name in draft.patterns or bool(others))
        draft.decide(axis.name, "metric" if is_metric else "ignore", "has one level")
    elif (
        kind in RESAMPLES and words.is_series(levels) and (is_own or axis.title.endswith(":"))
    ) or (kind in ("dataset", "method", "metric") and is_own and draft.records.form == "frame"):
        draft.decide(axis.name, kind, BY_NAME)
    elif _holds_metrics(draft, axis):
        draft.roles.setdefault(axis.name, "metric")
        draft.reasons.setdefault(axis.name, BY_LEVELS)
    elif (
        others
        and count_groups(others, width) == count_groups([*others, axis.labels.codes], width)
        and axis.kind == "header"
        and any(a.name > axis.name for a in draft.axes.values() if a.kind == "header")
        and words.lean_of(levels) != "dataset"
    ):
        draft.decide(axis.name, "ignore", "only groups the columns")
    else:
        draft.open.append(axis.name)


def _holds_metrics(draft: Draft, axis: Axis) -> bool:
    names = [
        n for n in draft.levels(axis) if not words.is_descriptor(n) and not words.summary_kind(n)
    ]
    kinds = [metrics.kind_of_metric(name) for name in names]
    unknown = [name for name, kind in zip(names, kinds, strict=True) if not kind]
    known = [name for name, kind in zip(names, kinds, strict=True) if kind not in (None, "cost")]
    if not names or words.is_series(names) or draft.having("metric", in_header=True):
        return False
    mentions = sum(any(map(metrics.METRICS.get, words.tokens(name))) for name in names)
    if not unknown or ((known or 2 * mentions > len(names)) and _sides(draft) > 1):
        return True
    if 6 * len(known) <= len(unknown):
        return False
    has_methods = bool(draft.varying("method") or draft.open)
    other = "dataset" if has_methods else "method"
    lean = words.lean_of(unknown)
    if has_methods and len(unknown) <= len(names) / 2 and not lean:
        return True
    if lean == other and len(unknown) > len(names) / 2:
        return False
    text = f"Are the columns metrics? {known[0]} is one, but {listed(unknown, 3)} may be none."
    roles = [other, "metric"] if len(unknown) > 2 * len(known) else ["metric", other]
    draft.ask_role(axis.name, roles + ["method"] * (not draft.varying("method")), text)
    return True


def called(draft: Draft, axis: Axis) -> str:
    """An axis in a question."""
    name = "the header" if axis.in_header else f"'{axis.name}'"
    return f"{name} ({listed(draft.levels(axis), 3)})"


def _place_in_header(draft: Draft, axis: Axis) -> None:
    """A header row beside known methods and data sets."""
    levels, question = draft.levels(axis), f"What does {called(draft, axis)} hold?"
    plain = [level for level in levels if not words.summary_kind(level)] or levels
    lean, has_metric = words.lean_of(plain), bool(draft.having("metric"))
    is_beside = any(a.in_header for a in draft.having("method"))
    if words.is_series(plain) and not (is_beside and draft.is_frame):
        is_file = any(a.name.startswith(OUTER) for a in draft.having("method"))
        if is_file and numbers.are_alike(draft.matrix(axis)):
            draft.decide(
                axis.name, "fold" if plain[0][0] in "fF" else "repeat", "its levels are alike"
            )
        else:
            draft.ask_role(axis.name, ["fold", "run", "method", "dataset", "step"], question)
    elif is_beside and (
        lean != "dataset" and (draft.is_frame or lean == "method" or axis.title or has_metric)
    ):
        draft.decide(axis.name, "method", "is crossed with the methods")
    elif lean and not is_beside and not has_metric:
        draft.ask_role(axis.name, [lean, "metric"], question)
    elif has_metric or is_beside:
        roles = [
            lean or ("dataset" if draft.having("dataset", in_header=True) else "method"),
            "method",
            "dataset",
            "condition",
            "metric",
        ]
        draft.ask_role(axis.name, roles[: 5 - has_metric], question)
    elif any(a.in_header for a in draft.having("dataset")):
        draft.ask_role(axis.name, ["metric", "dataset", "condition", "method"], question)
    else:
        draft.decide(axis.name, "metric", "the rows name the methods and the data sets")


def _place_in_rows(draft: Draft, axis: Axis) -> None:
    """A column that tells rows apart, beside known methods and data sets."""
    levels, kind = draft.levels(axis), words.kind_of_title(axis.title)
    datasets, methods = (draft.having(role, in_header=False) for role in ("dataset", "method"))
    is_wide = not any(draft.levels(a)[1:] for a in methods)
    question, lean = f"What does {called(draft, axis)} hold?", words.lean_of(levels)
    is_counter = is_numbered(draft, axis) and words.is_series(levels)
    if kind in ("step", "iteration") and is_numbered(draft, axis):
        _place_steps(draft, axis, is_counter, question)
    elif kind == "method" or (kind == "parameter" and not is_wide):
        draft.decide(axis.name, "method", BY_NAME)
    elif (
        is_counter
        and kind not in ("condition", "instance", "parameter")
        and not words.is_descriptor(axis.title)
        and not draft.having("fold")
    ):
        if (
            axis.kind == "index"
            and re.search(r"\.\d$", axis.name)
            and numbers.are_alike(draft.matrix(axis))
        ):
            draft.decide(axis.name, "run", "it counts, and its levels are alike")
            return
        apart = "dataset" if is_wide else "method"
        draft.ask_role(axis.name, ["run", "fold", apart, "dataset", "condition"], question)
    elif axis.kind in OUTER[1:3] and draft.chosen.singly and lean != "method":
        roles = ["dataset", "condition", "metric", "method", "run"]
        draft.decide(axis.name, "condition", "is in doubt")
        choices = (Choice({"role": [f"{axis.name}={role}"]}) for role in roles)
        draft.ask(
            "The tables hold the same rows. Which is meant?", [*draft.chosen.singly, *choices]
        )
    elif lean == "method" and (is_wide or axis.kind in OUTER):
        draft.decide(axis.name, "method", "well-known names say so")
    elif is_wide and axis.kind not in OUTER:
        draft.decide(axis.name, "dataset", "completes the data sets' names")
    else:
        as_dataset = draft.fill([*datasets, axis], methods)
        as_method = draft.fill(datasets, [*methods, axis])
        if (
            kind != "condition"
            and as_dataset < 0.75 * as_method
            and (as_method > 0.6 or not datasets)
        ):
            draft.decide(axis.name, "method", "only some methods have each level")
        elif (as_method < 0.75 * as_dataset or kind == "instance") and axis.kind not in OUTER:
            draft.decide(axis.name, "dataset", "completes the data sets' names")
        else:
            draft.decide(axis.name, "condition", "is crossed with the methods and the data sets")


def _place_steps(draft: Draft, axis: Axis, is_counter: bool, question: str) -> None:
    order = np.argsort(
        [float(n) if n.replace(".", "", 1).isdecimal() else np.inf for n in axis.levels]
    )
    cells = draft.matrix(axis)[order]
    is_sure = words.kind_of_title(axis.title) == "step" and draft.having("dataset")
    if is_sure and numbers.has_trend(cells):
        draft.decide(axis.name, "step", "the scores rise or fall along it, so the last counts")
    elif is_counter and axis.title.lower().startswith("iter") and numbers.are_alike(cells):
        draft.decide(axis.name, "run", "its levels are alike")
    else:
        draft.ask_role(axis.name, ["step", "run", "condition", "dataset", "method"], question)
