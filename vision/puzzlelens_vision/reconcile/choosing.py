"""Choosing an answer to every question, so that the puzzle has a solution.

A best-first search that starts from the clear clues alone and adds the doubtful ones. Once the clues so far have one
solution, the rest are only checked against it, so most grids cost one call of the solver.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from puzzlelens_solver.clues import WrittenRule
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Puzzle, Solution
from puzzlelens_vision.reconcile.questions import RIVAL, Answer, Given, Printed, Question, with_clues

AMBIGUITY = 4.5  # the cost of several solutions: publishers seldom print such a puzzle
MOST_IN_ALL = 16.0  # the cost of all repairs together
MOST_SOLVER_CALLS = 120
MOST_STEPS = 4000
MOST_RIVALS = 8


@dataclass(frozen=True)
class Choice:
    answers: tuple[Answer, ...]  # one for each question
    solutions: tuple[Solution, ...]  # one, or two of several


@dataclass(frozen=True)
class Choices:
    """The best choice that has a solution, then its rivals. `is_complete` is false if the search gave up."""

    found: tuple[Choice, ...]
    is_complete: bool


class _GaveUpError(Exception):
    pass


def choose(blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> Choices:
    search = _Search(blank, questions, deadline)
    found: list[Choice] = []
    try:
        # The top reading is usually right, and then only its near rivals matter.
        top_solves = len(search.solve(blank, [question.answers[0] for question in questions])) == 1
        for choice in itertools.islice(search.choices(RIVAL if top_solves else MOST_IN_ALL + RIVAL), 1 + MOST_RIVALS):
            found.append(choice)  # one at a time, to keep them if the search gives up
    except _GaveUpError:
        return Choices(tuple(found), is_complete=False)
    return Choices(tuple(found), is_complete=True)


class _Search:
    def __init__(self, blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> None:
        self.blank, self.questions, self.deadline = blank, questions, deadline
        # Where all dots are given, a dot that is not yet chosen would count as absent. So written rules come last.
        self.unruled = blank.with_clues(clue for clue in blank.clues if not isinstance(clue, WrittenRule))
        self.solved: dict[tuple[Puzzle, frozenset[Printed]], tuple[Solution, ...]] = {}

    def solve(self, blank: Puzzle, answers: Sequence[Answer]) -> tuple[Solution, ...]:
        clues = frozenset().union(*(answer.clues for answer in answers))
        if (blank, clues) not in self.solved:
            if len(self.solved) >= MOST_SOLVER_CALLS:
                raise _GaveUpError
            self.solved[blank, clues] = tuple(solutions(with_clues(blank, clues), 2, self.deadline))
        return self.solved[blank, clues]

    def choices(self, reach: float) -> Iterator[Choice]:
        """Choices that have a solution and cost at most `reach`: the best, then those within RIVAL of it, in order."""
        menus = [
            [answer for answer in question.answers if question.extra(answer) <= reach] for question in self.questions
        ]
        # The surest questions come first, since their top answers pin the solution down soonest.
        order = sorted(
            (index for index, menu in enumerate(menus) if len(menu) > 1),
            key=lambda index: menus[index][0].cost - menus[index][1].cost,
        )
        agreed = [Answer(frozenset.intersection(*(answer.clues for answer in menu)), 0) for menu in menus]
        ticket = itertools.count()
        # Cost, minus the depth, a tie-break, the answers so far, and the solutions before the last was added.
        queue: list[tuple[float, int, int, list[Answer], tuple[Solution, ...]]] = [(0.0, 0, next(ticket), agreed, ())]
        has_best = False
        for _ in range(MOST_STEPS):
            if not queue or queue[0][0] > (reach if has_best else min(reach, MOST_IN_ALL)):
                return
            cost, depth, _, answers, known = heapq.heappop(queue)
            depth = -depth
            if depth == len(order) and self.blank != self.unruled:
                known = self.solve(self.blank, answers)
            elif depth <= len(order):
                known = self._narrowed(answers, known, answers[order[depth - 1]] if depth else None)
            if not known:
                continue
            if depth < len(order):
                index = order[depth]
                for answer in menus[index]:
                    grown = [*answers[:index], answer, *answers[index + 1 :]]
                    heapq.heappush(
                        queue, (cost + self.questions[index].extra(answer), -depth - 1, next(ticket), grown, known)
                    )
            elif depth == len(order) and len(known) > 1:
                heapq.heappush(queue, (cost + AMBIGUITY, -depth - 1, next(ticket), answers, known))
            else:
                whole = tuple(answer if len(menu) > 1 else menu[0] for answer, menu in zip(answers, menus, strict=True))
                reach, has_best = min(reach, cost + RIVAL), True
                yield Choice(whole, known)
        raise _GaveUpError

    def _narrowed(
        self, answers: Sequence[Answer], known: tuple[Solution, ...], added: Answer | None
    ) -> tuple[Solution, ...]:
        """The solutions once an answer is added, without the solver where those already known settle it."""
        if added is not None:
            fitting = tuple(solution for solution in known if all(_holds(clue, solution) for clue in added.clues))
            if len(known) == 1 or len(fitting) == 2:
                return fitting
        return self.solve(self.unruled, answers)


def _holds(clue: Printed, solution: Solution) -> bool:
    digits = [solution[cell.row][cell.column] for cell in clue.cells]
    return digits == [clue.digit] if isinstance(clue, Given) else clue.accepts(digits)
