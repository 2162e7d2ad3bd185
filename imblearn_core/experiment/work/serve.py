"""The inside of a worker process: tasks in on standard input, events out on standard output."""

import faulthandler
import os
import pickle
import signal
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from joblib import parallel_config

from imblearn_core.errors import reason
from imblearn_core.experiment.work.clock import Stopwatch
from imblearn_core.experiment.work.run import run_task

READY = b"ready\n"
FINISHED = None


def serve() -> None:
    """Read the user's modules, then answer each task with its events and `FINISHED`.

    A task that cannot be read is answered with the reason.
    """
    inbox, outbox = _take_pipes()

    def send(message: Any) -> None:
        outbox.write(pickle.dumps(message))
        outbox.flush()

    def set_alarm(limit: float | None, clock: Stopwatch) -> None:
        # This timer needs no interpreter lock, so it ends any loop, and says where that was.
        faulthandler.cancel_dump_traceback_later()
        if limit and clock.is_running:
            left = max(limit - clock.seconds, 1e-3)
            faulthandler.dump_traceback_later(left, file=outbox, exit=True)

    faulthandler.enable(outbox)
    outbox.write(b"\n" + READY)
    outbox.flush()
    # As in joblib's own workers, an estimator's n_jobs means threads.
    with pickle.loads(inbox.get()).importable(), parallel_config("threading"):
        while True:
            try:
                task = pickle.loads(inbox.get())
            except Exception as error:
                send(reason(error))
                continue
            run_task(task, send, partial(Stopwatch, partial(set_alarm, task.orders.timeout)))
            send(FINISHED)


def _take_pipes() -> tuple[SimpleQueue[bytes], BinaryIO]:
    """Move both pipes out of the reach of users' code, whose prints go to standard error."""
    source, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        # A child that kept the pipe open would hide this process's death.
        os.register_at_fork(after_in_child=partial(os.dup2, 2, outbox.fileno(), inheritable=False))
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_receive, args=(source, inbox), daemon=True).start()
    return inbox, outbox


def _receive(source: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """The pipe closes when the run ends, even by `kill -9`. All that it started ends too."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(source))
    if hasattr(os, "killpg"):
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
