"""Which keywords shaped the result of the call that is under way."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import (
    Any,
)

from imbstats.errors import InputError
from imbstats.keywords.declaring import Keyword

_applied: ContextVar[set[str] | None] = ContextVar("applied", default=None)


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


def is_recording() -> bool:
    return _applied.get() is not None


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
