"""Which columns hold names, and which roles their titles and levels give."""

import re

from imbstats.reading.axes import Axis
from imbstats.reading.fields import Field
from imbstats.reading.formats import LEADING_NUMBER, is_missing, is_score
from imbstats.reading.guess import checks, words
from imbstats.reading.guess.draft import KEY_ROLES, Draft
from imbstats.reading.guess.metrics import kind_of_metric
from imbstats.reading.guess.parts import split_rows
from imbstats.reading.guess.words import kind_of_title
from imbstats.reading.options import RESAMPLES

BY_TITLE, BY_LEVELS = "its title says so", "its levels say so"
OF_DATASET = "is the same within each data set"
_TRUTHS = {"true", "false", "yes", "no", "0", "1"}
MOST_NAMES_SEARCHED = 300


def name_columns(draft: Draft) -> None:
    """Tell names from scores, and give the roles that titles and levels leave no doubt about."""
    fields = [f for f in draft.records.fields if f.title not in draft.ignored_columns]
    numeric = [field for field in fields if field.is_numeric and field.title not in draft.naming]
    named = [field for field in numeric if numeric[1:] and _is_key(draft, field, numeric)]
    first = next((f.position for f in numeric if f not in named and len(draft.sample(f))), None)
    named += [field for field in fields if not field.is_numeric and not _has_scores(field, first)]
    draft.naming |= {field.title for field in named} - draft.stated
    draft.spare -= draft.naming
    for axis in draft.in_rows(None, "dataset"):
        if axis.field and kind_of_title(axis.title) not in RESAMPLES:
            split_rows(draft, axis)
    for axis in draft.in_rows(None, *KEY_ROLES):
        names = {axis.levels[i] for i in summaries_in(axis)} - draft.stated
        is_leading = not axis.field or 0 < axis.field.position < (first or 0)
        if names and is_leading and not role_by_levels(axis):
            core = draft.core & ~axis.labels.among(names)
            draft.keep_rows(core if 3 * core.sum() >= draft.size else draft.core)
    for axis in draft.in_rows(None):
        _role_by_name(draft, axis)
    _settle_datasets(draft)


def _is_key(draft: Draft, field: Field, numeric: list[Field]) -> bool:
    """Whether a column of numbers holds names, by its title."""
    title, is_leading = field.header[-1], field in numeric[:2]
    if any(field.header[:-1]) or not ((kind := kind_of_title(title)) or (is_leading and not title)):
        return False
    if not len(some := draft.sample(field)):
        return kind in ("bookkeeping", "method")
    if not checks.is_whole(some):
        is_date = kind == "bookkeeping" and some.min() > 1e6
        is_worded = not title and not all(is_score(c) or is_missing(c) for c in field.sample)
        return is_date or (field.position == 1 and (kind == "dataset" or is_worded))
    if kind in RESAMPLES and words.tokens(title)[1:] and checks.is_whole(draft.sample(numeric[-1])):
        return words.is_series(field.labels.names)  # AlphaFold is none
    if kind == "instance":
        return is_leading and not kind_of_metric(title)
    return kind in (None, "dataset", "number", "bookkeeping", "status", *RESAMPLES)


def _has_scores(field: Field, first_scored: int | None) -> bool:
    """Whether a column of text holds scores after all, which must not be dropped in silence."""
    cells = [text for text in field.sample[:50] if not is_missing(text.strip())]
    if field.kind != "column" or kind_of_title(field.title) or field.position == 1:
        return False
    if first_scored is None:
        scores = [c for c in cells if c.lower() in _TRUTHS or LEADING_NUMBER.match(c)]
    elif field.position < first_scored:
        scores = [cell for cell in cells if is_score(cell) and "." in cell]
    else:
        spelled = re.compile(r"(\W|\\\w+)*\d*\.\d+(?![.\d])|[\d.]+ ?(m?s|min|h)$")
        scores = [cell for cell in cells if is_score(cell) or spelled.match(cell)]
        if words.is_descriptor(field.title) or kind_of_metric(field.title) == "cost":
            return False
    return 3 * len(scores) >= len(cells) and "version" not in field.title.lower()


def summaries_in(axis: Axis) -> dict[int, str]:
    """The levels that are named like summaries. Of very many, only the ends and plain words."""
    at = list(range(len(axis.levels)))
    if len(at) > MOST_NAMES_SEARCHED:
        plain = [i for i, name in enumerate(map(str.lower, axis.levels)) if name in words.SUMMARIES]
        at = sorted([*at[:20], *plain, *at[-30:]])
    return {i: kind for i in at if (kind := words.summary_kind(axis.levels[i]))}


