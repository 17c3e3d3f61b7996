"""A puzzle together with what files keep beside it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.model import Cell, Digits, Kind, Notes, Puzzle, Solution

KIND_NAMES: dict[Kind, str] = {
    "calcudoku": "Calcudoku",
    "arrow": "Arrow Sudoku",
    "sudoku": "Sudoku",
    "variant": "Other Sudoku",
    "latin": "Latin square",
    "overlapping": "Overlapping Sudoku",
}

# Control codes steer terminals, direction overrides disguise text, and the rest cannot be written as XML or UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Record:
    """`candidates` are the player's; `corner_notes` are the cells where they may list only some possible digits.

    `rule_text` is the rules in the setter's words. The fields that are not compared tell how the puzzle was read, and
    no format writes them.
    """

    puzzle: Puzzle
    title: str = ""
    entries: Digits = field(default_factory=Digits)
    solution: Solution | None = None
    origin: str = field(default="", compare=False)  # names it in messages, such as `book.pdf, page 3`
    candidates: Notes = field(default_factory=Notes)
    corner_notes: tuple[Cell, ...] = ()
    rule_text: str = ""
    notes: tuple[str, ...] = field(default=(), compare=False)  # sentences on what the reader had to assume
    unread: tuple[str, ...] = field(default=(), compare=False)  # prose and drawings that may hold further rules
    unknown: tuple[str, ...] = field(default=(), compare=False)  # clues that are surely there, and that we do not know
    is_disputed: bool = field(default=False, compare=False)  # whether the file's own solution breaks the clues

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", one_line(self.title))
        object.__setattr__(self, "entries", Digits(self.entries))
        object.__setattr__(self, "candidates", Notes(self.candidates))
        object.__setattr__(self, "corner_notes", tuple(cell for cell in self.candidates if cell in self.corner_notes))
        for cell, digit in self.entries.items():
            self._check("entry", cell, digit)
        for cell, digits in self.candidates.items():
            for digit in digits:
                self._check("candidate", cell, digit)

    def _check(self, what: str, cell: Cell, digit: int) -> None:
        size = self.puzzle.size
        if cell not in (grid := self.puzzle.grid):
            raise InvalidPuzzleError(f"The {what} at {cell} is outside a {grid.height}×{grid.width} grid.")
        if not 1 <= digit <= size:
            raise InvalidPuzzleError(f"The {what} at {cell} is {digit}; digits run from 1 to {size}.")


@dataclass(frozen=True)
class Unreadable:
    """Stands in for a puzzle of a file that is malformed, or has a rule that we do not know."""

    error: str
    title: str = ""


def one_line(text: str) -> str:
    """The text on one line, with nothing in it that cannot be printed."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
