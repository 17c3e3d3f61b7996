"""What a worker process runs. Jobs come pickled on standard input, and their outcomes leave on standard output.

Its arguments are modules to import while it waits for the first job.
"""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
from contextlib import suppress
from typing import BinaryIO, NoReturn

from puzzlelens.faults import describe_fault
from puzzlelens.workers import WorkerError, import_all
from puzzlelens_solver.errors import PuzzlelensError

_IDLE_SECONDS = 120  # After which a worker gives its memory back: on a cluster, nobody tells it that the run is over.


def main() -> NoReturn:
    incoming, outcomes = _take_pipes()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    import_all(sys.argv[1:])
    with suppress(queue.Empty, BrokenPipeError):
        while True:
            outcomes.write(_outcome(jobs.get(timeout=_IDLE_SECONDS)))
            outcomes.flush()
    os._exit(0)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams, which libraries use.

    What a library prints must not be taken for a result. And on Windows, loading NumPy looks at standard input,
    which hangs for as long as another thread is waiting to read it (numpy/numpy#24290).
    """
    pipes = os.fdopen(os.dup(sys.stdin.fileno()), "rb"), os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    with open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
        os.dup2((sys.stderr or nothing).fileno(), sys.stdout.fileno())  # A program with no console has no stderr.
    return pipes


def _listen(incoming: BinaryIO, jobs: queue.SimpleQueue[bytes]) -> NoReturn:
    """The pipe closes however the parent ends, so no worker outlives it, even one that is stuck in a job."""
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _outcome(job: bytes) -> bytes:
    """The job's result and its error, one of which is None."""
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except PuzzlelensError as error:
        return pickle.dumps((None, error))
    except Exception as error:
        return pickle.dumps((None, WorkerError(describe_fault(error))))


if __name__ == "__main__":
    main()
