"""The killer cage."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.parts import Distinct, Part, Tally, all_differ
from puzzlelens_solver.shapes import (
    DIGIT_WIDTH,
    Shape,
    Stroke,
    corner_label,
    outlines,
)

_INSET, _WIDTH, _DASH = 0.1, 0.022, 0.07
_TOTAL_SIZE, _TOTAL_INSET, _TOTAL_MARGIN = 0.24, 0.06, 0.04


class Killer(Constraint):
    type = "killer"
    geometry = "region"
    noun, family, title = "killer cage", "killer cages", "Killer Sudoku"
    rule = "The digits in a dashed cage differ, and add up to the total in its corner."
    has_total = True

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits) and self.total in (None, sum(digits))

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        if self.total is not None:
            yield Tally(self.cells, "+", self.total, is_distinct=True)
        if len(self.cells) > 1:
            yield Distinct(self.cells)

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        loops = list(outlines(self.cells, _INSET))
        if self.total is not None:
            label = corner_label(self.cells[0], str(self.total), _TOTAL_SIZE, _TOTAL_INSET)
            yield label
            # The outline leaves a gap for the total.
            (x, y), *corners, _ = loops[0]
            after = label.at[0] + label.size * DIGIT_WIDTH * len(label.text) + _TOTAL_MARGIN
            loops[0] = ((after, y), *corners, (x, label.at[1] + _TOTAL_MARGIN))
        for loop in loops:
            yield Stroke(loop, _WIDTH, "outline", dash=_DASH)

    def name(self) -> str:
        return f"the {'' if self.total is None else f'{self.total} '}cage at {self.cells[0]}"
