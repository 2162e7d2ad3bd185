"""Flags to the first entries of a reading, and a draft to the finished one."""

import re
from collections.abc import Mapping

from imbstats.errors import InputError, check_choice, unknown_name
from imbstats.keywords import as_names
from imbstats.reading.axes import (
    COLUMNS,
    ROWS,
    Axis,
    Field,
    Patterns,
    Reading,
    axes_of,
    ways_to_split,
)
from imbstats.reading.formats.spelling import Spelling, decimal_marks, find_name, is_score
from imbstats.reading.guess.draft import IDLE, Draft
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.options import RESAMPLES, ROLES

BY_FLAG = "a flag says so"


def take_flags(draft: Draft) -> None:
    """Enter all that the flags state."""
    options, wanted = draft.options, _named(draft, "score_column")
    draft.spelling = _spelling(draft)
    draft.leave_out(_named(draft, "ignore_column"), BY_FLAG)
    draft.naming = {f.title for f in draft.scored if f.kind != "column" and f not in wanted}
    draft.stated = {*(field.title for field in wanted), *as_names(options.get("keep"))}
    roles = _roles(draft)
    for axis, role in roles.items():
        for name in _axes_called(draft, axis, role, roles):
            draft.decide(name, role, BY_FLAG)
            draft.stated.add(name)
    for pattern in as_names(options.get("pattern")):
        _take_pattern(draft, pattern)
    for name in as_names(options.get("ignore_row")):
        _ignore_row(draft, name)
    if draft.ignored.all():
        raise InputError("No row is left. Leave out fewer with --ignore-row.")
    draft.keep_rows(~draft.ignored)


def _named(draft: Draft, keyword: str) -> list[Field]:
    return [f for name in as_names(draft.options.get(keyword)) for f in draft.records.named(name)]


def keep_score_columns(draft: Draft) -> None:
    """Beside --score-column, the other columns that hold no names are not used."""
    if wanted := _named(draft, "score_column"):
        for field in (field for field in draft.scored if field not in wanted):
            draft.decide(field.title, "ignore", IDLE)


def _spelling(draft: Draft) -> Spelling:
    options, cell = draft.options, draft.options.get("cell")
    if cell and (cell.count("{score}") != 1 or cell.count("{spread}") > 1):
        raise InputError("--cell needs {score} once, as in '{score}/{spread} *'.")
    fields = [field for field in draft.records.fields[:30] if field.is_numeric]
    texts = (text for field in fields for text in field.cells.sample[:60])
    marks = options.get("decimal") or decimal_marks(texts, draft.chosen.likely_decimal)
    return Spelling(marks, tuple(as_names(options.get("missing_mark"))), cell)


def _roles(draft: Draft) -> dict[str, str]:
    """The roles that --role and its short forms give."""
    options = draft.options
    layout, given = options.get("layout"), options.get("role")
    if layout and options.get("transpose"):
        raise InputError("--transpose is a layout of its own. Leave out --layout.")
    roles = {COLUMNS: "method" if layout == "wide" else "metric"} if layout else {}
    roles |= {COLUMNS: "dataset", ROWS: "method"} if options.get("transpose") else {}
    texts = map("=".join, given.items()) if isinstance(given, Mapping) else as_names(given)
    for axis, equals, role in (text.rpartition("=") for text in texts):
        if not equals:
            raise InputError(f"--role takes AXIS=ROLE, as in 'columns=method', not '{role}'.")
        check_choice("role", role, ROLES)
        roles[axis] = role
    for role in ("dataset", "method", "fold", "repeat"):
        roles |= {field.title: role for field in _named(draft, f"{role}_column")}
    return roles


def _axes_called(draft: Draft, name: str, role: str, stated: Mapping[str, str]) -> list[str]:
    """'rows' may stand for the column that names them, and 'columns' for one of their headers."""
    titles = [field.title for field in draft.records.fields]
    if name in titles or name.rpartition(".")[0] in titles:
        return [name]
    if name == ROWS:
        taken = {*stated, *draft.stated, *draft.ignored_columns}
        free = [f for f in draft.records.fields if f.position and f.title not in taken]
        names = [f for f in free if not f.is_numeric or f.kind == "index"]
        if role == "method":
            return [field.title for field in (names or free)[:1]] or [ROWS]
        is_position = role in ("step", *RESAMPLES) or draft.options.get("plain")
        is_alias = names and not is_position
        return [names[0].title if is_alias else ROWS]
    scored = [field for field in draft.scored if field.is_numeric]
    if name == COLUMNS and (header := list(axes_of(draft.records, (), scored, {}).values()))[1:]:
        kinds = (words.split_of, words.statistic_of)
        sides = [
            a for a in header if a.levels[1:] and not any(all(map(k, a.levels)) for k in kinds)
        ]
        return [(sides or header)[0 if role == "dataset" else -1].name]
    if re.fullmatch(rf"{COLUMNS}\d*(\.\w+)?", name):
        return [name]
    name = "sheet" if name == "table" and "sheet" in titles else name
    return [field.title for field in draft.records.named(name)]


def _is_titled(field: Field) -> bool:
    """Whether a column surely holds the data sets, even if they are numbered."""
    title = field.header[-1]
    return words.kind_of_title(title) == "dataset" or (field.position == 1 and not title)


def _axes_of_names(draft: Draft, flag: str, patterns: Patterns) -> dict[str, Axis]:
    """The axes that a flag may speak of, before it is known which columns hold names."""
    naming = draft.naming | {
        field.title
        for field in draft.records.fields
        if not field.is_numeric or _is_titled(field) or flag.startswith(f"{field.title}=")
    }
    return axes_of(draft.records, naming, [f for f in draft.scored if f.is_numeric], patterns)


