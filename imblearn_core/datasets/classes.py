"""What a study and a diagnosis both ask of a data set's classes."""

from typing import Any

from imblearn_core.datasets.dataset import Dataset
from imblearn_core.errors import InputError, unknown


def check_classes(data: Dataset) -> None:
    """Refuse a set that has nothing to tell apart, or whose classes are mostly single rows."""
    n_classes, n_rows = len(data.counts), len(data.y)
    if n_classes < 2:
        raise InputError(f"{data.name}: it needs rows of at least two classes.")
    if 2 * n_classes > n_rows:
        raise InputError(
            f"{data.name}: {data.y.name!r} has {n_classes} values in {n_rows} rows, so is no "
            "class. Name the column of classes with 'target'."
        )


def positive_class(data: Dataset, wanted: Any) -> Any:
    """The class that `wanted` names or, for None, the smallest; the last of equally small ones."""
    counts = data.counts
    if wanted is None:
        wanted = counts.iloc[::-1].idxmin()
    for label in counts.index:
        # The command line gives text, whatever the type of the classes.
        if label == wanted or str(label) == str(wanted):
            return label
    raise unknown(f"positive class of {data.name}", wanted, map(str, counts.index))
