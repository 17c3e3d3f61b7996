"""A hint on the photo. Reasons are green and ringed, removals red and struck out, so colour is never the only sign."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping

import numpy as np

from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_solver.shapes import Label
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.overlay.answers import digit_place, draw_digit, frame_cells
from puzzlelens_vision.overlay.canvas import Canvas, capsule, square

_MARK_DEPTH = 0.36  # The top of a Calcudoku's cell, in cells, that is left to the cage's mark.
_INSET = 0.05


def draw_hint(
    canvas: Canvas,
    puzzle: Puzzle,
    candidates: Mapping[Cell, Collection[int]],
    step: Step,
    marked: Collection[Cell] = (),
) -> None:
    """`candidates` are those of the open cells, before the step.

    The player's own notes in `marked` cells are left to stand, or are covered where the step has something to show.
    """
    palette = canvas.palette
    placed = {candidate.cell: candidate.digit for candidate in step.place}
    reasons = {(candidate.cell, candidate.digit) for candidate in step.because}
    removals = {(candidate.cell, candidate.digit) for candidate in step.remove}
    involved = {*placed, *(cell for cell, _ in reasons | removals)}
    depths = _depths_of_marks(puzzle)
    for cell, digits in candidates.items():
        depth = depths.get(cell, _INSET)
        if cell in marked and cell in involved:
            corner = np.array([cell.column, cell.row])
            sides = np.array([(_INSET, depth), (1 - _INSET, depth), (1 - _INSET, 1 - _INSET), (_INSET, 1 - _INSET)])
            canvas.fill(corner + sides, palette.paper)
        for digit in () if cell in placed or (cell in marked and cell not in involved) else digits:
            centre, radius = _slot(puzzle, depth, cell, digit)
            if (cell, digit) in removals:
                box = square(centre, 0.9 * radius)
                canvas.fill(box, palette.paper, 0.85)
                canvas.stroke(box, 0.16 * radius, palette.wrong, closed=True)
                canvas.text(str(digit), centre, 1.25 * radius, palette.wrong, halo=False)
                canvas.stroke(box[1::2], 0.14 * radius, palette.wrong)
            elif (cell, digit) in reasons:
                canvas.fill(capsule(centre, centre, radius), palette.reason)
                canvas.text(str(digit), centre, 1.25 * radius, palette.on_colour, halo=False)
            else:
                canvas.text(str(digit), centre, 1.1 * radius, palette.faint)
    frame_cells(canvas, placed, palette.answer)
    for cell in sorted({cell for cell, _ in reasons if cell in placed or cell not in candidates}):
        centre, height = digit_place(puzzle, cell)
        canvas.stroke(capsule(centre, centre, 0.72 * height), 0.05, palette.reason, closed=True)
    for cell, digit in placed.items():
        draw_digit(canvas, puzzle, cell, digit, palette.answer)


def _depths_of_marks(puzzle: Puzzle) -> dict[Cell, float]:
    """How much of the top of a cell is left to the number that a clue prints in its corner."""
    if puzzle.cages:
        return dict.fromkeys(puzzle.cells, _MARK_DEPTH)
    labels = [shape for shape in puzzle.shapes()[1] if isinstance(shape, Label) and not shape.is_centred]
    return {Cell.at(int(y), int(x)): y % 1 + _INSET for x, y in (label.at for label in labels)}


def _slot(puzzle: Puzzle, top: float, cell: Cell, digit: int) -> tuple[Floats, float]:
    """The centre and radius of a candidate's own place in its cell."""
    columns = max(2, math.ceil(puzzle.size / 2)) if puzzle.cages else math.ceil(math.sqrt(puzzle.size))
    pitch = np.array([(1 - 2 * _INSET) / columns, (1 - _INSET - top) / math.ceil(puzzle.size / columns)])
    row, column = divmod(digit - 1, columns)
    centre = (cell.column + _INSET, cell.row + top) + pitch * (column + 0.5, row + 0.5)
    return centre, min(0.17, 0.48 * float(pitch.min()))
