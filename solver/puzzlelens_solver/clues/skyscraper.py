"""The skyscraper clue."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from puzzlelens_solver.clues.base import PuzzleView
from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.parts import Automaton, Moves, Part, Scan


class Skyscraper(OutsideClue):
    type = "skyscraper"
    noun, family, title = "skyscraper clue", "skyscraper clues", "Skyscraper Sudoku"
    latin_title = "Skyscrapers"
    rule = "A number outside the grid counts the digits of its line that are greater than all those before them."

    def accepts(self, digits: Sequence[int]) -> bool:
        return len(set(accumulate(digits, max))) == self.total

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Scan(self.cells, _automaton(self.total, puzzle.size))


@cache
def _automaton(total: int, size: int) -> Automaton:
    """A state is the greatest digit so far, and how many are still to be seen."""

    def moves(state: tuple[int, int], place: int, digits: Sequence[int]) -> Moves:
        tallest, unseen = state
        # A digit can hide only as many others as there are smaller ones.
        hidden = [(digit, state) for digit in digits if digit < tallest] if place < tallest else []
        seen = [(digit, (digit, unseen - 1)) for digit in digits if tallest < digit <= size - unseen + 1]
        return hidden + seen if unseen else hidden

    return Automaton((0, total), moves, ((size, 0),))
