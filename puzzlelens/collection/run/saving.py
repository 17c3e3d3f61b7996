"""Writes a run's pages into the collection, and knows which are done already. It never deletes a person's work."""

from __future__ import annotations

import sqlite3
from typing import NamedTuple

from puzzlelens.collection.run import rereading
from puzzlelens.collection.run.tasks import PageReading
from puzzlelens.collection.store import rows
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.database import Database
from puzzlelens.collection.store.geometry import comes_before
from puzzlelens.collection.store.history import HAS_WORK, History, tidy_page
from puzzlelens.collection.store.sources import Sources
from puzzlelens.results import Page, Result


class Slot(NamedTuple):
    """Where a page goes, the digest of what is to be read for it, and the written rules to read it with."""

    source: int
    number: int
    content: str
    rules: str = ""


class PageSaver:
    def __init__(self, database: Database) -> None:
        self._database = database

    def is_done(self, slot: Slot) -> bool:
        """Whether the page was read to its end, or failed and was dealt with in review."""
        query = """SELECT 1 FROM pages WHERE (source_id, number, content, rules) = (?, ?, ?, ?)
            AND (is_finished OR decision IS NOT NULL)"""
        return bool(self._database.rows(query, *slot))

    def earlier_reading(self, slot: Slot) -> PageReading | None:
        """The reading of the same content, if it was met under another name or page number."""
        query = "SELECT id, advice FROM pages WHERE content = ? AND rules = ? AND is_finished LIMIT 1"
        for page, advice in self._database.rows(query, slot.content, slot.rules):
            found = self._database.rows(
                """SELECT reading, jpeg, margin FROM puzzles LEFT JOIN crops ON puzzle_id = id
                WHERE page_id = ? AND NOT is_kept_over AND NOT is_added ORDER BY rank""",
                page,
            )
            results = tuple(rows.unpacked(reading) for reading, _, _ in found)
            crops = tuple(Crop.from_columns(jpeg, margin) for _, jpeg, margin in found)
            return PageReading(Page("", puzzles=results, advice=advice), crops)
        return None

    def mark_unfinished(self, slot: Slot) -> None:
        """Has the page read again, by the next run if this one is stopped."""
        with self._database.change() as connection:
            query = "UPDATE pages SET is_finished = 0 WHERE source_id = ? AND number = ? AND is_finished"
            connection.execute(query, (slot.source, slot.number))

    def save(self, slot: Slot, reading: PageReading) -> None:
        """Replaces the page's puzzles. Decisions pass to the new reading of their puzzle, or stay on at the end."""
        results = reading.page.puzzles
        with self._database.change() as connection:
            page = _save_page(connection, slot, reading)
            connection.execute(f"DELETE FROM puzzles WHERE page_id = ? AND NOT {HAS_WORK}", (page,))
            query = f"SELECT {rereading.COLUMNS} FROM puzzles WHERE page_id = ? ORDER BY rank"
            decided = connection.execute(query, (page,)).fetchall()
            matched = rereading.match(decided, results, slot.content)
            for index, (result, crop) in enumerate(zip(results, reading.crops, strict=True)):
                if row := matched.get(index):
                    rereading.carry_over(connection, row, result, slot.content)
                    rows.update(connection, id := row["id"], rank=index + 1)
                else:
                    id = rows.insert(connection, result, page_id=page, rank=index + 1, position=0, content=slot.content)
                if crop:
                    crop.save(connection, id)
            for row in (row for row in decided if row not in matched.values()):
                if row["is_added"] and row["content"] == slot.content:
                    History(connection, row["id"]).withdraw_reopening()
                    place_on_page(connection, row["id"], page, rows.unpacked(row["reading"]))
                else:
                    rereading.keep_over(connection, row, is_replaced=bool(results))
            tidy_page(connection, page)

    def drop_pages(self, source: int, after: int) -> None:
        """Removes the pages that a source no longer has, except for a person's work on them."""
        beyond = "SELECT id FROM pages WHERE source_id = :source AND number > :after"
        with self._database.change() as connection:
            for statement in (
                f"DELETE FROM puzzles WHERE NOT {HAS_WORK} AND page_id IN ({beyond})",
                f"UPDATE puzzles SET is_kept_over = 1 WHERE NOT is_kept_over AND page_id IN ({beyond})",
                f"DELETE FROM pages WHERE id IN ({beyond}) AND id NOT IN (SELECT page_id FROM puzzles)",
                f"""UPDATE pages SET content = '', is_finished = 0, error = NULL, advice = NULL, decision = NULL
                    WHERE content != '' AND id IN ({beyond})""",
            ):
                connection.execute(statement, {"source": source, "after": after})

    def forget_failures_that_are_gone(self) -> None:
        """A damaged file that has since been deleted needs no more attention."""
        only_failed = """SELECT id, location FROM sources WHERE NOT EXISTS (
            SELECT 1 FROM pages WHERE source_id = sources.id
            AND (error IS NULL OR EXISTS (SELECT 1 FROM puzzles WHERE page_id = pages.id)))"""
        sources = Sources(self._database)
        with self._database.change() as connection:
            for source, location in connection.execute(only_failed).fetchall():
                if sources.is_gone(location):
                    self.drop_pages(source, after=0)
                    connection.execute("DELETE FROM sources WHERE id = ?", (source,))

    def follow_moved_puzzles(self) -> None:
        """Takes decisions to where their puzzle is now, after files were renumbered or a page was put into a book."""
        query = f"""SELECT {rereading.COLUMNS}, fingerprint, source_id FROM puzzles JOIN pages ON pages.id = page_id
            WHERE is_kept_over AND error IS NULL"""
        with self._database.change() as connection:
            for row in connection.execute(query).fetchall():
                if page := _follow(connection, row):
                    tidy_page(connection, page)
                    tidy_page(connection, row["page_id"])
            connection.execute("DELETE FROM pages WHERE content = '' AND id NOT IN (SELECT page_id FROM puzzles)")


