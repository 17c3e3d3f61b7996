"""The thermometer. A fork is two of them from one bulb."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from itertools import pairwise

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.parts import Distinct, Pair, Part, pairs_where
from puzzlelens_solver.shapes import (
    Shape,
    Stroke,
    centre,
    disc,
)

_BULB_RADIUS, _WIDTH = 0.38, 0.28


class Thermo(Constraint):
    type = "thermo"
    geometry = "path"
    noun, family, title = "thermometer", "thermometers", "Thermo Sudoku"
    rule = "The digits along a thermometer rise from its bulb."
    is_ordered = True

    @property
    def sign(self) -> str:
        return "@"

    def accepts(self, digits: Sequence[int]) -> bool:
        return all(lower < higher for lower, higher in pairwise(digits))

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield from (Pair(step, pairs_where(operator.lt, puzzle.size)) for step in pairwise(self.cells))
        yield Distinct(self.cells)

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        yield Stroke(tuple(map(centre, self.cells)), _WIDTH, "shade", is_round=True)
        yield disc(centre(self.cells[0]), _BULB_RADIUS, "shade")

    def name(self) -> str:
        return f"the thermometer from {self.cells[0]} to {self.cells[-1]}"
