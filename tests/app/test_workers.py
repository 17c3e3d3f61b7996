"""The killable workers that `digitise` and `serve` share."""

import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

import puzzlelens
from puzzlelens.workers import CrashError, WorkerError, WorkerTimeoutError
from puzzlelens.workers.pool import Workers
from waiting import PATIENCE


@pytest.fixture
def workers():
    with closing(Workers()) as workers:
        yield workers


def test_a_process_outlives_errors_and_whatever_a_job_prints(workers):
    first = workers.run(os.getpid, PATIENCE)
    with pytest.raises(puzzlelens.InputError, match="is empty"):
        workers.run(partial(puzzlelens.solve, b""), PATIENCE)
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        workers.run(partial(divmod, 1, 0), PATIENCE)
    assert workers.run(partial(os.write, 1, b"noise"), PATIENCE) == 5
    assert workers.run(os.getpid, PATIENCE) == first != os.getpid()


def test_a_lost_process_costs_only_the_job_that_it_was_doing(workers):
    with pytest.raises(CrashError, match="exit code 7"):
        workers.run(partial(os._exit, 7), PATIENCE)
    with pytest.raises(WorkerTimeoutError):
        workers.run(partial(time.sleep, PATIENCE), 0.05)
    idle = workers.run(os.getpid, PATIENCE)
    psutil.Process(idle).kill()
    assert workers.run(os.getpid, PATIENCE) != idle


def test_closing_leaves_no_process_and_starts_none(workers):
    pid = workers.run(os.getpid, PATIENCE)
    workers.close()
    assert not psutil.pid_exists(pid)
    with pytest.raises(WorkerError, match="stopped"):
        workers.run(os.getpid, PATIENCE)


def test_a_job_finds_standard_input_at_its_end(workers):
    """A pipe there, with a thread waiting on it, makes the import of NumPy hang on Windows."""
    assert workers.run(partial(os.read, 0, 1), PATIENCE) == b""
