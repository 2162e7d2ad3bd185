"""Which columns hold names, which roles their names give, and which tell the rows apart."""

import re

import numpy as np

from imbstats.array_types import Mask
from imbstats.reading.axes import Axis
from imbstats.reading.fields import Field
from imbstats.reading.formats.cells import LEADING_NUMBER, is_missing, is_score
from imbstats.reading.guess import metrics, numbers, words
from imbstats.reading.guess.draft import KEY_ROLES, Draft
from imbstats.reading.guess.parts import split_rows
from imbstats.reading.guess.stated import is_failure
from imbstats.reading.options import RESAMPLES

BY_NAME, BY_LEVELS = "its title says so", "its levels say so"
_TRUTHS = {"true", "false", "yes", "no", "0", "1"}
MOST_NAMES_SEARCHED, MOST_SETTINGS = 2000, 50


def name_columns(draft: Draft) -> None:
    """Tell names from scores, and give the roles that titles and levels leave no doubt about."""
    fields = [f for f in draft.records.fields if f.title not in draft.ignored_columns]
    numeric = [field for field in fields if field.is_numeric and field.title not in draft.naming]
    named = {field.title for field in numeric if _is_key_by_name(draft, field, numeric)}
    has_scores = any(field.title not in named and len(draft.sample(field)) for field in numeric)
    first = next((f.position for f in numeric if f.title not in named), len(fields) + 1)
    for field in fields:
        is_text = not field.is_numeric and not _are_unread_scores(field, has_scores, first)
        if (is_text or field.title in named) and field.title not in draft.stated:
            draft.naming.add(field.title)
    draft.spare -= draft.naming
    draft.naming |= {
        f.title
        for f in draft.scored
        if words.kind_of_title(f.title) in ("bookkeeping", "method") and not len(draft.sample(f))
    }
    for axis in draft.having(None, "dataset", in_header=False):
        if axis.field and words.kind_of_title(axis.title) not in RESAMPLES:
            split_rows(draft, axis)
    for axis in draft.having(None, *KEY_ROLES, in_header=False):
        if not role_by_levels(draft, axis):
            draft.core &= ~_summary_rows(draft, axis)
    for axis in draft.having(None, in_header=False):
        _role_by_name(draft, axis)


def _is_key_by_name(draft: Draft, field: Field, numeric: list[Field]) -> bool:
    kind, is_first = words.kind_of_title(field.header[-1]), field is numeric[0]
    if kind == "dataset" and field.position == 1 and numeric[1:]:
        return True
    if (
        len(numeric) < 2
        or any(field.header[:-1])
        or not (kind or is_first or (field is numeric[1] and not field.header[-1]))
    ):
        return False
    if not numbers.is_whole(draft.sample(field)):
        return kind == "bookkeeping" and numbers.median(draft.sample(field)) > 1e6  # a date
    if kind == "instance":
        return field in numeric[:2] and not metrics.kind_of_metric(field.title)
    is_index = not field.header[-1] or field.title in ("Unnamed", "#")
    return kind in ("dataset", "number", "bookkeeping", "status", *RESAMPLES) or is_index


def _are_unread_scores(field: Field, has_scores: bool, first_scored: int) -> bool:
    """Whether a column of text holds scores after all, which must not be dropped in silence."""
    cells = [text for text in field.sample if not is_missing(text.strip())]
    if field.kind != "column" or words.kind_of_title(field.title) or not cells:
        return False
    if not has_scores:
        share = np.mean([c.lower() in _TRUTHS or bool(LEADING_NUMBER.match(c)) for c in cells])
        return field.position > 1 and bool(share >= 0.5)
    fractions = sum(bool(re.match(r"\W{0,3}\d*\.\d+(?![.\d])", cell)) for cell in cells)
    is_beside = field.position > first_scored
    if words.is_descriptor(field.title) or metrics.kind_of_metric(field.title) == "cost":
        return False
    scores = (
        sum(map(is_score, cells)) if is_beside else sum(is_score(c) and "." in c for c in cells)
    )
    is_timed = is_beside and all(re.fullmatch(r"[\d.]+ ?(m?s|min|h)", cell) for cell in cells)
    is_version = "version" in field.title.lower()
    return not is_version and (is_timed or 3 * max(scores, fractions * is_beside) >= len(cells))


