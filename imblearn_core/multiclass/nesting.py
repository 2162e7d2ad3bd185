"""Keeping resampled rows out of a classifier's own cross-validation.

A search that is fitted on resampled rows finds copies of a row on both sides of its inner folds,
and so picks the candidate that remembers best.
"""

from collections.abc import Callable, Mapping
from typing import Any

from sklearn.base import clone

_SPACES = ("param_grid", "param_distributions", "search_spaces")
_PREFIX = "estimator__"


def is_search(estimator: Any) -> bool:
    """Tell whether an estimator tunes the parameters of another, as `GridSearchCV` does."""
    return hasattr(estimator, "estimator") and any(hasattr(estimator, name) for name in _SPACES)


def search_over(search: Any, wrap: Callable[[Any], Any]) -> Any:
    """Copy a search, with its classifier wrapped in a scheme that resamples in each inner fold."""
    changes = {name: _prefixed(getattr(search, name)) for name in _SPACES if hasattr(search, name)}
    if getattr(search, "resource", "n_samples") != "n_samples":  # successive halving
        changes["resource"] = _PREFIX + search.resource
    return clone(search).set_params(estimator=wrap(search.estimator), **changes)


def refuse_leaks(estimator: Any, resampled: bool) -> None:
    """Refuse a classifier that would cross-validate on resampled rows, even in a pipeline."""
    if is_search(estimator):
        refuse_leaks(estimator.estimator, resampled)
    elif hasattr(estimator, "steps"):
        for _, step in estimator.steps:
            if resampled:
                _refuse_inner_folds(step)
            else:
                refuse_leaks(step, resampled)
            resampled = resampled or hasattr(step, "fit_resample")
    elif resampled:
        _refuse_inner_folds(estimator)


def _refuse_inner_folds(estimator: Any) -> None:
    parts = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    for part in (estimator, *parts):
        if hasattr(part, "fit") and hasattr(part, "cv"):
            raise TypeError(
                f"{type(part).__name__} would cross-validate on resampled rows, with copies of a "
                "row on both sides of its folds. Tune with a GridSearchCV around the whole "
                "classifier, which gets the sampler inside it. Or leave the sampler out here, and "
                "put Direct(classifier, sampler=...) inside the part that cross-validates."
            )


def _prefixed(space: Any) -> Any:
    if isinstance(space, Mapping):
        return {_PREFIX + name: values for name, values in space.items()}
    return [_prefixed(part) for part in space]
