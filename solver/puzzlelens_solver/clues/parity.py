"""Even and odd cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.parts import Allowed, Part
from puzzlelens_solver.shapes import (
    Patch,
    Shape,
    centre,
    disc,
)

_RADIUS = 0.38


class Parity(Constraint):
    geometry = "cell"
    family, title = "even and odd cells", "Even-Odd Sudoku"

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Allowed(self.cells, frozenset(digit for digit in range(1, puzzle.size + 1) if self.accepts([digit])))

    def name(self) -> str:
        return f"the {self.noun} {self.cells[0]}"


class Even(Parity):
    type = "even"
    noun = "even cell"
    rule = "A digit in a grey square is even."

    @property
    def sign(self) -> str:
        return "[]"

    def accepts(self, digits: Sequence[int]) -> bool:
        return digits[0] % 2 == 0

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        x, y = centre(self.cells[0])
        yield Patch((x - _RADIUS, y - _RADIUS), 2 * _RADIUS, "shade")


class Odd(Parity):
    type = "odd"
    noun = "odd cell"
    rule = "A digit in a grey circle is odd."

    @property
    def sign(self) -> str:
        return "{}"

    def accepts(self, digits: Sequence[int]) -> bool:
        return digits[0] % 2 == 1

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        yield disc(centre(self.cells[0]), _RADIUS, "shade")
