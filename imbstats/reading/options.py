"""The options that settle how a table is read."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from imbstats.errors import InputError, check_choice

Names = str | Sequence[str] | None


class ReadOptions(TypedDict, total=False):
    """Keywords of `read_results`, which describes them. Each is a flag of the same name."""

    sheet: Names
    transpose: bool
    layout: str | None
    encoding: str | None
    decimal: str | None
    pattern: str | None
    dataset_column: Names
    method_column: Names
    score_column: Names
    fold_column: Names
    repeat_column: Names
    ignore_column: Names
    keep: Names
    average_repeats: bool


def as_names(value: object) -> list[str]:
    """The names in an option that takes none, one or several.

    >>> as_names(None), as_names("a"), as_names(["a", 1])
    ([], ['a'], ['a', '1'])
    """
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    return [str(name) for name in value]


def check_options(options: ReadOptions) -> None:
    """Refuse unknown options, and values that they do not take."""
    for name in options:
        check_choice("option", name, list(ReadOptions.__annotations__))
    if layout := options.get("layout"):
        check_choice("--layout", layout, ["wide", "long"])
        if options.get("transpose"):
            raise InputError("--transpose is a layout of its own. Leave out --layout.")
    if options.get("decimal") not in (None, ".", ","):
        raise InputError("--decimal takes '.' or ','.")
