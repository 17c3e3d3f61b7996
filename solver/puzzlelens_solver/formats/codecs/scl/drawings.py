"""Tells the clues that we know from their drawings. Points are (row, column), in cells from the top left corner."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.support import regions, signs
from puzzlelens_solver.formats.support.values import as_objects
from puzzlelens_solver.model import Arrow, Cell, Clue, Json, all_cells

RowColumn = tuple[float, float]

_NEAR = 0.05
_MAX_DOT, _MAX_SHAPE = 0.45, 0.95  # cells across; a shape that fills its cell is a tint
_MIN_THERMOMETER_WIDTH = 8  # pixels, of 64 to a cell


@dataclass(frozen=True, eq=False)
class _Shape:
    """A rectangle, a disc or a piece of text. `cells` are those whose centres it covers, or the two at its sides."""

    cells: tuple[Cell, ...]
    is_on_edge: bool
    across: float
    is_round: bool
    lightness: float  # from 0 for black to 1 for white or no fill
    text: str
    angle: object
    place: tuple[int, int]  # the row and the column of its centre, which may be outside the grid


def clues_drawn(data: Json, size: int, outside_type: str | None) -> tuple[list[Clue], bool]:
    """The clues, and whether any drawing is left over. `outside_type` is what numbers around the grid mean."""
    shapes = [_shape(item, size) for key in ("underlays", "overlays") for item in as_objects(data.get(key), key)]
    arrows = [_points(item) for item in as_objects(data.get("arrows"), "arrows")]
    used: set[_Shape] = set()
    found = [
        *(_arrow(points, size, shapes, used) or _little_killer(points, size, shapes, used) for points in arrows),
        *(_line(item, size, shapes, used) for item in as_objects(data.get("lines"), "lines")),
    ]
    # A forked thermometer has its bulb drawn once for each branch.
    taken = {(shape.cells, shape.is_round) for shape in used}
    found += [
        _mark(shape) for shape in shapes if shape.cells and (shape.text or (shape.cells, shape.is_round) not in taken)
    ]
    found += [_outside(shape, outside_type, size) for shape in shapes if not shape.cells and shape not in used]
    return [clue for clue in found if clue], None in found


def _arrow(points: list[RowColumn], size: int, shapes: list[_Shape], used: set[_Shape]) -> Clue | None:
    path = _path(points, size)
    for shape in shapes:
        if path and path[0] in shape.cells and shape.is_round and not shape.is_on_edge and shape.lightness > 0.9:
            try:
                arrow = Arrow(shape.cells, tuple(cell for cell in path if cell not in shape.cells))
            except InvalidPuzzleError:
                return None
            used.add(shape)
            return arrow
    return None


def _little_killer(points: list[RowColumn], size: int, shapes: list[_Shape], used: set[_Shape]) -> Clue | None:
    """A short, slanted arrow from a number outside the grid."""
    if len(points) != 2 or points[0][0] == points[1][0] or points[0][1] == points[1][1]:
        return None
    down, across = (1 if end > start else -1 for start, end in zip(*points, strict=True))
    for shape in shapes:
        if shape.place == _place(points[0]) and (clue := _outside(shape, "little-killer", size, (down, across))):
            used.add(shape)
            return clue
    return None


def _line(item: Json, size: int, shapes: list[_Shape], used: set[_Shape]) -> Clue | None:
    points = _points(item)
    for diagonal, ends in zip(regions.diagonals(size), ({(0, 0), (size, size)}, {(0, size), (size, 0)}), strict=True):
        if set(points) == ends:
            return diagonal
    path = _path(points, size)
    if len(set(path)) != len(path) or len(path) < 2 or _number(item.get("thickness")) < _MIN_THERMOMETER_WIDTH:
        return None
    for cells in (path, path[::-1]):
        for shape in shapes:
            if shape.cells == cells[:1] and shape.is_round and shape.lightness < 0.95 and not shape.text:
                used.add(shape)
                return constraint("thermo", cells)
    return None


def _outside(shape: _Shape, type: str | None, size: int, step: tuple[int, int] | None = None) -> Clue | None:
    cells = regions.line_from(size, *shape.place, step)
    is_number = re.fullmatch("[0-9]{1,4}", shape.text) is not None
    return constraint(type, cells, int(shape.text)) if type and cells and is_number else None


def _mark(shape: _Shape) -> Clue | None:
    if shape.is_on_edge and shape.text.upper() in ("X", "V") and not shape.angle:
        return constraint("xv", shape.cells, 10 if shape.text.upper() == "X" else 5)
    if shape.is_on_edge and shape.text:
        return signs.inequality(shape.cells, shape.text, shape.angle)
    if shape.is_on_edge and shape.is_round and not 0.2 < shape.lightness < 0.9:
        return constraint("black-dot" if shape.lightness < 0.5 else "white-dot", shape.cells)
    is_grey_shape = 0.4 < shape.lightness < 0.95 and _MAX_DOT < shape.across < _MAX_SHAPE
    if len(shape.cells) == 1 and is_grey_shape and not shape.text:
        return constraint("odd" if shape.is_round else "even", shape.cells)
    return None


def _shape(item: Json, size: int) -> _Shape:
    row, column = _point(item.get("center"))
    height, width = _number(item.get("height")), _number(item.get("width"))
    offsets = {cell: (abs(cell.row + 0.5 - row), abs(cell.column + 0.5 - column)) for cell in all_cells(size)}
    beside = tuple(cell for cell, offset in offsets.items() if min(offset) < _NEAR and abs(max(offset) - 0.5) < _NEAR)
    is_on_edge = len(beside) == 2 and max(height, width) <= 2 * _MAX_DOT
    under = tuple(cell for cell, (down, across) in offsets.items() if down < height / 2 and across < width / 2)
    text = "" if item.get("text") is None else str(item["text"]).strip()
    lightness = _lightness(item.get("backgroundcolor"))
    cells = beside if is_on_edge else under
    return _Shape(
        cells, is_on_edge, width, bool(item.get("rounded")), lightness, text, item.get("angle"), _place((row, column))
    )


def _path(points: list[RowColumn], size: int) -> tuple[Cell, ...]:
    """The cells that a line passes, if it runs straight or diagonally between cells of the grid."""
    if not all(0 < part < size and part % 1 for point in points for part in point):
        return ()
    stops = [Cell.at(int(row), int(column)) for row, column in points]
    path = stops[:1]
    for a, b in pairwise(stops):
        down, across = b.row - a.row, b.column - a.column
        steps = max(abs(down), abs(across))
        if abs(down) not in (0, steps) or abs(across) not in (0, steps):
            return ()
        path += [Cell.at(a.row + down * n // steps, a.column + across * n // steps) for n in range(1, steps + 1)]
    return tuple(path)


def _place(point: RowColumn) -> tuple[int, int]:
    return math.floor(point[0]), math.floor(point[1])


def _points(item: Json) -> list[RowColumn]:
    points = item.get("waypoints")
    return [_point(point) for point in points[:200]] if isinstance(points, list) else []


def _point(value: object) -> RowColumn:
    return (_number(value[0]), _number(value[1])) if isinstance(value, list) and len(value) == 2 else (-1, -1)


def _number(value: object) -> float:
    return value if isinstance(value, int | float) and abs(value) < 10**6 and math.isfinite(value) else 0


def _lightness(colour: object) -> float:
    digits = str(colour).lower().removeprefix("#")
    digits = {"black": "000"}.get(digits, digits)
    if len(digits) in (3, 4):
        digits = "".join(digit * 2 for digit in digits)
    try:
        red, green, blue, *opacity = bytes.fromhex(digits)
    except ValueError:
        return 1
    return 1 - (1 - (red + green + blue) / 765) * (opacity[0] / 255 if opacity else 1)
