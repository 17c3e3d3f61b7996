"""A puzzle's own clues, from their shapes: traced over the print, or on white paper where there is no photo."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np
from PIL import ImageColor

from puzzlelens_solver import shapes
from puzzlelens_solver.drawing import layout
from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_solver.shapes import Label, Patch, Ring, Shape, Stroke
from puzzlelens_vision.arrays import Colour, Floats
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.overlay import lettering
from puzzlelens_vision.overlay.canvas import Canvas, capsule, centre_of, square

_TRACE_WIDTHS = (0.03, 0.055)  # Cells. A trace is thin, so that the print shows beside it.
_TRACE_OPACITY = 0.15  # Of a traced fill.
_DRAWN_CELL_PIXELS, _MARGIN_PIXELS = 110, 70
_MAX_PIXELS = 1700  # across a large grid
_INKS = {role: ImageColor.getrgb(code)[:3] for role, code in shapes.COLOURS.items()}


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


def printed(
    puzzle: Puzzle, entries: Mapping[Cell, int], candidates: Mapping[Cell, Iterable[int]] | None = None
) -> Canvas:
    """A typed puzzle on white paper, to stand in for a photo."""
    left, top, width, height = layout.bounds(puzzle)
    cell = min(_DRAWN_CELL_PIXELS, _MAX_PIXELS // max(width, height))
    paper = np.full((height * cell + 2 * _MARGIN_PIXELS, width * cell + 2 * _MARGIN_PIXELS, 3), 255, np.uint8)
    crossings = np.stack(np.meshgrid(range(puzzle.grid.width + 1), range(puzzle.grid.height + 1)), axis=-1)
    canvas = Canvas(paper, Mesh(((crossings - (left, top)) * cell + _MARGIN_PIXELS).astype(np.float32)))
    for shape in layout.shapes(puzzle, None, entries, (), candidates):
        if not (isinstance(shape, Patch) and shape.role == "paper"):
            _paint(canvas, shape)
    return canvas


def _paint(canvas: Canvas, shape: Shape) -> None:
    colour = _INKS[shape.role]
    if isinstance(shape, Label):
        _write(canvas, shape, colour)
    elif isinstance(shape, Stroke):
        _stroke(canvas, shape, colour)
    elif isinstance(shape, Patch):
        canvas.fill(_outline(shape), colour)
    else:
        if shape.fill:
            canvas.fill(_outline(shape), _INKS[shape.fill])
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
