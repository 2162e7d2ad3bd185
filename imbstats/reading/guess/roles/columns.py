"""The roles that a header's own titles and names give: metrics, splits, statistics and folds."""

from itertools import compress, pairwise

from imbstats.errors import listed
from imbstats.reading.axes import Axis
from imbstats.reading.guess.draft import BY_LEVELS, BY_TITLE, KEY_ROLES, Draft
from imbstats.reading.guess.roles.naming import role_by_levels
from imbstats.reading.guess.roles.parts import split_names
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import METRICS, kind_of_metric
from imbstats.reading.labels import is_constant_within
from imbstats.reading.options import RESAMPLES


def name_header(draft: Draft) -> None:
    """Take the names apart, and settle each header row that leaves no doubt."""
    for axis in [a for a in draft.axes.values() if a.kind == "header" and not role_by_levels(a)]:
        role = draft.roles.get(axis.name)
        is_side = role in ("method", "dataset") or (not role and _sides_in_rows(draft) < 2)
        metric = ["metric"] if is_side and not draft.having("metric") else []
        split_names(draft, axis, ["statistic", "split", *RESAMPLES, *metric])
    for folds in draft.in_header(*RESAMPLES):
        beside = compress(draft.scored, folds.labels.among([""]))
        sums = (f for f in beside if any(map(words.statistic_of, words.tokens(f.title))))
        draft.leave_out((f for f in sums if f.title not in draft.stated), "sums up the folds")
    for axis in reversed(draft.in_header(None)):
        _name_row(draft, axis)
    for upper, lower in pairwise(axis for axis in draft.axes.values() if axis.kind == "header"):
        is_grouping = is_constant_within(upper.labels.codes, lower.labels.codes)
        if is_grouping and upper.name not in draft.roles:
            draft.decide(upper.name, "ignore", "only groups the columns")


def _sides_in_rows(draft: Draft) -> int:
    """How many axes among the rows may be the data sets and the methods."""
    texts = [axis for axis in draft.in_rows(None) if not draft.is_numbered(axis)]
    # A column that only completes the methods' names is no second side.
    crossed = sum(draft.fill([axis], draft.in_rows("method")) >= 0.5 for axis in texts)
    return bool(draft.in_rows("dataset")) + bool(draft.varying("method")) + crossed


def _name_row(draft: Draft, axis: Axis) -> None:
    levels, kind = draft.levels(axis), words.kind_of_title(axis.title)
    corners = {other.title for other in draft.in_rows(None, *KEY_ROLES)}
    if axis.title in corners and not axis.title.endswith(":"):
        kind = None  # the corner names the rows, unless it points right, as 'Resamples:' does
    names = [
        n for n in levels if not words.is_aside(n) and words.kind_of_title(n) not in words.STEPS
    ]
    is_frames_side = kind in ("dataset", "method", "metric") and draft.records.form == "frame"
    statistics = set(map(words.statistic_of, levels))
    is_of_metric = (
        draft.in_rows("metric") and statistics & words.CENTRES and statistics & words.SPREADS
    )
    if role := "statistic" if is_of_metric else role_by_levels(axis):
        draft.decide(axis.name, role, BY_LEVELS)
    elif len(axis.levels) == 1:
        is_only_row = len(draft.in_header(None, *KEY_ROLES)) == 1
        is_name = levels and (is_only_row or kind_of_metric(levels[0]))
        role = "metric" if is_name and not draft.having("metric") else "ignore"
        draft.decide(axis.name, role, "has one level")
    elif kind and (is_frames_side or (kind in RESAMPLES and words.is_series(levels))):
        draft.decide(axis.name, kind, BY_TITLE)
    elif draft.in_rows("method") and _is_under_unique_names(draft, axis):
        draft.decide(axis.name, "attribute", "each data set has its own")
    elif names and not words.is_series(names) and not draft.in_header("metric"):
        _name_metrics(draft, axis, names)


def _is_under_unique_names(draft: Draft, axis: Axis) -> bool:
    """Whether a header row only gives a unit or a metric for each name above it."""
    above = [other for other in draft.in_header(None) if other.name < axis.name]
    return any(len(other.levels) == len(other.labels.codes) > 2 for other in above)


def _name_metrics(draft: Draft, axis: Axis, names: list[str]) -> None:
    """A header row holds metrics if all its names are, or some are and the sides lie elsewhere."""
    unknown = [name for name in names if not kind_of_metric(name)]
    known = [name for name in names if kind_of_metric(name) not in (None, "cost")]
    mentions = [frozenset(METRICS.keys() & words.tokens(name)) for name in names]
    has_metrics = known or 2 * sum(map(bool, mentions)) > len(names)
    other = "dataset" if draft.varying("method") or draft.having(None)[1:] else "method"
    lean, are_most = words.lean_of(unknown), 2 * len(unknown) <= len(names)
    are_distinct = 1 < len(names) == len(set(filter(None, mentions)))
    is_likely = are_distinct or len(unknown) + (other == "method") <= 2 * len(known)
    is_under_spans = axis.name > "columns1" and 1.5 * len(axis.levels) < len(axis.labels.codes)
    is_no_side = has_metrics and _sides_in_rows(draft) + is_under_spans > 1
    if not unknown or is_no_side or (known and are_most and not lean and other == "dataset"):
        draft.decide(axis.name, "metric", BY_LEVELS)
    elif (is_likely or len(unknown) < 6 * len(known)) and (lean != other or are_most):
        roles = ["metric", other] if is_likely else [lean or other, "metric", other]
        text = f"Are the columns metrics? Some are named so, but {listed(unknown, 3)} may be none."
        draft.ask_role(axis, [*roles, "dataset" if draft.varying("method") else "method"], text)
