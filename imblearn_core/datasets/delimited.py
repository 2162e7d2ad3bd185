"""CSV files: one table with a row per example, in any usual separator and with any decimal mark."""

import csv
import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import dropwhile, islice
from pathlib import Path
from statistics import mode

import numpy as np
import pandas as pd

from imblearn_core.datasets.cells import (
    NOT_A_NUMBER,
    as_cells,
    as_labels,
    as_nominal,
    as_numbers,
    cell_error,
    line_error,
    to_number,
)
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.purposes import Purposes, is_identifier_name
from imblearn_core.errors import InputError

_log = logging.getLogger(__name__)
_CLASS_NAMES = ("class", "target", "label")
_WORDS_FOR_UNKNOWN = ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
# In fewer rows than this, an ordinary column may well have no two values alike.
_ROWS_TO_TELL = 10
# Also in a form that is not read (1,234.5 or 12%): that must be refused, not made nominal.
_NUMBER = re.compile(r"[-+−$€£ ]{0,3}[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+ ?)?[%$€£]?")
_DECIMAL_COMMA = r"[-+−]?\d*,\d+(?:[eE][-+]?\d+)?"
_THOUSANDS = r"[-+−]?[1-9]\d{0,2},\d{3}"
_ADVICE = (
    "Write plain numbers, without units or marks between thousands, "
    "or list the column under 'nominal'."
)


def read_delimited(path: Path, text: str, purposes: Purposes) -> Dataset:
    cells = _under_header(path, _table(path, unicodedata.normalize("NFC", text)))
    purposes.check(path, list(cells.columns))
    numeric = [name for name in cells.columns if _is_numeric(cells[name])]
    identifiers = [name for name in cells.columns if _identifies_rows(cells[name], name in numeric)]
    kept = cells.drop(columns=purposes.left_out(path, cells, identifiers))
    target = purposes.target or _class_column(path, list(kept.columns))
    cells = cells.apply(_with_unknowns, numeric=numeric, nominal=purposes.nominal)
    inputs = [name for name in kept.columns if name != target]
    numbers = [name for name in inputs if name in numeric and name not in purposes.nominal]
    for name in [*inputs, target]:
        if name not in (*numbers, *purposes.nominal):
            _check_spelling(path, cells[name])
    y = as_labels(path, cells[target], "class")
    pointed = _with_decimal_points(path, cells[numbers])
    X = {
        name: as_numbers(path, pointed[name], _ADVICE)
        if name in numbers
        else as_nominal(path, cells[name])
        for name in inputs
    }
    if purposes.target is None:
        _log.info("%s: the class is %r. Choose another with 'target'.", path.name, target)
    return purposes.dataset(path, pd.DataFrame(X, index=cells.index), y, cells)


def _table(path: Path, text: str) -> pd.DataFrame:
    """The cells, without a title above them or empty columns beside them."""
    separator = max("\t;,| ", key=lambda mark: _evenness(path, text, mark))
    rows = list(_rows(path, text, separator))
    width = mode([len(row) for _, row in rows] or [0])
    if width < 2:
        raise InputError(f"{path}: expected a table with at least one input and a class.")
    used = {i for _, row in rows for i, cell in enumerate(row) if cell}
    # Some programs end only some of the lines with a separator.
    width = min(width, max(used) + 1)
    table = dict(dropwhile(lambda each: _is_title(each[1], width - min(used)), rows))
    trimmed = {line: row if any(row[width:]) else row[:width] for line, row in table.items()}
    cells = as_cells(path, trimmed, width)
    return cells.loc[:, (cells != "").any()]


