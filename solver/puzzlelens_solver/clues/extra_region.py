"""The shaded region in which digits differ, beside the boxes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.parts import Distinct, House, Part, all_differ
from puzzlelens_solver.shapes import (
    Patch,
    Shape,
    Stroke,
    outlines,
)

_INSET, _WIDTH = 0.06, 0.02


class ExtraRegion(Constraint):
    type = "extra-region"
    geometry = "region"
    noun, family, title = "extra region", "extra regions", "Extra-Region Sudoku"
    rule = "The digits in a shaded region differ."

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield House(self.cells, self.name()) if len(self.cells) == puzzle.size else Distinct(self.cells)

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        yield from (Patch((cell.column, cell.row), 1, "tint") for cell in self.cells)
        others = [cell for clue in puzzle.clues if clue.type == self.type and clue != self for cell in clue.cells]
        if any(cell.borders(other) for cell in self.cells for other in others):
            # One tint would run the two regions together.
            yield from (Stroke(loop, _WIDTH, "guide") for loop in outlines(self.cells, _INSET))

    def name(self) -> str:
        return f"the extra region at {self.cells[0]}"
