"""Time that leaves out compiling, which happens once and is no part of a method's cost."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import event


class Stopwatch(event.Listener):
    """Counts seconds while numba is not compiling. It tells `on_change` when it stops and goes."""

    def __init__(self, on_change: Callable[[Stopwatch], None] = lambda watch: None) -> None:
        self._on_change = on_change
        self._counted, self._since, self._stops = 0.0, 0.0, 1

    @property
    def is_running(self) -> bool:
        return self._stops == 0

    @property
    def seconds(self) -> float:
        return self._counted + (time.perf_counter() - self._since if self.is_running else 0.0)

    @contextmanager
    def running(self) -> Iterator[Stopwatch]:
        with event.install_listener("numba:compiler_lock", self):
            self._add_stops(-1)
            try:
                yield self
            finally:
                self._add_stops(1)

    def on_start(self, _: Any) -> None:
        self._add_stops(1)

    def on_end(self, _: Any) -> None:
        self._add_stops(-1)

    def _add_stops(self, count: int) -> None:
        was_running = self.is_running
        self._counted, self._since = self.seconds, time.perf_counter()
        self._stops += count
        if self.is_running != was_running:
            self._on_change(self)
