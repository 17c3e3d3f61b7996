"""A puzzle and a page as they come out of a collection."""

from __future__ import annotations

from dataclasses import dataclass, field, fields

from puzzlelens.collection.store.files import digest_of
from puzzlelens.collection.store.rows import PageRow, PuzzlePlace, PuzzleRow
from puzzlelens.results import Json, Page, Result

_RELATIONS = ("duplicate_of", "answer_key", "answer_to")


@dataclass(frozen=True)
class CollectedResult(Result):
    """A result with what only a collection knows. It names other puzzles by place, as ids differ from run to run."""

    position: int = 1  # On its page.
    duplicate_of: PuzzlePlace | None = None
    answer_key: PuzzlePlace | None = None  # Of a puzzle: its printed key.
    answer_to: PuzzlePlace | None = None  # Of a key: its puzzle.
    reviewed: bool = False
    original: Result | None = field(default=None, repr=False)  # The reading, if it was reviewed.
    earlier: str | None = None  # "file" or "reading", if it is kept from one and its page no longer has it.

    def to_json(self) -> Json:
        json = super().to_json() | {name: place._asdict() for name in _RELATIONS if (place := getattr(self, name))}
        if self.earlier:
            json["earlier"] = self.earlier
        if self.original:
            json |= {"reviewed": True, "original": self.original.to_json()}
        return json


@dataclass(frozen=True)
class Stored:
    """`result` is the current result, and `original` is the reading."""

    row: PuzzleRow
    result: Result
    original: Result
    trouble: str | None  # Why it needs a look, in a word or two.
    duplicate_of: PuzzleRow | None
    answer_key: PuzzleRow | None
    answer_to: PuzzleRow | None

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def place(self) -> PuzzlePlace:
        return self.row.place

    @property
    def review(self) -> str:
        """What a person decided, if anything: accepted, corrected or discarded."""
        if self.row.is_discarded:
            return "discarded"
        return str(self.row.decision) if self.row.is_reviewed else ""

    @property
    def relations(self) -> dict[str, PuzzleRow]:
        return {name: row for name in _RELATIONS if (row := getattr(self, name))}

    def as_result(self) -> CollectedResult:
        own = {each.name: getattr(self.result, each.name) for each in fields(Result)}
        own |= {name: row.place for name, row in self.relations.items()}
        return CollectedResult(
            **own,
            position=self.row.position,
            reviewed=bool(self.review),
            original=self.original if self.review else None,
            earlier=self.row.earlier,
        )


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
        results = tuple(stored.as_result() for stored in self.puzzles)
        return Page(row.source, row.page, row.error, results, row.advice, row.cause if row.advice else None)
