"""Finding a wrong estimator when the study is made. In `fit`, it would fail every cell."""

import warnings
from typing import Any

from sklearn.base import clone

from imblearn_core.base import Estimator
from imblearn_core.errors import InputError, reason
from imblearn_core.multiclass.scheme import can_predict


def check_estimator(label: str, estimator: Any, needs: str) -> None:
    if isinstance(estimator, type):
        raise InputError(f"{label} is a class. Give an instance: {estimator.__name__}().")
    if not (can_predict(estimator) if needs == "predict" else hasattr(estimator, needs)):
        raise InputError(f"{label} ({type(estimator).__name__}) has no {needs} method.")
    if not hasattr(estimator, "get_params"):
        raise InputError(f"{label} must inherit from sklearn.base.BaseEstimator.")
    try:
        for part in _parts(clone(estimator)):
            if isinstance(part, Estimator):
                part.check_parameters()
            elif all(map(_checks_before_fitting, _parts(part))):
                _fit_on_nothing(part)
    except (AttributeError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{label}: {reason(error)}") from error


def _parts(estimator: Any) -> list[Any]:
    parts = [estimator, *estimator.get_params().values()]
    return [part for part in parts if hasattr(part, "get_params") and not isinstance(part, type)]


def _checks_before_fitting(estimator: Any) -> bool:
    home = getattr(getattr(estimator, "fit", None), "__module__", "")
    return home.startswith(("sklearn.", "imblearn."))


def _fit_on_nothing(estimator: Any) -> None:
    """scikit-learn checks parameters first, and only that error is of both these kinds."""
    try:
        with warnings.catch_warnings(action="ignore"):
            estimator.fit(None, None)
    except Exception as error:
        if isinstance(error, ValueError) and isinstance(error, TypeError):
            raise
