"""Which axes are the methods and the data sets, where no title says so."""

from itertools import permutations

import numpy as np

from imbstats.reading.axes import ROWS, Axis
from imbstats.reading.guess import numbers, words
from imbstats.reading.guess.draft import KEY_ROLES, OUTER, Draft
from imbstats.reading.guess.keys import is_numbered

# An axis for each role that is lacking.
Way = dict[str, Axis]
MOST_CHOICES = 6
# Data sets differ this many times more than methods, where numbers alone tell them apart.
CLEARLY = 3
_PLURALS = {"method": "methods", "dataset": "data sets"}


def find_sides(draft: Draft) -> None:
    """Choose among the open axes by their names and their numbers, or ask."""
    lacking = ["method"] * (not draft.varying("method"))
    lacking += ["dataset"] * (not draft.having("dataset") and draft.roles.get(ROWS) != "dataset")
    leans = {axis: _leans(draft, axis) for axis in _candidates(draft, lacking)}
    # Beside known methods there may well be just one data set.
    axes = [axis for axis in leans if "method" in lacking or leans[axis]["dataset"] > -2][:8]
    if not (
        lacking := lacking[
            : sum(a.name != ROWS for a in axes)
            + (lacking != ["method"] and ROWS in {a.name for a in axes})
        ]
    ):
        return
    ways = [dict(zip(lacking, own, strict=True)) for own in permutations(axes, len(lacking))]
    if not (ways := [way for way in ways if "method" not in way or way["method"].name != ROWS]):
        return

    def evidence(way: Way) -> int:
        return sum(leans[axis][role] for role, axis in way.items())

    ways.sort(key=lambda way: _unusual(draft, way, axes))
    usual = ways[0]
    ways.sort(key=evidence, reverse=True)
    best, rivals = ways[0], [way for way in ways[1:] if evidence(way) == evidence(ways[0])]
    turned = next((way for way in rivals if {*way.values()} == {*best.values()}), None)
    if draft.is_frame:  # every level of a frame's columns is a factor
        rivals = [
            w
            for w in rivals
            if w is turned
            or (
                not w.get("dataset", best["method" if "method" in best else "dataset"]).in_header
                and not all(a.in_header or a in best.values() for a in w.values())
            )
        ]
    if len(lacking) == 1:
        reason = None if rivals else _why_one(draft, *next(iter(best.items())), len(ways))
    else:
        lead = 0 if rivals else evidence(best) - evidence(ways[1]) if ways[1:] else 1
        is_open = any(way is not turned and not _is_secondary(draft, way, best) for way in rivals)
        reason = None if is_open else _why_both(draft, best, lead, best is usual, axes)
        if not reason and turned and not draft.is_frame and _ratio(draft, best) < 1 / CLEARLY:
            ways.sort(key=lambda way: way is not turned)
    for role, axis in ways[0].items():
        draft.decide(axis.name, role, reason or "is in doubt")
    if not reason and draft.records.form == "arrays" and draft.roles.get(ROWS) == "dataset":
        draft.decide(ROWS, "fold", "arrays of like scores are folds")
    elif not reason:
        _ask(draft, ways)


def _candidates(draft: Draft, lacking: list[str]) -> list[Axis]:
    axes = [draft.axes[name] for name in draft.open]
    idle = [a for a in draft.having(None, in_header=False) if a.kind in OUTER[:3] and a not in axes]
    axes += idle[: max(len(lacking) - len(axes), 0)] if "method" in lacking else []
    keys = [*draft.having(*KEY_ROLES, in_header=False), *(a for a in axes if not a.in_header)]
    are_unnamed = all(axis.kind in OUTER for axis in keys) and ROWS not in draft.roles
    if are_unnamed and draft.count(keys, True) < draft.core.sum():
        axes.append(draft.positions(draft.groups(keys)))
    return axes


def _unusual(draft: Draft, way: Way, axes: list[Axis]) -> tuple[int, ...]:
    """Methods are usually files, outermost keys or columns, and data sets the first names."""
    method, dataset = way.get("method"), way.get("dataset")
    is_outermost = method and (method.kind == "file" or method.name == "level1")
    has_header = any(axis.in_header for axis in way.values())
    return (
        0 if is_outermost else 1 if method and method.in_header else 2,
        not has_header
        and len(way) > 1
        and any(axis.in_header for axis in axes)
        and not is_outermost,
        bool(dataset and (dataset.name == ROWS or dataset.kind in OUTER)),
        bool(method and method.in_header) * -axes.index(method or axes[0]),
        *map(axes.index, way.values()),
    )


def _is_secondary(draft: Draft, way: Way, best: Way) -> bool:
    """Whether a way only takes a column that completes the names in another."""
    rows = [axis for axis in best.values() if not axis.in_header]
    others = [axis for axis in way.values() if axis not in best.values()]
    return len(rows) == 1 and all(
        not axis.in_header
        and (
            axis.kind in OUTER[1:]
            or is_numbered(draft, axis)
            or draft.fill([axis], rows) < numbers.MOSTLY
        )
        for axis in others
    )


