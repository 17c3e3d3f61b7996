"""A puzzle's own clues: traced arrows over the printed ones, or the whole grid where there is no photo."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import combinations

import numpy as np

from puzzlelens_solver.model import Arrow, Cell, Puzzle
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.overlay import lettering
from puzzlelens_vision.overlay.answers import draw_digit
from puzzlelens_vision.overlay.canvas import Canvas, capsule, centre_of, square
from puzzlelens_vision.overlay.palette import Colour

_CIRCLE = 0.4  # Radius, in cells, as are the lengths below.
_ARROW_WIDTH = 0.055
_BARB = 0.18
_OVERSHOOT = 0.4  # How far the head lies past the middle of its cell, where a digit would hide it.
_BARB_ANGLE = math.radians(38)
_CELL_PIXELS, _MARGIN_PIXELS = 110, 70
_BLACK, _GREY, _PENCIL = (0, 0, 0), (170, 170, 170), (105, 105, 105)


def draw_arrows(canvas: Canvas, arrows: Iterable[Arrow], colour: Colour) -> None:
    for arrow in arrows:
        outline = capsule(centre_of(arrow.circle[0]), centre_of(arrow.circle[-1]), _CIRCLE)
        canvas.stroke(outline, _ARROW_WIDTH, colour, closed=True)
        path = np.array([centre_of(cell) for cell in (arrow.start, *arrow.line)])
        heading = _heading(path[-2], path[-1])
        path[0] += _CIRCLE * _direction(_heading(path[0], path[1]))
        path[-1] += _OVERSHOOT * _direction(heading)
        canvas.stroke(path, _ARROW_WIDTH, colour)
        left, right = (path[-1] - _BARB * _direction(heading + turn) for turn in (-_BARB_ANGLE, _BARB_ANGLE))
        canvas.stroke([left, path[-1], right], _ARROW_WIDTH, colour)


def draw_border(canvas: Canvas, one: Cell, other: Cell, width: float, colour: Colour) -> None:
    """The edge between two neighbours."""
    middle, along = (centre_of(one) + centre_of(other)) / 2, (centre_of(other) - centre_of(one))[::-1] / 2
    canvas.stroke([middle - along, middle + along], width, colour)


def printed(puzzle: Puzzle, entries: Mapping[Cell, int]) -> Canvas:
    """A typed puzzle on white paper, to stand in for a photo."""
    size, side = puzzle.size, puzzle.size * _CELL_PIXELS + 2 * _MARGIN_PIXELS
    corners = square((side / 2, side / 2), size * _CELL_PIXELS / 2)
    canvas = Canvas(np.full((side, side, 3), 255, np.uint8), Mesh.from_corners(corners, size))
    for line in range(1, size):
        canvas.stroke([(line, 0), (line, size)], 0.015, _GREY)
        canvas.stroke([(0, line), (size, line)], 0.015, _GREY)
    draw_arrows(canvas, puzzle.arrows, _GREY)
    regions = [cage.cells for cage in puzzle.cages] or puzzle.houses[2 * size :]
    region_of = {cell: region for region in regions for cell in region}
    for one, other in combinations(puzzle.cells, 2):
        if one.borders(other) and region_of.get(one) != region_of.get(other):
            draw_border(canvas, one, other, 0.05, _BLACK)
    canvas.stroke(square((size / 2, size / 2), size / 2), 0.06, _BLACK, closed=True)
    for cage in puzzle.cages:
        width = lettering.outlines(cage.printed_mark)[1]
        height, first = min(0.17, 0.82 / width), cage.cells[0]
        canvas.text(cage.printed_mark, (first.column + 0.09 + width * height / 2, first.row + 0.19), height, _BLACK)
    for cell, digit in {**entries, **puzzle.givens}.items():
        draw_digit(canvas, puzzle, cell, digit, _BLACK if cell in puzzle.givens else _PENCIL)
    return canvas


def _heading(start: Floats, end: Floats) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _direction(heading: float) -> Floats:
    return np.array([math.cos(heading), math.sin(heading)])
