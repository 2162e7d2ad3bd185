"""Unrounded data for programs: CSV and JSON."""

import math
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

FORMULA_OPENERS = ("=", "+", "-", "@", "\t", "\r")
NEGATIVE_NUMBER = re.compile(r"-[0-9]*\.?[0-9]+")


def to_csv(data: pd.DataFrame) -> str:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    names = data.select_dtypes(exclude=["number", "bool"])
    safe = data.assign(**{str(title): column.map(_as_text) for title, column in names.items()})
    return safe.rename(columns=_as_text).to_csv(index=False, lineterminator="\n")


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.startswith(FORMULA_OPENERS)
    return f"'{value}" if is_formula and not NEGATIVE_NUMBER.fullmatch(value) else value


def rows_of(data: pd.DataFrame) -> list[dict[Any, Any]]:
    """JSON has no NaN or infinity, so both become null."""
    return [
        {
            title: None if isinstance(value, float) and not math.isfinite(value) else value
            for title, value in row.items()
        }
        for row in data.to_dict("records")
    ]


def to_json(content: Mapping[str, Any]) -> str:
    import json

    return json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n"
