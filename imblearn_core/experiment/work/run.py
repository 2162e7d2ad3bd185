"""Compute the cells of one task."""

import math
import traceback
import warnings
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from imblearn_core.arrays import Floats
from imblearn_core.datasets import group_codes
from imblearn_core.errors import reason
from imblearn_core.experiment.scoring import Answers, Measure, Value
from imblearn_core.experiment.work.clock import Stopwatch
from imblearn_core.experiment.work.fitting import TrainingRows, gives_probabilities
from imblearn_core.experiment.work.task import (
    Done,
    Failure,
    Job,
    Listener,
    Outcome,
    Prediction,
    Scored,
    Started,
    Task,
)

_INTERRUPTED = "Training interrupted by user"


def run_task(task: Task, tell: Listener, new_clock: Callable[[], Stopwatch] = Stopwatch) -> None:
    """Tell of each job as it starts and ends. One that fails is run again cell by cell."""
    work, waiting = _FoldWork(task), deque(task.jobs)
    # Sums in BLAS depend on the number of threads, and the results must not.
    with threadpool_limits(limits=1):
        while waiting:
            job = waiting.popleft()
            tell(Started(list(job.classifiers)))
            with warnings.catch_warnings(record=True) as caught, new_clock().running() as clock:
                outcomes = _attempt(work, job)
            if not outcomes:
                waiting.extendleft(reversed(job.single_cells()))
            texts = (f"{w.category.__name__}: {str(w.message).strip()}" for w in caught)
            first_lines = list(dict.fromkeys(text.partition("\n")[0] for text in texts))
            tell(Done(outcomes, first_lines, clock.seconds))


def _attempt(work: _FoldWork, job: Job) -> dict[str, Outcome]:
    # scikit-learn's networks swallow Ctrl-C with this warning, and return half trained.
    warnings.filterwarnings("error", _INTERRUPTED)
    try:
        return work.run(job)
    except (Exception, SystemExit) as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        failure = Failure(reason(error), traceback.format_exc())
        return dict.fromkeys(job.classifiers, failure) if len(job.classifiers) == 1 else {}


def _value(measure: Measure, answers: Answers) -> Value:
    """Others' metrics often refuse a fold that lacks a class. That must not cost the rest."""
    try:
        return measure(answers)
    except ValueError as error:
        if measure.built_in_name:
            raise
        why = str(error).partition(". ")[0]
        warnings.warn(f"{measure.name} is left empty where it fails: {why}", stacklevel=1)
        return math.nan


class _FoldWork:
    """What the jobs of a task share. It is made by the first that needs it, and can fail there."""

    def __init__(self, task: Task) -> None:
        self._fold, self._orders = task.fold, task.orders
        rows = {split: task.fold.rows(split) for split in task.orders.splits}
        self._scored = np.logical_or.reduce(list(rows.values()))
        self._in_split = {split: mask[self._scored] for split, mask in rows.items()}
        self._preparing = Stopwatch()

    @cached_property
    def _training(self) -> TrainingRows:
        fold, rows = self._fold, self._fold.rows("train")
        X, y = fold.data.X[rows], fold.data.y[rows]
        codes = group_codes(fold.data)
        groups = None if codes is None else codes[rows]
        with self._preparing.running():
            return TrainingRows(X, y, self._orders.steps, fold.seed, groups)

    @cached_property
    def _queries(self) -> Floats:
        return self._training.encode(self._fold.data.X[self._scored])

    def run(self, job: Job) -> dict[str, Outcome]:
        if self._orders.timed:
            return {key: self._timed(job, one) for key, one in job.classifiers.items()}
        classifiers = list(job.classifiers.values())
        said = self._training.answer(job.wrapper, classifiers, self._queries)
        return {
            key: self._score(Prediction(*answer, gives_probabilities(job.wrapper, one)), {})
            for (key, one), answer in zip(job.classifiers.items(), said, strict=True)
        }

    def _timed(self, job: Job, classifier: object) -> Scored:
        training, queries = self._training, self._queries
        with Stopwatch().running() as fitting:
            model = training.fit(job.wrapper, classifier)
        classes, scores = model.answer_rows(queries)
        seconds = {}
        for split in self._orders.splits:
            X = self._fold.data.X[self._fold.rows(split)]
            with Stopwatch().running() as predicting:
                model.predict_rows(training.encode(X))
            fit = self._preparing.seconds + fitting.seconds
            seconds[split] = {"fit": fit, "predict": predicting.seconds}
        return self._score(
            Prediction(classes, scores, gives_probabilities(job.wrapper, classifier)), seconds
        )

    def _score(self, whole: Prediction, seconds: dict[str, dict[str, float]]) -> Scored:
        scored = Scored({}, {})
        for split, rows in self._in_split.items():
            part = Prediction(whole.classes[rows], whole.scores[rows], whole.are_probabilities)
            answers = replace(self._fold.answers(split, part), seconds=seconds.get(split, {}))
            scored.scores[split] = {
                key: _value(one, answers) for key, one in self._fold.measures.items()
            }
            scored.counts[split] = answers.counts
            if split == "test" and self._orders.predictions:
                scored = scored._replace(prediction=part)
        return scored
