"""Writes a run's work into the collection, and knows what is done already. It never discards a person's review."""

from __future__ import annotations

import os
import sqlite3
from dataclasses import dataclass

from puzzlelens.collection.database import Database
from puzzlelens.collection.discovery import Input
from puzzlelens.collection.stored import columns_of, packed, unpacked
from puzzlelens.collection.tasks import PageReading
from puzzlelens.results import Page, Result

_SAME_PUZZLE = 0.5  # The share of clues that two readings of one puzzle have in common. Strangers share a tenth.
_NOT_A_FILE = b"\0"  # Starts the location of a stream, an ID or a link; no path holds it.


@dataclass(frozen=True)
class Slot:
    """Where a page goes, and the digest of what is to be read for it."""

    source: int
    number: int
    digest: str


class PageSaver:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = os.fsencode(os.path.realpath(database.folder))

    def enter(self, input: Input) -> int:
        """The id of the input's source."""
        location = self._location(input)
        with self._database.change() as connection:
            source = self._known(input, location)
            if source is None:
                query = "INSERT INTO sources (name, location, digest) VALUES (?, ?, ?) RETURNING id"
                return int(connection.execute(query, (input.name, location, input.digest)).fetchall()[0][0])
            connection.execute(
                """UPDATE sources SET name = :name, location = :location, digest = :digest
                WHERE id = :id AND (name, location, digest) != (:name, :location, :digest)""",
                {"id": source, "name": input.name, "location": location, "digest": input.digest},
            )
            return source

    def drop_pages(self, source: int, after: int) -> None:
        """Removes the pages that a source no longer has, except for their reviewed puzzles."""
        beyond = "SELECT id FROM pages WHERE source_id = :source AND number > :after"
        with self._database.change() as connection:
            for statement in (
                f"DELETE FROM puzzles WHERE review IS NULL AND page_id IN ({beyond})",
                f"DELETE FROM pages WHERE id IN ({beyond}) AND id NOT IN (SELECT page_id FROM puzzles)",
                f"UPDATE pages SET finished = NULL WHERE finished IS NOT NULL AND id IN ({beyond})",
            ):
                connection.execute(statement, {"source": source, "after": after})

    def forget_failures_that_are_gone(self) -> None:
        """A damaged file that has since been deleted needs no more attention."""
        only_failed = """SELECT id, location FROM sources WHERE NOT EXISTS (
            SELECT 1 FROM pages WHERE source_id = sources.id
            AND (error IS NULL OR EXISTS (SELECT 1 FROM puzzles WHERE page_id = pages.id)))"""
        with self._database.change() as connection:
            for source, location in connection.execute(only_failed).fetchall():
                if self._is_gone(location):
                    self.drop_pages(source, after=0)
                    connection.execute("DELETE FROM sources WHERE id = ?", (source,))

    def finished(self, source: int) -> set[Slot]:
        rows = self._database.rows("SELECT number, finished FROM pages WHERE source_id = ?", source)
        return {Slot(source, number, digest) for number, digest in rows if digest}

    def has_read(self, input: Input) -> bool:
        """Whether any page of this very file was read to its end."""
        query = """SELECT 1 FROM sources JOIN pages ON sources.id = source_id
            WHERE location = ? AND digest = ? AND finished IS NOT NULL LIMIT 1"""
        return bool(self._database.rows(query, self._location(input), input.digest))

    def earlier_reading(self, digest: str) -> PageReading | None:
        """The reading of the same content, if it was met under another name or page number."""
        for page, advice in self._database.rows("SELECT id, advice FROM pages WHERE finished = ? LIMIT 1", digest):
            rows = self._database.rows(
                """SELECT reading, jpeg FROM puzzles LEFT JOIN crops ON puzzle_id = id
                WHERE page_id = ? AND NOT is_kept_over ORDER BY position""",
                page,
            )
            results = tuple(unpacked(reading) for reading, _ in rows)
            return PageReading(Page("", puzzles=results, advice=advice), tuple(jpeg for _, jpeg in rows))
        return None

    def save(self, slot: Slot, reading: PageReading) -> None:
        """Replaces the page's puzzles. A review moves to the new reading of its puzzle, or else stays on at the end."""
        page = reading.page
        with self._database.change() as connection:
            (page_id,) = connection.execute(
                """INSERT INTO pages (source_id, number, finished, error, advice) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (source_id, number) DO UPDATE
                SET finished = excluded.finished, error = excluded.error, advice = excluded.advice RETURNING id""",
                (slot.source, slot.number, slot.digest if reading.is_finished else None, page.error, page.advice),
            ).fetchall()[0]
            connection.execute("DELETE FROM puzzles WHERE page_id = ? AND review IS NULL", (page_id,))
            query = "SELECT id, position, reading, review FROM puzzles WHERE page_id = ? ORDER BY position"
            reviewed = connection.execute(query, (page_id,)).fetchall()
            heirs = _heirs(reviewed, page.puzzles)
            for position, (result, crop) in enumerate(zip(page.puzzles, reading.crops, strict=True), 1):
                _save_puzzle(connection, page_id, position, result, crop, heirs.get(position))
            left_over = [row["id"] for row in reviewed if row["id"] not in heirs.values()]
            for position, id in enumerate(left_over, len(page.puzzles) + 1):
                connection.execute("UPDATE puzzles SET position = ?, is_kept_over = 1 WHERE id = ?", (position, id))

    def _location(self, input: Input) -> bytes:
        """From the collection, so that the two can be moved together and the working folder does not matter."""
        if input.path is None:
            return _NOT_A_FILE + input.digest.encode()
        path = os.fsencode(os.path.realpath(input.path))
        try:
            return os.path.relpath(path, self._folder)
        except ValueError:  # On another of Windows' drives.
            return path

    def _known(self, input: Input, location: bytes) -> int | None:
        """The source at the same place, or else one that has been moved or renamed to here."""
        for (source,) in self._database.rows("SELECT id FROM sources WHERE location = ?", location):
            return int(source)
        absolute_name = input.name if os.path.isabs(input.name) else None
        query = "SELECT id, location FROM sources WHERE digest = ?1 OR name = ?2 ORDER BY name != ?3, id"
        rows = self._database.rows(query, input.digest, absolute_name, input.name)
        return next((int(source) for source, was_at in rows if self._is_gone(was_at)), None)

    def _is_gone(self, location: bytes) -> bool:
        return not location.startswith(_NOT_A_FILE) and not os.path.exists(os.path.join(self._folder, location))


