"""The anti-knight rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.clues.base import PuzzleView, WrittenRule
from puzzlelens_solver.parts import Distinct, Part, all_differ


class AntiKnight(WrittenRule):
    type = "anti-knight"
    noun, family, title = "anti-knight rule", "the anti-knight rule", "Anti-Knight Sudoku"
    rule = "Cells a knight's move apart hold different digits."

    def groups(self, puzzle: PuzzleView) -> Iterable[tuple[Cell, ...]]:
        return puzzle.grid.pairs((1, -2), (1, 2), (2, -1), (2, 1))

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        return map(Distinct, self.groups(puzzle))
