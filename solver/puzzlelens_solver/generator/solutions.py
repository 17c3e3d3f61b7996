"""Random full grids."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from puzzlelens_solver.candidates.board import members
from puzzlelens_solver.candidates.fillings import UndecidedError
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.problem import problem_of
from puzzlelens_solver.exact.search import Search, solutions
from puzzlelens_solver.model import Box, Puzzle, Solution
from puzzlelens_solver.wording import series

SEARCH_WORK = 30_000  # for one start; another start is quicker than a long search
STARTS = 3  # with each number of random digits


def random_solution(rng: Random, size: int, box: Box | None) -> Solution:
    """A full grid that holds each digit once in every row, column and, if there are any, box."""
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
    if not blank.clues:
        return random_solution(rng, blank.size, blank.box)
    board, parts = problem_of(blank.size, blank.box, blank.parts)
    # The search starts from random digits. The stricter the rules, the fewer of those leave a solution.
    for count in sorted([*range(1, blank.size + 1)] * STARTS, reverse=True):
        candidates = board.everything
        for cell in rng.sample(board.cells, count):
            if own := list(members(candidates & board.in_cell[cell])):
                candidates &= board.leaves[rng.choice(own)]
        with suppress(UndecidedError):
            if found := Search(board, parts, SEARCH_WORK, deadline).run(candidates, 1):
                return board.solution(found[0])
    if any_at_all := solutions(blank, 1, deadline):
        return any_at_all[0]
    rules = series(dict.fromkeys(clue.family for clue in blank.clues if clue.type != "region"))
    raise UsageError(f"No {blank.size}×{blank.size} Sudoku can have {rules}; try another size, or fewer rules.")
