"""Which pages of a run's inputs are done already, and which are left to read."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from puzzlelens.collection.run.discovery import Input, InputPage
from puzzlelens.collection.run.packing import Packed
from puzzlelens.collection.run.saving import PageSaver, Slot
from puzzlelens.collection.run.tasks import PageReading
from puzzlelens.collection.store.database import Database
from puzzlelens.collection.store.files import SourceFile, page_digest
from puzzlelens.collection.store.sources import Sources
from puzzlelens.results import Page

_INPUTS_PER_TRANSACTION = 200


class Unread(NamedTuple):
    slot: Slot
    page: InputPage
    file: SourceFile | None  # Of a picture. A typed puzzle is in memory, and has a digest of its own.


@dataclass
class Plan:
    """`pages` has every page that the run was asked for, done or not, by source id and number, with the input given."""

    to_read: deque[Unread] = field(default_factory=deque)
    pages: dict[tuple[int, int], str] = field(default_factory=dict)
    skipped: int = 0
    errors: list[str] = field(default_factory=list)  # Of inputs that cannot be opened.
    foreign: list[str] = field(default_factory=list)


class Planner:
    """With `again`, no picture counts as done."""

    def __init__(self, database: Database, chosen: Container[int] | None, rules: frozenset[str], again: bool) -> None:
        self._database, self._saver, self._sources = database, PageSaver(database), Sources(database)
        self._chosen, self._rules, self._again = chosen, ",".join(sorted(rules)), again
        self._plan = Plan()

    def plan(self, inputs: Iterable[Input]) -> Plan:
        self._saver.forget_failures_that_are_gone()
        inputs = iter(inputs)
        # Finding inputs is slow, so it is done outside the transaction, which blocks Review.
        while batch := list(islice(inputs, _INPUTS_PER_TRANSACTION)):
            with self._database.change():
                for input in batch:
                    if input.is_foreign:
                        self._plan.foreign.append(input.name)
                    elif input.error is None:
                        self._add_pages(input)
                    else:
                        self._add_failure(input, input.error)
        return self._plan

    def _add_failure(self, input: Input, error: str) -> None:
        # A mistyped name or an unplugged disk says nothing about the content, so the stored pages stay.
        # They also stay if a file that was read before now fails to open.
        if input.digest and not self._sources.has_read(input.path, input.digest):
            slot = Slot(self._sources.enter(input.name, input.path, input.digest), 1, page_digest(input.digest, 1))
            if self._saver.is_done(slot):  # Someone has said that it holds no puzzle.
                self._plan.pages[slot.source, 1] = input.given
                self._plan.skipped += 1
                return
            self._saver.save(slot, PageReading(Page(input.name, error=error)))
            self._saver.drop_pages(slot.source, after=1)
        self._plan.errors.append(error)

    def _add_pages(self, input: Input) -> None:
        plan, saver = self._plan, self._saver
        source = self._sources.enter(input.name, input.path, input.digest)
        moved = []
        for page in (page for page in input.pages if self._chosen is None or page.number in self._chosen):
            is_picture = not page.typed_digest
            slot = Slot(source, page.number, input.digest_of(page), self._rules)
            unread = Unread(slot, page, input.file if is_picture else None)
            plan.pages[source, page.number] = input.given
            if self._again and is_picture:
                saver.mark_unfinished(slot)
                plan.to_read.append(unread)
            elif saver.is_done(slot):
                plan.skipped += 1
            elif (reading := saver.earlier_reading(slot)) is None:
                plan.to_read.append(unread)
            elif is_picture:
                saver.save(slot, reading)
                plan.skipped += 1
            else:
                moved.append((slot, Packed(reading)))
        for slot, packed in moved:  # Only now: a puzzle that has moved within its file is found at its old number.
            saver.save(slot, packed.value)
        plan.skipped += len(moved)
        saver.drop_pages(source, after=len(input.pages))
