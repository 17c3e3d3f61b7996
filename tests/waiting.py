"""Waiting for other processes, however busy the machine."""

import time

import psutil

PATIENCE = 240  # Seconds. Only a failing test waits this long.


def eventually(condition):
    """The first true value that `condition()` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.04)
    return value


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
