"""What is declared of a keyword, and how that is read from annotations."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

Names = str | Sequence[str] | None
_TYPE_WORDS = {
    bool: "bool", int: "int", float: "float", str: "str", Sequence: "list", Mapping: "dict"
}  # fmt: skip


class Help(NamedTuple):
    """What `--help` and `help()` say of a keyword."""

    text: str
    metavar: str = ""
    common: bool = False
    """Whether the short `-h` shows it."""
    serves: str = ""
    """For a keyword that can be idle, what it is for. It is refused unless `took_effect` runs."""


class Keyword(NamedTuple):
    """A declared keyword, as the command and the checks see it."""

    name: str
    help: Help
    types: frozenset[Any]
    """The members of its union, such as `str`, `bool` and `Sequence`."""
    choices: tuple[str, ...]
    default: Any = None

    @property
    def flag(self) -> str:
        return flag_of(self.name)

    @property
    def takes_several(self) -> bool:
        return not self.types.isdisjoint((Sequence, Mapping, tuple))

    def is_default(self, value: object) -> bool:
        if value is None or value is False:
            return True
        return isinstance(value, str | int | float) and value == self.default

    def type_in_words(self) -> str:
        """The type as numpydoc writes it."""
        words = [word for kind, word in _TYPE_WORDS.items() if kind in self.types]
        choices = f"{{{', '.join(map(repr, self.choices))}}}"
        return " or ".join([choices, *words] if self.choices else words)


def flag_of(keyword: str) -> str:
    return f"--{keyword.replace('_', '-')}"


def as_names(value: object) -> list[str]:
    """The names in a keyword that takes none, one or several.

    >>> as_names(None), as_names("a"), as_names(["a", 1])
    ([], ['a'], ['a', '1'])
    """
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    return [str(name) for name in value]


def choices_in(value: object) -> list[str]:
    """Several choices, which may be typed with commas and in any letter case."""
    return [choice.strip().lower() for entry in as_names(value) for choice in entry.split(",")]


def keywords_of(owner: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the keywords that a function, a TypedDict or a dataclass takes."""
    return {name: value for name, value in keywords.items() if name in owner.__annotations__}


def without_defaults(given: Mapping[str, Any], keywords: Mapping[str, Keyword]) -> dict[str, Any]:
    """Those of the declared keywords that were set to anything but their default."""
    return {k: v for k, v in given.items() if k in keywords and not keywords[k].is_default(v)}


@cache
def declared(owner: Any) -> dict[str, Keyword]:
    """The keywords of a TypedDict or a function, with those behind `**options: Unpack[...]`."""
    owner = inspect.unwrap(owner)
    defaults = getattr(owner, "__kwdefaults__", None) or {}
    found: dict[str, Keyword] = {}
    for name, hint in get_type_hints(owner, include_extras=True).items():
        first, *extras = get_args(hint) or (Any,)
        if is_typeddict(first):
            found |= {key: each for key, each in declared(first).items() if key not in found}
        elif get_origin(hint) is Annotated:
            members = _members(first)
            choices = tuple(dict.fromkeys(each for each in members if isinstance(each, str)))
            types = frozenset(members).difference(choices, [NoneType])
            found[name] = Keyword(name, extras[-1], types, choices, defaults.get(name))
    return found


def _members(hint: Any) -> list[Any]:
    """The plain types and the literal choices that a hint allows."""
    origin = get_origin(hint)
    inner = [member for each in get_args(hint) for member in _members(each)]
    if origin in (Union, UnionType, Literal):
        return inner
    return [hint] if origin is None else [origin, *inner]
