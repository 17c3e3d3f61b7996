"""Trying out which of a grid's digits are its givens."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.digits import given_questions, may_be_printed
from puzzlelens_vision.reconcile.judgement import Judgement, decide
from puzzlelens_vision.reconcile.questions import Question, with_clues

SEVERAL = 2  # solutions


class Trials:
    """A grid with only some of its `digits` taken as givens. Other cells may still hold one, as `fills` allow."""

    def __init__(
        self,
        evidence: Evidence,
        blank: Puzzle,
        clues: Sequence[Question],
        deadline: Deadline,
        digits: Sequence[Cell],
        fills: Floats,
    ) -> None:
        self.evidence, self.blank, self.clues, self.deadline = evidence, blank, clues, deadline
        self.digits, self.fills = tuple(digits), fills
        likely = [cell for cell in evidence.cells if may_be_printed(fills, cell)]
        self._asked = dict(zip(likely, given_questions(evidence, likely, fills), strict=True))
        self._judged: dict[frozenset[Cell], Judgement] = {}

    def with_fills(self, digits: Sequence[Cell], fills: Floats) -> Trials:
        return Trials(self.evidence, self.blank, self.clues, self.deadline, digits, fills)

    def judgement(self, givens: Collection[Cell]) -> Judgement:
        if (key := frozenset(givens)) not in self._judged:
            self._judged[key] = decide(self.blank, self._questions(key), self.deadline)
        return self._judged[key]

    def count(self, givens: Collection[Cell]) -> int:
        """How many solutions the likeliest reading has, which is far quicker to tell than a judgement."""
        clues = [clue for question in self._questions(givens) for clue in question.answers[0].clues]
        try:
            return len(solutions(with_clues(self.blank, clues), SEVERAL, self.deadline))
        except TimeLimitError:
            return 0

    def _questions(self, givens: Collection[Cell]) -> list[Question]:
        entries = set(self.digits).difference(givens)
        return [*(question for cell, question in self._asked.items() if cell not in entries), *self.clues]
