"""Run tasks on this machine or on a Dask cluster, and yield their outcomes as they come."""

import os
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from functools import cache
from importlib.util import find_spec
from threading import Thread
from typing import Any

from joblib import Parallel, delayed

from imblearn_core.errors import InputError, reason
from imblearn_core.experiment.fingerprint import own_code
from imblearn_core.experiment.task import Done, Task, run_task

_CRASHED = "the worker process died: a crash, or too little memory"


def run_here(tasks: Sequence[Task], jobs: int) -> Generator[Done, None, None]:
    waiting = deque(tasks)
    started: dict[int, Task] = {}

    def calls() -> Iterator[Any]:
        while waiting:
            task = waiting.popleft()
            started[id(task)] = task
            yield delayed(_run_tagged)(id(task), task, os.getpid())

    while waiting:
        try:
            for tag, done in _pool(jobs)(calls()):
                del started[tag]
                yield done
        except BrokenExecutor:
            # One dead worker takes the pool with it, and any unfinished cell may be the cause.
            while started:
                yield from map(_run_alone, started.popitem()[1].single_cells())


def _pool(jobs: int) -> Parallel:
    # Without max_nbytes, large arrays would reach users' estimators as read-only memory maps.
    return Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)


def _run_tagged(tag: int, task: Task, parent: int) -> tuple[int, Done]:
    _end_with(parent)
    return tag, run_task(task)


@cache
def _end_with(parent: int) -> None:
    """End this worker when its run ends: after `kill -9`, joblib's workers stay behind."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.getppid() == parent:  # not so with one job, where the run does the work itself
        Thread(target=watch, daemon=True).start()


def _run_alone(task: Task) -> Done:
    done: Done
    try:
        # With one job, joblib would run it in this process.
        [(_, done)] = _pool(2)([delayed(_run_tagged)(0, task, os.getpid())])
    except BrokenExecutor:
        return Done(task.failed(_CRASHED))
    return done


def run_on_cluster(tasks: Sequence[Task], address: str) -> Generator[Done, None, None]:
    """Each task carries its own data, so the scheduler can give a lost one to another worker."""
    with _connect(address) as client:
        from distributed import as_completed

        waiting = deque(tasks)
        started: dict[Any, Task] = {}
        finished = as_completed(loop=client.loop)
        while waiting or started:
            # Workers come and go. A short queue for each keeps the scheduler's memory small.
            room = 4 * sum(client.nthreads().values()) + 4
            while waiting and len(started) < room:
                task = waiting.popleft()
                future = client.submit(_run_checked, task, own_code(), pure=False)
                started[future] = task
                finished.add(future)
            for future in finished.next_batch():
                yield _collect(future, started.pop(future), waiting)


def _connect(address: str) -> Any:
    if find_spec("distributed") is None:
        raise InputError(
            "a scheduler needs the extra 'cluster'. "
            'In a clone of the project, run: pip install ".[cluster]"'
        )
    from distributed import Client

    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}. {reason(error)}") from error


def _run_checked(task: Task, code: str) -> Done:
    if code != own_code():
        raise ImportError("it has another version of imbstats. Install the same everywhere.")
    return run_task(task)


def _collect(future: Any, task: Task, waiting: deque[Task]) -> Done:
    from distributed import KilledWorker

    try:
        done: Done = future.result()
    except KilledWorker:
        if len(task.keys) == 1:
            return Done(task.failed(_CRASHED))
        waiting.extend(task.single_cells())
        return Done({})
    except CancelledError as error:
        raise ConnectionError("the connection to the Dask scheduler was lost") from error
    except Exception as error:
        # A cell's own errors come back as outcomes, so this one lies in the worker's setup.
        raise InputError(f"a worker cannot run the study. {reason(error)}") from error
    return done
