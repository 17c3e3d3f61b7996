"""A puzzle as a collection keeps it, and its way into and out of a database row."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, replace

from puzzlelens.results import Result
from puzzlelens_solver.formats.codecs.native import puzzle_to_json
from puzzlelens_solver.model import Puzzle


@dataclass(frozen=True)
class Stored:
    """`result` is how the puzzle stands now, and `original` how it was read. The last three fields are ids."""

    id: int
    source: str
    page: int
    position: int
    result: Result
    original: Result
    reviewed: bool = False
    has_crop: bool = False
    duplicate_of: int | None = None
    answer_key: int | None = None  # Of a puzzle: the printed key that solves it.
    answer_to: int | None = None  # Of a key: the puzzle that it solves.

    @property
    def grade(self) -> str | None:
        return self.result.grade

    @property
    def needs_a_look(self) -> bool:
        return self.result.needs_a_look and not self.reviewed

    @property
    def is_corrected(self) -> bool:
        return self.result.puzzle != self.original.puzzle

    @property
    def place(self) -> str:
        return place_of(self.source, self.page, self.position)


def place_of(source: str, page: int, position: int) -> str:
    return f"{source}, page {page}, puzzle {position}"


def packed(result: Result) -> str:
    """The result with its grade but without its walkthrough, which is long and can be made again."""
    return json.dumps(replace(result, steps=None, by_logic=None, opening=None).to_json(), separators=(",", ":"))


def unpacked(text: str) -> Result:
    return Result.from_json(json.loads(text))


def columns_of(result: Result) -> dict[str, object]:
    """What queries need to know of a result without unpacking it."""
    puzzle = result.puzzle if result.status not in ("unsupported", "answer-key") else None
    has_one_solution = result.status in ("solved", "review", "answer-key")
    digits = "".join(str(digit) for row in result.solution or () for digit in row)
    return {
        "status": result.status,
        "kind": puzzle and puzzle.kind,
        "size": puzzle and puzzle.size,
        "grade": result.grade,
        "fingerprint": puzzle and _fingerprint(puzzle),
        "solution": digits if digits and has_one_solution else None,
    }


def _fingerprint(puzzle: Puzzle) -> str:
    """Stored fingerprints are compared with new ones, so this must stay as it is for as long as the format does."""
    return hashlib.sha256(json.dumps(puzzle_to_json(puzzle), sort_keys=True).encode()).hexdigest()[:32]
