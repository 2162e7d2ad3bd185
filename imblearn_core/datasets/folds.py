"""Folds for cross-validation, where a data set has none of its own."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imblearn_core.datasets.dataset import Dataset
from imblearn_core.errors import InputError

# A group that holds less of a fold's share of any class is evened out by those that follow it.
_SMALL_GROUP = 0.5


def count_folds(data: Dataset, default: int) -> int:
    return default if data.folds is None else int(data.folds.max()) + 1


def check_folds(data: Dataset, n_folds: int) -> None:
    """Refuse more folds than there are rows or groups to fill them."""
    size, unit = (len(data.y), "rows") if data.groups is None else (len(set(data.groups)), "groups")
    if not 2 <= n_folds <= size:
        raise InputError(f"{data.name}: cannot cross-validate {size} {unit} in {n_folds} folds.")


def group_codes(data: Dataset) -> NDArray[np.intp] | None:
    """Each row's group as a number, in the order in which they first occur."""
    return None if data.groups is None else pd.factorize(data.groups)[0]


def draw_folds(data: Dataset, n_folds: int, seed: list[int]) -> NDArray[np.intp]:
    """Stratified folds that keep each of the set's groups together."""
    classes = data.y.cat.codes.to_numpy()
    if (groups := group_codes(data)) is None:
        return stratified_folds(classes, n_folds, seed)
    return grouped_folds(classes, groups, n_folds, seed)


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


def grouped_folds(
    classes: NDArray[np.integer], groups: NDArray[np.integer], n_folds: int, seed: list[int]
) -> NDArray[np.intp]:
    """Put each group where its classes are scarcest: large groups first, the rest at random.

    scikit-learn's StratifiedGroupKFold shuffles only among groups with equally spread classes, so
    its repeats can be one partition, and it takes a numpy call for each group and fold.
    """
    counts = np.zeros((groups.max() + 1, int(classes.max()) + 1))
    np.add.at(counts, (groups, classes), 1)
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    shuffled = np.random.RandomState(seed).permutation(len(shares))
    bulk = np.maximum(shares.max(axis=1), _SMALL_GROUP / n_folds)
    filled = np.zeros((n_folds, shares.shape[1]))
    fold_of = np.empty(len(shares), dtype=np.intp)
    for group in shuffled[np.argsort(-bulk[shuffled], kind="stable")]:
        crowding = (filled * shares[group]).sum(axis=1)
        fold_of[group] = np.lexsort([filled.sum(axis=1), crowding])[0]
        filled[fold_of[group]] += shares[group]
    return np.asarray(fold_of[groups])
