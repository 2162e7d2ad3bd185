"""Running any scikit-learn classifier or imbalanced-learn sampler on encoded rows."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Answer, Classifier, Estimator
from imblearn_core.columns import Columns
from imblearn_core.inner_folds import keep_groups_together
from imblearn_core.rows import Rows
from imblearn_core.sampling.base import Sampler


def fit_classifier(estimator: Any, rows: Rows, seed: int) -> Classifier:
    """Fit a copy of any classifier."""
    fresh = seeded_copy(estimator, seed)
    return (fresh if isinstance(fresh, Classifier) else Adapted(fresh)).fit_rows(rows)


def unwrap(model: Classifier) -> Any:
    """Give the fitted classifier as the user knows it."""
    return model.estimator if isinstance(model, Adapted) else model


def resample(sampler: Any, rows: Rows, seed: int) -> Rows:
    """Resample with a copy of any sampler."""
    fresh = seeded_copy(sampler, seed)
    if isinstance(fresh, Sampler):
        return fresh.resample_rows(rows)
    X, y = fresh.fit_resample(_present(fresh, rows.columns, rows.X), rows.labels[rows.y])
    is_frame = isinstance(X, pd.DataFrame)
    matrix = rows.columns.encode(X) if is_frame else rows.columns.from_one_hot(np.asarray(X))
    weight = None if rows.weight is None else rows.weight[_origins(fresh)]
    return replace(rows, X=matrix, y=_codes(rows.labels, y), weight=weight, groups=None)


def _origins(sampler: Any) -> Any:
    if not hasattr(sampler, "sample_indices_"):
        raise ValueError(
            f"{type(sampler).__name__} does not say which rows its own come from, so they cannot "
            "be given a sample_weight. Leave the weights out, or use a sampler of imblearn_core."
        )
    return sampler.sample_indices_


class Adapted(Classifier):
    """Another library's classifier, fitted in place and open to inspection as `estimator`."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    @property
    def gives_probabilities(self) -> bool:  # type: ignore[override]
        """Whether `score_rows` gives probabilities; a bare prediction counts as certain."""
        estimator = self.estimator
        return hasattr(estimator, "predict_proba") or not hasattr(estimator, "decision_function")

    def _learn(self, rows: Rows) -> None:
        self._class_weights = None
        options = {}
        if rows.weight is not None or rows.costs is not None:
            if name := _weight_parameter(self.estimator):
                options[name] = rows.weights
            elif rows.weight is not None:
                raise ValueError(f"{type(self.estimator).__name__} takes no sample_weight.")
            elif hasattr(self.estimator, "predict_proba"):
                self._class_weights = rows.costs
            else:
                raise ValueError(
                    f"{type(self.estimator).__name__} takes no sample_weight and has no "
                    "predict_proba, so it cannot be made cost-sensitive. Use a sampler instead."
                )
        if rows.groups is not None:
            keep_groups_together(self.estimator, rows.y, rows.groups)
        table = _present(self.estimator, rows.columns, rows.X)
        self.estimator.fit(table, rows.labels[rows.y], **options)

    def predict_rows(self, X: Floats) -> Ints:
        """Predict the class code of each encoded row."""
        if self._class_weights is not None:
            return self._best_class(self.score_rows(X))
        table = _present(self.estimator, self._columns, X)
        return _codes(self._labels, self.estimator.predict(table))

    def answer_rows(self, X: Floats) -> Answer:
        """Ask twice, since a classifier need not predict the class that it scores highest."""
        return self.predict_rows(X), self.score_rows(X)

    def score_rows(self, X: Floats) -> Floats:
        """Give probabilities where the classifier has them, and otherwise margins."""
        scores = np.zeros((len(X), len(self._labels)))
        if hasattr(self.estimator, "predict_proba"):
            known = self.estimator.predict_proba(_present(self.estimator, self._columns, X))
        elif hasattr(self.estimator, "decision_function"):
            margins = self.estimator.decision_function(_present(self.estimator, self._columns, X))
            known = np.column_stack([-margins, margins]) if margins.ndim == 1 else margins
        else:
            known = self.predict_rows(X)[:, None] == self._class_codes
        scores[:, _codes(self._labels, getattr(self.estimator, "classes_", self.classes_))] = known
        if self._class_weights is not None:
            scores *= self._class_weights
            scores /= scores.sum(axis=1, keepdims=True)
        return scores


