"""A player's position: which of their marks are wrong, and the position that the others make."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from puzzlelens_solver.candidates.board import Board, Mask, digits_of, members, union
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.model import Cell, Puzzle, Solution

Entries = Mapping[Cell, int]
Marks = Mapping[Cell, Collection[int]]  # a player's candidates; a cell that is left out, or has none, is unmarked
CandidatesByCell = dict[Cell, tuple[int, ...]]


def check_cells(puzzle: Puzzle, entries: Entries, marks: Marks) -> None:
    for cell in (*entries, *marks):
        if cell not in puzzle.grid:
            raise InvalidPuzzleError(f"{cell:.20} is outside the grid.")


def wrong_cells(
    puzzle: Puzzle, found: list[Solution], entries: Entries, marks: Marks, deadline: Deadline
) -> tuple[Cell, ...]:
    """Cells whose entry is wrong, or whose candidates lack the right digit. `found` has one solution or two."""
    check_cells(puzzle, entries, marks)
    claims: dict[Cell, Collection[int]] = {Cell(cell): [digit] for cell, digit in entries.items()}
    filled = {*entries, *puzzle.givens}
    claims |= {Cell(cell): each for cell, each in marks.items() if each and cell not in filled}
    if len(found) == 1:
        return tuple(sorted(cell for cell, each in claims.items() if found[0][cell.row][cell.column] not in each))

    # With several solutions, a claim is wrong when no solution has it together with the right ones before it.
    board = Position.start(puzzle).board
    wrong, witness, allowed = [], found[0], board.everything
    for cell, each in claims.items():
        narrower = allowed & marked(board, {cell: each}, board.everything)
        if witness[cell.row][cell.column] not in each:
            if not (witnesses := solutions(puzzle, 1, deadline, within=narrower)):
                wrong.append(cell)
                continue
            witness = witnesses[0]
        allowed = narrower
    return tuple(sorted(wrong))


def position_of(puzzle: Puzzle, entries: Entries, marks: Marks, wrong: Collection[Cell]) -> Position:
    """The player's own candidates where they keep them, and plain crossing-out elsewhere.

    The `wrong` cells count as empty, and the candidates that a wrong entry crossed out are put back.
    """
    start = Position.start(puzzle)
    board = start.board
    placed = start.placed | board.mask({cell: digit for cell, digit in entries.items() if cell not in wrong})
    left = left_by(board, placed)
    own = marked(board, {cell: each for cell, each in marks.items() if cell not in wrong}, left)
    mistaken = board.mask({cell: digit for cell, digit in entries.items() if cell in wrong and digit in board.digits})
    return start.after(board.everything ^ (own | placed | left & ~left_by(board, mistaken)), placed)


def open_candidates(position: Position) -> CandidatesByCell:
    return by_cell(position.board, position.candidates ^ position.placed)


def left_by(board: Board, placed: Mask) -> Mask:
    """The candidates that these digits do not cross out."""
    return board.everything & ~union(board.clashes[candidate] for candidate in members(placed))


def marked(board: Board, marks: Marks, elsewhere: Mask) -> Mask:
    """The marks as a mask, with the candidates of `elsewhere` in the unmarked cells."""
    cells = {board.cell(name): each for name, each in marks.items() if each}
    own = union(1 << board.candidate(cell, digit) for cell in cells for digit in board.digits if digit in cells[cell])
    return own | elsewhere & ~board.in_cells(cells)


def by_cell(board: Board, mask: Mask) -> CandidatesByCell:
    return {board.names[cell]: digits_of(board.digit_set(mask, cell)) for cell in board.cells_of(mask)}
