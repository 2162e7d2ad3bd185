"""Which axes are the methods and the data sets, where no title says so."""

from itertools import permutations

import numpy as np

from imbstats.reading.axes import ROWS, Axis
from imbstats.reading.guess import checks, words
from imbstats.reading.guess.draft import OUTER, Draft
from imbstats.reading.guess.words import kind_of_title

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
    lacking = lacking[: len(axes)]
    ways = [dict(zip(lacking, own, strict=True)) for own in permutations(axes, len(lacking))]
    ways = [way for way in ways if way and getattr(way.get("method"), "name", "") != ROWS]
    if not ways:
        return

    def evidence(way: Way) -> int:
        return sum(leans[axis][role] for role, axis in way.items())

    ways.sort(key=lambda way: _unusual(way, axes))
    usual = ways[0]
    ways.sort(key=evidence, reverse=True)
    best = ways[0]
    rivals = [way for way in ways[1:] if evidence(way) == evidence(best)]
    turned = next((way for way in rivals if {*way.values()} == {*best.values()}), None)
    if best is usual and draft.records.form == "frame" and _is_plain_frame(draft, best):
        reason: str | None = "the rows of a frame are data sets"
    elif len(lacking) == 1:
        reason = None if rivals else _why_one(draft, lacking[0], best[lacking[0]])
    else:
        is_open = any(way is not turned and not _is_secondary(draft, way, best) for way in rivals)
        swapped = dict(zip(best, reversed(best.values()), strict=True))
        lead = evidence(best) - evidence(swapped)
        reason = None if is_open else _why_both(draft, best, lead, best is usual, axes)
    if not reason and turned and _ratio(draft, best) < 1 / CLEARLY:
        ways.sort(key=lambda way: way is not turned)
    for role, axis in ways[0].items():
        draft.decide(axis.name, role, reason or "is in doubt")
    if not reason and draft.records.form == "arrays" and draft.roles.get(ROWS) == "dataset":
        draft.decide(ROWS, "fold", "arrays of like scores are folds")
    elif not reason:
        _ask(draft, ways)


def _candidates(draft: Draft, lacking: list[str]) -> list[Axis]:
    axes = [draft.axes[name] for name in draft.open]
    idle = [a for a in draft.in_rows(None) if a.kind in OUTER[:3] and a not in axes]
    axes += idle[: max(len(lacking) - len(axes), 0)] if "method" in lacking else []
    keys = [*draft.keys(), *(axis for axis in axes if not axis.in_header)]
    are_unnamed = all(axis.kind in OUTER for axis in keys) and ROWS not in draft.roles
    if are_unnamed and draft.distinct(*keys) < draft.size:
        axes.append(draft.positions(keys))
    return axes


def _unusual(way: Way, axes: list[Axis]) -> tuple[int, ...]:
    """Methods are usually files, outermost keys or columns, and data sets the first names."""
    method, dataset = way.get("method"), way.get("dataset")
    is_outermost = method and (method.kind == "file" or method.name == "level1")
    lacks_header = len(way) > 1 and not any(axis.in_header for axis in way.values())
    return (
        0 if is_outermost else 1 if method and method.in_header else 2,
        lacks_header and not is_outermost,
        bool(dataset and (dataset.name == ROWS or dataset.kind in OUTER)),
        bool(dataset and dataset.in_header),
        *map(axes.index, way.values()),
    )


def _is_plain_frame(draft: Draft, way: Way) -> bool:
    methods = [way["method"]] if "method" in way else draft.having("method")
    return "dataset" in way and any(a.in_header or a.name == "level1" for a in methods)


def _is_secondary(draft: Draft, way: Way, best: Way) -> bool:
    """Whether a way only takes an axis that completes the names on another."""
    rows = [axis for axis in best.values() if not axis.in_header]
    others = [axis for axis in way.values() if axis not in best.values()]
    others = [a for a in others if not a.in_header and a.kind not in OUTER[1:]]
    others = [a for a in others if not draft.lean(a, 0.5) == draft.lean(best["method"]) == "method"]
    crossed = (a for a in others if draft.fill([a], rows) >= checks.MOSTLY)
    return len(rows) == 1 and all(map(draft.is_numbered, crossed))


