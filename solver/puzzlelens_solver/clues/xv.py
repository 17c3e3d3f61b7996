"""The X and the V, and the rule about neighbours that have neither."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.clues.base import PuzzleView, WrittenRule
from puzzlelens_solver.clues.edge import EdgeMark, unmarked_edges
from puzzlelens_solver.parts import Pair, Part, pairs_where
from puzzlelens_solver.shapes import (
    DIGIT_HEIGHT,
    Label,
    Shape,
    disc,
)
from puzzlelens_solver.wording import series

_LETTERS: dict[int | None, str] = {5: "V", 10: "X"}
_RADIUS, _SIZE = 0.16, 0.32


def _make_neither(first: int, second: int) -> bool:
    return first + second not in _LETTERS


class XV(EdgeMark):
    type = "xv"
    noun, family, title = "X or V", "X and V marks", "XV Sudoku"
    rule = "Digits with an X between them add up to 10, and with a V to 5."
    has_total, totals = True, (5, 10)

    @property
    def sign(self) -> str:
        return _LETTERS[self.total]

    def accepts(self, digits: Sequence[int]) -> bool:
        return sum(digits) == self.total

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        digits = range(1, puzzle.size + 1)
        yield Pair(self.cells, frozenset((a, b) for a in digits for b in digits if a + b == self.total))

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        x, y = self.place(puzzle)
        yield disc((x, y), _RADIUS, "paper")
        yield Label((x, y + _SIZE * DIGIT_HEIGHT / 2), self.sign, _SIZE, "ink", is_bold=True)

    def name(self) -> str:
        return f"the {self.sign} between {series(self.cells)}"


class AllXVGiven(WrittenRule):
    type = "all-xv-given"
    noun, family, title = "rule that every X and V is given", XV.family, XV.title
    rule = "Every X and V is given: neighbours with neither do not add up to 5 or 10."

    def groups(self, puzzle: PuzzleView) -> Iterable[tuple[Cell, ...]]:
        return unmarked_edges(puzzle, XV.family)

    def accepts(self, digits: Sequence[int]) -> bool:
        return _make_neither(*digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        return (Pair(edge, pairs_where(_make_neither, puzzle.size)) for edge in self.groups(puzzle))
