"""Questions about the large digits in cells. Which of them are a player's is for `givens` to say."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import compress

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Given, Question

LIKELY = math.log(0.5)
NOT_A_DIGIT_OF_THE_GRID = 4.0  # the cost past which the digit is surely larger than the grid allows
COINCIDENCE = 1.5  # a smudge seldom looks like the very digit that the solution has in its cell


def cells_with(evidence: Evidence, fill: int) -> list[Cell]:
    return list(compress(evidence.cells, (evidence.fills[..., fill] > LIKELY).flat))


def digit_costs(evidence: Evidence, cell: Cell, fills: Floats | None = None) -> list[float]:
    """The cost of there being no printed digit in the cell, then of each digit that the grid allows.

    `fills` stands in for the evidence's own, here and in `given_questions`.
    """
    fill = (evidence.fills if fills is None else fills)[cell.row, cell.column].tolist()
    digits = evidence.digits[cell.row, cell.column].tolist()
    chances = [float(np.logaddexp(fill[EMPTY], fill[HANDWRITTEN])), *(fill[PRINTED] + digit for digit in digits)]
    best = max(chances)
    return [best - chance for chance in chances[: evidence.size + 1]]


def may_be_printed(fills: Floats, cell: Cell) -> bool:
    return bool(fills[cell.row, cell.column, PRINTED] >= -PLAUSIBLE)


def given_questions(evidence: Evidence, cells: Iterable[Cell], fills: Floats | None = None) -> list[Question]:
    questions, fills = [], evidence.fills if fills is None else fills
    is_written_in = np.sum(fills[..., HANDWRITTEN] > LIKELY) > 1
    for cell in cells:
        if not may_be_printed(fills, cell):
            continue
        costs = digit_costs(evidence, cell, fills)
        flaws: tuple[Doubt, ...] = ()
        if (least := min(costs)) > NOT_A_DIGIT_OF_THE_GRID:
            flaws = (Doubt((cell,), f"The digit in {cell} is too large for a {evidence.size}×{evidence.size} grid."),)
        givens = [
            Answer(frozenset([Given(cell, digit)]), cost, flaws)
            for digit, cost in enumerate(costs)
            if digit and cost <= least + PLAUSIBLE
        ]
        # An entry, though, is meant to look like the solution's digit.
        oddity = 0 if is_written_in and fills[cell.row, cell.column, HANDWRITTEN] > LIKELY else COINCIDENCE
        questions.append(Question.of([Answer(frozenset(), costs[0] + oddity, flaws, oddity), *givens]))
    return questions
