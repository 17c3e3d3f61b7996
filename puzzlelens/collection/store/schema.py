"""The tables of a collection, and the way to them from each earlier version."""

from __future__ import annotations

import sqlite3

from puzzlelens.collection.store.files import page_digest
from puzzlelens.collection.store.rows import columns_of, unpacked, update

VERSION = 2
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
    is_added INTEGER NOT NULL DEFAULT 0,      -- a person found it
    is_kept_over INTEGER NOT NULL DEFAULT 0,  -- no longer on the page, and kept for a person's work on it
    revision INTEGER NOT NULL DEFAULT 0,      -- counts its changes
    decision TEXT,                  -- this column and the rest repeat how it stands now, for queries
    status TEXT NOT NULL,
    kind TEXT,
    size INTEGER,
    grade TEXT,
    fingerprint TEXT,
    solution TEXT,
    givens TEXT
);
CREATE INDEX puzzles_by_page ON puzzles (page_id, position);
CREATE TABLE decisions (            -- a puzzle's last one is in force, and undo deletes it
    id INTEGER PRIMARY KEY,
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    decision TEXT NOT NULL,         -- a rows.Decision
    result TEXT NOT NULL,           -- in JSON
    jpeg BLOB,                      -- a new crop, if the corners were moved
    margin TEXT
);
CREATE INDEX decisions_by_puzzle ON decisions (puzzle_id);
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
ALTER TABLE crops ADD COLUMN margin TEXT;
INSERT INTO pages (id, source_id, number, content, is_finished, error, advice)
    SELECT old_pages.id, source_id, number, coalesce(finished, page_digest(digest, number)), finished IS NOT NULL,
        error, advice
    FROM old_pages JOIN sources ON sources.id = source_id;
INSERT INTO puzzles (id, page_id, rank, position, reading, content, is_kept_over, status)
    SELECT old_puzzles.id, page_id, position, position, reading, iif(is_kept_over, '', content), is_kept_over, status
    FROM old_puzzles JOIN pages ON pages.id = page_id;
"""


def create(connection: sqlite3.Connection) -> None:
    _execute(connection, _SOURCES + _PAGES + _PUZZLES + _CROPS + _REVISIONS)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def upgrade(connection: sqlite3.Connection) -> None:
    """Brings an earlier version up to date. Foreign keys must be off, or dropping a table would take the crops too."""
    if connection.execute("PRAGMA user_version").fetchone()[0] == 1:
        _upgrade_version_1(connection)
        connection.execute("UPDATE revisions SET current = current + 1")
        connection.execute(f"PRAGMA user_version = {VERSION}")


def _upgrade_version_1(connection: sqlite3.Connection) -> None:
    """It kept one review beside each reading, which becomes that puzzle's only decision."""
    connection.create_function("page_digest", 2, page_digest)
    _execute(connection, _FROM_VERSION_1)
    for id, reading, review in connection.execute("SELECT id, reading, review FROM old_puzzles"):
        result, decision = unpacked(review or reading), None
        if review:
            decision = "accepted" if result.puzzle == unpacked(reading).puzzle else "corrected"
            query = "INSERT INTO decisions (puzzle_id, decision, result) VALUES (?, ?, ?)"
            connection.execute(query, (id, decision, review))
        update(connection, id, decision=decision, **columns_of(result))
    _execute(connection, "DROP TABLE old_puzzles; DROP TABLE old_pages")


def _execute(connection: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would commit the transaction that this is a part of.
        connection.execute(statement)
