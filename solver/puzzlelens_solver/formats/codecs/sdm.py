"""A classic Sudoku as one line of 81 characters. A file of such lines is an .sdm file."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.record import Record, describe
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.formats.support.values import quoted, solution_of
from puzzlelens_solver.model import Digits, Puzzle, all_cells

BLANKS = ".0xX*_"
CELL = f"[1-9{re.escape(BLANKS)}]"

_LENGTHS = (16, 36, 81)
_FRAME = re.compile(r"[\s|+/,;-]")
_WITH_NOTE = re.compile(rf"({CELL}{{81}})[\s,;#]+(.*)")
_MOSTLY = 0.8  # the share of a line's characters that are cells, above which it is a puzzle with a slip and no title


def looks_like(line: str) -> bool:
    cells = _FRAME.sub("", line)
    count = len(re.findall(CELL, cells))
    is_mostly_cells = count >= min(_LENGTHS) and count > _MOSTLY * len(cells)
    return is_mostly_cells or _WITH_NOTE.fullmatch(line) is not None


def read(line: str) -> Record:
    """What follows the 81 characters is the solution, as QQWing prints it, or else a title."""
    noted = _WITH_NOTE.fullmatch(line)
    cells, note = noted.groups() if noted else (_FRAME.sub("", line), "")
    if stray := re.sub(CELL, "", cells):
        raise InvalidPuzzleError(f"{quoted(stray[0])} is neither a digit nor a blank.")
    if len(cells) not in _LENGTHS:
        raise InvalidPuzzleError(f"The line has {len(cells)} cells; a Sudoku needs 81, or 36 or 16 for a small one.")
    puzzle = Puzzle("sudoku", math.isqrt(len(cells)), givens=digits_of(cells))
    if re.match(f"{CELL}{{81}}", note):
        if (solution := solution_of(puzzle, note[:81])) is None:
            raise InvalidPuzzleError("The line holds two grids; give each puzzle a line of its own.")
        return Record(puzzle, solution=solution)
    return Record(puzzle, title=note)


def check(puzzle: Puzzle) -> None:
    if puzzle.box != (3, 3):
        raise CannotHoldError(f"a {describe(puzzle)}", "anything but a Sudoku 9×9")


def write(record: Record) -> str:
    puzzle = record.puzzle
    return "".join(str(puzzle.givens.get(cell, ".")) for cell in puzzle.cells)


def digits_of(cells: Sequence[str]) -> Digits:
    """The digits of a square grid, from one character for each cell in reading order."""
    named = zip(all_cells(math.isqrt(len(cells))), cells, strict=True)
    return Digits({cell: int(character) for cell, character in named if character not in BLANKS})
