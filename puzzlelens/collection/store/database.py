"""The collection's SQLite file: its transactions, its upgrade and its errors as sentences."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from puzzlelens.collection.store import schema
from puzzlelens_solver.errors import InputError, UsageError

FILE_NAME = "collection.sqlite"
_LOCK_NAME = ".digitising"
_BUSY_TIMEOUT = 30  # Seconds to wait for another process's transaction, which takes milliseconds.
_LOCK_TIMEOUT = 0.25  # Seconds. `is_being_filled` holds a run's lock for an instant.


class CollectionError(InputError):
    """A collection cannot be opened, read or saved."""


def is_collection(folder: str | os.PathLike[str]) -> bool:
    return os.path.isfile(os.path.join(folder, FILE_NAME))


class Database:
    """Every change is one transaction, so a crash leaves the file as it was before the change or after it.

    The journal is SQLite's ordinary one: a write-ahead log works neither on network shares nor on read-only disks.
    Reading never changes the file. One of an earlier version is read from an upgraded copy, until the first change.
    """

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._is_a_copy = False
        with _as_collection_errors(folder):
            if create:
                folder.mkdir(parents=True, exist_ok=True)
            elif not is_collection(folder):
                raise CollectionError(f"{folder} is not a collection: it has no {FILE_NAME}. `digitise` makes one.")
            self._connection = _connect(folder / FILE_NAME)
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
        with self._lock, _as_collection_errors(self.folder):
            if self._connection.in_transaction:
                yield self._connection
                return
            if writes:
                self.upgrade()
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

    def upgrade(self) -> None:
        """Brings the file itself up to this version."""
        with self._lock, _as_collection_errors(self.folder):
            if self._is_a_copy:
                self._use_upgraded(_connect(self.folder / FILE_NAME))
                self._is_a_copy = False

    def rows(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def exclusive_run(self) -> Iterator[None]:
        """Keeps other runs of `digitise` out, while review and export go on.

        The lock is SQLite's, on an empty file: it works on every system, and dies with its process.
        """
        with _as_collection_errors(self.folder):
            lock = sqlite3.connect(self.folder / _LOCK_NAME, timeout=_LOCK_TIMEOUT, isolation_level=None)
        with closing(lock):
            with _as_collection_errors(self.folder):
                if not _try_lock(lock):
                    raise UsageError(f"{self.folder} is in use by another run; try again when it has ended.")
            yield

    def is_being_filled(self) -> bool:
        """Whether a run of `digitise` is under way."""
        if not (self.folder / _LOCK_NAME).exists():
            return False
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.folder / _LOCK_NAME, timeout=0)) as lock:
            return not _try_lock(lock)
        return False

    def _prepare(self, create: bool) -> None:
        if create and self._is_blank():
            with self.transaction(writes=True) as connection:
                if self._is_blank():
                    schema.create(connection)
        if self._is_blank():
            raise CollectionError(f"{self.folder} holds nothing yet; run `digitise` again.")
        application, version = (self.rows(f"PRAGMA {name}")[0][0] for name in ("application_id", "user_version"))
        if application != schema.APPLICATION_ID:
            raise CollectionError(f"{self.folder} is not a collection: its {FILE_NAME} is another program's.")
        if version > schema.VERSION:
            raise CollectionError(
                f"{self.folder} is a collection of format version {version}, and this release knows version "
                f"{schema.VERSION} at most; upgrade puzzlelens."
            )
        if version < schema.VERSION:
            self._is_a_copy = True
            if create:
                self.upgrade()
                return
            with _as_collection_errors(self.folder):
                copy = _connect("")  # A temporary file, which SQLite deletes.
                self._connection.backup(copy)
                self._use_upgraded(copy)

    def _use_upgraded(self, connection: sqlite3.Connection) -> None:
        try:
            connection.execute("PRAGMA foreign_keys = OFF")
            connection.execute("BEGIN IMMEDIATE")
            schema.upgrade(connection)
            connection.commit()
            connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            connection.close()
            raise
        self._connection.close()
        self._connection = connection

    def _is_blank(self) -> bool:
        return not self.rows("SELECT 1 FROM sqlite_master LIMIT 1")


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _try_lock(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


@contextmanager
def _as_collection_errors(folder: Path) -> Iterator[None]:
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
        if cause == sqlite3.SQLITE_BUSY:
            raise CollectionError(
                f"{folder / FILE_NAME} is locked by another program, such as a database browser. "
                "Close that program and try again; what was saved before is safe."
            ) from error
        if cause in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise CollectionError(f"{folder / FILE_NAME} is damaged, or is not a collection.") from error
        raise CollectionError(f"{folder} cannot be used: {error}.") from error
