"""The types of columns that a file does not declare, inferred from their cells."""

import re
import unicodedata
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from imblearn_core.datasets.cells import NOT_A_NUMBER, Column, to_number

_AS_UNKNOWN = dict.fromkeys(["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"], "?")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d*,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
_UNITS_AND_GROUPING = re.compile(r"[\s,'%$€£]|\.(?=.*[.,])")
_NUMBER_ADVICE = (
    "Write plain numbers, without units or marks between thousands, "
    "or list the column under 'nominal'."
)


def infer_inputs(columns: Sequence[Column], nominal: Collection[str]) -> pd.DataFrame:
    """Type each column by its cells, except those listed as `nominal`."""
    columns = [_cleaned(column, nominal) for column in columns]
    typed = {column.name: column.nominal() for column in columns if column.name in nominal}
    for column in _with_decimal_points([c for c in columns if c.name not in nominal]):
        typed[column.name] = (
            column.numbers(_NUMBER_ADVICE) if is_numeric(column) else column.nominal()
        )
    return pd.DataFrame(typed, columns=[column.name for column in columns])


def infer_classes(column: Column, nominal: Collection[str]) -> pd.Series:
    return _cleaned(column, nominal).classes()


def looks_numeric(text: str) -> bool:
    """Whether `text` is a number, with either decimal mark."""
    return not np.isnan(to_number(text.replace(",", ".")))


def is_numeric(column: Column) -> bool:
    """Most cells are numbers. The others are then mistakes, not a reason to call it nominal."""
    counts = np.bincount(column.codes)
    numeric = ~np.isnan(column.values)
    known = np.ones_like(numeric)
    for index in np.flatnonzero(~numeric):
        text = column.texts[index]
        known[index] = text.lower() not in NOT_A_NUMBER
        # Numbers in a form that is not read (1,234.5 or 12%) must be refused, not made nominal.
        numeric[index] = looks_numeric(_UNITS_AND_GROUPING.sub("", text))
    return bool(2 * counts[numeric].sum() > counts[known].sum())


def _with_decimal_points(columns: list[Column]) -> list[Column]:
    """Turn decimal commas into points, unless they could all be marks between thousands."""
    commas = [(c, text) for c in columns for text in c.words if _DECIMAL_COMMA.fullmatch(text)]
    if not commas:
        return columns
    points = any("." in text and looks_numeric(text) for c in columns for text in c.texts)
    if points or all(_THOUSANDS.fullmatch(text) for _, text in commas):
        column, text = commas[0]
        raise column.error(
            text,
            f"the comma of {text!r} in {column.name!r} is ambiguous. "
            "Write all numbers with one decimal mark and nothing between thousands.",
        )
    spellings = {text: text.replace(",", ".") for _, text in commas}
    return [column.respelled(spellings) for column in columns]


def _cleaned(column: Column, nominal: Collection[str]) -> Column:
    """The column with R's NA and the like as unknown, unless it is listed as nominal text."""
    if column.name not in nominal:
        _check_spelling(column)
    elif not is_numeric(column):
        return column
    return column.respelled(_AS_UNKNOWN)


def _check_spelling(column: Column) -> None:
    """Refuse values such as 'Yes' and 'yes', which would silently count as two."""
    seen: dict[str, str] = {}
    for text in column.words:
        plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
        other = seen.setdefault(plain, text)
        if other != text and plain not in NOT_A_NUMBER and not looks_numeric(text):
            raise column.error(
                text,
                f"{other!r} and {text!r} in {column.name!r} differ only in case or spacing. "
                "Spell them alike or, if they do differ, list the column under 'nominal'.",
            )
