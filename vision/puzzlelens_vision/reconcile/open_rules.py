"""Rules that the print leaves open. The one that gives a puzzle a single solution is offered, as a guess."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, constraint
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cell, Constraint, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.reconcile.judgement import Judgement

# A rule about the signs that are not printed makes sense only beside some that are.
NEEDS = {"all-dots-given": {"white-dot", "black-dot"}, "all-xv-given": {"xv"}}
HOUSES = ("region", "extra-region", "diagonal")  # they favour no digit over another, so they count for nothing here
FEWEST_CLUES = 2  # with fewer, a grid is empty and not a puzzle that lacks a rule


def with_guessed_rule(judgement: Judgement, shaded: Collection[Cell], deadline: Deadline) -> Judgement | None:
    """For a judgement with several solutions. None unless just one rule leaves one."""
    puzzle, fitting = judgement.puzzle, []
    if len(puzzle.givens) + sum(clue.type not in HOUSES for clue in puzzle.clues) < FEWEST_CLUES:
        return None
    for clues, doubt in _guesses(puzzle, tuple(sorted(shaded))):
        ruled = puzzle.with_clues([*puzzle.clues, *clues])
        try:
            found = solutions(ruled, 2, deadline)
        except TimeLimitError:
            return None
        if len(found) == 1:
            fitting.append(
                replace(judgement, status="review", puzzle=ruled, solution=found[0], doubts=(doubt,), count=1)
            )
    # Two rules that come to the same, as they may for white dots alone, are one guess.
    return fitting[0] if len({each.solution for each in fitting}) == 1 else None


def _guesses(puzzle: Puzzle, shaded: tuple[Cell, ...]) -> Iterator[tuple[list[Constraint], Doubt]]:
    for parity in ("even", "odd") if shaded else ():
        message = f"The puzzle has one solution if the shaded cells hold {parity} digits. Check its rules"
        yield [constraint(parity, [cell]) for cell in shaded], Doubt(shaded, f"{message}, and add --rules {parity}.")
    types = {clue.type for clue in puzzle.clues}
    for rule in WRITTEN_RULES:
        if rule not in types and (rule not in NEEDS or NEEDS[rule] & types):
            message = f"The puzzle has one solution with the {CONSTRAINTS[rule].noun}. Check its rules"
            yield [constraint(rule)], Doubt((), f"{message}, and add --rules {rule}.")
