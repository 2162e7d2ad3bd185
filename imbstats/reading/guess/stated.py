"""Flags to the first entries of a reading, and a draft to the finished one."""

import re
from collections.abc import Mapping

from imbstats.errors import InputError, check_choice, unknown_name
from imbstats.keywords import as_names
from imbstats.reading.axes import COLUMNS, ROWS, Axis, axes_of
from imbstats.reading.conditions import find_name
from imbstats.reading.formats.cells import Spelling, decimal_marks
from imbstats.reading.guess import words
from imbstats.reading.guess.draft import Draft
from imbstats.reading.options import ROLES
from imbstats.reading.patterns import fits
from imbstats.reading.plan import Reading

BY_FLAG = "a flag says so"
_SHORT_FORMS = {
    "dataset_column": "dataset",
    "method_column": "method",
    "fold_column": "fold",
    "repeat_column": "repeat",
}


def take_flags(draft: Draft) -> None:
    """Enter all that the flags state."""
    options, records = draft.options, draft.records
    draft.naming = {field.title for field in records.fields if field.kind != "column"}
    draft.spelling = _spelling(draft)
    for name in as_names(options.get("ignore_column")):
        draft.leave_out(records.named(name), BY_FLAG)
    draft.naming -= draft.ignored_columns.keys()
    wanted = {
        f.title for name in as_names(options.get("score_column")) for f in records.named(name)
    }
    draft.naming -= wanted
    draft.stated = {*wanted, *as_names(options.get("keep"))}
    draft.spare = {f.title for f in draft.scored if wanted and f.title not in wanted}
    roles = _roles(options)
    for axis, role in roles.items():
        for name in _axes_called(draft, axis, role, roles):
            draft.decide(name, role, BY_FLAG)
            draft.stated.add(name)
    draft.naming |= {field.title for field in records.fields if field.title in draft.roles}
    draft.spare -= draft.naming
    for pattern in as_names(options.get("pattern")):
        _take_pattern(draft, pattern)
    for name in as_names(options.get("ignore_row")):
        _ignore_row(draft, name)
    if not draft.core.any():
        raise InputError("No row is left. Leave out fewer with --ignore-row.")


def _spelling(draft: Draft) -> Spelling:
    options = draft.options
    if (cell := options.get("cell")) and (cell.count("{score}") != 1 or cell.count("{spread}") > 1):
        raise InputError("--cell needs {score} once, as in '{score}/{spread} *'.")
    fields = [field for field in draft.records.fields if field.is_numeric][:50]
    texts = (text for field in fields for text in field.sample[:60])
    marks = options.get("decimal") or decimal_marks(texts, draft.chosen.likely_decimal)
    return Spelling(marks, tuple(as_names(options.get("missing_mark"))), cell)


def _roles(options: Mapping[str, object]) -> dict[str, str]:
    """The roles that --role and its short forms give."""
    roles = {}
    if layout := options.get("layout"):
        if options.get("transpose"):
            raise InputError("--transpose is a layout of its own. Leave out --layout.")
        roles[COLUMNS] = "method" if layout == "wide" else "metric"
    if options.get("transpose"):
        roles |= {COLUMNS: "dataset", ROWS: "method"}
    given = options.get("role")
    if isinstance(given, Mapping):
        given = [f"{axis}={role}" for axis, role in given.items()]
    for axis, equals, role in (text.rpartition("=") for text in as_names(given)):
        if not equals:
            raise InputError(f"--role takes AXIS=ROLE, as in 'columns=method', not '{role}'.")
        check_choice("role", role, ROLES)
        roles[axis] = role
    for keyword, role in _SHORT_FORMS.items():
        roles |= dict.fromkeys(as_names(options.get(keyword)), role)
    return roles


def _axes_called(draft: Draft, name: str, role: str, stated: Mapping[str, str]) -> list[str]:
    fields = {field.title: field for field in draft.records.fields}
    if name in fields:
        return [name]
    if name == "table" and "sheet" in fields:
        return ["sheet"]
    if name == ROWS:
        own = [f for f in fields.values() if f.position and f.title not in {*stated, *draft.stated}]
        names = [f.title for f in own if not f.is_numeric and f.title not in draft.ignored_columns]
        is_alias = role == "method" or (role == "dataset" and not draft.options.get("plain"))
        first = [f.title for f in own[:1] if role == "method" or f.kind == "index"]
        return (names or first)[:1] or [ROWS] if is_alias else [ROWS]
    if re.fullmatch(rf"{COLUMNS}\d*", name):
        header = [axis for axis in draft.axes.values() if axis.in_header]
        if name != COLUMNS or len(header) < 2:
            return [name]
        words_of = (words.split_of, words.statistic_of)
        own_names = [a for a in header if not any(all(map(kind, a.levels)) for kind in words_of)]
        return [(own_names or header)[0 if role == "dataset" else -1].name]
    if re.fullmatch(rf"{COLUMNS}\d*\.\w+", name) or name.rpartition(".")[0] in fields:
        return [name]
    return [field.title for field in draft.records.named(name)]


