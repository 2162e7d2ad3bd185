"""Run tasks on this machine."""

from collections import deque
from collections.abc import Sequence
from queue import SimpleQueue
from threading import Thread

from imblearn_core.experiment.code import UserModules
from imblearn_core.experiment.work.process import WorkerProcess, after_death, pack
from imblearn_core.experiment.work.run import run_task
from imblearn_core.experiment.work.task import Event, Listener, Task

_Inbox = SimpleQueue[Event | Exception | None]


def run_here(tasks: Sequence[Task], modules: UserModules, jobs: int, tell: Listener) -> None:
    """`tell` is called in this thread. One job without a timeout needs no other process."""
    if jobs == 1 and not any(task.orders.timeout for task in tasks):
        for task in tasks:
            run_task(task, tell)
        return
    waiting, inbox = deque(tasks), _Inbox()
    workers = [WorkerProcess(modules) for _ in range(min(jobs, len(tasks)))]
    threads = [Thread(target=_feed, args=(one, waiting, inbox), daemon=True) for one in workers]
    try:
        for thread in threads:
            thread.start()
        for _ in threads:
            while (message := inbox.get()) is not None:
                if isinstance(message, Exception):
                    raise message
                tell(message)
    finally:
        waiting.clear()
        for worker in workers:
            worker.cancel()
        for thread in filter(Thread.is_alive, threads):
            thread.join()


def _feed(worker: WorkerProcess, waiting: deque[Task], inbox: _Inbox) -> None:
    """Keep one worker busy. The last message is None, or an error."""
    events: list[Event] = []

    def tell(event: Event) -> None:
        events.append(event)
        inbox.put(event)

    try:
        while task := _take(waiting):
            events.clear()
            if (last_words := worker.run(pack(task), tell)) is not None:
                waiting.extendleft(after_death(task, events, last_words, inbox.put))
        inbox.put(None)
    except Exception as error:
        inbox.put(error)
    finally:
        worker.close()


def _take(waiting: deque[Task]) -> Task | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
