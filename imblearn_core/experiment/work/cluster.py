"""Run tasks on a Dask cluster.

Each thread of a Dask worker hands its tasks to a process of its own. A cell that crashes or hangs
then costs that process, and neither the worker nor the other cells on it.
"""

import threading
import uuid
from collections import deque
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

lazy from distributed import Client, KilledWorker, as_completed, get_worker

from imblearn_core.errors import InputError, reason
from imblearn_core.experiment.code import UserModules, package_digest
from imblearn_core.experiment.work.process import WorkerProcess, after_death, pack
from imblearn_core.experiment.work.task import Done, Event, Failure, Listener, Started, Task

_LOST = "the Dask workers that ran it died, also when it ran alone"
# On a Dask worker: by thread, the run that it serves and its process.
_processes: dict[int, tuple[str, WorkerProcess]] = {}


def run_on_cluster(
    tasks: Sequence[Task], modules: UserModules, address: str, tell: Listener
) -> None:
    """`tell` hears of what is done in this thread, and of what has started in another."""
    with _connect(address) as client:
        run = _ClusterRun(client, modules, tell)
        client.subscribe_topic(run.name, lambda event: tell(Started(*event[1])))
        try:
            # Dask blames all that a dead worker held, so only a cell that ran alone can be guilty.
            for suspect in run.work_off(tasks):
                for single in suspect.single_cells():
                    if run.work_off([single]):
                        tell(Done(dict.fromkeys(single.keys, Failure(_LOST))))
        finally:
            with suppress(OSError):
                if client.status == "running":
                    client.run(_end_processes, run.name, on_error="ignore")


class _ClusterRun:
    def __init__(self, client: Any, modules: UserModules, tell: Listener) -> None:
        self.name = f"imbstats-{uuid.uuid4().hex}"
        self._client, self._modules, self._tell = client, modules, tell

    def work_off(self, tasks: Sequence[Task]) -> list[Task]:
        """Run tasks, and return those that Dask gave up on because their workers died."""
        waiting, lost = deque(tasks), []
        started: dict[Any, Task] = {}
        finished = as_completed(loop=self._client.loop)
        while waiting or started:
            # Workers come and go. A short queue for each keeps the scheduler's memory small.
            room = 4 * sum(self._client.nthreads().values()) + 4
            while waiting and len(started) < room:
                task = waiting.popleft()
                started[future := self._submit(task)] = task
                finished.add(future)
            for future in finished.next_batch():
                task = started.pop(future)
                try:
                    waiting.extendleft(self._collect(future, task))
                except KilledWorker:
                    lost.append(task)
        return lost

    def _submit(self, task: Task) -> Any:
        # Each task carries its own data, so the scheduler can give a lost one to another worker.
        arguments = pack(task), self._modules, self.name, package_digest()
        return self._client.submit(_run_on_worker, *arguments, pure=False)

    def _collect(self, future: Any, task: Task) -> list[Task]:
        try:
            events, last_words = future.result()
        except CancelledError as error:
            raise ConnectionError("the connection to the Dask scheduler was lost") from error
        except ImportError as error:
            raise InputError(f"a worker cannot run the study. {reason(error)}") from error
        for event in events:
            if isinstance(event, Done):
                self._tell(event)
        return [] if last_words is None else after_death(task, events, last_words, self._tell)


def _connect(address: str) -> Any:
    if find_spec("distributed") is None:
        raise InputError(
            "a scheduler needs the extra 'cluster'. "
            'In a clone of the project, run: pip install ".[cluster]"'
        )
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}. {reason(error)}") from error


def _run_on_worker(
    task: bytes, modules: UserModules, run: str, code: str
) -> tuple[list[Event], str | None]:
    if code != package_digest():
        raise ImportError("it has another version of imbstats. Install the same everywhere.")
    served, process = _processes.get(threading.get_ident(), ("", WorkerProcess(modules)))
    if served != run:
        process.close()
        process = WorkerProcess(modules)
        _processes[threading.get_ident()] = run, process
    events: list[Event] = []

    def tell(event: Event) -> None:
        # Outcomes come with the task's result. Until then, progress needs to know what runs.
        before = events[-1].keys if events and isinstance(events[-1], Started) else []
        now = event.keys if isinstance(event, Started) else []
        get_worker().log_event(run, [now, before])
        events.append(event)

    return events, process.run(task, tell)


def _end_processes(run: str) -> None:
    for served, process in list(_processes.values()):
        if served == run:
            process.cancel()
