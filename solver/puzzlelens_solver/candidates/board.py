"""All the candidates of a grid as the bits of one integer, so that one operation works on every cell at once.

A *candidate* is the number of its bit, and a set of candidates is a *mask*. Cells are numbered in reading order. Each
has a bit for every digit and a spare one above them, which catches the carries of whole-grid arithmetic.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from puzzlelens_solver import parts
from puzzlelens_solver.model import Cell, Grid, Puzzle, Solution

Mask = int
Houses = tuple[parts.House, ...]


def members(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


@cache
def digits_of(digit_set: int) -> tuple[int, ...]:
    """The digits of a set in which bit 0 stands for 1."""
    return tuple(bit + 1 for bit in members(digit_set))


class BoardHouse(NamedTuple):
    """A house as its board numbers it."""

    name: str
    cells: tuple[int, ...]
    mask: Mask


class BoardSquare(NamedTuple):
    """The lines of one square of the grid. Its name is empty unless there are several."""

    name: str
    rows: list[BoardHouse]
    columns: list[BoardHouse]


class Board:
    """The houses of a grid, and which cells see each other. Get it from `board_for` or `board_of`."""

    def __init__(self, grid: Grid, regions: Houses, extras: Houses) -> None:
        size = grid.size
        self.grid, self.size, self.box, self.stride = grid, size, grid.box, size + 1
        self.names = grid.cells
        self.cells = range(len(self.names))
        self.bits = _bits(len(self.cells) * self.stride)  # each candidate as a mask
        self._numbers = dict(zip(self.names, self.cells, strict=True))
        self.digits = range(1, size + 1)
        self.all_digits = (1 << size) - 1
        self.in_cell = [self.all_digits << cell * self.stride for cell in self.cells]
        self.everything = union(self.in_cell)
        self._ones = union(1 << cell * self.stride for cell in self.cells)
        self._spares = self._ones << size
        self.of_digit = {digit: self._ones << digit - 1 for digit in self.digits}

        plain = {cells: self._house(cells, name) for cells, name in _house_names(grid).items()}
        self.rows, self.columns = [plain[row] for row in grid.rows], [plain[column] for column in grid.columns]
        self.lines = self.rows + self.columns
        self.boxes = [plain[box] for box in grid.boxes] + [self._house(*region) for region in regions]
        self.squares = [
            BoardSquare(
                grid.name_of(square) if grid.is_overlapping else "",
                [plain[row] for row in square.rows],
                [plain[column] for column in square.columns],
            )
            for square in grid.squares
        ]
        self.extras = [self._house(*extra) for extra in extras]
        self.houses = self.lines + self.boxes + self.extras
        self.distinct: list[list[int]] = []  # further groups of cells whose digits differ

        # What a candidate rules out if it is true, and what it leaves. The entries of the spare bits are never used.
        self.clashes = [0] * (len(self.cells) * self.stride)
        self.leaves = list(self.clashes)
        self.seen_by = [0] * len(self.cells)
        self._join([house.cells for house in self.houses])
        self._folds = [self._fold(alike) for alike in _alike(self.houses)]

    def _house(self, names: tuple[Cell, ...], name: str) -> BoardHouse:
        cells = tuple(map(self.cell, names))
        return BoardHouse(name, cells, self.in_cells(cells))

    def _join(self, groups: Sequence[Sequence[int]]) -> None:
        """Make the cells of each group see each other."""
        for group in groups:
            mask = self.in_cells(group)
            for cell in group:
                self.seen_by[cell] |= mask ^ self.in_cell[cell]
        for cell in {cell for group in groups for cell in group}:
            ones, own = self.seen_by[cell] & self._ones, self.in_cell[cell]
            for bit, candidate in enumerate(range(cell * self.stride, cell * self.stride + self.size)):
                clashes = self.clashes[candidate] = ones << bit | own ^ 1 << candidate
                self.leaves[candidate] = self.everything ^ clashes

    def with_distinct(self, groups: Iterable[parts.Distinct]) -> Board:
        """The board on which the cells of each group see each other too. Its masks mean the same as this one's."""
        numbered = ([self.cell(name) for name in group.cells] for group in groups)
        new = [cells for cells in numbered if not self.all_see(cells)]
        if not new:
            return self
        board = copy.copy(self)
        board.seen_by, board.clashes, board.leaves = list(self.seen_by), list(self.clashes), list(self.leaves)
        board.distinct = self.distinct + new
        board._join(new)
        return board

    def all_see(self, cells: Sequence[int]) -> bool:
        mask = self.in_cells(cells)
        return all(mask & ~self.seen_by[cell] == self.in_cell[cell] for cell in cells)

    def _fold(self, alike: list[BoardHouse]) -> tuple[list[list[int]], Mask, int]:
        """How to shift each of these houses onto its first cell, those cells, and the factor that spreads them back."""
        offsets = _offsets(alike[0])
        # A box takes fewer shifts in two runs: along its rows, and then down.
        width = sum(offset == place for place, offset in enumerate(offsets))
        is_block = list(offsets) == [start + step for start in offsets[::width] for step in range(width)]
        runs = (offsets[:width], offsets[::width]) if is_block else (offsets,)
        shifts = [[offset * self.stride for offset in run[1:]] for run in runs if len(run) > 1]
        spread = union(1 << offset * self.stride for offset in offsets)
        return shifts, self.in_cells(min(house.cells) for house in alike), spread

    def cell(self, name: Cell) -> int:
        return self._numbers[name]

    def candidate(self, cell: int, digit: int) -> int:
        return cell * self.stride + digit - 1

    def split(self, candidate: int) -> tuple[int, int]:
        """The cell and the digit."""
        cell, bit = divmod(candidate, self.stride)
        return cell, bit + 1

    def mask(self, digits: Mapping[Cell, int]) -> Mask:
        return union(1 << self.candidate(self.cell(name), digit) for name, digit in digits.items())

    def in_cells(self, cells: Iterable[int]) -> Mask:
        return union(self.in_cell[cell] for cell in cells)

    def of_digits(self, digit_set: int) -> Mask:
        return self._ones * digit_set

    def cells_of(self, mask: Mask) -> list[int]:
        return [spare // self.stride for spare in members((mask + self.everything) & self._spares)]

    def whole_cells(self, mask: Mask) -> Mask:
        """Every candidate of the cells in which the mask has any."""
        spares = (mask + self.everything) & self._spares
        return spares - (spares >> self.size)

    def digit_set(self, mask: Mask, cell: int) -> int:
        return mask >> cell * self.stride & self.all_digits

    def digits_in(self, mask: Mask) -> list[int]:
        return [digit for digit in self.digits if mask & self.of_digit[digit]]

    def against(self, mask: Mask) -> Mask:
        """What is ruled out whichever of these candidates is the true one."""
        clashes = self.everything
        for candidate in members(mask):
            clashes &= self.clashes[candidate]
        return clashes

    def fixing(self, mask: Mask) -> Mask:
        """Every candidate but the others in the cells of these."""
        return self.everything ^ self.whole_cells(mask) | mask

    def without_lowest(self, mask: Mask) -> Mask:
        """The mask less the lowest candidate of each cell."""
        return mask & (mask | self._spares) - self._ones

    def alone(self, mask: Mask) -> Mask:
        """The candidates that are the only one in their cell."""
        # `whole_cells` of `without_lowest`, written out because the search spends much of its time here.
        several = (mask & (mask | self._spares) - self._ones) + self.everything & self._spares
        return mask & ~(several - (several >> self.size))

    def empty_cells(self, mask: Mask) -> Mask:
        empty = self._spares & ~(mask + self.everything)
        return empty and empty - (empty >> self.size)

    def hidden_singles(self, mask: Mask) -> tuple[Mask, Mask]:
        """The hidden singles; and, for a digit with no candidate left in a house, all its places there."""
        only = no_place = 0
        for runs, first_cells, spread in self._folds:
            once, twice = mask, 0
            for shifts in runs:
                run_once, run_twice = once, twice
                for shift in shifts:
                    moved = run_once >> shift
                    twice |= once & moved | run_twice >> shift
                    once |= moved
            only |= (first_cells & ~twice) * spread
            no_place |= (first_cells & ~once) * spread
        return only & mask, no_place

    def solution(self, mask: Mask) -> Solution:
        every, starts = self.all_digits, range(0, len(self.bits), self.stride)
        return self.grid.filled([(mask >> start & every).bit_length() for start in starts])


@cache
def _bits(count: int) -> list[Mask]:
    return [1 << bit for bit in range(count)]


def _house_names(grid: Grid) -> dict[tuple[Cell, ...], str]:
    """Lines are numbered as in the names of cells. A house that two squares share is named for the first."""
    names: dict[tuple[Cell, ...], str] = {}
    for square in reversed(grid.squares):
        where = f" of {grid.name_of(square)}" if grid.is_overlapping else ""
        names |= {row: f"row {row[0].row + 1}{where}" for row in square.rows}
        names |= {column: f"column {column[0].column + 1}{where}" for column in square.columns}
        names |= {box: f"box {number}{where}" for number, box in enumerate(square.boxes, 1)}
    return names


def _offsets(house: BoardHouse) -> tuple[int, ...]:
    first = min(house.cells)
    return tuple(sorted(cell - first for cell in house.cells))


def _alike(houses: Iterable[BoardHouse]) -> list[list[BoardHouse]]:
    """The houses in groups that have one shape and share no cell, so that one shift moves a whole group."""
    by_shape: dict[tuple[int, ...], list[list[BoardHouse]]] = {}
    for house in houses:
        groups = by_shape.setdefault(_offsets(house), [])
        group = next((group for group in groups if not any(other.mask & house.mask for other in group)), None)
        if group is None:
            groups.append([house])
        else:
            group.append(house)
    return [group for groups in by_shape.values() for group in groups]


def board_of(grid: Grid, regions: Houses = (), extras: Houses = ()) -> Board:
    """Equal arguments give the same board, so what is worked out about a clue on it can be kept."""
    return _board_of(grid, regions, extras)


_board_of = lru_cache(maxsize=64)(Board)


def board_for(puzzle: Puzzle) -> Board:
    """The board with all the puzzle's houses, on which cells that must differ for any reason see each other."""
    if not puzzle.constraints:
        return board_of(puzzle.grid)
    every_part, irregular = puzzle.parts, puzzle.regions
    more = [part for part in every_part if isinstance(part, parts.House)]
    regions = tuple(house for house in more if house.cells in irregular)
    board = board_of(puzzle.grid, regions, tuple(house for house in more if house not in regions))
    return _with_distinct(board, tuple(part for part in every_part if isinstance(part, parts.Distinct)))


_with_distinct = lru_cache(maxsize=16)(Board.with_distinct)
