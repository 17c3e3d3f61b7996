"""The eight rotations and reflections of a puzzle, in a form that can be compared."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from puzzlelens_solver.model import Arrow, Cage, Cell, Clue, Constraint, Grid, Puzzle

EMPTY, NO_CELL = ".", "0"
DIGITS = "123456789ABCDEFG"  # one character for each, whatever the print's own symbols are


class Symmetry(NamedTuple):
    """Rows and columns are swapped first, and then each is reversed or not."""

    name: str
    swaps: bool = False
    reverses_rows: bool = False
    reverses_columns: bool = False


UNTURNED = Symmetry("")
SYMMETRIES = (
    UNTURNED,
    Symmetry("transposed", swaps=True),
    Symmetry("turned a quarter clockwise", swaps=True, reverses_columns=True),
    Symmetry("turned upside down", reverses_rows=True, reverses_columns=True),
    Symmetry("turned a quarter anticlockwise", swaps=True, reverses_rows=True),
    Symmetry("mirrored left to right", reverses_columns=True),
    Symmetry("mirrored top to bottom", reverses_rows=True),
    Symmetry("mirrored in its rising diagonal", swaps=True, reverses_rows=True, reverses_columns=True),
)


class Arrangement(NamedTuple):
    """Cells are identified by their index in the bounding rectangle, row by row."""

    shape: tuple[int, ...]  # size, width, and the sides of a box
    givens: str  # a character for each cell
    clues: tuple[tuple[str, tuple[int, ...]], ...]

    def relabelled(self) -> Arrangement:
        """With its digits renamed in the order in which they first appear."""
        seen = "".join(digit for digit in dict.fromkeys(self.givens) if digit in DIGITS)
        return self._replace(givens=self.givens.translate(str.maketrans(seen, DIGITS[: len(seen)])))


def arrangements_of(puzzle: Puzzle) -> dict[Symmetry, Arrangement]:
    """A Calcudoku's one-cell cage counts as the given that it is."""
    grid, givens = puzzle.grid, spell_givens(puzzle)
    clues = [clue for clue in puzzle.clues if not (isinstance(clue, Cage) and _is_a_given(clue, grid))]
    forms = {}
    for symmetry in SYMMETRIES:
        sources, places = _moves(grid.height, grid.width, symmetry)
        box = (grid.box or ())[:: -1 if symmetry.swaps else 1]
        forms[symmetry] = Arrangement(
            (grid.size, grid.height if symmetry.swaps else grid.width, *box),
            "".join(itemgetter(*sources)(givens)),
            tuple(sorted(_stated(clue, places) for clue in clues)),
        )
    return forms


def spell(digits: Iterable[int]) -> str:
    """Of a solution, in which 0 is no cell."""
    return "".join((NO_CELL + DIGITS)[digit] for digit in digits)


def spell_givens(puzzle: Puzzle) -> str:
    grid = puzzle.grid
    lone = {cage.cells[0]: cage.target or 0 for cage in puzzle.cages if _is_a_given(cage, grid)}
    characters, width = list(_blank(grid)), grid.width
    for cell, digit in (*lone.items(), *puzzle.givens.items()):
        characters[cell.row * width + cell.column] = DIGITS[digit - 1]
    return "".join(characters)


def _is_a_given(cage: Cage, grid: Grid) -> bool:
    return len(cage.cells) == 1 and cage.target in grid.digits


@cache
def _blank(grid: Grid) -> str:
    return "".join(EMPTY if digit else NO_CELL for row in grid.filled(1 for _ in grid.cells) for digit in row)


@cache
def _moves(height: int, width: int, symmetry: Symmetry) -> tuple[list[int], dict[Cell, int]]:
    """The index that each new one comes from, and each cell's new index."""
    rows = [list(range(row * width, (row + 1) * width)) for row in range(height)]
    rows = [list(column) for column in zip(*rows, strict=True)] if symmetry.swaps else rows
    down, across = (-1 if reverses else 1 for reverses in (symmetry.reverses_rows, symmetry.reverses_columns))
    sources = [index for row in rows[::down] for index in row[::across]]
    return sources, {Cell.at(*divmod(source, width)): index for index, source in enumerate(sources)}


def _stated(clue: Clue, places: dict[Cell, int]) -> tuple[str, tuple[int, ...]]:
    if isinstance(clue, Arrow):
        circle, line = (sorted(places[cell] for cell in cells) for cells in (clue.circle, clue.line))
        return f"arrow {len(circle)}", (*circle, *line)
    indexes = [places[cell] for cell in clue.cells]
    if isinstance(clue, Constraint):
        return f"{clue.type} {clue.total}", tuple(indexes if clue.is_ordered else sorted(indexes))
    assert isinstance(clue, Cage)
    return f"{clue.op} {clue.target}", tuple(sorted(indexes))