def _save_puzzle(
    connection: sqlite3.Connection, page: int, position: int, result: Result, crop: bytes | None, reviewed: int | None
) -> None:
    if reviewed is None:
        columns = columns_of(result) | {"page_id": page, "position": position, "reading": packed(result)}
        query = f"INSERT INTO puzzles ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        id = connection.execute(query, list(columns.values())).lastrowid
    else:
        id = reviewed
        query = "UPDATE puzzles SET position = ?, reading = ?, is_kept_over = 0 WHERE id = ?"
        connection.execute(query, (position, packed(result), id))
    if crop:
        connection.execute("INSERT OR REPLACE INTO crops VALUES (?, ?)", (id, crop))


def _heirs(reviewed: list[sqlite3.Row], results: tuple[Result, ...]) -> dict[int, int]:
    """The id of the reviewed puzzle that each position shows again, if it shows one. The most alike go first."""
    matches = []
    for row in reviewed:
        before = [unpacked(row[column]) for column in ("reading", "review")]
        for position, result in enumerate(results, 1):
            likeness = max(_likeness(earlier, result) for earlier in before)
            if likeness >= _SAME_PUZZLE:
                matches.append((-likeness, abs(position - row["position"]), position, row["id"]))
    heirs: dict[int, int] = {}
    for _, _, position, id in sorted(matches):
        if position not in heirs and id not in heirs.values():
            heirs[position] = id
    return heirs


def _likeness(first: Result, second: Result) -> float:
    if first.puzzle is None or second.puzzle is None:
        return float((first.status, first.solution) == (second.status, second.solution))
    ours, theirs = ({p.size, *p.givens.items(), *p.cages, *p.arrows} for p in (first.puzzle, second.puzzle))
    return len(ours & theirs) / max(len(ours), len(theirs))
