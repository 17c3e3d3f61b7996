"""The large digits in cells: givens, a player's entries, or a printed answer."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable

import numpy as np

from puzzlelens_solver.model import Cell, Digits
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Given, Question
from puzzlelens_vision.sight.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.sight.evidence import Evidence
from puzzlelens_vision.sight.typeface import ink_in

LIKELY = math.log(0.5)
NOT_A_DIGIT_OF_THE_GRID = 4.0  # the cost past which the digit is surely larger than the grid allows
OTHER_INK = 0.28  # the distance between two inks' hues, as shares of their depth, that no lighting explains


def cells_with(evidence: Evidence, fill: int) -> list[Cell]:
    return [cell for cell in evidence.cells if evidence.fills[cell.row, cell.column, fill] > LIKELY]


def digit_costs(evidence: Evidence, cell: Cell) -> list[float]:
    """The cost of there being no printed digit in the cell, then of each digit that the grid allows."""
    fills, digits = evidence.fills[cell.row, cell.column], evidence.digits[cell.row, cell.column]
    chances = np.array([np.logaddexp(fills[EMPTY], fills[HANDWRITTEN]), *(fills[PRINTED] + digits)])
    return [float(cost) for cost in (chances.max() - chances)[: evidence.size + 1]]


def given_questions(evidence: Evidence, cells: Iterable[Cell]) -> list[Question]:
    questions = []
    for cell in cells:
        if evidence.fills[cell.row, cell.column, PRINTED] < -PLAUSIBLE:
            continue
        costs = digit_costs(evidence, cell)
        flaws: tuple[Doubt, ...] = ()
        if min(costs) > NOT_A_DIGIT_OF_THE_GRID:
            flaws = (Doubt((cell,), f"The digit in {cell} is too large for a {evidence.size}×{evidence.size} grid."),)
        clues = [frozenset(), *(frozenset([Given(cell, digit)]) for digit in range(1, evidence.size + 1))]
        questions.append(Question.of(Answer(clue, cost, flaws) for clue, cost in zip(clues, costs, strict=True)))
    return questions


def entries(evidence: Evidence, taken: Collection[Cell]) -> Digits:
    """The digits in the cells that no clue has taken."""
    empty = set(cells_with(evidence, EMPTY))
    return Digits(
        {
            cell: int(evidence.digits[cell.row, cell.column, : evidence.size].argmax()) + 1
            for cell in evidence.cells
            if cell not in taken and cell not in empty
        }
    )


def in_second_ink(evidence: Evidence, printed: list[Cell]) -> set[Cell]:
    """The printed digits in a colour, where the others are black: what a player typed in an app, or a key's answers."""
    if len(printed) < 2:
        return set()
    depths = np.array([ink_in(evidence.tile, (cell.row, cell.column)).reshape(-1, 3) for cell in printed])
    weights = depths.mean(axis=2, keepdims=True) ** 3  # the cores of the strokes
    inks = (depths * weights).sum(axis=1)
    colourfulness = np.ptp(inks, axis=1) / np.maximum(inks.max(axis=1), 1)
    ranked = np.sort(colourfulness)
    gap = int(np.diff(ranked).argmax())
    if ranked[gap + 1] - ranked[gap] < OTHER_INK:
        return set()
    return {cell for cell, share in zip(printed, colourfulness, strict=True) if share > ranked[gap]}
