"""Finished cells, kept beside the output file as they come.

The journal is only ever appended to. Whatever stops a run can at worst cut its last line short,
and a line that does not parse is a cell that is still to do.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

from imblearn_core.errors import InputError
from imblearn_core.experiment.task import Outcomes, Scores

_JOURNAL = "cells-v1.jsonl"


class Checkpoint:
    """The stored cells of one output file. Use it through `open_checkpoint`."""

    def __init__(self, output: Path, folder: Path) -> None:
        self._output, self._folder = output, folder

    def read(self) -> dict[str, Scores]:
        """The cells that succeeded. Those that failed are to be tried again."""
        stored = {}
        with suppress(FileNotFoundError), (self._folder / _JOURNAL).open("rb") as journal:
            for line in journal:
                with suppress(ValueError, KeyError, TypeError):
                    record = json.loads(line)
                    stored[record["key"]] = record["scores"]
        return stored

    def append(self, outcomes: Outcomes) -> None:
        records = [
            {"key": key, "error" if isinstance(outcome, str) else "scores": outcome}
            for key, outcome in outcomes.items()
        ]
        with (self._folder / _JOURNAL).open("a", encoding="utf-8") as journal:
            # Starting each line, not ending it, parts it from one that was cut short.
            journal.write("".join(f"\n{json.dumps(record)}" for record in records))

    def publish(self, scores: pd.DataFrame, failures: pd.DataFrame) -> None:
        """Write the output, and beside it the failures if there are any."""
        self._replace(scores, self._output)
        if failures.empty:
            failures_path(self._output).unlink(missing_ok=True)
        else:
            self._replace(failures, failures_path(self._output))

    def _replace(self, table: pd.DataFrame, path: Path) -> None:
        """Replace `path` by the whole table, or leave it as it is. What it held is kept aside."""
        draft = self._folder / "draft.csv"
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                table.to_csv(file, index=False, lineterminator="\n")
                file.flush()
                os.fsync(file.fileno())
            if path.exists() and path.read_bytes() != draft.read_bytes():
                shutil.copyfile(path, self._folder / f"previous-{path.name}")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def failures_path(output: Path) -> Path:
    return output.with_suffix(".failures.csv")


def check_output(output: Path) -> None:
    if output.suffix.lower() != ".csv" or output.is_dir():
        raise InputError(f"{output}: the output must be a file whose name ends in .csv.")
    if not output.parent.is_dir():
        raise InputError(f"{output.parent}: no such folder.")
    for path in output, failures_path(output):
        with suppress(FileNotFoundError), path.open("rb") as file:
            start = file.read(100)
            if start and not start.startswith(b"dataset,classifier,scheme,preprocessing,"):
                raise InputError(f"{path} exists and is no results file. Choose another output.")


@contextmanager
def open_checkpoint(output: Path) -> Iterator[Checkpoint]:
    """Hold the checkpoint of `output` against other runs. The lock dies with its process."""
    folder = output.with_name(f"{output.name}.checkpoint")
    folder.mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"another run is writing {output}. Wait for it, or choose another output."
        ) from None
    with lock:
        yield Checkpoint(output, folder)
