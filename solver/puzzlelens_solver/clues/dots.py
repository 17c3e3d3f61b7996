"""Kropki dots, and the two rules about neighbours that have none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.clues.base import PuzzleView, WrittenRule
from puzzlelens_solver.clues.edge import EdgeMark, unmarked_edges
from puzzlelens_solver.parts import Pair, Part, pairs_where
from puzzlelens_solver.shapes import (
    Ring,
    Shape,
)

_RADIUS, _WIDTH = 0.115, 0.025


def _consecutive(first: int, second: int) -> bool:
    return abs(first - second) == 1


def _double(first: int, second: int) -> bool:
    return first == 2 * second or second == 2 * first


def _not_consecutive(first: int, second: int) -> bool:
    return not _consecutive(first, second)


def _fit_no_dot(first: int, second: int) -> bool:
    return not _consecutive(first, second) and not _double(first, second)


class Dot(EdgeMark):
    family, title = "dots", "Kropki Sudoku"
    latin_title = "Kropki"


class WhiteDot(Dot):
    type = "white-dot"
    noun = "white dot"
    rule = "Digits with a white dot between them differ by 1."

    @property
    def sign(self) -> str:
        return "○"

    def accepts(self, digits: Sequence[int]) -> bool:
        return _consecutive(*digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Pair(self.cells, pairs_where(_consecutive, puzzle.size))

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        at = self.place(puzzle)
        yield Ring(at, at, _RADIUS, _WIDTH, "ink", fill="paper")


class BlackDot(Dot):
    type = "black-dot"
    noun = "black dot"
    rule = "Of two digits with a black dot between them, one is twice the other."

    @property
    def sign(self) -> str:
        return "●"

    def accepts(self, digits: Sequence[int]) -> bool:
        return _double(*digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield Pair(self.cells, pairs_where(_double, puzzle.size))

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        at = self.place(puzzle)
        yield Ring(at, at, _RADIUS, _WIDTH, "ink", fill="ink")


class NonConsecutive(WrittenRule):
    type = "non-consecutive"
    noun, family, title = "non-consecutive rule", "the non-consecutive rule", "Non-Consecutive Sudoku"
    rule = "Digits that share an edge do not differ by 1, unless there is a dot between them."

    def groups(self, puzzle: PuzzleView) -> Iterable[tuple[Cell, ...]]:
        return unmarked_edges(puzzle, Dot.family)

    def accepts(self, digits: Sequence[int]) -> bool:
        return _not_consecutive(*digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        return (Pair(edge, pairs_where(_not_consecutive, puzzle.size)) for edge in self.groups(puzzle))


class AllDotsGiven(WrittenRule):
    type = "all-dots-given"
    noun, family, title = "rule that all dots are given", Dot.family, Dot.title
    latin_title = Dot.latin_title
    rule = "All dots are given: neighbours with no dot do not differ by 1, and neither is twice the other."

    def groups(self, puzzle: PuzzleView) -> Iterable[tuple[Cell, ...]]:
        return unmarked_edges(puzzle, Dot.family)

    def accepts(self, digits: Sequence[int]) -> bool:
        return _fit_no_dot(*digits)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        return (Pair(edge, pairs_where(_fit_no_dot, puzzle.size)) for edge in self.groups(puzzle))
