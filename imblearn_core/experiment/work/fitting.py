"""Train and predict. This module and its imports are what a stored cell depends on here."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from imblearn_core.adapters import seeded_copy
from imblearn_core.arrays import Floats, Ints
from imblearn_core.rows import Rows


class TrainingRows:
    """A fold's training rows, after the study's steps have been fitted on them alone."""

    def __init__(
        self,
        X: pd.DataFrame,
        y: pd.Series,
        steps: Sequence[Any],
        seed: int,
        groups: Ints | None = None,
    ) -> None:
        self._seed = seed
        self._steps: list[tuple[Any, pd.Index[Any]]] = []
        for step in _flattened(steps):
            columns = X.columns if _chooses_columns(step) else X.select_dtypes("number").columns
            if len(columns):
                fitted = seeded_copy(step, seed)
                X = _replace(X, columns, fitted.fit_transform(X[columns], y.to_numpy()), fitted)
                self._steps.append((fitted, columns))
        self._rows = replace(Rows.from_data(X, y), groups=groups)

    def encode(self, X: pd.DataFrame) -> Floats:
        """Rows to predict, after the same steps."""
        for step, columns in self._steps:
            X = _replace(X, columns, step.transform(X[columns]), step)
        return self._rows.columns.encode(X)

    def answer(
        self, wrapper: Any, classifiers: Sequence[Any], queries: Floats
    ) -> list[tuple[Ints, Floats]]:
        """Each classifier's predictions and scores. They share each resampled problem."""
        return list(self._seeded(wrapper).score_each(classifiers, self._rows, queries))

    def fit(self, wrapper: Any, classifier: Any) -> Any:
        """One model, which answers as in `answer`."""
        return self._seeded(wrapper).set_params(estimator=classifier).fit_rows(self._rows)

    def _seeded(self, wrapper: Any) -> Any:
        wrapper = clone(wrapper)
        if wrapper.random_state is None:
            wrapper.random_state = self._seed
        return wrapper


def with_classifier(wrapper: Any, classifier: Any) -> Any:
    """A method around a classifier, to ask it questions. It shares its parts with both."""
    combined = copy.copy(wrapper)
    combined.estimator = classifier
    return combined


def gives_probabilities(wrapper: Any, classifier: Any) -> bool:
    return hasattr(with_classifier(wrapper, classifier), "predict_proba")


def _flattened(steps: Sequence[Any]) -> list[Any]:
    flat = []
    for step in steps:
        if isinstance(step, Pipeline):
            flat += _flattened(
                [part for _, part in step.steps if part not in (None, "passthrough")]
            )
        else:
            flat.append(step)
    return flat


def _chooses_columns(step: Any) -> bool:
    """Whether a step is meant for nominal columns too. The others get only the numeric ones."""
    if isinstance(step, ColumnTransformer):
        return True
    return hasattr(step, "__sklearn_tags__") and bool(get_tags(step).input_tags.categorical)


def _replace(X: pd.DataFrame, columns: pd.Index[Any], made: Any, step: Any) -> pd.DataFrame:
    """`X` with what a step made of `columns` in their place, by name where the step gives names."""
    if not isinstance(made, pd.DataFrame):
        made = pd.DataFrame(made.toarray() if hasattr(made, "toarray") else made).infer_objects()
        if hasattr(step, "get_feature_names_out") and all(isinstance(n, str) for n in columns):
            made.columns = step.get_feature_names_out()
        elif made.shape[1] == len(columns):
            made.columns = columns
        else:
            made = made.add_prefix(type(step).__name__)
    joined = pd.concat([made.set_axis(X.index), X.drop(columns=columns)], axis=1)
    joined.attrs = {}  # a file's declared ranges do not fit transformed columns
    return joined[X.columns] if set(joined) == set(X) else joined.rename(columns=str)
