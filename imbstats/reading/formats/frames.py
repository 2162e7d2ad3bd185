"""Data frames, labelled arrays and plain arrays, to grids."""

from collections.abc import Sequence
from typing import Any

import numpy as np
lazy import narwhals

from imbstats.errors import InputError
from imbstats.reading.formats.cells import LARGEST_EXACT, Cells
from imbstats.reading.formats.grid import Grid
from imbstats.reading.formats.spelling import text_of
from imbstats.reading.labels import codebook
from imbstats.reading.limits import check_size


def grid_of_frame(source: Any, origin: str) -> Grid:
    """The table in an object. No library is imported that the object does not come from."""
    if type(source).__module__.startswith("xarray"):
        source = source.to_series() if hasattr(source, "name") else source.to_dataframe()
    if hasattr(source, "iloc"):
        return _grid_of_pandas(source, origin)
    if hasattr(source, "collect_schema") or hasattr(source, "schema"):
        frame = narwhals.from_native(source).lazy().collect()
        return grid_of_columns(frame.columns, [c.to_numpy() for c in frame.iter_columns()], origin)
    if isinstance(source, np.ndarray) and (names := source.dtype.names):
        return grid_of_columns(names, [source[name] for name in names], origin)
    if isinstance(source, np.ndarray) and source.ndim == 2:
        return grid_of_columns(range(source.shape[1]), list(source.T), origin)
    raise InputError(
        f"This {type(source).__name__} is not a table. Give a path, a data frame, a "
        "two-dimensional array, or a dict with equally many scores for each method."
    )


def _grid_of_pandas(frame: Any, origin: str) -> Grid:
    if frame.ndim == 1:
        frame = frame.to_frame("score" if frame.name is None else frame.name)
    index, is_floats = frame.index, set(frame.dtypes.tolist()) == {np.dtype(np.float64)}
    # An index that only numbers the rows names nothing, unless there is nothing else to.
    is_numbering = index.names == [None] and index.dtype.kind == "i"
    levels = 0 if is_numbering and not (is_floats and index.is_unique) else index.nlevels
    above = [""] * (frame.columns.nlevels - 1)
    names = [(*above, name) for name in index.names[:levels]]
    names += [name if above else (name,) for name in frame.columns.tolist()]
    columns = [_array(index.get_level_values(level)) for level in range(levels)]
    columns += list(frame.to_numpy().T) if is_floats else [_array(c) for _, c in frame.items()]
    header_names = tuple(text_of(_text(name)) for name in frame.columns.names)
    return grid_of_columns(names, columns, origin, index_columns=levels, header_names=header_names)


def _array(values: Any) -> Any:
    if values.dtype.kind == "f":
        return values.to_numpy(f"f{getattr(values.dtype, 'itemsize', 8)}", na_value=np.nan)
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iu":
        return values.to_numpy()
    return np.where(np.asarray(values.isna()), "", values.array.astype(object))


def grid_of_columns(
    names: Sequence[object], columns: Sequence[Any], origin: str, form: str = "frame", **known: Any
) -> Grid:
    """The grid of lists or arrays, each under a name or a tuple of names."""
    if len(heights := set(map(len, columns))) > 1 or len(names) != len(columns):
        raise InputError(f"{origin} is not a table: its lists differ in length.")
    if not (height := max(heights, default=0)):
        raise InputError(f"{origin} is empty. It needs a row for each data set.")
    check_size(height, len(columns), origin)
    headers = [name if isinstance(name, tuple | list) else (name,) for name in names]
    book, depth = codebook(""), max(map(len, headers))
    codes = np.zeros((depth + height, len(columns)), dtype=np.int32, order="F")
    numbers = np.full(codes.shape, np.nan, order="F")
    for j, (header, cells) in enumerate(zip(headers, columns, strict=True)):
        codes[: len(header), j] = [book[_text(part)] for part in header]
        kind = cells.dtype.kind if type(cells) is np.ndarray else "O"
        if kind == "f" or (kind in "iu" and np.abs(cells).max() < LARGEST_EXACT):
            # Widening 0.1 from single precision would add digits that break its ties.
            numbers[depth:, j] = cells.astype(str) if kind == "f" and cells.itemsize < 8 else cells
        elif (types := set(map(type, items := _items(cells)))) <= {float, np.float64}:
            numbers[depth:, j] = items
        else:
            texts = items if types == {str} else map(_text, items)
            codes[depth:, j] = np.fromiter(map(book.__getitem__, texts), np.int32, height)
    cells, lines = Cells(codes, numbers, list(book)), np.arange(1 - depth, height + 1)
    return Grid(cells, lines, origin, form=form, header_rows=depth, **known)


def _items(cells: Any) -> list[Any]:
    return list(cells.tolist() if isinstance(cells, np.ndarray) else cells)


def _text(cell: object) -> str:
    return "" if cell is None else text_of(float(cell)) if isinstance(cell, float) else str(cell)
