"""Choosing a hypothesis and an answer to each of its questions, so that the puzzle has a solution.

A best-first search that starts from the clear clues alone and adds the doubtful ones. Once the clues so far have one
solution, the rest are only checked against it, so most grids cost one call of the solver.
"""

from __future__ import annotations

import bisect
import heapq
import itertools
import math
import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlelens_solver.clues import WrittenRule
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.exact.search import solutions_and_work
from puzzlelens_solver.model import Clue, Puzzle, Solution
from puzzlelens_vision.reconcile.questions import (
    MAX_REPAIR_COST,
    RIVAL,
    Answer,
    Given,
    Interpretation,
    Printed,
    Question,
    clues_of,
    with_clues,
)

AMBIGUITY = 4.5  # the cost of several solutions: publishers seldom print such a puzzle
MAX_TOTAL_COST = 16.0  # of all repairs together
NARROW_SEARCHES = (3.0, 6.0, 10.0)  # the same, in the searches that are tried first
MAX_SOLVER_CALLS = 180
MAX_WORK = 1_250_000  # of the solver, in all its calls: about half a second
MAX_NODES = 4000
MAX_RIVALS = 8
ROUNDING = 1e-9

Solutions = tuple[Solution, ...]  # none, one, or two of several


class Budget:
    """All the solving that one grid may have. It is counted, so that a picture gives the same result on every run."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline, self._work = deadline, 0
        self._solved: dict[tuple[Puzzle, frozenset[Printed]], Solutions] = {}

    def solve(self, blank: Puzzle, clues: frozenset[Printed], is_needed: bool = False) -> Solutions | None:
        """None once the budget is spent, unless the answer `is_needed`. Raises TimeLimitError."""
        if (blank, clues) not in self._solved:
            if not is_needed and (len(self._solved) >= MAX_SOLVER_CALLS or self._work > MAX_WORK):
                return None
            found, work = solutions_and_work(with_clues(blank, clues), 2, self.deadline)
            self._solved[blank, clues] = tuple(found)
            self._work += work
        return self._solved[blank, clues]


class Choice(NamedTuple):
    cost: float
    interpretation: Interpretation
    answers: tuple[Answer, ...]  # one for each question
    solutions: Solutions

    @property
    def puzzle(self) -> Puzzle:
        return with_clues(self.interpretation.blank, clues_of(self.answers))

    @property
    def pairs(self) -> Iterator[tuple[Question, Answer]]:
        return zip(self.interpretation.hypothesis.questions, self.answers, strict=True)


class Found(NamedTuple):
    as_seen: tuple[Choice, ...]  # each interpretation without a repair, cheapest first; it may have no solution
    choices: tuple[Choice, ...]  # the cheapest that has a solution, then its rivals
    is_complete: bool  # false if the search gave up


def search(interpretations: Sequence[Interpretation], budget: Budget) -> Found:
    seen = sorted(as_seen(interpretations, budget), key=lambda choice: choice.cost)
    # The top reading is usually right, and then only its near rivals matter.
    reach = min([seen[0].cost + MAX_TOTAL_COST, *(choice.cost for choice in seen if choice.solutions)]) + RIVAL
    nearest = () if any(choice.solutions for choice in seen) else _nearest(seen, budget)
    walk = _BestFirst(budget, nearest[0].cost + RIVAL if nearest else reach)
    choices = tuple(itertools.islice(walk.choices(seen), 1 + MAX_RIVALS))
    return Found(tuple(seen), choices or nearest, walk.is_complete)


def _nearest(seen: Sequence[Choice], budget: Budget) -> tuple[Choice, ...]:
    """The cheapest choice, if it is cheap. A wide search leaves out so many clues that solving is slow."""
    walks = (
        _BestFirst(budget, seen[0].interpretation.hypothesis.cost + cost).choices(seen) for cost in NARROW_SEARCHES
    )
    return tuple(itertools.islice(itertools.chain.from_iterable(walks), 1))


def as_seen(interpretations: Sequence[Interpretation], budget: Budget) -> list[Choice]:
    """The cheapest answers of each one that may be the best or its rival. One with no solution is a misprint."""
    seen: list[Choice] = []
    reach = math.inf
    for interpretation in sorted(interpretations, key=lambda each: each.hypothesis.cost - each.hypothesis.support):
        blank, hypothesis = interpretation
        if hypothesis.cost - hypothesis.support > reach:
            break
        if (solutions := budget.solve(blank, clues_of(hypothesis.tops), is_needed=not seen)) is not None:
            cost = hypothesis.cost + (MAX_REPAIR_COST, -hypothesis.support, AMBIGUITY)[len(solutions)]
            seen.append(Choice(cost, interpretation, hypothesis.tops, solutions))
            reach = min(reach, cost + RIVAL)
    return seen


class _Agreement(NamedTuple):
    """For each answer to a question, its extra cost, and the clues that it shares with all cheaper ones."""

    extras: list[float]
    shared: list[frozenset[Printed]]

    @classmethod
    def of(cls, question: Question) -> _Agreement:
        shared = itertools.accumulate((answer.clues for answer in question.answers), operator.and_)
        return cls([question.extra(answer) for answer in question.answers], list(shared))

    def within(self, allowance: float) -> frozenset[Printed]:
        """The clues of every answer that costs no more than this."""
        return self.shared[bisect.bisect(self.extras, allowance) - 1]


class _Branch:
    """An interpretation's questions, parted into those whose other answers are within an allowance and the rest."""

    def __init__(self, seen: Choice, reach: float) -> None:
        self.interpretation = blank, hypothesis = seen.interpretation
        support = hypothesis.support * (len(seen.solutions) == 1)
        self.cost = hypothesis.cost - support
        self.ambiguity = AMBIGUITY + support  # a rival with several solutions loses what one solution gained
        questions, allowance = hypothesis.questions, reach - self.cost
        # The surest questions come first, since their top answers narrow the solutions soonest.
        self.doubtful = sorted((each for each in questions if each.margin <= allowance), key=lambda each: -each.margin)
        self.clear = clues_of(question.answers[0] for question in questions if question.margin > allowance)
        self.agreements = [_Agreement.of(question) for question in self.doubtful]
        # Where all dots are given, a dot that is not yet chosen would count as absent. Then written rules come last.
        open_clues = clues_of(answer for question in self.doubtful for answer in question.answers)
        has_signs = any(isinstance(clue, Clue) and clue.geometry == "edge" for clue in open_clues)
        self.unruled = blank.with_clues(
            clue for clue in blank.clues if not (has_signs and isinstance(clue, WrittenRule))
        )

    def completed(self, answers: Sequence[Answer]) -> tuple[Answer, ...]:
        """An answer to every question, from those to the doubtful ones."""
        taken = {id(question): answer for question, answer in zip(self.doubtful, answers, strict=True)}
        return tuple(taken.get(id(each), each.answers[0]) for each in self.interpretation.hypothesis.questions)


