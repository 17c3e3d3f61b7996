"""A puzzle and a page as they come out of a collection."""

from __future__ import annotations

from dataclasses import dataclass

from puzzlelens.collection.store.files import digest_of
from puzzlelens.collection.store.rows import PageRow, Place, PuzzleRow
from puzzlelens.results import Page, Result


@dataclass(frozen=True)
class Stored:
    """`result` is how the puzzle stands now, and `original` how it was read."""

    row: PuzzleRow
    result: Result
    original: Result
    trouble: str | None  # Why it needs a look, in a word or two.
    duplicate_of: PuzzleRow | None
    answer_key: PuzzleRow | None  # Of a puzzle: the printed key that solves it.
    answer_to: PuzzleRow | None  # Of a key: the puzzle that it solves.

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def place(self) -> Place:
        return self.row.place

    @property
    def review(self) -> str:
        """What a person decided, if anything: accepted, corrected or discarded."""
        if self.row.is_discarded:
            return "discarded"
        return str(self.row.decision) if self.row.is_reviewed else ""

    @property
    def relations(self) -> dict[str, PuzzleRow]:
        rows = {"duplicate_of": self.duplicate_of, "answer_key": self.answer_key, "answer_to": self.answer_to}
        return {relation: row for relation, row in rows.items() if row}


@dataclass(frozen=True)
class StoredPage:
    row: PageRow
    puzzles: tuple[Stored, ...]  # In reading order.
    discarded: tuple[Stored, ...] = ()

    @property
    def revision(self) -> str:
        """Differs after any change to the page or its puzzles."""
        return digest_of(repr((self.row, [each.row for each in (*self.puzzles, *self.discarded)])))[:16]

    def as_page(self) -> Page:
        row = self.row
        results = tuple(stored.result for stored in self.puzzles)
        return Page(row.source, row.page, row.error, results, row.advice, row.cause if row.advice else None)
