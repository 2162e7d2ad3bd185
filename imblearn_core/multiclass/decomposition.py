"""What the schemes share that split a problem into binary ones."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from imblearn_core.adapters import unwrap
from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.base import Answer, Classifier
from imblearn_core.multiclass.direct import Direct
from imblearn_core.multiclass.scheme import Scheme, rebalance, repeat_evenly
from imblearn_core.multiclass.tally import Tally, head_starts
from imblearn_core.rows import Rows

_BINARY_LABELS = np.arange(2)
_BATCH_ANSWERS = 2**23

Classes = tuple[int, ...]


class Decomposition(Scheme):
    """A scheme that prepares and learns each binary problem on its own."""

    cost_sensitive: bool
    like_keel: bool

    @abstractmethod
    def _plan(self, rows: Rows) -> list[Classes]:
        """Name the classes of each binary problem."""

    @abstractmethod
    def _binary(self, rows: Rows, classes: Classes) -> Rows:
        """Cut out one binary problem."""

    @abstractmethod
    def _vote(self, tally: Tally, classes: Classes, model: Classifier, X: Floats) -> None:
        """Add one model's say to the tally."""

    @abstractmethod
    def _probabilities(self, tally: Tally) -> Floats:
        """Turn a full tally into a column of probabilities per class code."""

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        if isinstance(getattr(self.sampler, "sampling_strategy", None), Mapping | list):
            raise ValueError(
                f"{type(self).__name__} resamples each binary problem on its own, so "
                "sampling_strategy cannot name classes. Give a ratio, such as 0.5."
            )

    def _prepare(self, rows: Rows, seed: int) -> Rows:
        if not self.like_keel:
            return rebalance(rows, self.sampler, self.cost_sensitive, seed)
        resampled = rebalance(rows, self.sampler, False, seed)
        rows = resampled if len(resampled) else rows
        return repeat_evenly(rows, seed) if self.cost_sensitive else rows

    def _around(self, estimator: Any) -> Scheme:
        return Direct(estimator, sampler=self.sampler, cost_sensitive=self.cost_sensitive)

    def _models_of(
        self, estimators: Sequence[Any], rows: Rows
    ) -> Iterator[tuple[Classes, Iterator[Classifier]]]:
        plan = self._plan(rows)
        for classes, seed in zip(plan, self._seeds(len(plan)), strict=True):
            yield classes, self._train(estimators, self._binary(rows, classes), seed)

    def _learn(self, rows: Rows) -> None:
        trained = self._models_of([self._classifier], rows)
        self._models = {classes: model for classes, (model,) in trained}
        self._head_starts = head_starts(rows)
        self.estimators_ = [unwrap(model) for model in self._models.values()]
        self.problems_ = [tuple(rows.labels[list(classes)].tolist()) for classes in self._models]

    def score_each(self, estimators: Sequence[Any], rows: Rows, queries: Floats) -> list[Answer]:
        """Answer with each classifier, all trained on the same binary problems."""
        self._refuse_leaks(estimators)
        tallies = [Tally(head_starts(rows), len(queries)) for _ in estimators]
        for classes, models in self._models_of(estimators, rows):
            for model, tally in zip(models, tallies, strict=True):
                self._vote(tally, classes, model, model.recode(queries, rows.columns))
        return [(tally.winners(), self._probabilities(tally)) for tally in tallies]

    def _tallies(self, X: Floats) -> Iterator[Tally]:
        """Count the votes in batches of rows, as each model's answers are kept till the end."""
        batch = _BATCH_ANSWERS // (len(self._models) + 1) + 1
        for start in range(0, len(X), batch):
            part = X[start : start + batch]
            tally = Tally(self._head_starts, len(part))
            for classes, model in self._models.items():
                self._vote(tally, classes, model, model.recode(part, self._columns))
            yield tally

    def predict_rows(self, X: Floats) -> Ints:
        """Predict the class with the most votes; on ties, the most frequent in training."""
        return np.concatenate([tally.winners() for tally in self._tallies(X)])

    def score_rows(self, X: Floats) -> Floats:
        """Give each class's probability."""
        return np.concatenate([self._probabilities(tally) for tally in self._tallies(X)])

    def answer_rows(self, X: Floats) -> Answer:
        """Give the winners of the vote, and the probabilities."""
        return self.predict_rows(X), self.score_rows(X)

    def predict_proba(self, X: Any) -> Floats:
        """Give each class's probability, in the order of `classes_`."""
        return self._scores(X)


def two_classes(rows: Rows, is_second: Bools) -> Rows:
    """Relabel rows as 0 and 1."""
    return replace(rows, y=is_second.astype(np.intp), labels=_BINARY_LABELS)