def _rows(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Unlike `pandas.read_csv`, this knows each row's line, and a short row from empty cells."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            # A row may start with a value such as "#1", but a comment has a space after the sign.
            if "".join(row).strip() and not row[0].startswith("# "):
                yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise line_error(path, reader.line_num, f"{error}. Is a quote left open?") from None


def _evenness(path: Path, text: str, separator: str) -> tuple[bool, int]:
    """How many of the first lines `separator` cuts to one width. Any other mark beats a space."""
    widths = Counter(len(row) for _, row in islice(_rows(path, text, separator), 50))
    del widths[1]
    even = max(widths.values(), default=0)
    return even > 0 and separator != " ", even


def _is_title(row: list[str], width: int) -> bool:
    filled = sum(map(bool, row))
    return filled < width and filled <= max(1, width // 3) and np.isnan(to_number(row[0]))


def _under_header(path: Path, cells: pd.DataFrame) -> pd.DataFrame:
    """The rows of data, in named columns."""
    line, names = cells.index[0], cells.iloc[0].tolist()
    # Files joined end to end repeat their header.
    body = cells[(cells != names).any(axis=1)].set_axis(names, axis=1)
    if body.empty:
        raise InputError(f"{path}: no rows of data.")
    if not _has_header(body):
        return cells.set_axis([*(f"x{n}" for n in range(1, len(names))), "class"], axis=1)
    # pandas and R write row labels as a first column without a name.
    if not names[0] and body.iloc[:, 0].is_unique:
        body = body.iloc[:, 1:]
    for name, count in Counter(body.columns).items():
        if count > 1 or not name:
            problem = f"two columns are named {name!r}" if name else "a column has no name"
            raise line_error(path, line, f"{problem}. Give each a name of its own.")
    return body


def _has_header(body: pd.DataFrame) -> bool:
    """Whether the cells that name the columns differ in kind from the cells below them."""
    names = list(filter(None, body.columns))
    if names[-1].lower() in _CLASS_NAMES or names == [str(n) for n in range(len(names))]:
        return True
    repeats_its_name = []
    for name, column in body.items():
        if not _is_numeric(column):
            repeats_its_name.append((column == name).any())
        elif str(name).lower() not in NOT_A_NUMBER and not _NUMBER.fullmatch(str(name)):
            return True
    return bool(repeats_its_name) and not any(repeats_its_name)


def _is_numeric(column: pd.Series) -> bool:
    """Most cells are numbers. The others are then mistakes, not a reason to call it nominal."""
    known = {t: n for t, n in Counter(column.tolist()).items() if t.lower() not in NOT_A_NUMBER}
    return 2 * sum(map(known.__getitem__, filter(_NUMBER.fullmatch, known))) > sum(known.values())


def _identifies_rows(column: pd.Series, numeric: bool) -> bool:
    """It is named like an identifier, counts the rows, or has another text in each of them."""
    if is_identifier_name(str(column.name)):
        return True
    if len(column) < _ROWS_TO_TELL or not column.is_unique:
        return False
    return not numeric or bool((np.diff(np.sort(column.map(to_number))) == 1).all())


def _class_column(path: Path, names: list[str]) -> str:
    if not names:
        raise InputError(f"{path}: no column is left to be the class.")
    named = [name for name in names if name.lower() in _CLASS_NAMES]
    if len(named) > 1:
        raise InputError(f"{path}: {' and '.join(named)} could be the class. Choose with 'target'.")
    return (named or names)[-1]


def _with_unknowns(column: pd.Series, numeric: list[str], nominal: Collection[str]) -> pd.Series:
    """R's NA and the like are unknown, except in a column of text that is listed as nominal."""
    literal = column.name in nominal and column.name not in numeric
    return column if literal else column.mask(column.isin(_WORDS_FOR_UNKNOWN), "?")


def _with_decimal_points(path: Path, cells: pd.DataFrame) -> pd.DataFrame:
    """Turn decimal commas into points, unless they could all be marks between thousands."""
    texts = cells.to_numpy().ravel().tolist()
    commas = [text for text in texts if "," in text and re.fullmatch(_DECIMAL_COMMA, text)]
    if not commas:
        return cells
    points = any("." in text and not np.isnan(to_number(text)) for text in texts)
    if points or all(re.fullmatch(_THOUSANDS, text) for text in commas):
        name = (cells == commas[0]).any().idxmax()
        problem = (
            f"the comma of {commas[0]!r} in {name!r} is ambiguous. "
            "Write all numbers with one decimal mark and nothing between thousands."
        )
        raise cell_error(path, cells[name], commas[0], problem)
    pointed = {text: text.replace(",", ".") for text in commas}
    return cells.map(lambda text: pointed.get(text, text))


def _check_spelling(path: Path, column: pd.Series) -> None:
    """Refuse values such as 'Yes' and 'yes', which would silently count as two."""
    seen: dict[str, str] = {}
    for text in column.unique():
        plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
        other = seen.setdefault(plain, text)
        if other != text and plain not in NOT_A_NUMBER and np.isnan(to_number(text)):
            problem = (
                f"{other!r} and {text!r} in {column.name!r} differ only in case or spacing. "
                "Spell them alike or, if they do differ, list the column under 'nominal'."
            )
            raise cell_error(path, column, text, problem)
