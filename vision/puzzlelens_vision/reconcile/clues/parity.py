"""Questions about the squares of even digits, and the hollow circles of odd ones. Discs are for `thermos.py`."""

from __future__ import annotations

from puzzlelens_solver.clues import constraint
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Question, whether

FEWEST = 2  # squares; one alone is an app's cursor
TILED = 0.55  # of the cells; so many cannot all be even, and the squares are an app's tiles


def square_questions(evidence: Evidence) -> list[Question]:
    squares = evidence.odds("square")
    if not FEWEST <= sum(odds > 0 for odds in squares.values()) <= TILED * len(squares):
        return []
    return [whether(constraint("even", [cell]), odds) for cell, odds in squares.items() if odds > -PLAUSIBLE / 2]


def circle_questions(evidence: Evidence) -> list[Question]:
    circles = evidence.odds("circle")
    return [whether(constraint("odd", [cell]), odds) for cell, odds in circles.items() if odds > -PLAUSIBLE / 2]
