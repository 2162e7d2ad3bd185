"""CSV files as people save them: any usual separator, with or without a header or a title."""

import csv
import io
import logging
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

import numpy as np

from imblearn_core.datasets.cells import (
    NOT_A_NUMBER,
    Column,
    Row,
    line_error,
    split_columns,
    to_number,
)
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.inference import infer_classes, infer_inputs, is_numeric, looks_numeric
from imblearn_core.datasets.roles import Roles, is_identifier_name
from imblearn_core.errors import InputError

_log = logging.getLogger(__name__)
_CLASS_NAMES = ("class", "target", "label")
# In fewer rows than this, an ordinary column may well have no two values alike.
_ROWS_TO_TELL = 10


def read_delimited(path: Path, text: str, roles: Roles) -> Dataset:
    separator = max("\t;,| ", key=lambda mark: _evenness(path, text, mark))
    rows = _table(list(_rows(path, text, separator)))
    if not rows or len(rows[0][1]) < 2:
        raise InputError(f"{path}: expected a table with at least one input and a class.")
    columns = _named_columns(path, rows)
    roles.check(path, columns)
    left_out = roles.left_out(path, [name for name, c in columns.items() if _identifies_rows(c)])
    kept = [name for name in columns if name not in left_out]
    if not kept:
        raise InputError(f"{path}: no column is left to be the class.")
    target = roles.target or _class_column(path, kept)
    y = infer_classes(columns[target], roles.nominal)
    X = infer_inputs([columns[name] for name in kept if name != target], roles.nominal)
    if roles.target is None:
        _log.info("%s: the class is %r. Choose another with 'target'.", path.name, target)
    return Dataset(path.stem, X, y)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # A row may start with a value such as "#1", but a comment has a space after the sign.
            if "".join(cells).strip() and not cells[0].startswith(("# ", "sep=")):
                yield reader.line_num, cells
    except csv.Error as error:
        raise line_error(path, reader.line_num, f"{error}. Is a quote left open?") from None


def _evenness(path: Path, text: str, separator: str) -> tuple[bool, int]:
    """How many of the first lines `separator` cuts to one width. Any other mark beats a space."""
    widths = Counter(len(cells) for _, cells in islice(_rows(path, text, separator), 50))
    del widths[1]
    even = max(widths.values(), default=0)
    return even > 0 and separator != " ", even


def _table(rows: list[Row]) -> list[Row]:
    """The rows without a title above them or empty columns beside them."""
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell.strip()})
    if not used:
        return []
    width = mode(len(cells) for _, cells in rows)
    last = min(used[-1] + 1, width)
    rows = [
        (line, cells if "".join(cells[last:]).strip() else cells[used[0] : last])
        for line, cells in rows
    ]
    start = 0
    while start < len(rows) - 1 and _is_title(rows[start][1], last - used[0]):
        start += 1
    return rows[start:]


def _is_title(cells: list[str], width: int) -> bool:
    filled = sum(bool(cell.strip()) for cell in cells)
    return filled < width and filled <= max(1, width // 3) and np.isnan(to_number(cells[0]))


def _named_columns(path: Path, rows: list[Row]) -> dict[str, Column]:
    line, first = rows[0][0], [cell.strip() for cell in rows[0][1]]
    # Files joined end to end repeat their header.
    body = [row for row in rows[1:] if row[1] != rows[0][1]]
    columns = list(split_columns(path, first, body))
    if not _is_header(columns):
        names = [f"x{number}" for number in range(1, len(first))] + ["class"]
        return {column.name: column for column in split_columns(path, names, rows)}
    # pandas and R write row labels as a first column without a name.
    if not first[0] and len(columns[0].texts) == len(body):
        columns = columns[1:]
    for name, count in Counter(column.name for column in columns).items():
        if count > 1 or not name:
            problem = f"two columns are named {name!r}" if name else "a column has no name"
            raise line_error(path, line, f"{problem}. Give each a name of its own.")
    return {column.name: column for column in columns}


def _is_header(columns: list[Column]) -> bool:
    """Whether the cells that name `columns` differ in kind from the cells below them."""
    names = [column.name for column in columns if column.name]
    if names[-1].lower() in _CLASS_NAMES or names == [str(n) for n in range(len(names))]:
        return True
    numeric = [column.name for column in columns if is_numeric(column)]
    if any(name.lower() not in NOT_A_NUMBER and not looks_numeric(name) for name in numeric):
        return True
    others = [column for column in columns if not is_numeric(column)]
    return bool(others) and not any(column.name in column.texts for column in others)


def _identifies_rows(column: Column) -> bool:
    """It is named like an identifier, counts the rows, or has another text in each of them."""
    if is_identifier_name(column.name):
        return True
    if not _ROWS_TO_TELL <= len(column.texts) == len(column.codes):
        return False
    if not is_numeric(column):
        return True
    return bool((np.diff(np.sort(column.values)) == 1).all())


def _class_column(path: Path, names: list[str]) -> str:
    named = [name for name in names if name.lower() in _CLASS_NAMES]
    if len(named) > 1:
        raise InputError(f"{path}: {' and '.join(named)} could be the class. Choose with 'target'.")
    return (named or names)[-1]
