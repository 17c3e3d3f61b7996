"""Which puzzles were seen before, and which answer key goes with which puzzle.

These are worked out when asked for and never stored, so they follow corrections and do not depend on which page
happened to be finished first.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

from puzzlelens.collection.store.keys import KeyPairing
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series


class Relations:
    """Each mapping leads from a puzzle's id to another's row."""

    def __init__(self, rows: Iterable[PuzzleRow]) -> None:
        kept = [row for row in rows if not row.is_discarded]
        kept.sort(key=lambda row: row.source_id)  # As they were given to `digitise`.
        self.duplicate_of: dict[int, PuzzleRow] = {}
        first_with: dict[str, PuzzleRow] = {}
        for row in kept:
            if row.fingerprint and (first := first_with.setdefault(row.fingerprint, row)) is not row:
                self.duplicate_of[row.id] = first
        pairing = KeyPairing(kept, self.duplicate_of)
        self.answer_key, self.answer_to, self._misprints = pairing.key_of, pairing.puzzle_of, pairing.misprints
        for duplicate, first in self.duplicate_of.items():
            if first.id in self.answer_key:
                self.answer_key.setdefault(duplicate, self.answer_key[first.id])

    def is_misprinted(self, key: PuzzleRow) -> bool:
        return key.id in self._misprints

    def misprint(self, key: PuzzleRow) -> Doubt | None:
        """Where a key differs from the solution of the puzzle that it nearly fits."""
        if not self.is_misprinted(key):
            return None
        puzzle, wrong = self.answer_to[key.id], self._misprints[key.id]
        printed, right = key.solution or "", puzzle.solution or ""
        size = math.isqrt(len(right))
        cells = tuple(Cell(f"r{index // size + 1}c{index % size + 1}") for index in wrong)
        has, should = (series(digits[index] for index in wrong) for digits in (printed, right))
        return Doubt(cells, f"This key has {has} where the solution of {puzzle.place} has {should}.", "wrong-key")

    def needs_a_look(self, row: PuzzleRow) -> bool:
        is_doubtful = row.status not in ("solved", "answer-key") or self.is_misprinted(row)
        return row.decision == "reopened" or (is_doubtful and not row.is_reviewed)

    def trouble(self, row: PuzzleRow) -> str | None:
        """Why a puzzle needs a look, in a word or two."""
        if not self.needs_a_look(row):
            return None
        return "misprinted key" if self.is_misprinted(row) else row.status
