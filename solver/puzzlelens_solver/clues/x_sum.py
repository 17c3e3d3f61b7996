"""The X-sum."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from puzzlelens_solver.clues.base import PuzzleView
from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.parts import Automaton, Moves, Part, Scan


class XSum(OutsideClue):
    type = "x-sum"
    noun, family, title = "X-sum", "X-sums", "X-Sums Sudoku"
    rule = "A number outside the grid is the sum of the first X digits of its line, where X is the first digit."

    def accepts(self, digits: Sequence[int]) -> bool:
        return sum(digits[: digits[0]]) == self.total

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Scan(self.cells, _automaton(self.total, puzzle.size))


@cache
def _automaton(total: int, size: int) -> Automaton:
    """A state is the first digit, and what is left of the sum; or after X digits, of the sum of the others.

    That second sum follows from the first, but prunes far more when the total is large.
    """
    rest = size * (size + 1) // 2 - total

    def can_start(first: int) -> bool:
        others = [digit for digit in range(1, size + 1) if digit != first]
        return sum(others[: first - 1]) <= total - first <= sum(others[size - first :])

    def moves(state: tuple[int, int], place: int, digits: Sequence[int]) -> Moves:
        first, left = state
        if not place:
            return [(digit, (digit, left - digit)) for digit in digits if can_start(digit)]
        if place == first:
            left = 0 if left else rest
        return [(digit, (first, left - digit)) for digit in digits if digit <= left and digit != first]

    return Automaton((0, total), moves, tuple((first, 0) for first in range(1, size + 1)))