def _take_pattern(draft: Draft, pattern: str) -> None:
    """Find the names that a pattern splits. Its fields are factors, unless named after a role."""
    texts = {field.title for field in draft.records.fields if not field.is_numeric}
    scored = [field for field in draft.scored if field.title not in texts]
    axes = axes_of(draft.records, texts | draft.naming, scored, {})
    name = next((name for name in axes if pattern.startswith(f"{name}=")), None)
    if name is None:

        def fit(axis: Axis) -> tuple[bool, bool, bool, float]:
            share = sum(fits(level, pattern) for level in axis.levels[:200]) / len(
                axis.levels[:200]
            )
            kind = draft.roles.get(axis.name) or words.kind_of_title(axis.title)
            return share > 0.5, kind == "method", kind != "dataset" and bool(axis.levels[1:]), share

        name = (best := max(reversed(axes.values()), key=fit)).name
        if not fit(best)[0]:
            level = next(level for level in best.levels if not fits(level, pattern))
            raise InputError(f"'{level}' does not fit --pattern '{pattern}'. Correct the pattern.")
    own = pattern.removeprefix(f"{name}=")
    draft.patterns[name] = (*draft.patterns.get(name, ()), own)
    draft.naming |= {name} & texts
    inherited = "dataset" if draft.roles.get(name) == "dataset" else "method"
    for field in re.findall(r"\{(\w+)", own):
        if field != "name" and f"{name}.{field}" not in draft.roles:
            draft.decide(f"{name}.{field}", field if field in ROLES else inherited, BY_FLAG)
            draft.stated.add(f"{name}.{field}")


def _ignore_row(draft: Draft, text: str) -> None:
    texts = {field.title for field in draft.records.fields if not field.is_numeric}
    titles = [field.title for field in draft.records.fields]
    naming = texts | draft.naming | {t for t in titles if text.startswith(f"{t}=")}
    axes = axes_of(draft.records, naming, [], draft.patterns)
    levels = {f"{name}={level}": (name, level) for name, a in axes.items() for level in a.levels}
    found = [own for own in levels.values() if own[1] == text] or [levels.get(text)]
    if not found[0]:
        level = find_name("row", text, list(dict.fromkeys(own[1] for own in levels.values())))
        found = [own for own in levels.values() if own[1] == level]
    for axis, level in filter(None, found):
        draft.ignored_rows[axis, level], draft.reasons[f"{axis}={level}"] = None, BY_FLAG
        draft.core &= ~axes[axis].labels.among([level])


def complete_plainly(draft: Draft) -> None:
    """Unless flags say otherwise, the first column of names holds data sets, the header methods."""
    is_stated = bool(draft.roles)
    if not draft.having("dataset", "method", in_header=False) and ROWS not in draft.roles:
        draft.naming |= {field.title for field in draft.scored[:1] if not field.is_numeric}
    are_methods = bool(draft.having("dataset", in_header=True))
    for axis in draft.having(None):
        is_name = axis.field and axis.field.position and not are_methods
        draft.decide(axis.name, "dataset" if is_name else "method", "the table is plain")
    if not draft.having("dataset") and not is_stated:
        draft.decide(ROWS, "dataset", "the table is plain")
    if draft.options.get("average_repeats") and not draft.having("repeat", "seed", "run"):
        draft.roles.setdefault(ROWS, "run")


def finished(draft: Draft) -> Reading:
    """The reading as a frozen value, with what the levels of each axis stand for."""
    draft.leave_out((f for f in draft.records.fields if f.title in draft.spare), "is not used")
    axes = draft.axes
    for name in draft.roles.keys() - {ROWS, *axes}:
        if name in draft.stated and name.rpartition(".")[0] not in draft.patterns:
            raise unknown_name("axis for --role", name, [*axes, ROWS])
        del draft.roles[name]
    for axis in axes.values():
        if not any(axis.levels) or axis.name not in draft.roles:
            draft.decide(axis.name, "ignore", "tells no scores apart")
    return Reading(
        roles={
            name: draft.roles[name] for name in dict.fromkeys([*axes, ROWS]) if name in draft.roles
        },
        tables=draft.chosen.numbers,
        header=draft.chosen.header,
        patterns=draft.patterns,
        ignored_columns=tuple(draft.ignored_columns),
        ignored_rows=tuple(draft.ignored_rows),
        statistics=_statistics(draft),
        meanings={a.name: own for a in axes.values() if (own := _meanings(draft, a))},
        spelling=draft.spelling,
        reasons=draft.reasons,
    )


def _statistics(draft: Draft) -> tuple[str, ...]:
    levels = [level for axis in draft.having("statistic") for level in axis.levels]
    if wanted := as_names(draft.options.get("statistic")):
        return tuple(find_name("statistic", name, levels) for name in wanted)
    kinds = [words.statistic_of(level) for level in levels]
    own = [
        n for k in ("centre", "median") for n, kind in zip(levels, kinds, strict=True) if kind == k
    ]
    return tuple(own)


def _meanings(draft: Draft, axis: Axis) -> dict[str, str]:
    role = draft.roles[axis.name]
    if role == "split":
        usual = {level: words.split_of(level) or level for level in axis.levels}
        return usual if len(set(usual.values())) == len(usual) else {}
    if role == "statistic":
        return {level: "spread" for level in axis.levels if words.statistic_of(level) == "spread"}
    if role == "status":
        return {level: "" if not is_failure(level) else level.lower() for level in axis.levels}
    is_blank_level = role == "method" and (axis.in_header or draft.having("method")[1:])
    return {"": "none"} if is_blank_level and "" in axis.levels else {}


def is_failure(status: str) -> bool:
    return bool(words.FAILURES.fullmatch(status)) or status == "0"
