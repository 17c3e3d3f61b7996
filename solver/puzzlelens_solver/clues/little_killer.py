"""The Little Killer: a sum along a diagonal, with an arrow that points down it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from puzzlelens_solver.clues.base import PuzzleView
from puzzlelens_solver.clues.outside import Offset, OutsideClue
from puzzlelens_solver.grid import Grid
from puzzlelens_solver.parts import Part, Tally
from puzzlelens_solver.shapes import DIGIT_HEIGHT, Label, Shape, Stroke, along

_DIAGONALS = ((1, -1), (-1, 1), (-1, -1), (1, 1))
_SIZE, _SET_BACK = 0.4, 0.1
_WIDTH, _TAIL, _TIP, _BARB, _BARB_ANGLE = 0.03, 0.26, 0.58, 0.14, math.radians(30)


class LittleKiller(OutsideClue):
    type = "little-killer"
    noun, family, title = "diagonal sum", "diagonal sums", "Little Killer Sudoku"
    rule = "A number with an arrow outside the grid is the sum of the diagonal that it points at; digits may repeat."

    def accepts(self, digits: Sequence[int]) -> bool:
        return sum(digits) == self.total

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Tally(self.cells, "+", self.total or 0)

    def direction(self, grid: Grid) -> Offset:
        """A diagonal of one cell cuts a corner of the grid, and is drawn from above where it can be."""
        if len(self.cells) > 1:
            return super().direction(grid)
        row, column = self.cells[0].row, self.cells[0].column
        return min(
            _DIAGONALS, key=lambda step: any(grid.at(row + way * step[0], column + way * step[1]) for way in (1, -1))
        )

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        (row, column), (down, across) = self.place(puzzle), self.direction(puzzle.grid)
        middle, forward = (column + 0.5, row + 0.5), math.atan2(down, across)
        (x, y), tip = along(middle, forward, -_SET_BACK), along(middle, forward, _TIP)
        barbs = [along(tip, forward + math.pi + side * _BARB_ANGLE, _BARB) for side in (-1, 1)]
        yield Label((x, y + _SIZE * DIGIT_HEIGHT / 2), str(self.total), _SIZE, "ink", is_bold=True)
        yield Stroke((along(middle, forward, _TAIL), tip), _WIDTH, "ink", is_round=True)
        yield Stroke((barbs[0], tip, barbs[1]), _WIDTH, "ink", is_round=True)

    def name(self) -> str:
        where = f"from {self.cells[0]} to {self.cells[-1]}" if len(self.cells) > 1 else f"at {self.cells[0]}"
        return f"the {self.total} diagonal {where}"

    def _is_whole(self, grid: Grid) -> bool:
        (down, across), last = self.direction(grid), self.cells[-1]
        return not grid.at(last.row + down, last.column + across)

    def _direction_problem(self) -> str | None:
        steps = self._steps()
        return None if len(steps) <= 1 and steps <= set(_DIAGONALS) else "does not run along a diagonal"
