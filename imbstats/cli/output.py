"""A verb's result to a file or to standard output."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO
lazy import hashlib
lazy from shutil import get_terminal_size

from imbstats.errors import InputError, listed
from imbstats.keywords import declared, refuse_idle
from imbstats.render import Style, format_of, is_open_as, is_stream
lazy from imbstats.render import Output

CUT_OFF = 141
"""The status that a shell gives a program whose reader has left."""


def deliver(
    result: Output, output: Path | None, output_format: str | None, style: dict[str, Any]
) -> tuple[list[str], str | bytes]:
    """The notes for standard error, and what goes to standard output."""
    is_file = output is not None and not is_standard_output(output) and not is_stream(output)
    suffixes = result.suffixes()
    if output is not None and not output_format and (is_file or output.suffix.lower() in suffixes):
        output_format = format_of(output, suffixes)
    kind = result.format_named(output_format or "text")
    takes = {*kind.takes, "force"} if is_file else set(kind.takes)
    if not (is_file and result.is_report):
        takes.discard("bib")
    refuse_idle({name: style[name] for name in style if name not in takes}, declared(Style))
    notes = list(result.decisions) if kind.name == "csv" else []
    if output is not None and not is_standard_output(output):
        written = result.save(output, kind.name, **style)
        return notes + (written_note(written) if is_file else []), ""
    if any(source.is_file() and is_open_as(source, sys.stdout) for source in result.inputs):
        raise InputError("Standard output leads to an input file. Send it elsewhere.")
    on_terminal = sys.stdout is not None and sys.stdout.isatty()
    if kind.is_binary and on_terminal:
        raise InputError(f"The format {kind.name} is not text. Name a file with -o.")
    if kind.is_binary:
        return notes, next(iter(result.files(os.devnull, kind.name, **style).values()))
    if kind.name == "text" and on_terminal:
        return notes, result.on_screen(**{"width": get_terminal_size().columns, **style})
    return notes, result.render(kind.name, **style)


def check_not_piped_input(output: Path | None, sha256: str) -> None:
    """A file that was piped in is known only by its content."""
    if output and output.is_file() and hashlib.sha256(output.read_bytes()).hexdigest() == sha256:
        raise InputError(f"'{output}' is the input and is never overwritten. Name another file.")


def is_standard_output(output: Path) -> bool:
    """`-`, or any name of the file that standard output leads to."""
    return str(output) == "-" or is_open_as(output, sys.stdout)


def written_note(paths: Sequence[Path]) -> list[str]:
    return [f"Wrote {listed(paths, most=len(paths))}."]


def emit(notes: Sequence[str], content: str | bytes = "") -> int:
    """Print the notes and the result. The exit status is 0 only if all of the result went out."""
    with suppress(OSError):  # Notes that nobody can read are no reason to hold the result back.
        _write(sys.stderr, "".join(f"{note}\n" for note in notes))
    try:
        _write(sys.stdout, content)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough and needs no message.
        return CUT_OFF
    except OSError as error:
        emit([f"imbstats: Cannot write to standard output: {error.strerror}."])
        return 2
    return 0


def _write(stream: TextIO | None, content: str | bytes) -> None:
    if not content:
        return
    if stream is None or stream.closed:
        raise OSError(0, "it is closed")
    if not hasattr(stream, "buffer"):  # A caller's own stream of text.
        stream.write(str(content))
        return
    if isinstance(content, str):
        content = content.replace("\n", os.linesep).encode(errors="backslashreplace")
    stream.flush()
    # Past the buffer, which would keep what failed and fail again when Python exits.
    target = getattr(stream.buffer, "raw", stream.buffer)
    rest = memoryview(content)
    while rest:
        rest = rest[target.write(rest) or 0 :]
