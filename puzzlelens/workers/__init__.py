"""Work in processes that can be killed, so that a crash or a hang costs one job and no more.

`ProcessPoolExecutor` cannot do this: one death breaks its whole pool, and it cannot stop a job. Here a thread waits on
each process, and that thread may be ours, the web server's or a Dask worker's. `pool` lends out workers, each of which
keeps a `process` that runs `program`.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

# A page's arrays are too small to gain from threads, whose pools spin, take address space and fight other workers.
# The libraries read these from the environment as they load.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)


class WorkerError(Exception):
    """A job gave no result. The message says why, as the end of a sentence."""


class CrashError(WorkerError):
    """The process died."""


class WorkerTimeoutError(WorkerError):
    """The process was killed at the job's time limit."""


def import_all(modules: Iterable[str]) -> None:
    for module in modules:
        with suppress(Exception):  # The job that needs it will meet the same error, and report it.
            import_module(module)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
