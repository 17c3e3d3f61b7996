"""Workers that restart their process when it dies, and a pool of them."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from puzzlelens.workers import CrashError, WorkerError, WorkerTimeoutError, import_all
from puzzlelens.workers.process import Process

T = TypeVar("T")

_STARTING_SECONDS = 30  # For a process to import its libraries, even if its job's limit is shorter.
_STOPPED = "the work was stopped"


class Worker:
    """Does one job at a time, in a process that is started when it is first needed and again when it was lost."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._is_stopped = False
        self._lock = threading.Lock()

    def start(self, preload: Sequence[str] = ()) -> Process:
        """Returns at once. A new process imports the modules in `preload` while it waits."""
        with self._lock:
            if self._is_stopped:
                raise WorkerError(_STOPPED)
            if self._process and not self._process.is_alive:
                self._process.close()
                self._process = None
            self._process = self._process or Process(preload)
            return self._process

    def run(self, job: Callable[[], T], seconds: float = math.inf, preload: Sequence[str] = ()) -> T:
        """The result of a job, which must pickle. Its clock starts once the modules in `preload` are imported.

        The job's PuzzlelensError is raised as it is, and any other failure as a WorkerError.
        """
        try:
            process = self._ready(preload, seconds)
        except CrashError:  # It died while idle, so start another.
            process = self._ready(preload, seconds)
        return process.call(job, seconds)

    def stop(self) -> None:
        """Ends the job under way, from any thread, and takes no more."""
        with self._lock:
            self._is_stopped = True
            if self._process:
                self._process.close()

    def _ready(self, preload: Sequence[str], seconds: float) -> Process:
        process, seconds = self.start(preload), max(_STARTING_SECONDS, seconds)
        try:
            process.call(partial(import_all, preload), seconds)
        except WorkerTimeoutError:
            raise WorkerError(f"its worker did not start within {seconds:g} seconds") from None
        return process


class Workers:
    """As many workers as are borrowed at once. Each is kept for the next borrower."""

    def __init__(self) -> None:
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._is_stopped = False
        self._lock = threading.Lock()

    @contextmanager
    def borrow(self) -> Iterator[Worker]:
        """A worker. Leaving by Ctrl-C or a cancellation ends its job."""
        with self._lock:
            if self._is_stopped:
                raise WorkerError(_STOPPED)
            worker = self._idle.pop() if self._idle else Worker()
            self._all.add(worker)
        try:
            yield worker
        except BaseException as error:
            if not isinstance(error, Exception):
                self._dismiss(worker)
            raise
        finally:
            with self._lock:
                if worker in self._all:
                    self._idle.append(worker)

    def run(self, job: Callable[[], T], seconds: float, preload: Sequence[str] = ()) -> T:
        with self.borrow() as worker:
            return worker.run(job, seconds, preload)

    def close(self) -> None:
        """Ends the jobs under way, and starts no more."""
        with self._lock:
            self._is_stopped = True
            workers = list(self._all)
        for worker in workers:
            self._dismiss(worker)

    def _dismiss(self, worker: Worker) -> None:
        with self._lock:
            self._all.discard(worker)
        worker.stop()
