"""One worker process, as its parent sees it."""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from puzzlelens.workers import ONE_THREAD, CrashError, WorkerTimeoutError, program

T = TypeVar("T")


class Process:
    def __init__(self, preload: Sequence[str]) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", program.__name__, *preload],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            **_own_group(),
        )

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def call(self, job: Callable[[], T], seconds: float) -> T:
        jobs, outcomes = self._child.stdin, self._child.stdout
        assert jobs and outcomes
        packed = pickle.dumps(job)  # Packed twice: unpacking imports modules, which the listening thread must not do.
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            self._kill()

        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), give_up)
        timer.daemon = True
        timer.start()
        result: T
        try:
            pickle.dump(packed, jobs)
            jobs.flush()
            result, error = pickle.load(outcomes)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):  # The third is a pipe that `close` has closed.
            cause = _cause_of_death(self._child.wait())
            if timed_out.is_set():
                raise WorkerTimeoutError(f"its worker did not answer within {seconds:g} seconds") from None
            raise CrashError(f"its worker {cause}") from None
        finally:
            timer.cancel()
        if error:
            raise error
        return result

    def close(self) -> None:
        self._kill()
        with suppress(OSError), self._child:
            pass
        self._child.wait()

    def _kill(self) -> None:
        if self._child.returncode is None:
            with suppress(OSError):
                _kill_group(self._child.pid)
        self._child.kill()


def _own_group() -> dict[str, Any]:
    """The settings that keep Ctrl-C from a process. It is for the parent, which then stops its workers."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def _kill_group(pid: int) -> None:
    """Kill a process and any Tesseract that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        os.killpg(pid, signal.SIGKILL)


def _cause_of_death(code: int) -> str:
    if code >= 0:
        return f"crashed with exit code {code}"
    if -code == getattr(signal, "SIGKILL", None):
        return "was killed, perhaps for lack of memory"
    return f"crashed ({signal.strsignal(-code)})"
