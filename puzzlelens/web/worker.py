"""One process that does jobs and can be killed. It imports nothing of the server, so that it starts quickly."""

from __future__ import annotations

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from multiprocessing.connection import Connection
from typing import Any

from puzzlelens.pages import describe_fault
from puzzlelens_solver.errors import PuzzlelensError


class Worker:
    def __init__(self, preload: Sequence[str]) -> None:
        """The process imports the modules in `preload` while it waits for its first job."""
        context = multiprocessing.get_context("spawn")  # A fork would inherit the server's sockets and locks.
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, preload), daemon=True)
        self._process.start()
        theirs.close()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def call(self, job: Callable[[], object]) -> tuple[HTTPStatus, Any]:
        """A status, with the job's result or the sentence of its failure. Raises EOFError or OSError if it died."""
        self._pipe.send(job)
        answer: tuple[HTTPStatus, Any] = self._pipe.recv()
        return answer

    def kill(self) -> None:
        if sys.platform != "win32" and self._process.pid and self.is_alive:
            with suppress(OSError):  # It has no group of its own until it has started.
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()


def failure_of(error: Exception) -> tuple[HTTPStatus, str]:
    if isinstance(error, PuzzlelensError):
        return HTTPStatus.UNPROCESSABLE_ENTITY, str(error)
    return HTTPStatus.INTERNAL_SERVER_ERROR, f"The request failed: {describe_fault(error)}."


def _work(pipe: Connection, preload: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        os.setsid()  # So that a Tesseract that we start is killed with us.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    for module in preload:
        with suppress(Exception):  # The job that needs it will meet the same error, and report it.
            importlib.import_module(module)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], object]) -> tuple[HTTPStatus, object]:
    try:
        return HTTPStatus.OK, job()
    except Exception as error:
        return failure_of(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
