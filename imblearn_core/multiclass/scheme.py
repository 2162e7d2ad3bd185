"""What all multi-class schemes share."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags, get_tags

from imblearn_core.adapters import fit_classifier, resample
from imblearn_core.arrays import Floats
from imblearn_core.base import Answer, Classifier, Estimator
from imblearn_core.classifiers import C45Classifier
from imblearn_core.multiclass.nesting import is_search, refuse_leaks, search_over
from imblearn_core.parameters import Seed, make_random
from imblearn_core.rows import Rows
from imblearn_core.sampling.strategy import shortfalls


class Scheme(Classifier):
    """A way to prepare training problems for a classifier, and to combine its answers."""

    estimator: Any
    sampler: Any = None
    random_state: Seed

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a DataFrame or array `X`, its classes `y` and optional row weights.

        A copied row keeps its weight, and a synthetic one gets a blend of its parents' weights.
        """
        return self.fit_rows(self._read(X, y, sample_weight))

    @abstractmethod
    def _prepare(self, rows: Rows, seed: int) -> Rows:
        """Make the rows that a classifier learns one problem from."""

    @abstractmethod
    def _around(self, estimator: Any) -> Scheme:
        """Wrap a classifier so that whatever it is fitted on is prepared as one problem is."""

    @property
    def _resamples(self) -> bool:
        return self.sampler is not None

    def _train(self, estimators: Sequence[Any], rows: Rows, seed: int) -> Iterator[Classifier]:
        """Fit each classifier to one problem. A search resamples within its own folds."""
        prepared = None
        for estimator in estimators:
            if self._resamples and is_search(estimator):
                yield fit_classifier(search_over(estimator, self._around), rows, seed)
            else:
                prepared = self._prepare(rows, seed) if prepared is None else prepared
                yield fit_classifier(estimator, prepared, seed)

    def _refuse_leaks(self, estimators: Sequence[Any]) -> None:
        for estimator in estimators:
            refuse_leaks(estimator, self._resamples)

    @abstractmethod
    def score_each(self, estimators: Sequence[Any], rows: Rows, queries: Floats) -> list[Answer]:
        """Train each classifier under this scheme, and let it answer the encoded `queries`.

        Each answer is what `fit`, `predict` and `predict_proba` give with that classifier as
        `estimator`. But a problem is resampled once for all classifiers, and no model is kept.
        """

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range, also of the sampler or classifier."""
        if isinstance(self.estimator, type) or not can_predict(self._classifier):
            raise TypeError(
                f"estimator must be a classifier, such as C45Classifier(); got {self.estimator!r}."
            )
        sampler = self.sampler
        if sampler is not None and (
            isinstance(sampler, type) or not hasattr(sampler, "fit_resample")
        ):
            raise TypeError(f"sampler must be a resampler, such as SMOTE(); got {sampler!r}.")
        for name, step in getattr(sampler, "steps", ()):
            if hasattr(step, "transform") and not hasattr(step, "fit_resample"):
                raise TypeError(
                    f"The sampler's step {name!r} transforms the training rows, and would not be "
                    "applied to the rows to predict. Put the whole pipeline, with the classifier "
                    "as its last step, in the classifier's place."
                )
        for part in (self.estimator, sampler):
            if isinstance(part, Estimator):
                part.check_parameters()
        self._refuse_leaks([self._classifier])

    def set_params(self, **params: Any) -> Self:
        """Set parameters, also those of the default classifier."""
        if self.estimator is None and any(name.startswith("estimator__") for name in params):
            params.setdefault("estimator", self._classifier)
        super().set_params(**params)
        return self

    @property
    def _classifier(self) -> Any:
        return C45Classifier() if self.estimator is None else self.estimator

    def _seeds(self, count: int) -> list[int]:
        seeds: list[int] = make_random(self.random_state).randint(2**31 - 1, size=count).tolist()
        return seeds

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        parts = (self._classifier, self.sampler)
        tagged = [get_tags(part) for part in parts if hasattr(part, "__sklearn_tags__")]
        tags.input_tags.allow_nan = all(part.input_tags.allow_nan for part in tagged)
        return tags


def can_predict(estimator: Any) -> bool:
    """Tell whether an estimator has `predict`, or will once it is fitted, as a stack does."""
    return hasattr(estimator, "predict") or (
        isinstance(estimator, ClassifierMixin) and hasattr(type(estimator), "predict")
    )


def rebalance(rows: Rows, sampler: Any, cost_sensitive: bool, seed: int) -> Rows:
    """Resample a problem, then weigh each class by the largest class's size over its own."""
    if sampler is not None:
        rows = resample(sampler, rows, seed)
    if cost_sensitive:
        totals = rows.totals
        rows = replace(rows, costs=totals.max() / np.where(totals > 0, totals, np.inf))
    return rows


def repeat_evenly(rows: Rows, seed: int) -> Rows:
    """Fill each class up to the largest by going round its shuffled rows."""
    random = make_random(seed)
    copies = [
        np.resize(random.permutation(rows.of_class(code)), count)
        for code, count in shortfalls(rows)
    ]
    return rows.take(np.concatenate([np.arange(len(rows)), *copies]))
