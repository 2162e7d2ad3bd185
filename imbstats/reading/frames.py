"""DataFrames, dicts, arrays and JSON, to a table."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imbstats.errors import InputError
from imbstats.reading.cells import decimal_marks, text_of
from imbstats.reading.limits import check_limit
from imbstats.reading.options import ReadOptions
from imbstats.reading.table import Column, Table


def table_of_object(source: object, origin: str, label: str, options: ReadOptions) -> Table:
    """The table in a DataFrame, or in anything that pandas makes one of."""
    frame = _as_frame(source, origin)
    if frame.empty:
        raise InputError(f"{origin} is empty. It needs a row for each data set.")
    check_limit("columns", frame.shape[1], origin)
    check_limit("cells", frame.size, origin)
    depth = frame.columns.nlevels
    columns = [
        Column((*[""] * (depth - 1), _name(name)), _cells(frame.index.get_level_values(i)), 0)
        for i, name in enumerate(frame.index.names)
    ]
    block = frame.to_numpy() if set(frame.dtypes.tolist()) == {np.dtype(np.float64)} else None
    arrays = [_cells(own) for _, own in frame.items()] if block is None else block.T
    for position, (name, cells) in enumerate(zip(frame.columns.tolist(), arrays, strict=True), 1):
        header = tuple(map(_name, name)) if depth > 1 else (_name(name),)
        columns.append(Column(header, cells, position))
    texts = [column for column in columns if column.is_text and column.position]
    marks = options.get("decimal") or decimal_marks(t for column in texts for t in column.sample)
    for column in texts:
        column.marks = marks
    return Table(
        columns,
        np.arange(1, len(frame) + 1),
        origin,
        label,
        tuple(map(_name, frame.columns.names)),
        row_word="row",
    )


def is_json(text: str) -> bool:
    """Whether text opens as a JSON object or list does."""
    return re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', text) is not None


def table_of_json(text: str, origin: str, label: str, options: ReadOptions) -> Table:
    """The table in JSON records, JSON lines or nested objects."""
    import json

    try:
        if re.search(r"\}[ \t\r]*\n\s*\{", text):
            text = "[" + re.sub(r"\}([ \t\r]*\n\s*)\{", r"},\1{", text) + "]"
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{origin} is not valid JSON: {error}. Correct it there.") from None
    if isinstance(content, dict):
        records = [value for value in content.values() if _are_records(value)]
        if {"columns", "data"} <= content.keys():  # pandas' orient="split"
            content = _split_frame(content, origin)
        elif len(records) == 1:
            content = records[0]
    return replace(table_of_object(content, origin, label, options), row_word="record")


def _split_frame(content: dict[str, Any], origin: str) -> pd.DataFrame:
    try:
        return pd.DataFrame(content["data"], content.get("index"), content["columns"])
    except (ValueError, TypeError) as error:
        raise InputError(f"{origin}: its columns and data do not fit: {error}.") from None


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, Mapping) for v in value)


def _as_frame(source: Any, origin: str) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source
    if isinstance(source, pd.Series):
        return source.to_frame("score" if source.name is None else source.name)
    try:
        if _are_records(source):
            return pd.json_normalize(source)
        if isinstance(source, Mapping) and _is_nested(source):
            return _unnested(source)
        if hasattr(source, "to_dict") and hasattr(source, "columns"):  # polars and the like
            source = {name: list(source[name]) for name in source.columns}
        return pd.DataFrame(source)
    except (ValueError, TypeError) as error:
        raise InputError(
            f"{origin} is not a table ({error}). Give a path, a DataFrame, a two-dimensional "
            "array, or a dict with equally many scores for each method."
        ) from None


def _is_nested(source: Mapping[Any, Any]) -> bool:
    """Whether this is {method: {data set: folds or metrics}}."""
    return all(isinstance(inner, Mapping) for inner in source.values()) and any(
        isinstance(cell, Mapping | list | tuple | np.ndarray)
        for inner in source.values()
        for cell in inner.values()
    )


def _unnested(source: Mapping[Any, Any]) -> pd.DataFrame:
    columns: dict[tuple[Any, Any], dict[Any, Any]] = {}
    kind = "metric"
    for method, inner in source.items():
        for dataset, cell in inner.items():
            if not isinstance(cell, Mapping):
                kind, cell = "fold", dict(enumerate(np.atleast_1d(cell).tolist()))
            for key, score in cell.items():
                columns.setdefault((method, key), {})[dataset] = score
    return pd.DataFrame(columns).rename_axis(columns=["", kind])


def _name(name: object) -> str:
    text = "" if name is None else text_of(name)
    return "" if text.startswith("Unnamed: ") and text[9:10].isdigit() else text


def _cells(values: "pd.Series[Any] | pd.Index[Any]") -> NDArray[Any]:
    """Numbers as they are, and all else as the text that a file would hold."""
    if values.dtype.kind == "f":
        if getattr(values.dtype, "itemsize", 8) < 8:
            # Widening 0.1 from single precision would add digits that break its ties.
            return values.to_numpy(np.float32, na_value=np.nan).astype(str).astype(np.float64)
        return values.to_numpy(np.float64, na_value=np.nan)
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iu":
        return values.to_numpy()
    cells = values.to_numpy(object, copy=True)
    if pd.api.types.infer_dtype(cells, skipna=False) != "string":
        cells[pd.isna(cells)] = ""
        cells[:] = [cell if isinstance(cell, float) else str(cell) for cell in cells]
    return cells
