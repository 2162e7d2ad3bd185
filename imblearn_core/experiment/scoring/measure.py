"""A metric as a study holds it, made from a name, an import path, a function or a scorer."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from sklearn.metrics import get_scorer, get_scorer_names

from imblearn_core.errors import InputError, unknown
from imblearn_core.experiment.code import import_callable
from imblearn_core.experiment.scoring.answers import Answers
from imblearn_core.experiment.scoring.built_in import BUILT_IN, TWO_CLASS, Value
from imblearn_core.experiment.scoring.foreign import apply_function, apply_scorer

_RESPONSES = ("predict", "predict_proba", "decision_function")


@dataclass(frozen=True)
class Measure:
    """A metric, with the name of its column in the results."""

    name: str
    compute: Callable[[Answers], Any]

    def __call__(self, answers: Answers) -> Value:
        value = self.compute(answers)
        if isinstance(value, Mapping):
            return {str(part): _as_number(number) for part, number in value.items()}
        return _as_number(value)

    @property
    def built_in_name(self) -> str | None:
        return next((name for name, known in BUILT_IN.items() if known is self.compute), None)

    @property
    def uses_positive(self) -> bool:
        return self.built_in_name in (None, *TWO_CLASS, "gmean", "auc", "average_precision")

    def columns(self, value: Value) -> dict[str, float]:
        if not isinstance(value, dict):
            return {self.name: value}
        stem = "recall" if self.name == "class_recall" else self.name
        return {f"{stem}_{part}": number for part, number in value.items()}


MeasureLike = str | Callable[..., Any]


def as_measure(item: MeasureLike, name: str | None = None) -> Measure:
    if isinstance(item, Measure):
        return Measure(name or item.name, item.compute)
    if callable(item):
        return from_callable(item, name)
    if item in BUILT_IN:
        return Measure(name or item, BUILT_IN[item])
    if item in get_scorer_names():
        return Measure(name or item, partial(apply_scorer, get_scorer(item), True))
    if not re.fullmatch(r"\w+([.:]\w+)+", str(item)):
        listing = f"{', '.join(BUILT_IN)}, a scikit-learn scorer's name, or an import path"
        raise unknown("metric", item, [*BUILT_IN, *get_scorer_names()], listing)
    return from_callable(import_callable(item), name or re.split("[.:]", item)[-1])


def from_callable(
    function: Callable[..., Any], name: str | None, response: str | None = None
) -> Measure:
    """A scorer of (estimator, X, y), or a function of the true classes and a response."""
    bare, keywords = function, {}
    if isinstance(function, partial) and not function.args:
        bare, keywords = function.func, function.keywords
    name = name or getattr(bare, "__name__", "<")
    if not name or name.startswith("<"):
        raise InputError(f"the metric {function!r} has no name. Give metrics as a dict by name.")
    parameters = list(inspect.signature(function).parameters.values())
    required = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    if len(required) == 3 and response is None:
        return Measure(name, partial(apply_scorer, function, False))
    if len(parameters) < 2:
        raise InputError(f"the metric {name!r} must take (y_true, y_pred) or (estimator, X, y).")
    response = response or _response(getattr(bare, "__name__", ""), parameters[1].name)
    if response not in _RESPONSES:
        raise unknown("response", response, _RESPONSES)
    return Measure(name, partial(apply_function, bare, response, keywords))


def _response(function: str, second_parameter: str) -> str:
    """What a function takes, by scikit-learn's names. Its log loss long called that y_pred."""
    if "prob" in second_parameter or "log_loss" in function:
        return "predict_proba"
    return "decision_function" if re.search("score|decision", second_parameter) else "predict"


def _as_number(value: Any) -> float:
    if not isinstance(np.asarray(value)[()], Real | np.bool_):
        raise TypeError(f"a metric must give one number or a dict of them, not {value!r}")
    return float(value)
