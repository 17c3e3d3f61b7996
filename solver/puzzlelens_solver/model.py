"""What a puzzle is: cells, clues and the rules that a solution obeys. Progress on a puzzle is kept elsewhere."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Literal, TypeVar, get_args

from puzzlelens_solver.errors import InvalidPuzzleError

Kind = Literal["calcudoku", "arrow", "sudoku"]
Op = Literal["+", "-", "*", "/", "=", "?"]
Box = tuple[int, int]  # height, width
Solution = tuple[tuple[int, ...], ...]
Value = TypeVar("Value")

KINDS: tuple[Kind, ...] = get_args(Kind)
OPS: tuple[Op, ...] = get_args(Op)
MIN_SIZE, MAX_SIZE = 3, 9
MAX_PILL = 3
PRINTED_SIGNS = str.maketrans("-*/", "−×÷")
USUAL_BOX: dict[int, Box] = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3)}


class Cell(str):
    """A cell, which is its own name: `Cell.at(0, 1) == "r1c2"`. Cells sort in reading order.

    `row` and `column` count from 0, so that `solution[cell.row][cell.column]` is the cell's digit.
    """

    row: int
    column: int

    def __new__(cls, name: str) -> Cell:
        if isinstance(name, Cell):
            return name
        match = re.fullmatch(r"r([1-9])c([1-9])", name.strip().lower()) if isinstance(name, str) else None
        if match is None:
            raise InvalidPuzzleError(f"{name!r:.40} is not a cell; cells run from r1c1 to r{MAX_SIZE}c{MAX_SIZE}.")
        cell = super().__new__(cls, match[0])
        cell.row, cell.column = int(match[1]) - 1, int(match[2]) - 1
        return cell

    @staticmethod
    @cache
    def at(row: int, column: int) -> Cell:
        return Cell(f"r{row + 1}c{column + 1}")

    def touches(self, other: Cell) -> bool:
        """Whether the two share an edge or a corner."""
        return max(abs(self.row - other.row), abs(self.column - other.column)) == 1

    def borders(self, other: Cell) -> bool:
        """Whether the two share an edge."""
        return abs(self.row - other.row) + abs(self.column - other.column) == 1


class ByCell(Mapping[Cell, Value]):
    """Values by cell, frozen and in reading order."""

    def __init__(self, values: Mapping[Cell, Value] | Mapping[str, Value] | None = None) -> None:
        self._values = dict(sorted((Cell(cell), value) for cell, value in (values or {}).items()))

    def __getitem__(self, cell: Cell) -> Value:
        return self._values[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


class Digits(ByCell[int]):
    """A digit in each of some cells: a puzzle's givens or a player's entries."""


class Notes(ByCell[tuple[int, ...]]):
    """The candidates that a player has noted, rising, in each cell that has any."""

    def __init__(self, notes: Mapping[Cell, Iterable[int]] | Mapping[str, Iterable[int]] | None = None) -> None:
        rising = {Cell(cell): tuple(sorted(set(digits))) for cell, digits in (notes or {}).items()}
        super().__init__({cell: digits for cell, digits in rising.items() if digits})


@dataclass(frozen=True, order=True)
class Cage:
    """Cells whose digits make `target` under `op`. The cells are kept in reading order."""

    cells: tuple[Cell, ...]
    op: Op
    target: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(sorted(map(Cell, self.cells))))
        if not self.cells:
            raise InvalidPuzzleError("A cage has no cells.")
        where = f"The cage at {self.cells[0]}"
        if self.op not in OPS:
            raise InvalidPuzzleError(f"{where} has the operator {self.op!r:.20}; use one of {' '.join(OPS)}.")
        if self.target < 0:
            raise InvalidPuzzleError(f"{where} has a negative target.")
        if len(set(self.cells)) < len(self.cells):
            raise InvalidPuzzleError(f"{where} names a cell twice.")
        if not connected(self.cells):
            raise InvalidPuzzleError(f"{where} is not joined edge to edge.")
        if len(self.cells) == 1:
            object.__setattr__(self, "op", "=")
        elif self.op == "=":
            raise InvalidPuzzleError(f"{where} has several cells, so it needs an operator, or ? for a hidden one.")

    @property
    def mark(self) -> str:
        """The mark in ASCII, such as `108*`; a bare number where no operator is printed."""
        return f"{self.target}{'' if self.op in '=?' else self.op}"

    @property
    def printed_mark(self) -> str:
        """The mark as a book prints it, such as `108×`."""
        return self.mark.translate(PRINTED_SIGNS)

    def accepts(self, digits: Sequence[int]) -> bool:
        """Whether the digits make the target. Rows and columns are not the cage's concern."""
        largest, total, product = max(digits), sum(digits), math.prod(digits)
        makes = {
            "=": total == self.target,
            "+": total == self.target,
            "*": product == self.target,
            "-": largest - (total - largest) == self.target,
            "/": largest == self.target * (product // largest),
        }
        return any(makes.values()) if self.op == "?" else makes[self.op]


@dataclass(frozen=True, order=True)
class Arrow:
    """The digits on `line`, which runs from the circle to the head, add up to the number in `circle`."""

    circle: tuple[Cell, ...]
    line: tuple[Cell, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "circle", tuple(sorted(map(Cell, self.circle))))
        object.__setattr__(self, "line", tuple(map(Cell, self.line)))
        if not 1 <= len(self.circle) <= MAX_PILL:
            raise InvalidPuzzleError(f"An arrow's circle has {len(self.circle)} cells; it needs 1 to {MAX_PILL}.")
        where = f"The arrow from {self.circle[0]}"
        if not self.line:
            raise InvalidPuzzleError(f"{where} has no line.")
        if len(set(self.cells)) < len(self.cells):
            raise InvalidPuzzleError(f"{where} names a cell twice; the line leaves the circle out.")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.circle + self.line

    @property
    def start(self) -> Cell:
        """The cell of the circle or pill that the line leaves."""
        first = self.line[0]
        return min(self.circle, key=lambda cell: math.hypot(cell.row - first.row, cell.column - first.column))

    @property
    def is_unbroken(self) -> bool:
        """Whether every step of the line goes to a neighbour, as it does in print."""
        return all(a.touches(b) for a, b in pairwise((self.start, *self.line)))

    def accepts(self, digits: Sequence[int]) -> bool:
        """Whether the digits, given in the order of `cells`, add up."""
        width = len(self.circle)
        return int("".join(map(str, digits[:width]))) == sum(digits[width:])


@dataclass(frozen=True)
class Puzzle:
    """The printed clues. Cages and arrows are kept sorted, so that equal puzzles compare equal.

    Cages need not cover the grid: a part of a puzzle is a puzzle too, with more solutions.
    """

    kind: Kind
    size: int
    box: Box | None = None
    givens: Mapping[Cell, int] = field(default_factory=Digits)
    cages: tuple[Cage, ...] = ()
    arrows: tuple[Arrow, ...] = ()

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InvalidPuzzleError(f"The kind {self.kind!r:.40} is not one of {', '.join(KINDS)}.")
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise InvalidPuzzleError(f"The size is {self.size}; the limit is {MIN_SIZE} to {MAX_SIZE}.")
        object.__setattr__(self, "box", self._checked_box())
        object.__setattr__(self, "givens", Digits(self.givens))
        object.__setattr__(self, "cages", tuple(sorted(self.cages)))
        object.__setattr__(self, "arrows", tuple(sorted(self.arrows)))
        self._check_clues()

    def _checked_box(self) -> Box | None:
        if self.kind == "calcudoku":
            if self.box:
                raise InvalidPuzzleError("A Calcudoku has no boxes.")
            return None
        box = self.box or USUAL_BOX.get(self.size)
        if box is None or len(box) != 2 or min(box) < 2 or math.prod(box) != self.size:
            shape = f"boxes of {'×'.join(map(str, box))}" if box else "boxes"
            raise InvalidPuzzleError(f"A {self.size}×{self.size} Sudoku cannot be cut into {shape}.")
        return box[0], box[1]

    def _check_clues(self) -> None:
        if self.cages and self.kind != "calcudoku":
            raise InvalidPuzzleError("Only a Calcudoku has cages; Killer Sudoku is not supported.")
        if self.arrows and self.kind != "arrow":
            raise InvalidPuzzleError("Only a puzzle of the kind arrow has arrows.")
        caged = [cell for cage in self.cages for cell in cage.cells]
        for cell in (*self.givens, *caged, *(cell for arrow in self.arrows for cell in arrow.cells)):
            if max(cell.row, cell.column) >= self.size:
                raise InvalidPuzzleError(f"{cell} is outside a {self.size}×{self.size} grid.")
        for cell, digit in self.givens.items():
            if not 1 <= digit <= self.size:
                raise InvalidPuzzleError(f"The given at {cell} is {digit}; digits run from 1 to {self.size}.")
        if len(set(caged)) < len(caged):
            raise InvalidPuzzleError(f"{next(cell for cell in caged if caged.count(cell) > 1)} is in two cages.")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return all_cells(self.size)

    @property
    def houses(self) -> tuple[tuple[Cell, ...], ...]:
        return houses(self.size, self.box)

    def is_solved_by(self, solution: Sequence[Sequence[int]]) -> bool:
        """Whether a full grid obeys every rule and clue."""
        if [len(row) for row in solution] != [self.size] * self.size:
            return False

        def digits(cells: Iterable[Cell]) -> list[int]:
            return [solution[cell.row][cell.column] for cell in cells]

        return (
            all(sorted(digits(house)) == list(range(1, self.size + 1)) for house in self.houses)
            and digits(self.givens) == list(self.givens.values())
            and all(cage.accepts(digits(cage.cells)) for cage in self.cages)
            and all(arrow.accepts(digits(arrow.cells)) for arrow in self.arrows)
        )


@cache
def all_cells(size: int) -> tuple[Cell, ...]:
    return tuple(Cell.at(row, column) for row in range(size) for column in range(size))


@cache
def houses(size: int, box: Box | None) -> tuple[tuple[Cell, ...], ...]:
    """The groups that hold each digit once: rows, then columns, then boxes."""
    cells = all_cells(size)
    rows = [cells[row * size : (row + 1) * size] for row in range(size)]
    columns = [cells[column::size] for column in range(size)]
    if box is None:
        return (*rows, *columns)
    height, width = box
    boxes = [
        tuple(cell for row in rows[top : top + height] for cell in row[left : left + width])
        for top in range(0, size, height)
        for left in range(0, size, width)
    ]
    return (*rows, *columns, *boxes)


def connected(cells: Sequence[Cell]) -> bool:
    """Whether the cells are one piece, joined edge to edge."""
    reached, unreached = [cells[0]], set(cells[1:])
    for cell in reached:
        beside = {other for other in unreached if cell.borders(other)}
        reached += beside
        unreached -= beside
    return not unreached