def _leans(draft: Draft, axis: Axis) -> dict[str, int]:
    """How much speaks for an axis as the methods, and as the data sets."""
    # A corner such as 'Data set \\ Method' names the rows first.
    corner = "" if axis.in_header else axis.title.replace("\\", "/").partition("/")[0]
    kind = words.kind_of_title(corner)
    lean = words.lean_of(draft.levels(axis)) or ("dataset" if kind == "instance" else kind)
    leans = {role: (lean == role) - (lean == other) for role, other in permutations(_PLURALS)}
    is_counted = is_numbered(draft, axis) and not (axis.in_header and draft.is_frame)
    leans["method"] -= is_counted or kind == "condition"
    if axis.in_header:
        leans["dataset"] -= is_counted
        return leans
    for role, other in permutations(leans):
        named = [a for a in draft.varying(other) if not a.in_header]
        if named and draft.count([axis, *named]) < 1.3 * max(map(draft.count, ([axis], named))):
            leans[role] -= 2  # methods are crossed with data sets
    if kind in ("parameter", "step", "iteration", "condition") and draft.varying("method"):
        leans["dataset"] -= 2
    return leans


def _ratio(draft: Draft, way: Way) -> float:
    """How many times more the data sets differ than the methods."""
    saved = dict(draft.roles)
    draft.roles |= {axis.name: role for role, axis in way.items()}
    effects = {role: numbers.level_effect(draft.matrix(a, plain=True)) for role, a in way.items()}
    draft.roles = saved
    return (effects["dataset"] + 1e-9) / (effects["method"] + 1e-9)


def _why_one(draft: Draft, role: str, axis: Axis, choices: int) -> str | None:
    """Why an axis has the one role that is lacking; None if that is in doubt."""
    lean = words.lean_of(draft.levels(axis))
    if lean == role and not is_numbered(draft, axis):
        return "well-known names say so"
    if lean and (draft.having("dataset") or role == "dataset"):
        return None
    if role == "dataset" and axis.in_header:
        # Columns on different scales may as well be metrics.
        is_shared = draft.having("metric") or numbers.bound_of(draft.matrix(axis, plain=True))
        return "the columns share a scale" if is_shared else None
    if role == "method" and not axis.in_header and is_numbered(draft, axis):
        return (
            "its title says so"
            if words.kind_of_title(axis.title) in ("parameter", "method")
            else None
        )
    is_id = words.kind_of_title(axis.title) in ("instance", "number") or "id" in words.tokens(
        axis.title
    )
    if role == "dataset" and is_numbered(draft, axis) and not is_id:
        is_wide = draft.having("method", in_header=True) and axis.name != ROWS
        return (
            "no other axis is left"
            if is_wide
            or any(a.in_header and a.name in draft.stated for a in draft.having("method"))
            else None
        )
    return "no other axis is left" if choices == 1 else "the other axes are not crossed"


def _why_both(draft: Draft, way: Way, lead: int, is_usual: bool, axes: list[Axis]) -> str | None:
    """Why these axes are the methods and the data sets; None if that is in doubt."""
    method, dataset = way["method"], way["dataset"]
    if is_usual and draft.is_frame and (method.in_header or method.name == "level1"):
        return "the rows of a frame are data sets"
    if not dataset.in_header and not dataset.title and is_numbered(draft, dataset):
        return _why_unnamed_rows(draft, way) if method.in_header and len(axes) == 2 else None
    positions = next((axis for axis in axes if axis.name == ROWS), None)
    if positions and _ratio(draft, {"method": positions, "dataset": dataset}) < CLEARLY:
        return None
    if not method.in_header and is_numbered(draft, method):
        return None
    known = [words.lean_of(draft.levels(axis), 0.5) == role for role, axis in way.items()]
    is_common = any(words.lean_of(draft.levels(axis), 0.3) == role for role, axis in way.items())
    if lead and (all(known) or (is_usual and (is_common or lead > 2))):
        return "well-known names say so"
    is_table = any(a.in_header or a.kind == "file" for a in way.values())
    is_expected = is_usual and is_table and (lead or draft.records.form != "nested")
    is_named = lead and (is_usual or any(known))
    if (is_named or is_expected) and _ratio(draft, way) > (1 if is_named else CLEARLY):
        return "the data sets differ more than the methods"
    return None


def _why_unnamed_rows(draft: Draft, way: Way) -> str | None:
    """Rows that are only numbered may be folds. Those of cross_val_score differ little."""
    typical = numbers.finite(numbers.medians(draft.matrix(way["method"])))
    differ = not len(typical) or np.ptp(typical) > 0.25 * abs(numbers.median(typical))
    if draft.records.form == "arrays":
        return "the rows differ as data sets do" if differ else None
    return "the rows differ as data sets do" if _ratio(draft, way) > 1 else None


def _ask(draft: Draft, ways: list[Way]) -> None:
    choices = [[f"{a.name}={role}" for role, a in way.items()] for way in ways[:MOST_CHOICES]]
    role, last = list(ways[0].items())[-1]
    if is_numbered(draft, last):
        choices.append([*choices[0][:-1], f"{last.name}=run"])
    header = next((axis for way in ways for axis in way.values() if axis.in_header), None)
    if len(ways[0]) == 1 and last.name != ROWS:
        others = ["metric" if last.in_header else "condition", *_PLURALS.keys() - {role}]
        choices += [[f"{last.name}={other}"] for other in others]
    elif header:
        rows = [a for a in ways[0].values() if not a.in_header and a.name != ROWS]
        choices += [[f"{axis.name}=method", f"{header.name}=metric"] for axis in rows]
    what = " and which the ".join(_PLURALS[role] for role in ways[0])
    draft.ask(f"Which are the {what}?", [{"role": own} for own in choices])
