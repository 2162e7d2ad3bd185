"""The metrics by the names that study files and results give them."""

from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import NDArray

from imblearn_core import metrics

SPLITS = ("train", "test")
MULTICLASS = {"avacc": metrics.average_accuracy, "mfm": metrics.mean_f_measure}
_TWO_CLASS: dict[str, Callable[..., float]] = {
    "tp_rate": metrics.tp_rate,
    "tn_rate": metrics.tn_rate,
    "fp_rate": metrics.fp_rate,
    "fn_rate": metrics.fn_rate,
    "precision": metrics.precision,
    "gmean": metrics.gmean,
    "gpr": metrics.gpr,
}
METRICS = (*MULTICLASS, *_TWO_CLASS, "auc")


def score(
    names: Sequence[str],
    true: NDArray[Any],
    predicted: NDArray[Any],
    confidence: NDArray[Any],
    positive: int,
) -> dict[str, float]:
    """Each named metric. Only `auc` uses `confidence`, which is that in the positive class."""

    def one(name: str) -> float:
        if name in MULTICLASS:
            return MULTICLASS[name](true, predicted)
        if name in _TWO_CLASS:
            return _TWO_CLASS[name](true == positive, predicted == positive, positive=True)
        return metrics.auc(true == positive, confidence, positive=True)

    return {name: one(name) for name in names}
