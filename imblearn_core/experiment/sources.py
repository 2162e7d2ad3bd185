"""A study's data sets before they are loaded, so that a subset reads and downloads no others."""

import inspect
import os
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from imblearn_core.datasets import COLLECTIONS, Dataset, canonical_name, is_path, load_dataset
from imblearn_core.errors import InputError, reason

Folder = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Stored:
    """A data set that `load_dataset` finds."""

    name: str
    source: str | Path
    target: str | None = None
    nominal: Sequence[str] = ()
    ignore: Sequence[str] | None = None
    groups: str | None = None
    folds: str | None = None
    complete_rows: bool = False
    attributes: Mapping[str, str | float] = field(default_factory=dict)


@dataclass(frozen=True)
class Generated:
    """A data set that a function returns, as a `Dataset` or as ``(X, y)``."""

    name: str
    generator: Callable[..., Any]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    attributes: Mapping[str, str | float] = field(default_factory=dict)


Source = Dataset | Stored | Generated
SourceLike = Source | str | os.PathLike[str]


def expanded(items: Iterable[SourceLike], unless: Container[str] = ()) -> Iterator[SourceLike]:
    """The items, with each collection replaced by its sets, `unless` its name has another use."""
    for item in items:
        if isinstance(item, str) and item in COLLECTIONS and item not in unless:
            yield from COLLECTIONS[item]
        elif isinstance(item, Stored) and item.source in COLLECTIONS:
            yield from (replace(item, name=n, source=n) for n in COLLECTIONS[str(item.source)])
        else:
            yield item


def as_source(item: SourceLike) -> Source:
    if isinstance(item, Source):
        return item
    if is_path(item):
        return Stored(Path(item).stem, Path(item))
    return Stored(canonical_name(str(item)), str(item))


def load(source: Source, data: Folder, seed: int) -> Dataset:
    if isinstance(source, Dataset):
        return source
    if isinstance(source, Stored):
        found = load_dataset(
            source.source,
            data=data,
            target=source.target,
            nominal=source.nominal,
            ignore=source.ignore,
            groups=source.groups,
            folds=source.folds,
        )
        if source.complete_rows:
            found = found.complete_rows()
    else:
        found = _generate(source, seed)
    return replace(found, name=source.name, attributes={**found.attributes, **source.attributes})


def _generate(source: Generated, seed: int) -> Dataset:
    parameters = dict(source.parameters)
    if "random_state" in inspect.signature(source.generator).parameters:
        parameters.setdefault("random_state", seed)
    try:
        made = source.generator(**parameters)
    except Exception as error:
        raise InputError(f"{source.name}: its generator failed. {reason(error)}") from error
    if isinstance(made, Dataset):
        return made
    if not (isinstance(made, tuple) and len(made) == 2):
        raise InputError(f"{source.name}: its generator must return (X, y) or a Dataset.")
    return Dataset(source.name, *made)
