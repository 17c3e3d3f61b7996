"""What a person decides of a collection's puzzles and pages. Every decision can be undone.

Each function takes the puzzle or page as it was shown, and raises ChangedError if it has changed since.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from puzzlelens.collection.run.saving import place_on_page
from puzzlelens.collection.store import rows
from puzzlelens.collection.store.collection import ChangedError, Collection
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.geometry import is_same_place
from puzzlelens.collection.store.history import History, text_of, tidy_page
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.stored import Stored, StoredPage
from puzzlelens.options import Options
from puzzlelens.results import Result
from puzzlelens.solving import solve_puzzle
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import Solution

CHANGED = "This was changed in another tab, or read again, since it was shown here."
BOOK_FACTS = ("number", "printed_grade")
_HANDWRITING = ("entries", "candidates", "corner_notes", "unclear")


def as_accepted(collection: Collection, stored: Stored) -> Result:
    """The result if the reading is what is printed. The solver decides its status."""
    with collection.database.transaction() as connection:
        result = _history(connection, stored).result
    result = replace(result, doubts=tuple(doubt for doubt in result.doubts if doubt.cause != "read-again"))
    return as_corrected(stored, result) if result.puzzle and result.status in ("review", "timeout") else result


def as_corrected(stored: Stored, printed: Result) -> Result:
    """The result if the puzzle and the handwriting of `printed` are what is on the page."""
    assert printed.puzzle
    before, judged = stored.result, solve_puzzle(printed.puzzle, Options(explain=True))
    handwriting = {name: getattr(printed, name) for name in _HANDWRITING}
    notes = before.notes if printed.puzzle == before.puzzle else ()
    return replace(judged, corners=before.corners, notes=notes, **text_of(before), **handwriting)


def as_corrected_key(collection: Collection, key: Stored, digits: Solution) -> Result:
    """The result if a key has these digits in print."""
    if not (key.row.is_key and key.result.drawn):
        raise UsageError("This is not an answer key.")
    grid, filled = key.result.drawn.grid, [digit for row in digits for digit in row if digit]
    if len(filled) != len(grid.cells) or grid.filled(filled) != digits or not set(filled) <= set(grid.digits):
        raise UsageError(f"Each cell of this key needs one of {grid.symbol(1)} to {grid.symbol(grid.size)}.")
    return replace(as_accepted(collection, key), solution=digits, doubts=(), repairs=(), confidence=None)


def as_misread_key(collection: Collection, key: Stored) -> Result:
    """The result if a key that nearly fits its puzzle is printed right, and was misread."""
    if key.answer_to is None or key.answer_to.solution is None:
        raise UsageError("This is not the key to a puzzle whose solution is known.")
    return as_corrected_key(collection, key, collection.puzzle(key.answer_to.id).result.solution or ())


def settle(collection: Collection, stored: Stored, result: Result, batch: int | None = None) -> None:
    """Saves one of the results above, perhaps with a corrected number or grade. The reading is kept."""
    compared = ("solution",) if result.status == "answer-key" else ("puzzle", *_HANDWRITING)
    original = stored.original
    is_as_read = all(getattr(result, name) == getattr(original, name) for name in (*compared, *BOOK_FACTS))
    with _changing(collection, stored) as history:
        history.push("accepted" if is_as_read else "corrected", result, batch=batch)


def discard(collection: Collection, stored: Stored, batch: int | None = None) -> None:
    """Says that a grid is no puzzle. It leaves exports and counts."""
    with _changing(collection, stored) as history:
        history.push("discarded", history.result, batch=batch)


def undo(collection: Collection, stored: Stored) -> None:
    """Takes back the last decision. For a grid that a person found, the first was to add it."""
    with _changing(collection, stored) as history:
        if history.last:
            history.pop()
        elif stored.row.is_added:
            history.connection.execute("DELETE FROM puzzles WHERE id = ?", (stored.id,))
        else:
            raise UsageError("There is nothing to undo: this is the original reading.")


def mark(collection: Collection, page: StoredPage, reading: Result, crop: Crop) -> int:
    """Saves a grid that was read between a person's corners, in place of any that is there. Gives its id."""
    with _changing_page(collection, page) as connection:
        for stored in _on_the_picture(page):
            if is_same_place(stored.result, reading):
                again = replace(reading, **{name: text for name, text in text_of(stored.result).items() if text})
                History(connection, stored.id).push("marked", again, crop)
                return stored.id
        row = page.row
        origin = {"content": row.content, "rules": row.rules}
        id = rows.insert(connection, reading, page_id=row.id, rank=0, position=0, is_added=True, **origin)
        place_on_page(connection, id, row.id, reading)
        crop.save(connection, id)
        connection.execute("UPDATE pages SET decision = 'marked' WHERE id = ? AND error IS NOT NULL", (row.id,))
        return id


def dismiss(collection: Collection, page: StoredPage, batch: int | None = None) -> None:
    """Says that a page holds no puzzle, and discards any grids that were found on it."""
    with _changing_page(collection, page) as connection:
        for stored in _on_the_picture(page):
            history = History(connection, stored.id)
            history.push("dismissed", history.result)
        connection.execute("UPDATE pages SET decision = 'dismissed', batch = ? WHERE id = ?", (batch, page.row.id))


def undo_dismissal(collection: Collection, page: StoredPage) -> None:
    with _changing_page(collection, page) as connection:
        for stored in page.discarded:
            if stored.row.decision == "dismissed":
                History(connection, stored.id).pop()
        query = """UPDATE pages SET decision = iif(error IS NULL, NULL, 'marked'), batch = NULL
            WHERE id = ? AND decision = 'dismissed'"""  # `tidy_page` withdraws the mark if no grid has come back.
        connection.execute(query, (page.row.id,))


def _on_the_picture(page: StoredPage) -> list[Stored]:
    return [stored for stored in page.puzzles if not stored.row.earlier]


def _history(connection: sqlite3.Connection, stored: Stored) -> History:
    query = "SELECT 1 FROM puzzles WHERE id = ? AND revision = ?"
    if not connection.execute(query, (stored.id, stored.row.revision)).fetchall():
        raise ChangedError(CHANGED)
    return History(connection, stored.id)


@contextmanager
def _changing(collection: Collection, stored: Stored) -> Iterator[History]:
    with collection.database.change() as connection:
        yield _history(connection, stored)
        tidy_page(connection, stored.row.page_id)


@contextmanager
def _changing_page(collection: Collection, page: StoredPage) -> Iterator[sqlite3.Connection]:
    with collection.database.change() as connection:
        if [now.revision for now in collection.pages([page.row.id], Relations([]))] != [page.revision]:
            raise ChangedError(CHANGED)
        yield connection
        tidy_page(connection, page.row.id)
