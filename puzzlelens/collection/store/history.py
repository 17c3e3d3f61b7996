"""A puzzle's decisions, as a stack on top of its reading. Only this module changes its current result."""

from __future__ import annotations

import sqlite3
from dataclasses import dataclass, replace

from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.rows import (
    DISCARDS,
    REVIEWS,
    Decision,
    columns_of,
    doubt_columns,
    packed,
    unpacked,
    update,
)
from puzzlelens.results import Json, Result

# The result in force, in a query of `puzzles`.
CURRENT = "coalesce((SELECT result FROM decisions WHERE puzzle_id = puzzles.id ORDER BY id DESC LIMIT 1), reading)"
TEXT = ("caption", "rule_text", "number", "printed_grade", "text_error")  # Read from the text near the grid.


@dataclass(frozen=True)
class History:
    connection: sqlite3.Connection
    puzzle: int

    @property
    def last(self) -> Decision | None:
        query = "SELECT decision FROM decisions WHERE puzzle_id = ? ORDER BY id DESC LIMIT 1"
        return next((decision for (decision,) in self.connection.execute(query, (self.puzzle,)).fetchall()), None)

    @property
    def result(self) -> Result:
        query = f"SELECT {CURRENT} FROM puzzles WHERE id = ?"
        return unpacked(self.connection.execute(query, (self.puzzle,)).fetchone()[0])

    def push(self, decision: Decision, result: Result, crop: Crop | None = None, batch: int | None = None) -> None:
        self.connection.execute(
            "INSERT INTO decisions (puzzle_id, decision, result, jpeg, margin, batch) VALUES (?, ?, ?, ?, ?, ?)",
            (self.puzzle, decision, packed(result), *(crop.columns if crop else (None, None)), batch),
        )
        self._changed()

    def pop(self) -> None:
        query = "DELETE FROM decisions WHERE id = (SELECT max(id) FROM decisions WHERE puzzle_id = ?)"
        self.connection.execute(query, (self.puzzle,))
        self._changed()

    def withdraw_reopening(self) -> None:
        if self.last == "reopened":
            self.pop()

    def clear(self) -> None:
        self.connection.execute("DELETE FROM decisions WHERE puzzle_id = ?", (self.puzzle,))
        self._changed()

    def follow(self, before: Result, reading: Result, *, is_same_picture: bool) -> None:
        """Gives each decision a new reading's text, except what a person corrected, and a new picture's corners."""
        query = "SELECT id, result FROM decisions WHERE puzzle_id = ?"
        for id, text in self.connection.execute(query, (self.puzzle,)).fetchall():
            decided = unpacked(text)
            corners = decided.corners if is_same_picture else reading.corners
            mended = {name: getattr(decided, name) for name in TEXT if getattr(decided, name) != getattr(before, name)}
            new = replace(decided, corners=corners, **text_of(reading) | mended)
            self.connection.execute("UPDATE decisions SET result = ? WHERE id = ?", (packed(new), id))
        if not is_same_picture:
            query = "UPDATE decisions SET jpeg = NULL, margin = NULL WHERE puzzle_id = ?"
            self.connection.execute(query, (self.puzzle,))
        self._changed()

    def update_columns(self) -> None:
        """Copies the current result into the columns of the puzzle's row."""
        query = """SELECT NULL AS decision, reading, NULL, 0 FROM puzzles WHERE id = ?1
            UNION ALL SELECT decision, result, batch, id FROM decisions WHERE puzzle_id = ?1 ORDER BY 4 DESC"""
        stack = self.connection.execute(query, (self.puzzle,)).fetchall()
        decision, text, batch, _ = stack[0]
        result = reading = unpacked(text)
        if decision in REVIEWS:
            reading = unpacked(next(row[1] for row in stack if row["decision"] not in REVIEWS))
        columns = columns_of(result) | doubt_columns(reading)
        update(self.connection, self.puzzle, decision=decision, batch=batch, **columns)

    def _changed(self) -> None:
        self.update_columns()
        self.connection.execute("UPDATE puzzles SET revision = revision + 1 WHERE id = ?", (self.puzzle,))


def text_of(result: Result) -> Json:
    return {name: getattr(result, name) for name in TEXT}


def tidy_page(connection: sqlite3.Connection, page: int) -> None:
    """Numbers a page's puzzles, and withdraws a decision on the page that no longer fits them."""
    query = "SELECT id, rank, decision, is_kept_over FROM puzzles WHERE page_id = ?"
    rows = connection.execute(query, (page,)).fetchall()
    rows.sort(key=lambda row: (row["decision"] in DISCARDS, row["is_kept_over"], row["rank"], row["id"]))
    for position, row in enumerate(rows, 1):
        connection.execute("UPDATE puzzles SET position = ?1 WHERE id = ?2 AND position != ?1", (position, row["id"]))
    has_puzzles = any(row["decision"] not in DISCARDS and not row["is_kept_over"] for row in rows)
    untrue = "dismissed" if has_puzzles else "marked"
    connection.execute("UPDATE pages SET decision = NULL WHERE id = ? AND decision = ?", (page, untrue))
