"""JSON, dicts and lists, to grids. Every depth becomes a column of names."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest
from typing import Any

import numpy as np

from imbstats.errors import InputError
from imbstats.reading.formats.frames import grid_of_columns
from imbstats.reading.formats.grid import Grid

POSITION = "position"
# The keys that lead to a record, and its cells.
Row = tuple[dict[str, Any], dict[Any, Any]]


def grids_of_json(text: str, origin: str) -> list[Grid]:
    """The tables in JSON, or in JSON lines."""
    is_lines = re.match(r"\s*\{.*\}\s*\n\s*\{", text)
    try:
        content = json.loads(re.sub(r"\}(?=\s*\n\s*\{)", "},", f"[{text}]") if is_lines else text)
        return _sections(content, origin)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{origin} is not valid JSON: {error}. Correct it there.") from None


def _sections(content: Any, origin: str) -> list[Grid]:
    """One table, or one for each outermost key if those hold different things."""
    if _has_keys(content) and _has_keys(content.get("schema")) and "data" in content:
        content = content["data"]  # pandas' orient="table"
    if not _has_keys(content) or _is_split(content) or not _are_sections(content):
        return [grid_of_nested(content, origin, "nested")]
    return [
        replace(grid, headings=(key, *grid.headings))
        for key, section in content.items()
        if _is_nested(section) and section
        for grid in _sections(section, origin)
    ]


def grid_of_nested(content: Any, origin: str, form: str) -> Grid:
    """The table in a dict or a list. In a 'frame', a dict's keys are columns, as in pandas."""
    if _is_matrix(content):
        if form == "nested" or any(isinstance(cell, str) for row in content[:1] for cell in row):
            texts = [["" if cell is None else str(cell) for cell in row] for row in content]
            return Grid.of(texts, range(1, len(texts) + 1), origin)
        content = dict(enumerate(zip_longest(*content)))
    if _is_split(content):
        index = [row if _is_list(row) else [row] for row in content.get("index") or []]
        names = [*zip_longest(*index)]
        columns = [*names, *zip_longest(*filter(_is_list, content["data"]))]
        header = [*[""] * len(names), *content["columns"]]
        return grid_of_columns(header, columns, origin, index_columns=len(names))
    values = list(content.values()) if _has_keys(content) else []
    sizes = {len(value) for value in values if _is_list(value)}
    if form == "frame" and sizes:  # a single value holds for every row
        values = [value if _is_nested(value) else [value] * max(sizes) for value in values]
    is_columns = all(map(_is_flat_list, values)) and (form == "frame" or len(sizes) == 1)
    if values and is_columns and not all(any(map(_has_keys, value[:1])) for value in values):
        is_arrays = all(isinstance(value, np.ndarray) for value in values)
        return grid_of_columns(list(content), values, origin, "arrays" if is_arrays else form)
    if values and all(map(_is_flat_dict, values)) and (form == "frame" or _is_frame(content)):
        rows = list(dict.fromkeys(key for value in values for key, _ in value.items()))
        cells = [list(map(dict(value.items()).get, rows)) for value in values]
        return grid_of_columns(["", *content], [rows, *cells], origin, form, index_columns=1)
    return _grid_of_rows(list(_rows(content, {})), origin, form)


def _grid_of_rows(rows: Sequence[Row], origin: str, form: str) -> Grid:
    levels = list(dict.fromkeys(name for path, _ in rows for name in path))
    keys = list(dict.fromkeys(key for _, cells in rows for key in cells))
    columns = [[path.get(name) for path, _ in rows] for name in levels]
    columns += [[cells.get(key) for _, cells in rows] for key in keys]
    return grid_of_columns(levels + keys, columns, origin, form, index_columns=len(levels))


