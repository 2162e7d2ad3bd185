"""Weka's ARFF format, and KEEL's `.dat`, which adds ranges, `@inputs` and `@outputs` to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from imblearn_core.datasets.cells import (
    as_cells,
    as_labels,
    as_nominal,
    as_numbers,
    line_error,
    to_number,
)
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.purposes import Purposes, is_identifier_name
from imblearn_core.errors import InputError, unknown

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"({_QUOTED}|[^\s{{]+)\s*(.*)")
_VALUE = re.compile(rf"(?:^|,)\s*((?:\d+\s+)?(?:{_QUOTED})\s*(?=,|$)|[^,]*)")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%]|(?<=\S)%)*")
_NUMERIC = re.compile(r"(real|integer|numeric)\b", re.IGNORECASE)
_RANGE = re.compile(r"\[([^,]*),([^,]*)\]")


class _Ranges(dict[str, tuple[float, float, bool]]):
    """By column: its least and greatest value, and whether it is of whole numbers."""

    def __deepcopy__(self, _: object) -> _Ranges:
        return self  # pandas would copy it at each use of the table


@dataclass
class _ArffHeader:
    names: list[str] = field(default_factory=list)
    numeric: set[str] = field(default_factory=set)
    values: dict[str, list[str]] = field(default_factory=dict)
    ranges: _Ranges = field(default_factory=_Ranges)
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)


def is_arff(text: str) -> bool:
    return re.search(r"^[ \t]*@attribute\s", text, re.IGNORECASE | re.MULTILINE) is not None


def read_arff(path: Path, text: str, purposes: Purposes) -> Dataset:
    lines = _content_lines(text)
    header = _read_header(path, lines)
    rows = {number: _read_row(path, header, number, line) for number, line in lines}
    cells = as_cells(path, rows, len(header.names)).set_axis(header.names, axis=1)
    purposes.check(path, header.names)
    target = purposes.target or (header.outputs or header.names)[-1]
    identifiers = () if header.inputs else filter(is_identifier_name, header.names)
    left_out = [target, *purposes.left_out(path, cells, identifiers)]
    inputs = [n for n in header.names if n in (header.inputs or header.names) and n not in left_out]
    X = pd.DataFrame({name: _typed(path, cells[name], header) for name in inputs}, cells.index)
    if header.ranges:
        X.attrs["declared"] = header.ranges
    y = as_labels(path, cells[target], "class", header.values.get(target))
    return purposes.dataset(path, X, y, cells)


def _typed(path: Path, column: pd.Series, header: _ArffHeader) -> pd.Series:
    if column.name in header.numeric:
        return as_numbers(path, column, "Write an unknown value as '?'.")
    return as_nominal(path, column, header.values.get(str(column.name)))


def _content_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if "%" in line and (before := _BEFORE_COMMENT.match(line)):
            line = before[0]
        if line := line.strip():
            yield number, line


def _read_header(path: Path, lines: Iterator[tuple[int, str]]) -> _ArffHeader:
    header = _ArffHeader()
    for number, line in lines:
        word, _, rest = line.replace("\t", " ").partition(" ")
        try:
            match word.lower():
                case "@data":
                    return header
                case "@attribute":
                    _declare(header, rest.strip())
                case "@inputs" | "@input":
                    header.inputs = _declared_names(header, rest)
                case "@outputs" | "@output":
                    header.outputs = _declared_names(header, rest)
                    if len(header.outputs) > 1:
                        raise InputError("several outputs, where a data set has one class.")
                case keyword if keyword != "@relation":
                    raise InputError(f"expected @attribute or @data, found {line[:40]!r}.")
        except InputError as error:
            raise line_error(path, number, str(error)) from None
    raise InputError(f"{path}: no @data line.")


def _declare(header: _ArffHeader, declaration: str) -> None:
    parts = _ATTRIBUTE.match(declaration)
    if parts is None:
        raise InputError("@attribute needs a name and a type.")
    name, kind = _unquote(parts[1]), parts[2]
    if name in header.names:
        raise InputError(f"the attribute {name!r} is declared twice.")
    header.names.append(name)
    if kind.startswith("{") and kind.endswith("}"):
        header.values[name] = list(dict.fromkeys(map(_unquote, _split(kind[1:-1]))))
    elif _NUMERIC.match(kind):
        header.numeric.add(name)
        if bounds := _RANGE.search(kind):
            low, high = map(to_number, bounds.groups())
            if low <= high:
                header.ranges[name] = low, high, kind.lower().startswith("integer")
    elif kind.lower() != "string":
        raise InputError(
            f"{name!r} has the type {kind!r}. Use real, integer, numeric, string or {{a, b}}."
        )


def _declared_names(header: _ArffHeader, text: str) -> list[str]:
    by_lower_case = {name.lower(): name for name in header.names}
    names = []
    for name in filter(None, map(_unquote, _split(text))):
        if name.lower() not in by_lower_case:
            raise unknown("attribute", name, header.names)
        names.append(name if name in header.names else by_lower_case[name.lower()])
    return names


def _read_row(path: Path, header: _ArffHeader, number: int, line: str) -> list[str]:
    if not line.startswith("{"):
        return list(map(_unquote if _has_quotes(line) else str.strip, _split(line)))
    # A sparse row leaves out zeros and first nominal values.
    cells = [header.values.get(name, ["0"])[0] for name in header.names]
    for entry in filter(str.strip, _split(line[1:].removesuffix("}"))):
        index, _, value = entry.strip().partition(" ")
        if not index.isdecimal() or int(index) >= len(cells):
            raise line_error(path, number, f"{entry!r} is not an attribute's number and a value.")
        cells[int(index)] = _unquote(value)
    return cells


def _has_quotes(text: str) -> bool:
    return "'" in text or '"' in text


def _split(text: str) -> list[str]:
    return _VALUE.findall(text) if _has_quotes(text) else text.split(",")


def _unquote(text: str) -> str:
    text = text.strip()
    if re.fullmatch(_QUOTED, text):
        return re.sub(r"\\(.)", r"\1", text[1:-1]).strip()
    return text
