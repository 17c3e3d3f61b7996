"""How a puzzle looks in print, as shapes that SVG and PDF both paint.

Lengths are in cells. The origin is the grid's top left corner, and y runs down.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.model import Arrow, Cell, Puzzle, Solution

Point = tuple[float, float]

INK, PAPER, LIGHT_INK, ARROW_INK = "#111111", "#ffffff", "#808080", "#858585"
ANSWER_INK, ENTRY_INK, HIGHLIGHT = "#1d4ed8", "#0f766e", "#ffe08a"

_LIGHT, _HEAVY, _FRAME, _ARROW = 0.014, 0.06, 0.075, 0.034  # widths of lines
_CIRCLE_RADIUS = 0.39
_HEAD_LENGTH, _HEAD_ANGLE = 0.2, math.radians(35)
_HEAD_REACH = 0.12  # past the last cell's centre
_SHARED_HEAD_REACH = -0.17  # short of the centre, where another line would make it unclear whose head it is
_DIGIT_SIZE, _CAGED_DIGIT_SIZE, _MARK_SIZE = 0.6, 0.5, 0.27
_MARK_INSET = 0.09
_DIGIT_HEIGHT, _DIGIT_WIDTH = 0.71, 0.57  # in ems, of Helvetica and of the fonts that stand in for it


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    width: float
    colour: str
    is_round: bool = False


@dataclass(frozen=True)
class Patch:
    """A filled square."""

    corner: Point
    side: float
    colour: str


@dataclass(frozen=True)
class Ring:
    """A circle about one centre, or a pill about two, filled with `fill`."""

    first: Point
    last: Point
    radius: float
    width: float
    colour: str
    fill: str


@dataclass(frozen=True)
class Label:
    """`at` is on the baseline, at the middle of the text or at its start."""

    at: Point
    text: str
    size: float
    colour: str
    is_centred: bool = True
    is_bold: bool = False


Shape = Stroke | Patch | Ring | Label


def shapes(
    puzzle: Puzzle,
    solution: Solution | None = None,
    entries: Mapping[Cell, int] | None = None,
    highlight: Iterable[Cell] = (),
    answer_ink: str = ANSWER_INK,
) -> list[Shape]:
    """In the order of painting. A solution takes the place of the entries."""
    marked = {Cell(cell) for cell in highlight} & set(puzzle.cells)
    answer = {cell: solution[cell.row][cell.column] for cell in puzzle.cells} if solution else entries or {}
    played = {Cell(cell): digit for cell, digit in answer.items() if cell not in puzzle.givens}
    return [
        Patch((0, 0), puzzle.size, PAPER),
        *(Patch((cell.column, cell.row), 1, HIGHLIGHT) for cell in sorted(marked)),
        *_lines(puzzle),
        *(stroke for arrow in puzzle.arrows for stroke in _arrow(arrow, puzzle)),
        *(_ring(circle, marked) for circle in sorted({arrow.circle for arrow in puzzle.arrows})),
        *(_mark(cage.cells[0], cage.printed_mark) for cage in puzzle.cages),
        *(_digit(puzzle, cell, digit, INK) for cell, digit in puzzle.givens.items()),
        *(_digit(puzzle, cell, digit, answer_ink if solution else ENTRY_INK) for cell, digit in played.items()),
    ]


def _lines(puzzle: Puzzle) -> Iterator[Stroke]:
    size = puzzle.size
    groups = regions.boxes(size, puzzle.box) if puzzle.box else [cage.cells for cage in puzzle.cages]
    group_of = {(cell.column, cell.row): group for group in groups for cell in group}
    for line in range(1, size):
        yield Stroke(((line, 0), (line, size)), _LIGHT, LIGHT_INK)
        yield Stroke(((0, line), (size, line)), _LIGHT, LIGHT_INK)
    for line in range(1, size):
        upright = [group_of.get((line - 1, step)) != group_of.get((line, step)) for step in range(size)]
        level = [group_of.get((step, line - 1)) != group_of.get((step, line)) for step in range(size)]
        yield from (Stroke(((line, start), (line, end)), _HEAVY, INK) for start, end in _runs(upright))
        yield from (Stroke(((start, line), (end, line)), _HEAVY, INK) for start, end in _runs(level))
    yield Stroke(((0, 0), (size, 0), (size, size), (0, size), (0, 0)), _FRAME, INK)


def _runs(walls: list[bool]) -> Iterator[tuple[int, int]]:
    for is_wall, run in groupby(range(len(walls)), key=walls.__getitem__):
        if is_wall:
            steps = list(run)
            yield steps[0], steps[-1] + 1


def _arrow(arrow: Arrow, puzzle: Puzzle) -> Iterator[Stroke]:
    """The line starts at the circle's centre; the ring, painted later, hides that part."""
    points = [_centre(cell) for cell in (arrow.start, *arrow.line)]
    (x0, y0), (x1, y1) = points[-2:]
    heading = math.atan2(y1 - y0, x1 - x0)
    tip = _along((x1, y1), heading, _head_reach(arrow, puzzle))
    barbs = [_along(tip, heading + math.pi + side * _HEAD_ANGLE, _HEAD_LENGTH) for side in (-1, 1)]
    yield Stroke((*points[:-1], tip), _ARROW, ARROW_INK, is_round=True)
    yield Stroke((barbs[0], tip, barbs[1]), _ARROW, ARROW_INK, is_round=True)


def _head_reach(arrow: Arrow, puzzle: Puzzle) -> float:
    """A head stops short of whatever else is in its cell, so that both stay legible."""
    last_step = (arrow.start, *arrow.line)[-2:]
    head = last_step[-1]
    if any(head in other.circle for other in puzzle.arrows):
        return -_CIRCLE_RADIUS - _ARROW
    if head in puzzle.givens:
        return -_DIGIT_SIZE * _DIGIT_HEIGHT * 0.7
    if any(head in other.line and (other.start, *other.line)[-2:] != last_step for other in puzzle.arrows):
        return _SHARED_HEAD_REACH
    return _HEAD_REACH


def _ring(circle: tuple[Cell, ...], marked: set[Cell]) -> Ring:
    fill = HIGHLIGHT if marked.intersection(circle) else PAPER
    return Ring(_centre(circle[0]), _centre(circle[-1]), _CIRCLE_RADIUS, _ARROW, ARROW_INK, fill)


def _mark(cell: Cell, text: str) -> Label:
    size = min(_MARK_SIZE, (1 - 2 * _MARK_INSET) / (_DIGIT_WIDTH * len(text)))
    at = (cell.column + _MARK_INSET, cell.row + _MARK_INSET + size * _DIGIT_HEIGHT)
    return Label(at, text, size, INK, is_centred=False, is_bold=True)


def _digit(puzzle: Puzzle, cell: Cell, digit: int, colour: str) -> Label:
    """Among cages, digits are smaller and sit lower, clear of the marks."""
    size, drop = (_CAGED_DIGIT_SIZE, 0.08) if puzzle.cages else (_DIGIT_SIZE, 0.0)
    x, y = _centre(cell)
    return Label((x, y + drop + size * _DIGIT_HEIGHT / 2), str(digit), size, colour)


def _centre(cell: Cell) -> Point:
    return cell.column + 0.5, cell.row + 0.5


def _along(point: Point, heading: float, distance: float) -> Point:
    return point[0] + distance * math.cos(heading), point[1] + distance * math.sin(heading)
