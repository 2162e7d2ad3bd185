"""The work that one worker does at a time."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from imblearn_core.datasets import Dataset
from imblearn_core.errors import reason
from imblearn_core.experiment.scoring import score
from imblearn_core.rows import Rows

Scores = dict[str, dict[str, float]]
"""A cell's metrics, by split."""

Outcomes = dict[str, Scores | str]
"""By the key of each cell: its scores, or the reason for its failure."""


@dataclass(frozen=True, eq=False)
class Fold:
    """One division of a data set into training and test rows."""

    data: Dataset
    repeat: int
    number: int
    assignment: NDArray[np.intp]
    seed: int
    positive: int


@dataclass(frozen=True)
class Job:
    """One method with the classifiers that share its resampled problems, by their cells' keys."""

    wrapper: Any
    classifiers: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Task:
    """Some methods on one fold."""

    fold: Fold
    jobs: Sequence[Job]
    metrics: Sequence[str]
    splits: Sequence[str]

    @property
    def keys(self) -> list[str]:
        return [key for job in self.jobs for key in job.classifiers]

    def single_cells(self) -> list["Task"]:
        return [
            replace(self, jobs=[Job(job.wrapper, {key: classifier})])
            for job in self.jobs
            for key, classifier in job.classifiers.items()
        ]

    def failed(self, why: str) -> Outcomes:
        return dict.fromkeys(self.keys, why)


class Done(NamedTuple):
    """What a worker sends back. Warnings travel with it, so that a run can give each once."""

    outcomes: Outcomes
    warnings: Sequence[str] = ()


def run_task(task: Task) -> Done:
    # Sums in BLAS depend on the number of threads, and the results must not.
    with threadpool_limits(limits=1), warnings.catch_warnings(record=True) as caught:
        outcomes = _run_or_isolate(task)
    texts = (f"{w.category.__name__}: {str(w.message).strip()}" for w in caught)
    return Done(outcomes, list(dict.fromkeys(text.partition("\n")[0] for text in texts)))


def _run_or_isolate(task: Task) -> Outcomes:
    try:
        return _run(task)
    except Exception as error:
        if len(task.keys) == 1:
            return task.failed(reason(error))
    return {k: v for single in task.single_cells() for k, v in _run_or_isolate(single).items()}


def _run(task: Task) -> Outcomes:
    fold, X, y = task.fold, task.fold.data.X, task.fold.data.y
    is_test = fold.assignment == fold.number
    train = Rows.from_data(X[~is_test], y[~is_test])
    in_split = {"train": ~is_test, "test": is_test}
    scored = np.logical_or.reduce([in_split[split] for split in task.splits])
    queries = train.columns.encode(X[scored])
    true = y.cat.codes.to_numpy()[scored]
    masks = {split: in_split[split][scored] for split in task.splits}

    outcomes: Outcomes = {}
    for job in task.jobs:
        wrapper = clone(job.wrapper)
        if wrapper.random_state is None:
            wrapper.random_state = fold.seed
        answers = wrapper.score_each(list(job.classifiers.values()), train, queries)
        for key, (predicted, confidence) in zip(job.classifiers, answers, strict=True):
            outcomes[key] = {
                split: score(
                    task.metrics,
                    true[rows],
                    predicted[rows],
                    confidence[rows, fold.positive],
                    fold.positive,
                )
                for split, rows in masks.items()
            }
    return outcomes
