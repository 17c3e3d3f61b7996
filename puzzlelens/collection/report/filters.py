"""The report's filters. Each part knows how many puzzles of each sort the others hold, so a filter spans them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from puzzlelens.collection.store.books import Books
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens.results import Json
from puzzlelens_solver.formats.record import KIND_NAMES, one_line
from puzzlelens_solver.outcome import Status

_MAX_SOURCES = 300  # With more, the list would be of no use, and only whole books are offered.
_DOUBTFUL = "needs-a-look"

FilterGroup = tuple[tuple[str, ...], ...]  # The statuses, kinds, sources and printed grades that choose it.


class Filters:
    def __init__(self, parts: Sequence[Sequence[PuzzleRow]], books: Books, relations: Relations) -> None:
        self._books, self._relations = books, relations
        self._names_files = len({row.source for part in parts for row in part}) <= _MAX_SOURCES
        self._groups: dict[FilterGroup, int] = {}
        self._puzzles = [[(self.group_of(row), row.number.casefold()) for row in part] for part in parts]

    def group_of(self, row: PuzzleRow) -> int:
        """A number that puzzles share if no list of choices tells them apart."""
        statuses = (row.status, _DOUBTFUL) if self._relations.needs_a_look(row) else (row.status,)
        sources = (self._books.of(row.source), row.source) if self._names_files else (self._books.of(row.source),)
        group = statuses, (row.kind or "",), tuple(map(one_line, sources)), (one_line(row.printed_grade),)
        return self._groups.setdefault(group, len(self._groups))

    @property
    def choices(self) -> dict[str, dict[str, str]]:
        """For each filter, the values that choose any puzzle, with their names."""
        statuses, kinds, sources, grades = ({name for each in self._groups for name in each[at]} for at in range(4))
        status_names = {_DOUBTFUL: "needs a look"} | {status: status for status in get_args(Status)}
        return {
            "Status": {status: name for status, name in status_names.items() if status in statuses},
            "Kind": {kind: name for kind, name in KIND_NAMES.items() if kind in kinds},
            "Source": {source: source for source in sorted(sources)},
            "Printed grade": {grade: grade for grade in sorted(grades) if grade},
        }

    def index(self, part: int) -> Json:
        """What report.js is given: for each part, how many puzzles have each group and number."""
        counts = [[(*sort, count) for sort, count in Counter(puzzles).items()] for puzzles in self._puzzles]
        return {"groups": list(self._groups), "counts": counts, "part": part}
