"""Metrics for imbalanced problems, all between 0 and 1.

Those that need only counts are counted here: scikit-learn's equivalents, against which they are
tested, spend longer checking their arguments than C4.5 spends growing a small tree.
"""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.metrics import roc_auc_score

__all__ = [
    "auc",
    "average_accuracy",
    "fn_rate",
    "fp_rate",
    "gmean",
    "gpr",
    "mean_f_measure",
    "precision",
    "tn_rate",
    "tp_rate",
]


def average_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean recall over the classes that occur in `y_true`.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_rows,)
        True and predicted classes.

    Examples
    --------
    >>> average_accuracy(["a", "a", "b"], ["a", "c", "b"])
    0.75
    """
    hits, actual, _ = _class_counts(y_true, y_pred)
    return float(np.mean(hits / actual))


def mean_f_measure(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Mean F1 over the classes that occur in `y_true`.

    scikit-learn's macro average also counts, as 0, a class that is only predicted.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_rows,)
        True and predicted classes.

    Examples
    --------
    >>> round(mean_f_measure(["a", "a", "b"], ["a", "c", "b"]), 3)
    0.833
    """
    hits, actual, predicted = _class_counts(y_true, y_pred)
    return float(np.mean(2 * hits / (actual + predicted)))


def tp_rate(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Share of the rows of class `positive` that are predicted so; NaN without such rows.

    Examples
    --------
    >>> tp_rate([1, 1, 0, 0], [1, 0, 0, 0], positive=1)
    0.5
    """
    actual, predicted = _masks(y_true, y_pred, positive)
    return _share(predicted[actual])


def fn_rate(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Share of the rows of class `positive` that are missed; NaN without such rows.

    Examples
    --------
    >>> fn_rate([1, 1, 0, 0], [1, 0, 0, 0], positive=1)
    0.5
    """
    actual, predicted = _masks(y_true, y_pred, positive)
    return _share(~predicted[actual])


def tn_rate(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Share of the other classes' rows not predicted as `positive`; NaN without such rows.

    Examples
    --------
    >>> tn_rate([1, 1, 0, 0], [1, 0, 0, 0], positive=1)
    1.0
    """
    actual, predicted = _masks(y_true, y_pred, positive)
    return _share(~predicted[~actual])


def fp_rate(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Share of the other classes' rows predicted as `positive`; NaN without such rows.

    Examples
    --------
    >>> fp_rate([1, 1, 0, 0], [1, 0, 1, 0], positive=1)
    0.5
    """
    actual, predicted = _masks(y_true, y_pred, positive)
    return _share(predicted[~actual])


def precision(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Share of the predictions of `positive` that are right; 0 when there is none.

    Examples
    --------
    >>> precision([1, 1, 0, 0], [1, 0, 1, 0], positive=1)
    0.5
    >>> precision([1, 1, 0, 0], [0, 0, 0, 0], positive=1)
    0.0
    """
    actual, predicted = _masks(y_true, y_pred, positive)
    return _share(actual[predicted]) if predicted.any() else 0.0


def gmean(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Geometric mean of the TP rate and the TN rate.

    Examples
    --------
    >>> gmean([1, 1, 0, 0], [1, 0, 1, 0], positive=1)
    0.5
    """
    return math.sqrt(
        tp_rate(y_true, y_pred, positive=positive) * tn_rate(y_true, y_pred, positive=positive)
    )


def gpr(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object) -> float:
    """Geometric mean of the precision and the TP rate.

    Examples
    --------
    >>> gpr([1, 1, 1, 1, 0], [1, 0, 0, 0, 0], positive=1)
    0.5
    """
    return math.sqrt(
        precision(y_true, y_pred, positive=positive) * tp_rate(y_true, y_pred, positive=positive)
    )


def auc(y_true: ArrayLike, scores: ArrayLike, *, positive: object) -> float:
    """Area under the ROC curve of `positive` against the rest; NaN if either has no rows.

    Parameters
    ----------
    y_true : array-like of shape (n_rows,)
        True classes.
    scores : array-like of shape (n_rows,)
        Higher for rows more likely to be positive.
    positive : object
        The positive class.

    Examples
    --------
    >>> auc([1, 1, 0, 0], [0.9, 0.4, 0.5, 0.1], positive=1)
    0.75
    """
    labels, values = _columns(y_true, scores)
    actual = _is_positive(labels, positive)
    if not actual.any():
        _check_absent(labels, positive)
    if actual.all() or not actual.any():
        return math.nan
    return float(roc_auc_score(actual, values))


def _columns(first: ArrayLike, second: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    left, right = np.asarray(first), np.asarray(second)
    if left.ndim != 1 or left.shape != right.shape or not left.size:
        raise ValueError(
            "expected two non-empty sequences of the same length, "
            f"got shapes {left.shape} and {right.shape}"
        )
    return left, right


def _labels(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    true, predicted = _columns(y_true, y_pred)
    if isinstance(true[0], str) != isinstance(predicted[0], str):
        raise ValueError("y_true and y_pred mix text with numbers, so no prediction could match")
    return true, predicted


def _class_counts(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[NDArray[np.intp], ...]:
    """Right predictions, rows and predictions of each class that occurs in `y_true`."""
    true, predicted = _labels(y_true, y_pred)
    # Codes follow first appearance, so the classes of y_true come before those only predicted.
    codes, _ = pd.factorize(np.concatenate([true, predicted]), use_na_sentinel=False)
    true, predicted = codes[: len(true)], codes[len(true) :]
    actual = np.bincount(true)
    hits = np.bincount(true[true == predicted], minlength=len(actual))
    return hits, actual, np.bincount(predicted, minlength=len(actual))[: len(actual)]


def _is_positive(labels: NDArray[Any], positive: object) -> NDArray[np.bool_]:
    if isinstance(labels[0], str) != isinstance(positive, str):
        raise ValueError(f"positive={positive!r} cannot match classes such as {labels[0]!r}")
    return np.asarray(labels == positive)


def _masks(
    y_true: ArrayLike, y_pred: ArrayLike, positive: object
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    true, predicted = _labels(y_true, y_pred)
    actual, said = _is_positive(true, positive), _is_positive(predicted, positive)
    if not (actual.any() or said.any()):
        _check_absent(true, positive)
    return actual, said


def _check_absent(labels: NDArray[Any], positive: object) -> None:
    """Rows of one class may lack the positive by chance. Among several it is mistyped."""
    classes = pd.unique(labels).tolist()
    if len(classes) > 1:
        raise ValueError(f"positive={positive!r} is none of the classes {classes}")


def _share(flags: NDArray[np.bool_]) -> float:
    return int(np.count_nonzero(flags)) / len(flags) if len(flags) else math.nan
