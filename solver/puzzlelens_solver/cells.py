"""Cells, and values by cell."""

from __future__ import annotations

import re
from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from puzzlelens_solver.errors import InvalidPuzzleError

Solution = tuple[tuple[int, ...], ...]
T = TypeVar("T")

MAX_SIDE = 50  # rows or columns, of all the grids of an overlapping puzzle together


class Cell(str):
    """A cell, which is its own name: `Cell.at(0, 1) == "r1c2"`. Cells sort in reading order.

    `row` and `column` count from 0, so that `solution[cell.row][cell.column]` is the cell's digit.
    """

    row: int
    column: int
    _rank: int

    def __new__(cls, name: str) -> Cell:
        if isinstance(name, Cell):
            return name
        if not isinstance(name, str):
            raise _not_a_cell(name)
        return _named(name)

    @staticmethod
    @cache
    def at(row: int, column: int) -> Cell:
        cell = str.__new__(Cell, f"r{row + 1}c{column + 1}")
        if not (0 <= row < MAX_SIDE and 0 <= column < MAX_SIDE):
            raise _not_a_cell(str(cell))
        cell.row, cell.column, cell._rank = int(row), int(column), int(row * MAX_SIDE + column)
        return cell

    # As text, r10c1 would come before r2c1.
    def __lt__(self, other: str) -> bool:
        return self._rank < other._rank if isinstance(other, Cell) else NotImplemented

    def __le__(self, other: str) -> bool:
        return self._rank <= other._rank if isinstance(other, Cell) else NotImplemented

    def __gt__(self, other: str) -> bool:
        return self._rank > other._rank if isinstance(other, Cell) else NotImplemented

    def __ge__(self, other: str) -> bool:
        return self._rank >= other._rank if isinstance(other, Cell) else NotImplemented

    def touches(self, other: Cell) -> bool:
        """Whether the two share an edge or a corner."""
        return max(abs(self.row - other.row), abs(self.column - other.column)) == 1

    def borders(self, other: Cell) -> bool:
        """Whether the two share an edge."""
        return abs(self.row - other.row) + abs(self.column - other.column) == 1


@lru_cache(maxsize=4096)
def _named(name: str) -> Cell:
    match = re.fullmatch(r"r([1-9][0-9]?)c([1-9][0-9]?)", name.strip().lower())
    if match is None:
        raise _not_a_cell(name)
    return Cell.at(int(match[1]) - 1, int(match[2]) - 1)


def _not_a_cell(name: object) -> InvalidPuzzleError:
    return InvalidPuzzleError(f"{name!r:.40} is not a cell; cells run from r1c1 to r{MAX_SIDE}c{MAX_SIDE} at most.")


def _by_cell(item: tuple[Cell, object]) -> int:
    return item[0]._rank


class ByCell(Mapping[Cell, T]):
    """Values by cell, frozen and in reading order."""

    def __init__(self, values: Mapping[Cell, T] | Mapping[str, T] | None = None) -> None:
        self._values = dict(sorted(((Cell(cell), value) for cell, value in (values or {}).items()), key=_by_cell))

    def __getitem__(self, cell: Cell) -> T:
        return self._values[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._values)

    def items(self) -> ItemsView[Cell, T]:
        return self._values.items()  # The inherited view would look up each cell again.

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


def connected(cells: Sequence[Cell]) -> bool:
    """Whether the cells are one piece, joined edge to edge."""
    reached, unreached = [cells[0]], set(cells[1:])
    for cell in reached:
        if not unreached:
            break
        beside = {other for other in unreached if cell.borders(other)}
        reached += beside
        unreached -= beside
    return not unreached
