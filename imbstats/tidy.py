"""Unrounded results as named columns, which become a DataFrame only when a caller asks for one."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tidy = Mapping[str, Any]
"""Columns of equal length. A plain string stands for a column that holds it in every row."""


def with_leading(factors: Tidy, columns: Tidy) -> dict[str, Any]:
    """Put the user's factors before our columns, without letting one replace another."""
    leading = {
        f"{name}_level" if name in columns else name: levels for name, levels in factors.items()
    }
    return {**leading, **columns}


def stacked(groups: Sequence[Tidy]) -> dict[str, NDArray[Any]]:
    """The rows of all the groups; NaN where one lacks a column.

    >>> stacked([{"by": "a", "n": [1, 2]}, {"by": "b", "n": [3]}])
    {'by': array(['a', 'a', 'b'], dtype=object), 'n': array([1, 2, 3])}
    """
    lengths = [next(len(c) for c in rows.values() if not isinstance(c, str)) for rows in groups]
    columns = {}
    for name in dict.fromkeys(name for group in groups for name in group):
        pieces = [
            _array(rows.get(name, np.nan), n) for rows, n in zip(groups, lengths, strict=True)
        ]
        columns[name] = np.concatenate(pieces) if len(pieces) > 1 else pieces[0]
    return columns


def _array(column: Any, length: int) -> NDArray[Any]:
    array = np.asarray(column)
    if array.dtype.kind == "U":
        array = array.astype(object)
    return array if array.ndim else np.repeat(array, length)
