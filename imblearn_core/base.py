"""What all estimators share: the step between scikit-learn's interface and encoded rows."""

import math
from abc import ABC, abstractmethod
from numbers import Integral, Real
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from imblearn_core.arrays import Floats, Ints, first_best
from imblearn_core.columns import as_table
from imblearn_core.rows import Rows

Seed: TypeAlias = int | np.random.RandomState | None


def make_random(seed: Seed) -> np.random.RandomState:
    """Make a generator as scikit-learn does, but never hand out numpy's global one."""
    return np.random.RandomState() if seed is None else check_random_state(seed)


def check_count(value: Any, name: str) -> None:
    """Refuse a parameter that is not a positive integer."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be an integer of 1 or more; got {value!r}.")


def check_positive(value: Any, name: str) -> None:
    """Refuse a parameter that is not a positive, finite number."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0; got {value!r}.")


class Estimator(BaseEstimator):
    """An estimator that takes numeric, nominal and unknown values, and needs classes."""

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range. `fit` begins with this."""

    def _read(self, X: Any, y: Any, sample_weight: Any = None) -> Rows:
        self.check_parameters()
        rows = Rows.from_data(X, y, sample_weight)
        validate_data(self, X, skip_check_array=True)
        return rows

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags


class Classifier(ClassifierMixin, Estimator, ABC):
    """A classifier whose work is done on encoded rows.

    `fit` and `predict` validate and encode. The methods that end in `_rows` do neither, so the
    many binary problems of a decomposition pay for it once.
    """

    gives_probabilities = True
    """Whether `score_rows` gives probabilities; otherwise it gives margins."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from a DataFrame or array `X` and its classes `y`."""
        return self.fit_rows(self._read(X, y))

    def predict(self, X: Any) -> NDArray[Any]:
        """Predict the class of each row of `X`."""
        codes = self.predict_rows(self._encode(X))
        return self._labels[codes]

    def fit_rows(self, rows: Rows) -> Self:
        """Learn from encoded rows."""
        self._learn(rows)
        self._columns, self._labels = rows.columns, rows.labels
        self._class_codes = rows.present[np.argsort(rows.labels[rows.present])]
        self.classes_ = rows.labels[self._class_codes]
        return self

    def predict_rows(self, X: Floats) -> Ints:
        """Predict the class code of each encoded row."""
        return first_best(self.score_rows(X), self._class_codes)

    @abstractmethod
    def score_rows(self, X: Floats) -> Floats:
        """Score each encoded row, with one column per class code."""

    @abstractmethod
    def _learn(self, rows: Rows) -> None:
        """Build the model."""

    def _encode(self, X: Any) -> Floats:
        check_is_fitted(self)
        as_table(X)  # its message for a single row or column is the more helpful one
        validate_data(self, X, reset=False, skip_check_array=True)
        return self._columns.encode(X)

    def _scores(self, X: Any) -> Floats:
        """Score a user's table, with one column per entry of `classes_`."""
        return self.score_rows(self._encode(X))[:, self._class_codes]
