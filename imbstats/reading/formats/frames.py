"""Data frames, labelled arrays and plain arrays, to grids."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats.errors import InputError
from imbstats.reading.formats.cells import text_of
from imbstats.reading.formats.grid import LARGEST_EXACT, Codebook, Grid, Texts
from imbstats.reading.limits import check_limit


def grids_of_object(source: Any, origin: str) -> list[Grid]:
    """The tables in an object. No library is imported that the object does not come from."""
    library = type(source).__module__.partition(".")[0]
    if library == "xarray":
        source = (
            source.to_dataframe(source.name or "score")
            if hasattr(source, "name")
            else source.to_dataframe()
        )
    if library in ("pandas", "xarray") or hasattr(source, "iloc"):
        return [_grid_of_frame(source, origin)]
    if hasattr(source, "collect_schema") or hasattr(source, "schema"):
        import narwhals

        frame = narwhals.from_native(source).lazy().collect()
        names = [(name,) for name in frame.columns]
        return [grid_of_columns(names, [own.to_numpy() for own in frame.iter_columns()], origin)]
    if isinstance(source, np.ndarray) and source.dtype.names:
        source = {name: source[name].tolist() for name in source.dtype.names}
    if isinstance(source, np.ndarray) and source.ndim == 2:
        names = [(str(j),) for j in range(source.shape[1])]
        return [grid_of_columns(names, list(source.T), origin)]
    if isinstance(source, Mapping | list | tuple) and source:
        from imbstats.reading.formats.nested import grids_of_nested

        return grids_of_nested(source, origin, "frame")
    raise InputError(
        f"This {type(source).__name__} is not a table. Give a path, a data frame, a "
        "two-dimensional array, or a dict with equally many scores for each method."
    )


def _grid_of_frame(frame: Any, origin: str) -> Grid:
    if frame.ndim == 1:
        frame = frame.to_frame("score" if frame.name is None else frame.name)
    depth, index, dtypes = frame.columns.nlevels, frame.index, set(frame.dtypes.tolist())
    # An index that only numbers the rows, perhaps shuffled or repeated, names nothing.
    levels = 0 if index.names == [None] and index.dtype.kind == "i" else index.nlevels
    is_numbered = not levels and index.is_unique and set(map(str, dtypes)) <= {"float64"}
    levels = 1 if is_numbered else levels
    names = [(*[""] * (depth - 1), index.names[i]) for i in range(levels)]
    names += [name if depth > 1 else (name,) for name in frame.columns.tolist()]
    columns = [_array(index.get_level_values(i)) for i in range(levels)]
    if dtypes == {np.dtype(np.float64)}:
        columns += list(frame.to_numpy().T)
    else:
        columns += [_array(own) for _, own in frame.items()]
    header_names = tuple(map(_name, frame.columns.names))
    return grid_of_columns(names, columns, origin, index_columns=levels, header_names=header_names)


def _array(values: Any) -> NDArray[Any]:
    cells: NDArray[Any]
    if values.dtype.kind == "f":
        cells = values.to_numpy(f"f{getattr(values.dtype, 'itemsize', 8)}", na_value=np.nan)
    elif isinstance(values.dtype, np.dtype) and values.dtype.kind in "iu":
        cells = values.to_numpy()
    else:
        cells = np.where(np.asarray(values.isna()), "", values.array.astype(object))
    return cells


def grid_of_columns(
    names: Sequence[Sequence[object]], columns: Sequence[NDArray[Any]], origin: str, **known: Any
) -> Grid:
    """The grid of equally long arrays, each under the parts of its name."""
    if not columns or not len(columns[0]):
        raise InputError(f"{origin} is empty. It needs a row for each data set.")
    depth, rows = max(map(len, names)), len(columns[0])
    check_limit("columns", len(columns), origin)
    check_limit("cells", rows * len(columns), origin)
    book, codes = Codebook(), np.zeros((depth + rows, len(columns)), dtype=np.int32, order="F")
    numbers = np.full(codes.shape, np.nan, order="F")
    for j, (name, cells) in enumerate(zip(names, columns, strict=True)):
        for i, part in enumerate(name):
            codes[i, j] = book[_name(part)]
        if cells.dtype.kind == "f" and cells.itemsize < 8:
            # Widening 0.1 from single precision would add digits that break its ties.
            numbers[depth:, j] = cells.astype(str).astype(np.float64)
        elif cells.dtype.kind == "f" or (
            cells.dtype.kind in "iu" and max(int(cells.max()), -int(cells.min())) < LARGEST_EXACT
        ):
            numbers[depth:, j] = cells
        else:
            own = cells.tolist()
            codes[depth:, j] = book.codes(own if {*map(type, own)} == {str} else [*map(_text, own)])
    known.setdefault("form", "frame")
    lines = np.arange(1 - depth, rows + 1)
    return Grid(Texts(codes, list(book)), numbers, lines, origin, header_rows=depth, **known)


def _text(cell: object) -> str:
    is_float = isinstance(cell, float)
    return "" if cell is None else text_of(float(str(cell))) if is_float else str(cell)


def _name(name: object) -> str:
    return "" if name is None else text_of(name)
