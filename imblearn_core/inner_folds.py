"""Keeping each group of rows, such as a patient's, on one side of a classifier's own folds.

A search that finds a patient on both sides picks the candidate that remembers best.
"""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.pipeline import Pipeline

from imblearn_core.arrays import Ints


def keep_groups_together(estimator: Any, y: Ints, groups: Ints) -> None:
    """Fix the folds of an estimator that is about to be fitted on exactly these rows."""
    for part in _cross_validating(estimator):
        splitter = _group_splitter(part, len(np.unique(groups)))
        part.cv = list(splitter.split(y, y, groups))


def check_inner_folds(estimator: Any, groups: Ints) -> None:
    """Raise a TypeError if an estimator's own folds cannot keep groups together."""
    for part in _cross_validating(estimator):
        _group_splitter(part, len(np.unique(groups)))


def _cross_validating(estimator: Any) -> Iterator[Any]:
    if isinstance(estimator, Pipeline):
        for _, step in estimator.steps:
            yield from _cross_validating(step)
    elif hasattr(estimator, "cv") and hasattr(type(estimator), "predict"):
        yield estimator


def _group_splitter(part: Any, n_groups: int) -> Any:
    if part.cv is None or isinstance(part.cv, Integral | KFold | StratifiedKFold):
        plain = check_cv(part.cv)
        return StratifiedGroupKFold(
            min(plain.n_splits, n_groups), shuffle=plain.shuffle, random_state=plain.random_state
        )
    routing = getattr(part.cv, "get_metadata_routing", None)
    if hasattr(part.cv, "split") and (not routing or routing().consumes("split", ["groups"])):
        return part.cv
    raise TypeError(
        f"The folds of {type(part).__name__} ({type(part.cv).__name__}) would divide the groups. "
        "Give its cv a number of folds, or a splitter that takes groups, such as GroupShuffleSplit."
    )
