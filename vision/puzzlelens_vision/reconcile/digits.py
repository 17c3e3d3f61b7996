"""Questions about the large digits in cells. Which of them are a player's is for `givens` to say."""

from __future__ import annotations

import math
from itertools import compress

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.lettered import foreign_symbols
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Given, Question

LIKELY = math.log(0.5)
NOT_A_DIGIT_OF_THE_GRID = 4.0  # the cost past which the digit is surely larger than the grid allows
COINCIDENCE = 1.5  # a smudge seldom looks like the very digit that the solution has in its cell


def cells_with(evidence: Evidence, fill: int) -> list[Cell]:
    return list(compress(evidence.cells, (evidence.fills[..., fill] > LIKELY).flat))


def filled_cells(evidence: Evidence) -> list[Cell]:
    """Those with a large digit, printed or written."""
    return list(compress(evidence.cells, (evidence.fills[..., EMPTY] <= LIKELY).flat))


def print_odds(evidence: Evidence) -> dict[Cell, float]:
    """The log odds that each cell's digit, if it has one, is print and not handwriting."""
    return evidence.by_cell(evidence.fills[..., PRINTED] - evidence.fills[..., HANDWRITTEN])


def digit_costs(evidence: Evidence, cell: Cell) -> list[float]:
    """The cost of each digit of the grid being printed in the cell, against the likeliest reading."""
    fill = evidence.fills[cell.row, cell.column]
    chances = fill[PRINTED] + evidence.digits[cell.row, cell.column]
    return [*(max(np.logaddexp(fill[EMPTY], fill[HANDWRITTEN]), chances.max()) - chances[: evidence.size]).tolist()]


def given_question(evidence: Evidence, cell: Cell, odds: float, size: int) -> Question | None:
    """`odds` are the log odds that a digit there is a given. None where the cell surely has no given."""
    if odds > 0 and (stranger := foreign_symbols(evidence).get(cell)):
        return Question.settled(Answer(frozenset(), 0, (misprint(cell, stranger),)))
    empty, *inks = evidence.fills[cell.row, cell.column].tolist()
    ink = _either(*inks)
    given, entry = ink - _either(0, -odds), ink - _either(0, odds)
    if given < -PLAUSIBLE:
        return None
    chances = [_either(empty, entry), *(given + evidence.digits[cell.row, cell.column]).tolist()]
    nothing, *costs = (max(chances) - chance for chance in chances[: size + 1])
    flaws: tuple[Doubt, ...] = ()
    if (least := min(nothing, *costs)) > NOT_A_DIGIT_OF_THE_GRID:
        flaws = (misprint(cell, str(evidence.digits[cell.row, cell.column].argmax() + 1)),)
    givens = [
        Answer(frozenset([Given(cell, digit)]), cost, flaws)
        for digit, cost in enumerate(costs, 1)
        if cost <= least + PLAUSIBLE
    ]
    # An entry or a note, though, is meant to look like the solution's digit.
    entries = (cell,) if entry > empty else ()
    oddity = 0 if entries or evidence.inside("notes")[cell.row, cell.column, 0] > 0 else COINCIDENCE
    return Question.of([Answer(frozenset(), nothing + oddity, flaws, oddity, entries), *givens])


def misprint(cell: Cell, symbol: str) -> Doubt:
    return Doubt((cell,), f"{cell} holds {symbol}, which is not a digit of this grid.", "misprint")


def _either(one: float, other: float) -> float:
    """The log of the sum of two probabilities, from their logs."""
    return max(one, other) + math.log1p(math.exp(-abs(one - other)))
