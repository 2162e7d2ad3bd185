"""Areas under the ROC curve."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from imblearn_core.metrics.labels import as_columns, check_absent, is_positive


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
    labels, values = as_columns(y_true, scores)
    actual = is_positive(labels, positive)
    if not actual.any():
        check_absent(labels, positive)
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
