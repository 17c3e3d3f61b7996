"""How a puzzle looks in print: the grid and its digits, around the clues' own shapes. SVG and PDF both paint this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from puzzlelens_solver.formats import instructions, setter
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.model import Cell, Grid, Puzzle, Solution
from puzzlelens_solver.shapes import DIGIT_HEIGHT, DIGIT_SIZE, WALL_WIDTH, Label, Patch, Role, Shape, Stroke, centre

_LIGHT, _FRAME = 0.014, 0.075  # widths of lines
_LOW_DIGIT_SIZE, _LOW_DIGIT_DROP = 0.5, 0.08
_WIDE_SCALE = 0.85  # of all digits, in a grid where some have two figures
_CANDIDATE_SIZE, _CANDIDATE_STEP = 0.22, 0.24


class Bounds(NamedTuple):
    """What a drawing covers, in cells. `left` and `top` are negative where clues stand outside the grid."""

    left: int
    top: int
    width: int
    height: int


def bounds(puzzle: Puzzle) -> Bounds:
    left, top, right, bottom = puzzle.margins
    return Bounds(-left, -top, left + puzzle.grid.width + right, top + puzzle.grid.height + bottom)


def shapes(
    puzzle: Puzzle,
    solution: Solution | None = None,
    entries: Mapping[Cell, int] | None = None,
    highlight: Iterable[Cell] = (),
    candidates: Mapping[Cell, Iterable[int]] | None = None,
    answer_role: Role = "answer",
) -> list[Shape]:
    """In the order of painting. A solution takes the place of the player's entries and candidates."""
    grid, (under, over) = puzzle.grid, puzzle.shapes()
    marked = {Cell(cell) for cell in highlight} & set(puzzle.cells)
    answer = {cell: solution[cell.row][cell.column] for cell in puzzle.cells} if solution else entries or {}
    played: Role = answer_role if solution else "entry"
    digits = {Cell(cell): (digit, played) for cell, digit in answer.items()}
    digits |= {cell: (digit, "ink") for cell, digit in puzzle.givens.items()}
    # Where cells have marks in their corners, digits are smaller and sit lower.
    are_low = any(isinstance(shape, Label) and not shape.is_centred for shape in over)
    return [
        *(Patch((origin.column, origin.row), grid.size, "paper") for origin in grid.origins),
        *(shape for shape in under if shape.role == "tint"),
        *(Patch((cell.column, cell.row), 1, "highlight") for cell in sorted(marked)),
        *(shape for shape in under if shape.role != "tint"),
        *sorted(_lines(grid), key=lambda line: line.width),
        *over,
        *(_digit(grid, cell, digit, role, are_low) for cell, (digit, role) in digits.items()),
        *(
            _candidate(grid, Cell(cell), digit, are_low)
            for cell, noted in (candidates or {}).items()
            if cell not in digits
            for digit in noted
        ),
    ]


def own_rules(record: Record) -> str:
    """The rules to print by this very grid: the setter's, or else those that its drawing does not show."""
    return setter.rules_for(record) if record.rule_text else instructions.unseen_rules(record.puzzle)


def _lines(grid: Grid) -> Iterator[Stroke]:
    size = grid.size
    height, width = grid.box or (size, size)
    for origin in grid.origins:
        left, top, right, bottom = origin.column, origin.row, origin.column + size, origin.row + size
        for line in range(1, size):
            yield Stroke(((left + line, top), (left + line, bottom)), _LIGHT, "grid")
            yield Stroke(((left, top + line), (right, top + line)), _LIGHT, "grid")
        yield from (Stroke(((x, top), (x, bottom)), WALL_WIDTH, "wall") for x in range(left + width, right, width))
        yield from (Stroke(((left, y), (right, y)), WALL_WIDTH, "wall") for y in range(top + height, bottom, height))
        yield Stroke(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)), _FRAME, "wall")


def _digit(grid: Grid, cell: Cell, digit: int, role: Role, is_low: bool) -> Label:
    size, drop = (_LOW_DIGIT_SIZE, _LOW_DIGIT_DROP) if is_low else (DIGIT_SIZE, 0.0)
    size *= _WIDE_SCALE if len(grid.symbol(grid.size)) > 1 else 1
    x, y = centre(cell)
    return Label((x, y + drop + size * DIGIT_HEIGHT / 2), grid.symbol(digit), size, role)


def _candidate(grid: Grid, cell: Cell, digit: int, is_low: bool) -> Label:
    """Each digit has its place, as on a telephone's keypad, which has four columns in a large grid."""
    columns, scale = (3, 1.0) if grid.size <= 9 else (4, 0.85)
    down, across = (place - (columns - 1) / 2 for place in divmod(digit - 1, columns))
    scale, drop = (0.75 * scale, _LOW_DIGIT_DROP) if is_low else (scale, 0.0)
    size, step = scale * _CANDIDATE_SIZE, scale * _CANDIDATE_STEP
    size *= 0.75 if len(grid.symbol(grid.size)) > 1 else 1
    x, y = centre(cell)
    return Label(
        (x + across * step, y + drop + down * step + size * DIGIT_HEIGHT / 2), grid.symbol(digit), size, "entry"
    )
