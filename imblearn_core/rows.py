"""Training data, validated and encoded once, as classifiers and resamplers pass it around."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, column_or_1d

from imblearn_core.arrays import Floats, Ints
from imblearn_core.columns import Columns


@dataclass(frozen=True, eq=False)
class Rows:
    """Encoded training rows.

    Attributes
    ----------
    X
        The rows as `columns` encodes them.
    y
        Each row's class, as a position in `labels`.
    labels
        The classes: the categories of a categorical target, with those that have no rows, and
        otherwise its sorted values.
    weight
        Each row's positive weight, or None if all weigh 1.
    costs
        For each class a further factor on the weight of its rows, or None.
    groups
        Each row's group, which a classifier's own folds must not divide, or None.

    Examples
    --------
    >>> rows = Rows.from_data([[1.5, "red"], [2.0, "blue"]], ["yes", "no"])
    >>> rows.X.tolist(), rows.y.tolist()
    ([[1.5, 1.0], [2.0, 0.0]], [1, 0])
    """

    X: Floats
    y: Ints
    columns: Columns
    labels: NDArray[Any]
    weight: Floats | None = None
    costs: Floats | None = None
    groups: Ints | None = None

    @classmethod
    def from_data(cls, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Validate and encode a table and its classes. Rows of weight 0 are left out."""
        columns = Columns.from_table(X)
        matrix = columns.encode(X)
        codes, labels = _encode_classes(y)
        check_consistent_length(matrix, codes)
        if sample_weight is None:
            return cls(matrix, codes, columns, labels)
        weight = _check_weights(sample_weight, len(codes))
        return cls(matrix, codes, columns, labels, weight).take(np.flatnonzero(weight))

    @classmethod
    def from_classes(cls, y: Any) -> Self:
        """Validate and encode classes alone, as rows without columns."""
        codes, labels = _encode_classes(y)
        return cls(np.empty((len(codes), 0)), codes, Columns(None, ()), labels)

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def counts(self) -> Ints:
        """The number of rows of each class."""
        return np.bincount(self.y, minlength=len(self.labels))

    @cached_property
    def present(self) -> Ints:
        """The classes that have rows."""
        return np.flatnonzero(self.counts)

    @property
    def smallest(self) -> int:
        """The class with the fewest rows among those that have any; the first on ties."""
        return int(self.present[self.counts[self.present].argmin()])

    @property
    def weights(self) -> Floats:
        """Each row's weight times the cost of its class, also where neither was given."""
        weight = np.ones(len(self)) if self.weight is None else self.weight
        return weight if self.costs is None else weight * self.costs[self.y]

    @property
    def totals(self) -> Floats:
        """The summed weight of each class, without its cost."""
        return np.bincount(self.y, self.weight, len(self.labels)).astype(float)

    @property
    def extremes(self) -> Floats:
        """A line of each column's least value, and one of its greatest."""
        extremes: Floats = np.nan_to_num([np.fmin.reduce(self.X), np.fmax.reduce(self.X)])
        return extremes

    @property
    def ranges(self) -> Floats:
        """Like `extremes`, but as declared where they are."""
        ranges = self.extremes
        if (declared := self.columns.ranges) is not None:
            ranges = np.where(np.isnan(declared), ranges, declared)
        nominal = self.columns.nominal
        ranges[0, nominal], ranges[1, nominal] = 0, self.columns.sizes[nominal] - 1
        return ranges

    def of_class(self, code: int) -> Ints:
        """Find the rows of one class."""
        return np.flatnonzero(self.y == code)

    def take(self, indices: Ints) -> Self:
        """Select or repeat rows."""
        weight = None if self.weight is None else self.weight[indices]
        groups = None if self.groups is None else self.groups[indices]
        X = self.X.take(indices, axis=0)
        return replace(self, X=X, y=self.y[indices], weight=weight, groups=groups)

    def extend(self, additions: list[Rows]) -> Self:
        """Append other rows of the same table."""
        parts: list[Rows] = [self, *additions]
        X, y = np.concatenate([p.X for p in parts]), np.concatenate([p.y for p in parts])
        weights = [part.weight for part in parts if part.weight is not None]
        weight = np.concatenate(weights) if weights else None
        return replace(self, X=X, y=y, weight=weight, groups=None)


def _encode_classes(y: Any) -> tuple[Ints, NDArray[Any]]:
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        target = pd.Categorical(y)
        codes, labels = target.codes, target.categories.to_numpy()
    elif isinstance(y, pd.Series):  # as an array, nullable integers would become floats
        codes, found = pd.factorize(y, sort=True)
        labels = found.to_numpy()
    else:
        codes, labels = pd.factorize(column_or_1d(y, warn=True), sort=True)
    if (codes < 0).any():
        raise ValueError(f"Input y contains NaN: row {codes.argmin()} has no class. Drop that row.")
    if pd.api.types.infer_dtype(labels) not in ("string", "integer", "boolean"):
        # Twice over, or scikit-learn warns that there are as many classes as rows.
        check_classification_targets(np.tile(labels, 2))
    return codes.astype(np.intp), labels


def _check_weights(sample_weight: Any, size: int) -> Floats:
    weight: Floats = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weight.shape != (size,):
        raise ValueError(f"sample_weight has shape {weight.shape}; expected ({size},).")
    if (weight < 0).any():
        raise ValueError(f"sample_weight is negative in row {weight.argmin()}.")
    if not weight.any():
        raise ValueError("sample_weight is zero for all rows; at least one must be positive.")
    return weight
