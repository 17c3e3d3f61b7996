"""Where pages are read: on this machine's cores, or on a Dask cluster. A run treats the two alike."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from importlib import metadata

from puzzlelens.collection.run.opener import Opener
from puzzlelens.collection.run.tasks import PageReading, Task, read_with
from puzzlelens.workers.pool import Workers
from puzzlelens_solver.errors import InputError, UsageError

_CONNECTING_SECONDS = 20
# They log tracebacks for a lost connection, which we report in a sentence.
_NOISY_LOGGERS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")

_workers_of_this_machine = Workers()  # Used only within a Dask worker, where they last from one task to the next.


@dataclass(frozen=True)
class Executor:
    submit: Callable[[Task], Future[PageReading]]
    size: Callable[[], int]  # How many pages it can read at once. A cluster's may change, and may be 0.


class ClusterError(InputError):
    """The cluster cannot be reached, or cannot do the work."""


@contextmanager
def local(jobs: int) -> Iterator[Executor]:
    workers = Workers()
    threads = ThreadPoolExecutor(jobs, thread_name_prefix="page")
    try:
        yield Executor(lambda task: threads.submit(read_with, workers, task), lambda: jobs)
    finally:
        workers.close()
        threads.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str, timeout: float) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("--scheduler needs Dask: pip install 'puzzlelens[cluster]'.") from None
    for name in _NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")  # A scanned page is large, and is sent once.
    warnings.filterwarnings("ignore", "Mismatched versions found")  # Of any library; Dask's own is checked below.
    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"The Dask scheduler at {address} cannot be reached.") from error
    except Exception as error:  # The handshake differs between Dask's releases, and fails in many ways.
        raise _version_error(address) from error
    dask, opener = client.get_executor(pure=False), Opener(timeout)

    def submit(task: Task) -> Future[PageReading]:
        try:
            with task.file_unchanged():
                portable = replace(task, sheet=opener.portable(task.sheet), file=None)
        except InputError as error:
            failed: Future[PageReading] = Future()
            failed.set_result(PageReading.failed(task.sheet, str(error)))
            return failed
        with _while_connected(address):
            future: Future[PageReading] = dask.submit(read_on_cluster, portable)
        return future

    def size() -> int:
        with _while_connected(address):
            return sum(client.nthreads().values())

    with client, closing(opener):
        with _while_connected(address):
            version = client.sync(client.scheduler.versions, packages=[])["packages"]["distributed"]
        if version != metadata.version("distributed"):
            raise _version_error(address, f"version {version}")
        yield Executor(submit, size)


def read_on_cluster(task: Task) -> PageReading:
    return read_with(_workers_of_this_machine, task)


def _version_error(address: str, theirs: str = "another version") -> ClusterError:
    return ClusterError(
        f"The scheduler at {address} runs {theirs} of Dask, and this machine has {metadata.version('distributed')}. "
        "Install the same version on every machine."
    )


@contextmanager
def _while_connected(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask has no common base for the errors of a lost connection.
        message = f"The Dask scheduler at {address} was lost. The pages read so far are saved; run the command again."
        raise ClusterError(message) from error
