"""Questions about the squares of even digits, and the circles of odd ones in a grid that has no lines."""

from __future__ import annotations

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Grid
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.shapes import Shapes, odds_from_afar, read_shapes
from puzzlelens_vision.reconcile.digits import cells_with, filled_cells
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Question, whether

FEWEST = 2  # squares; one alone is an app's cursor
MAX_SHARE, MAX_SHARE_OF_EMPTY = 0.55, 0.8  # shares of all the cells, and of the empty ones
UNDER_DIGITS = 0.7  # the share of the shapes that hold a digit, where they are plates


def square_questions(evidence: Evidence, grid: Grid) -> list[Question]:
    from_afar = evidence.by_cell(Shapes.of(odds_from_afar(evidence)).squares)
    squares = {cell: odds for cell, odds in from_afar.items() if cell in grid}
    count = sum(odds > 0 for odds in squares.values())
    empty = [squares[cell] for cell in cells_with(evidence, EMPTY) if cell in grid]
    # So many cells cannot all be even. The squares are an app's tiles, or a form's fields.
    if (
        count < FEWEST
        or count > MAX_SHARE * len(squares)
        or sum(odds > 0 for odds in empty) > MAX_SHARE_OF_EMPTY * len(empty) > 0
    ):
        return []
    if are_plates(evidence, "square"):
        return []
    return [
        whether(constraint("even", [cell]), odds)
        for cell, odds in evidence.by_cell(read_shapes(evidence).squares).items()
        if cell in grid and odds > -PLAUSIBLE / 2
    ]


def circle_questions(evidence: Evidence) -> list[Question]:
    """Hollow or filled. A disc at the end of a tube is a bulb, and is left to `thermos.py`."""
    on_lines = evidence.by_cell(evidence.is_on_a_line)
    circles, discs = evidence.odds("circle"), evidence.odds("disc")
    return [
        whether(constraint("odd", [cell]), odds)
        for cell, odds in evidence.by_cell(read_shapes(evidence).circles).items()
        if odds > -PLAUSIBLE / 2 and not (on_lines[cell] and discs[cell] > circles[cell])
    ]


def are_plates(evidence: Evidence, shape: str) -> bool:
    """Whether the discs or squares are decoration: they lie under digits, and under even and odd ones alike."""
    shaped = [cell for cell, odds in evidence.odds(shape).items() if odds > 0]
    digits = evidence.by_cell(evidence.digits.argmax(axis=-1))
    held = [int(digits[cell]) % 2 for cell in set(shaped).intersection(filled_cells(evidence))]
    return len(held) > UNDER_DIGITS * len(shaped) and min(held.count(0), held.count(1)) >= evidence.digit_count / 2
