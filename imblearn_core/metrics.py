"""Metrics for imbalanced problems, all between 0 and 1.

They are taken over the classes that occur in the true labels, since a fold may lack a small class.
scikit-learn's nearest equivalents, against which they are tested, refuse such a fold or count the
class as 0, and spend longer checking their arguments than C4.5 spends growing a small tree.
"""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "auc",
    "average_accuracy",
    "class_recalls",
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


def auc(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    classes: ArrayLike | None = None,
) -> float:
    """Area under the ROC curve; NaN if all rows are of one class.

    With `positive`, it is that of this class against the rest. Without, it is Hand and Till's: the
    mean, over each ordered pair of classes in `y_true`, of the first one's area against the second.

    Parameters
    ----------
    y_true : array-like of shape (n_rows,)
        True classes.
    scores : array-like of shape (n_rows,) with `positive`, else (n_rows, n_classes)
        Higher for rows more likely to be of the class.
    positive : object, optional
        The positive class.
    classes : array-like, optional
        The class of each column of `scores`; by default the sorted classes of `y_true`.

    Examples
    --------
    >>> auc([1, 1, 0, 0], [0.9, 0.4, 0.5, 0.1], positive=1)
    0.75
    >>> auc(["a", "c"], [[0.5, 0.4, 0.1], [0.6, 0.1, 0.3]], classes=["a", "b", "c"])
    0.5
    """
    if positive is None:
        return _hand_till(np.asarray(y_true), np.asarray(scores), classes)
    labels, values = _columns(y_true, scores)
    actual = _is_positive(labels, positive)
    if not actual.any():
        _check_absent(labels, positive)
    if actual.all() or not actual.any():
        return math.nan
    return float(_areas(actual.astype(np.intp), 1, values)[0])


def _hand_till(true: NDArray[Any], scores: NDArray[Any], classes: ArrayLike | None) -> float:
    present, codes = np.unique(true, return_inverse=True)
    known = present if classes is None else np.asarray(classes)
    columns = pd.Index(known).get_indexer(pd.Index(present))
    if scores.shape != (len(true), len(known)) or (columns < 0).any():
        raise ValueError(
            f"expected a column of scores for each class, got the shape {scores.shape}. Name the "
            "columns with 'classes', or give one class's scores with 'positive'."
        )
    if len(present) < 2:
        return math.nan
    areas = [_areas(codes, code, scores[:, column]) for code, column in enumerate(columns)]
    return float(np.mean(areas))


def _areas(codes: NDArray[np.intp], code: int, scores: NDArray[Any]) -> NDArray[np.float64]:
    """The chance that a row of class `code` outscores a row of each other class; a tie is half."""
    if np.isnan(scores).any():
        raise ValueError("the scores contain NaN")
    own = np.sort(scores[codes == code])
    twice_beaten = 2 * len(own) - own.searchsorted(scores) - own.searchsorted(scores, side="right")
    return np.delete(np.bincount(codes, twice_beaten) / (2 * len(own) * np.bincount(codes)), code)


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
