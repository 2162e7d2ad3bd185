"""Which columns hold names, and which roles their titles and levels give."""

import re

from imbstats.reading.axes import Axis, Field
from imbstats.reading.formats.spelling import LEADING_NUMBER, is_missing, is_score
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import BY_LEVELS, BY_TITLE, KEY_ROLES, OF_DATASET, Draft
from imbstats.reading.guess.roles.failures import ask_about_codes
from imbstats.reading.guess.roles.parts import split_rows
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import kind_of_metric
from imbstats.reading.guess.vocabulary.words import LISTS, kind_of_title
from imbstats.reading.options import RESAMPLES

_MEASUREMENT = re.compile(r"(\W|\\\w+)*\d*\.\d+(?![.\d])|[\d.]+ ?(m?s|min|h)$")


def name_columns(draft: Draft) -> None:
    """Tell names from scores, and give the roles that titles and levels leave no doubt about."""
    numeric = [field for field in draft.scored if field.is_numeric]
    named = [field for field in numeric if _numbers_are_names(draft, field, numeric)]
    first = next((field.position for field in numeric if field not in named), None)
    named += [f for f in draft.scored if not f.is_numeric and not _texts_are_scores(f, first)]
    draft.naming |= {field.title for field in named} - draft.stated
    for axis in draft.in_rows(None, "dataset"):
        if axis.kind != "part" and kind_of_title(axis.title) not in RESAMPLES:
            split_rows(draft, axis)
    # Rows such as 'Mean' would blur the design, so they stand aside until the roles are known.
    leading = {field.title for field in draft.records.fields if 0 < field.position < (first or 0)}
    for axis in draft.in_rows(None, *KEY_ROLES):
        names = {axis.levels[i] for i in words.summaries_in(axis.levels)} - draft.stated
        if names and axis.name in leading and not role_by_levels(axis):
            core = draft.core & ~axis.labels.among(names)
            draft.keep_rows(core if 3 * core.sum() >= draft.size else draft.core)
    for axis in draft.in_rows(None):
        _role_by_name(draft, axis)
    _settle_datasets(draft)


def _numbers_are_names(draft: Draft, field: Field, numeric: list[Field]) -> bool:
    """Whether a column of numbers is titled like names, or is a saved index."""
    kind, is_leading = kind_of_title(field.header[-1]), field in numeric[:2]
    is_index = is_leading and not field.header[-1] and numeric[1:]
    if any(field.header[:-1]) or not (kind or is_index):
        return False
    if not len(some := draft.sample(field)):
        return kind in ("dataset", "method", "bookkeeping")
    if not checks.is_whole(some):
        is_timestamp = kind == "bookkeeping" and some.min() > 1e6
        return bool(is_timestamp or (field.position == 1 and kind == "dataset"))
    is_phrase = kind in RESAMPLES and len(words.tokens(field.title)) > 1
    if is_phrase and checks.is_whole(draft.sample(numeric[-1])):
        return words.is_series(field.labels.names)  # AlphaFold is a method
    is_id = kind == "instance" and is_leading and not kind_of_metric(field.title)
    return is_id or kind in (None, "dataset", "number", "bookkeeping", "status", *RESAMPLES)


def _texts_are_scores(field: Field, first_scored: int | None) -> bool:
    """Whether a column of text holds scores after all, which must not be dropped in silence."""
    if field.position == 1 or kind_of_title(field.title) or kind_of_metric(field.title) == "cost":
        return False
    cells = [text for text in field.cells.sample[:50] if not is_missing(text.strip())]
    if first_scored is None:
        scores = [c for c in cells if c.lower() in LISTS["truths"] or LEADING_NUMBER.match(c)]
    elif field.position < first_scored or words.is_descriptor(field.title):
        scores = [cell for cell in cells if is_score(cell) and "." in cell]
    else:
        scores = [cell for cell in cells if is_score(cell) or _MEASUREMENT.match(cell)]
    return 3 * len(scores) >= len(cells)


