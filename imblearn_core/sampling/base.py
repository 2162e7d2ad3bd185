"""What all resamplers share: `fit_resample`, which hands back the kind of table it was given."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy import sparse

from imblearn_core.arrays import Ints
from imblearn_core.base import Estimator
from imblearn_core.columns import as_given
from imblearn_core.rows import Rows
from imblearn_core.sampling.strategy import Strategy, check_strategy


class Sampler(Estimator, ABC):
    """A resampler whose work is done on encoded rows."""

    sampling_strategy: Strategy
    like_keel: bool
    _sampling_type: ClassVar[str]

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        check_strategy(self.sampling_strategy, self._sampling_type)
        if self.like_keel and self.sampling_strategy != "auto":
            raise ValueError("With like_keel=True, sampling_strategy must be 'auto'.")

    def _follows_keel(self, rows: Rows) -> bool:
        if self.like_keel and len(rows.present) > 2:
            raise ValueError(
                f"KEEL's samplers take two classes, and y has {len(rows.present)}. "
                "Use like_keel=True under OneVsOne or OneVsAll."
            )
        return self.like_keel and len(rows.present) == 2

    def fit(self, X: Any, y: Any) -> Self:
        """Check the data. A resampler keeps no model; `fit_resample` does the work."""
        self._read(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Resample a table and its classes. Each comes back in the kind of container it came in."""
        return restore(self.resample_rows(self._read(X, y)), X, y)

    @abstractmethod
    def resample_rows(self, rows: Rows) -> Rows:
        """Resample encoded rows."""


class SelectingSampler(Sampler):
    """A resampler that only drops or repeats rows, and so can return the user's own."""

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Resample a table and its classes, and keep the rows' positions in `sample_indices_`."""
        rows = self._read(X, y)
        chosen = self.sample_indices_ = self._select(rows)
        target = y.take(chosen) if isinstance(y, pd.Series) else rows.labels[rows.y[chosen]]
        if isinstance(X, pd.DataFrame):
            return X.take(chosen), target
        if sparse.issparse(X):
            return _sparse_rows(X, chosen), target
        return as_given(X)[chosen], target

    def resample_rows(self, rows: Rows) -> Rows:
        """Resample encoded rows."""
        return rows.take(self._select(rows))

    @abstractmethod
    def _select(self, rows: Rows) -> Ints:
        """Choose the rows of the result."""


def restore(rows: Rows, X: Any, y: Any) -> tuple[Any, Any]:
    """Decode rows into the containers and types of `X` and `y`; integers become floats."""
    target = rows.labels[rows.y]
    if isinstance(y, pd.Series):
        return _restore_table(rows, X), pd.Series(target, name=y.name, dtype=y.dtype)
    return _restore_table(rows, X), target


def _restore_table(rows: Rows, X: Any) -> Any:
    if isinstance(X, pd.DataFrame):
        table = rows.columns.decode(rows.X)
        for position, dtype in enumerate(X.dtypes):
            if rows.columns.sizes[position] or dtype.kind == "f":
                column: Any = table.iloc[:, position].astype(dtype)
                table.isetitem(position, column)
        return table
    if len(rows.columns.nominal):
        return rows.columns.decode(rows.X).to_numpy(dtype=object)
    matrix = np.asarray(rows.X, dtype=rows.columns.precision)
    return _like(X, matrix) if sparse.issparse(X) else matrix


def _sparse_rows(X: Any, chosen: Ints) -> Any:
    return _like(X, X.tocsr()[chosen])


def _like(model: Any, matrix: Any) -> Any:
    """Give a matrix the sparse format of another."""
    return type(model)(matrix)
