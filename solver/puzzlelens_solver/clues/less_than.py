"""The inequality sign. Its cells are the smaller, then the greater."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator, Sequence

from puzzlelens_solver.clues.base import PuzzleView
from puzzlelens_solver.clues.edge import EdgeMark
from puzzlelens_solver.parts import Pair, Part, pairs_where
from puzzlelens_solver.shapes import (
    Shape,
    Stroke,
    along,
    centre,
    disc,
    heading,
)

_RADIUS, _WIDTH = 0.16, 0.035
_DEPTH, _ARM, _ANGLE = 0.08, 0.2, math.radians(36)


class LessThan(EdgeMark):
    type = "less-than"
    noun, family, title = "inequality sign", "inequality signs", "Greater-Than Sudoku"
    latin_title = "Futoshiki"
    rule = "An inequality sign points at the smaller digit."
    is_ordered = True

    @property
    def sign(self) -> str:
        return "<"

    def accepts(self, digits: Sequence[int]) -> bool:
        return digits[0] < digits[1]

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Pair(self.cells, pairs_where(operator.lt, puzzle.size))

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        at, opening = self.place(puzzle), heading(centre(self.cells[0]), centre(self.cells[1]))
        tip = along(at, opening, -_DEPTH)
        yield disc(at, _RADIUS, "paper")
        arms = [along(tip, opening + side * _ANGLE, _ARM) for side in (-1, 1)]
        yield Stroke((arms[0], tip, arms[1]), _WIDTH, "ink", is_round=True)

    def name(self) -> str:
        return f"the sign {self.cells[0]} < {self.cells[1]}"
