"""Run a study."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import cpu_count
from tqdm import tqdm

from imblearn_core.errors import InputError
from imblearn_core.experiment.checkpoint import Checkpoint, check_output, open_checkpoint
from imblearn_core.experiment.plan import Cell, plan_cells, plan_tasks
from imblearn_core.experiment.sources import Folder
from imblearn_core.experiment.study import LABELS, Study
from imblearn_core.experiment.study_file import read_study
from imblearn_core.experiment.task import Done, Outcomes
from imblearn_core.experiment.workers import run_here, run_on_cluster

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Results:
    """What `run_study` returns.

    Attributes
    ----------
    scores : DataFrame
        The results file: one row for each cell and split. A failed cell's metrics are NaN.
    failures : DataFrame
        One row for each cell that failed, with its `reason`.
    computed, reused : int
        The cells that this run worked on, and those that it took from the checkpoint.

    Examples
    --------
    >>> study = read_study("multiclass").select(datasets=["zoo"], preprocessing=["Global-CS"])
    >>> run_study(study, jobs=1)
    Results(computed=30, reused=0)
    """

    scores: pd.DataFrame = field(repr=False)
    failures: pd.DataFrame = field(repr=False)
    computed: int
    reused: int


def run_study(
    study: Study | str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    data: Folder = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Results:
    """Cross-validate every classifier under every method on every data set.

    Parameters
    ----------
    study : Study, str or path
        A study, its file, or the name of a built-in one.
    output : str or path, optional
        The CSV file to write. Finished cells are kept beside it, and are not computed again.
    data : str or path, optional
        A folder from which to read the data sets that the study gives by name.
    jobs : int, optional
        Worker processes; by default, or with -1, one per core. The results do not depend on it.
    scheduler : str, optional
        The address of a Dask scheduler whose workers are to do the work.
    progress : bool
        Show progress and the time left on standard error.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> scores = run_study(Study(["wine"], {"NB": GaussianNB()}), jobs=1).scores
    >>> scores.groupby("split")["avacc"].mean().round(2).to_dict()
    {'test': 0.98, 'train': 0.99}
    """
    study = study if isinstance(study, Study) else read_study(study)
    jobs = _check_jobs(jobs, scheduler)
    path = None if output is None else Path(output)
    if path:
        check_output(path)
    cells = plan_cells(study, data)
    with open_checkpoint(path) if path else nullcontext() as checkpoint:
        outcomes: Outcomes = dict(checkpoint.read()) if checkpoint else {}
        reused = sum(cell.key in outcomes for cell in cells)
        # Cells that differ only in their labels have one key, and are computed once.
        to_do = {cell.key: cell for cell in cells if cell.key not in outcomes}
        tasks = plan_tasks(study, to_do.values())
        work = run_on_cluster(tasks, scheduler) if scheduler else run_here(tasks, jobs)
        with closing(work), _progress_bar(reused, len(to_do), progress) as bar:
            outcomes |= _gather(work, checkpoint, bar)
        scores, failures = _scores(study, cells, outcomes), _failures(cells, outcomes)
        if checkpoint:
            checkpoint.publish(scores, failures)
    return Results(scores, failures, len(cells) - reused, reused)


def _gather(work: Iterable[Done], checkpoint: Checkpoint | None, bar: "tqdm[Any]") -> Outcomes:
    """Store outcomes as they come, and at the end give each of their warnings once."""
    outcomes: Outcomes = {}
    warnings: dict[str, str] = {}
    for done in work:
        if checkpoint:
            checkpoint.append(done.outcomes)
        outcomes |= done.outcomes
        bar.update(len(done.outcomes))
        # Warnings that differ only in their numbers are one warning.
        warnings |= {re.sub(r"\d+", "", text): text for text in done.warnings}
    bar.close()
    for text in warnings.values():
        _log.warning("Some cells warned. %s", text)
    return outcomes


def _check_jobs(jobs: int | None, scheduler: str | None) -> int:
    if jobs is not None and scheduler:
        raise InputError("give either jobs or a scheduler: a cluster has its own workers.")
    if jobs is None or jobs == -1:
        return int(cpu_count())
    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}.")
    return jobs


def _progress_bar(done: int, to_do: int, shown: bool) -> "tqdm[Any]":
    return tqdm(
        total=done + to_do,
        initial=done,
        disable=not (shown and to_do),
        bar_format="{percentage:3.0f}%|{bar}| {n}/{total} cells, {elapsed} gone, {remaining} left",
        smoothing=0,
        miniters=1,
        mininterval=0.2 if sys.stderr.isatty() else 10,
    )


def _scores(study: Study, cells: Sequence[Cell], outcomes: Outcomes) -> pd.DataFrame:
    # A failed cell keeps its rows, empty, so that no mean is silently taken over fewer folds.
    rows = []
    for cell in cells:
        outcome, labels = outcomes[cell.key], {**cell.labels, **cell.fold.data.attributes}
        for split in study.splits:
            metrics = {} if isinstance(outcome, str) else outcome[split]
            rows.append({**labels, "split": split, **metrics})
    attributes = dict.fromkeys(name for cell in cells for name in cell.fold.data.attributes)
    return pd.DataFrame(rows, columns=[*LABELS, "split", *attributes, *study.metrics])


def _failures(cells: Sequence[Cell], outcomes: Outcomes) -> pd.DataFrame:
    failed = [cell for cell in cells if isinstance(outcomes[cell.key], str)]
    rows = [{**cell.labels, "reason": outcomes[cell.key]} for cell in failed]
    return pd.DataFrame(rows, columns=[*LABELS, "reason"])
