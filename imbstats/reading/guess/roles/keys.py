"""Which further columns tell the rows apart, and which only describe them."""

import numpy as np

from imbstats.reading.axes import ROWS, Axis, Field
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import IDLE, OF_DATASET, Draft, Key
from imbstats.reading.guess.stated import keep_score_columns
from imbstats.reading.guess.vocabulary import metrics, words
from imbstats.reading.guess.vocabulary.words import kind_of_title
from imbstats.reading.labels import is_constant_within
from imbstats.reading.options import RESAMPLES

MOST_SETTINGS = 50


def find_keys(draft: Draft) -> None:
    """Leave open only those axes without a role that are needed to tell the rows apart."""
    methods, unknown = draft.in_rows("method"), draft.in_rows(None)
    # A seed of its own for each run would hide what else tells the runs apart.
    runs = [a for a in draft.in_rows("seed", "run") if methods and a.name not in draft.stated]
    unshared = [a for a in runs if a.title.lower() == "trial" or draft.fill([a], methods) <= 0.5]
    # So would seeds that differ between files, unless the files are only numbered pieces.
    files = [axis for axis in unknown if axis.kind == "file"]
    is_worded = files and not any(map(str.isdigit, "".join(files[0].levels)))
    key: list[Axis | Field] = [*draft.key(*(runs if is_worded else unshared))]
    is_lone = not key and len(unknown) == 1
    needed = [axis for axis in unknown if is_lone or not _names_each_row(draft, axis)]
    for axis in sorted(needed, key=lambda axis: _rank(draft, axis))[::-1]:
        if not draft.tells_apart([axis], [*key, *(other for other in needed if other is not axis)]):
            needed.remove(axis)
    for axis in set(unknown) - set(needed):
        draft.decide(axis.name, "ignore", IDLE)
    key += needed
    for field in draft.scored[:MOST_SETTINGS]:
        if draft.distinct(*key) < draft.size and _is_setting(draft, field, key):
            draft.naming.add(field.title)
            key.append(field)
    keep_score_columns(draft)


def _names_each_row(draft: Draft, axis: Axis) -> bool:
    """Whether a column numbers the rows or, beside methods that recur, names a tracker's runs."""
    named = (draft.core & ~axis.labels.among([""])).sum()
    if not len(draft.levels(axis)) == named > max(1, draft.size / 2):
        return False
    methods = draft.in_rows("method")
    return draft.is_numbered(axis) or bool(methods and 2 * draft.count(*methods) <= draft.size)


def _rank(draft: Draft, axis: Axis) -> tuple[bool, ...]:
    """Of two columns that tell the same rows apart, the one that sorts first names them."""
    is_titled = kind_of_title(axis.title) == "instance" or axis.title.lower() == "name"
    return draft.is_numbered(axis), axis.is_outer, not is_titled


def _is_setting(draft: Draft, field: Field, key: Key) -> bool:
    """Whether a column of numbers holds a setting: by its name, or by few levels that recur."""
    if field.title in draft.stated or draft.scored == [field] or field.title.isdigit():
        return False
    some = draft.sample(field)
    is_whole, is_few = checks.is_whole(some), 0 < 2 * len(set(some.tolist())) <= len(some)
    is_score = any(field.header[:-1]) or metrics.kind_of_metric(field.title)
    if is_score or not (is_whole or is_few) or not draft.tells_apart([field], key):
        return False
    before = [f for f in draft.scored[: draft.scored.index(field)] if not words.is_aside(f.title)]
    is_leading = not draft.tells_apart(before, key)
    if not key:
        return is_leading and is_whole and (is_few or bool((np.diff(some) >= 0).all()))
    is_named = field.title[1:] and kind_of_title(field.title) in words.SETTINGS
    if is_named and (is_leading or draft.in_rows("method")):
        return True
    sizes = np.bincount(draft.groups([*key, field]))
    is_balanced = np.bincount(sizes, sizes).max() >= checks.MOSTLY * draft.size
    recurs = 2 * draft.count(field) <= len(sizes)
    if is_leading:
        is_size = words.is_descriptor(field.title) and len(sizes) == draft.size
        return bool(
            is_size or (recurs and is_whole) or (is_balanced and (recurs or sizes.mean() >= 3))
        )
    return bool(recurs and is_balanced and draft.fill([field], key) >= 0.4)


def describes_datasets(draft: Draft, column: Axis | Field) -> bool:
    """Whether a column has one level for each data set."""
    if not (datasets := draft.in_rows("dataset")) or draft.in_header("dataset"):
        return draft.roles.get(ROWS) == "dataset"
    return draft.count(*datasets, column) == draft.count(*datasets)


def describe_rest(draft: Draft) -> None:
    """Columns that tell no rows apart describe the data sets, or are not used."""
    for axis in (a for a in draft.in_rows("metric", "seed", "run") if a.name not in draft.stated):
        is_idle = ROWS not in draft.roles and not draft.tells_apart([axis], draft.key(axis))
        if draft.roles[axis.name] == "metric":  # each data set may have a metric of its own
            is_idle &= bool(draft.levels(axis)[1:]) and describes_datasets(draft, axis)
        if is_idle:
            draft.decide(axis.name, "ignore", IDLE)
    for axis in (axis for axis in draft.in_rows("ignore") if draft.reasons[axis.name] == IDLE):
        if metrics.is_direction(axis.title) or describes_datasets(draft, axis):
            draft.decide(axis.name, "attribute", OF_DATASET)
    is_long = not draft.in_header("method", "dataset") and draft.count(*draft.in_rows("method")) > 1
    # The scores of one fold or split may well be the same for every method.
    parts = [~axis.labels.among([""]) for axis in draft.in_header("split", *RESAMPLES)]
    for j, field in enumerate(draft.scored):
        if metrics.is_direction(field.title) and set(draft.sample(field)) <= {0, 1}:
            draft.decide(field.title, "attribute", OF_DATASET)
        elif is_long and field.title not in draft.stated and not any(part[j] for part in parts):
            _describe_by_numbers(draft, field)


def _describe_by_numbers(draft: Draft, field: Field) -> None:
    """In a long table, numbers that no method changes are no metric."""

    def is_fixed(key: Key) -> bool:
        scores = draft.scores(field)[draft.core]
        return draft.count(*key) < draft.size and is_constant_within(scores, draft.groups(key))

    name, methods = field.header[-1], draft.in_rows("method")
    is_metric = metrics.kind_of_metric(name) or metrics.directions_of(name)
    if (
        is_metric
        or draft.scored == [field]
        or "spread" in map(words.statistic_of, words.tokens(name))
    ):
        return
    is_titled = words.is_descriptor(name) or kind_of_title(name)
    if is_fixed(draft.in_rows("dataset")):
        draft.decide(field.title, "attribute", OF_DATASET)
    elif is_titled and (is_fixed(methods) or is_fixed(draft.key(*methods))):
        draft.leave_out([field], "is a setting or a size")
