"""The report's filters. Each part knows how many puzzles of each sort the others hold, so a filter spans them all."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from typing import get_args

from puzzlelens.collection.report.markup import text
from puzzlelens.collection.store.books import Books
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens_solver.formats.record import KIND_NAMES
from puzzlelens_solver.outcome import Status

_MOST_SOURCES = 300  # With more, the list would be of no use, and only whole books are offered.
_DOUBTFUL = "needs-a-look"

Group = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]  # The statuses, kinds and sources that choose it.


class Filters:
    def __init__(self, parts: Sequence[Sequence[PuzzleRow]], books: Books, relations: Relations) -> None:
        self._books, self._relations = books, relations
        self._names_files = len({row.source for part in parts for row in part}) <= _MOST_SOURCES
        self._groups: dict[Group, int] = {}
        self._counts = [Counter(map(self.group_of, part)) for part in parts]

    def group_of(self, row: PuzzleRow) -> int:
        """A number that puzzles share if no filter tells them apart."""
        statuses = (row.status, _DOUBTFUL) if self._relations.needs_a_look(row) else (row.status,)
        sources = (self._books.of(row.source), row.source) if self._names_files else (self._books.of(row.source),)
        return self._groups.setdefault((statuses, (row.kind or "",), sources), len(self._groups))

    def form(self, part: int) -> str:
        """It stays hidden unless report.js runs."""
        statuses, kinds, sources = ({name for group in self._groups for name in group[field]} for field in range(3))
        status_names = {_DOUBTFUL: "needs a look"} | {status: status for status in get_args(Status)}
        selects = (
            _select("Status", {status: name for status, name in status_names.items() if status in statuses}),
            _select("Kind", {kind: name for kind, name in KIND_NAMES.items() if kind in kinds}),
            _select("Source", {source: source for source in sorted(sources)}),
        )
        index = escape(json.dumps({"groups": list(self._groups), "counts": self._counts, "part": part}))
        return f'<form id="filters" data-index="{index}" hidden>{"".join(selects)}<output></output></form>'


def _select(label: str, options: Mapping[str, str]) -> str:
    listed = "".join(f'<option value="{escape(value)}">{text(name)}</option>' for value, name in options.items())
    return f'<label>{label} <select name="{label.lower()}"><option value="">all</option>{listed}</select></label>'
