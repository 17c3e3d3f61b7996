"""The answer on the photo, with what a person should look at."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.outcome import Status
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.overlay.canvas import Canvas, centre_of, square
from puzzlelens_vision.overlay.palette import Colour

_HEADLINES: dict[Status, str] = {
    "review": "Check the marked cells",
    "no-solution": "No solution",
    "many-solutions": "One of several solutions",
    "unsupported": "Not supported",
    "timeout": "Out of time",
}


def draw_answer(
    canvas: Canvas,
    puzzle: Puzzle,
    solution: Solution,
    entries: Mapping[Cell, int],
    *,
    marked: Collection[Cell] = (),
    is_certain: bool = True,
) -> None:
    """The digit of each open cell. A player's right digit is left to stand, and a wrong one is struck out.

    In `marked` cells, which hold notes or something unclear, the digit is small and nothing is struck out. Nor is
    anything unless the solution `is_certain`.
    """
    lone = {cage.cells[0] for cage in puzzle.cages if len(cage.cells) == 1}
    for cell in puzzle.cells:
        digit = solution[cell.row][cell.column]
        # Some publishers print a one-cell cage's number large, where its answer would go.
        if cell in puzzle.givens or (cell in lone and cell not in entries and canvas.is_inked(cell)):
            continue
        if cell in marked:
            canvas.tag(str(digit), canvas.clearest_place(cell), 0.2, canvas.palette.answer)
        elif cell not in entries:
            draw_digit(canvas, puzzle, cell, digit, canvas.palette.answer)
        elif entries[cell] != digit:
            if is_certain:
                cross_out(canvas, cell)
            canvas.tag(str(digit), centre_of(cell) + 0.27, 0.26, canvas.palette.answer)


def draw_digit(canvas: Canvas, puzzle: Puzzle, cell: Cell, digit: int, colour: Colour) -> None:
    canvas.text(str(digit), *digit_place(puzzle, cell), colour)


def digit_place(puzzle: Puzzle, cell: Cell) -> tuple[Floats, float]:
    """The centre and height of a cell's digit. A cage's mark takes up to the top two fifths of a cell."""
    drop, height = (0.14, 0.42) if puzzle.cages else (0, 0.5)
    return np.add(centre_of(cell), (0, drop)), height


def draw_headline(canvas: Canvas, status: Status) -> None:
    """Above the grid, so that an overlay that is passed on by itself still says when it is no promise."""
    if status in _HEADLINES:
        draw_banner(canvas, _HEADLINES[status], canvas.palette.doubt)


def draw_banner(canvas: Canvas, text: str, colour: Colour) -> None:
    height = canvas.mesh.size / 36
    canvas.tag(text, (canvas.mesh.size / 2, -1.3 * height), height, colour)


def frame_cells(canvas: Canvas, cells: Iterable[Cell], colour: Colour) -> None:
    for cell in dict.fromkeys(cells):
        canvas.fill(square(centre_of(cell), 0.47), colour, 0.18)
        canvas.stroke(square(centre_of(cell), 0.47), 0.045, colour, closed=True)


def mark_unclear(canvas: Canvas, cells: Iterable[Cell]) -> None:
    """A thin frame, which leaves what is in the cell to be seen."""
    for cell in cells:
        canvas.stroke(square(centre_of(cell), 0.46), 0.025, canvas.palette.doubt, closed=True)


def cross_out(canvas: Canvas, cell: Cell) -> None:
    corners = square(centre_of(cell), 0.26)
    canvas.stroke(corners[::2], 0.05, canvas.palette.wrong)
    canvas.stroke(corners[1::2], 0.05, canvas.palette.wrong)
