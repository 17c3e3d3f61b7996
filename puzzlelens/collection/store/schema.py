"""The tables of a collection, and the upgrade from each earlier version."""

from __future__ import annotations

import sqlite3
from dataclasses import replace

from puzzlelens.collection.store.files import page_digest
from puzzlelens.collection.store.history import History
from puzzlelens.collection.store.rows import packed, unpacked

VERSION = 3
APPLICATION_ID = int.from_bytes(b"PzLn")

_SOURCES = """
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,             -- the input as it was last given
    location BLOB NOT NULL UNIQUE,  -- its path from the collection's folder
    digest TEXT NOT NULL            -- of its content
);
CREATE INDEX sources_by_content ON sources (digest);
CREATE INDEX sources_by_name ON sources (name);
"""
_PAGES = """
CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources,
    number INTEGER NOT NULL,
    content TEXT NOT NULL,          -- the digest of what was last read, or tried
    rules TEXT NOT NULL DEFAULT '', -- the written rules with which it was read, sorted and joined by commas
    is_finished INTEGER NOT NULL,   -- whether another try could give no more
    error TEXT,
    advice TEXT,
    decision TEXT,                  -- a rows.PageDecision
    batch INTEGER,                  -- shared by the decisions that one action made
    cause TEXT,                     -- why it has no result, if it has advice
    text_error TEXT,                -- why the text beside its grids could not be read
    UNIQUE (source_id, number)
);
CREATE INDEX pages_by_content ON pages (content);
"""
_PUZZLES = """
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    page_id INTEGER NOT NULL REFERENCES pages,
    rank INTEGER NOT NULL,          -- in reading order
    position INTEGER NOT NULL,      -- the same from 1, with discarded grids last
    reading TEXT NOT NULL,          -- the result as read, in JSON
    content TEXT NOT NULL,          -- the digest of the page from which it was read
    rules TEXT NOT NULL DEFAULT '', -- the written rules with which it was read
    is_added INTEGER NOT NULL DEFAULT 0,      -- a person found it
    is_kept_over INTEGER NOT NULL DEFAULT 0,  -- the page's last reading does not have it
    revision INTEGER NOT NULL DEFAULT 0,      -- counts its changes
    decision TEXT,                  -- this column and the rest repeat how it stands now, for queries
    batch INTEGER,
    status TEXT NOT NULL,
    kind TEXT,
    width INTEGER,                  -- in cells
    grade TEXT,
    fingerprint TEXT,
    solution TEXT,
    givens TEXT,
    printed_number TEXT NOT NULL DEFAULT '',
    printed_grade TEXT NOT NULL DEFAULT '',
    cause TEXT,                     -- these two are of the last reading, and outlast a decision on it
    confidence REAL
);
CREATE INDEX puzzles_by_page ON puzzles (page_id, position);
CREATE TABLE decisions (            -- a puzzle's last one is in force, and undo deletes it
    id INTEGER PRIMARY KEY,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    decision TEXT NOT NULL,         -- a rows.Decision
    result TEXT NOT NULL,           -- in JSON
    jpeg BLOB,                      -- a new crop, if the corners were moved
    margin TEXT,
    batch INTEGER
);
CREATE INDEX decisions_by_puzzle ON decisions (puzzle_id);
"""
_PUZZLE_INDEXES = """
CREATE INDEX puzzles_by_fingerprint ON puzzles (fingerprint);
CREATE INDEX puzzles_by_solution ON puzzles (solution);
"""
_CROPS = """
CREATE TABLE crops (
    puzzle_id INTEGER PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    jpeg BLOB NOT NULL,
    margin TEXT                     -- in JSON, and null for none
);
"""
_REVISIONS = """
CREATE TABLE revisions (current INTEGER NOT NULL, reported INTEGER NOT NULL);
INSERT INTO revisions VALUES (1, 0);
"""

