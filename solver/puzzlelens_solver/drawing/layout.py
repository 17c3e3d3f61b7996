"""How a puzzle looks in print: the grid and its digits, around the clues' own shapes. SVG and PDF both paint this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from puzzlelens_solver.formats import instructions, setter
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.shapes import DIGIT_HEIGHT, DIGIT_SIZE, WALL_WIDTH, Label, Patch, Role, Shape, Stroke, centre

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

_LIGHT, _FRAME = 0.014, 0.075  # widths of lines
_LOW_DIGIT_SIZE, _LOW_DIGIT_DROP = 0.5, 0.08
_CANDIDATE_SIZE, _CANDIDATE_STEP = 0.22, 0.24


def shapes(
    puzzle: Puzzle,
    solution: Solution | None = None,
    entries: Mapping[Cell, int] | None = None,
    highlight: Iterable[Cell] = (),
    candidates: Mapping[Cell, Iterable[int]] | None = None,
    answer_role: Role = "answer",
) -> list[Shape]:
    """In the order of painting. A solution takes the place of the player's entries and candidates."""
    under, over = puzzle.shapes()
    marked = {Cell(cell) for cell in highlight} & set(puzzle.cells)
    answer = {cell: solution[cell.row][cell.column] for cell in puzzle.cells} if solution else entries or {}
    played: Role = answer_role if solution else "entry"
    digits = {Cell(cell): (digit, played) for cell, digit in answer.items()}
    digits |= {cell: (digit, "ink") for cell, digit in puzzle.givens.items()}
    # Where cells have marks in their corners, digits are smaller and sit lower.
    are_low = any(isinstance(shape, Label) and not shape.is_centred for shape in over)
    return [
        Patch((0, 0), puzzle.size, "paper"),
        *(shape for shape in under if shape.role == "tint"),
        *(Patch((cell.column, cell.row), 1, "highlight") for cell in sorted(marked)),
        *(shape for shape in under if shape.role != "tint"),
        *_lines(puzzle),
        *over,
        *(_digit(cell, digit, role, are_low) for cell, (digit, role) in digits.items()),
        *(
            _candidate(Cell(cell), digit, are_low)
            for cell, noted in (candidates or {}).items()
            if cell not in digits
            for digit in noted
        ),
    ]


def own_rules(record: Record) -> str:
    """What must stand by this very grid, as its drawing does not show it: the setter's rules, or the written ones."""
    return setter.rules_for(record) if record.rule_text else instructions.written_rules(record.puzzle)


def _lines(puzzle: Puzzle) -> Iterator[Stroke]:
    size = puzzle.size
    height, width = puzzle.box or (size, size)
    for line in range(1, size):
        yield Stroke(((line, 0), (line, size)), _LIGHT, "grid")
        yield Stroke(((0, line), (size, line)), _LIGHT, "grid")
    yield from (Stroke(((line, 0), (line, size)), WALL_WIDTH, "wall") for line in range(width, size, width))
    yield from (Stroke(((0, line), (size, line)), WALL_WIDTH, "wall") for line in range(height, size, height))
    yield Stroke(((0, 0), (size, 0), (size, size), (0, size), (0, 0)), _FRAME, "wall")


def _digit(cell: Cell, digit: int, role: Role, is_low: bool) -> Label:
    size, drop = (_LOW_DIGIT_SIZE, _LOW_DIGIT_DROP) if is_low else (DIGIT_SIZE, 0.0)
    x, y = centre(cell)
    return Label((x, y + drop + size * DIGIT_HEIGHT / 2), str(digit), size, role)


def _candidate(cell: Cell, digit: int, is_low: bool) -> Label:
    """Each digit has its place, as on a telephone's keypad."""
    row, column = divmod(digit - 1, 3)
    scale, drop = (0.75, _LOW_DIGIT_DROP) if is_low else (1.0, 0.0)
    size, step = scale * _CANDIDATE_SIZE, scale * _CANDIDATE_STEP
    x, y = centre(cell)
    return Label(
        (x + (column - 1) * step, y + drop + (row - 1) * step + size * DIGIT_HEIGHT / 2), str(digit), size, "entry"
    )
