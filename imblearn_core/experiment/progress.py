"""Progress on standard error: a bar, the time left, and the name of a cell that takes long."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from threading import Event, Lock, Thread
from typing import Self

from tqdm import tqdm

from imblearn_core.experiment.plan import StudyCell
from imblearn_core.experiment.work import Done, Started

LONG_SECONDS = 5.0
_TICK_SECONDS = 0.25


class RunProgress:
    """Hears a run's events, from any thread, within a `with` block."""

    def __init__(self, to_do: Mapping[str, StudyCell], reused: int, shown: bool) -> None:
        self._open, self._total = dict(to_do), reused + len(to_do)
        self._left = Counter(cell.fold.data.name for cell in to_do.values())
        self._finished: Counter[str] = Counter()
        self._work: defaultdict[str, float] = defaultdict(float)
        self._running: dict[str, float] = {}
        self._long = LONG_SECONDS
        self._began = time.monotonic()
        self._lock, self._stop = Lock(), Event()
        self._ticker = Thread(target=self._tick, daemon=True)
        self._bar = tqdm(
            total=self._total,
            initial=reused,
            disable=not (shown and to_do),
            bar_format="{percentage:3.0f}%|{bar}| {n}/{total} cells, {elapsed} gone{postfix}",
            miniters=0,
            mininterval=0.2 if sys.stderr.isatty() else 10,
        )

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        if self._ticker.is_alive():
            self._ticker.join()
            self._show()
        self._bar.close()

    def hear(self, event: Started | Done) -> None:
        with self._lock:
            for key in event.ended if isinstance(event, Started) else event.outcomes:
                self._running.pop(key, None)
            if isinstance(event, Started):
                self._running |= dict.fromkeys(self._open.keys() & event.keys, time.monotonic())
                return
            for key in event.outcomes.keys() & self._open.keys():
                name = self._open.pop(key).fold.data.name
                self._left[name] -= 1
                self._finished[name] += 1
                self._work[name] += event.seconds / len(event.outcomes)

    def _tick(self) -> None:
        while not self._stop.wait(_TICK_SECONDS):
            self._show()

    def _show(self) -> None:
        with self._lock:
            self._name_the_longest()
            self._bar.set_postfix_str(f"{self._time_left()} left", refresh=False)
            self._bar.update(self._total - len(self._open) - self._bar.n)

    def _time_left(self) -> str:
        """Each data set's cells are taken to cost what its finished ones did."""
        work = sum(self._work.values())
        if not work:
            return "?"
        cost = {name: self._work[name] / count for name, count in self._finished.items()}
        usual = work / self._finished.total()
        to_come = sum(count * cost.get(name, usual) for name, count in self._left.items())
        return tqdm.format_interval((time.monotonic() - self._began) * to_come / work)

    def _name_the_longest(self) -> None:
        """Each time it must be twice as long, so that a study of slow cells prints few lines."""
        since = min(self._running.values(), default=time.monotonic())
        seconds = time.monotonic() - since
        if seconds >= self._long:
            self._long = 2 * seconds
            cells = [self._open[key] for key, start in self._running.items() if start == since]
            what = cells[0].describe(" or ".join(sorted(cell.classifier for cell in cells)))
            self._bar.write(f"Running for {seconds:.0f} s: {what}", file=sys.stderr)
