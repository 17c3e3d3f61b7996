"""Which puzzles were seen before, and which answer key goes with which puzzle.

These are worked out when asked for and never stored, so they follow corrections and do not depend on which page
happened to be finished first.
"""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens.proofing.keys import PrintedGrid, nearly_fits, pair_keys
from puzzlelens.results import Result
from puzzlelens.symmetries import DIGITS, NO_CELL
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series

KEY_TROUBLES = MISPRINTED_KEY, WRONG_KEY, MISSING_KEY = "misprinted key", "wrong key", "missing key"
_UNSURE = ("review", "unsupported", "timeout")  # The other statuses are of what was read clearly.


class Relations:
    """Each mapping leads from a puzzle's id to another's row."""

    def __init__(self, rows: Iterable[PuzzleRow]) -> None:
        kept = [row for row in rows if not row.is_discarded]
        kept.sort(key=lambda row: (bool(row.earlier), row.source_id))  # As they were given to `digitise`.
        self.duplicate_of: dict[int, PuzzleRow] = {}
        first_with: dict[str, PuzzleRow] = {}
        for row in kept:
            if row.fingerprint and (first := first_with.setdefault(row.fingerprint, row)) is not row:
                self.duplicate_of[row.id] = first
        duplicates = {index for index, row in enumerate(kept) if row.id in self.duplicate_of}
        pairing = pair_keys(list(map(_printed, kept)), duplicates)
        self.answer_key, self.answer_to, self._solves = (
            {kept[index].id: kept[other] for index, other in pairs.items()}
            for pairs in (pairing.key_of, pairing.puzzle_of, pairing.solves)
        )
        self._wrong_digits = {kept[key].id: indexes for key, indexes in pairing.wrong.items()}
        self._without_key = {kept[puzzle].id for puzzle in pairing.missing}
        for duplicate, first in self.duplicate_of.items():
            if first.id in self.answer_key:
                self.answer_key.setdefault(duplicate, self.answer_key[first.id])

    def is_wrong(self, key: PuzzleRow) -> bool:
        return key.id in self._wrong_digits

    def is_misprinted(self, key: PuzzleRow) -> bool:
        """Whether a key is wrong in so few digits that they may also have been misread."""
        if not self.is_wrong(key) or key.id in self._solves:
            return False
        return nearly_fits(len(self._wrong_digits[key.id]), len((key.solution or "").replace(NO_CELL, "")))

    def lacks_key(self, puzzle: PuzzleRow) -> bool:
        return puzzle.id in self._without_key

    def fault(self, key: PuzzleRow, result: Result) -> Doubt | None:
        """How a key, whose result is given, differs from its puzzle."""
        if not self.is_wrong(key):
            return None
        puzzle, wrong = self.answer_to[key.id], self._wrong_digits[key.id]
        if not self.is_misprinted(key):
            other = f" It solves {self._solves[key.id].label}." if key.id in self._solves else ""
            return Doubt((), f"This key does not solve {puzzle.label}.{other}", "wrong-key")
        symbol = result.drawn.grid.symbol if result.drawn else str
        has, should = (
            series(symbol(DIGITS.find(digits[index]) + 1) for index in wrong)
            for digits in (key.solution or "", puzzle.solution or puzzle.givens or "")
        )
        cells = tuple(Cell.at(*divmod(index, key.width or 1)) for index in wrong)
        right = f"the solution of {puzzle.place}" if puzzle.solution else puzzle.place
        return Doubt(cells, f"This key has {has} where {right} has {should}.", "wrong-key")

    def trouble(self, row: PuzzleRow) -> str | None:
        """Why a puzzle needs a look, in a word or two."""
        if row.is_reviewed:
            return None
        if self.is_wrong(row):
            return MISPRINTED_KEY if self.is_misprinted(row) else WRONG_KEY
        if row.status not in ("solved", "answer-key") or row.decision == "reopened":
            return row.status
        return MISSING_KEY if self.lacks_key(row) else None

    def needs_a_look(self, row: PuzzleRow) -> bool:
        return self.trouble(row) is not None

    def waits(self, row: PuzzleRow) -> bool:
        """Whether it needs a decision. What was read clearly and is faulty in print does not."""
        return self.trouble(row) in (*_UNSURE, MISPRINTED_KEY) or row.decision == "reopened"


def _printed(row: PuzzleRow) -> PrintedGrid:
    """Puzzles of an earlier file count as another book. A key is not checked against a doubtful puzzle."""
    book, is_known = (row.source_id, row.earlier), row.status not in _UNSURE
    return PrintedGrid(
        book, row.page, row.is_key, row.number, row.givens or "", row.solution or "", row.width or 0, is_known
    )
