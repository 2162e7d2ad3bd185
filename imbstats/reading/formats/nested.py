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
Row = tuple[dict[str, Any], dict[Any, Any]]


def grids_of_json(text: str, origin: str) -> list[Grid]:
    """The tables in JSON, or in JSON lines."""
    try:
        try:
            content = json.loads(text)
        except ValueError:
            if not re.search(r"\}[ \t\r]*\n\s*\{", text):
                raise
            content = [json.loads(line) for line in text.splitlines() if line.strip()]
        return grids_of_nested(content, origin, "nested")
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{origin} is not valid JSON: {error}. Correct it there.") from None


def grids_of_nested(content: Any, origin: str, form: str) -> list[Grid]:
    """One table, or one for each outermost key if those hold different things."""
    if isinstance(content, Mapping):
        if all(_is_list(content.get(key)) for key in ("columns", "data")):
            return [_split_frame(content, origin)]
        if isinstance(content.get("schema"), Mapping) and "data" in content:  # pandas' "table"
            content = content["data"]
        elif form == "nested" and _are_parts(content):
            parts = {str(key): own for key, own in content.items() if _is_nested(own) and len(own)}
            return [
                replace(grid, headings=(key, *grid.headings))
                for key, own in parts.items()
                for grid in grids_of_nested(own, origin, form)
            ]
    elif all(_is_flat_list(row) and not any(map(_has_keys, row)) for row in content):
        if form == "nested":
            return [Grid.of_rows([list(map(_cell, row)) for row in content], None, origin)]
        content = dict(enumerate(zip_longest(*content)))
    return [_grid_of_keys(content, origin, form)]


def _grid_of_keys(content: Any, origin: str, form: str) -> Grid:
    if isinstance(content, Mapping) and content:
        sizes = {len(own) for own in content.values() if _is_list(own)}
        if form == "frame" and sizes:  # as in pandas, a single value holds for every row
            content = {k: v if _is_nested(v) else [v] * max(sizes) for k, v in content.items()}
        values = list(content.values())
        are_records = all(_is_list(own) and any(map(_has_keys, own[:1])) for own in values)
        if (
            all(map(_is_flat_list, values))
            and not are_records
            and (form == "frame" or len(sizes) == 1)
        ):
            if len(sizes) > 1:
                raise InputError(f"{origin} is not a table: its lists differ in length.")
            is_arrays = all(isinstance(own, np.ndarray) for own in values)
            columns = [
                own if isinstance(own, np.ndarray) and not np.ma.isMA(own) else _objects(own)
                for own in values
            ]
            names = [key if isinstance(key, tuple) else (key,) for key in content]
            return grid_of_columns(names, columns, origin, form="arrays" if is_arrays else form)
        if all(_has_keys(own) and _is_flat(own) for own in values) and (
            form == "frame" or _is_frame(content)
        ):
            # {column: {row: score}}, as in pandas
            return _grid([({"": key}, own) for key, own in _turned(content).items()], origin, form)
    return _grid(list(_rows(content, {})), origin, form)


def _is_frame(content: Mapping[Any, Any]) -> bool:
    """Whether JSON is as pandas writes it: rows under numbers or tuples, or tuples as columns."""
    keys = (next(iter(content)), next(iter(next(iter(content.values()))), ""))
    return keys[1].isdigit() or any(key.startswith("(") for key in keys)


def _turned(content: Mapping[Any, Any]) -> dict[Any, Any]:
    turned: dict[Any, dict[Any, Any]] = {}
    for outer, own in content.items():
        for inner, score in own.items():
            turned.setdefault(inner, {})[outer] = score
    return turned


def _rows(node: Any, path: dict[str, Any]) -> Iterator[Row]:
    """Each innermost dict, with the keys that lead to it."""
    level = f"level{sum(name.startswith('level') for name in path) + 1}"
    if hasattr(node, "iloc") and node.ndim == 2:
        node = node.to_dict()
    if _is_list(node):
        for i, item in enumerate(node):
            if _has_keys(item):
                yield from _record_rows(item, path)
            else:
                name = POSITION + "2" * (POSITION in path)
                yield from _rows(item, path | {name: i})
    elif not _has_keys(node):
        yield path, {"score": node}
    elif _is_flat(node) or not all(_is_nested(own) or own is None for _, own in node.items()):
        yield from _record_rows(node, path)
    else:
        for key, own in node.items():
            if own is not None:
                yield from _rows(own, path | {level: key})


