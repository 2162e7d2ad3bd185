"""Writing output so that a failure leaves every file as it was."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from imbstats.errors import InputError, listed


def format_of(path: Path, formats: Mapping[str, str]) -> str:
    """The format that a file's suffix stands for."""
    if path.suffix.lower() not in formats:
        raise InputError(
            f"The name '{path}' does not tell the format. End it with one of {listed(formats)}."
        )
    return formats[path.suffix.lower()]


def write_all(contents: Mapping[Path, bytes], inputs: Sequence[Path] = ()) -> None:
    """Write every file beside its place first, and move them in only when all are whole."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            _check_target(path, inputs)
            target = path.resolve()
            drafts[target] = target.with_name(f".imbstats-{os.getpid()}-{len(drafts)}.part")
            drafts[target].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write '{path}': {error.strerror}. Choose another place with -o."
        ) from error
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def _check_target(path: Path, inputs: Sequence[Path]) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"'{path}' is not an ordinary file. Choose another name with -o.")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"'{path}' is an input file and is never overwritten. Choose another -o.")
