"""imbstats.toml, read and checked before any work is done. It is data: nothing in it is run."""

import glob
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from imbstats.errors import InputError, check_choice, unknown_name
from imbstats.keywords import Keyword
from imbstats.verbs.building.blame import blaming
from imbstats.verbs.building.values import checked, is_choice_elsewhere
from imbstats.verbs.catalogue import keywords_by_step, reads_results, verbs

VERSION = 1
MOST_BYTES = 1_000_000
NEEDED_KEYS = ("verb", "input")
SMALLEST_PLAN = 'input = "results.csv" and, under [outputs."report.tex"], verb = "compare"'


@dataclass(frozen=True)
class PlannedOutput:
    """One output of a paper."""

    place: str
    """Where the plan describes it, for messages."""
    path: Path
    verb: str
    inputs: tuple[Path, ...]
    keywords: Mapping[str, Any]
    local: frozenset[str]
    """The keywords that are not shared, and so must have an effect."""
    notes: Sequence[str]


@dataclass(frozen=True)
class Plan:
    """A paper's outputs."""

    path: Path
    outputs: Sequence[PlannedOutput]


def read_plan(path: Path) -> Plan:
    content = _load(path)
    with blaming(str(path)):
        _check_version(content.pop("version", VERSION))
        tables = content.pop("outputs", None)
        if not tables or not isinstance(tables, dict):
            raise InputError(f"It lists no outputs. It needs at least {SMALLEST_PLAN}.")
        shared = _spelled_as_keywords(content)
    outputs = [_output(path, name, table, shared) for name, table in tables.items()]
    used = set(NEEDED_KEYS).union(*(_keywords(output.verb) for output in outputs))
    for key in shared.keys() - used:
        if not _namesakes(key):
            known = {name for verb in _verbs() for name in _keywords(verb)}
            with blaming(str(path)):
                raise unknown_name("key", key, [*NEEDED_KEYS, "version", "outputs", *sorted(known)])
    return Plan(path, outputs)


def _load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise InputError(f"'{path}' is over 1 MB, so it is not a list of outputs.")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(
            f"Cannot read '{path}': {error.strerror}. This file lists a paper's outputs, and "
            f"needs at least {SMALLEST_PLAN}."
        ) from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(
            f"'{path}' is not TOML in UTF-8: {error}. Names of files and all text need quotes, "
            "single ones around a backslash."
        ) from error


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"The key 'version' takes a whole number. Write version = {VERSION}.")
    if version > VERSION:
        raise InputError(
            f"It has version {version}, and this imbstats reads up to version {VERSION}. "
            "Upgrade imbstats."
        )


def _spelled_as_keywords(table: Mapping[str, Any]) -> dict[str, Any]:
    """A key may be typed with hyphens, as its flag is."""
    spelled: dict[str, Any] = {}
    for key, value in table.items():
        if (name := key.replace("-", "_")) in spelled:
            raise InputError(f"The key '{name}' is given twice. Keep one.")
        if name == "force":
            raise InputError("'force' is not a key, as it would put every hand edit at risk.")
        spelled[name] = value
    return spelled


def _verbs() -> list[str]:
    return [verb for verb in verbs() if reads_results(verb)]


def _keywords(verb: str) -> dict[str, Keyword]:
    return keywords_by_step(verb).all()


def _namesakes(key: str) -> list[Keyword]:
    return [taken[key] for taken in map(_keywords, _verbs()) if key in taken]


def _output(plan: Path, name: str, table: object, shared: Mapping[str, Any]) -> PlannedOutput:
    place = f"{plan}, output '{name}'"
    with blaming(place):
        local = _local_keys(name, table)
        given = {**shared, **local}
        if missing := [key for key in NEEDED_KEYS if key not in given]:
            raise InputError(f"The key '{missing[0]}' is missing. A plan needs {SMALLEST_PLAN}.")
    with blaming(place, "verb"):
        verb = str(given.pop("verb"))
        if verb not in verbs() or not reads_results(verb):
            check_choice("verb", verb, _verbs())
    with blaming(place, "input"):
        inputs = _inputs(plan.parent, given.pop("input"))
    declared, keywords, notes = _keywords(verb), {}, []
    for key, value in given.items():
        if key in local and key not in declared:
            with blaming(place):
                raise unknown_name(f"key of {verb}", key, [*NEEDED_KEYS, *declared])
        # TOML has no null, so false is how an output does without a shared key.
        if key not in declared or value is False:
            continue
        with blaming(place, key):
            try:
                keywords[key] = checked(value, declared[key])
            except InputError:
                if key in local or not is_choice_elsewhere(value, declared[key], _namesakes(key)):
                    raise
                notes.append(f"'{name}' does without {key} = '{value}', which {verb} lacks.")
    return PlannedOutput(place, plan.parent / name, verb, inputs, keywords, frozenset(local), notes)


def _local_keys(name: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f'An output is a table of keys, under [outputs."{name}"].')
    if table and not Path(name).suffix and all(isinstance(each, dict) for each in table.values()):
        raise InputError(f'A name with a dot needs quotes: [outputs."{name}.{next(iter(table))}"].')
    if not name.isprintable() or not Path(name).name:
        raise InputError("That is not the name of a file. Write / between folders.")
    return _spelled_as_keywords(table)


def _inputs(folder: Path, value: object) -> tuple[Path, ...]:
    """A pattern such as runs/*.csv stands for its files, as it would in a shell."""
    names: list[Any] = value if isinstance(value, list) else [value]
    if not names or not all(isinstance(name, str) and name.isprintable() for name in names):
        raise InputError("It takes the name of a results file in quotes, or a list of them.")
    paths = []
    for name in names:
        matches = sorted(glob.glob(name, root_dir=folder))  # noqa: PTH207, as it may be absolute
        is_literal = not matches or name in matches or (folder / name).exists()
        paths += [folder / each for each in ([name] if is_literal else matches)]
    return tuple(paths)
