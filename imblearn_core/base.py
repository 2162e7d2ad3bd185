"""What all estimators share: the step between scikit-learn's interface and encoded rows."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from imblearn_core.arrays import Floats, Ints
from imblearn_core.columns import Columns, as_table
from imblearn_core.rows import Rows

Answer = tuple[Ints, Floats]
"""For each row its predicted class code, and its scores with a column per class code."""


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
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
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
        self._columns, self._labels = rows.columns, rows.labels
        self._learn(rows)
        self._class_codes = rows.present[np.argsort(rows.labels[rows.present])]
        self.classes_ = rows.labels[self._class_codes]
        return self

    def predict_rows(self, X: Floats) -> Ints:
        """Predict the class code of each encoded row."""
        return self.answer_rows(X)[0]

    def answer_rows(self, X: Floats) -> Answer:
        """Predict and score each encoded row in one pass."""
        scores = self.score_rows(X)
        return self._best_class(scores), scores

    @abstractmethod
    def score_rows(self, X: Floats) -> Floats:
        """Score each encoded row, with one column per class code."""

    @abstractmethod
    def _learn(self, rows: Rows) -> None:
        """Build the model."""

    def recode(self, X: Floats, source: Columns) -> Floats:
        """Turn rows that `source` encoded into the encoding of the training rows."""
        return self._columns.recode(X, source)

    def _encode(self, X: Any) -> Floats:
        check_is_fitted(self)
        as_table(X)  # its message for a single row or column is the more helpful one
        validate_data(self, X, reset=False, skip_check_array=True)
        return self._columns.encode(X)

    def _scores(self, X: Any) -> Floats:
        """Score a user's table, with one column per entry of `classes_`."""
        return self.score_rows(self._encode(X))[:, self._class_codes]

    def _margins(self, X: Any) -> Floats:
        """Like `_scores`, but of two classes only the second, as `decision_function` gives it."""
        scores = self._scores(X)
        return scores[:, 1] if scores.shape[1] == 2 else scores

    def _best_class(self, scores: Floats) -> Ints:
        """Find each row's class of the highest score; on ties, the first in `classes_`."""
        best: Ints = self._class_codes[scores[:, self._class_codes].argmax(axis=1)]
        return best
