"""What the numbers outside the grid share. Their cells run from the number inwards."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.grid import Grid
from puzzlelens_solver.shapes import DIGIT_HEIGHT, Label, Shape

Offset = tuple[int, int]  # down, across

_SIZE = 0.48
_SIDES = {(0, 1): "left of row", (0, -1): "right of row", (1, 0): "above column", (-1, 0): "below column"}


class OutsideClue(Constraint):
    """A number at one end of a row or a column. A subclass may look along another line."""

    geometry = "outside"
    is_ordered = has_total = True

    def direction(self, grid: Grid) -> Offset:
        """The step from each of its cells to the next."""
        (step,) = self._steps()
        return step

    def place(self, puzzle: PuzzleView) -> tuple[int, int]:
        """The row and the column where its number stands, counted from 0, so -1 is above the grid or left of it.

        Numbers with the same place are stacked outwards.
        """
        start, (down, across) = self._start(puzzle.grid), self.direction(puzzle.grid)
        queue = [each for each in puzzle.clues if isinstance(each, OutsideClue) and each._start(puzzle.grid) == start]
        ahead = queue.index(self) if self in queue else 0
        return start[0] - ahead * down, start[1] - ahead * across

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        row, column = self.place(puzzle)
        yield Label((column + 0.5, row + 0.5 + _SIZE * DIGIT_HEIGHT / 2), str(self.total), _SIZE, "ink", is_bold=True)

    def name(self) -> str:
        (step,), first = self._steps(), self.cells[0]
        return f"the {self.noun} {self.total} {_SIDES[step]} {(first.column if step[0] else first.row) + 1}"

    def misfit(self, grid: Grid) -> str | None:
        if grid.at(*self._start(grid)):
            return "does not start at the edge of the grid"
        return None if self._is_whole(grid) else "does not run all the way across the grid"

    def _is_whole(self, grid: Grid) -> bool:
        return tuple(sorted(self.cells)) in (*grid.rows, *grid.columns)

    def _start(self, grid: Grid) -> tuple[int, int]:
        down, across = self.direction(grid)
        return self.cells[0].row - down, self.cells[0].column - across

    def _steps(self) -> set[Offset]:
        return {(b.row - a.row, b.column - a.column) for a, b in pairwise(self.cells)}

    def _problem(self) -> str | None:
        return super()._problem() or ("needs a total" if self.total is None else self._direction_problem())

    def _direction_problem(self) -> str | None:
        steps = self._steps()
        return None if len(steps) == 1 and steps <= _SIDES.keys() else "does not run along a row or a column"
