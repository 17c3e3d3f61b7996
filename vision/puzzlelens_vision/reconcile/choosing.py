"""Choosing an answer to every question, so that the puzzle has a solution.

A best-first search that starts from the clear clues alone and adds the doubtful ones. Once the clues so far have one
solution, the rest are only checked against it, so most grids cost one call of the solver.
"""

from __future__ import annotations

import bisect
import heapq
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzlelens_solver.clues import WrittenRule
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.exact.search import solutions_and_work
from puzzlelens_solver.model import Puzzle, Solution
from puzzlelens_vision.reconcile.questions import RIVAL, Answer, Given, Printed, Question, with_clues

AMBIGUITY = 4.5  # the cost of several solutions: publishers seldom print such a puzzle
MOST_IN_ALL = 16.0  # the cost of all repairs together
MOST_SOLVER_CALLS = 120
MOST_WORK = 1_250_000  # of the solver, in all its calls: about half a second
MOST_STEPS = 4000
MOST_RIVALS = 8
ROUNDING = 1e-9


class Choice(NamedTuple):
    answers: tuple[Answer, ...]  # one for each question
    solutions: tuple[Solution, ...]  # one, or two of several


class Choices(NamedTuple):
    """The best choice that has a solution, then its rivals. `is_complete` is false if the search gave up."""

    found: tuple[Choice, ...]
    is_complete: bool


def choose(blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> Choices:
    search = _Search(blank, questions, deadline)
    # The top reading is usually right, and then only its near rivals matter.
    top_solves = len(search.solve(blank, _clues(question.answers[0] for question in questions))) == 1
    found = tuple(itertools.islice(search.choices(RIVAL if top_solves else MOST_IN_ALL + RIVAL), 1 + MOST_RIVALS))
    return Choices(found, search.is_complete)


class _Step(NamedTuple):
    """Answers to the first few doubtful questions. The cheapest step is taken first, and of those the deepest."""

    cost: float
    height: int  # minus the count of the answers
    ticket: int
    answers: tuple[Answer, ...]
    clues: frozenset[Printed]  # of the step before
    known: tuple[Solution, ...]  # the solutions of those clues


class _Agreement(NamedTuple):
    """For each answer to a question, its extra cost, and the clues that it shares with all cheaper ones."""

    extras: list[float]
    shared: list[frozenset[Printed]]

    @classmethod
    def of(cls, question: Question) -> _Agreement:
        shared = itertools.accumulate((answer.clues for answer in question.answers), operator.and_)
        return cls([question.extra(answer) for answer in question.answers], list(shared))

    def within(self, budget: float) -> frozenset[Printed]:
        """The clues of every answer that the budget can pay for."""
        return self.shared[bisect.bisect(self.extras, budget) - 1]


class _Search:
    def __init__(self, blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> None:
        self.blank, self.questions, self.deadline = blank, questions, deadline
        # Where all dots are given, a dot that is not yet chosen would count as absent. So written rules come last.
        self.unruled = blank.with_clues(clue for clue in blank.clues if not isinstance(clue, WrittenRule))
        self.solved: dict[tuple[Puzzle, frozenset[Printed]], tuple[Solution, ...]] = {}
        self.work, self.is_complete = 0, True

    def solve(self, blank: Puzzle, clues: frozenset[Printed]) -> tuple[Solution, ...]:
        """Up to two solutions. Once the solver's share is spent, only steps whose solution is known go on."""
        if (blank, clues) not in self.solved:
            if len(self.solved) >= MOST_SOLVER_CALLS or self.work > MOST_WORK:
                self.is_complete = False
                return ()
            found, work = solutions_and_work(with_clues(blank, clues), 2, self.deadline)
            self.solved[blank, clues] = tuple(found)
            self.work += work
        return self.solved[blank, clues]

    def choices(self, reach: float) -> Iterator[Choice]:
        """Choices that have a solution and cost at most `reach`: the best, then those within RIVAL of it, in order."""
        # The surest questions come first, since their top answers pin the solution down soonest.
        doubtful = sorted((each for each in self.questions if each.margin <= reach), key=lambda each: -each.margin)
        clear = _clues(question.answers[0] for question in self.questions if question.margin > reach)
        agreements = [_Agreement.of(question) for question in doubtful]
        ticket, has_best = itertools.count(1), False
        queue = [_Step(0, 0, 0, (), frozenset(), ())]
        for _ in range(MOST_STEPS):
            if not queue or queue[0].cost > (reach if has_best else min(reach, MOST_IN_ALL)):
                return
            cost, height, _, answers, before, known = heapq.heappop(queue)
            # A dear step leaves little for later answers, which settles most of them and so spares the solver.
            agreed = (each.within(reach - cost + ROUNDING) for each in agreements[len(answers) :])
            clues = clear.union(_clues(answers), *agreed)
            if -height == len(doubtful) and self.blank != self.unruled:
                known = self.solve(self.blank, clues)
            elif -height <= len(doubtful):
                known = self._narrowed(clues, known, clues - before)
            if not known:
                continue
            if -height < len(doubtful):
                question = doubtful[len(answers)]
                for answer in question.answers:
                    if (dearer := cost + question.extra(answer)) <= reach:
                        heapq.heappush(queue, _Step(dearer, height - 1, next(ticket), (*answers, answer), clues, known))
            elif -height == len(doubtful) and len(known) > 1:
                heapq.heappush(queue, _Step(cost + AMBIGUITY, height - 1, next(ticket), answers, clues, known))
            else:
                taken = {id(question): answer for question, answer in zip(doubtful, answers, strict=True)}
                reach, has_best = min(reach, cost + RIVAL), True
                yield Choice(tuple(taken.get(id(each), each.answers[0]) for each in self.questions), known)
        self.is_complete = False

    def _narrowed(
        self, clues: frozenset[Printed], known: tuple[Solution, ...], added: frozenset[Printed]
    ) -> tuple[Solution, ...]:
        """The solutions once some clues are added, without the solver where those already known settle it."""
        fitting = tuple(solution for solution in known if all(_holds(clue, solution) for clue in added))
        return fitting if len(known) == 1 or len(fitting) == 2 else self.solve(self.unruled, clues)


def _clues(answers: Iterable[Answer]) -> frozenset[Printed]:
    return frozenset().union(*(answer.clues for answer in answers))


def _holds(clue: Printed, solution: Solution) -> bool:
    digits = [solution[cell.row][cell.column] for cell in clue.cells]
    return digits == [clue.digit] if isinstance(clue, Given) else clue.accepts(digits)
