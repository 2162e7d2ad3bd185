"""Folds for cross-validation, where a data set has none of its own."""

import numpy as np
from numpy.typing import NDArray

from imblearn_core.datasets.dataset import Dataset


def count_folds(data: Dataset, default: int) -> int:
    return default if data.folds is None else int(data.folds.max()) + 1


def stratified_folds(
    classes: NDArray[np.integer], n_folds: int, seed: list[int]
) -> NDArray[np.intp]:
    """Deal the shuffled rows of each class round the folds. A class may have too few for all."""
    # Unlike Generator's, the stream of RandomState is the same in every release of NumPy.
    shuffled = np.random.RandomState(seed).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(classes), dtype=np.intp)
    folds[by_class] = np.arange(len(classes)) % n_folds
    return folds
