"""Finished cells, kept beside the output file as they come.

The journal is only ever appended to. Whatever stops a run can at worst cut its last line short,
and a line that does not parse is a cell that is still to do.
"""

import json
import os
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pandas as pd
from filelock import FileLock, Timeout

from imblearn_core.errors import InputError
from imblearn_core.experiment.code import package_digest
from imblearn_core.experiment.results import Outcomes, Results
from imblearn_core.experiment.work import Failure, Prediction, Scored

_JOURNAL = "cells-v1.jsonl"


class Checkpoint:
    """The stored cells of one output file. Use it through `open_checkpoint`."""

    def __init__(self, output: Path, folder: Path) -> None:
        self._output, self._folder = output, folder

    def read(self) -> dict[str, Scored]:
        """The cells that succeeded. Those that failed are to be tried again."""
        stored: dict[str, Scored] = {}
        with suppress(FileNotFoundError), (self._folder / _JOURNAL).open("rb") as journal:
            for line in journal:
                with suppress(ValueError, KeyError, TypeError):
                    record = json.loads(line)
                    cell = Scored(record["scores"], record.get("counts", {}))
                    stored[record["key"]] = _merged(stored.get(record["key"]), cell)
        return stored

    def keep_if_upgraded(self) -> Path | None:
        """If another version of the package ran here last, copy its results aside and say where.

        Its cells may fit no run of this version, so the journal cannot give those results again.
        """
        stamp, kept = self._folder / "package", None
        if stamp.exists() and stamp.read_text("ascii") == package_digest():
            return None
        if (self._folder / _JOURNAL).exists():
            folders = (self._folder / f"before-upgrade-{number}" for number in count(1))
            kept = next(folder for folder in folders if not folder.exists())
            kept.mkdir()
            output = self._output
            for path in output, failures_path(output), *self._folder.glob("previous-*"):
                with suppress(FileNotFoundError):
                    shutil.copy2(path, kept)
        stamp.write_text(package_digest(), "ascii")
        return kept

    def read_prediction(self, key: str) -> Prediction | None:
        damaged = OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile
        with suppress(*damaged), np.load(self._prediction_path(key)) as kept:
            return Prediction(kept["classes"], kept["scores"], bool(kept["are_probabilities"]))
        return None

    def append(self, outcomes: Outcomes) -> None:
        records: list[dict[str, object]] = []
        for key, outcome in outcomes.items():
            if isinstance(outcome, Failure):
                records.append({"key": key, "error": outcome.reason})
                continue
            if outcome.prediction:
                self._prediction_path(key).parent.mkdir(exist_ok=True)
                np.savez(self._prediction_path(key), **outcome.prediction._asdict())
            records.append({"key": key, "counts": outcome.counts, "scores": outcome.scores})
        with (self._folder / _JOURNAL).open("a", encoding="utf-8") as journal:
            # Starting each line, not ending it, parts it from one that was cut short.
            journal.write("".join(f"\n{json.dumps(record)}" for record in records))

    def publish(self, results: Results, *, whole: bool) -> None:
        """Write the output, and beside it the failures and predictions if there are any."""
        # Results of a stopped run must not push the last whole ones out of their place aside.
        marker = self._folder / "unfinished"
        self._replace(results.scores, self._output, keep_aside=not marker.exists())
        if whole:
            marker.unlink(missing_ok=True)
        else:
            marker.touch()
        if results.failures.empty:
            failures_path(self._output).unlink(missing_ok=True)
        else:
            self._replace(results.failures, failures_path(self._output), keep_aside=True)
        for name, table in results.predictions.items():
            predictions_path(self._output).mkdir(exist_ok=True)
            path = predictions_path(self._output) / f"{quote(name, safe=' ')}.csv"
            self._replace(table, path, keep_aside=False)

    def _prediction_path(self, key: str) -> Path:
        return self._folder / "predictions" / f"{key}.npz"

    def _replace(self, table: pd.DataFrame, path: Path, *, keep_aside: bool) -> None:
        """Replace `path` by the whole table, or leave it as it is."""
        draft = self._folder / "draft.csv"
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                table.to_csv(file, index=False, lineterminator="\n")
                file.flush()
                os.fsync(file.fileno())
            if keep_aside and path.exists() and path.read_bytes() != draft.read_bytes():
                shutil.copyfile(path, self._folder / f"previous-{path.name}")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _merged(earlier: Scored | None, later: Scored) -> Scored:
    """The metrics of two lines add up, if both stem from the same predictions."""
    if earlier is None or earlier.counts != later.counts:
        return later
    return Scored({s: earlier.scores[s] | own for s, own in later.scores.items()}, later.counts)


def failures_path(output: Path) -> Path:
    return output.with_suffix(".failures.csv")


def predictions_path(output: Path) -> Path:
    return output.with_suffix(".predictions")


def check_output(output: Path, predictions: bool) -> None:
    if output.suffix.lower() != ".csv" or output.is_dir():
        raise InputError(f"{output}: the output must be a file whose name ends in .csv.")
    if not output.parent.is_dir():
        raise InputError(f"{output.parent}: no such folder.")
    folder = predictions_path(output)
    beside = [folder] if folder.is_file() else folder.glob("*.csv")
    for path in output, failures_path(output), *(beside if predictions else ()):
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
