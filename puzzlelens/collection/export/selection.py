"""Choosing some of a collection: the filters of `export`."""

from __future__ import annotations

import os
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

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Selection:
    """A puzzle is chosen if it passes every filter. An empty filter passes everything."""

    statuses: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()
    grades: frozenset[str] = frozenset()
    sources: tuple[str, ...] = ()  # Patterns, as a shell has them.
    duplicates: bool = True

    @classmethod
    def parse(cls, *, status: Names, kind: Names, grade: Names, source: Names, duplicates: bool) -> Selection:
        """The first three are lists of names, or text such as "solved,review"."""
        names = _names(status, STATUSES, "status"), _names(kind, KINDS, "kind"), _names(grade, GRADES, "grade")
        return cls(*names, tuple(_listed(source)), duplicates)

    @property
    def is_everything(self) -> bool:
        return self == Selection()

    def pages(self, collection: Collection) -> Iterator[StoredPage]:
        """The chosen pages, each with only its chosen puzzles."""
        index = collection.index()
        repeats = set() if self.duplicates else self._repeats(index)
        with_chosen = {row.page_id for row in index.puzzles if self._takes(row)}
        ids = (row.id for row in index.pages if row.id in with_chosen or self._takes_page(row))
        for page in collection.pages(ids, index.relations):
            chosen = tuple(each for each in page.puzzles if self._takes(each.row) and each.id not in repeats)
            if page.row.status and not self._takes_page(page.row):  # Only what was kept of an earlier scan is wanted.
                page = replace(page, row=page.row._replace(error=None, advice=None))
            if chosen or (self._takes_page(page.row) and (page.row.status or not page.puzzles)):
                yield replace(page, puzzles=chosen)

    def _takes(self, row: PuzzleRow) -> bool:
        filters = (self.statuses, row.status), (self.kinds, row.kind), (self.grades, row.grade)
        passes = all(not wanted or value in wanted for wanted, value in filters)
        return passes and not row.is_discarded and _is_among(row.source, self.sources)

    def _takes_page(self, row: PageRow) -> bool:
        """For its own sake, and not for its puzzles'."""
        passes = row.status in self.statuses if self.statuses else not (self.kinds or self.grades)
        return passes and _is_among(row.source, self.sources)

    def _repeats(self, index: Index) -> set[int]:
        """The duplicates to leave out. One stays if the puzzle that it repeats is not chosen."""
        repeats, stood_in_for = set(), set()
        for row in filter(self._takes, index.puzzles):
            if first := index.relations.duplicate_of.get(row.id):
                if self._takes(first) or first.id in stood_in_for:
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


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _names(given: Names, known: Sequence[str], noun: str) -> frozenset[str]:
    names = frozenset(name.strip().lower() for text in _listed(given) for name in text.split(","))
    names -= {""} if len(names) > 1 else set()
    if unknown := sorted(names.difference(known)):
        raise UsageError(f"The {noun} {unknown[0]!r} is not one of {', '.join(known)}.")
    return names
