"""Schemes that split a problem into binary ones."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal

import numpy as np
from scipy.special import expit

from imblearn_core.adapters import fit_classifier, unwrap
from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Classifier
from imblearn_core.multiclass.scheme import Answer, Scheme, rebalance
from imblearn_core.multiclass.tally import Tally, head_starts
from imblearn_core.parameters import Seed
from imblearn_core.rows import Rows

_BINARY_LABELS = np.arange(2)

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

    def _problems(self, rows: Rows) -> Iterator[tuple[_Classes, Rows, int]]:
        plan = self._plan(rows)
        for classes, seed in zip(plan, self._seeds(len(plan)), strict=True):
            binary = self._binary(rows, classes)
            yield classes, rebalance(binary, self.sampler, self.cost_sensitive, seed), seed

    def _learn(self, rows: Rows) -> None:
        self._models = {
            classes: fit_classifier(self._classifier, problem, seed)
            for classes, problem, seed in self._problems(rows)
        }
        self._head_starts = head_starts(rows)
        self.estimators_ = [unwrap(model) for model in self._models.values()]
        self.problems_ = [tuple(rows.labels[list(classes)].tolist()) for classes in self._models]

    def score_each(self, estimators: Sequence[Any], rows: Rows, queries: Floats) -> list[Answer]:
        """Answer with each classifier, all trained on the same binary problems."""
        tallies = [Tally(head_starts(rows), len(queries)) for _ in estimators]
        for classes, problem, seed in self._problems(rows):
            for estimator, tally in zip(estimators, tallies, strict=True):
                self._vote(tally, classes, fit_classifier(estimator, problem, seed), queries)
        return [(tally.winners(), tally.shares()) for tally in tallies]

    def _tally(self, X: Floats) -> Tally:
        tally = Tally(self._head_starts, len(X))
        for classes, model in self._models.items():
            self._vote(tally, classes, model, X)
        return tally

    def predict_rows(self, X: Floats) -> Ints:
        """Predict the class with the most votes; on ties, the most frequent in training."""
        return self._tally(X).winners()

    def score_rows(self, X: Floats) -> Floats:
        """Give each class's share of the votes."""
        return self._tally(X).shares()

    def predict_proba(self, X: Any) -> Floats:
        """Give each class's share of the votes, in the order of `classes_`; not calibrated."""
        return self._scores(X)


class OneVsOne(_Decomposition):
    """Train a classifier for each pair of classes, and let them vote.

    Each pair is resampled or weighed on its own. A tie goes to the class most frequent in training.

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
        share: Floats | Ints
        if self.voting == "plain":
            share = model.predict_rows(X)
        else:
            score = model.score_rows(X)[:, 1]
            share = score if model.gives_probabilities else expit(score)
        tally.votes[classes[0]] += 1 - share
        tally.votes[classes[1]] += share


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


def _against_rest(rows: Rows, code: int) -> Rows:
    return replace(rows, y=(rows.y == code).astype(np.intp), labels=_BINARY_LABELS)
