"""The program of a worker process. Tasks come pickled on standard input, and answers leave on standard output.

Each task gets two answers: None when its clock is to start, then its reading.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import sys
import threading
from typing import BinaryIO, NoReturn

from puzzlelens.collection import tasks
from puzzlelens.pages import describe_fault

_IDLE_SECONDS = 120  # After which a worker gives its memory back: on a cluster, nobody tells it that the run is over.


def main() -> NoReturn:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Whatever a library prints must not pass for an answer.
    inbox: queue.SimpleQueue[tasks.Task] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    with contextlib.suppress(queue.Empty, BrokenPipeError):
        while True:
            _answer(inbox.get(timeout=_IDLE_SECONDS), answers)
    os._exit(0)


def _listen(inbox: queue.SimpleQueue[tasks.Task]) -> NoReturn:
    """The pipe closes however the parent ends, so no worker outlives it, even one that is stuck in a page."""
    try:
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(task: tasks.Task, answers: BinaryIO) -> None:
    def send(answer: tasks.PageReading | None) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    with contextlib.suppress(Exception):  # The page will meet the same fault, and report it.
        tasks.warm_up(task)
    send(None)
    try:
        reading = tasks.perform(task)
    except Exception as error:
        reading = tasks.PageReading.failed(
            task.sheet, f"{task.sheet.label} could not be read: {describe_fault(error)}."
        )
    send(reading)


if __name__ == "__main__":
    main()