def role_by_levels(axis: Axis) -> str | None:
    """'split', 'statistic' or 'metric', if the levels are mostly words for those."""
    levels, kind = list(filter(None, axis.levels[:40])), kind_of_title(axis.title)
    plain = [level for level in levels if not words.summary_kind(level)]
    if plain and all(map(words.split_of, plain)) and kind != "method":
        return "split"
    if not levels or (kind in ("dataset", "method") and not axis.in_header):
        return None
    statistics = set(map(words.statistic_of, levels))
    # Without these, mean and max may well be ways to pool.
    is_of_runs = (
        statistics & words.SPREADS or "best" in map(str.lower, levels) or kind == "statistic"
    )
    if statistics & words.CENTRES and is_of_runs:
        unknown = axis.labels.among(level for level in plain if not words.statistic_of(level))
        if not unknown.any() or (len(unknown) > len(levels) and unknown.mean() < 0.5):
            return "statistic"
    if axis.in_header or words.is_series(plain or levels):  # F1, F2, ... are test functions
        return None
    return "metric" if 2 * sum(map(bool, map(kind_of_metric, levels))) >= len(levels) else None


def _role_by_name(draft: Draft, axis: Axis) -> None:
    name, kind = axis.name, kind_of_title(axis.title)
    levels = set(map(str.lower, draft.levels(axis)[:100]))
    role = role_by_levels(axis) or (kind if kind == "metric" else None)
    metric_columns = {kind_of_metric(field.header[-1]) for field in draft.scored[:200]}
    is_duration = kind_of_metric(axis.title) == "cost" and all(map(LEADING_NUMBER.match, levels))
    is_outcome = levels & LISTS["successes"] or any(map(words.is_failure, levels))
    if not levels or is_duration or (kind == "bookkeeping" and draft.in_rows(None, *KEY_ROLES)[1:]):
        draft.decide(name, "ignore", "holds no results")
    elif role and (role != "metric" or metric_columns <= {None, "generic", "cost"}):
        draft.decide(name, role, BY_LEVELS)
    elif kind == "status" and draft.is_numbered(axis) and len(levels) < 5:
        ask_about_codes(draft, axis)
    elif kind == "status" and is_outcome:
        draft.decide(name, kind, BY_TITLE)
    elif kind == "success" and levels <= LISTS["truths"]:
        draft.decide(name, "status", "is in doubt")
        choices = [{"role": [f"{name}=status"]}, {"keep": [name]}]
        draft.ask(f"Does '{name}' say whether a run failed, or is it a score?", choices)
    elif kind in RESAMPLES and all(re.search(r"\d|^.$", level) for level in levels):
        if not axis.title.endswith(":"):  # that points to the header
            draft.decide(name, kind, BY_TITLE)
    elif kind in ("dataset", "method"):
        _name_side(draft, axis, kind)


def _name_side(draft: Draft, axis: Axis, role: str) -> None:
    """A corner may speak of the header, as 'Model' does above data sets or metrics."""
    levels = draft.levels(axis)
    is_corner = len(draft.in_rows(None, role)) < 2 and draft.lean(axis) != role
    if role == "method" and len(levels) > 1 and all(map(kind_of_metric, levels)):
        draft.ask_role(axis, ["metric", role], f"Does '{axis.name}' hold methods or metrics?")
    elif not is_corner or role not in map(draft.lean, draft.in_header(None)):
        draft.decide(axis.name, role, BY_TITLE)


def _settle_datasets(draft: Draft) -> None:
    """Take a weaker title where none is sure. What only groups the data sets describes them."""
    methods = draft.in_rows("method")
    for axis in sorted(draft.in_rows(None), key=draft.is_numbered):
        if kind_of_title(axis.title) == "instance" and not draft.having("dataset"):
            is_crossed = not methods or draft.tells_apart(methods, [axis])
            if is_crossed and draft.lean(axis) != "method":
                draft.decide(axis.name, "dataset", BY_TITLE)
    named = draft.in_rows("dataset")
    named.sort(key=lambda axis: (not draft.is_numbered(axis), "data" in axis.title.lower()))
    if draft.scored[1:] and not any(kind_of_metric(field.header[-1]) for field in draft.scored):
        named += methods  # as 'classifier' does in a wide table of samplers
    for axis in (axis for axis in named if axis.name not in draft.stated):
        others = [other for other in draft.in_rows("dataset") if other.name != axis.name]
        if others and not draft.tells_apart([axis], others):
            draft.decide(axis.name, "attribute", OF_DATASET)
