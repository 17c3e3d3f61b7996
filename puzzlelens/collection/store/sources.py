"""Which stored source an input is, and where a stored source's file lies now."""

from __future__ import annotations

import os
from collections.abc import Iterator

from puzzlelens.collection.store.database import Database

_NOT_A_FILE = b"\0"  # Starts the location of a stream, an ID or a link; no path holds it.


class Sources:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = os.fsencode(os.path.realpath(database.folder))

    def enter(self, name: str, path: str | None, digest: str) -> int:
        """The id of the source, which is added if it is new."""
        location = self._location(path, digest)
        with self._database.change() as connection:
            source = self._known(name, location, digest)
            if source is None:
                query = "INSERT INTO sources (name, location, digest) VALUES (?, ?, ?) RETURNING id"
                return int(connection.execute(query, (name, location, digest)).fetchall()[0][0])
            connection.execute(
                """UPDATE sources SET name = :name, location = :location, digest = :digest
                WHERE id = :id AND (name, location, digest) != (:name, :location, :digest)""",
                {"id": source, "name": name, "location": location, "digest": digest},
            )
            return source

    def has_read(self, path: str | None, digest: str) -> bool:
        """Whether any page of this very file was read to its end."""
        query = """SELECT 1 FROM sources JOIN pages ON sources.id = source_id
            WHERE location = ? AND digest = ? AND is_finished LIMIT 1"""
        return bool(self._database.rows(query, self._location(path, digest), digest))

    def digest(self, source: int) -> str:
        return str(self._database.rows("SELECT digest FROM sources WHERE id = ?", source)[0][0])

    def is_gone(self, location: bytes) -> bool:
        return not location.startswith(_NOT_A_FILE) and not os.path.exists(os.path.join(self._folder, location))

    def paths(self) -> Iterator[str]:
        """Where each source was last seen."""
        for (location,) in self._database.rows("SELECT location FROM sources"):
            yield os.fsdecode(os.path.join(self._folder, location))

    def likely_paths(self, source: int) -> list[str]:
        """Files that may hold a source's content: its own, one by its name if the collection has moved, and copies."""
        query = """SELECT location, name FROM sources WHERE digest = (SELECT digest FROM sources WHERE id = ?1)
            ORDER BY id != ?1"""
        rows = self._database.rows(query, source)
        paths = (path for location, name in rows for path in (os.fsdecode(os.path.join(self._folder, location)), name))
        return [path for path in paths if os.path.isfile(path)]

    def _location(self, path: str | None, digest: str) -> bytes:
        """From the collection, so that the two can be moved together and the working folder does not matter."""
        if path is None:
            return _NOT_A_FILE + digest.encode()
        real = os.fsencode(os.path.realpath(path))
        try:
            return os.path.relpath(real, self._folder)
        except ValueError:  # On another of Windows' drives.
            return real

    def _known(self, name: str, location: bytes, digest: str) -> int | None:
        """The source at the same place, or else one that has been moved or renamed to here."""
        for (source,) in self._database.rows("SELECT id FROM sources WHERE location = ?", location):
            return int(source)
        query = "SELECT id, location FROM sources WHERE digest = ?1 OR name = ?2 ORDER BY name != ?3, id"
        rows = self._database.rows(query, digest, name if os.path.isabs(name) else None, name)
        return next((int(source) for source, was_at in rows if self.is_gone(was_at)), None)
