"""Keywords, declared once as `Annotated[type, Help(...)]`.

The command's flags, the docstrings and the checks on what a caller passes all come from there.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, wraps
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    ParamSpec,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from imbstats.errors import InputError, check_choice, unknown_name

Names = str | Sequence[str] | None
Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

_FLAG = re.compile(
    r"(?<![\w'-])--(?P<name>[a-z][a-z-]*[a-z]|x)(?: (?P<value>'[^']*'|[^\s,;:)]*\w))?"
)
_TYPE_WORDS = {
    bool: "bool", int: "int", float: "float", str: "str", Sequence: "list", Mapping: "dict"
}  # fmt: skip
_applied: ContextVar[set[str] | None] = ContextVar("applied", default=None)


@dataclass(frozen=True)
class Help:
    """What `--help` and `help()` say of a keyword."""

    text: str
    metavar: str = ""
    common: bool = False
    """Whether the short `-h` shows it."""
    serves: str = ""
    """For a keyword that can be idle, what it is for. It is refused unless `took_effect` runs."""


@dataclass(frozen=True)
class Keyword:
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


@cache
def declared(owner: Any) -> dict[str, Keyword]:
    """The keywords of a TypedDict or a function, with those behind `**options: Unpack[...]`."""
    owner = inspect.unwrap(owner)
    defaults = getattr(owner, "__kwdefaults__", None) or {}
    found: dict[str, Keyword] = {}
    for name, hint in get_type_hints(owner, include_extras=True).items():
        first, *extras = get_args(hint) or [None]
        if is_typeddict(first):
            found |= {key: each for key, each in declared(first).items() if key not in found}
        elif get_origin(hint) is Annotated or is_typeddict(owner):
            if get_origin(hint) is not Annotated:
                first, extras = hint, [Help(name)]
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


def took_effect(*names: str) -> None:
    """Record that these keywords shape the result of the public call that is under way."""
    if (applied := _applied.get()) is not None:
        applied.update(names)


@contextmanager
def own_effects() -> Iterator[None]:
    """A record of effects of its own. No public call inside refuses a keyword: the caller may."""
    token = _applied.set(set())
    try:
        yield
    finally:
        _applied.reset(token)


def arguments_of(function: Callable[..., Any], /, *arguments: Any, **given: Any) -> dict[str, Any]:
    """The `locals()` with which a call of this function would start."""
    bound = inspect.signature(function).bind(*arguments, **given)
    bound.apply_defaults()
    return bound.arguments


def with_keywords_of(
    model: Callable[Parameters, Any],
) -> Callable[[Callable[[Mapping[str, Any]], Returned]], Callable[Parameters, Returned]]:
    """Give a function the signature of another. It receives that one's `locals()`."""

    def decorate(body: Callable[[Mapping[str, Any]], Returned]) -> Callable[Parameters, Returned]:
        @wraps(body)
        def function(*arguments: Any, **given: Any) -> Returned:
            return body(arguments_of(model, *arguments, **given))

        del function.__wrapped__
        own = inspect.unwrap(model)
        function.__signature__ = inspect.signature(own)  # type: ignore[attr-defined]
        function.__kwdefaults__ = own.__kwdefaults__  # type: ignore[attr-defined]
        function.__annotations__ = own.__annotations__ | {"return": body.__annotations__["return"]}
        return function

    return decorate


def public(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Make a function check its keywords, refuse idle ones, document them and name them in errors.

    Messages are written with flags. Here they are turned into keywords for callers in Python.
    """

    @wraps(function)
    def checked(*arguments: Parameters.args, **given: Parameters.kwargs) -> Returned:
        token = _applied.set(set()) if _applied.get() is None else None
        try:
            _check(given, keywords, signature.parameters)
            result = function(*arguments, **given)
            if token:
                refuse_idle(given, keywords)
        except InputError as error:
            error.args = (error.python_message or in_keywords(error.message, keywords),)
            raise
        finally:
            if token:
                _applied.reset(token)
        return result

    keywords, signature = declared(function), _plain_signature(function)
    checked.__signature__ = signature  # type: ignore[attr-defined]
    checked.__doc__ = _documented(inspect.getdoc(function) or "", keywords.values())
    return checked


def refuse_idle(given: Mapping[str, Any], keywords: Mapping[str, Keyword]) -> None:
    """A keyword that was dropped in silence would pass for one that shaped the result."""
    for name, value in given.items():
        keyword = keywords.get(name)
        if not keyword or not keyword.help.serves or name in (_applied.get() or ()):
            continue
        if value is not False and value is not None and value != keyword.default:
            raise InputError(
                f"{keyword.flag} has no effect here: it serves {keyword.help.serves}. Leave it out."
            )


def _check(given: Mapping[str, Any], keywords: Mapping[str, Keyword], own: Iterable[str]) -> None:
    for name, value in given.items():
        if (keyword := keywords.get(name)) is None:
            if name not in own or name == "options":
                raise unknown_name("keyword", name, keywords)
        elif keyword.choices and keyword.types <= {Sequence}:
            for choice in choices_in(value) if keyword.takes_several else as_names(value):
                check_choice(keyword.flag, choice, keyword.choices)


def in_keywords(message: str, keywords: Mapping[str, Keyword]) -> str:
    """A message about flags, as a caller in Python would type them.

    >>> in_keywords("Use --p-method 'keel', or --test-fraction 0.3 as --folds says.", {})
    "Use p_method='keel', or test_fraction=0.3 as folds says."
    """

    def spelled(match: re.Match[str]) -> str:
        name, value = match["name"].replace("-", "_"), match["value"] or ""
        keyword = keywords.get(name)
        is_choice = keyword is not None and value in (*keyword.choices, "metric")
        if re.fullmatch(r"'.*'|-?[\d.]+|[A-Z_]+", value):
            return f"{name}={value}"
        if is_choice or "=" in value:
            return f"{name}={value!r}"
        is_switch = keyword is not None and bool in keyword.types
        return f"{name}{'=True' * is_switch} {value}".rstrip()

    return _FLAG.sub(spelled, message)


def _plain_signature(function: Callable[..., Any]) -> inspect.Signature:
    """The signature without its long annotations, whose gist goes to the docstring."""
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return signature.replace(parameters=parameters, return_annotation=signature.empty)


def _documented(docstring: str, keywords: Iterable[Keyword]) -> str:
    """The docstring with an entry for each keyword, before its examples."""
    head, title, examples = docstring.partition("\n\nExamples\n")
    lines = [head if "Parameters\n---" in head else f"{head}\n\nParameters\n----------"]
    for keyword in keywords:
        text = in_keywords(keyword.help.text, {})
        lines.append(f"{keyword.name} : {keyword.type_in_words()}")
        lines.append(f"    {text[:1].upper()}{text[1:]}.")
    return "\n".join(lines) + title + examples