def _rows(node: Any, path: dict[str, Any]) -> Iterator[Row]:
    """Each innermost dict, with the keys that lead to it."""
    if hasattr(node, "iloc") and node.ndim == 2:
        has_names = any(dtype.kind not in "fiub" for dtype in node.dtypes)
        is_numbering = node.index.names == [None] and node.index.dtype.kind == "i"
        node = (
            node.reset_index(drop=is_numbering).to_dict("records") if has_names else node.to_dict()
        )
    if _is_list(node):
        name = f"{POSITION}2" if POSITION in path else POSITION
        for i, item in enumerate(node):
            yield from _record(item, path) if _has_keys(item) else _rows(item, path | {name: i})
    elif not _has_keys(node):
        yield path, {"score": node}
    elif (inner := [(key, child) for key, child in node.items() if child is not None]) and all(
        _is_nested(child) for _, child in inner
    ):
        level = f"level{sum(name.startswith('level') for name in path) + 1}"
        for key, child in inner:
            yield from _rows(child, path | {level: key})
    else:
        yield from _record(node, path)


def _record(record: Any, path: dict[str, Any]) -> Iterator[Row]:
    """A record is one row with dotted names, or a row for each record in its one list of them."""
    cells = dict(_flattened(record))
    lists = [cell for cell in cells.values() if _is_list(cell) and any(map(_has_keys, cell[:1]))]
    if len(lists) == 1:
        texts = {key: cell for key, cell in cells.items() if isinstance(cell, str)}
        yield from ((at, texts | inner) for at, inner in _rows(lists[0], path))
    else:
        yield path, cells


def _flattened(record: Any, prefix: str = "") -> Iterator[tuple[Any, Any]]:
    for key, child in record.items():
        if _has_keys(child):
            yield from _flattened(child, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}" if prefix else key, child


def _are_sections(content: Mapping[Any, Any]) -> bool:
    """Whether the outermost keys hold different things, such as results and a configuration."""
    shapes = [_shape(child) for child in list(content.values())[:50] if child is not None]
    depths = {depth for depth, _ in shapes}
    are_apart = all(a.isdisjoint(b) for (_, a), (_, b) in combinations(shapes, 2))
    return max(depths, default=0) > 1 and (len(depths) > 1 or are_apart)


def _shape(node: Any) -> tuple[int, set[Any]]:
    """How deep JSON goes, and its innermost keys."""
    if not _is_nested(node) or not node:
        return 0, set()
    if _is_flat_list(node):
        return 1, {POSITION}
    children = list(node.values())[:20] if _has_keys(node) else node[:1]
    depth, keys = max(map(_shape, children), key=lambda shape: shape[0])
    return depth + 1, keys or set(node if _has_keys(node) else ())


def _is_frame(content: Mapping[Any, Any]) -> bool:
    """Whether JSON is as pandas writes it: rows under numbers or tuples, or tuples as columns."""
    column, row = next(iter(content)), next(iter(next(iter(content.values()))), "")
    return bool(row.isdigit() or row.startswith("(") or column.startswith("("))


def _is_split(node: Any) -> bool:
    """Whether a dict is as pandas writes it with orient="split"."""
    return _has_keys(node) and _is_list(node.get("columns")) and _is_list(node.get("data"))


def _is_matrix(node: Any) -> bool:
    return _is_list(node) and all(_is_flat_list(r) and not any(map(_has_keys, r)) for r in node)


def _has_keys(node: Any) -> bool:
    return isinstance(node, Mapping) or hasattr(node, "iloc")


def _is_list(node: Any) -> bool:
    return isinstance(node, list | tuple | range | np.ndarray) and getattr(node, "ndim", 1) > 0


def _is_nested(node: Any) -> bool:
    return _has_keys(node) or _is_list(node)


def _is_flat_dict(node: Any) -> bool:
    return _has_keys(node) and not any(_is_nested(child) for _, child in node.items())


def _is_flat_list(node: Any) -> bool:
    return _is_list(node) and not any(map(_is_list, node[:1]))
