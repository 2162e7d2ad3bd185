"""Public functions, which check and document their keywords."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import wraps
from numbers import Real
from typing import Any

from imbstats.errors import InputError, check_choice, in_keywords, unknown_name
from imbstats.keywords.declaring import Keyword, as_names, choices_in, declared
from imbstats.keywords.effects import is_recording, recording_effects, refuse_idle

_SCALARS: dict[Any, str] = {bool: "True or False", int: "a whole number", float: "a number"}


def arguments_of(function: Callable[..., Any], /, *arguments: Any, **given: Any) -> dict[str, Any]:
    """The `locals()` with which a call of this function would start."""
    bound = inspect.signature(function).bind(*arguments, **given)
    bound.apply_defaults()
    return bound.arguments


def with_keywords_of[**Parameters, Returned](
    model: Callable[Parameters, Any],
) -> Callable[[Callable[[Mapping[str, Any]], Returned]], Callable[Parameters, Returned]]:
    """Give a function the signature of another. It receives that one's `locals()`."""

    def decorate(body: Callable[[Mapping[str, Any]], Returned]) -> Callable[Parameters, Returned]:
        @wraps(body)
        def function(*arguments: Any, **given: Any) -> Returned:
            return body(arguments_of(model, *arguments, **given))

        del function.__wrapped__
        original = inspect.unwrap(model)
        function.__signature__ = inspect.signature(original)  # type: ignore[attr-defined]
        function.__kwdefaults__ = original.__kwdefaults__  # type: ignore[attr-defined]
        function.__annotations__ = original.__annotations__ | {
            "return": body.__annotations__["return"]
        }
        return function

    return decorate


def public[**Parameters, Returned](
    function: Callable[Parameters, Returned],
) -> Callable[Parameters, Returned]:
    """Make a function check its keywords, refuse idle ones, document them and name them in errors.

    Messages are written with flags. Knowing the keywords lets them be spelled as Python takes them.
    """

    @wraps(function)
    def checked(*arguments: Parameters.args, **given: Parameters.kwargs) -> Returned:
        is_outermost = not is_recording()
        try:
            _check(given, keywords, signature.parameters)
            with recording_effects() if is_outermost else nullcontext():
                result = function(*arguments, **given)
                if is_outermost:
                    refuse_idle(given, keywords)
        except InputError as error:
            error.args = (error.python_message or in_keywords(error.message, keywords),)
            raise
        return result

    keywords, signature = declared(function), _plain_signature(function)
    checked.__signature__ = signature  # type: ignore[attr-defined]
    checked.__doc__ = _documented(inspect.getdoc(function) or "", keywords)
    return checked


def _check(
    given: dict[str, Any], keywords: Mapping[str, Keyword], parameters: Iterable[str]
) -> None:
    """Refuse what the declarations rule out, and put numbers in the declared type."""
    for name, value in given.items():
        if (keyword := keywords.get(name)) is None:
            if name not in parameters or name == "options":
                raise unknown_name("keyword", name, keywords)
        elif keyword.choices and keyword.types <= {Sequence}:
            for choice in choices_in(value) if keyword.takes_several else as_names(value):
                check_choice(keyword.flag, choice, keyword.choices)
        else:
            given[name] = _as_declared(value, keyword)


def _as_declared(value: Any, keyword: Keyword) -> Any:
    if getattr(value, "shape", None) == ():  # one of numpy's scalars
        value = value.item()
    kind: Any = next((kind for kind in _SCALARS if keyword.types == {kind}), None)
    if kind not in _SCALARS:
        return value
    if value is None and (keyword.default is None or kind is bool):
        return value
    is_number = isinstance(value, Real) and (kind is bool or not isinstance(value, bool))
    with suppress(ValueError, OverflowError):
        if is_number and (kind is float or kind(value) == value):
            return kind(value)
    message = f"takes {_SCALARS[kind]}, not {value!r}."
    raise InputError(f"{keyword.flag} {message}", python_message=f"{keyword.name} {message}")


def _plain_signature(function: Callable[..., Any]) -> inspect.Signature:
    """The signature without its long annotations, whose gist goes to the docstring."""
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return signature.replace(parameters=parameters, return_annotation=signature.empty)


def _documented(docstring: str, keywords: Mapping[str, Keyword]) -> str:
    """The docstring with an entry for each keyword, before its examples."""
    head, title, examples = docstring.partition("\n\nExamples\n")
    lines = [head if "Parameters\n---" in head else f"{head}\n\nParameters\n----------"]
    for keyword in keywords.values():
        text = in_keywords(keyword.help.text, keywords)
        lines.append(f"{keyword.name} : {keyword.type_in_words()}")
        lines.append(f"    {text[:1].upper()}{text[1:]}.")
    return "\n".join(lines) + title + examples