class _Node(NamedTuple):
    """Answers to the first few doubtful questions. The cheapest node is taken first, and of those the deepest."""

    cost: float
    height: int  # minus the count of the answers
    ticket: int  # breaks ties
    branch: _Branch
    answers: tuple[Answer, ...] = ()
    clues: frozenset[Printed] = frozenset()  # of the node before
    known: Solutions = ()  # of those clues


class _BestFirst:
    def __init__(self, budget: Budget, reach: float) -> None:
        self.budget, self.reach, self.is_complete = budget, reach, True
        self._queue: list[_Node] = []
        self._tickets = itertools.count()

    def choices(self, seen: Sequence[Choice]) -> Iterator[Choice]:
        """Choices that have a solution, in order: the best, then those within RIVAL of it."""
        for branch in (_Branch(choice, self.reach) for choice in seen):
            self._push(_Node(branch.cost, 0, 0, branch))
        for _ in range(MAX_NODES):
            if not self._queue or self._queue[0].cost > self.reach:
                return
            node = heapq.heappop(self._queue)
            branch, depth = node.branch, -node.height
            if depth <= len(branch.doubtful):
                node = self._solved(node)
            if not node.known:
                continue
            if depth < len(branch.doubtful):
                question = branch.doubtful[depth]
                for answer in question.answers:
                    cost, answers = node.cost + question.extra(answer), (*node.answers, answer)
                    self._push(node._replace(cost=cost, height=-depth - 1, answers=answers))
            elif depth == len(branch.doubtful) and len(node.known) > 1:
                self._push(node._replace(cost=node.cost + branch.ambiguity, height=-depth - 1))
            else:
                self.reach = min(self.reach, node.cost + RIVAL)
                yield Choice(node.cost, branch.interpretation, branch.completed(node.answers), node.known)
        self.is_complete = False

    def _push(self, node: _Node) -> None:
        if node.cost <= self.reach:
            heapq.heappush(self._queue, node._replace(ticket=next(self._tickets)))

    def _solved(self, node: _Node) -> _Node:
        """The node with its own clues and their solutions. The solver is not called if known solutions settle it."""
        branch, blank, depth = node.branch, node.branch.unruled, len(node.answers)
        # An expensive node uses up the allowance, which settles most of the later questions.
        agreed = (each.within(self.reach - node.cost + ROUNDING) for each in branch.agreements[depth:])
        clues = branch.clear.union(clues_of(node.answers), *agreed)
        added = clues - node.clues
        fitting = tuple(solution for solution in node.known if all(_holds(clue, solution) for clue in added))
        if depth == len(branch.doubtful) and blank != branch.interpretation.blank:
            blank = branch.interpretation.blank
        elif len(node.known) == 1 or len(fitting) == 2:
            return node._replace(clues=clues, known=fitting)
        solutions = self.budget.solve(blank, clues)
        self.is_complete &= solutions is not None
        return node._replace(clues=clues, known=solutions or ())


def _holds(clue: Printed, solution: Solution) -> bool:
    digits = [solution[cell.row][cell.column] for cell in clue.cells]
    return digits == [clue.digit] if isinstance(clue, Given) else clue.accepts(digits)