def seeded_copy(estimator: Any, seed: int) -> Any:
    """Copy an estimator, and seed whatever in it has no `random_state` of its own."""
    # `clone` takes longer than a small problem does, and ours hold no other estimators to copy.
    if isinstance(estimator, Estimator) and not hasattr(estimator, "random_state"):
        return copy.copy(estimator)
    if isinstance(estimator, Sampler) and isinstance(
        own := vars(estimator)["random_state"], int | None
    ):
        sampler: Any = copy.copy(estimator)
        sampler.random_state = seed if own is None else own
        return sampler
    fresh = clone(estimator)
    _seed(fresh, seed)
    return fresh


def _seed(part: Any, seed: int) -> None:
    if isinstance(part, list | tuple | dict):
        for item in part.values() if isinstance(part, dict) else part:
            _seed(item, seed)
    elif isinstance(part, type):
        return
    elif hasattr(part, "get_params"):
        parameters = part.get_params(deep=False)
        if parameters.get("random_state", seed) is None:
            part.set_params(random_state=seed)
        _seed(parameters, seed)
    elif getattr(part, "random_state", seed) is None:  # a splitter, such as KFold
        part.random_state = seed


def _codes(labels: Any, found: Any) -> Ints:
    codes: Ints = pd.Index(labels).get_indexer(pd.Index(np.ravel(found)))
    return codes


def _present(estimator: Any, columns: Columns, X: Floats) -> Any:
    """Give rows the form that an estimator can read."""
    has_structure = columns.names is not None or len(columns.nominal)
    if has_structure and _takes_frames(estimator):
        return columns.decode(X)
    return columns.one_hot(X).astype(columns.precision, copy=False)


def _takes_frames(estimator: Any) -> bool:
    """Tell whether an estimator deals with nominal columns, or picks columns, by itself."""
    if isinstance(estimator, Estimator | ColumnTransformer):
        return True
    if isinstance(estimator, Pipeline):
        steps = [step for _, step in estimator.steps if step not in (None, "passthrough")]
        # A sampler hands on the kind of table it got, so the steps after it have a say.
        reach = next((i for i, step in enumerate(steps) if not hasattr(step, "fit_resample")), 0)
        return all(_takes_frames(step) for step in steps[: reach + 1])
    if hasattr(estimator, "refit"):  # a parameter search
        return _takes_frames(getattr(estimator, "estimator", None))
    is_told = getattr(estimator, "categorical_features", None) is not None  # a tree's is None
    if is_told or hasattr(estimator, "categorical_encoder"):
        return True
    if not hasattr(estimator, "__sklearn_tags__"):
        return False
    tags = get_tags(estimator).input_tags
    if hasattr(estimator, "fit_resample"):  # smoothed oversampling belies its tag
        return bool(tags.string) and getattr(estimator, "shrinkage", None) is None
    # Encoders read values by name. A classifier with this tag expects them coded already.
    return bool(tags.categorical) and hasattr(estimator, "transform")


def _weight_parameter(estimator: Any) -> str | None:
    """Name the argument of `fit` that takes row weights, if there is one."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        inner = _weight_parameter(last)
        resamples = any(hasattr(step, "fit_resample") for _, step in estimator.steps[:-1])
        return f"{name}__{inner}" if inner and not resamples else None
    if hasattr(estimator, "param_grid") or hasattr(estimator, "param_distributions"):
        return _weight_parameter(estimator.estimator)
    return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None
