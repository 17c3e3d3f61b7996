"""A puzzle's decisions, as a stack on top of its reading. Only this module changes how a puzzle stands."""

from __future__ import annotations

import sqlite3
from dataclasses import dataclass, replace

from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.rows import DISCARDS, Decision, columns_of, packed, unpacked, update
from puzzlelens.results import Result

# The result in force, in a query of `puzzles`.
CURRENT = "coalesce((SELECT result FROM decisions WHERE puzzle_id = puzzles.id ORDER BY id DESC LIMIT 1), reading)"
HAS_WORK = "(puzzles.decision IS NOT NULL OR is_added)"  # No run may delete such a puzzle.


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

    def push(self, decision: Decision, result: Result, crop: Crop | None = None) -> None:
        self.connection.execute(
            "INSERT INTO decisions (puzzle_id, decision, result, jpeg, margin) VALUES (?, ?, ?, ?, ?)",
            (self.puzzle, decision, packed(result), *(crop.columns if crop else (None, None))),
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

    def move_to_picture_of(self, reading: Result) -> None:
        """Gives each decision the corners and text of a new picture, and drops the crops of the old one."""
        query = "SELECT id, result FROM decisions WHERE puzzle_id = ?"
        for id, text in self.connection.execute(query, (self.puzzle,)).fetchall():
            old = unpacked(text)
            new = replace(old, corners=reading.corners, caption=reading.caption, rule_text=reading.rule_text)
            query = "UPDATE decisions SET result = ?, jpeg = NULL, margin = NULL WHERE id = ?"
            self.connection.execute(query, (packed(new), id))
        self._changed()

    def _changed(self) -> None:
        update(self.connection, self.puzzle, decision=self.last, **columns_of(self.result))
        self.connection.execute("UPDATE puzzles SET revision = revision + 1 WHERE id = ?", (self.puzzle,))


def tidy_page(connection: sqlite3.Connection, page: int) -> None:
    """Numbers a page's puzzles, and withdraws a decision on the page that they no longer bear out."""
    query = "SELECT id, rank, decision, is_kept_over FROM puzzles WHERE page_id = ?"
    rows = connection.execute(query, (page,)).fetchall()
    rows.sort(key=lambda row: (row["decision"] in DISCARDS, row["is_kept_over"], row["rank"], row["id"]))
    for position, row in enumerate(rows, 1):
        connection.execute("UPDATE puzzles SET position = ?1 WHERE id = ?2 AND position != ?1", (position, row["id"]))
    has_puzzles = any(row["decision"] not in DISCARDS and not row["is_kept_over"] for row in rows)
    untrue = "dismissed" if has_puzzles else "marked"
    connection.execute("UPDATE pages SET decision = NULL WHERE id = ? AND decision = ?", (page, untrue))
