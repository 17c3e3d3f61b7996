"""The collection's SQLite file: its format, its transactions and its errors as sentences."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from puzzlelens_solver.errors import InputError, UsageError

FILE_NAME = "collection.sqlite"
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"PzLn")
_LOCK_NAME = ".digitising"
_PATIENCE = 60  # Seconds to wait for another process's transaction, which takes milliseconds.

_SCHEMA = """
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,             -- the input as it was last given
    location BLOB NOT NULL UNIQUE,  -- its path from the collection's folder
    digest TEXT NOT NULL            -- of its content
);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources,
    number INTEGER NOT NULL,
    finished TEXT,                  -- the digest of the content that was read to the end, if any was
    error TEXT,
    advice TEXT,
    UNIQUE (source_id, number)
);
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    page_id INTEGER NOT NULL REFERENCES pages,
    position INTEGER NOT NULL,      -- in reading order, from 1
    status TEXT NOT NULL,           -- this column and the next five repeat the current result, for queries
    kind TEXT,
    size INTEGER,
    grade TEXT,
    fingerprint TEXT,
    solution TEXT,
    review TEXT,                    -- the result as a person accepted or corrected it, in JSON
    reading TEXT NOT NULL,          -- the result as read, in JSON
    is_kept_over INTEGER NOT NULL DEFAULT 0  -- reviewed, and no longer on the page
);
CREATE TABLE crops (
    puzzle_id INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);
CREATE TABLE revisions (current INTEGER NOT NULL, reported INTEGER NOT NULL);
INSERT INTO revisions VALUES (1, 0);
CREATE INDEX sources_by_content ON sources (digest);
CREATE INDEX sources_by_name ON sources (name);
CREATE INDEX pages_by_content ON pages (finished);
CREATE INDEX puzzles_by_page ON puzzles (page_id, position);
"""


class CollectionError(InputError):
    """A collection cannot be opened, read or saved."""


class Database:
    """Every change is one transaction, so a crash leaves the file as it was before the change or after it.

    The journal is SQLite's ordinary one: a write-ahead log works neither on network shares nor on read-only disks.
    """

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder = folder
        self._turn = threading.RLock()
        with _explained(folder):
            if create:
                folder.mkdir(parents=True, exist_ok=True)
            elif not (folder / FILE_NAME).is_file():
                raise CollectionError(f"{folder} is not a collection: it has no {FILE_NAME}. `digitise` makes one.")
            self._connection = sqlite3.connect(
                folder / FILE_NAME, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        self._connection.row_factory = sqlite3.Row
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """One consistent view of the data. An inner transaction is part of the outer one."""
        with self._turn, _explained(self.folder):
            if self._connection.in_transaction:
                yield self._connection
                return
            try:
                self._connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield self._connection
                self._connection.commit()
            finally:
                self._connection.rollback()

    @contextmanager
    def change(self) -> Iterator[sqlite3.Connection]:
        """A transaction after which the report is out of date, if it changed anything."""
        with self.transaction(writes=True) as connection:
            before = connection.total_changes
            yield connection
            if connection.total_changes > before:
                connection.execute("UPDATE revisions SET current = current + 1")

    def rows(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def sole_run(self) -> Iterator[None]:
        """Keeps other runs of `digitise` out, while review and export go on.

        The lock is SQLite's, on an empty file: it works on every system, and dies with its process.
        """
        with _explained(self.folder):
            lock = sqlite3.connect(self.folder / _LOCK_NAME, timeout=0, isolation_level=None)
        with closing(lock):
            with _explained(self.folder):
                try:
                    lock.execute("PRAGMA journal_mode = OFF")
                    lock.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    raise UsageError(f"{self.folder} is in use by another run; try again when it has ended.") from None
            yield

    def _prepare(self, create: bool) -> None:
        with _explained(self.folder):
            self._connection.execute("PRAGMA foreign_keys = ON")
        if create and self._is_blank():
            with self.transaction(writes=True) as connection:
                if self._is_blank():
                    for statement in _SCHEMA.split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {VERSION}")
        if self._is_blank():
            raise CollectionError(f"{self.folder} holds nothing yet; run `digitise` again.")
        application, version = (self.rows(f"PRAGMA {name}")[0][0] for name in ("application_id", "user_version"))
        if application != _APPLICATION_ID:
            raise CollectionError(f"{self.folder} is not a collection: its {FILE_NAME} is another program's.")
        if version > VERSION:
            raise CollectionError(
                f"{self.folder} is a collection of format version {version}, and this release knows version {VERSION} "
                "at most; upgrade puzzlelens."
            )

    def _is_blank(self) -> bool:
        return not self.rows("SELECT 1 FROM sqlite_master LIMIT 1")


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CollectionError(f"{folder} cannot be used as a collection: {error.strerror or error}.") from error
    except sqlite3.Error as error:
        cause = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The upper bits only refine the cause.
        if cause in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise CollectionError(
                f"{folder} cannot be saved: the disk is full or failing. What was saved before is safe; "
                "make room and run the same command again."
            ) from error
        if cause in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise CollectionError(f"{folder / FILE_NAME} is damaged, or is not a collection.") from error
        raise CollectionError(f"{folder} cannot be used: {error}.") from error
