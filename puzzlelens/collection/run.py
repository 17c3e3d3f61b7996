"""One run of `digitise`: plan what is left to read, have an executor read it, and save each page as it arrives."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass, field

from puzzlelens.collection.database import Database
from puzzlelens.collection.discovery import Input
from puzzlelens.collection.executors import ClusterError, Executor
from puzzlelens.collection.saving import PageSaver, Slot
from puzzlelens.collection.tasks import PageReading, Task
from puzzlelens.inputs import Sheet
from puzzlelens.results import Page

_PAGES_A_WORKER = 2  # In hand at once: one being read and one waiting, so that memory does not grow with the book.
_PULSE_SECONDS = 1.0


@dataclass
class Plan:
    """`pages` has every page that the run was asked for, done or not, by source id and number, with the input given."""

    to_read: list[tuple[Slot, Sheet]] = field(default_factory=list)
    pages: dict[tuple[int, int], str] = field(default_factory=dict)
    skipped: int = 0
    errors: list[str] = field(default_factory=list)  # Of inputs that cannot be opened.
    foreign: list[str] = field(default_factory=list)


def make_plan(database: Database, inputs: Iterable[Input], chosen: Container[int] | None) -> Plan:
    saver, plan = PageSaver(database), Plan()
    found = list(inputs)  # Slow, so done before the transaction, which keeps reviewers waiting.
    with database.change():
        saver.forget_failures_that_are_gone()
        for input in found:
            if input.is_foreign:
                plan.foreign.append(input.name)
            elif input.error is None:
                _plan_pages(saver, input, chosen, plan)
            else:
                plan.errors.append(input.error)
                _record_failure(saver, input)
    return plan


def _record_failure(saver: PageSaver, input: Input) -> None:
    # A mistyped name or an unplugged disk says nothing of the content, so what we have of it stays.
    # Nor does a failure to open what was opened before.
    if input.digest and not saver.has_read(input):
        source = saver.enter(input)
        saver.save(Slot(source, 1, ""), PageReading(Page(input.name, error=input.error)))
        saver.drop_pages(source, after=1)


def _plan_pages(saver: PageSaver, input: Input, chosen: Container[int] | None, plan: Plan) -> None:
    source = saver.enter(input)
    finished = saver.finished(source)
    known = []
    for sheet in input.sheets:
        if chosen is None or sheet.number in chosen:
            slot = Slot(source, sheet.number, input.digest_of(sheet))
            plan.pages[source, sheet.number] = input.given
            if slot in finished:
                plan.skipped += 1
            elif reading := saver.earlier_reading(slot.digest):
                known.append((slot, reading))
            else:
                plan.to_read.append((slot, sheet))
    for slot, reading in known:  # Only now: a page that has moved within its file is found at its old number.
        saver.save(slot, reading)
    saver.drop_pages(source, after=len(input.sheets))
    plan.skipped += len(known)


def read_pages(database: Database, plan: Plan, executor: Executor, timeout: float) -> Iterator[list[Page]]:
    """Gives pages once they are safely saved, and an empty list each second that none is."""
    saver, waiting = PageSaver(database), deque(plan.to_read)
    in_hand: dict[Future[PageReading], tuple[Slot, Sheet]] = {}
    while waiting or in_hand:
        room = _PAGES_A_WORKER * max(1, executor.size())
        while waiting and len(in_hand) < room:
            slot, sheet = waiting.popleft()
            in_hand[executor.submit(Task(sheet, timeout))] = slot, sheet
        wait(in_hand, _PULSE_SECONDS, FIRST_COMPLETED)
        done = [(future, *in_hand.pop(future)) for future in list(in_hand) if future.done()]
        readings = [(slot, _reading(future, sheet)) for future, slot, sheet in done]
        if readings:
            with database.change():
                for slot, reading in readings:
                    saver.save(slot, reading)
        yield [reading.page for _, reading in readings]


def _reading(future: Future[PageReading], sheet: Sheet) -> PageReading:
    try:
        return future.result()
    except CancelledError:
        raise ClusterError("The cluster dropped its work. The pages read so far are saved; run again.") from None
    except Exception as error:  # Such as Dask's, after several of its workers have died with this page in hand.
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return PageReading.failed(sheet, f"{sheet.label} could not be read: no worker finished it ({cause}).")