def summaries_in(axis: Axis) -> dict[int, str]:
    """The levels that are named like summaries. Of very many, only the ends and plain words."""
    levels = axis.levels
    at: range | list[int] = range(len(levels))
    if len(levels) > MOST_NAMES_SEARCHED:
        plain = [i for i, name in enumerate(map(str.lower, levels)) if name in words.SUMMARIES]
        at = [*at[:20], *plain, *at[-50:]]
    return {i: kind for i in sorted(at) if (kind := words.summary_kind(levels[i]))}


def _summary_rows(draft: Draft, axis: Axis) -> Mask:
    names = {axis.levels[i] for i in summaries_in(axis)} - draft.stated
    rows = axis.labels.among(names)
    is_naming = axis.field is None or 0 < axis.field.position < min(
        (field.position for field in draft.scored), default=0
    )
    return rows & (is_naming and 3 * (draft.core & ~rows).sum() >= draft.core.sum())


def role_by_levels(draft: Draft, axis: Axis) -> str | None:
    """'split', 'statistic' or 'metric', if the levels are mostly words for those."""
    levels = list(filter(None, axis.levels[:100]))
    kind = words.kind_of_title(axis.title)
    if not levels or (
        kind in ("dataset", "method")
        and not axis.in_header
        and not all(map(words.split_of, levels))
    ):
        return None
    plain = [level for level in levels if not words.summary_kind(level)]
    if plain and all(map(words.split_of, plain)) and kind != "method":
        return "split"
    kinds = [words.statistic_of(level) for level in levels]
    is_described = {"spread", "error"} & {*kinds} or "best" in map(str.lower, levels)
    if {"centre", "median"} & {*kinds} and (is_described or kind == "statistic"):
        unknown = [level for level in plain if not words.statistic_of(level)]
        if (
            3 * len(unknown) < len(levels)
            and (len(axis.labels.codes) > len(levels) or axis.in_header or not unknown)
            and not any(map(metrics.kind_of_metric, unknown) if axis.in_header else [])
        ):
            return "statistic"
    known = sum(bool(metrics.kind_of_metric(level)) for level in levels)
    is_metric = 2 * known >= len(levels) and not words.is_series(plain or levels)
    return "metric" if is_metric and not axis.in_header else None


def _role_by_name(draft: Draft, axis: Axis) -> None:
    kind, levels = words.kind_of_title(axis.title), draft.levels(axis)
    in_header = [metrics.kind_of_metric(field.header[-1]) for field in draft.scored[:200]]
    has_metrics = bool({*in_header} - {None, "generic", "cost"})
    role = role_by_levels(draft, axis)
    if (
        not levels
        or kind == "bookkeeping"
        or (
            metrics.kind_of_metric(axis.title) == "cost"
            and not kind
            and not role
            and all(map(LEADING_NUMBER.match, levels[:20]))
        )
    ):
        draft.decide(axis.name, "ignore", "holds no results")
    elif role and not (role == "metric" and has_metrics):
        draft.decide(axis.name, role, BY_LEVELS)
    elif kind == "metric" and not has_metrics and not words.lean_of(levels):
        draft.decide(axis.name, kind, BY_NAME)
    elif kind == "status" and any(n.lower() in words.SUCCESSES or is_failure(n) for n in levels):
        draft.decide(axis.name, "ignore" if _are_numbers(levels) else "status", BY_NAME)
    elif kind == "success" and {level.lower() for level in levels} <= _TRUTHS:
        draft.decide(axis.name, "status", "is in doubt")
        choices = [{"role": [f"{axis.name}=status"]}, {"keep": [axis.name]}]
        draft.ask(f"Does '{axis.name}' say whether a run failed, or is it a score?", choices)
    elif (kind in RESAMPLES and all(re.search(r"\d|^.$", level) for level in levels)) or (
        kind in ("dataset", "method") and not _is_contradicted(draft, axis, kind)
    ):
        draft.decide(axis.name, kind, BY_NAME)
    elif kind == "repeat" and axis.title.lower() == "resample":
        draft.decide(axis.name, "method", "its levels are names, and no numbers")


