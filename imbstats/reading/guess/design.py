"""Which further columns tell the rows apart, which only describe them, and what is averaged."""

import numpy as np

from imbstats.questions import Choice
from imbstats.reading.axes import ROWS, Axis
from imbstats.reading.fields import Field
from imbstats.reading.guess import checks, metrics, words
from imbstats.reading.guess.draft import OUTER, Draft, Key
from imbstats.reading.guess.naming import OF_DATASET
from imbstats.reading.guess.words import kind_of_title
from imbstats.reading.labels import first_rows, is_constant_within, occurrences
from imbstats.reading.options import RESAMPLES

MOST_SETTINGS = 50


def find_keys(draft: Draft) -> None:
    """Open the axes without a role that are needed to tell the rows apart."""
    methods = draft.in_rows("method")
    # A seed of its own for each run would hide what else tells the runs apart.
    runs = [a for a in draft.in_rows("seed", "run") if methods and a.name not in draft.stated]
    late = [a for a in runs if a.title.lower() == "trial" or draft.fill([a], methods) <= 0.5]
    key, unknown = draft.keys(late), sorted(draft.in_rows(None), key=lambda a: _rank(draft, a))
    recurring = [axis for axis in unknown if not _is_each_rows_own(draft, axis)]
    is_lone = not key and len(unknown) == 1
    needed = [a for a in unknown if a in recurring or is_lone or not draft.is_numbered(a)]
    # Beside methods that recur, a name that no two rows share is a run's, as in a tracker.
    are_runs = methods and 2 * draft.count(*methods) <= draft.size
    if key and (are_runs or draft.distinct(*key, *recurring, *late) >= 0.9 * draft.size):
        needed = recurring
    distinct = draft.distinct(*key, *needed)
    for axis in reversed(needed):
        if draft.distinct(*key, *(others := [a for a in needed if a is not axis])) == distinct:
            needed = others
    draft.open = [name for name, axis in draft.axes.items() if axis in needed]
    if distinct < draft.size:
        _find_settings(draft, [*key, *needed])


def _is_each_rows_own(draft: Draft, axis: Axis) -> bool:
    named = (draft.core & ~axis.labels.among([""])).sum()
    return bool(len(draft.levels(axis)) == named > max(1, draft.size / 2))


def _rank(draft: Draft, axis: Axis) -> tuple[bool, ...]:
    """Of two columns that tell the same rows apart, the one that sorts first names them."""
    kind = kind_of_title(axis.title)
    is_named = kind == "instance" or axis.title.lower() == "name"
    return kind == "number", draft.is_numbered(axis), axis.kind in OUTER, not is_named


def _find_settings(draft: Draft, axes: list[Axis]) -> None:
    """Open the columns of numbers that hold settings: few levels, in a regular design."""
    last_name = max((axis.field.position for axis in axes if axis.field), default=0)
    key, is_leading = list[Axis | Field](axes), True
    taken = {*draft.naming, *draft.ignored_columns, *draft.stated}
    for field in [f for f in draft.records.fields if f.title not in taken][:MOST_SETTINGS]:
        if draft.scored == [field] or draft.distinct(*key) == draft.size:
            return
        if _is_setting(draft, field, key, is_leading):
            draft.naming.add(field.title)
            draft.spare.discard(field.title)
            draft.open.append(field.title)
            key.append(field)
        elif field.position > last_name and not words.is_descriptor(field.title):
            is_leading &= len(set(draft.sample(field).tolist())) < 2


def _is_setting(draft: Draft, field: Field, key: Key, is_leading: bool) -> bool:
    some, kind = draft.sample(field), kind_of_title(field.title)
    is_named = kind in ("parameter", "condition", "step", "iteration") and len(field.title) > 1
    is_named |= kind == "method" and checks.is_whole(some)
    is_whole = checks.is_whole(some) and not checks.is_whole(draft.sample(draft.scored[-1]))
    is_few = 0 < 2 * len(set(some.tolist())) <= len(some)
    is_score = any((*field.header[:-1], field.title.isdigit(), metrics.kind_of_metric(field.title)))
    if not is_named and (is_score or not (is_whole or is_few)):
        return False
    parents, groups = draft.distinct(*key), draft.distinct(*key, field)
    if groups == parents:
        return False
    if not key:
        is_sorted = (is_whole or is_named) and bool((np.diff(some) >= 0).all())
        is_file = draft.records.form not in ("frame", "arrays") and len(some) > 7
        return is_leading and (is_sorted or (is_few and is_file and _is_balanced(draft, [field])))
    recurs = 2 * draft.count(field) <= groups or parents == 1
    if is_named:
        is_long = bool(draft.in_rows("method"))
        return is_leading or (is_long and (recurs or kind in ("parameter", "step")))
    if is_leading:
        is_size = recurs and words.is_descriptor(field.title)
        if is_size or (is_whole and (recurs or groups == draft.size)):
            return True
        return (recurs or 3 * groups <= draft.size) and _is_balanced(draft, [*key, field])
    is_shared = recurs and groups >= 0.4 * parents * draft.count(field)
    return is_shared and _is_balanced(draft, [*key, field])


def _is_balanced(draft: Draft, key: Key) -> bool:
    """Whether most combinations of levels have equally many rows."""
    sizes = np.bincount(draft.groups(key))
    return bool(np.bincount(sizes, sizes).max() >= checks.MOSTLY * draft.size)


