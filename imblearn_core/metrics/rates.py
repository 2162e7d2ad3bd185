"""Metrics of the predicted classes."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from imblearn_core.metrics.labels import as_labels, check_absent, is_positive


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


def class_recalls(y_true: ArrayLike, y_pred: ArrayLike) -> dict[Any, float]:
    """The recall of each class that occurs in `y_true`.

    Examples
    --------
    >>> class_recalls(["a", "a", "b"], ["a", "c", "b"])
    {'a': 0.5, 'b': 1.0}
    """
    hits, actual, _ = _class_counts(y_true, y_pred)
    return dict(zip(pd.unique(np.asarray(y_true)).tolist(), (hits / actual).tolist(), strict=True))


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


def gmean(y_true: ArrayLike, y_pred: ArrayLike, *, positive: object = None) -> float:
    """Geometric mean of the classes' recalls or, with `positive`, of the TP and the TN rate.

    Examples
    --------
    >>> gmean([1, 1, 0, 0], [1, 0, 1, 0], positive=1)
    0.5
    >>> round(gmean(list("aabbc"), list("abbac")), 2)
    0.63
    """
    if positive is None:
        hits, actual, _ = _class_counts(y_true, y_pred)
        return float(np.prod((hits / actual) ** (1 / len(actual))))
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


def _class_counts(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[NDArray[np.intp], ...]:
    """Right predictions, rows and predictions of each class that occurs in `y_true`."""
    true, predicted = as_labels(y_true, y_pred)
    # Codes follow first appearance, so the classes of y_true come before those only predicted.
    codes, _ = pd.factorize(np.concatenate([true, predicted]), use_na_sentinel=False)
    true, predicted = codes[: len(true)], codes[len(true) :]
    actual = np.bincount(true)
    hits = np.bincount(true[true == predicted], minlength=len(actual))
    return hits, actual, np.bincount(predicted, minlength=len(actual))[: len(actual)]


def _masks(
    y_true: ArrayLike, y_pred: ArrayLike, positive: object
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    true, predicted = as_labels(y_true, y_pred)
    actual, said = is_positive(true, positive), is_positive(predicted, positive)
    if not (actual.any() or said.any()):
        check_absent(true, positive)
    return actual, said


def _share(flags: NDArray[np.bool_]) -> float:
    return int(np.count_nonzero(flags)) / len(flags) if len(flags) else math.nan
