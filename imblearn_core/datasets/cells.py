"""From a file's cells to typed columns.

Cells are text in a DataFrame whose index holds their line numbers, so that an error names its line.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from imblearn_core.errors import InputError

UNKNOWN = frozenset({"", "?", "<null>"})
# These can also be nominal values ("NA" for North America), so they count only among numbers.
NOT_A_NUMBER = UNKNOWN | {"na", "<na>", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}


def line_error(path: Path, line: int, problem: str) -> InputError:
    return InputError(f"{path}, line {line}: {problem}")


def cell_error(path: Path, column: pd.Series, text: str, problem: str) -> InputError:
    """An error at the first line that holds `text`."""
    return line_error(path, column.index[column == text][0], problem)


def as_cells(path: Path, rows: Mapping[int, list[str]], width: int) -> pd.DataFrame:
    """The rows, given by line number, as a table of that width."""
    if not rows:
        raise InputError(f"{path}: no rows of data.")
    for line, row in rows.items():
        if len(row) != width:
            raise line_error(path, line, f"{len(row)} values where {width} are expected.")
    return pd.DataFrame(list(rows.values()), index=list(rows), dtype=object)


def to_number(text: str) -> float:
    """The finite number that `text` spells, or else NaN. pandas' own parser rounds differently."""
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        return np.nan
    return value if abs(value) != np.inf and "_" not in text else np.nan


def as_numbers(path: Path, column: pd.Series, advice: str) -> pd.Series:
    codes, texts = pd.factorize(column)
    values = np.array([to_number(text) for text in texts.tolist()])
    for text in texts[np.isnan(values)]:
        if text.lower() not in NOT_A_NUMBER:
            problem = f"{text!r} in {column.name!r} is not a number. {advice}"
            raise cell_error(path, column, text, problem)
    return pd.Series(values[codes], index=column.index)


def as_nominal(path: Path, column: pd.Series, declared: Sequence[str] | None = None) -> pd.Series:
    """The column as categories: the declared ones, or else those that occur, sorted."""
    codes, texts = pd.factorize(column)
    values = _sorted([t for t in texts if t not in UNKNOWN]) if declared is None else declared
    # KEEL writes 1.0 in rows whose header declares 1, and changes the case of values.
    place = {spell(value): i for spell in (_plain, str) for i, value in enumerate(values)}
    place = dict.fromkeys(UNKNOWN, -1) | place
    places = [place.get(text, place.get(_plain(text))) for text in texts]
    if None in places:
        text = texts[places.index(None)]
        problem = f"{text!r} is not a value of {column.name!r} ({', '.join(values)})."
        raise cell_error(path, column, text, problem)
    nominal = pd.Categorical.from_codes(np.array(places)[codes], pd.Index(values))
    return pd.Series(nominal, index=column.index, name=column.name)


def as_labels(
    path: Path, column: pd.Series, what: str, declared: Sequence[str] | None = None
) -> pd.Series:
    """The column as each row's class, group or fold, none of which may be unknown."""
    labels = as_nominal(path, column, declared)
    if labels.isna().any():
        problem = f"no {what} in {column.name!r}. Fill it in or remove the row."
        raise line_error(path, labels.index[labels.isna()][0], problem)
    for text in column.unique() if what == "class" and declared is None else ():
        if to_number(text) % 1 > 0:
            problem = (
                f"{text} in {column.name!r} is a measurement, not a class. "
                "Call the column of classes 'class', or name it with 'target'."
            )
            raise cell_error(path, column, text, problem)
    return labels


def _plain(text: str) -> str:
    number = to_number(text)
    return text.lower() if np.isnan(number) else repr(number)


def _sorted(texts: list[str]) -> list[str]:
    """Numbers by size, with one spelling of each; anything else by the alphabet."""
    if any(np.isnan(to_number(text)) for text in texts):
        return sorted(texts)
    spellings = {to_number(text): text for text in sorted(texts, key=len, reverse=True)}
    return [spellings[value] for value in sorted(spellings)]