def _record_rows(record: Any, path: dict[str, Any]) -> Iterator[Row]:
    """A record is one row with dotted names, or a row for each record in its one list of them."""
    cells = dict(_flattened(record))
    lists = [key for key, own in cells.items() if _is_list(own) and len(own) and _has_keys(own[0])]
    texts = {key: own for key, own in cells.items() if isinstance(own, str)}
    if len(lists) == 1:
        yield from ((at, texts | own) for at, own in _rows(cells[lists[0]], path))
    else:
        yield path, cells


def _flattened(record: Any, prefix: str = "") -> Iterator[tuple[Any, Any]]:
    for key, own in record.items():
        if _has_keys(own):
            yield from _flattened(own, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}" if prefix else key, own


def _grid(rows: Sequence[Row], origin: str, form: str) -> Grid:
    levels = list(dict.fromkeys(name for path, _ in rows for name in path))
    keys = list(dict.fromkeys(key for _, cells in rows for key in cells))
    columns = [_objects([path.get(name) for path, _ in rows]) for name in levels]
    columns += [_objects([cells.get(key) for _, cells in rows]) for key in keys]
    names = [key if isinstance(key, tuple) else (key,) for key in (*levels, *keys)]
    return grid_of_columns(names, columns, origin, form=form, index_columns=len(levels))


def _split_frame(content: Mapping[str, Any], origin: str) -> Grid:
    """The grid of pandas' orient="split"."""
    index = [own if _is_list(own) else [own] for own in content.get("index") or []]
    names = [own if _is_list(own) else [own] for own in content["columns"]]
    try:
        columns = [*zip(*index, strict=True), *zip(*content["data"], strict=True)]
        depth = len(columns) - len(names)
        if depth != len(index[0] if index else []) or len(set(map(len, columns))) > 1:
            raise ValueError
    except (ValueError, TypeError):
        raise InputError(f"{origin}: its index, columns and data differ in length.") from None
    arrays = list(map(_objects, columns))
    return grid_of_columns([[""]] * depth + names, arrays, origin, index_columns=depth)


def _are_parts(content: Mapping[Any, Any]) -> bool:
    """Whether the outermost keys are sections, such as results beside a configuration."""
    shapes = [_shape(own) for own in list(content.values())[:50] if own is not None]
    depths = {depth for depth, _ in shapes}
    if max(depths, default=0) < 2:
        return False
    keys = [own for _, own in shapes]
    return len(depths) > 1 or len(content) == 1 or all(not a & b for a, b in combinations(keys, 2))


def _shape(node: Any) -> tuple[int, set[Any]]:
    """How deep a node goes, and its innermost keys."""
    if not _is_nested(node) or not len(node):
        return 0, set()
    if _is_flat_list(node):
        return 1, {POSITION}
    inner = [
        _shape(own)
        for own in ([own for _, own in node.items()] if _has_keys(node) else node[:1])[:20]
    ]
    depth, keys = max(inner, key=lambda shape: shape[0])
    return depth + 1, keys or set(dict(node.items()) if _has_keys(node) else ())


def _objects(cells: Any) -> Any:
    own = cells.tolist() if isinstance(cells, np.ndarray) else list(cells)
    if all(isinstance(cell, float) for cell in own):
        return np.array(own)
    return np.fromiter(own, object, len(own))


def _cell(value: object) -> str:
    return "" if value is None else str(value)


def _has_keys(node: Any) -> bool:
    return isinstance(node, Mapping) or hasattr(node, "iloc")


def _is_list(node: Any) -> bool:
    return isinstance(node, list | tuple | range) or (
        isinstance(node, np.ndarray) and node.ndim > 0
    )


def _is_nested(node: Any) -> bool:
    return _has_keys(node) or _is_list(node)


def _is_flat(node: Any) -> bool:
    return not any(_is_nested(own) for _, own in node.items())


def _is_flat_list(node: Any) -> bool:
    return _is_list(node) and not any(map(_is_list, node[:1]))
