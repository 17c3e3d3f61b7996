"""Converts between results and database rows, and gives small rows for listing and counting."""

from __future__ import annotations

import json
import sqlite3
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from puzzlelens.collection.store.files import digest_of
from puzzlelens.results import Result
from puzzlelens.symmetries import spell, spell_givens
from puzzlelens_solver.formats.codecs.native import puzzle_to_json
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.outcome import Cause

Decision = Literal[
    "accepted",
    "corrected",
    "discarded",
    "dismissed",  # Discarded with the rest of its page.
    "marked",  # Read again between corners that a person gave.
    "reopened",  # Put back in the queue by a run, since its page has changed.
]
PageDecision = Literal[
    "dismissed",  # It holds no puzzle.
    "marked",  # It could not be read, and a person has marked its grids.
]
DISCARDS = ("discarded", "dismissed")
REVIEWS = ("accepted", "corrected", *DISCARDS)


class PuzzlePlace(NamedTuple):
    source: str
    page: int
    position: int

    def __str__(self) -> str:
        return f"{self.source}, page {self.page}, puzzle {self.position}"


class PuzzleRow(NamedTuple):
    id: int
    page_id: int
    source_id: int
    source: str
    page: int
    position: int
    revision: int
    is_added: bool  # Whether a person found it.
    decision: Decision | None
    status: str
    kind: str | None
    grade: str | None
    fingerprint: str | None
    solution: str | None
    givens: str | None
    width: int | None = None
    number: str = ""
    printed_grade: str = ""
    cause: str | None = None  # Why its last reading needed a look: a Cause, or a status where the doubt has none.
    confidence: float | None = None
    batch: int | None = None  # Of its last decision, if that was made for a whole group.
    earlier: Literal["file", "reading"] | None = None  # What it is kept from, if its page no longer has it.

    @property
    def place(self) -> PuzzlePlace:
        return PuzzlePlace(self.source, self.page, self.position)

    @property
    def label(self) -> str:
        """Its place, with the book's number for it."""
        return f"{self.place} (No. {self.number})" if self.number else str(self.place)

    @property
    def is_key(self) -> bool:
        return self.status == "answer-key"

    @property
    def is_reviewed(self) -> bool:
        return self.decision in REVIEWS

    @property
    def is_discarded(self) -> bool:
        return self.decision in DISCARDS


class PageRow(NamedTuple):
    id: int
    source_id: int
    source: str
    page: int
    error: str | None
    advice: str | None  # None once a person has found a grid on it.
    decision: PageDecision | None
    content: str
    rules: str
    batch: int | None
    cause: Cause | None
    text_error: str | None

    @property
    def place(self) -> str:
        return f"{self.source}, page {self.page}"

    @property
    def status(self) -> Literal["failed", "no-grid"] | None:
        return "failed" if self.error else "no-grid" if self.advice else None

    @property
    def needs_a_look(self) -> bool:
        return self.status is not None and self.decision is None

    @property
    def waits(self) -> bool:
        """Whether it needs a decision. One with nothing like a grid does not, as books have covers and text."""
        return self.needs_a_look and (self.status == "failed" or self.cause not in (None, "no-grid"))


def puzzle_rows(connection: sqlite3.Connection, where: str = "1", *parameters: object) -> Iterator[PuzzleRow]:
    """By source, page and position."""
    query = f"""SELECT puzzles.id, page_id, source_id, name, number, position, revision, is_added, puzzles.decision,
            status, kind, grade, fingerprint, solution, givens, width, printed_number, printed_grade, puzzles.cause,
            confidence, puzzles.batch, iif(is_kept_over, iif(puzzles.content = pages.content, 'reading', 'file'), NULL)
        FROM puzzles JOIN pages ON pages.id = page_id JOIN sources ON sources.id = source_id
        WHERE {where} ORDER BY name, source_id, number, position"""
    return (PuzzleRow._make(map(_shared, row)) for row in connection.execute(query, parameters))


def page_rows(connection: sqlite3.Connection, where: str = "1", *parameters: object) -> Iterator[PageRow]:
    """By source and number."""
    query = f"""SELECT pages.id, source_id, name, number, iif(decision IS 'marked', NULL, error),
            iif(EXISTS (SELECT 1 FROM puzzles WHERE page_id = pages.id AND NOT is_kept_over), NULL, advice),
            decision, content, rules, iif(decision IS 'dismissed', batch, NULL), cause, text_error
        FROM pages JOIN sources ON sources.id = source_id WHERE {where} ORDER BY name, source_id, number"""
    return (PageRow._make(map(_shared, row)) for row in connection.execute(query, parameters))


def insert(connection: sqlite3.Connection, result: Result, **columns: object) -> int:
    """The id of a new puzzle with this reading."""
    columns |= columns_of(result) | doubt_columns(result) | {"reading": packed(result)}
    query = f"INSERT INTO puzzles ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))}) RETURNING id"
    return int(connection.execute(query, list(columns.values())).fetchall()[0][0])


def update(connection: sqlite3.Connection, id: int, /, **columns: object) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    connection.execute(f"UPDATE puzzles SET {settings} WHERE id = ?", [*columns.values(), id])


def packed(result: Result) -> str:
    """The result with its grade but without its walkthrough, which is long and can be made again."""
    return json.dumps(replace(result, steps=None, by_logic=None, opening=None).to_json(), separators=(",", ":"))


def unpacked(text: str) -> Result:
    return Result.from_json(json.loads(text))


def columns_of(result: Result) -> dict[str, object]:
    """What queries need to know of a result without unpacking it."""
    puzzle = result.puzzle if result.status not in ("unsupported", "answer-key") else None
    solution = result.solution if result.status in ("solved", "review", "answer-key") else None
    printed = result.puzzle or result.partial
    return {
        "status": result.status,
        "kind": puzzle and puzzle.kind,
        "width": len(solution[0]) if solution else printed and printed.grid.width,
        "grade": result.grade,
        "fingerprint": fingerprint(puzzle),
        "solution": spell(digit for row in solution for digit in row) if solution else None,
        "givens": spell_givens(printed) if printed and result.needs_a_look else None,
        "printed_number": result.number,
        "printed_grade": result.printed_grade,
    }


def doubt_columns(reading: Result) -> dict[str, object]:
    """What the review queue is grouped and sorted by. The deciding doubt comes first."""
    cause: str = reading.doubts[0].cause if reading.doubts else "other"
    cause = reading.status if cause == "other" else cause
    return {"cause": cause if reading.needs_a_look else None, "confidence": reading.confidence}


def fingerprint(puzzle: Puzzle | None) -> str | None:
    """None for a grid with too few clues to be a puzzle: two such grids may match only because neither was read.

    Stored fingerprints are compared with new ones, so this must stay as it is for as long as the format does.
    """
    if not puzzle or len({*puzzle.givens}.union(*(clue.cells for clue in puzzle.clues))) < puzzle.size - 1:
        return None
    return digest_of(json.dumps(puzzle_to_json(puzzle), sort_keys=True))[:32]


def _shared(value: object) -> object:
    """A source's name or a status is held once, however many rows have it."""
    return sys.intern(value) if isinstance(value, str) else value
