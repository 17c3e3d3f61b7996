"""Reading a collection, and saving what a person decides of its puzzles."""

from __future__ import annotations

import os
import sqlite3
from dataclasses import replace
from pathlib import Path
from typing import Self

from puzzlelens.collection.database import FILE_NAME, CollectionError, Database
from puzzlelens.collection.relations import Relations, relations_in
from puzzlelens.collection.stored import Stored, columns_of, packed, unpacked
from puzzlelens.pages import Options, solve_puzzle
from puzzlelens.results import Page, Result
from puzzlelens_solver.model import Digits, Puzzle

PLACED = "puzzles JOIN pages ON pages.id = page_id JOIN sources ON sources.id = source_id"
IN_ORDER = "ORDER BY name, source_id, number, position"
NEEDS_A_LOOK = "(review IS NULL AND status NOT IN ('solved', 'answer-key'))"
_LARGEST_ID = 2**63 - 1


class Collection:
    """Safe to use from several threads, and while `digitise` is running."""

    def __init__(self, database: Database) -> None:
        self.database = database

    @classmethod
    def open(cls, folder: str | os.PathLike[str], *, create: bool = False) -> Self:
        return cls(Database(Path(folder), create=create))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    @property
    def folder(self) -> Path:
        return self.database.folder

    def files(self) -> list[Path]:
        """The database and the files that it was read from, none of which may be overwritten."""
        locations = [os.fsdecode(location) for (location,) in self.database.rows("SELECT location FROM sources")]
        return [self.folder / name for name in (FILE_NAME, *locations)]

    def puzzles(self, needs_look: bool = False) -> list[Stored]:
        """By source, page and position. With `needs_look`, only the doubtful ones that nobody has reviewed."""
        return self._select(NEEDS_A_LOOK if needs_look else "1")

    def pages(self) -> list[tuple[Page, list[Stored]]]:
        """By source and number, each with its puzzles."""
        with self.database.transaction():
            rows = self.database.rows(
                """SELECT name, number, error, advice, (SELECT count(*) FROM puzzles WHERE page_id = pages.id) AS count
                FROM pages JOIN sources ON sources.id = source_id ORDER BY name, source_id, number"""
            )
            puzzle_rows, relations = self._rows("1")
        puzzles = (_stored(row, relations) for row in puzzle_rows)
        pages = []
        for name, number, error, advice, count in rows:
            on_page = [next(puzzles) for _ in range(count)]
            pages.append((Page(name, number, error, tuple(stored.result for stored in on_page), advice), on_page))
        return pages

    def get(self, id: int) -> Stored:
        found = self._select("puzzles.id = ?", id) if 0 < id <= _LARGEST_ID else []
        if not found:
            raise CollectionError(f"{self.folder} has no puzzle {id}.")
        return found[0]

    def crop(self, id: int) -> bytes | None:
        """The upright grid as a square JPEG, edge to edge. A typed puzzle has none."""
        rows = self.database.rows("SELECT jpeg FROM crops WHERE puzzle_id = ?", id) if 0 < id <= _LARGEST_ID else []
        return bytes(rows[0][0]) if rows else None

    def accept(self, id: int) -> Stored:
        """Record that a person found the puzzle to be what is printed. The solver then has the last word on it."""
        result = self.get(id).result
        if result.puzzle and result.status in ("review", "timeout"):
            return self.correct(id, result.puzzle)
        return self._review(id, result)

    def correct(self, id: int, puzzle: Puzzle) -> Stored:
        """Record what is really printed. The reading stays beside it, and no later run changes it."""
        before = self.get(id).result
        is_same_size = before.puzzle is not None and before.puzzle.size == puzzle.size
        entries = {cell: digit for cell, digit in before.entries.items() if is_same_size and cell not in puzzle.givens}
        result = solve_puzzle(puzzle, Options(explain=True), entries=Digits(entries), caption=before.caption)
        return self._review(id, replace(result, corners=before.corners))

    def _review(self, id: int, result: Result) -> Stored:
        columns = columns_of(result) | {"review": packed(result)}
        settings = ", ".join(f"{name} = :{name}" for name in columns)
        with self.database.change() as connection:
            connection.execute(f"UPDATE puzzles SET {settings} WHERE id = :id", columns | {"id": id})
        return self.get(id)

    def _select(self, condition: str, *parameters: object) -> list[Stored]:
        rows, relations = self._rows(condition, *parameters)
        return [_stored(row, relations) for row in rows]

    def _rows(self, condition: str, *parameters: object) -> tuple[list[sqlite3.Row], Relations]:
        query = f"""SELECT puzzles.id, name, number, position, reading, review,
            EXISTS (SELECT 1 FROM crops WHERE puzzle_id = puzzles.id) AS has_crop
            FROM {PLACED} WHERE {condition} {IN_ORDER}"""
        with self.database.transaction():
            return self.database.rows(query, *parameters), relations_in(self.database)


def _stored(row: sqlite3.Row, relations: Relations) -> Stored:
    id, original = row["id"], unpacked(row["reading"])
    return Stored(
        id,
        source=row["name"],
        page=row["number"],
        position=row["position"],
        result=unpacked(row["review"]) if row["review"] else original,
        original=original,
        reviewed=row["review"] is not None,
        has_crop=bool(row["has_crop"]),
        duplicate_of=relations.duplicate_of.get(id),
        answer_key=relations.answer_key.get(id),
        answer_to=relations.answer_to.get(id),
    )
