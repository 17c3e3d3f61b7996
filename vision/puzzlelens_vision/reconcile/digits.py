"""The large digits in cells: givens, a player's entries, or a printed answer."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from itertools import compress

import numpy as np

from puzzlelens_solver.model import Cell, Digits, Puzzle, Solution
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.cover import covered
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.typeface import ink_in
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Given, Question

LIKELY = math.log(0.5)
NOT_A_DIGIT_OF_THE_GRID = 4.0  # the cost past which the digit is surely larger than the grid allows
BENEFIT_OF_THE_DOUBT = 3.0  # log odds; players are mostly right, but a plain mistake must stay one
COINCIDENCE = 1.5  # a smudge seldom looks like the very digit that the solution has in its cell
BLACK = 0.3  # the most that an ink's depth may differ between colours, as a share, for it to be black
OTHER_INK = 0.4  # the distance between two inks' hues, as shares of their depth, that no lighting explains


def cells_with(evidence: Evidence, fill: int) -> list[Cell]:
    return list(compress(evidence.cells, (evidence.fills[..., fill] > LIKELY).flat))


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
        givens = [
            Answer(frozenset([Given(cell, digit)]), cost, flaws)
            for digit, cost in enumerate(costs)
            if digit and cost <= min(costs) + PLAUSIBLE
        ]
        questions.append(Question.of([Answer(frozenset(), costs[0] + COINCIDENCE, flaws, COINCIDENCE), *givens]))
    return questions


def hidden_cells(evidence: Evidence, puzzle: Puzzle) -> list[Doubt]:
    """Doubts about the cells that seem empty, but in which a given could not have been seen."""
    hidden, in_use = (
        covered(evidence.tile),
        {*puzzle.givens, *(cell for arrow in puzzle.arrows for cell in arrow.cells)},
    )
    unseen = [cell for cell in evidence.cells if hidden[cell.row, cell.column] and cell not in in_use]
    return [Doubt((cell,), f"Something hides {cell}.") for cell in unseen]


def entries(evidence: Evidence, taken: Collection[Cell], solution: Solution | None) -> Digits:
    """The digits in the cells that no clue has taken. A scrawl that may be the right digit is read as that."""
    chances = evidence.digits[..., : evidence.size]
    if solution:
        chances = chances + BENEFIT_OF_THE_DOUBT * np.eye(evidence.size)[np.array(solution) - 1]
    unwritten = {*taken, *cells_with(evidence, EMPTY)}
    return Digits(
        {cell: int(chances[cell.row, cell.column].argmax()) + 1 for cell in evidence.cells if cell not in unwritten}
    )


def in_second_ink(evidence: Evidence, printed: list[Cell]) -> list[Cell]:
    """The printed digits in a colour, where the others are black: what a player typed in an app."""
    is_clean = np.array([evidence.is_clean[cell.row, cell.column] for cell in printed], bool)
    if is_clean.sum() < 2:
        return []
    depths = np.array([ink_in(evidence.tile, (cell.row, cell.column)).reshape(-1, 3) for cell in printed])
    depths = np.maximum(depths - np.sort(depths, axis=1)[:, depths.shape[1] // 3, None], 0)  # less the cell's shade
    inks = (depths * depths.mean(axis=2, keepdims=True) ** 3).sum(axis=1)  # the cores of the strokes
    colourfulness = np.ptp(inks, axis=1) / np.maximum(inks.max(axis=1), 1)
    # An arrow lends its colour to a digit, so only clean cells can show that there are two inks.
    ranked = np.sort(colourfulness[is_clean])
    gap = int(np.diff(ranked).argmax())
    if ranked[gap + 1] - ranked[gap] < OTHER_INK or ranked[gap] > BLACK:
        return []
    return [cell for cell, share in zip(printed, colourfulness, strict=True) if share > ranked[gap : gap + 2].mean()]
