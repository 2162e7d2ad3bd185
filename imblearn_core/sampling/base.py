"""What all resamplers share: `fit_resample`, which hands back the kind of table it was given."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
import pandas as pd

from imblearn_core.arrays import Ints
from imblearn_core.base import Estimator
from imblearn_core.columns import as_table
from imblearn_core.rows import Rows


class Sampler(Estimator, ABC):
    """A resampler whose work is done on encoded rows."""

    def fit(self, X: Any, y: Any) -> Self:
        """Check the data. A resampler keeps no model; `fit_resample` does the work."""
        self._read(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Resample a table and its classes. A DataFrame or Series comes back as one."""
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
        table = X.take(chosen) if isinstance(X, pd.DataFrame) else np.asarray(as_table(X))[chosen]
        target = y.take(chosen) if isinstance(y, pd.Series) else rows.labels[rows.y[chosen]]
        return table, target

    def resample_rows(self, rows: Rows) -> Rows:
        """Resample encoded rows."""
        return rows.take(self._select(rows))

    @abstractmethod
    def _select(self, rows: Rows) -> Ints:
        """Choose the rows of the result."""


def restore(rows: Rows, X: Any, y: Any) -> tuple[Any, Any]:
    """Decode rows into the containers and types of `X` and `y`; integers become floats."""
    table: Any = rows.X
    if isinstance(X, pd.DataFrame):
        table = rows.columns.decode(rows.X)
        for position, dtype in enumerate(X.dtypes):
            if rows.columns.sizes[position] or dtype.kind == "f":
                table.isetitem(position, table.iloc[:, position].astype(dtype))
    elif len(rows.columns.nominal):
        table = rows.columns.decode(rows.X).to_numpy(dtype=object)
    target = rows.labels[rows.y]
    if isinstance(y, pd.Series):
        return table, pd.Series(target, name=y.name, dtype=y.dtype)
    return table, target


def shortfalls(rows: Rows) -> list[tuple[int, int]]:
    """List the classes that are smaller than the largest, with the number of rows each lacks."""
    lacking = rows.counts.max() - rows.counts
    return [(int(code), int(lacking[code])) for code in rows.present if lacking[code]]