def _is_contradicted(draft: Draft, axis: Axis, kind: str) -> bool:
    """Whether a corner speaks of the header, as 'Model' above data sets does."""
    header = [words.lean_of(a.levels) for a in draft.axes.values() if a.in_header]
    own = words.lean_of(draft.levels(axis))
    return kind in header and own != kind and len(draft.having(None, kind, in_header=False)) < 2


def _are_numbers(levels: list[str]) -> bool:
    return sum(map(is_score, levels[:50])) >= 0.9 * len(levels[:50])


def is_numbered(draft: Draft, axis: Axis) -> bool:
    return _are_numbers(draft.levels(axis))


def find_keys(draft: Draft) -> None:
    """Open the axes without a role that are needed to tell the rows apart."""
    _name_datasets(draft)
    rows, methods = int(draft.core.sum()), draft.having("method", in_header=False)
    # A seed of its own for each run would hide what else tells the runs apart.
    late = [
        a
        for a in draft.having("seed", "run", in_header=False)
        if methods and a.name not in draft.stated
    ]
    late = [a for a in late if a.title.lower() == "trial" or draft.fill([a], methods) < 0.5 + 1e-9]
    key = [axis for axis in draft.having(*KEY_ROLES, in_header=False) if axis not in late]
    unknown = sorted(draft.having(None, in_header=False), key=lambda a: _preference(draft, a))
    own = [a for a in unknown if _is_each_rows_own(draft, a)]
    serials = [a for a in own if is_numbered(draft, a) and (key or len(unknown) > 1)]
    needed = [a for a in unknown if a not in serials]
    recurring = [a for a in needed if a not in own]
    if key and (draft.count([*key, *recurring, *late], True) >= 0.9 * rows or _are_runs(draft)):
        needed = recurring
    distinct = draft.count([*key, *needed], True)
    for axis in reversed(list(needed)):
        others = [other for other in needed if other is not axis]
        if draft.count([*key, *others], True) == distinct:
            needed = others
    draft.open = [name for name in draft.axes if name in {axis.name for axis in needed}]
    if distinct < rows:
        _numeric_keys(draft, [*key, *needed])


def _is_each_rows_own(draft: Draft, axis: Axis) -> bool:
    named = int((draft.core & ~axis.labels.among([""])).sum())
    return len(draft.levels(axis)) == named > max(1, draft.core.sum() / 2)


def _are_runs(draft: Draft) -> bool:
    """Whether a name that no two rows share can only be a run's, as in an experiment tracker."""
    methods = draft.having("method", in_header=False)
    return bool(methods) and 2 * draft.count(methods) <= draft.core.sum()


def _preference(draft: Draft, axis: Axis) -> tuple[bool, ...]:
    """Of two columns that tell the same rows apart, the one that sorts first names them."""
    kind = words.kind_of_title(axis.title)
    is_named = kind == "instance" or axis.title.lower() == "name"
    is_outer = axis.kind in ("section", "table", "sheet", "file")
    return kind == "number", is_numbered(draft, axis), is_outer, not is_named


