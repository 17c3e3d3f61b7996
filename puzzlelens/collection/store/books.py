"""A collection's books, and the counts for each. A book is a file of several pages, or a folder of single ones."""

from __future__ import annotations

import os
from collections import Counter

from puzzlelens.collection.store.collection import Index

COLUMNS = ("Pages", "Puzzles", "Solved", "Need a look", "Answer keys", "Duplicates", "No grid", "Failed")


class Books:
    def __init__(self, index: Index) -> None:
        paged = {row.source for row in index.pages if row.page > 1}
        single = {row.source for row in index.pages if row.source not in paged and "://" not in row.source}
        self._in_folder = Counter(map(os.path.dirname, single))
        self._paged = paged
        self.counts: dict[str, Counter[str]] = {}  # The COLUMNS of each book.
        for page in index.pages:
            status = page.status if page.needs_a_look else None
            self._count(page.source, {"Pages": True, "No grid": status == "no-grid", "Failed": status == "failed"})
        for row in (row for row in index.puzzles if not row.is_discarded):
            columns = {
                "Puzzles": not row.is_key,
                "Solved": row.status == "solved",
                "Need a look": index.relations.needs_a_look(row),
                "Answer keys": row.is_key,
                "Duplicates": row.id in index.relations.duplicate_of,
            }
            self._count(row.source, columns)

    def of(self, source: str) -> str:
        folder = os.path.dirname(source)
        return source if source in self._paged or self._in_folder[folder] < 2 else os.path.join(folder or os.curdir, "")

    def _count(self, source: str, columns: dict[str, bool]) -> None:
        self.counts.setdefault(self.of(source), Counter()).update(column for column in columns if columns[column])
