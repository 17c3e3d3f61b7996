"""Which of a player's notes are eliminations.

Notes are kept in two ways. By cell, they list every digit that the cell may hold, so a digit that is left out has been
ruled out. By digit, as in Snyder notation, they mark the few places that a digit has in a house, and say nothing of a
cell's other digits. Taking the second way for the first would report false mistakes.
"""

from __future__ import annotations

from collections.abc import Collection

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, members, union
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic.player import Entries, Marks, check_cells, left_by, marked
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.model import Cell, Notes, Puzzle

BY_DIGIT_SHARE = 0.75  # of a house's notes that must read as the places of a digit; the rest may be mistakes


def eliminations(
    puzzle: Puzzle, entries: Entries, candidates: Marks, *, partial: Collection[Cell] = (), deadline: Deadline = NEVER
) -> Notes:
    """The notes that list all of their cell's candidates. Cells in `partial` are known to list only some."""
    check_cells(puzzle, entries, candidates)
    skipped = {*partial, *entries, *puzzle.givens}
    notes = Notes({Cell(cell): digits for cell, digits in candidates.items() if cell not in skipped})
    if not notes or not (found := solutions(puzzle, 1, deadline)):
        return notes
    start = Position.start(puzzle)
    board = start.board
    truth = board.mask({cell: found[0][cell.row][cell.column] for cell in puzzle.cells})
    written = start.placed | board.mask({cell: digit for cell, digit in entries.items() if digit in board.digits})
    noted = marked(board, notes, 0)
    plain = left_by(board, written) & start.after(0, written & truth).left_by_clues
    # A digit that a wrong entry crossed out is missing for that reason, whichever way the notes are kept.
    lacking = truth & plain & board.whole_cells(noted) & ~noted

    def noted_by_digit(houses: list[BoardHouse]) -> Mask:
        owns = (noted & house.mask for house in houses if lacking & house.mask)
        return union(board.whole_cells(own) for own in owns if _are_by_digit(board, own, plain, truth))

    if 2 * len(board.cells_of(noted_by_digit(board.houses))) > len(notes):
        return Notes()
    # Among full candidates, a line that looks noted by digit is more likely a mistake.
    by_digit = noted_by_digit(board.boxes or board.lines)
    return Notes({cell: digits for cell, digits in notes.items() if not by_digit & board.in_cell[board.cell(cell)]})


def _are_by_digit(board: Board, noted: Mask, plain: Mask, truth: Mask) -> bool:
    """Whether one house's notes give the places of some digits, and pass over others that its cells could hold."""
    digits = union(board.of_digit[digit] for digit in board.digits_in(noted))
    passed_over = plain & board.whole_cells(noted) & ~digits
    places = (noted & board.of_digit[board.split(true)[1]] for true in members(noted & truth))
    as_places = sum(each.bit_count() for each in places if each.bit_count() > 1)
    is_short = 2 * len(board.cells_of(passed_over)) > len(board.cells_of(noted))
    return is_short and as_places >= BY_DIGIT_SHARE * noted.bit_count()
