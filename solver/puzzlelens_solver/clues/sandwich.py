"""The sandwich sum. The 1 and the greatest digit are its *crusts*."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from puzzlelens_solver.clues.base import PuzzleView
from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.parts import Automaton, Moves, Part, Scan

_BEFORE, _AFTER = (0, 1), (0, 0)


class Sandwich(OutsideClue):
    type = "sandwich"
    noun, family, title = "sandwich sum", "sandwich sums", "Sandwich Sudoku"
    rule = "A number outside the grid is the sum of the digits of its line between the smallest and the greatest."
    least_total = 0

    def accepts(self, digits: Sequence[int]) -> bool:
        first, last = sorted((digits.index(min(digits)), digits.index(max(digits))))
        return sum(digits[first + 1 : last]) == self.total

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Scan(self.cells, _automaton(self.total, puzzle.size))


@cache
def _automaton(total: int, size: int) -> Automaton:
    """Between the crusts, a state is the crust that is still to come, and what is left of the sum."""
    other_crust = {1: size, size: 1}

    def moves(state: tuple[int, int], _: int, digits: Sequence[int]) -> Moves:
        if state == _BEFORE:
            return [(digit, (other_crust[digit], total) if digit in other_crust else state) for digit in digits]
        fillers = [digit for digit in digits if digit not in other_crust]
        if state == _AFTER:
            return [(digit, state) for digit in fillers]
        crust, left = state
        if left:
            return [(digit, (crust, left - digit)) for digit in fillers if digit <= left]
        return [(crust, _AFTER)] if crust in digits else []

    return Automaton(_BEFORE, moves, (_AFTER,))