def _leans(draft: Draft, axis: Axis) -> dict[str, int]:
    """How much speaks for an axis as the methods, and as the data sets."""
    # A corner such as 'Data set \ Method' names the rows first.
    kind = None if axis.in_header else kind_of_title(axis.title.replace("\\", "/").split("/")[0])
    titled = "dataset" if kind == "instance" else kind
    lean = draft.lean(axis, 0.3 if draft.records.form == "frame" else 0.07) or titled
    leans = {role: (lean == role) - (lean == other) for role, other in permutations(_PLURALS)}
    is_counted = draft.is_numbered(axis) and not (axis.in_header and draft.records.form == "frame")
    leans["method"] -= is_counted or kind == "condition"
    leans["dataset"] -= is_counted and axis.in_header
    for role, other in [] if axis.in_header else permutations(leans):
        named = [a for a in draft.varying(other) if not a.in_header]
        if named and draft.count(axis, *named) < 1.3 * max(draft.count(axis), draft.count(*named)):
            leans[role] -= 2  # methods are crossed with data sets
    if kind in ("parameter", "step", "iteration", "condition") and draft.varying("method"):
        leans["dataset"] -= 2
    return leans


def _ratio(draft: Draft, way: Way) -> float:
    """How many times more the data sets differ than the methods."""
    saved = dict(draft.roles)
    draft.roles |= {axis.name: role for role, axis in way.items()}
    effects = {role: checks.level_effect(draft.matrix(a, plain=True)) for role, a in way.items()}
    draft.roles = saved
    return (effects["dataset"] + 1e-9) / (effects["method"] + 1e-9)


def _why_one(draft: Draft, role: str, axis: Axis) -> str | None:
    """Why an axis has the one role that is lacking; None if that is in doubt."""
    lean, kind = draft.lean(axis), kind_of_title(axis.title)
    if draft.is_numbered(axis) and not axis.in_header:
        is_id = kind in ("instance", "number") or "id" in words.tokens(axis.title)
        is_wide = draft.in_header("method")
        fits = kind in ("parameter", "method") if role == "method" else is_id or is_wide
    elif lean:
        fits = lean == role or not (draft.having("dataset") or role == "dataset")
    else:
        # Columns on different scales may as well be metrics.
        is_plain = role == "method" or not axis.in_header or draft.having("metric")
        fits = bool(is_plain or checks.bound_of(draft.matrix(axis, plain=True)))
    return ("well-known names say so" if lean == role else "no other axis fits") if fits else None


def _why_both(draft: Draft, way: Way, lead: int, is_usual: bool, axes: list[Axis]) -> str | None:
    """Why these axes are the methods and the data sets; None if that is in doubt."""
    method, dataset = way["method"], way["dataset"]
    by_numbers = "the data sets differ more than the methods"
    if not dataset.in_header and not dataset.title and draft.is_numbered(dataset):
        is_clear = method.in_header and len(axes) == 2 and _are_no_folds(draft, way)
        return by_numbers if is_clear else None
    positions = next((axis for axis in axes if axis.name == ROWS), None)
    are_no_runs = positions and _ratio(draft, {**way, "method": positions}) < CLEARLY
    if are_no_runs or (not method.in_header and draft.is_numbered(method)):
        return None
    common, most = ([draft.lean(a, share) == r for r, a in way.items()] for share in (0.3, 0.5))
    if lead and (all(most) or (is_usual and (any(common) or lead > 2))):
        return "well-known names say so"
    if lead and (is_usual or any(most)):
        return by_numbers if _ratio(draft, way) > 1 else None
    is_table = any(a.in_header or a.kind == "file" for a in way.values())
    is_expected = is_usual and is_table and method.name != "level1"
    return by_numbers if is_expected and _ratio(draft, way) > CLEARLY else None


def _are_no_folds(draft: Draft, way: Way) -> bool:
    """Rows that are only numbered may be folds. Those of cross_val_score differ little."""
    if draft.records.form != "arrays":
        return _ratio(draft, way) > 1
    typical = checks.finite(checks.medians(draft.matrix(way["method"])))
    return not len(typical) or bool(np.ptp(typical) > 0.25 * abs(checks.median(typical)))


def _ask(draft: Draft, ways: list[Way]) -> None:
    choices = [[f"{a.name}={role}" for role, a in way.items()] for way in ways[:MOST_CHOICES]]
    role, last = list(ways[0].items())[-1]
    choices += [[*choices[0][:-1], f"{last.name}=run"]] * draft.is_numbered(last)
    header = next((axis for way in ways for axis in way.values() if axis.in_header), None)
    if len(ways[0]) == 1 and last.name != ROWS:
        others = ["metric" if last.in_header else "condition", *_PLURALS.keys() - {role}]
        choices += [[f"{last.name}={other}"] for other in others]
    elif header:
        rows = [a for a in ways[0].values() if not a.in_header and a.name != ROWS]
        choices += [[f"{axis.name}=method", f"{header.name}=metric"] for axis in rows]
    what = " and which the ".join(_PLURALS[role] for role in ways[0])
    draft.ask(f"Which are the {what}?", [{"role": own} for own in choices])
