"""All the candidates of a grid as the bits of one integer, so that one operation works on every cell at once.

A *candidate* is the number of its bit, and a set of candidates is a *mask*. Cells are numbered in reading order. Each
has a bit for every digit and a spare one above them, which catches the carries of whole-grid arithmetic.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import or_

from puzzlelens_solver import parts
from puzzlelens_solver.model import Box, Cell, Puzzle, Solution, all_cells, houses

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


@dataclass(frozen=True)
class House:
    """A house as its board numbers it."""

    name: str
    cells: tuple[int, ...]
    mask: Mask


class Board:
    """The houses of a grid, and which cells see each other. Get it from `board_for` or `board_of`."""

    def __init__(self, size: int, box: Box | None, regions: Houses, extras: Houses) -> None:
        self.size, self.box, self.stride = size, box, size + 1
        self.names = all_cells(size)
        self.cells = range(size * size)
        self._numbers = dict(zip(self.names, self.cells, strict=True))
        self.digits = range(1, size + 1)
        self.all_digits = (1 << size) - 1
        self.in_cell = [self.all_digits << cell * self.stride for cell in self.cells]
        self.everything = union(self.in_cell)
        self._ones = union(1 << cell * self.stride for cell in self.cells)
        self._spares = self._ones << size
        self.of_digit = {digit: self._ones << digit - 1 for digit in self.digits}

        plain = [
            self._house(cells, f"{('row', 'column', 'box')[number // size]} {number % size + 1}")
            for number, cells in enumerate(houses(size, box))
        ]
        self.rows, self.columns, self.lines = plain[:size], plain[size : 2 * size], plain[: 2 * size]
        self.boxes = plain[2 * size :] + [self._house(*region) for region in regions]
        self.extras = [self._house(*extra) for extra in extras]
        self.houses = self.lines + self.boxes + self.extras
        self.distinct: list[list[int]] = []  # further groups of cells whose digits differ

        # What a candidate rules out if it is true, and what it leaves. The entries of the spare bits are never used.
        self.clashes = [0] * (len(self.cells) * self.stride)
        self.leaves = list(self.clashes)
        self.seen_by = [0] * len(self.cells)
        self._join([house.cells for house in self.houses])

        self._irregular = [
            ([cell * self.stride for cell in house.cells], house.mask & self._ones)
            for house in self.houses[len(plain) :]
        ]
        height, width = box or (1, size)
        self._folds = [
            self._fold(self.rows, (1, size)),
            self._fold(self.columns, (size, size)),
            *([self._fold(self.boxes, (1, width), (size, height))] if box else []),
        ]

    def _house(self, names: tuple[Cell, ...], name: str) -> House:
        cells = tuple(map(self.cell, names))
        return House(name, cells, self.in_cells(cells))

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

    def _fold(self, alike: list[House], *runs: tuple[int, int]) -> tuple[list[list[int]], Mask, int]:
        """How to shift each of these houses onto its first cell, those cells, and the factor that spreads them back."""
        shifts = [[step * count * self.stride for count in range(1, length)] for step, length in runs]
        return shifts, self.in_cells(house.cells[0] for house in alike), alike[0].mask & self._ones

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
        """The candidates that have their cell to themselves."""
        return mask & ~self.whole_cells(self.without_lowest(mask))

    def empty_cells(self, mask: Mask) -> Mask:
        return self.everything ^ self.whole_cells(mask)

    def homes(self, mask: Mask) -> tuple[Mask, Mask]:
        """The candidates that are their digit's only home in a house; and all places of digits that have no home."""
        only = homeless = 0
        for runs, first_cells, spread in self._folds:
            once, twice = mask, 0
            for shifts in runs:
                run_once, run_twice = once, twice
                for shift in shifts:
                    moved = run_once >> shift
                    twice |= once & moved | run_twice >> shift
                    once |= moved
            only |= (first_cells & ~twice) * spread
            homeless |= (first_cells & ~once) * spread
        all_digits = self.all_digits
        for shifts, spread in self._irregular:
            once = twice = 0
            for shift in shifts:
                digits = mask >> shift & all_digits
                twice |= once & digits
                once |= digits
            only |= (all_digits ^ twice) * spread
            homeless |= (all_digits ^ once) * spread
        return only & mask, homeless

    def solution(self, mask: Mask) -> Solution:
        return tuple(tuple(self.digit_set(mask, cell).bit_length() for cell in row.cells) for row in self.rows)


def board_of(size: int, box: Box | None, regions: Houses = (), extras: Houses = ()) -> Board:
    """Equal arguments give the same board, so what is worked out about a clue on it can be kept."""
    return _board_of(size, box, regions, extras)


_board_of = lru_cache(maxsize=64)(Board)


def board_for(puzzle: Puzzle) -> Board:
    """The board with all the puzzle's houses, on which cells that must differ for any reason see each other."""
    if not puzzle.constraints:
        return board_of(puzzle.size, puzzle.box)
    every_part, irregular = puzzle.parts, puzzle.regions
    more = [part for part in every_part if isinstance(part, parts.House)]
    regions = tuple(house for house in more if house.cells in irregular)
    board = board_of(puzzle.size, puzzle.box, regions, tuple(house for house in more if house not in regions))
    return _with_distinct(board, tuple(part for part in every_part if isinstance(part, parts.Distinct)))


_with_distinct = lru_cache(maxsize=16)(Board.with_distinct)
