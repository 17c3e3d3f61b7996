"""What Review lists, in groups that one decision can settle: by book and cause, least confident first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from puzzlelens.collection.store.books import Books
from puzzlelens.collection.store.collection import Index
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import PageRow, PuzzleRow

# The groups that come after those which wait for a decision. The first five are causes, or statuses where a doubt has
# none, of puzzles that were read clearly and are faulty.
_LISTED_LAST = (
    *("conflict", "no-solution", "open-cells", "missing-rule", "many-solutions"),
    *("wrong-key", "missing-key", "earlier", "no-grid", "settled"),
)


class QueueItem(NamedTuple):
    row: PageRow | PuzzleRow
    is_open: bool  # Whether a decision on its group would apply to it.
    waits: bool  # Whether it needs a decision.


class ReviewGroup(NamedTuple):
    book: str
    cause: str
    entries: list[QueueItem]

    @property
    def batch(self) -> int | None:
        """The batch of the last decision for the whole group that has not been undone."""
        return max((entry.row.batch for entry in self.entries if entry.row.batch), default=None)


def groups(index: Index, wanted: Callable[[PuzzleRow], bool] | None = None, *, pages: bool = True) -> list[ReviewGroup]:
    """What needs a look or has had a decision. `wanted` chooses other puzzles in place of those."""
    books, by_group = Books(index), defaultdict(list)
    for cause, entry in _items(index, wanted, pages):
        by_group[books.of(entry.row.source), cause].append(entry)
    found = [ReviewGroup(*key, sorted(entries, key=_confidence)) for key, entries in by_group.items()]
    return sorted(found, key=lambda group: (_cause_rank(group.cause), _confidence(group.entries[0])))


def item_of(row: PageRow | PuzzleRow, relations: Relations) -> QueueItem:
    if isinstance(row, PageRow):
        return QueueItem(row, row.needs_a_look, row.waits)
    is_open = relations.needs_a_look(row) or bool(row.earlier and not row.is_reviewed)
    return QueueItem(row, is_open, relations.waits(row))


def _items(index: Index, wanted: Callable[[PuzzleRow], bool] | None, pages: bool) -> Iterator[tuple[str, QueueItem]]:
    relations = index.relations
    for row in index.puzzles:
        entry = item_of(row, relations)
        if wanted(row) if wanted else entry.is_open or row.decision or row.is_added:
            yield _cause(row, relations), entry
    for page in index.pages if pages else ():
        if page.status or page.decision == "dismissed":
            yield "failed" if page.error else page.cause or "no-grid", item_of(page, relations)


def _cause(row: PuzzleRow, relations: Relations) -> str:
    """It does not change after a decision, so that the list keeps its order while a person works through it."""
    if relations.is_wrong(row) and not relations.is_misprinted(row):
        return "wrong-key"
    if row.is_key and (relations.is_misprinted(row) or row.decision):
        return "misprinted-key"
    if relations.lacks_key(row) and not row.cause:
        return "missing-key"
    return row.cause or ("earlier" if row.earlier else "settled")


def _confidence(entry: QueueItem) -> float:
    """A page without a result comes first. A typed or unsupported puzzle has no confidence, and comes last."""
    row = entry.row
    return 0 if isinstance(row, PageRow) else 1 if row.confidence is None else row.confidence


def _cause_rank(cause: str) -> int:
    return _LISTED_LAST.index(cause) if cause in _LISTED_LAST else -1
