"""A grid in characters, with heavy lines around its cages, boxes or regions."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import click

from puzzlelens.cli.console import can_show
from puzzlelens.cli.signs import Signs
from puzzlelens_solver.model import Cell, Grid, Puzzle


class _Lines(NamedTuple):
    """Each string holds the light form, then the heavy one."""

    across: str
    down: str
    corners: str  # clockwise from the top left
    top: str
    bottom: str
    left: str
    right: str
    inner: str  # by which arms are heavy: 1 up, 2 right, 4 down, 8 left


_BOX_DRAWING = _Lines("─━", "│┃", "┏┓┛┗", "┯┳", "┷┻", "┠┣", "┨┫", "┼╀┾╄╁╂╆╊┽╃┿╇╅╉╈╋")
_ASCII = _Lines(" -", " |", "++++", "-+", "-+", "|+", "|+", ".+++" + "+|++" + "++-+" + "++++")


_MARK_WIDTH, _CANDIDATES_WIDTH = 5, 5
_SCREEN_WIDTH = 80
_RAISED = str.maketrans("123456789", "¹²³⁴⁵⁶⁷⁸⁹")


def draw(
    puzzle: Puzzle,
    digits: Mapping[Cell, int],
    doubted: Collection[Cell] = (),
    candidates: Mapping[Cell, Sequence[int]] | None = None,
) -> list[str]:
    """The puzzle's clues, and `digits` in its other cells. A doubted cell has a question mark.

    A row of cells has up to three kinds of line: marks, then candidates, then digits.
    """
    lines = _BOX_DRAWING if can_show(_BOX_DRAWING.inner) else _ASCII
    signs, borders, size = Signs(puzzle), _Borders(puzzle), puzzle.size
    least = _MARK_WIDTH if puzzle.cages else _CANDIDATES_WIDTH if candidates else 3
    width = max([least, *map(len, signs.marks.values())])
    noted = {cell: _noted(each) for cell, each in (candidates or {}).items()}

    def line_of(cells: Sequence[Cell], texts: list[str], is_main: bool = False) -> str:
        row = cells[0].row
        walls = [lines.down[borders.left_of(row, column)] for column in range(size + 1)]
        if is_main:
            walls[:size] = [signs.left_of.get(cell, wall) for cell, wall in zip(cells, walls, strict=False)]
        return f"{row + 1 if is_main else ' '} " + "".join(a + b for a, b in zip(walls, [*texts, ""], strict=True))

    drawn = ["  " + "".join(f" {column + 1:^{width}}" for column in range(size)) + " "]
    for row, cells in enumerate(Grid(size).rows):
        drawn.append("  " + _rule(lines, borders, row, width, [signs.above.get(cell, "") for cell in cells]))
        if signs.marks:
            drawn.append(line_of(cells, [signs.marks.get(cell, "").ljust(width) for cell in cells]))
        for start in range(0, max(1, *(len(noted.get(cell, "")) for cell in cells)) if noted else 0, width):
            drawn.append(line_of(cells, [noted.get(cell, "")[start : start + width].center(width) for cell in cells]))
        texts = [_cell_text(puzzle, cell, digits, cell in doubted, signs, width) for cell in cells]
        drawn.append(line_of(cells, texts, is_main=True))
    return [*drawn, "  " + _rule(lines, borders, size, width, [""] * size)]


def side_by_side(left: list[str], right: list[str]) -> list[str]:
    """Two grids of one size. The second needs no row numbers, unless it is too wide and goes under the first."""
    if len(left[0]) + len(right[0]) > _SCREEN_WIDTH:
        return left + right
    return [one + " " + other[1:] for one, other in zip(left, right, strict=True)]


class _Borders:
    """Which edges are heavy. The frame is."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = puzzle.size
        regions = [cage.cells for cage in puzzle.cages] or puzzle.regions or Grid(self.size, puzzle.box).boxes
        self._region = dict.fromkeys(product(range(self.size), repeat=2), -1)
        self._region |= {(cell.row, cell.column): i for i, region in enumerate(regions) for cell in region}

    def left_of(self, row: int, column: int) -> bool:
        return self._region.get((row, column - 1)) != self._region.get((row, column))

    def above(self, row: int, column: int) -> bool:
        return self._region.get((row - 1, column)) != self._region.get((row, column))


def _rule(lines: _Lines, borders: _Borders, row: int, width: int, signs: Sequence[str]) -> str:
    pieces = (
        _crossing(lines, borders, row, column) + sign.center(width, lines.across[borders.above(row, column)])
        for column, sign in enumerate(signs)
    )
    return "".join(pieces) + _crossing(lines, borders, row, borders.size)


def _crossing(lines: _Lines, borders: _Borders, row: int, column: int) -> str:
    up, down = borders.left_of(row - 1, column), borders.left_of(row, column)
    left, right = borders.above(row, column - 1), borders.above(row, column)
    last = borders.size
    if (row, column) in (corners := [(0, 0), (0, last), (last, last), (last, 0)]):
        return lines.corners[corners.index((row, column))]
    if row in (0, last):
        return lines.bottom[up] if row else lines.top[down]
    if column in (0, last):
        return lines.right[left] if column else lines.left[right]
    return lines.inner[up + 2 * right + 4 * down + 8 * left]


def _noted(candidates: Sequence[int]) -> str:
    text = "".join(map(str, candidates))
    return raised if can_show(raised := text.translate(_RAISED)) else text


def _cell_text(puzzle: Puzzle, cell: Cell, digits: Mapping[Cell, int], doubted: bool, signs: Signs, width: int) -> str:
    brackets = signs.brackets.get(cell, "  ")
    before, after = brackets[0], brackets[1]
    text = f"{before}{puzzle.givens.get(cell) or digits.get(cell, ' ')}{'?' if doubted else after}".center(width)
    if doubted:
        return click.style(text, fg="yellow", bold=True)
    return click.style(text, bold=True) if cell in puzzle.givens else click.style(text, fg="cyan")
