"""One decision for many puzzles or pages. It is made for all or for none, and one undo takes it back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from puzzlelens.collection.review import decisions
from puzzlelens.collection.store.collection import ChangedError, Collection
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import page_rows, puzzle_rows
from puzzlelens.collection.store.stored import Stored, StoredPage
from puzzlelens.results import Result


def accept(collection: Collection, puzzles: Sequence[Stored]) -> list[Result]:
    """Gives the results as they were saved. They are solved first, so that the write lock is held briefly."""
    results = [decisions.as_accepted(collection, stored) for stored in puzzles]
    with _batch(collection) as batch:
        for stored, result in zip(puzzles, results, strict=True):
            decisions.settle(collection, stored, result, batch)
    return results


def discard(collection: Collection, puzzles: Sequence[Stored]) -> None:
    with _batch(collection) as batch:
        for stored in puzzles:
            decisions.discard(collection, stored, batch)


def dismiss(collection: Collection, pages: Sequence[StoredPage]) -> None:
    with _batch(collection) as batch:
        for page in pages:
            decisions.dismiss(collection, page, batch)


def undo(collection: Collection, batch: int) -> None:
    """A puzzle on which there has been a later decision keeps it."""
    with collection.database.change() as connection:
        puzzles = [row.id for row in puzzle_rows(connection, "puzzles.batch = ?", batch)]
        pages = [row.id for row in page_rows(connection, "batch = ? AND decision = 'dismissed'", batch)]
        if not puzzles and not pages:
            raise ChangedError("This decision has already been taken back.")
        for stored in collection.puzzles(puzzles, Relations([])):
            decisions.undo(collection, stored)
        for page in collection.pages(pages, Relations([])):
            decisions.undo_dismissal(collection, page)


@contextmanager
def _batch(collection: Collection) -> Iterator[int]:
    """One transaction, with a unique batch number."""
    with collection.database.change():
        yield collection.revision
