"""Choosing some of a collection: the filters of `export`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import get_args

from puzzlelens.collection.store.collection import Collection, Index
from puzzlelens.collection.store.rows import PageRow, PuzzleRow
from puzzlelens.collection.store.stored import StoredPage
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.model import KINDS
from puzzlelens_solver.outcome import Status

STATUSES = (*get_args(Status), "failed", "no-grid")  # The last two are a page's.

Names = int | str | Iterable[int | str] | None


@dataclass(frozen=True)
class Selection:
    """A puzzle is chosen if it passes every filter. An empty filter passes everything."""

    statuses: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    grades: frozenset[str] = frozenset()
    sources: tuple[str, ...] = ()  # Patterns, as a shell has them.
    numbers: frozenset[str] = frozenset()  # In lower case. Each is a number as printed, or a range such as "3-7".
    printed_grades: frozenset[str] = frozenset()  # In lower case.
    duplicates: bool = True

    @classmethod
    def parse(
        cls,
        *,
        status: Names = None,
        kind: Names = None,
        grade: Names = None,
        source: Names = None,
        number: Names = None,
        printed_grade: Names = None,
        duplicates: bool = True,
    ) -> Selection:
        """Each filter is a list of names. All but `source` may also be text such as "solved,review"."""
        known = _known(status, STATUSES, "status"), _known(kind, KINDS, "kind"), _known(grade, GRADES, "grade")
        return cls(*known, tuple(_listed(source)), _names(number), _names(printed_grade), duplicates)

    @property
    def is_everything(self) -> bool:
        return self == Selection()

    def pages(self, collection: Collection) -> Iterator[StoredPage]:
        """The chosen pages, each with only its chosen puzzles."""
        index = collection.index()
        repeats = set() if self.duplicates else self._repeats(index)
        with_chosen = {row.page_id for row in index.puzzles if self.takes(row)}
        ids = (row.id for row in index.pages if row.id in with_chosen or self._takes_page(row))
        for page in collection.pages(ids, index.relations):
            chosen = tuple(each for each in page.puzzles if self.takes(each.row) and each.id not in repeats)
            if page.row.status and not self._takes_page(page.row):  # Only what was kept of an earlier scan is wanted.
                page = replace(page, row=page.row._replace(error=None, advice=None))
            if chosen or (self._takes_page(page.row) and (page.row.status or not page.puzzles)):
                yield replace(page, puzzles=chosen)

    def takes(self, row: PuzzleRow) -> bool:
        filters = (self.statuses, row.status), (self.kinds, row.kind), (self.grades, row.grade)
        passes = all(not wanted or value in wanted for wanted, value in filters)
        passes &= not self.printed_grades or row.printed_grade.casefold() in self.printed_grades
        passes &= not self.numbers or any(_is_number(row.number.casefold(), wanted) for wanted in self.numbers)
        return passes and not row.is_discarded and _is_among(row.source, self.sources)

    def _takes_page(self, row: PageRow) -> bool:
        """Whether the page itself is chosen, whatever its puzzles are."""
        of_puzzles_alone = self.kinds or self.grades or self.numbers or self.printed_grades
        passes = row.status in self.statuses if self.statuses else not of_puzzles_alone
        return passes and _is_among(row.source, self.sources)

    def _repeats(self, index: Index) -> set[int]:
        """The duplicates to leave out. If the original is not chosen, its first duplicate stays."""
        repeats, stood_in_for = set(), set()
        for row in filter(self.takes, index.puzzles):
            if first := index.relations.duplicate_of.get(row.id):
                if self.takes(first) or first.id in stood_in_for:
                    repeats.add(row.id)
                stood_in_for.add(first.id)
        return repeats


@lru_cache(maxsize=1)  # Rows come by source.
def _is_among(source: str, patterns: tuple[str, ...]) -> bool:
    """A pattern may stand for the whole name, or for any run of its folders and file name."""
    parts = _parts(source)
    runs = ["/".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)] if patterns else []
    wanted = ["/".join(_parts(pattern)) for pattern in patterns]
    return not patterns or any(run == pattern or fnmatchcase(run, pattern) for run in runs for pattern in wanted)


def _parts(name: str) -> list[str]:
    return os.path.normpath(name).casefold().split(os.sep)


def _is_number(number: str, wanted: str) -> bool:
    """Numbers are text, as a book may have a "12a". Among plain ones, 007 is 7."""
    span = re.fullmatch(r"([0-9]{1,18})(?:\s*[-–]\s*([0-9]{1,18}))?", wanted)
    if span and re.fullmatch("[0-9]{1,18}", number):
        return int(span[1]) <= int(number) <= int(span[2] or span[1])
    return number == wanted


def _listed(names: Names) -> list[str]:
    return [str(names)] if isinstance(names, str | int) else list(map(str, names or ()))


def _names(given: Names) -> frozenset[str]:
    names = frozenset(name.strip().casefold() for text in _listed(given) for name in text.split(","))
    return names - {""} or names


def _known(given: Names, known: Sequence[str], noun: str) -> frozenset[str]:
    names = _names(given)
    if unknown := sorted(names.difference(known)):
        raise UsageError(f"The {noun} {unknown[0]!r} is not one of {', '.join(known)}.")
    return names
