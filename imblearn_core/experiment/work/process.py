"""A worker process, seen from outside.

A pool such as joblib's can neither stop one call nor tell which call killed it. Here each process
does one job at a time and says which, so a crash or a timeout is laid on the right cell.
"""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from typing import IO

import cloudpickle

from imblearn_core.errors import InputError, reason
from imblearn_core.experiment.code import UserModules
from imblearn_core.experiment.work.serve import FINISHED, READY
from imblearn_core.experiment.work.task import Done, Event, Failure, Listener, Started, Task

CRASHED = "the worker process died: a crash, or too little memory"
_START = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from imblearn_core.experiment.work.serve import serve; serve()"
)
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_TRIES = 3


def pack(task: Task) -> bytes:
    try:
        return bytes(cloudpickle.dumps(task))
    except Exception as error:
        raise InputError(
            f"the study cannot be sent to a worker process. {reason(error)}. Make that object "
            "inside fit, or run with one job and no timeout."
        ) from error


class WorkerProcess:
    """Starts with its first task, and again after each death. One thread may use it at a time."""

    def __init__(self, modules: UserModules) -> None:
        self._modules = modules
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False

    def run(self, task: bytes, tell: Listener) -> str | None:
        """Pass on the task's events. If the process dies in a job, return its last words."""
        for _ in range(_TRIES):
            pipe = self._send(task)
            has_begun = False
            while pipe.peek(1)[:1] == pickle.PROTO:  # type: ignore[attr-defined]
                try:
                    message = pickle.load(pipe)
                except EOFError, pickle.UnpicklingError:
                    break
                if message is FINISHED:
                    return None
                if isinstance(message, str):
                    raise InputError(f"a worker cannot run the study. {message}")
                has_begun = True
                tell(message)
            last_words = pipe.read().decode(errors="replace")
            status = self.close()
            if has_begun:
                return f"{_tidy(last_words)}\nExit status {status}.".lstrip()
        raise ChildProcessError("worker processes die before they start any work")

    def cancel(self) -> None:
        """End the process for good, from any thread."""
        self._cancelled = True
        self._kill()

    def close(self) -> int | None:
        self._kill()
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                pass
        return process.returncode if process else None

    def _kill(self) -> None:
        if process := self._process:
            with suppress(OSError):
                if hasattr(os, "killpg"):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()

    def _send(self, task: bytes) -> IO[bytes]:
        messages = [task] if self._process else [pickle.dumps(self._modules), task]
        process = self._process or self._start()
        assert process.stdin and process.stdout
        with suppress(OSError):  # it has died, which the reader will find
            process.stdin.write(b"".join(map(pickle.dumps, messages)))
            process.stdin.flush()
        return process.stdout

    def _start(self) -> subprocess.Popen[bytes]:
        # In a session of its own, Ctrl-C does not reach it, and what it starts can end with it.
        process = self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _START, json.dumps(list(map(str, sys.path)))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,
        )
        if self._cancelled:
            self.close()
            raise ChildProcessError("the run was stopped")
        for line in process.stdout or ():
            if line == READY:
                break
        return process


def _tidy(stacks: str) -> str:
    """Python's dump of all threads, without the one that waits for tasks or the list of modules."""
    return re.sub(
        r"Thread 0x.*\n.* in _receive\n(  File .*\n)*\n?|\nExtension modules: .*\n", "", stacks
    )


def after_death(task: Task, events: list[Event], last_words: str, tell: Listener) -> list[Task]:
    """Record the cell that ended its process, and return what is left of the task."""
    settled = {key for event in events if isinstance(event, Done) for key in event.outcomes}
    running = events[-1].keys if isinstance(events[-1], Started) else []
    if len(running) == 1:
        timeout = task.orders.timeout if last_words.startswith("Timeout") else None
        why = f"timed out after {timeout:g} s" if timeout else CRASHED
        failure = Failure(why, last_words, "timeout" if timeout else "failed")
        tell(Done({running[0]: failure}, seconds=timeout or 0.0))
        settled.add(running[0])
    # Cells that shared the fatal job are parted, so that the next death has one cause.
    left = [
        part
        for job in task.jobs
        for part in (job.single_cells() if job.classifiers.keys() & {*running, *settled} else [job])
        if settled.isdisjoint(part.classifiers)
    ]
    return [replace(task, jobs=left)] if left else []
