"""The opening of a Calcudoku: the cells that a first pass fixes, with no conclusion built on another."""

from __future__ import annotations

from dataclasses import dataclass

from puzzlelens_solver.candidates.board import union
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.techniques import cages, singles
from puzzlelens_solver.model import Cell, Puzzle


@dataclass(frozen=True)
class Opening:
    cells: tuple[Cell, ...]
    quarters: int


def opening_of(puzzle: Puzzle) -> Opening:
    """One-cell cages, extreme marks of two cells and of more, then one look along the lines."""
    position = Position.start(puzzle)
    first_pass = (cages.single_cage, cages.extreme_pair, cages.extreme_set, cages.diagonal_repeat, singles.cross_out)
    for find in first_pass:
        found = list(find(position))
        position = position.after(union(each.remove for each in found), union(each.place for each in found))
    board = position.board
    fixed = board.alone(position.candidates) | board.hidden_singles(position.candidates)[0]
    cells = tuple(board.names[cell] for cell in board.cells_of(fixed))
    return Opening(cells, len({(2 * cell.row // puzzle.size, 2 * cell.column // puzzle.size) for cell in cells}))