def _name_datasets(draft: Draft) -> None:
    """Take a weaker title where none is sure. What only groups the data sets describes them."""
    methods = draft.having("method", in_header=False)
    for axis in sorted(draft.having(None, in_header=False), key=lambda a: _preference(draft, a)):
        if words.kind_of_title(axis.title) == "instance" and not draft.having("dataset"):
            is_met = not methods or draft.count([axis, *methods]) > draft.count([axis])
            if is_met and words.lean_of(draft.levels(axis)) != "method":
                draft.decide(axis.name, "dataset", BY_NAME)
    named = draft.having("dataset", in_header=False)
    for axis in sorted(named, key=lambda a: (not is_numbered(draft, a), "data" in a.title.lower())):
        others = [a for a in draft.having("dataset", in_header=False) if a is not axis]
        if others and axis.name not in draft.stated and draft.count(others) == draft.count(named):
            draft.decide(axis.name, "attribute", "is the same within each data set")
    datasets = draft.having("dataset", in_header=False)
    for axis in methods:
        is_unmet = datasets and draft.count([*datasets, axis]) == draft.count(datasets)
        is_wide = not any(metrics.kind_of_metric(field.header[-1]) for field in draft.scored)
        if is_unmet and is_wide and axis.name not in draft.stated and len(draft.scored) > 1:
            draft.decide(axis.name, "attribute", "is the same within each data set")


def _numeric_keys(draft: Draft, key: list[Axis]) -> None:
    """Open the columns of numbers that hold settings: few levels, in a regular design."""
    rows, found = int(draft.core.sum()), list[Axis | Field](key)
    last_name = max((a.field.position for a in key if a.field), default=0)
    scored, is_leading = draft.scored, True
    fields = [f for f in draft.records.fields if f in scored or f.title in draft.spare]
    for field in fields[:MOST_SETTINGS]:
        if len(draft.scored) < 2 and field in scored:
            break
        distinct = draft.count(found, True)
        if distinct < rows and _is_setting(draft, field, found, is_leading):
            draft.naming.add(field.title)
            draft.spare.discard(field.title)
            draft.open.append(field.title)
            found.append(field)
        elif (
            field.position > last_name
            and len(set(draft.sample(field).tolist())) > 1
            and not words.is_descriptor(field.title)
        ):
            is_leading = False


def _is_setting(draft: Draft, field: Field, key: list[Axis | Field], is_leading: bool) -> bool:
    kind, rows = words.kind_of_title(field.header[-1]), int(draft.core.sum())
    is_named = kind in ("parameter", "condition", "step", "iteration", "method")
    some = draft.sample(field)
    if field.title in draft.stated or any(field.header[:-1]) or not len(some):
        return False
    if kind == "method" and not numbers.is_whole(some):
        return False
    is_whole = numbers.is_whole(some) and not numbers.is_whole(draft.sample(draft.scored[-1]))
    is_few = 2 * len(set(some.tolist())) <= len(some)
    if (metrics.kind_of_metric(field.title) and not is_named) or not (
        is_named or is_whole or is_few
    ):
        return False
    parents, groups = draft.count(key, True), draft.count([*key, field], True)
    if groups == parents:
        return False
    if not key:
        is_sorted = bool((np.diff(some) >= 0).all()) and (is_whole or is_named)
        is_file = draft.records.form not in ("frame", "arrays")
        is_regular = is_few and len(some) > 7 and is_file and _is_balanced(draft, [field])
        return is_leading and ((is_sorted and not field.title.isdigit()) or is_regular)
    recurs = 2 * draft.count([field]) <= groups or parents == 1
    if (
        is_named
        and (is_leading or recurs or kind in ("parameter", "step"))
        and len(field.title) > 1
    ):
        return is_leading or any(draft.roles.get(getattr(a, "name", "")) == "method" for a in key)
    if is_leading and (
        (is_whole and groups == rows) or (recurs and words.is_descriptor(field.title))
    ):
        return True
    if is_leading and 3 * groups <= rows and _is_balanced(draft, [*key, field]):
        return True
    is_shared = recurs and (is_leading or groups >= 0.4 * parents * draft.count([field]))
    return is_shared and (_is_balanced(draft, [*key, field]) or (is_leading and is_whole))


def _is_balanced(draft: Draft, key: list[Axis | Field]) -> bool:
    """Whether most combinations of levels have equally many rows."""
    sizes = np.bincount(draft.groups(key))
    rows_by_size = np.bincount(sizes, sizes)
    return bool(rows_by_size.max() >= numbers.MOSTLY * sizes.sum())
