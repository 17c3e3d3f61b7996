"""Questions about a Calcudoku: which cells form a cage, and what does its mark say?"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import cast

from puzzlelens_solver.exact.search import cage_is_possible
from puzzlelens_solver.model import Cage, Cell, Op
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.groups import Cells
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.marks import Mark, Ranked
from puzzlelens_vision.reconcile.clues.operators import compared
from puzzlelens_vision.reconcile.digits import digit_costs
from puzzlelens_vision.reconcile.layouts import best_shift, layout_questions, likeliest_cages
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Question, cost_of

# What it costs to be unusual.
MARK_ELSEWHERE = 4.0  # not in the cage's first cell
LONG_DIFFERENCE = 4.0  # − or ÷ on more than two cells
ODD_OPERATOR = 5.0  # missing where the other marks have one, or the reverse
OPERATOR_ON_ONE_CELL = 2.0
NO_MARK = 9.0

ILLEGIBLE = 2.5  # the cost, against certainty, of a best reading that is only a guess
CLEAR_ENOUGH = 0.5  # the chance that a best reading needs, for an odd or impossible mark to be believed
MAY_BE_PRINTED = 3.0  # the cost, against the best reading, within which an impossible one is kept
WRAP = 0.4  # cells from a mark down to its second line
MAX_CHECKED = 6  # cells; a larger cage can make most marks, and telling which takes long
HABIT = 3  # so many clear cases make an oddity the publisher's habit


def cage_questions(evidence: Evidence, borders: Mapping[CellPair, float]) -> list[Question]:
    """`borders` are the log odds that each inner edge parts two cages."""
    marked = evidence.odds("mark")
    if len(suspect := _suspect(borders, marked)) > evidence.size:
        # Borders in an odd style all look doubtful alike. The marks show where the line between the two kinds lies.
        shift = best_shift(borders, lambda shifted: len(_suspect(shifted, marked)))
        borders = {edge: odds + shift for edge, odds in borders.items()}
        suspect = _suspect(borders, marked)
    return list(layout_questions(borders, suspect, _Marks(evidence, likeliest_cages(borders), suspect)))


def may_be_made(cage: Cage, size: int) -> bool:
    return len(cage.cells) > MAX_CHECKED or cage_is_possible(cage, size)


def _suspect(borders: Mapping[CellPair, float], marked: Mapping[Cell, float]) -> set[Cell]:
    """A cage without its one mark shows that a border near it is wrong, however sure that border looked."""
    cages = likeliest_cages(borders)
    return {cell for cage in cages if [cell for cell in cage if marked[cell] > 0] != [cage[0]] for cell in cage}


class _Marks:
    """The readings of a grid's marks, weighed by what is usual on this grid."""

    def __init__(self, evidence: Evidence, likeliest: list[Cells], suspect: set[Cell]) -> None:
        self.evidence, self.marked = evidence, evidence.odds("mark")
        firsts = {cage[0] for cage in likeliest}
        # A mark in a sound cage's other cells would be out of place, or need a border to be wrong too.
        floors = {cell: -PLAUSIBLE + MARK_ELSEWHERE * (cell not in suspect) for cell in evidence.cells}
        self.readings = evidence.read_marks(
            [cell for cell, odds in self.marked.items() if odds > floors[cell] or cell in firsts]
        )
        tops = {cage: next(iter(self.readings[cage[0]]), Mark(None, "")) for cage in likeliest if len(cage) > 1}
        self.shows_operators = 2 * sum(bool(mark.op) for mark in tops.values()) >= len(tops)
        self.has_long_differences = sum(len(cage) > 2 and mark.op in ("-", "/") for cage, mark in tops.items()) >= HABIT
        if self.shows_operators:
            self._add_wrapped_operators([cage[0] for cage, mark in tops.items() if mark.target and not mark.op])
            self.readings |= compared(self.readings, {cage[0]: self._operator(cage) for cage in tops})
        self._known: dict[Cells, list[Answer]] = {}

    def answers(self, cage: Cells) -> list[Answer]:
        if cage not in self._known:
            self._known[cage] = self._answers(cage)
        return self._known[cage]

    def floor(self, cage: Cells) -> float:
        *others, surest = sorted(self.marked[cell] for cell in cage)
        return sum(cost_of(False, odds) for odds in others) + bool(others) * min(cost_of(True, surest), NO_MARK)

    def _add_wrapped_operators(self, bare: list[Cell]) -> None:
        """A word processor moves the operator of a long mark to a second line."""
        for cell, below in self.evidence.read_marks(bare, lowered=WRAP).items():
            operators = {mark.op: chance for mark, chance in below.items() if mark.target is None and mark.op}
            if sum(operators.values()) > 0.5:
                numbers = {mark.target: chance for mark, chance in self.readings[cell].items() if not mark.op}
                self.readings[cell] = {
                    Mark(target, op): one * other for target, one in numbers.items() for op, other in operators.items()
                }

    def _operator(self, cage: Cells) -> str:
        """That of the likeliest reading which the cage can make, if there is a choice."""
        marks = [mark for mark in self.readings[cage[0]] if mark.target and mark.op]
        if len({mark.op for mark in marks}) > 1:
            clues = (Cage(cage, cast("Op", mark.op), mark.target or 0) for mark in marks)
            return next((clue.op for clue in clues if may_be_made(clue, self.evidence.size)), "")
        return marks[0].op if marks else ""

    def _answers(self, cage: Cells) -> list[Answer]:
        """The ways to read a cage's mark, cheapest first."""
        unmarked = sum(cost_of(False, self.marked[cell]) for cell in cage)
        flaw = Doubt(cage, f"No mark could be read in the cage at {cage[0]}.", "illegible-clue")
        answers = [Answer(frozenset(), unmarked + NO_MARK, (flaw,))]
        for cell in cage:
            if cell in self.readings:
                placing = unmarked - cost_of(False, self.marked[cell]) + cost_of(True, self.marked[cell])
                answers += self._readings_at(cell, cage, placing)
        if len(cage) == 1:  # some publishers print a one-cell cage as a large digit
            costs = digit_costs(self.evidence, cage[0])
            answers += [
                Answer(frozenset([Cage(cage, "=", digit)]), unmarked + cost)
                for digit, cost in enumerate(costs, 1)
                if cost < PLAUSIBLE
            ]
        return sorted(answers, key=lambda answer: answer.cost)

    def _readings_at(self, cell: Cell, cage: Cells, placing: float) -> Iterable[Answer]:
        readings: Ranked = {mark: chance for mark, chance in self.readings[cell].items() if mark.target is not None}
        if len(cage) == 1 and (stroke := self.readings[cell].get(Mark(None, "/"))):  # a slanted 1
            readings[Mark(1, "")] = readings.get(Mark(1, ""), 0) + stroke
        best = max(readings.values(), default=1)
        flaws = [
            Doubt((other,), f"{other} has a second mark in the cage at {cage[0]}.", "illegible-clue")
            for other in cage
            if other != cell and self.marked[other] > ILLEGIBLE
        ]
        illegible = Doubt((cell,), f"The mark in {cell} is illegible.", "illegible-clue")
        least = math.inf
        for mark, chance in readings.items():
            cost, clue = math.log(best / chance), Cage(cage, cast("Op", mark.op or "?"), mark.target or 0)
            oddity = self._oddity(mark, cage) + MARK_ELSEWHERE * (cell != cage[0])
            # A likely reading stays even if it is impossible, since it may be a misprint.
            if cost <= MAY_BE_PRINTED or (cost + oddity <= least + PLAUSIBLE and may_be_made(clue, self.evidence.size)):
                least = min(least, cost + oddity)
                is_guess = -math.log(best) > ILLEGIBLE or (
                    best < CLEAR_ENOUGH and (oddity >= ODD_OPERATOR or not may_be_made(clue, self.evidence.size))
                )
                yield Answer(frozenset([clue]), placing + cost + oddity, (*flaws, *[illegible] * is_guess), oddity)

    def _oddity(self, mark: Mark, cage: Cells) -> float:
        if len(cage) == 1:
            return OPERATOR_ON_ONE_CELL * bool(mark.op)
        is_long = len(cage) > 2 and mark.op in ("-", "/") and not self.has_long_differences
        return ODD_OPERATOR * (bool(mark.op) != self.shows_operators) + LONG_DIFFERENCE * is_long
