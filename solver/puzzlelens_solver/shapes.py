"""The shapes in which clues are drawn. One list of them serves SVG, PDF, the overlay and the web page.

Lengths are in cells. The origin is the grid's top left corner, and y runs down. A shape has a *role*, and
`COLOURS` gives the colour of each.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from puzzlelens_solver.cells import Cell

Point = tuple[float, float]
Role = Literal[
    "paper",
    "tint",  # the pale ground of an extra region
    "highlight",
    "shade",  # grey shapes that digits stand on: thermometers, even and odd cells
    "grid",  # the light lines between cells
    "guide",  # a line through cells that must not hide their digits: a diagonal
    "wall",  # the heavy lines of boxes, regions and Calcudoku cages
    "outline",  # of a killer cage
    "arrow",
    "ink",  # numbers, dots and signs
    "entry",
    "answer",
]

COLOURS: dict[Role, str] = {
    "paper": "#ffffff",
    "tint": "#e6e6e6",
    "highlight": "#ffe08a",
    "shade": "#cccccc",
    "grid": "#808080",
    "guide": "#909090",
    "wall": "#111111",
    "outline": "#333333",
    "arrow": "#858585",
    "ink": "#111111",
    "entry": "#0f766e",
    "answer": "#1d4ed8",
}

UNDER_GRID: frozenset[Role] = frozenset({"tint", "highlight", "shade"})
WALL_WIDTH = 0.06
DIGIT_SIZE = 0.6
DIGIT_HEIGHT, DIGIT_WIDTH = 0.71, 0.57  # in ems, of Helvetica and of the fonts that stand in for it


class Stroke(NamedTuple):
    """A line through the points. `dash` is the length of its dashes and of their gaps, or 0 for an unbroken line."""

    points: tuple[Point, ...]
    width: float
    role: Role
    is_round: bool = False
    dash: float = 0


class Patch(NamedTuple):
    """A filled square."""

    corner: Point
    side: float
    role: Role


class Ring(NamedTuple):
    """A circle about one centre, or a pill about two. With a `width` of 0 it has no rim."""

    first: Point
    last: Point
    radius: float
    width: float
    role: Role
    fill: Role | None


class Label(NamedTuple):
    """`at` is on the baseline, at the middle of the text or at its start."""

    at: Point
    text: str
    size: float
    role: Role
    is_centred: bool = True
    is_bold: bool = False


Shape = Stroke | Patch | Ring | Label


def as_json(shape: Shape) -> dict[str, object]:
    """Such as `{"shape": "patch", "corner": [0, 2], "side": 1, "role": "tint"}`."""
    return {"shape": type(shape).__name__.lower(), **{key: _plain(value) for key, value in shape._asdict().items()}}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return round(value, 3) if isinstance(value, float) else value


def centre(cell: Cell) -> Point:
    return cell.column + 0.5, cell.row + 0.5


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def along(point: Point, angle: float, distance: float) -> Point:
    return point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)


def disc(at: Point, radius: float, role: Role) -> Ring:
    return Ring(at, at, radius, 0, role, fill=role)


def corner_label(cell: Cell, text: str, size: float, inset: float) -> Label:
    """Text in a cell's top left corner, made smaller if it would not fit."""
    size = min(size, (1 - 2 * inset) / (DIGIT_WIDTH * len(text)))
    at = (cell.column + inset, cell.row + inset + size * DIGIT_HEIGHT)
    return Label(at, text, size, "ink", is_centred=False, is_bold=True)


def walls(cells: Collection[Cell]) -> Iterator[Stroke]:
    return (Stroke(loop, WALL_WIDTH, "wall") for loop in outlines(cells))


def outlines(cells: Collection[Cell], inset: float = 0) -> Iterator[tuple[Point, ...]]:
    """Closed loops about the cells, `inset` inside them. The first runs clockwise from the first cell's top left."""
    inside = {(cell.column, cell.row) for cell in cells}
    # Each side of a cell that faces out, as its first corner and its direction, with the cell on its right.
    sides = dict.fromkeys(
        (x + left, y + top, dx, dy)
        for y, x in sorted((y, x) for x, y in inside)
        for left, top, dx, dy in ((0, 0, 1, 0), (1, 0, 0, 1), (1, 1, -1, 0), (0, 1, 0, -1))
        if (x + dy, y - dx) not in inside
    )
    unvisited = dict(sides)
    while unvisited:
        side = next(iter(unvisited))
        corners: list[Point] = []
        while side in unvisited:
            del unvisited[side]
            x, y, dx, dy = side
            x, y = x + dx, y + dy
            # Turning right first keeps apart two cells that touch only at a corner.
            side = next(ahead for ahead in ((x, y, -dy, dx), (x, y, dx, dy), (x, y, dy, -dx)) if ahead in sides)
            if side[2:] != (dx, dy):
                corners.append((x - inset * (dy + side[3]), y + inset * (dx + side[2])))
        yield (corners[-1], *corners)