def describes_datasets(draft: Draft, column: Axis | Field) -> bool:
    """Whether a column has one level for each data set."""
    if not (datasets := draft.in_rows("dataset")) or draft.in_header("dataset"):
        return draft.roles.get(ROWS) == "dataset"
    return draft.count(*datasets, column) == draft.count(*datasets)


def describe_rest(draft: Draft) -> None:
    """Columns that tell no rows apart describe the data sets, or are not used."""
    for axis in draft.in_rows("metric", "seed", "run"):
        is_idle = draft.distinct(*draft.keys([axis])) == draft.distinct(*draft.keys())
        if draft.roles[axis.name] == "metric":  # each data set may have a metric of its own
            is_idle &= bool(draft.levels(axis)[1:]) and describes_datasets(draft, axis)
        if is_idle and axis.name not in draft.stated and ROWS not in draft.roles:
            del draft.roles[axis.name]
    for axis in draft.in_rows(None):
        if metrics.is_direction(axis.title) or describes_datasets(draft, axis):
            draft.decide(axis.name, "attribute", OF_DATASET)
        else:
            draft.decide(axis.name, "ignore", "tells no scores apart")
    for field in (field for field in draft.records.fields if field.title not in draft.naming):
        is_direction = metrics.is_direction(field.title) and set(draft.sample(field)) <= {0, 1}
        if is_direction or (field.title in draft.spare and describes_datasets(draft, field)):
            draft.decide(field.title, "attribute", OF_DATASET)
    if not draft.in_header("method", "dataset"):
        _describe_by_numbers(draft)


def _describe_by_numbers(draft: Draft) -> None:
    """In a long table, numbers that no method changes are no metric."""
    methods, datasets = draft.in_rows("method"), draft.in_rows("dataset")

    def is_fixed(field: Field, key: Key) -> bool:
        scores = draft.scores(field)[draft.core]
        return draft.count(*key) < draft.size and is_constant_within(scores, draft.groups(key))

    # The scores of one fold or split may well be the same for every method.
    parts = [~a.labels.among([""]) for a in draft.in_header("split", *RESAMPLES)]
    loose = [field for j, field in enumerate(draft.scored) if not any(own[j] for own in parts)]
    for field in loose if draft.count(*methods) > 1 else []:
        name = field.header[-1]
        is_metric = metrics.kind_of_metric(name) or metrics.directions_of(name)
        is_spread = "spread" in map(words.statistic_of, words.tokens(name))
        if is_metric or is_spread or field.title in draft.stated or draft.scored == [field]:
            continue
        is_named = words.is_descriptor(name) or kind_of_title(name)
        if is_fixed(field, datasets):
            draft.decide(field.title, "attribute", OF_DATASET)
        elif is_named and (is_fixed(field, methods) or is_fixed(field, draft.keys(methods))):
            draft.leave_out([field], "is a setting or a size")


def check_runs(draft: Draft) -> None:
    """Average rows that nothing tells apart if they look like runs. Otherwise ask."""
    for axis in draft.in_rows("run", "fold"):
        is_weak = axis.title.lower() in ("trial", "position", "partition") and axis.levels[4:]
        if is_weak and axis.name not in draft.stated and not checks.are_alike(draft.matrix(axis)):
            text = f"The levels of '{axis.name}' differ more than runs do. What are they?"
            draft.ask_role(axis, [draft.roles[axis.name], "step", "dataset", "method"], text)
    for axis in draft.having("status"):
        draft.keep_rows(draft.core & ~axis.labels.among(filter(words.is_failure, axis.levels)))
    key = draft.keys()
    if ROWS in draft.roles or not draft.size or draft.distinct(*key) == draft.size:
        return
    draft.decide(ROWS, "run", "nothing else tells the rows apart")
    if draft.options.get("average_repeats"):
        return
    groups, positions = draft.groups(key), draft.positions(key)
    sizes, methods = np.bincount(groups)[groups], draft.groups(draft.in_rows("method"))
    is_even = not np.ptp(sizes) or (sizes.max() > 2 and is_constant_within(sizes, methods))
    results = [f for f in draft.scored if metrics.kind_of_metric(f.title) != "cost"]
    copied = (is_constant_within(draft.scores(field)[draft.core], groups) for field in results)
    is_twice_listed = draft.in_header("dataset") and len(positions.levels) < 3
    if not is_even and results and all(copied):
        draft.decide(ROWS, "step", "rows that repeat are copies, so the last counts")
    elif not is_even or is_twice_listed or not checks.are_alike(draft.matrix(positions)):
        second = int(np.argmax(occurrences(groups)))
        one, other = np.flatnonzero(draft.core)[[first_rows(groups)[groups[second]], second]]
        places = f"{draft.records.place(one)} and {draft.records.lines[other]}"
        levels = ", ".join(axis.labels.at(one) for axis in key) or "the same"
        last = Choice({"role": [f"{ROWS}=step"]}, "the last counts")
        choices = [Choice({"average_repeats": True}), last, *_separating(draft, key)]
        draft.ask(f"{places} both hold {levels}. What tells such rows apart?", choices)


def _separating(draft: Draft, key: Key) -> list[Choice]:
    """Roles for the unused columns, and the whole numbers, that would tell rows apart."""
    fields = [axis.field for axis in draft.in_rows("ignore") if axis.field]
    fields += [field for field in draft.scored[:20] if checks.is_whole(draft.sample(field))]
    titles = [field.title for field in fields if draft.distinct(*key, field) > draft.distinct(*key)]
    return [Choice({"role": [f"{t}={role}"]}) for t in titles[:3] for role in ("method", "dataset")]
