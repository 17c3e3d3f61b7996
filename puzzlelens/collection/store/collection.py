"""Reading a collection."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.database import FILE_NAME, CollectionError, Database
from puzzlelens.collection.store.history import CURRENT
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import PageRow, PuzzleRow, page_rows, puzzle_rows, unpacked
from puzzlelens.collection.store.sources import Sources
from puzzlelens.collection.store.stored import Stored, StoredPage

_MAX_ID = 2**63 - 1


class ChangedError(CollectionError):
    """A puzzle or page is no longer as it was when it was shown."""


@dataclass(frozen=True)
class Index:
    """A collection at one moment, without its results: under a kilobyte a puzzle. Both lists are in source order."""

    revision: int
    pages: list[PageRow]
    puzzles: list[PuzzleRow]  # Discarded ones too.
    relations: Relations


class Collection:
    """Safe to use from several threads, and while `digitise` is running.

    Results are fetched a page at a time, so a long export holds neither much memory nor a lock.
    """

    def __init__(self, database: Database) -> None:
        self.database = database

    @classmethod
    def open(cls, folder: str | os.PathLike[str], *, create: bool = False) -> Self:
        return cls(Database(Path(folder), create=create))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    @property
    def folder(self) -> Path:
        return self.database.folder

    @property
    def revision(self) -> int:
        """Rises with every change."""
        return int(self.database.rows("SELECT current FROM revisions")[0][0])

    def files(self) -> Iterator[str | Path]:
        """The database and the files that it was read from, none of which may be overwritten."""
        yield self.folder / FILE_NAME
        yield from Sources(self.database).paths()

    def index(self) -> Index:
        with self.database.transaction() as connection:
            revision, pages, puzzles = self.revision, list(page_rows(connection)), list(puzzle_rows(connection))
        return Index(revision, pages, puzzles, Relations(puzzles))

    def pages(self, ids: Iterable[int], relations: Relations) -> Iterator[StoredPage]:
        """Each page is fetched when it is needed. One that a run has removed by then is skipped."""
        for id in ids:
            with self.database.transaction() as connection:
                rows = list(page_rows(connection, "pages.id = ?", _within_range(id)))
                grids = _stored(connection, relations, "page_id = ?", _within_range(id))  # Discarded ones last.
            for row in rows:
                kept = tuple(stored for stored in grids if not stored.row.is_discarded)
                yield StoredPage(row, kept, tuple(grids[len(kept) :]))

    def puzzles(self, ids: Iterable[int], relations: Relations) -> Iterator[Stored]:
        """As `pages`, for single puzzles."""
        for id in ids:
            with self.database.transaction() as connection:
                found = _stored(connection, relations, "puzzles.id = ?", _within_range(id))
            yield from found

    def page(self, id: int, relations: Relations | None = None) -> StoredPage:
        for page in self.pages([id], relations or self.index().relations):
            return page
        raise ChangedError("This page is no longer in the collection.")

    def puzzle(self, id: int, relations: Relations | None = None) -> Stored:
        for stored in self.puzzles([id], relations or self.index().relations):
            return stored
        raise ChangedError("This puzzle is no longer in the collection; its page may have been read again.")

    def crop(self, id: int) -> Crop | None:
        """A typed puzzle has none."""
        query = """SELECT jpeg, margin, id FROM decisions WHERE puzzle_id = ?1 AND jpeg IS NOT NULL
            UNION ALL SELECT jpeg, margin, 0 FROM crops WHERE puzzle_id = ?1 ORDER BY 3 DESC LIMIT 1"""
        return next((Crop.from_columns(*row[:2]) for row in self.database.rows(query, _within_range(id))), None)


def _stored(connection: sqlite3.Connection, relations: Relations, where: str, id: int) -> list[Stored]:
    found = []
    for row in list(puzzle_rows(connection, where, id)):
        query = f"SELECT reading, {CURRENT} FROM puzzles WHERE id = ?"
        reading, current = connection.execute(query, (row.id,)).fetchone()
        original = unpacked(reading)
        result = unpacked(current) if row.decision else original
        if fault := relations.fault(row, result):
            result = replace(result, doubts=(fault, *result.doubts))
        related = (each.get(row.id) for each in (relations.duplicate_of, relations.answer_key, relations.answer_to))
        found.append(Stored(row, result, original, relations.trouble(row), *related))
    return found


def _within_range(id: int) -> int:
    """SQLite cannot be asked for a larger number. No row has the id 0."""
    return id if 0 < id <= _MAX_ID else 0
