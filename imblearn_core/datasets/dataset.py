"""What every reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imblearn_core.errors import InputError


@dataclass(frozen=True, eq=False)
class Dataset:
    """A classification data set.

    Parameters
    ----------
    name : str
        What the results file calls it.
    X : DataFrame or array-like
        The inputs. It is stored as a DataFrame whose nominal columns are categorical.
    y : Series or array-like
        The classes. It is stored as a categorical Series, in the declared order if there is one.
    folds : array-like of int, optional
        The fold, counted from 0, in which each row is a test row.
    attributes : mapping, optional
        Facts about the set, which a study writes as further columns of its results.

    Examples
    --------
    >>> data = Dataset("toy", [[1.0], [2.0], [3.0]], ["no", "yes", "no"])
    >>> data.counts.to_dict()
    {'no': 2, 'yes': 1}
    """

    name: str
    X: pd.DataFrame = field(repr=False)
    y: pd.Series = field(repr=False)
    folds: NDArray[np.intp] | None = field(default=None, repr=False)
    attributes: Mapping[str, str | float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        X = pd.DataFrame(self.X).infer_objects().reset_index(drop=True)
        nominal = [name for name, dtype in X.dtypes.items() if dtype.kind not in "iuf"]
        y = pd.Series(self.y).astype("category").reset_index(drop=True)
        if len(y) != len(X):
            raise InputError(f"{self.name}: X has {len(X)} rows and y has {len(y)}.")
        if y.isna().any():
            raise InputError(f"{self.name}: row {y.isna().argmax() + 1} has no class.")
        object.__setattr__(self, "X", X.astype(dict.fromkeys(nominal, "category")))
        object.__setattr__(self, "y", y)
        if self.folds is not None:
            if len(self.folds) != len(X):
                raise InputError(f"{self.name}: {len(self.folds)} fold numbers for {len(X)} rows.")
            object.__setattr__(self, "folds", np.unique(self.folds, return_inverse=True)[1])

    @property
    def counts(self) -> "pd.Series[int]":
        """The number of rows of each class that has any, in the declared order."""
        counts = self.y.value_counts(sort=False)
        return counts[counts > 0]

    def complete_rows(self) -> "Dataset":
        """The same set without the rows that lack a value."""
        keep = self.X.notna().all(axis=1).to_numpy()
        folds = None if self.folds is None else self.folds[keep]
        return replace(self, X=self.X[keep], y=self.y[keep], folds=folds)
