"""`sampling_strategy`, as imbalanced-learn defines it: which classes change, and to what size."""

from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from imblearn_core.rows import Rows

type Strategy = str | float | Mapping[Any, int] | list[Any] | Callable[[Any], Any]

# These are imbalanced-learn's words: its ensembles ask a sampler which kind it is.
OVER, UNDER, CLEAN = "over-sampling", "under-sampling", "clean-sampling"


def check_strategy(strategy: Any, kind: str) -> None:
    """Refuse a strategy that this kind of sampler cannot follow on any data."""
    names = ["auto", "minority" if kind == OVER else "majority"]
    names += ["not minority", "not majority", "all"]
    if isinstance(strategy, str):
        valid = strategy in names
    elif kind == CLEAN:
        valid = isinstance(strategy, list) or callable(strategy)
    elif isinstance(strategy, Real):
        valid = 0 < float(strategy) <= 1
    else:
        valid = isinstance(strategy, Mapping) or callable(strategy)
    if not valid:
        other = "a list of classes" if kind == CLEAN else "a ratio in (0, 1], a dict of class sizes"
        raise ValueError(
            f"sampling_strategy must be {', '.join(map(repr, names))}, {other} or a function of "
            f"y; got {strategy!r}."
        )


def shortfalls(rows: Rows, strategy: Strategy = "auto") -> list[tuple[int, int]]:
    """List the classes that are to grow, with the number of rows that each lacks."""
    sizes = _sizes(rows, strategy, OVER).items()
    return [
        (code, size - int(rows.counts[code])) for code, size in sizes if size > rows.counts[code]
    ]


def quotas(rows: Rows, strategy: Strategy) -> dict[int, int]:
    """Give the classes that are to shrink, with the number of rows that each keeps."""
    return _sizes(rows, strategy, UNDER)


def cleanable(rows: Rows, strategy: Strategy) -> list[int]:
    """List the classes from which cleaning may remove rows."""
    chosen = strategy(rows.labels[rows.y]) if callable(strategy) else strategy
    if isinstance(chosen, str):
        return _named(rows, chosen, CLEAN)
    return sorted(_code(rows, label) for label in chosen)  # type: ignore[union-attr]


def _sizes(rows: Rows, strategy: Strategy, kind: str) -> dict[int, int]:
    chosen: Any = strategy(rows.labels[rows.y]) if callable(strategy) else strategy
    if isinstance(chosen, Mapping):
        return dict(sorted(_given_size(rows, *item, kind) for item in chosen.items()))
    ratio, name = (1, chosen) if isinstance(chosen, str) else (chosen, "auto")
    if not isinstance(chosen, str) and len(rows.present) > 2:
        raise ValueError(
            f"sampling_strategy={chosen!r} is a ratio of two classes, and y has "
            f"{len(rows.present)}. Give a dict of class sizes, or use it in OneVsOne or OneVsAll."
        )
    counts, codes = rows.counts, _named(rows, name, kind)
    if kind == OVER:
        return {code: int(counts.max() * ratio) for code in codes}
    return {code: int(min(counts[rows.smallest] / ratio, counts[code])) for code in codes}


def _named(rows: Rows, name: str, kind: str) -> list[int]:
    if name == "auto":
        name = "not majority" if kind == OVER else "not minority"
    named = rows.smallest if name.endswith("minority") else int(np.argmax(rows.counts))
    if name in ("minority", "majority"):
        return [named]
    return [code for code in rows.present.tolist() if name == "all" or code != named]


def _given_size(rows: Rows, label: Any, size: Any, kind: str) -> tuple[int, int]:
    code = _code(rows, label)
    count = rows.counts[code]
    least, most = (count, np.inf) if kind == OVER else (0, count)
    if not isinstance(size, Integral) or not least <= int(size) <= most:
        raise ValueError(
            f"sampling_strategy asks for {size!r} rows of class {label!r}, which has {count}. "
            f"Give a whole number of {f'at least {count}' if kind == OVER else f'0 to {count}'}."
        )
    return code, int(size)


def _code(rows: Rows, label: Any) -> int:
    codes = dict(zip(rows.labels[rows.present].tolist(), rows.present.tolist(), strict=True))
    if label not in codes:
        raise ValueError(f"sampling_strategy names the class {label!r}; y has {list(codes)}.")
    return int(codes[label])
