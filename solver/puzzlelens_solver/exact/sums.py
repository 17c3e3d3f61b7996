"""The sums that follow from a puzzle's own, by the rule of 45. Without them a Killer with no givens takes minutes.

An *area* is some houses side by side, so its total is known. Take away the sums that lie in it, and what remains is
the sum of a few cells. A set of cells here is an integer with a bit for each.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, repeat
from operator import itemgetter, or_

from puzzlelens_solver.candidates.board import Board, BoardHouse, members, union
from puzzlelens_solver.parts import Tally

MAX_CELLS = 4  # of a sum whose digits may repeat; a longer one says little and costs much
MAX_MIXED_CELLS = 3  # of one in which some cells subtract

CellBits = int


def implied_sums(board: Board, sums: Sequence[Tally]) -> list[Tally]:
    apart: list[tuple[CellBits, int]] = []
    covered = 0
    for tally in sums:
        cells = union(1 << board.cell(name) for name in tally.cells)
        if not cells & covered:  # Overlapping sums would be counted twice.
            covered |= cells
            apart.append((cells, tally.target))

    found: dict[tuple[CellBits, CellBits, int], None] = {}
    for area in _areas(board):
        is_house = area.bit_count() == board.size
        for added, taken, total in _remainders(area, area.bit_count() * (board.size + 1) // 2, apart):
            length = (added | taken).bit_count()
            if not length and total:
                return [_impossible(board)]
            most = MAX_MIXED_CELLS if added and taken else board.size - 1 if is_house and not taken else MAX_CELLS
            if 0 < length <= most:
                found[(added, taken, total) if added else (taken, 0, -total)] = None
    return [_tally(board, *each) for each in found]


def shortened(board: Board, tally: Tally) -> list[Tally]:
    """A long sum less each house that it mostly covers, if there is any. A SAT solver cannot find this for itself."""
    weights = Counter(dict(zip(map(board.cell, tally.cells), tally.weights or repeat(1), strict=False)))
    if len(weights) < len(tally.cells):  # A cell that counts twice.
        return []
    total = tally.target
    while True:
        counts = [(Counter(weights[cell] for cell in house.cells), house) for house in board.houses]
        gains = [(own[weight] - own[0], weight, house) for own, house in counts for weight in own]
        gain, weight, house = max(gains, key=itemgetter(0))
        if not gain:
            break
        weights.subtract(dict.fromkeys(house.cells, weight))
        total -= weight * sum(board.digits)
    left = {cell: weight for cell, weight in weights.items() if weight}
    if len(left) == len(tally.cells) or not (left or total):
        return []
    if not left:
        return [_impossible(board)]
    if set(left.values()) in ({1}, {-1}):
        return [_tally(board, union(1 << cell for cell in left), 0, total * max(left.values()))]
    return [Tally(tuple(board.names[cell] for cell in left), "+", total, tuple(left.values()))]


def _impossible(board: Board) -> Tally:
    return Tally(board.names[:1], "+", 0)  # No cell can be 0.


def _remainders(
    area: CellBits, total: int, sums: list[tuple[CellBits, int]]
) -> Iterator[tuple[CellBits, CellBits, int]]:
    """Cells inside the area, less cells outside it, and what that comes to."""
    straddling = []
    for cells, target in sums:
        if cells & area == cells:
            area, total = area ^ cells, total - target
        elif cells & area:
            straddling.append((cells, target))
    yield area, 0, total
    mostly_inside = [each for each in straddling if 2 * (each[0] & area).bit_count() > each[0].bit_count()]
    for taken in (mostly_inside, straddling):
        cells = union(cells for cells, _ in taken)
        yield area & ~cells, cells & ~area, total - sum(target for _, target in taken)


def _tally(board: Board, added: CellBits, taken: CellBits, total: int) -> Tally:
    cells = [*members(taken), *members(added)]
    names = tuple(board.names[cell] for cell in cells)
    if taken:
        return Tally(names, "+", total, weights=(-1,) * taken.bit_count() + (1,) * added.bit_count())
    return Tally(names, "+", total, is_distinct=board.all_see(cells))


@lru_cache(maxsize=16)
def _areas(board: Board) -> list[CellBits]:
    """Runs of rows or of columns, and one, two or three of the other houses that do not overlap."""
    areas: list[CellBits] = []
    for lines in (lines for square in board.squares for lines in (square.rows, square.columns)):
        for first in range(board.size):
            areas += accumulate(map(_cells, lines[first:]), or_)
    others = [_cells(house) for house in board.houses[len(board.lines) :]]
    edges = [1 << board.cell(first) | 1 << board.cell(second) for first, second in board.grid.edges]
    reach = {house: union(edge for edge in edges if edge & house) for house in others}
    for number in (1, 2, 3):
        joined = (union(chosen) for chosen in combinations(others, number) if _are_joined(chosen, reach))
        areas += (area for area in joined if area.bit_count() == number * board.size)
    return list(dict.fromkeys(areas))


def _cells(house: BoardHouse) -> CellBits:
    return union(1 << cell for cell in house.cells)


def _are_joined(houses: Sequence[CellBits], reach: Mapping[CellBits, CellBits]) -> bool:
    """For up to three houses. A house's reach is its cells and those that share an edge with them."""
    return sum(bool(reach[first] & second) for first, second in combinations(houses, 2)) >= len(houses) - 1
