"""Cells, and the groups of them that every grid has."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from puzzlelens_solver.errors import InvalidPuzzleError

Box = tuple[int, int]  # height, width
Solution = tuple[tuple[int, ...], ...]
Value = TypeVar("Value")

MIN_SIZE, MAX_SIZE = 3, 9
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


@cache
def cells_apart(size: int, *steps: tuple[int, int]) -> tuple[tuple[Cell, Cell], ...]:
    """Every two cells of which the second is one of the steps, down and across, from the first."""
    return tuple(
        (cell, Cell.at(cell.row + down, cell.column + across))
        for cell in all_cells(size)
        for down, across in steps
        if 0 <= cell.row + down < size and 0 <= cell.column + across < size
    )


def edges(size: int) -> tuple[tuple[Cell, Cell], ...]:
    """Every two cells that share an edge, in reading order."""
    return cells_apart(size, (0, 1), (1, 0))
