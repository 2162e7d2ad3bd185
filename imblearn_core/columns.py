"""Users' tables to and from one float matrix: nominal values as codes, unknown ones as NaN."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types
from scipy import sparse
from sklearn.utils.validation import check_array

from imblearn_core.arrays import Bools, Floats, Ints

_MOST_ONE_HOT_CELLS = 10**8
_MOST_SPARSE_CELLS = 10**8


@dataclass(frozen=True, eq=False)
class Columns:
    """The names and types of a table's columns.

    Attributes
    ----------
    names
        The column labels of a DataFrame, or None for an array.
    values
        For each column its nominal values, in the order of their codes, or None if it is numeric.
    precision
        The type of floats in which rows are handed on: single if all numbers came so.
    ranges, whole
        What a KEEL file declares, from a DataFrame's ``attrs["declared"]``: a line of minima and
        one of maxima, NaN where there is none, and which columns are integers.
    """

    names: pd.Index[Any] | None
    values: tuple[pd.Index[Any] | None, ...]
    precision: type[np.floating[Any]] = np.float64
    ranges: Floats | None = None
    whole: Bools | bool = False

    @classmethod
    def from_table(cls, X: Any) -> Self:
        """Take categorical, text and Boolean columns as nominal, and all others as numeric."""
        table = as_table(X)
        names = X.columns if isinstance(X, pd.DataFrame) else None
        if isinstance(table, np.ndarray):
            values: tuple[Any, ...] = (None,) * table.shape[1]
        else:
            values = tuple(_nominal_values(table, *each) for each in enumerate(table.dtypes))
        if isinstance(X, pd.DataFrame):
            found = {dtype for dtype, each in zip(X.dtypes, values, strict=True) if each is None}
        else:
            found = {getattr(X, "dtype", None)}
        precision = np.float32 if found == {np.dtype(np.float32)} else np.float64
        if names is None or not (declared := X.attrs.get("declared")):
            return cls(names, values, precision)
        facts = np.array([declared.get(name, (np.nan, np.nan, False)) for name in names], float).T
        return cls(names, values, precision, facts[:2], facts[2] > 0)

    @cached_property
    def sizes(self) -> Ints:
        """The number of values of each column; 0 for a numeric one."""
        return np.array([0 if values is None else len(values) for values in self.values])

    @cached_property
    def numeric(self) -> Ints:
        """The positions of the numeric columns."""
        return np.flatnonzero(self.sizes == 0)

    @cached_property
    def nominal(self) -> Ints:
        """The positions of the nominal columns."""
        return np.flatnonzero(self.sizes)

    def name(self, column: int) -> str:
        """Name a column for a message or a printed tree."""
        return f"x{column}" if self.names is None else str(self.names[column])

    def encode(self, X: Any) -> Floats:
        """Turn a table with these columns into floats. A value not seen before is unknown."""
        table = as_table(X)
        if table.shape[1] != len(self.values):
            raise ValueError(
                f"X has {table.shape[1]} columns, but {len(self.values)} are expected."
            )
        if (
            self.names is not None
            and isinstance(X, pd.DataFrame)
            and not self.names.equals(X.columns)
        ):
            raise ValueError(f"X must have the columns {self.names.tolist()}, in this order.")
        if isinstance(table, np.ndarray) and not len(self.nominal):
            matrix: Floats = np.array(table, dtype=np.float64, order="C")
        else:
            columns = enumerate(pd.DataFrame(table).items())
            matrix = np.array([self._encode(i, column) for i, (_, column) in columns]).T
        if np.isinf(matrix).any():
            row, column = np.argwhere(np.isinf(matrix))[0]
            raise ValueError(
                f"Column {self.name(column)!r} of X holds infinity in row {row}. "
                "Give a finite number, or NaN for an unknown value."
            )
        return np.ascontiguousarray(matrix)

    def _encode(self, position: int, column: pd.Series[Any]) -> Floats:
        values = self.values[position]
        if values is None:
            return _numbers(column, self.name(position))
        if isinstance(column.dtype, pd.CategoricalDtype):
            codes, found = column.array.codes, column.dtype.categories
        else:
            codes, found = pd.factorize(column)
        code_of = {value: code for code, value in enumerate(values.tolist())}
        unseen = {_spelling(value) for value in found.tolist() if value not in code_of}
        if unseen and (retyped := unseen & set(map(_spelling, code_of))):
            raise ValueError(
                f"Column {self.name(position)!r} of X holds {min(retyped)} as text in one of "
                "training and prediction, and as a number in the other. Give it the same type."
            )
        known = [code_of.get(value, np.nan) for value in found.tolist()]
        # An unknown value has the code -1, and so takes the last entry.
        encoded: Floats = np.array([*known, np.nan]).take(codes)
        return encoded

    def recode(self, matrix: Floats, source: Columns) -> Floats:
        """Turn rows that `source` encoded, with more nominal values, into these columns' codes."""
        narrower = np.flatnonzero(self.sizes != source.sizes)
        recoded = matrix.copy() if len(narrower) else matrix
        for position in narrower:
            own: Any = self.values[position]
            codes = np.append(own.get_indexer(source.values[position]), -1).astype(float)
            codes[codes < 0] = np.nan
            recoded[:, position] = codes[np.nan_to_num(matrix[:, position], nan=-1).astype(np.intp)]
        return recoded

    def decode(self, matrix: Floats) -> pd.DataFrame:
        """Turn floats back into a DataFrame whose nominal columns are categorical."""
        columns: dict[int, Any] = dict(enumerate(matrix.T.astype(self.precision, copy=False)))
        for position in self.nominal:
            codes = np.nan_to_num(matrix[:, position], nan=-1).astype(np.intp)
            columns[position] = pd.Categorical.from_codes(codes, self.values[position])
        frame = pd.DataFrame(columns)
        return frame if self.names is None else frame.set_axis(self.names, axis=1)

    def one_hot(self, matrix: Floats) -> Floats:
        """Give the numeric columns, then one 0/1 column per nominal value; all 0 if unknown."""
        if len(matrix) * self.sizes.sum() > _MOST_ONE_HOT_CELLS:
            raise ValueError(
                f"One-hot coding {len(matrix):,} rows would take more than {_MOST_ONE_HOT_CELLS:,} "
                f"cells. Column {self.name(int(self.sizes.argmax()))!r} has {self.sizes.max():,} "
                "values: drop it if it is an identifier, or merge its rare values."
            )
        blocks = [matrix[:, [i]] == np.arange(self.sizes[i]) for i in self.nominal]
        return np.hstack([matrix[:, self.numeric], *blocks])

    def from_one_hot(self, wide: Floats) -> Floats:
        """Undo `one_hot`. Of a blend of nominal values, the largest share wins."""
        matrix = np.empty((len(wide), len(self.values)))
        start = len(self.numeric)
        matrix[:, self.numeric] = wide[:, :start]
        for position in self.nominal:
            block = wide[:, start : start + self.sizes[position]]
            matrix[:, position] = np.where(block.any(axis=1), block.argmax(axis=1), np.nan)
            start += self.sizes[position]
        return matrix


