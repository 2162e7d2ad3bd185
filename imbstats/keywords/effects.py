"""Which keywords shaped the result of the call that is under way."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from imbstats.errors import InputError
from imbstats.keywords.declaring import Keyword, without_defaults

_applied: ContextVar[set[str] | None] = ContextVar("applied", default=None)


def took_effect(*names: str) -> None:
    """Record that these keywords shape the result of the public call that is under way."""
    if (applied := _applied.get()) is not None:
        applied.update(names)


@contextmanager
def recording_effects() -> Iterator[None]:
    """Start a fresh record of effects. No public call inside refuses a keyword: the caller may."""
    token = _applied.set(set())
    try:
        yield
    finally:
        _applied.reset(token)


def is_recording() -> bool:
    return _applied.get() is not None


def refuse_idle(given: Mapping[str, Any], keywords: Mapping[str, Keyword]) -> None:
    """A keyword that was dropped in silence would pass for one that shaped the result."""
    for name in without_defaults(given, keywords):
        keyword = keywords[name]
        if keyword.help.serves and name not in (_applied.get() or ()):
            raise InputError(
                f"{keyword.flag} has no effect here: it serves {keyword.help.serves}. Leave it out."
            )
