"""The vocabulary of reconciling, and the costs at which an answer stops being believable."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from puzzlelens_solver.model import Cell, Clue, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.findings import Finding

MAX_REPAIR_COST = 6.5  # past this, the print is clear and a contradiction is a misprint
RIVAL = 5.0  # other readings that solve are looked for within this of the best
PLAUSIBLE = 8.5  # answers that cost this much more than the cheapest are not kept
ALONE_OF_ITS_FAMILY = PLAUSIBLE  # the cost of a clue in a grid that plainly has no other like it
MAX_ANSWERS = 16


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
    entries: tuple[Cell, ...] = ()  # digits that this answer takes for the player's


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
        kept = tuple(answer for answer in ranked[:MAX_ANSWERS] if answer.cost <= ranked[0].cost + PLAUSIBLE)
        return cls(kept, min(ranked, key=lambda answer: answer.cost - answer.oddity))

    @classmethod
    def settled(cls, answer: Answer) -> Question:
        return cls((answer,), answer)

    def extra(self, answer: Answer) -> float:
        """What the answer costs over the cheapest."""
        return answer.cost - self.answers[0].cost

    @property
    def margin(self) -> float:
        """What the runner-up costs over the cheapest."""
        return self.extra(self.answers[1]) if len(self.answers) > 1 else math.inf


@dataclass(frozen=True)
class Hypothesis:
    """One way to take a part of the print: what its shading means, say, or which digits are givens."""

    cost: float = 0
    clues: tuple[Clue, ...] = ()  # those that are not in question
    questions: tuple[Question, ...] = ()
    findings: tuple[Finding, ...] = ()  # that hold if it is chosen
    entries: tuple[Cell, ...] = ()  # digits that it takes for the player's
    support: float = 0  # the log odds that it gains by having one solution as it is seen

    def __add__(self, other: Hypothesis) -> Hypothesis:
        return Hypothesis(
            self.cost + other.cost,
            self.clues + other.clues,
            self.questions + other.questions,
            self.findings + other.findings,
            self.entries + other.entries,
            self.support + other.support,
        )

    @property
    def tops(self) -> tuple[Answer, ...]:
        """The cheapest answer to each question."""
        return tuple(question.answers[0] for question in self.questions)


class Interpretation(NamedTuple):
    """A hypothesis about all the print of a grid. `blank` has the grid and the clues that are not in question."""

    blank: Puzzle
    hypothesis: Hypothesis

    @property
    def as_seen(self) -> Puzzle:
        return with_clues(self.blank, clues_of(self.hypothesis.tops))


def whether(clue: Clue, odds: float) -> Question:
    """The question whether one clue is printed, given its log odds."""
    return Question.of([Answer(frozenset([clue]), cost_of(True, odds)), Answer(frozenset(), cost_of(False, odds))])


def top_clues(questions: Iterable[Question]) -> list[Clue]:
    """The clues, other than givens, of the cheapest answers."""
    return [clue for question in questions for clue in question.answers[0].clues if not isinstance(clue, Given)]


def clues_of(answers: Iterable[Answer]) -> frozenset[Printed]:
    return frozenset().union(*(answer.clues for answer in answers))


def with_clues(blank: Puzzle, clues: Iterable[Printed]) -> Puzzle:
    clues = list(clues)
    givens = {clue.cell: clue.digit for clue in clues if isinstance(clue, Given)}
    others = [clue for clue in clues if not isinstance(clue, Given)]
    return Puzzle(blank.grid, {**blank.givens, **givens}, (*blank.clues, *others))


def cost_of(claim: bool, odds: float) -> float:
    """What it costs to claim that a flag is, or is not, set, given the log odds that it is."""
    return max(0.0, -odds if claim else odds)