def place_on_page(connection: sqlite3.Connection, id: int, page: int, grid: Result) -> None:
    """Puts a grid that a person found among the others of a page, in reading order."""
    query = "SELECT rank, reading FROM puzzles WHERE page_id = ? AND id != ? AND NOT is_kept_over"
    others = connection.execute(query, (page, id)).fetchall()
    rank = 1 + max((rank for rank, reading in others if comes_before(rows.unpacked(reading), grid)), default=0)
    connection.execute("UPDATE puzzles SET rank = rank + 1 WHERE page_id = ? AND rank >= ?", (page, rank))
    rows.update(connection, id, page_id=page, rank=rank, is_kept_over=False)


def _save_page(connection: sqlite3.Connection, slot: Slot, reading: PageReading) -> int:
    """A decision on the page lasts while its content does, and while it fails or reads as it did."""
    (page,) = connection.execute(
        """INSERT INTO pages (source_id, number, content, rules, is_finished, error, advice)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (source_id, number) DO UPDATE SET
            decision = iif(content = excluded.content AND (error IS NULL) = (excluded.error IS NULL), decision, NULL),
            content = excluded.content, rules = excluded.rules, is_finished = excluded.is_finished,
            error = excluded.error, advice = excluded.advice
        RETURNING id""",
        (*slot, reading.is_finished, reading.page.error, reading.page.advice),
    ).fetchall()[0]
    return int(page)


def _follow(connection: sqlite3.Connection, row: sqlite3.Row) -> int | None:
    """Moves a kept-over puzzle to the same picture under another name, or the same puzzle elsewhere in its source."""
    reading = rows.unpacked(row["reading"])
    others = connection.execute(
        f"""SELECT puzzles.id, page_id, rank, reading, puzzles.content FROM puzzles JOIN pages ON pages.id = page_id
        WHERE NOT {HAS_WORK} AND NOT is_kept_over AND pages.id IN (
            SELECT id FROM pages WHERE content = ?1 UNION SELECT id FROM pages WHERE source_id = ?2)
        AND (pages.content = ?1 OR reading = ?3 OR fingerprint IN (?4, ?5))""",
        (row["content"], row["source_id"], row["reading"], row["fingerprint"], rows.fingerprint(reading.puzzle)),
    ).fetchall()
    for other in others:
        if rereading.match([row], [result := rows.unpacked(other["reading"])], other["content"]):
            rereading.carry_over(connection, row, result, other["content"])
            rows.update(connection, row["id"], page_id=other["page_id"], rank=other["rank"])
            query = "UPDATE OR REPLACE crops SET puzzle_id = ? WHERE puzzle_id = ?"
            connection.execute(query, (row["id"], other["id"]))
            connection.execute("DELETE FROM puzzles WHERE id = ?", (other["id"],))
            return int(other["page_id"])
    if row["is_added"]:
        query = "SELECT id FROM pages WHERE content = ? AND id NOT IN (SELECT page_id FROM puzzles WHERE reading = ?)"
        for (page,) in connection.execute(query, (row["content"], row["reading"])).fetchall():
            History(connection, row["id"]).withdraw_reopening()
            place_on_page(connection, row["id"], page, reading)
            return int(page)
    return None
