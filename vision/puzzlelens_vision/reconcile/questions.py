"""The vocabulary of reconciling, and the costs at which an answer stops being believable."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from puzzlelens_solver.model import Cell, Clue, Puzzle
from puzzlelens_solver.outcome import Doubt

SURE_REPAIR = 3.5  # the dearest repair in a puzzle that is still called solved
DEAREST_REPAIR = 6.5  # past this, the print is clear and a contradiction is a misprint
RIVAL = 5.0  # another reading that solves, within this of the best, needs a person
PLAUSIBLE = SURE_REPAIR + RIVAL  # dearer answers can change no judgement, and are not kept
ALONE_OF_ITS_FAMILY = PLAUSIBLE  # the cost of a clue in a grid that plainly has no other like it
MOST_ANSWERS = 16


class Given(NamedTuple):
    cell: Cell
    digit: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)


Printed = Given | Clue


@dataclass(frozen=True)
class Answer:
    clues: frozenset[Printed]
    cost: float
    flaws: tuple[Doubt, ...] = ()  # print that this answer cannot account for
    oddity: float = 0  # the part of the cost that is for being unusual, and not for going against the pixels


@dataclass(frozen=True)
class Question:
    """What is printed in one part of the grid? `seen` is what the pixels alone would say."""

    answers: tuple[Answer, ...]  # cheapest first
    seen: Answer

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> Question:
        distinct: dict[frozenset[Printed], Answer] = {}
        for answer in sorted(answers, key=lambda answer: answer.cost):
            distinct.setdefault(answer.clues, answer)
        ranked = list(distinct.values())
        kept = tuple(answer for answer in ranked[:MOST_ANSWERS] if answer.cost <= ranked[0].cost + PLAUSIBLE)
        return cls(kept, min(ranked, key=lambda answer: answer.cost - answer.oddity))

    def extra(self, answer: Answer) -> float:
        """What the answer costs over the cheapest."""
        return answer.cost - self.answers[0].cost

    @property
    def margin(self) -> float:
        """What the runner-up costs over the cheapest."""
        return self.extra(self.answers[1]) if len(self.answers) > 1 else math.inf


def whether(clue: Clue, odds: float) -> Question:
    """The question whether one clue is printed, given its log odds."""
    return Question.of([Answer(frozenset([clue]), cost_of(True, odds)), Answer(frozenset(), cost_of(False, odds))])


def top_clues(questions: Iterable[Question]) -> list[Clue]:
    """The clues, other than givens, of the cheapest answers."""
    return [clue for question in questions for clue in question.answers[0].clues if not isinstance(clue, Given)]


def with_clues(blank: Puzzle, clues: Iterable[Printed]) -> Puzzle:
    """`blank` has the grid, and whatever regions and written rules are not in question."""
    clues = list(clues)
    givens = {clue.cell: clue.digit for clue in clues if isinstance(clue, Given)}
    others = [clue for clue in clues if not isinstance(clue, Given)]
    return replace(blank.with_clues([*blank.clues, *others]), givens=givens)


def cost_of(claim: bool, odds: float) -> float:
    """What it costs to claim that a flag is, or is not, set, given the log odds that it is."""
    return max(0.0, -odds if claim else odds)
