"""The anti-king rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.clues.base import PuzzleView, WrittenRule
from puzzlelens_solver.parts import Distinct, Part, all_differ


class AntiKing(WrittenRule):
    type = "anti-king"
    noun, family, title = "anti-king rule", "the anti-king rule", "Anti-King Sudoku"
    rule = "Cells that touch, even at a corner, hold different digits."

    def groups(self, puzzle: PuzzleView) -> Iterable[tuple[Cell, ...]]:
        """Cells that share an edge differ already, unless they are in different grids of an overlap."""
        grid = puzzle.grid
        return grid.pairs((1, -1), (1, 1)) + (grid.edges if grid.is_overlapping else ())

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        return map(Distinct, self.groups(puzzle))
