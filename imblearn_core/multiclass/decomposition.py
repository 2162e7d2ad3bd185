"""Schemes that split a problem into binary ones."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal

import numpy as np
from scipy.special import expit

from imblearn_core.adapters import unwrap
from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Answer, Classifier
from imblearn_core.multiclass.coupling import couple
from imblearn_core.multiclass.direct import Direct
from imblearn_core.multiclass.scheme import Scheme, rebalance
from imblearn_core.multiclass.tally import Tally, head_starts
from imblearn_core.parameters import Seed
from imblearn_core.rows import Rows

_BINARY_LABELS = np.arange(2)
_BATCH_ANSWERS = 2**23

_Classes = tuple[int, ...]


class _Decomposition(Scheme):
    cost_sensitive: bool

    @abstractmethod
    def _plan(self, rows: Rows) -> list[_Classes]:
        """Name the classes of each binary problem."""

    @abstractmethod
    def _binary(self, rows: Rows, classes: _Classes) -> Rows:
        """Cut out one binary problem."""

    @abstractmethod
    def _vote(self, tally: Tally, classes: _Classes, model: Classifier, X: Floats) -> None:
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
        return rebalance(rows, self.sampler, self.cost_sensitive, seed)

    def _around(self, estimator: Any) -> Scheme:
        return Direct(estimator, sampler=self.sampler, cost_sensitive=self.cost_sensitive)

    def _models_of(
        self, estimators: Sequence[Any], rows: Rows
    ) -> Iterator[tuple[_Classes, Iterator[Classifier]]]:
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
                self._vote(tally, classes, model, queries)
        return [(tally.winners(), self._probabilities(tally)) for tally in tallies]

    def _tallies(self, X: Floats) -> Iterator[Tally]:
        """Count the votes in batches of rows, as each model's answers are kept till the end."""
        batch = _BATCH_ANSWERS // (len(self._models) + 1) + 1
        for start in range(0, len(X), batch):
            part = X[start : start + batch]
            tally = Tally(self._head_starts, len(part))
            for classes, model in self._models.items():
                self._vote(tally, classes, model, part)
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


class OneVsOne(_Decomposition):
    """Train a classifier for each pair of classes, and let them vote.

    Each pair is resampled or weighed on its own. A tie goes to the class most frequent in training.
    `predict_proba` couples the pairs' probabilities, so its largest need not be the vote's winner.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    sampler : sampler, default=None
        Any object with `fit_resample`, applied to each pair.
    cost_sensitive : bool, default=False
        Whether the rows of a pair's smaller class weigh the pair's imbalance ratio.
    voting : {"plain", "weighted"}, default="plain"
        Whether a classifier gives its whole vote to one class, or splits it by its confidence.
    random_state : int, RandomState or None, default=None
        Seeds the sampler and the classifier, where they have no seed of their own.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    estimators_ : list of classifiers
        The fitted classifiers, whose classes are 0 and 1.
    problems_ : list of tuples
        For each classifier, the classes that it knows as 0 and 1.

    Examples
    --------
    >>> from imblearn_core import SMOTE, C45Classifier
    >>> X, y = [[x] for x in range(12)], list("aaaaaabbbbcc")
    >>> model = OneVsOne(C45Classifier(), sampler=SMOTE(random_state=0)).fit(X, y)
    >>> model.predict([[2], [8], [11]]).tolist(), model.problems_
    (['a', 'b', 'c'], [('a', 'b'), ('a', 'c'), ('b', 'c')])
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        sampler: Any = None,
        cost_sensitive: bool = False,
        voting: Literal["plain", "weighted"] = "plain",
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.cost_sensitive = cost_sensitive
        self.voting = voting
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        if self.voting not in ("plain", "weighted"):
            raise ValueError(f"voting must be 'plain' or 'weighted'; got {self.voting!r}.")

    def _plan(self, rows: Rows) -> list[_Classes]:
        return list(combinations(rows.present.tolist(), 2))

    def _binary(self, rows: Rows, classes: _Classes) -> Rows:
        first, second = classes
        return _against_rest(
            rows.take(np.flatnonzero((rows.y == first) | (rows.y == second))), second
        )

    def _vote(self, tally: Tally, classes: _Classes, model: Classifier, X: Floats) -> None:
        predicted, scores = model.answer_rows(X)
        probability = scores[:, 1].copy() if model.gives_probabilities else expit(scores[:, 1])
        share = predicted if self.voting == "plain" else probability
        tally.votes[classes[0]] += 1 - share
        tally.votes[classes[1]] += share
        tally.pair_shares.append(probability)

    def _probabilities(self, tally: Tally) -> Floats:
        if not tally.pair_shares:  # a single class
            return tally.shares()
        present = np.isfinite(tally.votes[:, 0])
        probabilities = np.zeros(tally.votes.shape[::-1])
        probabilities[:, present] = couple(np.array(tally.pair_shares), int(present.sum()))
        return probabilities


class OneVsAll(_Decomposition):
    """Train a classifier for each class against the rest, and follow the most confident.

    Confidence is the probability of the class, or the margin of a classifier that gives none. Each
    problem is resampled or weighed on its own. A tie goes to the class most frequent in training.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    sampler : sampler, default=None
        Any object with `fit_resample`, applied to each binary problem.
    cost_sensitive : bool, default=False
        Whether the rows of a problem's smaller side weigh the problem's imbalance ratio.
    random_state : int, RandomState or None, default=None
        Seeds the sampler and the classifier, where they have no seed of their own.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    estimators_ : list of classifiers
        The fitted classifiers, whose classes are 0 and 1.
    problems_ : list of tuples
        For each classifier, the one class that it knows as 1.

    Examples
    --------
    >>> from imblearn_core import KNNClassifier
    >>> X, y = [[x] for x in range(12)], list("aaaaaabbbbcc")
    >>> OneVsAll(KNNClassifier(), cost_sensitive=True).fit(X, y).predict([[2], [11]]).tolist()
    ['a', 'c']
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        sampler: Any = None,
        cost_sensitive: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.cost_sensitive = cost_sensitive
        self.random_state = random_state

    def _plan(self, rows: Rows) -> list[_Classes]:
        return [(code,) for code in rows.present.tolist()] if len(rows.present) > 1 else []

    def _binary(self, rows: Rows, classes: _Classes) -> Rows:
        return _against_rest(rows, classes[0])

    def _vote(self, tally: Tally, classes: _Classes, model: Classifier, X: Floats) -> None:
        tally.votes[classes[0]] += model.score_rows(X)[:, 1]
        tally.of_margins = not model.gives_probabilities

    def _probabilities(self, tally: Tally) -> Floats:
        return tally.shares()


def _against_rest(rows: Rows, code: int) -> Rows:
    return replace(rows, y=(rows.y == code).astype(np.intp), labels=_BINARY_LABELS)