def role_by_levels(axis: Axis) -> str | None:
    """'split', 'statistic' or 'metric', if the levels are mostly words for those."""
    levels, kind = list(filter(None, axis.levels[:40])), kind_of_title(axis.title)
    plain = [level for level in levels if not words.summary_kind(level)]
    if plain and all(map(words.split_of, plain)) and kind != "method":
        return "split"
    if not levels or (kind in ("dataset", "method") and not axis.in_header):
        return None
    kinds = set(map(words.statistic_of, levels))
    is_described = {"spread", "error"} & kinds or "best" in map(str.lower, levels)
    if {"centre", "median"} & kinds and (is_described or kind == "statistic"):
        unknown = [level for level in plain if not words.statistic_of(level)]
        recur = len(axis.labels.codes) > len(levels)
        if not unknown or (recur and axis.labels.among(unknown).mean() < 0.5):
            return "statistic"
    is_metric = 2 * sum(map(bool, map(kind_of_metric, levels))) >= len(levels)
    is_series = words.is_series(plain or levels)
    return "metric" if is_metric and not is_series and not axis.in_header else None


def _role_by_name(draft: Draft, axis: Axis) -> None:
    name, kind, levels = axis.name, kind_of_title(axis.title), draft.levels(axis)
    role, lowered = role_by_levels(axis), set(map(str.lower, levels[:100]))
    is_duration = kind_of_metric(axis.title) == "cost" and all(map(LEADING_NUMBER.match, lowered))
    if kind == "metric" and not draft.lean(axis):
        role = role or kind
    if role == "metric" and _has_metric_columns(draft):
        role = None
    is_status = lowered & words.LISTS["successes"] or any(map(words.is_failure, lowered))
    if not levels or (kind == "bookkeeping" and draft.in_rows(None, *KEY_ROLES)[1:]) or is_duration:
        draft.decide(name, "ignore", "holds no results")
    elif role:
        draft.decide(name, role, BY_LEVELS)
    elif kind == "status" and is_status:
        draft.decide(name, "ignore" if draft.is_numbered(axis) else kind, BY_TITLE)
    elif kind == "success" and lowered <= _TRUTHS:
        draft.decide(name, "status", "is in doubt")
        choices = [{"role": [f"{name}=status"]}, {"keep": [name]}]
        draft.ask(f"Does '{name}' say whether a run failed, or is it a score?", choices)
    elif kind in RESAMPLES and all(re.search(r"\d|^.$", level) for level in lowered):
        draft.decide(name, kind, BY_TITLE)
    elif axis.title.lower() == "resample":
        draft.decide(name, "method", "its levels are names, and no numbers")
    elif kind in ("dataset", "method") and not _is_about_header(draft, axis, kind):
        draft.decide(name, kind, BY_TITLE)


def _has_metric_columns(draft: Draft) -> bool:
    kinds = {kind_of_metric(field.header[-1]) for field in draft.scored[:200]}
    return bool(kinds - {None, "generic", "cost"})


def _is_about_header(draft: Draft, axis: Axis, kind: str) -> bool:
    """Whether a corner speaks of the header, as 'Model' above data sets does."""
    is_lone = len(draft.in_rows(None, kind)) < 2
    return is_lone and kind in map(draft.lean, draft.in_header(None)) and draft.lean(axis) != kind


def _settle_datasets(draft: Draft) -> None:
    """Take a weaker title where none is sure. What only groups the data sets describes them."""
    methods = draft.in_rows("method")
    for axis in sorted(draft.in_rows(None), key=draft.is_numbered):
        if kind_of_title(axis.title) == "instance" and not draft.having("dataset"):
            is_met = not methods or draft.count(axis, *methods) > draft.count(axis)
            if is_met and draft.lean(axis) != "method":
                draft.decide(axis.name, "dataset", BY_TITLE)
    named = draft.in_rows("dataset")
    named.sort(key=lambda axis: (not draft.is_numbered(axis), "data" in axis.title.lower()))
    is_wide = draft.scored[1:] and not any(kind_of_metric(f.header[-1]) for f in draft.scored)
    for axis in (a for a in [*named, *methods * bool(is_wide)] if a.name not in draft.stated):
        others = [other for other in draft.in_rows("dataset") if other.name != axis.name]
        if others and draft.count(*others) == draft.count(*others, axis):
            draft.decide(axis.name, "attribute", OF_DATASET)
