"""A grid in characters, with heavy lines around its cages or boxes."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product

import click

from puzzlelens.cli.console import can_show
from puzzlelens_solver.model import Cell, Puzzle


@dataclass(frozen=True)
class _Lines:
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


def draw(puzzle: Puzzle, digits: Mapping[Cell, int], doubted: Collection[Cell] = ()) -> list[str]:
    """The puzzle's clues, and `digits` in its other cells. A doubted cell has a question mark."""
    lines = _BOX_DRAWING if can_show(_BOX_DRAWING.inner) else _ASCII
    marks = {cage.cells[0]: cage.printed_mark for cage in puzzle.cages}
    width = max([5, *map(len, marks.values())]) if marks else 3
    borders = _Borders(puzzle)
    size = puzzle.size

    def row_of(row: int, texts: list[str], label: object = " ") -> str:
        walls = [lines.down[borders.left_of(row, column)] for column in range(size + 1)]
        return f"{label} " + "".join(wall + text for wall, text in zip(walls, [*texts, ""], strict=True))

    drawn = ["  " + "".join(f" {column + 1:^{width}}" for column in range(size)) + " "]
    for row, cells in enumerate(puzzle.houses[:size]):
        drawn.append("  " + _rule(lines, borders, row, width))
        if marks:
            drawn.append(row_of(row, [marks.get(cell, "").ljust(width) for cell in cells]))
        texts = [_cell_text(puzzle, cell, digits, cell in doubted, width) for cell in cells]
        drawn.append(row_of(row, texts, row + 1))
    return [*drawn, "  " + _rule(lines, borders, size, width)]


def side_by_side(left: list[str], right: list[str]) -> list[str]:
    """Two grids of one size. The second needs no row numbers."""
    return [one + " " + other[1:] for one, other in zip(left, right, strict=True)]


class _Borders:
    """Which edges are heavy. The frame is."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.size = puzzle.size
        regions = [cage.cells for cage in puzzle.cages] or puzzle.houses[2 * puzzle.size :]
        self._region = dict.fromkeys(product(range(self.size), repeat=2), -1)
        self._region |= {(cell.row, cell.column): i for i, region in enumerate(regions) for cell in region}

    def left_of(self, row: int, column: int) -> bool:
        return self._region.get((row, column - 1)) != self._region.get((row, column))

    def above(self, row: int, column: int) -> bool:
        return self._region.get((row - 1, column)) != self._region.get((row, column))


def _rule(lines: _Lines, borders: _Borders, row: int, width: int) -> str:
    pieces = (
        _crossing(lines, borders, row, column) + lines.across[borders.above(row, column)] * width
        for column in range(borders.size)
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


def _cell_text(puzzle: Puzzle, cell: Cell, digits: Mapping[Cell, int], doubted: bool, width: int) -> str:
    circle = next((arrow.circle for arrow in puzzle.arrows if cell in arrow.circle), ())
    before, after = "()" if circle else "  "
    text = f"{before}{puzzle.givens.get(cell) or digits.get(cell, ' ')}{'?' if doubted else after}".center(width)
    if doubted:
        return click.style(text, fg="yellow", bold=True)
    return click.style(text, bold=True) if cell in puzzle.givens else click.style(text, fg="cyan")
