"""Checks of the classes that a metric is given."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


def as_columns(first: ArrayLike, second: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    left, right = np.asarray(first), np.asarray(second)
    if left.ndim != 1 or left.shape != right.shape or not left.size:
        raise ValueError(
            "expected two non-empty sequences of the same length, "
            f"got shapes {left.shape} and {right.shape}"
        )
    return left, right


def as_labels(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    true, predicted = as_columns(y_true, y_pred)
    if isinstance(true[0], str) != isinstance(predicted[0], str):
        raise ValueError("y_true and y_pred mix text with numbers, so no prediction could match")
    return true, predicted


def is_positive(labels: NDArray[Any], positive: object) -> NDArray[np.bool_]:
    if isinstance(labels[0], str) != isinstance(positive, str):
        raise ValueError(f"positive={positive!r} cannot match classes such as {labels[0]!r}")
    return np.asarray(labels == positive)


def check_absent(labels: NDArray[Any], positive: object) -> None:
    """Rows of one class may lack the positive by chance. Among several it is mistyped."""
    classes = pd.unique(labels).tolist()
    if len(classes) > 1:
        raise ValueError(f"positive={positive!r} is none of the classes {classes}")
