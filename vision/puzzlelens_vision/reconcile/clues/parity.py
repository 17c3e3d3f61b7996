"""Questions about the squares of even digits, and the hollow circles of odd ones. Discs are for `thermos.py`."""

from __future__ import annotations

from puzzlelens_solver.clues import constraint
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.contrast import contrasted
from puzzlelens_vision.reconcile.digits import cells_with
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Question, whether

FEWEST = 2  # squares; one alone is an app's cursor
MOST, MOST_EMPTY = 0.55, 0.8  # shares of all the cells, and of the empty ones


def square_questions(evidence: Evidence) -> list[Question]:
    squares = contrasted(evidence.odds("square"))
    count = sum(odds > 0 for odds in squares.values())
    empty = [squares[cell] for cell in cells_with(evidence, EMPTY)]
    # So many cells cannot all be even. The squares are an app's tiles, or a form's fields.
    if count < FEWEST or count > MOST * len(squares) or sum(odds > 0 for odds in empty) > MOST_EMPTY * len(empty) > 0:
        return []
    return [whether(constraint("even", [cell]), odds) for cell, odds in squares.items() if odds > -PLAUSIBLE / 2]


def circle_questions(evidence: Evidence) -> list[Question]:
    """Where a cell plainly has a disc, whether that is hollow changes nothing."""
    circles, discs = contrasted(evidence.odds("circle")), evidence.odds("disc")
    return [
        whether(constraint("odd", [cell]), odds)
        for cell, odds in circles.items()
        if odds > -PLAUSIBLE / 2 and discs[cell] < max(odds, 0)
    ]
