"""Unrounded data as Python's own values, for CSV and JSON."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from imbstats.tidy import Tidy, stacked


def plain_columns(columns: Tidy, spell: Callable[[str], str] = str) -> dict[str, list[Any]]:
    """Each column as a list, with None for NaN and every text as `spell` gives it."""

    def plain(value: Any) -> Any:
        if isinstance(value, str):
            return spell(value)
        value = value.item() if isinstance(value, np.generic) else value
        return None if isinstance(value, float) and math.isnan(value) else value

    def listed(array: Any) -> list[Any]:
        is_plain = array.dtype.kind in "biu" or (
            array.dtype.kind == "f" and not np.isnan(array).any()
        )
        return list(array.tolist() if is_plain else map(plain, array.tolist()))

    return {name: listed(array) for name, array in stacked([columns]).items()}


def rows_of(columns: Tidy) -> list[dict[str, Any]]:
    """JSON has no NaN or infinity, so both become null."""
    plain = plain_columns(columns)
    finite = (
        [None if value in (math.inf, -math.inf) else value for value in column]
        for column in plain.values()
    )
    return [dict(zip(plain, row, strict=True)) for row in zip(*finite, strict=True)]
