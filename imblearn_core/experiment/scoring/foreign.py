"""Scorers and metric functions from elsewhere, applied to a classifier's answers."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if

from imblearn_core.arrays import Floats
from imblearn_core.experiment.scoring.answers import Answers


class _Replay(ClassifierMixin, BaseEstimator):
    """Stands in for a fitted classifier, and repeats its answers."""

    def __init__(self, answers: Answers, positive_as_1: bool) -> None:
        self.answers, self.positive_as_1 = answers, positive_as_1
        self.labels, self.codes = answers.labels, answers.classes
        if positive_as_1 and len(self.codes) == 2:
            self.labels = (np.arange(len(self.labels)) == answers.positive).astype(int)
            self.codes = self.codes[np.argsort(self.labels[self.codes])]
        self.classes_ = self.labels[self.codes]
        self.X: Any = None

    def predict(self, X: Any) -> NDArray[Any]:
        self._check_rows(X)
        return self.labels[self.answers.predicted]

    def predict_proba(self, X: Any) -> Floats:
        self._check_rows(X)
        return self.answers.probabilities[:, self.codes]

    @available_if(lambda self: not self.answers.are_probabilities)  # type: ignore[untyped-decorator]
    def decision_function(self, X: Any) -> Floats:
        self._check_rows(X)
        return self.answers.scores[:, self.codes[1] if len(self.codes) == 2 else self.codes]

    def _check_rows(self, X: Any) -> None:
        if X is not self.X:
            raise ValueError("in a study, a scorer can only predict the X that it is given")


def apply_scorer(scorer: Callable[..., Any], positive_as_1: bool, answers: Answers) -> Any:
    model = _Replay(answers, positive_as_1)
    model.X = None if answers.rows is None else answers.data.X[answers.rows]
    return scorer(model, model.X, model.labels[answers.true])


def apply_function(
    function: Callable[..., Any], response: str, keywords: Mapping[str, Any], answers: Answers
) -> Any:
    """Of two classes the positive one is 1, so that one function serves all data sets."""
    model = _Replay(answers, positive_as_1=not _names_a_class(function, keywords, answers))
    true = model.labels[answers.true]
    if response == "predict":
        return function(true, model.predict(None), **keywords)
    scores = answers.probabilities if response == "predict_proba" else answers.scores
    if "labels" in inspect.signature(function).parameters:
        keywords = {"labels": model.classes_, **keywords}
    if len(model.codes) > 2:
        return function(true, scores[:, model.codes], **keywords)
    # Without pos_label, scikit-learn's functions take the greater label for the positive one.
    positive = model.classes_.tolist().index(keywords.get("pos_label", model.classes_[1]))
    is_users = not str(function.__module__).startswith("sklearn.") and "pos_label" not in keywords
    return function(
        true, scores[:, answers.positive if is_users else model.codes[positive]], **keywords
    )


def _names_a_class(
    function: Callable[..., Any], keywords: Mapping[str, Any], answers: Answers
) -> bool:
    """Whether the function or its keywords refer to a class by its own label."""
    if keywords.keys() & {"pos_label", "labels"}:
        return True
    constants = getattr(getattr(function, "__code__", None), "co_consts", ())
    defaults = [p.default for p in inspect.signature(function).parameters.values()]
    texts = {text for text in (*constants, *defaults, *keywords.values()) if isinstance(text, str)}
    return not texts.isdisjoint(answers.labels.tolist())
