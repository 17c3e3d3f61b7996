"""Writes a run's pages into the collection, and knows which are done already."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple

from puzzlelens.collection.run import rereading
from puzzlelens.collection.run.rereading import KnownPuzzle, Origin
from puzzlelens.collection.run.tasks import PageReading
from puzzlelens.collection.store import rows
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.database import Database
from puzzlelens.collection.store.geometry import comes_before
from puzzlelens.collection.store.history import History, tidy_page
from puzzlelens.collection.store.sources import Sources
from puzzlelens.results import Page, Result

_NEAR_PAGES = 3  # How far a page may have moved within its book, if it also reads differently now.


class Slot(NamedTuple):
    """Where a page goes, the digest of what is to be read for it, and the written rules to read it with."""

    source: int
    number: int
    content: str
    rules: str = ""

    @property
    def origin(self) -> Origin:
        return Origin(self.content, self.rules)


class PageSaver:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_old_puzzle = database.rows("SELECT coalesce(max(id), 0) FROM puzzles")[0][0]

    def is_done(self, slot: Slot) -> bool:
        """Whether the page was read to its end, or failed and was dealt with in review."""
        query = """SELECT 1 FROM pages WHERE (source_id, number, content, rules) = (?, ?, ?, ?)
            AND (is_finished OR decision IS NOT NULL)"""
        return bool(self._database.rows(query, *slot))

    def earlier_reading(self, slot: Slot) -> PageReading | None:
        """The reading of the same content, if it was read under another name or page number."""
        query = "SELECT id, advice, cause FROM pages WHERE content = ? AND rules = ? AND is_finished LIMIT 1"
        for page, advice, cause in self._database.rows(query, slot.content, slot.rules):
            found = self._database.rows(
                """SELECT reading, jpeg, margin FROM puzzles LEFT JOIN crops ON puzzle_id = id
                WHERE page_id = ? AND NOT is_kept_over AND NOT is_added ORDER BY rank""",
                page,
            )
            results = tuple(rows.unpacked(reading) for reading, _, _ in found)
            crops = tuple(Crop.from_columns(jpeg, margin) for _, jpeg, margin in found)
            return PageReading(Page("", puzzles=results, advice=advice, cause=cause), crops)
        return None

    def mark_unfinished(self, slot: Slot) -> None:
        """Marks the page to be read again, by the next run if this one is stopped."""
        with self._database.change() as connection:
            query = "UPDATE pages SET is_finished = 0 WHERE source_id = ? AND number = ? AND is_finished"
            connection.execute(query, (slot.source, slot.number))

    def retry_text(self, works: Callable[[], bool]) -> None:
        """Marks pages whose text could not be read for another try, if there are any and Tesseract `works` now."""
        waiting = "text_error IS NOT NULL AND is_finished"
        if self._database.rows(f"SELECT 1 FROM pages WHERE {waiting} LIMIT 1") and works():
            with self._database.change() as connection:
                connection.execute(f"UPDATE pages SET is_finished = 0 WHERE {waiting}")

    def save(self, slot: Slot, reading: PageReading) -> None:
        """Each result replaces a reading of the same puzzle that is no better. The page's other puzzles stay."""
        results, origin = reading.page.puzzles, slot.origin
        with self._database.change() as connection:
            page = _save_page(connection, slot, reading)
            known = list(rereading.known_puzzles(connection, "page_id = ?", page))
            matched = rereading.match(known, results, origin)
            for index, (result, crop) in enumerate(zip(results, reading.crops, strict=True)):
                if earlier := matched.get(index):
                    rereading.carry_over(connection, earlier, result, origin)
                    rows.update(connection, id := earlier.id, rank=index + 1)
                else:
                    id = rows.insert(connection, result, page_id=page, rank=index + 1, position=0, **origin._asdict())
                if crop:
                    crop.save(connection, id)
            for earlier in (each for each in known if each not in matched.values()):
                is_same_picture = earlier.origin.content == slot.content
                if is_same_picture and earlier.is_added:
                    History(connection, earlier.id).withdraw_reopening()
                    place_on_page(connection, earlier.id, page, earlier.reading)
                elif rereading.is_superseded(earlier, results, matched, origin):
                    connection.execute("DELETE FROM puzzles WHERE id = ?", (earlier.id,))
                elif not (is_same_picture and reading.page.error):
                    rows.update(connection, earlier.id, is_kept_over=True)
            tidy_page(connection, page)

    def drop_pages(self, source: int, after: int) -> None:
        """Removes the pages that a source no longer has. One with puzzles stays, to hold them."""
        beyond = "SELECT id FROM pages WHERE source_id = :source AND number > :after"
        with self._database.change() as connection:
            for statement in (
                f"UPDATE puzzles SET is_kept_over = 1 WHERE NOT is_kept_over AND page_id IN ({beyond})",
                f"DELETE FROM pages WHERE id IN ({beyond}) AND id NOT IN (SELECT page_id FROM puzzles)",
                f"""UPDATE pages SET content = '', is_finished = 0, error = NULL, advice = NULL, decision = NULL,
                    text_error = NULL WHERE content != '' AND id IN ({beyond})""",
            ):
                connection.execute(statement, {"source": source, "after": after})

    def forget_failures_that_are_gone(self) -> None:
        """A damaged file that has since been deleted needs no more attention."""
        only_failed = """SELECT id, location FROM sources WHERE NOT EXISTS (
            SELECT 1 FROM pages WHERE source_id = sources.id AND content != '' AND (
                error IS NULL OR EXISTS (SELECT 1 FROM puzzles WHERE page_id = pages.id AND NOT is_kept_over)))"""
        sources = Sources(self._database)
        with self._database.change() as connection:
            for source, location in connection.execute(only_failed).fetchall():
                if sources.is_gone(location):
                    self.drop_pages(source, after=0)
                    query = "DELETE FROM sources WHERE id = ? AND id NOT IN (SELECT source_id FROM pages)"
                    connection.execute(query, (source,))

    def follow_moved_puzzles(self) -> None:
        """Joins each puzzle that was kept over with its new reading, as after pages or files were renumbered.

        A file that cannot be opened says nothing of where its puzzles are, so they stay.
        """
        query = """SELECT puzzles.id FROM puzzles JOIN pages ON pages.id = page_id WHERE is_kept_over AND EXISTS (
                SELECT 1 FROM pages AS good WHERE source_id = pages.source_id AND error IS NULL AND content != '')
            ORDER BY coalesce(puzzles.decision, '') IN ('discarded', 'dismissed'), puzzles.id"""
        with self._database.change() as connection:
            for (id,) in connection.execute(query).fetchall():
                (earlier,) = rereading.known_puzzles(connection, "puzzles.id = ?", id)
                others = _possible_matches(connection, earlier)
                # It may have been discarded as a duplicate, and must not discard the original too.
                if earlier.is_discarded:
                    others = (other for other in others if other.id > self._last_old_puzzle)
                if other := next(filter(earlier.has_moved_to, others), None):
                    _join(connection, earlier, other)
                elif earlier.is_added:
                    _follow_its_picture(connection, earlier)
            connection.execute("DELETE FROM pages WHERE content = '' AND id NOT IN (SELECT page_id FROM puzzles)")


