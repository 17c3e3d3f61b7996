"""The grid of a puzzle: its cells, its digits, the houses that every such grid has, and the symbols that it prints."""

from __future__ import annotations

import math
import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from puzzlelens_solver.cells import MAX_SIDE, Cell, Solution
from puzzlelens_solver.errors import InvalidPuzzleError

Box = tuple[int, int]  # height, width
Group = tuple[Cell, ...]

MIN_SIZE, MAX_SIZE = 3, 16
MAX_SQUARES = 13  # as in a Sumo Sudoku
MAX_CELLS = 1000  # the solver's tables grow with the square of this
USUAL_BOX: dict[int, Box] = {
    4: (2, 2),
    6: (2, 3),
    8: (2, 4),
    9: (3, 3),
    10: (2, 5),
    12: (3, 4),
    14: (2, 7),
    15: (3, 5),
    16: (4, 4),
}
SYMBOLS = string.digits + string.ascii_uppercase


class Square(NamedTuple):
    """One `size`×`size` part of a grid. A Samurai has five, and most grids have one."""

    origin: Cell  # its top left cell
    rows: tuple[Group, ...]
    columns: tuple[Group, ...]
    boxes: tuple[Group, ...]


@dataclass(frozen=True)
class Grid:
    """Squares in which each row, column and box holds the digits 1 to `size` once.

    With no `box` it is a Latin square. With several `origins`, the squares overlap. `symbols` has the character that
    is printed for each digit, and is empty where the print has the numbers themselves.
    """

    size: int
    box: Box | None = None
    origins: tuple[Cell, ...] = (Cell("r1c1"),)
    symbols: str = ""

    def __post_init__(self) -> None:
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise InvalidPuzzleError(f"The size is {self.size}; the limit is {MIN_SIZE} to {MAX_SIZE}.")
        object.__setattr__(self, "box", self._checked_box())
        object.__setattr__(self, "symbols", self._checked_symbols())
        object.__setattr__(self, "origins", tuple(sorted(map(Cell, self.origins))))
        if self.origins != ("r1c1",):
            self._check_overlap()

    @classmethod
    def sudoku(cls, size: int, box: Box | None = None, origins: Iterable[str] = ("r1c1",), symbols: str = "") -> Grid:
        """A grid with boxes: the usual ones for its size, unless `box` says otherwise."""
        grid = cls(size, box or USUAL_BOX.get(size), tuple(map(Cell, origins)), symbols)
        if grid.box is None:
            raise InvalidPuzzleError(f"A {size}×{size} Sudoku cannot be cut into boxes.")
        return grid

    @classmethod
    def samurai(cls, size: int = 9, box: Box | None = None) -> Grid:
        """Five squares, of which the middle one shares a corner box with each of the others."""
        plain = cls.sudoku(size, box)
        return cls(size, plain.box, plain._samurai_origins())

    @property
    def digits(self) -> range:
        return range(1, self.size + 1)

    @property
    def height(self) -> int:
        """In cells, of the bounding rectangle."""
        return self.origins[-1].row + self.size

    @property
    def width(self) -> int:
        return max(origin.column for origin in self.origins) + self.size

    @property
    def is_overlapping(self) -> bool:
        return len(self.origins) > 1

    @property
    def is_samurai(self) -> bool:
        return self.is_overlapping and self.origins == self._samurai_origins()

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        return tuple(_square(origin, self.size, self.box) for origin in self.origins)

    @cached_property
    def cells(self) -> Group:
        """In reading order."""
        return tuple(_cells(self.size, self.origins))

    @property
    def rows(self) -> tuple[Group, ...]:
        return _each_once(square.rows for square in self.squares)

    @property
    def columns(self) -> tuple[Group, ...]:
        return _each_once(square.columns for square in self.squares)

    @property
    def boxes(self) -> tuple[Group, ...]:
        return _each_once(square.boxes for square in self.squares)

    @property
    def houses(self) -> tuple[Group, ...]:
        """Rows, then columns, then boxes."""
        return (*self.rows, *self.columns, *self.boxes)

    @property
    def edges(self) -> tuple[tuple[Cell, Cell], ...]:
        """Every two cells that share an edge, in reading order."""
        return self.pairs((0, 1), (1, 0))

    def __contains__(self, cell: object) -> bool:
        return cell in _cells(self.size, self.origins)

    def at(self, row: int, column: int) -> Cell | None:
        """The cell in a row and a column, counted from 0, if the grid has one there."""
        is_within = 0 <= row < self.height and 0 <= column < self.width
        return cell if is_within and (cell := Cell.at(row, column)) in self else None

    def pairs(self, *steps: tuple[int, int]) -> tuple[tuple[Cell, Cell], ...]:
        """Every two cells of which the second is one of the steps, down and across, from the first."""
        return _pairs(self, steps)

    def symbol(self, digit: int) -> str:
        """The digit as it is printed."""
        return self.symbols[digit - 1] if self.symbols else str(digit)

    def digit(self, symbol: str) -> int | None:
        """The digit that is printed so, in either case."""
        return _digits_by_symbol(self).get(symbol.upper())

    def filled(self, digits: Iterable[int]) -> Solution:
        """The bounding rectangle's rows, from a digit for each cell in reading order, with 0 where there is no cell."""
        width = self.width
        rows = [[0] * width for _ in range(self.height)]
        for cell, digit in zip(self.cells, digits, strict=True):
            rows[cell.row][cell.column] = digit
        return tuple(map(tuple, rows))

    def name_of(self, square: Square) -> str:
        """Such as `the top left grid`. Where such words would fit two squares, each goes by its first cell."""
        places = [self._place(origin) for origin in self.origins]
        if len(set(places)) < len(places):
            return f"the grid at {square.origin}"
        return f"the {self._place(square.origin)} grid"

    def _place(self, origin: Cell) -> str:
        def third(start: int, last_start: int, *words: str) -> str:
            return words[round(2 * start / last_start)] if last_start else ""

        down = third(origin.row, self.height - self.size, "top", "", "bottom")
        across = third(origin.column, self.width - self.size, "left", "", "right")
        return f"{down} {across}".strip() or "middle"

    def _samurai_origins(self) -> tuple[Cell, ...]:
        down, across = (self.size - side for side in self.box or (0, 0))
        return tuple(Cell.at(row * down, column * across) for row, column in ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)))

    def _checked_box(self) -> Box | None:
        if not self.box:
            return None
        if len(self.box) != 2 or min(self.box) < 2 or math.prod(self.box) != self.size:
            shape = "×".join(map(str, self.box))
            raise InvalidPuzzleError(f"A {self.size}×{self.size} Sudoku cannot be cut into boxes of {shape}.")
        return self.box[0], self.box[1]

    def _checked_symbols(self) -> str:
        symbols = self.symbols.upper()
        if symbols and (len(symbols) != self.size or symbols != "".join(sorted(set(symbols) & set(SYMBOLS)))):
            raise InvalidPuzzleError(
                f"The symbols are {self.symbols!r:.40}; give {self.size} different ones, in the order 0 to 9, A to Z."
            )
        return "" if list(symbols) == [str(digit) for digit in self.digits] else symbols

    def _check_overlap(self) -> None:
        if len(self.origins) > MAX_SQUARES:
            raise InvalidPuzzleError(f"The puzzle has {len(self.origins)} grids; the limit is {MAX_SQUARES}.")
        if len(set(self.origins)) < max(len(self.origins), 2):
            raise InvalidPuzzleError("An overlapping puzzle needs two or more grids, each at a different cell.")
        if self.box is None:
            raise InvalidPuzzleError("Grids that overlap must have boxes.")
        if self.origins[0].row or min(origin.column for origin in self.origins):
            raise InvalidPuzzleError("One of the grids must start in row 1, and one in column 1.")
        if max(self.height, self.width) > MAX_SIDE:
            raise InvalidPuzzleError(
                f"The grids span {self.height}×{self.width} cells; the limit is {MAX_SIDE} a side."
            )
        if len(self.cells) > MAX_CELLS:
            raise InvalidPuzzleError(f"The grids have {len(self.cells):,} cells; the limit is {MAX_CELLS:,}.")
        for origin in self.origins:
            if origin.row % self.box[0] or origin.column % self.box[1]:
                raise InvalidPuzzleError(f"The grid at {origin} cuts across boxes; grids share whole boxes.")
        joined = [self.origins[0]]
        for origin in joined:
            joined += [other for other in self.origins if other not in joined and self._overlap(origin, other)]
        if apart := [origin for origin in self.origins if origin not in joined]:
            raise InvalidPuzzleError(
                f"The grid at {apart[0]} is not joined to the grid at {joined[0]} by shared cells."
            )

    def _overlap(self, first: Cell, second: Cell) -> bool:
        return max(abs(first.row - second.row), abs(first.column - second.column)) < self.size


