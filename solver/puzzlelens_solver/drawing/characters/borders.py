"""The lines between the cells of a grid in characters."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from enum import IntEnum

from puzzlelens_solver.model import Cell, Puzzle

Coordinates = tuple[int, int]  # a row and a column, which may lie outside the grid


class Border(IntEnum):
    NONE = 0
    LIGHT = 1
    HEAVY = 2
    CROSSED = 3  # a heavy line that runs through an outlined cage
    MARKED = 4  # around a clue that a hint speaks of


# By the weight of each arm, from 0 to 2, as the figures of a number in base three: left, down, right, up.
_CROSSINGS = " ╵╹╶└┖╺┕┗╷│╿┌├┞┍┝┡╻╽┃┎┟┠┏┢┣╴┘┚─┴┸╼┶┺┐┤┦┬┼╀┮┾╄┒┧┨┰╁╂┲╆╊╸┙┛╾┵┹━┷┻┑┥┩┭┽╃┯┿╇┓┪┫┱╅╉┳╈╋"


class Borders:
    """Heavy around a Calcudoku's cages, boxes or regions, and absent inside `outlined` cages."""

    def __init__(
        self, puzzle: Puzzle, outlined: Collection[Collection[Cell]], marked: Iterable[Collection[Cell]], is_ascii: bool
    ) -> None:
        self._is_ascii = is_ascii
        walled = [cage.cells for cage in puzzle.cages] or puzzle.regions or puzzle.grid.boxes
        self._walled = dict.fromkeys(_places(puzzle.cells), -1) | _numbered(walled)
        self._outlined = _numbered(outlined)
        self._marked = [set(_places(cells)) for cells in marked]
        if not is_ascii:
            self._across, self._down = " ─━┅═", " │┃┇║"
        else:  # Light lines would only clutter the grid, unless they are outlines.
            self._across, self._down = (" .-~=", " :|!#") if outlined else ("  -~=", "  |!#")

    def above(self, row: int, column: int) -> str:
        return self._across[self._shown((row - 1, column), (row, column))]

    def left_of(self, row: int, column: int) -> str:
        return self._down[self._shown((row, column - 1), (row, column))]

    def crossing(self, row: int, column: int) -> str:
        """At the top left of a cell."""
        around = [(row - 1, column - 1), (row - 1, column), (row, column), (row, column - 1)]
        up, right, down, left = (min(self._between(around[at], around[at - 3]), Border.HEAVY) for at in range(4))
        if not self._is_ascii:
            return _CROSSINGS[up + 3 * right + 9 * down + 27 * left]
        upright, level = ({arm == Border.HEAVY for arm in arms} for arms in ((up, down), (left, right)))
        if len(upright) > 1 or len(level) > 1 or upright == level == {True}:
            return "+"
        return "|" if True in upright else "-" if True in level else "." if any((up, right, down, left)) else " "

    def _shown(self, one: Coordinates, other: Coordinates) -> Border:
        is_marked = any((one in cells) != (other in cells) for cells in self._marked)
        return Border.MARKED if is_marked else self._between(one, other)

    def _between(self, one: Coordinates, other: Coordinates) -> Border:
        is_heavy = self._walled.get(one) != self._walled.get(other)
        if one in self._outlined and self._outlined[one] == self._outlined.get(other):
            return Border.CROSSED if is_heavy else Border.NONE
        return Border.HEAVY if is_heavy else Border.LIGHT if one in self._walled else Border.NONE


def _places(cells: Iterable[Cell]) -> list[Coordinates]:
    return [(cell.row, cell.column) for cell in cells]


def _numbered(groups: Iterable[Iterable[Cell]]) -> dict[Coordinates, int]:
    return {place: number for number, cells in enumerate(groups) for place in _places(cells)}
