"""The irregular region, which takes the place of a box."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.grid import Grid
from puzzlelens_solver.parts import House, Part, all_differ
from puzzlelens_solver.shapes import (
    Shape,
    walls,
)
from puzzlelens_solver.wording import count


class Region(Constraint):
    type = "region"
    geometry = "region"
    noun, family, title = "region", "irregular regions", "Irregular Sudoku"
    rule = "Each outlined region holds every digit once."

    def misfit(self, grid: Grid) -> str | None:
        if grid.box:
            return "is in a grid with boxes; a Sudoku with regions has none"
        return None if len(self.cells) == grid.size else f"has {count(len(self.cells), 'cell')}; it needs {grid.size}"

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield House(self.cells, self.name())

    def shapes(self, puzzle: PuzzleView) -> Iterable[Shape]:
        return walls(self.cells)

    def name(self) -> str:
        return f"the region at {self.cells[0]}"
