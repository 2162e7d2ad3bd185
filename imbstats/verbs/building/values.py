"""A value in TOML as a keyword takes it. The command line has argparse for this."""

from collections.abc import Mapping
from typing import Any

from imbstats.errors import InputError, check_choice
from imbstats.keywords import Keyword, choices_in

TYPE_WORDS = {
    bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"
}  # fmt: skip


def checked(value: Any, keyword: Keyword) -> Any:
    """The value, with a number as text where it can only be a name."""
    if isinstance(value, list) and keyword.takes_several:
        return [_single(each, keyword, is_entry=True) for each in value]
    if isinstance(value, dict) and Mapping in keyword.types:
        return {name: _entry(name, each, keyword) for name, each in value.items()}
    return _single(value, keyword)


def is_choice_elsewhere(value: Any, keyword: Keyword, others: list[Keyword]) -> bool:
    """Whether the value suits only another verb's keyword of this name, as a `kind` may."""
    if not keyword.choices or not isinstance(value, str) or value.lower() in keyword.choices:
        return False
    return str not in keyword.types and any(value in other.choices for other in others)


def _entry(name: str, value: Any, keyword: Keyword) -> Any:
    if isinstance(value, dict) and value:
        raise InputError(f'A name with a dot needs quotes, as in "{name}.{next(iter(value))}".')
    if Any in keyword.types:
        return value
    return _single(value, keyword, is_entry=True)


def _single(value: Any, keyword: Keyword, is_entry: bool = False) -> Any:
    kind, types = type(value), keyword.types
    if kind is str and keyword.choices and str not in types:
        for choice in choices_in(value) if keyword.takes_several else [value]:
            check_choice("value", choice, keyword.choices)
        return value
    if kind in TYPE_WORDS and kind in types and not (is_entry and kind is bool):
        return value
    if kind is int and float in types:
        return float(value)
    if kind in (int, float) and str in types:
        return str(value)
    raise InputError(f"It takes {_expected(keyword)}.")


def _expected(keyword: Keyword) -> str:
    words = [f'"{choice}"' for choice in keyword.choices]
    words += [word for kind, word in TYPE_WORDS.items() if kind in keyword.types]
    if keyword.takes_several:
        words.append("a list of such")
    if Mapping in keyword.types:
        words.append("a table")
    return ", or ".join(words)
