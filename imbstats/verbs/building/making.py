"""Every file of a plan, made in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

import imbstats
from imbstats.errors import InputError
from imbstats.keywords import (
    Keyword,
    arguments_of,
    as_names,
    flag_of,
    recording_effects,
    refuse_idle,
)
from imbstats.progress import tracked
from imbstats.reading import Attempt
from imbstats.render import format_of, is_stream
from imbstats.selection import Request
from imbstats.verbs.building.blame import blaming
from imbstats.verbs.building.plan import Plan, PlannedOutput
from imbstats.verbs.catalogue import keywords_by_step, result_type


@dataclass
class Made:
    """What a plan's files should hold."""

    contents: dict[Path, bytes] = field(default_factory=dict)
    inputs: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def make(plan: Plan) -> Made:
    made = Made(inputs=[plan.path])
    read: dict[str, Attempt] = {}
    makers: dict[Path, tuple[Path, PlannedOutput]] = {}
    for output in tracked(plan.outputs, "outputs"):
        with _blaming_a_key(output):
            options = _given(output, keywords_by_step(output.verb).reading)
            key = repr([[path.resolve() for path in output.inputs], sorted(options.items())])
            if key not in read:
                paths = output.inputs
                read[key] = Attempt.of(list(paths) if len(paths) > 1 else paths[0], options)
            contents, notes = _files(output, read[key])
            scores = read[key].scores
            made.inputs += scores.paths
            for path, content in contents.items():
                # Some file systems do not tell letter case apart.
                same = Path(str(path.resolve()).casefold())
                first, maker = makers.setdefault(same, (path, output))
                # Reports may share a bibliography.
                if made.contents.setdefault(first, content) != content:
                    raise InputError(f"It would replace '{first}', which '{maker.path}' makes.")
        made.notes += [*scores.found, *scores.notes, *output.notes, *notes]
    return made


@contextmanager
def _blaming_a_key(output: PlannedOutput) -> Iterator[None]:
    """An error that opens with a value in quotes is about the key that gave it."""
    try:
        yield
    except InputError as error:
        opening = error.message.partition(". ")[0]
        quoted = (
            key
            for key, value in output.keywords.items()
            if any(f"'{name}'" in opening for name in as_names(value))
        )
        is_input = any(f"'{path}'" in opening for path in output.inputs)
        with blaming(output.place, "input" if is_input else "' or '".join(quoted), output.verb):
            raise InputError(error.message + _way_out(output, opening), error.questions) from error


def _way_out(output: PlannedOutput, opening: str) -> str:
    """An output may object to a key that it does not show, since it stands at the top."""
    shared = (key for key in output.keywords if key not in output.local)
    keys = [key for key in shared if flag_of(key) in opening.replace(",", " ").split()]
    return f" Here {keys[0]} = false does without the key at the top." if keys else ""


def _given(output: PlannedOutput, keywords: dict[str, Keyword]) -> dict[str, Any]:
    return {name: value for name, value in output.keywords.items() if name in keywords}


def _local(output: PlannedOutput, given: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name in output.local}


def _files(output: PlannedOutput, source: Attempt) -> tuple[dict[Path, bytes], list[str]]:
    """An output's files, and its notes. Only its own keys are refused for having no effect."""
    if is_stream(output.path):
        raise InputError("That is a device or a pipe. Name a file.")
    steps, function = keywords_by_step(output.verb), getattr(imbstats, output.verb)
    keywords, style = _given(output, steps.analysis), _given(output, steps.style)
    kind = result_type(output.verb)
    if kind is None:
        with recording_effects():
            request = Request.of(arguments_of(function, source, **keywords))
            contents, captions = import_module(function.__module__).files_of(request, output.path)
            refuse_idle(_local(output, keywords), steps.analysis)
        return contents, [f"Caption of {path}: {text}" for path, text in captions.items()]

    chosen = kind.format_named(style.pop("format", "") or format_of(output.path, kind.suffixes()))
    idle = {name: style.pop(name) for name in list(style) if name not in chosen.takes}
    with recording_effects():
        result = function(source, **keywords)
        refuse_idle(_local(output, idle), steps.style)
        contents = result.files(output.path, chosen.name, **style)
        refuse_idle(_local(output, keywords), steps.analysis)
    return contents, list(result.decisions) if chosen.name == "csv" else []
