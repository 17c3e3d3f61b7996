"""A puzzle together with what files keep beside it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.model import Digits, Kind, Puzzle, Solution

KIND_NAMES: dict[Kind, str] = {"calcudoku": "Calcudoku", "arrow": "Arrow Sudoku", "sudoku": "Sudoku"}

# Control codes steer terminals, direction overrides disguise text, and the rest cannot be written as XML or UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Record:
    """`origin` names the puzzle in messages, such as `book.pdf, page 3`; no format writes it."""

    puzzle: Puzzle
    title: str = ""
    entries: Digits = field(default_factory=Digits)
    solution: Solution | None = None
    origin: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", one_line(self.title))
        object.__setattr__(self, "entries", Digits(self.entries))
        size = self.puzzle.size
        for cell, digit in self.entries.items():
            if max(cell.row, cell.column) >= size:
                raise InvalidPuzzleError(f"The entry at {cell} is outside a {size}×{size} grid.")
            if not 1 <= digit <= size:
                raise InvalidPuzzleError(f"The entry at {cell} is {digit}; digits run from 1 to {size}.")


def one_line(text: str) -> str:
    """The text on one line, with nothing in it that cannot be printed."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def describe(puzzle: Puzzle) -> str:
    """Such as `Arrow Sudoku 9×9`."""
    return f"{KIND_NAMES[puzzle.kind]} {puzzle.size}×{puzzle.size}"
