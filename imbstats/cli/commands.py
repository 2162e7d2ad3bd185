"""The verbs that read no results. Each gives its notes, and its text for standard output.

A command's first parameter is its operand, and `output` gives it the flag -o. Its other flags are
the keywords of its public function.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import imbstats
from imbstats.cli.output import is_standard_output, written_note
from imbstats.errors import InputError
from imbstats.examples import CREDIT, EXAMPLES, ExampleName
from imbstats.keywords import Help
from imbstats.layout import counted
from imbstats.render import write_all

PLAN = "imbstats.toml"
Said = tuple[list[str], str | bytes]


def _example(
    name: Annotated[ExampleName, Help(", ".join(EXAMPLES), "NAME")] = "table03",
    output: Path | None = None,
) -> Said:
    table = imbstats.example(name).read_bytes()
    notes = [f"{EXAMPLES[name]} of {CREDIT}."]
    if output is None or is_standard_output(output):
        return notes, table.decode()
    if output.is_file() and output.read_bytes() != table:
        raise InputError(f"'{output}' exists and may hold your own results. Choose another -o.")
    return notes + written_note(write_all({output: table})), ""


def _build(
    path: Annotated[str, Help(f"the list of outputs (default {PLAN})", "FILE")] = PLAN,
    **keywords: bool,
) -> Said:
    built = imbstats.build(path, **keywords)
    notes = [*built.notes, *(written_note(built.written) if built.written else [])]
    if count := len(built.unchanged):
        notes.append(f"{counted(count, 'file')} {'is' if count == 1 else 'are'} up to date.")
    return notes, ""


COMMANDS: dict[str, Callable[..., Said]] = {"example": _example, "build": _build}