def place_on_page(connection: sqlite3.Connection, id: int, page: int, grid: Result) -> None:
    """Puts a grid that a person found among the others of a page, in reading order."""
    query = "SELECT rank, reading FROM puzzles WHERE page_id = ? AND id != ? AND NOT is_kept_over"
    others = connection.execute(query, (page, id)).fetchall()
    rank = 1 + max((rank for rank, reading in others if comes_before(rows.unpacked(reading), grid)), default=0)
    connection.execute("UPDATE puzzles SET rank = rank + 1 WHERE page_id = ? AND rank >= ?", (page, rank))
    rows.update(connection, id, page_id=page, rank=rank, is_kept_over=False)


def _save_page(connection: sqlite3.Connection, slot: Slot, reading: PageReading) -> int:
    """A decision on the page lasts while its content does, unless the page failed then and is read now."""
    page = reading.page
    text_error = next((result.text_error for result in page.puzzles if result.text_error), None)
    (id,) = connection.execute(
        """INSERT INTO pages (source_id, number, content, rules, is_finished, error, advice, cause, text_error)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (source_id, number) DO UPDATE SET
            decision = iif(content = excluded.content AND (error ISNULL OR excluded.error NOTNULL), decision, NULL),
            content = excluded.content, rules = excluded.rules, is_finished = excluded.is_finished,
            error = excluded.error, advice = excluded.advice, cause = excluded.cause, text_error = excluded.text_error
        RETURNING id""",
        (*slot, reading.is_finished, page.error, page.advice, page.cause, text_error),
    ).fetchall()[0]
    return int(id)


def _possible_matches(connection: sqlite3.Connection, earlier: KnownPuzzle) -> Iterator[KnownPuzzle]:
    """The puzzles of the same picture under any name, and then those of its own source that may be like it."""
    present = "NOT is_kept_over AND"
    yield from rereading.known_puzzles(connection, f"{present} pages.content = ?", earlier.origin.content)
    for result in (earlier.reading, earlier.current) if earlier.decision else (earlier.reading,):
        columns = rows.columns_of(result)
        # The plus keeps SQLite from going through all the pages of the source.
        alike = "puzzles.id IN (SELECT id FROM puzzles WHERE fingerprint = ? OR solution = ?) AND +source_id = ?"
        parameters = columns["fingerprint"], columns["solution"], earlier.source_id
        yield from rereading.known_puzzles(connection, f"{present} {alike}", *parameters)
    if earlier.reading.needs_a_look:
        near = earlier.page - _NEAR_PAGES, earlier.page + _NEAR_PAGES
        where = f"{present} source_id = ? AND number BETWEEN ? AND ?"
        yield from rereading.known_puzzles(connection, where, earlier.source_id, *near)


def _join(connection: sqlite3.Connection, earlier: KnownPuzzle, new: KnownPuzzle) -> None:
    """Merges the two puzzles, at the new one's position."""
    if not new.has_user_edits:
        rereading.carry_over(connection, earlier, new.reading, new.origin)
        rows.update(connection, earlier.id, page_id=new.page_id, rank=new.rank)
        connection.execute("UPDATE OR REPLACE crops SET puzzle_id = ? WHERE puzzle_id = ?", (earlier.id, new.id))
    connection.execute("DELETE FROM puzzles WHERE id = ?", (earlier.id if new.has_user_edits else new.id,))
    tidy_page(connection, earlier.page_id)
    tidy_page(connection, new.page_id)


def _follow_its_picture(connection: sqlite3.Connection, added: KnownPuzzle) -> None:
    """Moves a grid that a person found to the page that now has its picture."""
    query = """SELECT id FROM pages WHERE content = ?
        AND NOT EXISTS (SELECT 1 FROM puzzles WHERE page_id = pages.id AND reading = ?) LIMIT 1"""
    for (page,) in connection.execute(query, (added.origin.content, rows.packed(added.reading))).fetchall():
        History(connection, added.id).withdraw_reopening()
        place_on_page(connection, added.id, page, added.reading)
        tidy_page(connection, added.page_id)
        tidy_page(connection, page)
