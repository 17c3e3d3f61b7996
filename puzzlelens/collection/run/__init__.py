"""One run of `digitise`: plan what is left to read, have an executor read it, and save each page as it arrives."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Container, Iterable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path

from puzzlelens.collection import report
from puzzlelens.collection.run import executors
from puzzlelens.collection.run.discovery import discover
from puzzlelens.collection.run.executors import ClusterError, Executor
from puzzlelens.collection.run.opener import Opener
from puzzlelens.collection.run.planning import Plan, Planner
from puzzlelens.collection.run.saving import PageSaver, Slot
from puzzlelens.collection.run.tasks import PageReading, Task
from puzzlelens.collection.store import database
from puzzlelens.collection.store.collection import Collection, Index
from puzzlelens.collection.summary import Summary, summarise
from puzzlelens.inputs import Sheet
from puzzlelens.workers import usable_cores
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.wording import count

DEFAULT_TIMEOUT = 120.0  # Seconds a page. Most take under one.
_PAGES_PER_WORKER = 2  # Submitted at once: one being read and one waiting, so that memory does not grow with the book.
_POLL_SECONDS = 1.0

Advance = Callable[[int, list[str]], None]  # Takes the number of pages just saved, and messages to show.
Watcher = Callable[[Plan], AbstractContextManager[Advance]]  # Takes the plan, and reports progress.


@dataclass(frozen=True)
class RunSettings:
    pages: Container[int] | None = None
    rules: frozenset[str] = frozenset()
    again: bool = False
    jobs: int | None = None
    timeout: float = DEFAULT_TIMEOUT
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if not self.timeout > 0:
            raise UsageError("The time limit must be a number of seconds.")
        if self.jobs is not None and self.jobs < 1:
            raise UsageError("The number of jobs must be at least 1.")
        if self.scheduler is not None and not self.scheduler.strip():
            raise UsageError("--scheduler needs an address, such as tcp://HOST:8786.")
        if self.scheduler and self.jobs:
            raise UsageError("--jobs does not go with --scheduler; a cluster reads as many pages as it has threads.")


@dataclass(frozen=True)
class RunStatus:
    """`summary` is of the whole collection, and the rest of this run's inputs."""

    summary: Summary
    unopened: list[str]  # An error for each input that could not be opened.
    without_puzzles: list[str]  # The inputs that were read and hold no puzzle at all.
    unread_text: list[str]  # A sentence for each reason why text was not read.
    has_pages: bool
    has_failures: bool
    has_doubts: bool


def run(inputs: Iterable[str], folder: Path, settings: RunSettings, watcher: Watcher) -> RunStatus:
    if not database.is_collection(folder) and os.path.lexists(path := folder / report.FILE_NAME):
        raise UsageError(f"{path} would be overwritten by the collection's report; choose another folder.")
    with Collection.open(folder, create=True) as collection, collection.database.exclusive_run():
        saver = PageSaver(collection.database)
        saver.retry_text(lambda: bool(settings.scheduler) or _tesseract_works())  # A cluster has its own.
        with closing(Opener(settings.timeout)) as opener:
            planner = Planner(collection.database, settings.pages, settings.rules, settings.again)
            plan = planner.plan(discover(inputs, opener))
        with watcher(plan) as advance:
            if plan.to_read:
                with _executor(settings) as executor:
                    _read(collection.database, plan, executor, settings, advance)
        saver.follow_moved_puzzles()
        index = collection.index()
        report.refresh(collection, index)
    return _status(index, plan, folder)


def _tesseract_works() -> bool:
    from puzzlelens_vision.text.ocr import tesseract_error

    return not tesseract_error()


def _executor(settings: RunSettings) -> AbstractContextManager[Executor]:
    if settings.scheduler:
        return executors.cluster(settings.scheduler, settings.timeout)
    return executors.local(settings.jobs or usable_cores())


def _read(into: database.Database, plan: Plan, executor: Executor, settings: RunSettings, advance: Advance) -> None:
    """Calls `advance` once pages are safely saved, and each second that none is."""
    saver, had_workers = PageSaver(into), True
    pending: dict[Future[PageReading], tuple[Slot, Sheet]] = {}
    while plan.to_read or pending:
        workers = executor.size()
        if had_workers and not workers:
            advance(0, [f"Waiting for a worker, as the cluster has none; start one: dask worker {settings.scheduler}"])
        had_workers = bool(workers)
        while plan.to_read and len(pending) < _PAGES_PER_WORKER * max(1, workers):
            slot, page, file = plan.to_read.popleft()
            task = Task(page.open(), settings.timeout, settings.rules, file)
            pending[executor.submit(task)] = slot, task.sheet
        wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
        done = [(future, *pending.pop(future)) for future in list(pending) if future.done()]
        readings = [(slot, _reading(future, sheet)) for future, slot, sheet in done]
        if readings:
            with into.change():
                for slot, reading in readings:
                    saver.save(slot, reading)
        advance(len(readings), [reading.page.error for _, reading in readings if reading.page.error])


def _reading(future: Future[PageReading], sheet: Sheet) -> PageReading:
    try:
        return future.result()
    except CancelledError:
        raise ClusterError("The cluster dropped its work. The pages read so far are saved; run again.") from None
    except Exception as error:  # Such as Dask's, after several of its workers have died on this page.
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return PageReading.failed(sheet, f"{sheet.label} could not be read: no worker finished it ({cause}).")


def _status(index: Index, plan: Plan, folder: Path) -> RunStatus:
    pages = [row for row in index.pages if (row.source_id, row.page) in plan.pages]
    puzzles = [row for row in index.puzzles if (row.source_id, row.page) in plan.pages]
    accounted_for = {plan.pages[row.source_id, row.page] for row in puzzles}
    accounted_for |= {plan.pages[row.source_id, row.page] for row in pages if row.error or row.decision}
    return RunStatus(
        summarise(index, folder),
        unopened=plan.errors,
        without_puzzles=[given for given in dict.fromkeys(plan.pages.values()) if given not in accounted_for],
        unread_text=[
            f"{error} {count(number, 'page')} will be read again, with {'its' if number == 1 else 'their'} titles and "
            "printed rules, by the first run in which Tesseract works."
            for error, number in Counter(row.text_error for row in pages if row.text_error).items()
        ],
        has_pages=bool(pages),
        has_failures=bool(plan.errors) or any(row.error and row.needs_a_look for row in pages),
        has_doubts=any(map(index.relations.needs_a_look, puzzles)),
    )
