"""The marked diagonal, long or short."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.parts import Distinct, House, Part, all_differ
from puzzlelens_solver.shapes import (
    Shape,
    Stroke,
)

_WIDTH = 0.03


class Diagonal(Constraint):
    type = "diagonal"
    geometry = "path"
    noun, family, title = "diagonal", "diagonals", "Diagonal Sudoku"
    rule = "The digits along a marked diagonal differ."

    def _problem(self) -> str | None:
        steps = {(b.row - a.row, b.column - a.column) for a, b in pairwise(self.cells)}
        is_straight = steps in ({(1, 1)}, {(1, -1)})
        return super()._problem() or (None if is_straight else "does not run corner to corner in a straight line")

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield House(self.cells, self.name()) if len(self.cells) == puzzle.size else Distinct(self.cells)

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        first, last = self.cells[0], self.cells[-1]
        leftward = int(last.column < first.column)
        ends = (first.column + leftward, first.row), (last.column + 1 - leftward, last.row + 1)
        yield Stroke(ends, _WIDTH, "guide", is_round=True)

    def name(self) -> str:
        return f"the diagonal from {self.cells[0]} to {self.cells[-1]}"