@cache
def _square(origin: Cell, size: int, box: Box | None) -> Square:
    rows = tuple(tuple(Cell.at(origin.row + r, origin.column + c) for c in range(size)) for r in range(size))
    columns = tuple(zip(*rows, strict=True))
    if box is None:
        return Square(origin, rows, columns, ())
    height, width = box
    boxes = tuple(
        tuple(cell for row in rows[top : top + height] for cell in row[left : left + width])
        for top in range(0, size, height)
        for left in range(0, size, width)
    )
    return Square(origin, rows, columns, boxes)


@cache
def _cells(size: int, origins: tuple[Cell, ...]) -> dict[Cell, None]:
    """As keys, which keep their order and are quick to look up."""
    return dict.fromkeys(sorted(cell for origin in origins for row in _square(origin, size, None).rows for cell in row))


@cache
def _digits_by_symbol(grid: Grid) -> dict[str, int]:
    return {grid.symbol(digit): digit for digit in grid.digits}


@cache
def _pairs(grid: Grid, steps: tuple[tuple[int, int], ...]) -> tuple[tuple[Cell, Cell], ...]:
    reached = ((cell, grid.at(cell.row + down, cell.column + across)) for cell in grid.cells for down, across in steps)
    return tuple((cell, other) for cell, other in reached if other)


def _each_once(groups: Iterable[Iterable[Group]]) -> tuple[Group, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))
