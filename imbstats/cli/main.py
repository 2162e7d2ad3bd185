"""Running a verb."""

import shlex
import sys
import time
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

lazy from tqdm import tqdm

import imbstats
from imbstats.cli.commands import COMMANDS
from imbstats.cli.output import check_not_piped_input, deliver, emit
from imbstats.cli.parser import parse
from imbstats.errors import InputError
from imbstats.progress import watched_by
from imbstats.questions import flags_of, likeliest
lazy from imbstats.reading import Attempt, ReadOptions
lazy from imbstats.render import Style

QUIET_SECONDS = 1.5


def main(arguments: Sequence[str]) -> int:
    """Run a command, and give its exit status. Nothing is printed until all has gone well."""
    try:
        verb, keywords = parse(arguments)
        watcher = _progress_bar if sys.stderr and sys.stderr.isatty() else None
        with watched_by(watcher), warnings.catch_warnings(record=True) as caught:
            command = COMMANDS.get(verb)
            notes, text = command(**keywords) if command else _analyse(verb, keywords)
    except InputError as error:
        lines = [f"imbstats: {error.message}"]
        if answers := flags_of(likeliest(error.questions)):
            lines += ["", f"Likeliest:  {shlex.join(['imbstats', *arguments, *answers])}"]
        emit(lines)
        return error.status
    return emit(list(dict.fromkeys([*notes, *(str(each.message) for each in caught)])), text)


def _analyse(verb: str, keywords: dict[str, Any]) -> tuple[list[str], str | bytes]:
    """The notes for standard error, and the text for standard output."""

    def take(kind: type) -> dict[str, Any]:
        return {name: keywords.pop(name) for name in kind.__annotations__ if name in keywords}

    files, output = keywords.pop("files"), keywords.pop("output", None)
    attempt = Attempt.of(files if len(files) > 1 else files[0], take(ReadOptions))
    if files == ["-"]:
        check_not_piped_input(output, str(attempt.loaded.file_hash))
    if verb == "plot":
        captions = imbstats.save_plot(attempt, output, **keywords)
        notes = [f"Caption of {path}: {text}" for path, text in captions.items()]
        return [*attempt.scores.found, *attempt.scores.notes, *notes], ""
    style, output_format = take(Style), keywords.pop("format", None)
    result = getattr(imbstats, verb)(attempt, **keywords)
    notes = [] if verb == "inspect" else [*attempt.scores.found, *attempt.scores.notes]
    more, text = deliver(result, output, output_format, style)
    return notes + more, text


def _progress_bar(steps: Sequence[Any], label: str) -> Iterator[Any]:
    """A bar appears, and its library is imported, only once a loop proves slow."""
    start = time.monotonic()
    for done, step in enumerate(steps):
        if time.monotonic() - start > QUIET_SECONDS:
            yield from tqdm(steps[done:], label, total=len(steps), initial=done, leave=False)
            return
        yield step