def _take_pattern(draft: Draft, pattern: str) -> None:
    """Find the names that a pattern splits. Its fields are factors, unless named after a role."""

    def fit(axis: Axis) -> tuple[bool, bool, bool, float]:
        some = axis.levels[:200]
        share = sum(bool(ways_to_split(level, [pattern])) for level in some) / len(some)
        kind = draft.roles.get(axis.name) or words.kind_of_title(axis.title)
        return share > 0.5, kind == "method", kind != "dataset" and bool(axis.levels[1:]), share

    axes = _axes_of_names(draft, pattern, {})
    name = next((name for name in axes if pattern.startswith(f"{name}=")), None)
    if name is None:
        name = (best := max(reversed(axes.values()), key=fit)).name
        if not fit(best)[0]:
            level = next(level for level in best.levels if not ways_to_split(level, [pattern]))
            raise InputError(f"'{level}' does not fit --pattern '{pattern}'. Correct the pattern.")
    pattern = pattern.removeprefix(f"{name}=")
    draft.patterns[name] = (*draft.patterns.get(name, ()), pattern)
    draft.naming.add(name)
    inherited = "dataset" if draft.roles.get(name) == "dataset" else "method"
    for field in re.findall(r"\{(?!name[:}])(\w+)", pattern):
        if (part := f"{name}.{field}") not in draft.roles:
            draft.decide(part, field if field in ROLES else inherited, BY_FLAG)
            draft.stated.add(part)


def _ignore_row(draft: Draft, text: str) -> None:
    axes = [a for a in _axes_of_names(draft, text, draft.patterns).values() if not a.in_header]
    found = [(a, n) for a in axes if (n := text.removeprefix(f"{a.name}=")) in a.levels]
    if not found:
        name = find_name("row", text, list({level: 0 for axis in axes for level in axis.levels}))
        found = [(axis, name) for axis in axes if name in axis.levels]
    for axis, level in found:
        draft.leave_out_rows(axis, level, BY_FLAG)


def complete_plainly(draft: Draft) -> None:
    """Unless flags say otherwise, the first column of names holds data sets, the header methods."""
    is_stated, is_turned = bool(draft.roles), draft.in_header("dataset")
    if not draft.in_rows("dataset", "method") and ROWS not in draft.roles:
        for field in draft.scored[:1]:
            is_worded = not field.is_numeric or not all(map(is_score, field.cells.sample))
            if is_worded or _is_titled(field):
                draft.naming.add(field.title)
    keep_score_columns(draft)
    for axis in draft.having(None):
        is_name = axis.kind in ("column", "index") and not is_turned
        draft.decide(axis.name, "dataset" if is_name else "method", "the table is plain")
    if not draft.having("dataset") and not is_stated:
        draft.decide(ROWS, "dataset", "the table is plain")
    if draft.options.get("average_repeats") and not draft.having("repeat", "seed", "run"):
        draft.roles.setdefault(ROWS, "run")


def finished(draft: Draft) -> Reading:
    """The reading as a frozen value, with what the levels of each axis stand for."""
    axes = draft.axes
    for name in (draft.roles.keys() & draft.stated) - {ROWS, *axes}:
        if name.rpartition(".")[0] not in draft.patterns:  # a pattern may fit no name
            raise unknown_name("axis for --role", name, [*axes, ROWS])
    for axis in axes.values():
        if not any(axis.levels) or axis.name not in draft.roles:
            draft.decide(axis.name, "ignore", IDLE)
    _check_kept(draft)
    levels = [level for axis in draft.having("statistic") for level in axis.levels]
    wanted = [find_name("statistic", n, levels) for n in as_names(draft.options.get("statistic"))]
    centres = [n for kind in ("centre", "median") for n in levels if words.statistic_of(n) == kind]
    return Reading(
        roles={name: draft.roles[name] for name in [*axes, ROWS] if name in draft.roles},
        tables=draft.chosen.numbers,
        header=draft.chosen.header,
        patterns=draft.patterns,
        ignored_columns=tuple(draft.ignored_columns),
        ignored_rows=tuple(draft.ignored_rows),
        statistics=tuple(wanted or centres),
        meanings={a.name: meant for a in axes.values() if (meant := _meanings(draft, a))},
        spelling=draft.spelling,
        reasons=draft.reasons,
    )


def _check_kept(draft: Draft) -> None:
    """Refuse a name of --keep that no row, column or method has."""
    for name in as_names(draft.options.get("keep")):
        known = [field.title for field in draft.records.fields]
        known += [level for axis in draft.axes.values() for level in axis.levels]
        parts = {name, name.partition("=")[0], name.partition("/")[0]}
        if parts.isdisjoint(known) and name not in words.LISTS["failure_scores"]:
            raise unknown_name("row or column for --keep called", name, known)


def _meanings(draft: Draft, axis: Axis) -> dict[str, str]:
    role = draft.roles[axis.name]
    if role == "split":
        usual = {level: words.split_of(level) or level for level in axis.levels}
        return usual if len(set(usual.values())) == len(usual) else {}
    if role == "statistic":
        return {level: "spread" for level in axis.levels if words.statistic_of(level) == "spread"}
    if role == "status":
        return {level: level.lower() if draft.has_failed(level) else "" for level in axis.levels}
    may_be_blank = role in ("method", "metric") and (axis.in_header or draft.having(role)[1:])
    return {"": "none"} if may_be_blank and "" in axis.levels else {}
