"""The work that a worker is given, and what it sends back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.datasets import Dataset
from imblearn_core.experiment.scoring import Answers, Counts, Measure, Value


class Prediction(NamedTuple):
    """Each row's predicted class, and its scores with a column per class."""

    classes: Ints
    scores: Floats
    are_probabilities: bool


@dataclass(frozen=True, eq=False)
class Fold:
    """One division of a data set into training and test rows.

    `measures` are the study's metrics, by the keys under which their values are stored.
    """

    data: Dataset
    repeat: int
    number: int
    assignment: NDArray[np.intp]
    seed: int
    positive: int | None
    measures: Mapping[str, Measure]

    def rows(self, split: str) -> Bools:
        return np.asarray((self.assignment == self.number) == (split == "test"))

    def answers(self, split: str, prediction: Prediction) -> Answers:
        rows = self.rows(split)
        true = np.asarray(self.data.y.array.codes)[rows]
        classes, scores, are_probabilities = prediction
        return Answers(self.data, self.positive, true, classes, rows, scores, are_probabilities)


class Orders(NamedTuple):
    """What holds for all the tasks of a run."""

    splits: Sequence[str]
    steps: Sequence[Any] = ()
    timed: bool = False
    predictions: bool = False
    timeout: float | None = None


@dataclass(frozen=True)
class Job:
    """One method with the classifiers that share its resampled problems, by their cells' keys."""

    wrapper: Any
    classifiers: dict[str, Any]

    def single_cells(self) -> list[Job]:
        return [Job(self.wrapper, {key: one}) for key, one in self.classifiers.items()]


@dataclass(frozen=True, eq=False)
class Task:
    """Some methods on one fold."""

    fold: Fold
    jobs: Sequence[Job]
    orders: Orders

    @property
    def keys(self) -> list[str]:
        return [key for job in self.jobs for key in job.classifiers]

    def single_cells(self) -> list[Task]:
        return [replace(self, jobs=[one]) for job in self.jobs for one in job.single_cells()]


class Scored(NamedTuple):
    """A finished cell: by split its metrics and its confusion matrix, and its test prediction."""

    scores: dict[str, dict[str, Value]]
    counts: dict[str, Counts]
    prediction: Prediction | None = None


class Failure(NamedTuple):
    """Why a cell has no scores."""

    reason: str
    traceback: str = ""
    status: str = "failed"


Outcome = Scored | Failure


class Started(NamedTuple):
    """Work on these cells has begun, and on the `ended` ones it has stopped."""

    keys: Sequence[str]
    ended: Sequence[str] = ()


class Done(NamedTuple):
    """Outcomes by key. Warnings travel with them, so that a run can give each once."""

    outcomes: Mapping[str, Outcome]
    warnings: Sequence[str] = ()
    seconds: float = 0.0


Event = Started | Done
Listener = Callable[[Event], None]
