"""Which axes are the methods and the data sets, where no title says so."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats
from imbstats.reading.axes import OUTER, ROWS, Axis
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import BY_NAMES, Draft
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.words import kind_of_title
from imbstats.reading.options import RESAMPLES

MOST_AXES, MOST_CHOICES = 8, 6
# Data sets differ this many times more than methods, where numbers alone tell them apart.
CLEARLY = 3
_OTHER = {"method": "dataset", "dataset": "method"}


class Sides(NamedTuple):
    """One way to choose both."""

    method: Axis
    dataset: Axis

    def keywords(self, role: str = "dataset") -> dict[str, list[str]]:
        return {"role": [f"{self.method.name}=method", f"{self.dataset.name}={role}"]}


def find_sides(draft: Draft) -> None:
    """Choose among the open axes by their names and their numbers, or ask."""
    has_methods = bool(draft.varying("method"))
    has_datasets = bool(draft.having("dataset")) or draft.roles.get(ROWS) == "dataset"
    axes = [axis for axis in draft.open if not draft.is_step(axis)]
    if not has_methods:
        files = [
            a for a in draft.in_rows("ignore") if a.kind in OUTER and a.name not in draft.stated
        ]
        axes += files[: max(2 - has_datasets - len(axes), 0)]
    keys = [*draft.key(), *draft.in_rows(None)]
    are_unnamed = all(axis.is_outer for axis in keys) and draft.distinct(*keys) < draft.size
    rows = [draft.positions(keys)] if are_unnamed and ROWS not in draft.roles else []
    if has_methods and not has_datasets:
        # There may well be just one data set.
        _find_one(draft, "dataset", [a for a in axes + rows if _evidence(draft, a, "dataset") > -2])
    elif not has_methods and (has_datasets or len(axes + rows) == 1):
        _find_one(draft, "method", axes)
    elif not has_methods and axes:
        _find_both(draft, axes[:MOST_AXES], rows)


def _evidence(draft: Draft, axis: Axis, role: str) -> int:
    """How much its names and the design speak for an axis as the methods, or the data sets."""
    # A corner such as 'Data set \ Method' names the rows first.
    kind = None if axis.in_header else kind_of_title(axis.title.replace("\\", "/").split("/")[0])
    is_frame = draft.records.form == "frame"
    lean = draft.lean(axis, words.MANY if is_frame else words.SOME)
    lean = lean or ("dataset" if kind == "instance" else kind)
    evidence = (lean == role) - (lean == _OTHER[role])
    is_counted = draft.is_numbered(axis) and not (axis.in_header and is_frame)
    if role == "method":
        evidence -= is_counted or kind == "condition"
    else:
        evidence -= is_counted and axis.in_header
        evidence -= 2 * bool(kind in ("parameter", "condition") and draft.varying("method"))
    other = [] if axis.in_header else [a for a in draft.varying(_OTHER[role]) if not a.in_header]
    if other and draft.count(axis, *other) < 1.3 * max(draft.count(axis), draft.count(*other)):
        evidence -= 2  # methods are crossed with data sets
    return evidence


def _oddness(axis: Axis, role: str) -> tuple[bool, bool]:
    """Methods are usually files, outermost keys or columns, and data sets the first names."""
    if role == "method":
        return axis.kind != "file" and axis.name != "level1", not axis.in_header
    return axis.is_outer or axis.name == ROWS, axis.in_header


def _is_frames_header(draft: Draft, axis: Axis) -> bool:
    """Whether an axis is a frame's columns or a dict's keys, which are methods in every peer."""
    return draft.records.form == "frame" and (axis.in_header or axis.name == "level1")


def _find_one(draft: Draft, role: str, axes: list[Axis]) -> None:
    if not axes:
        return
    evidence = {axis: _evidence(draft, axis, role) for axis in axes}
    best, *others = sorted(axes, key=lambda axis: (-evidence[axis], _oddness(axis, role)))
    doubts = _doubts(draft, best, role)
    if role == "method" and not draft.having("dataset") and (patterns := _crossed_parts(best)):
        draft.decide(best.name, role, "is in doubt")
        choices = [*({"pattern": [p]} for p in patterns), {"role": [f"{best.name}=method"]}]
        draft.ask("Do the files' names hold both the data sets and the methods?", choices)
        return
    is_frames_rows = role == "dataset" and any(
        _is_frames_header(draft, a) for a in draft.having("method")
    )
    if is_frames_rows or not (doubts or evidence[best] in map(evidence.get, others)):
        draft.decide(
            best.name, role, BY_NAMES if draft.lean(best) == role else "no other axis fits"
        )
        return
    roles = [*doubts, role, "metric" if best.in_header else "condition", _OTHER[role]]
    ways = [f"{best.name}={each}" for each in dict.fromkeys(roles)]
    ways[1:1] = [f"{axis.name}={role}" for axis in others[:MOST_CHOICES]]
    draft.decide(best.name, roles[0], "is in doubt")
    what = "methods" if role == "method" else "data sets"
    draft.ask(f"Which are the {what}?", [{"role": [way]} for way in ways])


def _crossed_parts(axis: Axis) -> list[str]:
    """The patterns for files such as iris_SVM.csv, whose names have two parts that fill a grid."""
    for separator in "/_-" if axis.kind == "file" else "":
        for split in (str.partition, str.rpartition):
            heads, _, tails = map(
                set, zip(*(split(n, separator) for n in axis.levels), strict=True)
            )
            is_filled = len(axis.levels) >= checks.MOSTLY * len(heads) * len(tails)
            if is_filled and min(len(heads), len(tails)) > 1:
                first = words.lean_of(list(heads)) or (
                    "dataset" if len(heads) >= len(tails) else "method"
                )
                return [f"file={{{r}}}{separator}{{{_OTHER[r]}}}" for r in (first, _OTHER[first])]
    return []


def _doubts(draft: Draft, axis: Axis, role: str) -> list[str]:
    """Other roles that an axis may have, the likeliest first; none if it fits this one."""
    lean, kind = draft.lean(axis), kind_of_title(axis.title)
    # With no data sets either, a lone axis may hold those of a single method.
    is_lone = role == "method" and not draft.having("dataset")
    if draft.is_numbered(axis) and not axis.in_header:
        is_id = kind in ("instance", "number") or "id" in words.tokens(axis.title)
        is_dataset = is_id or draft.in_header("method")
        fits = kind in ("parameter", "method") if role == "method" else is_dataset
        return [] if fits else [role, "run"]
    if lean:
        fits = lean == role or (is_lone and axis.in_header)
        return [] if fits else [draft.lean(axis, words.MANY) or role]
    if not axis.in_header:
        return ["dataset"] if is_lone and draft.in_header(*RESAMPLES) and not axis.is_outer else []
    if role == "method":
        is_counter = draft.is_numbered(axis) and words.is_series(axis.levels)
        return ["run"] if is_counter and draft.records.form != "frame" else []
    # Columns on different scales may as well be metrics.
    return [] if draft.having("metric") or checks.bound_of(_scores(draft, axis)) else [role]


def _find_both(draft: Draft, axes: list[Axis], rows: list[Axis]) -> None:
    def evidence(way: Sides) -> int:
        return _evidence(draft, way.method, "method") + _evidence(draft, way.dataset, "dataset")

    def oddness(way: Sides) -> tuple[bool, ...]:
        is_inner, is_in_rows = _oddness(way.method, "method")
        lacks_header = is_inner and is_in_rows and not way.dataset.in_header
        return is_inner, is_in_rows, lacks_header, *_oddness(way.dataset, "dataset")

    ways = sorted((Sides(*p) for p in permutations(axes + rows, 2) if p[0] in axes), key=oddness)
    usual = ways[0]
    ways.sort(key=evidence, reverse=True)
    best, turned = ways[0], Sides(*reversed(ways[0]))
    lead = evidence(best) - evidence(turned)
    equals = [way for way in ways if evidence(way) == evidence(best) and way not in (best, turned)]
    if best is usual and _is_frames_header(draft, best.method):
        reason: str | None = "the rows of a frame are data sets"
    elif any(_is_rival(draft, way, best) for way in equals):
        reason = None
    else:
        reason = _why(draft, best, lead > 0, best is usual)
    if not reason and not lead and turned in ways and _ratio(draft, best) < 1 / CLEARLY:
        best = turned
    draft.decide(best.method.name, "method", reason or "is in doubt")
    draft.decide(best.dataset.name, "dataset", reason or "is in doubt")
    if not reason and draft.records.form == "arrays" and best.dataset.name == ROWS:
        draft.decide(ROWS, "fold", "arrays of like scores are folds")
    elif not reason:
        choices = [way.keywords() for way in dict.fromkeys([best, *ways[:MOST_CHOICES]])]
        choices += [best.keywords("run")] if draft.is_numbered(best.dataset) else []
        choices += [
            way.keywords("metric") for way in (best, Sides(*best[::-1])) if way.dataset.in_header
        ]
        draft.ask("Which are the methods and which the data sets?", choices)


def _is_rival(draft: Draft, way: Sides, best: Sides) -> bool:
    """Whether a way takes a further axis that does more than complete the names in the rows."""
    rows = [axis for axis in best if not axis.in_header]
    further = [a for a in way if a not in best and a.kind in ("column", "index", "part", "file")]
    further = [a for a in further if not a.in_header and not draft.is_numbered(a)]
    if draft.lean(best.method) == "method":
        further = [axis for axis in further if draft.lean(axis, words.MOST) != "method"]
    return len(rows) != 1 or any(draft.fill([axis], rows) >= checks.MOSTLY for axis in further)


def _why(draft: Draft, way: Sides, is_named: bool, is_usual: bool) -> str | None:
    """Why these axes are the methods and the data sets; None if that is in doubt."""
    method, dataset = way
    many, most = (
        [draft.lean(method, share) == "method", draft.lean(dataset, share) == "dataset"]
        for share in (words.MANY, words.MOST)
    )
    if not dataset.in_header and not dataset.title and draft.is_numbered(dataset):
        is_clear = method.in_header and _are_no_folds(draft, way)
    elif not method.in_header and draft.is_numbered(method):
        is_clear = False
    elif is_named and (all(most) or (is_usual and any(many))):
        return BY_NAMES
    elif is_named and (is_usual or any(most)):
        is_clear = _ratio(draft, way) > 1
    else:
        is_expected = is_usual and (method.in_header or method.kind == "file")
        is_clear = is_expected and _ratio(draft, way) > CLEARLY
    return "the data sets differ more than the methods" if is_clear else None


def _are_no_folds(draft: Draft, way: Sides) -> bool:
    """Rows that are only numbered may be folds. Those of cross_val_score differ little."""
    if draft.records.form != "arrays":
        return _ratio(draft, way) > 1
    typical = checks.finite(checks.medians(draft.matrix(way.method)))
    return not len(typical) or bool(np.ptp(typical) > 0.25 * abs(checks.median(typical)))


def _ratio(draft: Draft, way: Sides) -> float:
    """How many times more the data sets differ than the methods."""
    saved = draft.roles
    draft.roles = saved | {way.method.name: "method", way.dataset.name: "dataset"}
    methods, datasets = (checks.level_effect(_scores(draft, axis)) + 1e-9 for axis in way)
    draft.roles = saved
    return datasets / methods


def _scores(draft: Draft, axis: Axis) -> Floats:
    """The scores of the levels that are not named like summaries or sizes, if any are not."""
    plain = [i for i, level in enumerate(axis.levels) if not words.is_aside(level)]
    return draft.matrix(axis)[plain or slice(None)]