_FROM_VERSION_1 = f"""
CREATE TEMP TABLE old_pages AS SELECT * FROM pages;
CREATE TEMP TABLE old_puzzles AS SELECT * FROM puzzles;
DROP TABLE puzzles;
DROP TABLE pages;
{_PAGES}
{_PUZZLES}
{_PUZZLE_INDEXES}
ALTER TABLE crops ADD COLUMN margin TEXT;
INSERT INTO pages (id, source_id, number, content, is_finished, error, advice)
    SELECT old_pages.id, source_id, number, coalesce(finished, page_digest(digest, number)), finished IS NOT NULL,
        error, advice
    FROM old_pages JOIN sources ON sources.id = source_id;
INSERT INTO puzzles (id, page_id, rank, position, reading, content, is_kept_over, status)
    SELECT old_puzzles.id, page_id, position, position, reading, iif(is_kept_over, '', content), is_kept_over, status
    FROM old_puzzles JOIN pages ON pages.id = page_id;
"""
_FROM_VERSION_2 = f"""
ALTER TABLE pages ADD COLUMN batch INTEGER;
ALTER TABLE pages ADD COLUMN cause TEXT;
ALTER TABLE pages ADD COLUMN text_error TEXT;
ALTER TABLE puzzles RENAME COLUMN size TO width;
ALTER TABLE puzzles ADD COLUMN rules TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzles ADD COLUMN batch INTEGER;
ALTER TABLE puzzles ADD COLUMN printed_number TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzles ADD COLUMN printed_grade TEXT NOT NULL DEFAULT '';
ALTER TABLE puzzles ADD COLUMN cause TEXT;
ALTER TABLE puzzles ADD COLUMN confidence REAL;
ALTER TABLE decisions ADD COLUMN batch INTEGER;
{_PUZZLE_INDEXES}
UPDATE puzzles SET rules = (SELECT rules FROM pages WHERE pages.id = page_id);
"""


def create(connection: sqlite3.Connection) -> None:
    _execute(connection, _SOURCES + _PAGES + _PUZZLES + _PUZZLE_INDEXES + _CROPS + _REVISIONS)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def upgrade(connection: sqlite3.Connection) -> None:
    """Brings an earlier version up to date. Foreign keys must be off, or dropping a table would take the crops too."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version == VERSION:  # Another process was first.
        return
    {1: _upgrade_version_1, 2: _upgrade_version_2}[version](connection)
    for (id,) in connection.execute("SELECT id FROM puzzles").fetchall():
        History(connection, id).update_columns()
    connection.execute("UPDATE revisions SET current = current + 1")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def _upgrade_version_1(connection: sqlite3.Connection) -> None:
    """It kept one review beside each reading, which becomes that puzzle's only decision."""
    connection.create_function("page_digest", 2, page_digest)
    _execute(connection, _FROM_VERSION_1)
    reviewed = connection.execute("SELECT id, reading, review FROM old_puzzles WHERE review IS NOT NULL").fetchall()
    for id, reading, review in reviewed:
        decision = "accepted" if unpacked(review).puzzle == unpacked(reading).puzzle else "corrected"
        query = "INSERT INTO decisions (puzzle_id, decision, result) VALUES (?, ?, ?)"
        connection.execute(query, (id, decision, review))
    _execute(connection, "DROP TABLE old_puzzles; DROP TABLE old_pages")


def _upgrade_version_2(connection: sqlite3.Connection) -> None:
    """Its doubts had no cause. The first doubt of a reopened puzzle is the one that the run added."""
    _execute(connection, _FROM_VERSION_2)
    for id, text in connection.execute("SELECT id, result FROM decisions WHERE decision = 'reopened'").fetchall():
        result = unpacked(text)
        first, *others = result.doubts
        result = replace(result, doubts=(replace(first, cause="read-again"), *others))
        connection.execute("UPDATE decisions SET result = ? WHERE id = ?", (packed(result), id))


def _execute(connection: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would commit the transaction that this is a part of.
        connection.execute(statement)
