"""Where pages are read: on this machine's cores, or on a Dask cluster. A run treats the two alike."""

from __future__ import annotations

import logging
import os
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

from puzzlelens.collection.tasks import PageReading, Task
from puzzlelens.collection.workers import Workers
from puzzlelens_solver.errors import InputError, UsageError

_CONNECTING_SECONDS = 20
# They log tracebacks for a lost connection, which we report in a sentence.
_TALKATIVE = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")

_workers_of_this_machine = Workers()  # Used only within a Dask worker, where they last from one task to the next.


@dataclass(frozen=True)
class Crew:
    submit: Callable[[Task], Future[PageReading]]
    size: Callable[[], int]  # How many pages it can read at once. A cluster's may change, and may be 0.


class ClusterError(InputError):
    """The cluster cannot be reached, or cannot do the work."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local(jobs: int) -> Iterator[Crew]:
    workers = Workers()
    threads = ThreadPoolExecutor(jobs, thread_name_prefix="page")
    try:
        yield Crew(lambda task: threads.submit(workers.read, task), lambda: jobs)
    finally:
        workers.stop()
        threads.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Crew]:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'puzzlelens[cluster]'.") from None
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")  # A scanned page is large, and is sent once.
    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"The Dask scheduler at {address} cannot be reached.") from error
    executor = client.get_executor(pure=False)

    def submit(task: Task) -> Future[PageReading]:
        try:
            portable = replace(task, sheet=task.sheet.portable())
        except InputError as error:
            failed: Future[PageReading] = Future()
            failed.set_result(PageReading.failed(task.sheet, str(error)))
            return failed
        with _while_connected(address):
            future: Future[PageReading] = executor.submit(read_on_cluster, portable)
        return future

    def size() -> int:
        with _while_connected(address):
            return sum(client.nthreads().values())

    with client:
        yield Crew(submit, size)


def read_on_cluster(task: Task) -> PageReading:
    return _workers_of_this_machine.read(task)


@contextmanager
def _while_connected(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask has no common base for the errors of a lost connection.
        message = f"The Dask scheduler at {address} was lost. The pages read so far are saved; run the command again."
        raise ClusterError(message) from error
