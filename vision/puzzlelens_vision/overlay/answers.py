"""The answer on the photo, with what a person should look at."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_solver.outcome import Status
from puzzlelens_vision.arrays import Colour, Floats
from puzzlelens_vision.overlay.canvas import Canvas, centre_of, square

_HEADLINES: dict[Status, str] = {
    "review": "Check the marked cells",
    "no-solution": "No solution",
    "many-solutions": "Several solutions: the marked cells are open",
    "unsupported": "Not supported",
    "timeout": "Out of time",
}


def draw_answer(
    canvas: Canvas,
    puzzle: Puzzle,
    answer: Mapping[Cell, int],
    entries: Mapping[Cell, int],
    *,
    marked: Collection[Cell] = (),
    is_certain: bool = True,
) -> None:
    """The answer's digits. A player's right digit is left to stand, and a wrong one is struck out.

    In `marked` cells, which hold notes or something unclear, the digit is small and nothing is struck out. Nor is
    anything unless the answer `is_certain`.
    """
    lone = {cage.cells[0] for cage in puzzle.cages if len(cage.cells) == 1}
    for cell, digit in answer.items():
        # Some publishers print a one-cell cage's number large, where its answer would go.
        if cell in puzzle.givens or (cell in lone and cell not in entries and canvas.is_inked(cell)):
            continue
        if cell in marked:
            canvas.tag(puzzle.grid.symbol(digit), canvas.clearest_place(cell), 0.2, canvas.palette.answer)
        elif cell not in entries:
            draw_digit(canvas, puzzle, cell, digit, canvas.palette.answer)
        elif entries[cell] != digit:
            if is_certain:
                cross_out(canvas, cell)
            canvas.tag(
                puzzle.grid.symbol(digit),
                canvas.within(cell, (0.77, 0.77)),
                0.26 * canvas.cell_side,
                canvas.palette.answer,
            )


def draw_digit(canvas: Canvas, puzzle: Puzzle, cell: Cell, digit: int, colour: Colour) -> None:
    canvas.text(puzzle.grid.symbol(digit), *digit_place(canvas, puzzle, cell), colour)


def digit_place(canvas: Canvas, puzzle: Puzzle, cell: Cell) -> tuple[Floats, float]:
    """The centre and height of a cell's digit. A cage's mark takes up to the top two fifths of a cell."""
    drop, height = (0.14, 0.42) if puzzle.cages else (0, 0.5 if len(puzzle.grid.symbol(puzzle.size)) == 1 else 0.42)
    return canvas.within(cell, (0.5, 0.5 + drop)), height * canvas.cell_side


def draw_headline(canvas: Canvas, status: Status, margin: int = 0) -> None:
    """Above the grid, so that an overlay that is passed on by itself still says when it is no promise."""
    if status in _HEADLINES:
        draw_banner(canvas, _HEADLINES[status], canvas.palette.doubt, margin)


def draw_banner(canvas: Canvas, text: str, colour: Colour, margin: int = 0) -> None:
    """`margin` is the rows of outside clues above the grid."""
    _, columns = canvas.mesh.shape
    height = columns / 36
    canvas.tag(text, (columns / 2, -margin - 1.3 * height), height, colour)


def frame_cells(canvas: Canvas, cells: Iterable[Cell], colour: Colour) -> None:
    for cell in dict.fromkeys(cells):
        canvas.fill(square(centre_of(cell), 0.47 * canvas.cell_side), colour, 0.18)
        canvas.stroke(square(centre_of(cell), 0.47 * canvas.cell_side), 0.045, colour, closed=True)


def mark_unclear(canvas: Canvas, cells: Iterable[Cell]) -> None:
    """A thin frame, which leaves what is in the cell to be seen."""
    for cell in cells:
        canvas.stroke(square(centre_of(cell), 0.46 * canvas.cell_side), 0.025, canvas.palette.doubt, closed=True)


def cross_out(canvas: Canvas, cell: Cell) -> None:
    corners = square(centre_of(cell), 0.26 * canvas.cell_side)
    canvas.stroke(corners[::2], 0.05, canvas.palette.wrong)
    canvas.stroke(corners[1::2], 0.05, canvas.palette.wrong)
