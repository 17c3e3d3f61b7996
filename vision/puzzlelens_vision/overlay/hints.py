"""A step on the photo: where to look, and why. A reason is a green disc, and a removal a struck red square."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_solver.shapes import Label, outlines
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.overlay.answers import digit_place, draw_digit
from puzzlelens_vision.overlay.canvas import Canvas, capsule, centre_of, square

_MARK_DEPTH = 0.36  # The top of a Calcudoku's cell, in cells, that is left to the cage's mark.
_INSET, _CLEAR_OF_EDGE_MARKS = 0.05, 0.11
_SHADE_OPACITY, _PLACED_OPACITY = 0.3, 0.18
_OUTLINE_WIDTH = 0.05


def draw_hint(
    canvas: Canvas, puzzle: Puzzle, step: Step, notes: Mapping[Cell, Collection[int]], filled: Collection[Cell] = ()
) -> None:
    """The houses and clues that the step is about, and the candidates that it uses.

    The picture already has digits in the `filled` cells, and the player's `notes`. Notes are left to stand, but where
    the step has something to show they are covered and written again.
    """
    palette, depths = canvas.palette, _depths_of_marks(puzzle)
    placed = {candidate.cell: candidate.digit for candidate in step.place}
    reasons = {(candidate.cell, candidate.digit) for candidate in step.because}
    removals = {(candidate.cell, candidate.digit) for candidate in step.remove}
    involved = {candidate.cell for candidate in step.candidates}.difference(puzzle.givens, filled)
    for cell in involved.intersection(notes):
        top = depths.get(cell, _INSET)
        sides = np.array([(_INSET, top), (1 - _INSET, top), (1 - _INSET, 1 - _INSET), (_INSET, 1 - _INSET)])
        canvas.fill(canvas.within(cell, sides), palette.paper)
    _draw_subjects(canvas, puzzle, step)
    for cell in involved.difference(placed):
        digits = sorted({*notes.get(cell, ()), *(digit for where, digit in reasons | removals if where == cell)})
        for digit, (centre, radius) in _slots(canvas, puzzle, cell, digits, depths.get(cell)).items():
            symbol = puzzle.grid.symbol(digit)
            height = radius * (1.25 if len(symbol) == 1 else 1)
            if (cell, digit) in removals:
                box = square(centre, 0.9 * radius)
                canvas.fill(box, palette.paper, 0.85)
                canvas.stroke(box, 0.16 * radius, palette.wrong, closed=True)
                canvas.text(symbol, centre, height, palette.wrong, halo=False)
                canvas.stroke(box[1::2], 0.14 * radius, palette.wrong)
            elif (cell, digit) in reasons:
                canvas.fill(capsule(centre, centre, radius), palette.reason)
                canvas.text(symbol, centre, height, palette.on_colour, halo=False)
            else:
                canvas.text(symbol, centre, 0.9 * height, palette.faint)
    for cell in sorted({cell for cell, _ in reasons if cell not in involved}):
        centre, height = digit_place(canvas, puzzle, cell)
        canvas.stroke(capsule(centre, centre, 0.72 * height), 0.05, palette.reason, closed=True)
    for cell, digit in placed.items():
        canvas.fill(square(centre_of(cell), 0.5 * canvas.cell_side), palette.answer, _PLACED_OPACITY)
        draw_digit(canvas, puzzle, cell, digit, palette.answer)


def _draw_subjects(canvas: Canvas, puzzle: Puzzle, step: Step) -> None:
    """Houses are shaded and clues are outlined. A step that speaks of neither has its own cells shaded."""
    palette = canvas.palette
    shaded = {cell for house in step.houses for cell in house.cells} if step.houses or step.clues else {*step.about}
    for cell in shaded.difference(each.cell for each in step.place):
        canvas.fill(square(centre_of(cell), 0.5), palette.shade, _SHADE_OPACITY)
    # Marks on edges share one outline, since each one's own would run through its neighbours.
    on_edges = {clue.name() for clue in puzzle.clues if clue.geometry == "edge"}
    joined = [cell for subject in step.clues if subject.name in on_edges for cell in subject.cells]
    inset = 0 if _depths_of_marks(puzzle) else _OUTLINE_WIDTH / 2  # further in, it would run through the totals
    for cells in (joined, *(subject.cells for subject in step.clues if subject.name not in on_edges)):
        for loop in outlines(cells, inset):
            canvas.stroke(loop, _OUTLINE_WIDTH, palette.answer)
    names = {subject.name for subject in step.clues}
    for clue in puzzle.clues:
        if isinstance(clue, OutsideClue) and clue.name() in names:
            number = np.add(clue.place(puzzle)[::-1], 0.5)
            canvas.stroke(capsule(number, number, 0.45), _OUTLINE_WIDTH, palette.answer, closed=True)


def _depths_of_marks(puzzle: Puzzle) -> dict[Cell, float]:
    """How much of the top of a cell is left to the number that a clue prints in its corner."""
    if puzzle.cages:
        return dict.fromkeys(puzzle.cells, _MARK_DEPTH)
    labels = [shape for shape in puzzle.shapes()[1] if isinstance(shape, Label) and not shape.is_centred]
    return {Cell.at(int(y), int(x)): y % 1 + _INSET for x, y in (label.at for label in labels)}


def _slots(
    canvas: Canvas, puzzle: Puzzle, cell: Cell, digits: Sequence[int], mark_depth: float | None
) -> dict[int, tuple[Floats, float]]:
    """The centre and radius of each candidate. Each has its own place, but in a large grid they share out the cell."""
    is_large = puzzle.grid.width > 9
    places = list(digits if is_large else puzzle.grid.digits)
    is_low = puzzle.cages and not is_large
    columns = max(2, math.ceil(len(places) / 2)) if is_low else math.ceil(math.sqrt(len(places)))
    inset = _CLEAR_OF_EDGE_MARKS if any(clue.geometry == "edge" for clue in puzzle.clues) else _INSET
    top = mark_depth or inset
    pitch = np.array([(1 - 2 * inset) / columns, (1 - inset - top) / math.ceil(len(places) / columns)])
    radius = min(0.27 if is_large else 0.17, 0.48 * float(pitch.min())) * canvas.cell_side
    return {
        digit: (
            canvas.within(cell, (inset, top) + pitch * np.add(divmod(places.index(digit), columns)[::-1], 0.5)),
            radius,
        )
        for digit in digits
    }
