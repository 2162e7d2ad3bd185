"""Lets long loops report their steps without printing: whoever calls decides what to show."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Watcher = Callable[[Sequence[Any], str], Iterable[Any]]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def tracked[Step](steps: Sequence[Step], label: str) -> Iterable[Step]:
    """The same steps, passed through the current watcher if there is one."""
    watcher = _watcher.get()
    return steps if watcher is None else watcher(steps, label)


@contextmanager
def watched_by(watcher: Watcher | None) -> Iterator[None]:
    """Pass every tracked loop inside the block through `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
