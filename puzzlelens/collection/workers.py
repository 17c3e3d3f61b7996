"""Reads each page in a process that can be killed, so that a crash or a hang costs one page and no more.

`concurrent.futures.ProcessPoolExecutor` cannot do this: one death breaks its whole pool, and it cannot stop a task.
Here a thread waits on each process, and that thread may be ours or a Dask worker's.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from typing import Any

from puzzlelens.collection.tasks import PageReading, Task

_STARTING_SECONDS = 30  # The least that a new process gets to load its libraries, however short the limit for a page.

# There is a worker for each core already; the libraries' own thread pools would only fight them.
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)


class _LostError(Exception):
    """A worker gave no answer. The message says why, worded to follow the page's name."""


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "puzzlelens.collection.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent, which then stops its workers.
        )

    def start(self, task: Task) -> None:
        seconds = max(_STARTING_SECONDS, task.timeout)
        self._exchange(task, seconds, f"could not be read: its worker did not start within {seconds:g} seconds")

    def finish(self, task: Task) -> PageReading:
        if_late = f"ran past the time limit of {task.timeout:g} seconds; --timeout allows more"
        reading: PageReading = self._exchange(None, task.timeout, if_late)
        return reading

    def kill(self) -> None:
        if sys.platform != "win32" and self._process.returncode is None:
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)  # With any Tesseract that it started.
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError), self._process:
            pass
        self._process.wait()

    def _exchange(self, task: Task | None, seconds: float, if_late: str) -> Any:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            self.kill()

        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), give_up)
        timer.daemon = True
        timer.start()
        try:
            if task:
                pickle.dump(task, requests)
                requests.flush()
            return pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            if is_late.is_set():
                raise _LostError(if_late) from None
            raise _LostError(f"could not be read: its worker {_cause_of_death(self._process.wait())}") from None
        finally:
            timer.cancel()


class Workers:
    """As many processes as there are threads calling `read` at once. Each is kept for the next page."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._is_stopped = False
        self._turn = threading.Lock()

    def read(self, task: Task) -> PageReading:
        try:
            worker = self._started(task)
            try:
                reading = worker.finish(task)
            except _LostError:
                self._discard(worker)
                raise
        except _LostError as cause:
            return PageReading.failed(task.sheet, f"{task.sheet.label} {cause}.")
        with self._turn:
            self._busy.remove(worker)
            self._idle.append(worker)
        return reading

    def stop(self) -> None:
        """Ends the pages being read, and starts no more."""
        with self._turn:
            self._is_stopped = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()

    def _started(self, task: Task) -> _Worker:
        """A worker that has taken up the task. One that died while it was idle is not this page's fault."""
        while True:
            with self._turn:
                if self._is_stopped:
                    raise _LostError("was not read, as the run was stopped")
                is_new = not self._idle
                worker = _Worker() if is_new else self._idle.pop()
                self._busy.add(worker)
            try:
                worker.start(task)
            except _LostError:
                self._discard(worker)
                if is_new:
                    raise
            else:
                return worker

    def _discard(self, worker: _Worker) -> None:
        with self._turn:
            self._busy.remove(worker)
        worker.close()


def _cause_of_death(code: int) -> str:
    if code >= 0:
        return f"crashed with exit code {code}"
    if -code == getattr(signal, "SIGKILL", None):
        return "was killed, perhaps for lack of memory"
    return f"crashed ({signal.strsignal(-code)})"
