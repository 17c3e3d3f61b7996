"""A puzzle's own clues, from their shapes: traced over the print, or on white paper where there is no photo."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from puzzlelens_solver import shapes
from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_solver.shapes import Label, Patch, Ring, Role, Shape, Stroke
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.overlay import lettering
from puzzlelens_vision.overlay.answers import draw_digit
from puzzlelens_vision.overlay.canvas import Canvas, capsule, centre_of, square
from puzzlelens_vision.overlay.palette import Colour

_TRACE_WIDTHS = (0.03, 0.055)  # Cells. A trace is thin, so that the print shows beside it.
_TRACE_OPACITY = 0.15  # Of a traced fill.
_CELL_PIXELS, _MARGIN_PIXELS = 110, 70
_INKS: dict[Role, Colour] = {
    "paper": (255, 255, 255),
    "tint": (226, 230, 238),
    "shade": (205, 205, 205),
    "grid": (170, 170, 170),
    "guide": (170, 170, 170),
    "arrow": (170, 170, 170),
    "outline": (70, 70, 70),
    "entry": (105, 105, 105),
}
_BLACK = (0, 0, 0)


def trace(canvas: Canvas, drawn: Iterable[Shape], colour: Colour) -> None:
    """Outlines the shapes in one colour. Only a black dot is filled, as that is all that tells it from a white one."""
    for shape in drawn:
        if shape.role == "paper":
            continue
        if isinstance(shape, Label):
            _write(canvas, shape, colour, canvas.palette.paper)
        elif isinstance(shape, Stroke):
            _stroke(canvas, shape._replace(width=float(np.clip(shape.width, *_TRACE_WIDTHS))), colour)
        elif (fill := shape.fill if isinstance(shape, Ring) else shape.role) == "tint":
            canvas.fill(_outline(shape), colour, _TRACE_OPACITY)
        else:
            if fill == "ink":
                canvas.fill(_outline(shape), colour)
            canvas.stroke(_outline(shape), _TRACE_WIDTHS[1], colour, closed=True)


def draw_border(canvas: Canvas, one: Cell, other: Cell, width: float, colour: Colour) -> None:
    """The edge between two neighbours."""
    middle, along = (centre_of(one) + centre_of(other)) / 2, (centre_of(other) - centre_of(one))[::-1] / 2
    canvas.stroke([middle - along, middle + along], width, colour)


def printed(puzzle: Puzzle, entries: Mapping[Cell, int]) -> Canvas:
    """A typed puzzle on white paper, to stand in for a photo."""
    size, side = puzzle.size, puzzle.size * _CELL_PIXELS + 2 * _MARGIN_PIXELS
    corners = square((side / 2, side / 2), size * _CELL_PIXELS / 2)
    canvas = Canvas(np.full((side, side, 3), 255, np.uint8), Mesh.from_corners(corners, size))
    ends = [ends for at in range(1, size) for ends in (((at, 0), (at, size)), ((0, at), (size, at)))]
    boxes = puzzle.houses[2 * size : 3 * size] if puzzle.box else ()
    walls = [wall for cells in (*boxes, puzzle.cells) for wall in shapes.walls(cells)]
    under, over = puzzle.shapes()
    for shape in (*under, *(Stroke(line, 0.015, "grid") for line in ends), *walls, *over):
        _paint(canvas, shape)
    for cell, digit in {**entries, **puzzle.givens}.items():
        draw_digit(canvas, puzzle, cell, digit, _BLACK if cell in puzzle.givens else _INKS["entry"])
    return canvas


def _paint(canvas: Canvas, shape: Shape) -> None:
    colour = _INKS.get(shape.role, _BLACK)
    if isinstance(shape, Label):
        _write(canvas, shape, colour)
    elif isinstance(shape, Stroke):
        _stroke(canvas, shape, colour)
    elif isinstance(shape, Patch):
        canvas.fill(_outline(shape), colour)
    else:
        if shape.fill:
            canvas.fill(_outline(shape), _INKS.get(shape.fill, _BLACK))
        if shape.width:
            canvas.stroke(_outline(shape), shape.width, colour, closed=True)


def _outline(shape: Patch | Ring) -> Floats:
    if isinstance(shape, Ring):
        return capsule(shape.first, shape.last, shape.radius)
    return square(np.add(shape.corner, shape.side / 2), shape.side / 2)


def _stroke(canvas: Canvas, stroke: Stroke, colour: Colour) -> None:
    if not stroke.dash:
        canvas.stroke(stroke.points, stroke.width, colour)
        return
    dashes = []
    for start, end in pairwise(stroke.points):  # an odd number of steps puts a dash at each corner
        steps = np.linspace(start, end, 2 * max(1, round(math.dist(start, end) / stroke.dash / 2)))
        dashes += list(steps.reshape(-1, 2, 2))
    canvas.strokes(dashes, stroke.width, colour)


def _write(canvas: Canvas, label: Label, colour: Colour, ground: Colour | None = None) -> None:
    """On a `ground`, where it would be muddled with the printed text that it lies on."""
    height = label.size * shapes.DIGIT_HEIGHT
    half_width = lettering.outlines(label.text)[1] * height / 2
    centre = np.add(label.at, (0 if label.is_centred else half_width, -height / 2))
    if ground:
        canvas.fill(centre + square((0, 0), 1) * (half_width + height / 3, 0.7 * height), ground)
    canvas.text(label.text, centre, height, colour, halo=False)
