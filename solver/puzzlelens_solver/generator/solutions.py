"""Random full grids."""

from __future__ import annotations

from random import Random

from puzzlelens_solver.candidates.board import Board, Mask, members
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.problem import problem_of
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Box, Grid, Puzzle, Solution
from puzzlelens_solver.wording import series

STARTS = 500
GUESSES = 300  # after each start, or on a large grid two for each cell
MAX_BLIND_SIZE = 9  # up to which filling cell by cell, with no look ahead, is quickest


def random_solution(rng: Random, size: int, box: Box | None) -> Solution:
    """A full grid that holds each digit once in every row, column and, if there are any, box."""
    if size > MAX_BLIND_SIZE:
        return solution_of(rng, Puzzle(Grid(size, box)))
    height, width = box or (1, size)
    rows, columns, boxes = [0] * size, [0] * size, [0] * size
    grid = [[0] * size for _ in range(size)]
    orders = [rng.sample(range(1, size + 1), size) for _ in range(size * size)]

    def fill(index: int) -> bool:
        if index == size * size:
            return True
        row, column = divmod(index, size)
        home = row // height * height + column // width
        used = rows[row] | columns[column] | boxes[home]
        for digit in orders[index]:
            bit = 1 << digit
            if not used & bit:
                grid[row][column] = digit
                for house, at in ((rows, row), (columns, column), (boxes, home)):
                    house[at] ^= bit
                if fill(index + 1):
                    return True
                for house, at in ((rows, row), (columns, column), (boxes, home)):
                    house[at] ^= bit
        return False

    fill(0)
    return tuple(map(tuple, grid))


def solution_of(rng: Random, blank: Puzzle, deadline: Deadline = NEVER) -> Solution:
    """A random solution of a grid that has rules and no givens. Raises UsageError if it has none."""
    if not blank.clues and blank.size <= MAX_BLIND_SIZE and not blank.grid.is_overlapping:
        return random_solution(rng, blank.size, blank.box)
    board, parts = problem_of(blank.grid, blank.parts)
    leaves = list(board.leaves)
    for part in parts:
        for candidate in members(part.mask):
            leaves[candidate] &= part.leaves(board.leaves[candidate])
    # A search that has gone wrong early takes long to find out, so it is quicker to start again.
    for _ in range(STARTS):
        deadline.check()
        if found := _random_search(rng, board, leaves):
            if blank.is_solved_by(solution := board.solution(found)):
                return solution
        elif found == 0:
            break
    if any_at_all := solutions(blank, 1, deadline):
        return any_at_all[0]
    rules = series(dict.fromkeys(clue.family for clue in blank.clues if clue.type != "region"))
    raise UsageError(f"No such {blank.size}×{blank.size} grid can have {rules}; try another size, or fewer rules.")


def _random_search(rng: Random, board: Board, leaves: list[Mask]) -> Mask | None:
    """A full grid in which each digit `leaves` all the others; 0 if there is none, and None if the guesses run out.

    The exact search guesses in a fixed order, and takes seconds to fill an empty grid under a strict rule.
    """
    stack = [(board.everything, 0)]
    for _ in range(max(GUESSES, 2 * len(board.cells))):
        if not stack:
            return 0
        candidates, placed = _propagated(board, leaves, *stack.pop())
        if candidates == placed != 0:
            return candidates
        if candidates:
            fewest = min((own for cell in board.in_cell if (own := candidates & cell & ~placed)), key=int.bit_count)
            guess = rng.choice(list(members(fewest)))
            stack += [(candidates ^ 1 << guess, placed), (candidates & leaves[guess], placed | 1 << guess)]
    return None


def _propagated(board: Board, leaves: list[Mask], candidates: Mask, placed: Mask) -> tuple[Mask, Mask]:
    """With every single placed. A contradiction gives no candidates."""
    while not board.empty_cells(candidates):
        if not (singles := board.alone(candidates) & ~placed):
            only, no_place = board.hidden_singles(candidates)
            if no_place or not (singles := only & ~placed):
                return (0, 0) if no_place else (candidates, placed)
        placed |= singles
        for single in members(singles):
            candidates &= leaves[single]
    return 0, 0
