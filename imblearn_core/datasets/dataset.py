"""What every reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imblearn_core.errors import InputError
lazy from imblearn_core.columns import Columns


@dataclass(frozen=True, eq=False)
class Dataset:
    """A classification data set.

    Parameters
    ----------
    name : str
        What the results file calls it.
    X : DataFrame, array-like or sparse matrix
        The inputs. It is stored as a dense DataFrame whose nominal columns are categorical. Of a
        KEEL file, ``X.attrs["declared"]`` has each numeric column's (low, high, is_integer).
    y : Series or array-like
        The classes. It is stored as a categorical Series, in the declared order if there is one.
    folds : array-like of int, optional
        The fold, counted from 0, in which each row is a test row.
    attributes : mapping, optional
        Facts about the set, which a study writes as further columns of its results.
    groups : array-like, optional
        What each row belongs to, such as its patient. A group is never divided among folds.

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
    groups: NDArray[Any] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        X = self._frame().infer_objects().reset_index(drop=True)
        nominal = [name for name, dtype in X.dtypes.items() if dtype.kind not in "iuf"]
        y = pd.Series(self.y).astype("category").reset_index(drop=True)
        if len(y) != len(X):
            raise InputError(f"{self.name}: X has {len(X)} rows and y has {len(y)}.")
        if y.isna().any():
            raise InputError(f"{self.name}: row {y.isna().argmax() + 1} has no class.")
        X = X.astype(dict.fromkeys(nominal, "category"))
        X.attrs = getattr(self.X, "attrs", {})
        object.__setattr__(self, "X", X)
        object.__setattr__(self, "y", y)
        if self.folds is not None:
            folds = self._one_per_row(self.folds, "fold number")
            object.__setattr__(self, "folds", np.unique(folds, return_inverse=True)[1])
        if self.groups is not None:
            object.__setattr__(self, "groups", self._one_per_row(self.groups, "group"))
        if self.folds is not None and self.groups is not None:
            spread = pd.Series(self.folds).groupby(self.groups, sort=False).nunique()
            if spread.max() > 1:
                raise InputError(
                    f"{self.name}: its folds divide the group {str(spread.idxmax())!r}. "
                    "Give folds that keep each group together, or only the groups."
                )

    def _frame(self) -> pd.DataFrame:
        X: Any = self.X
        try:
            if hasattr(type(X), "toarray"):
                X = Columns.from_table(X).encode(X).astype(X.dtype, copy=False)
            return pd.DataFrame(X)
        except ValueError as error:
            raise InputError(f"{self.name}: {error}") from error

    def _one_per_row(self, given: Any, what: str) -> NDArray[Any]:
        values = np.asarray(given)
        if values.shape != (len(self.y),):
            raise InputError(f"{self.name}: {values.size} {what}s for {len(self.y)} rows.")
        if (absent := pd.isna(values)).any():
            raise InputError(f"{self.name}: row {absent.argmax() + 1} has no {what}.")
        return values

    @property
    def counts(self) -> pd.Series[int]:
        """The number of rows of each class that has any, in the declared order."""
        counts = self.y.value_counts(sort=False)
        return counts[counts > 0]

    def complete_rows(self) -> Dataset:
        """The same set without the rows that lack a value."""
        keep = self.X.notna().all(axis=1).to_numpy()
        folds = None if self.folds is None else self.folds[keep]
        groups = None if self.groups is None else self.groups[keep]
        return replace(self, X=self.X[keep], y=self.y[keep], folds=folds, groups=groups)