def as_table(X: Any) -> pd.DataFrame | Floats:
    """Check that `X` is a table, and give it as a DataFrame or, if all numeric, an array."""
    if isinstance(X, pd.DataFrame):
        if X.empty:
            raise ValueError(f"X needs at least one row and one column; its shape is {X.shape}.")
        plain = all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in X.dtypes)
        return X.to_numpy(dtype=np.float64) if plain else X
    array = _dense(X) if sparse.issparse(X) else as_given(X)
    if array.dtype.kind in "biuf":
        return array
    frame = pd.DataFrame(array)
    return frame.apply(_parse_numerals) if array.dtype.kind in "SU" else frame


def as_given(X: Any) -> NDArray[Any]:
    """Check that `X` has rows and columns, and give it as an array with its values unchanged."""
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind in "SU":
        X = np.array(X, dtype=object)  # numpy would turn the numbers beside a text into text
    array: NDArray[Any] = check_array(X, dtype=None, ensure_all_finite=False, input_name="X")
    return array


def _dense(X: Any) -> NDArray[Any]:
    if np.prod(X.shape, dtype=float) > _MOST_SPARSE_CELLS:
        raise ValueError(
            f"X is sparse, with the shape {X.shape}. It would be made dense, and the limit for "
            f"that is {_MOST_SPARSE_CELLS:,} cells. Reduce its columns first, as TruncatedSVD does."
        )
    return as_given(X.toarray())


def _spelling(value: Any) -> str:
    return str(value).removesuffix(".0")


def _parse_numerals(column: pd.Series[Any]) -> pd.Series[Any]:
    """An array of strings cannot mark its numeric columns, so their content has to."""
    try:
        return column.astype(float)
    except ValueError:
        return column


def _nominal_values(table: pd.DataFrame, position: int, dtype: Any) -> pd.Index[Any] | None:
    if isinstance(dtype, pd.CategoricalDtype):
        values = dtype.categories
    elif dtype.kind in "iuf":
        return None
    else:
        column = table.iloc[:, position]
        kind = types.infer_dtype(column, skipna=True)
        if kind not in ("string", "bytes", "boolean"):
            return None
        values = pd.Index(column.dropna().unique()).sort_values()
    return values if len(values) else None


def _numbers(column: pd.Series[Any], name: str) -> Floats:
    advice = f"Column {name!r} of X must hold numbers only, or be text or categorical in training"
    if column.dtype.kind in "cmM":
        raise ValueError(f"{advice}; its type is {column.dtype}.")
    try:
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{advice}: {error}") from None
