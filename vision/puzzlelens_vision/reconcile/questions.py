"""The vocabulary of reconciling, and the costs at which an answer stops being believable."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from puzzlelens_solver.model import Arrow, Cage, Cell, Puzzle
from puzzlelens_solver.outcome import Doubt

SURE_REPAIR = 3.5  # the dearest repair in a puzzle that is still called solved
DEAREST_REPAIR = 6.5  # past this, the print is clear and a contradiction is a misprint
RIVAL = 5.0  # another reading that solves, within this of the best, needs a person
PLAUSIBLE = SURE_REPAIR + RIVAL  # dearer answers can change no verdict, and are not kept
MOST_ANSWERS = 16


class Given(NamedTuple):
    cell: Cell
    digit: int

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.cell,)


Clue = Given | Cage | Arrow


@dataclass(frozen=True)
class Answer:
    clues: frozenset[Clue]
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
        distinct: dict[frozenset[Clue], Answer] = {}
        for answer in sorted(answers, key=lambda answer: answer.cost):
            distinct.setdefault(answer.clues, answer)
        ranked = list(distinct.values())
        kept = tuple(answer for answer in ranked[:MOST_ANSWERS] if answer.cost <= ranked[0].cost + PLAUSIBLE)
        return cls(kept, min(ranked, key=lambda answer: answer.cost - answer.oddity))

    def extra(self, answer: Answer) -> float:
        """What the answer costs over the cheapest."""
        return answer.cost - self.answers[0].cost


def with_clues(blank: Puzzle, clues: Iterable[Clue]) -> Puzzle:
    clues = list(clues)
    arrows = tuple(clue for clue in clues if isinstance(clue, Arrow))
    return replace(
        blank,
        kind="arrow" if arrows and not blank.constraints else blank.kind,
        givens={clue.cell: clue.digit for clue in clues if isinstance(clue, Given)},
        cages=tuple(clue for clue in clues if isinstance(clue, Cage)),
        arrows=arrows,
    )


def cost_of(claim: bool, odds: float) -> float:
    """What it costs to claim that a flag is, or is not, set, given the log odds that it is."""
    return max(0.0, -odds if claim else odds)
