"""What the print leaves open. The one guess that gives a puzzle a single solution is offered, with a doubt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, constraint
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.recognition.channels import PRINTED
from puzzlelens_vision.reconcile.clues import shading
from puzzlelens_vision.reconcile.differences import given_or_entry
from puzzlelens_vision.reconcile.digits import cells_with
from puzzlelens_vision.reconcile.printed import Print
from puzzlelens_vision.reconcile.questions import Given, Printed, with_clues
from puzzlelens_vision.reconcile.search import Budget

# A rule about the signs that are not printed makes sense only beside some that are.
NEEDS = {"all-dots-given": {"white-dot", "black-dot"}, "all-xv-given": {"xv"}}
HOUSES = ("region", "extra-region", "diagonal")  # they favour no digit over another, so they count for nothing here
MIN_CLUES = 2  # with fewer, a grid is empty and not a puzzle that lacks a rule


class _Guess(NamedTuple):
    clues: frozenset[Printed]
    doubt: Doubt


def with_guess(grid: Print, draft: Draft, budget: Budget) -> Draft:
    """The draft is unchanged unless just one guess leaves one solution."""
    puzzle = draft.puzzle
    if not (puzzle and draft.solutions) or draft.has("guessed-rule"):  # two guesses would often fit by chance
        return draft
    if len(puzzle.givens) + sum(clue.type not in HOUSES for clue in puzzle.clues) < MIN_CLUES:
        return draft
    guesses = [*_parities(grid, puzzle)] if draft.is_ambiguous or shading.IS_MEANT in grid.rules else []
    if draft.is_ambiguous:
        guesses += _caged_digits(grid, puzzle) if puzzle.cages else _written_rules(puzzle)
    solved = [(guess, budget.solve(puzzle, guess.clues)) for guess in guesses]
    fitting = [(guess, solutions) for guess, solutions in solved if solutions and len(solutions) == 1]
    # Two rules that come to the same, as they may for white dots alone, are one guess.
    if len({solutions for _, solutions in fitting}) != 1:
        return draft
    guess, solutions = fitting[0]
    findings = (Finding(guess.doubt), *draft.findings)
    return replace(draft, puzzle=with_clues(puzzle, guess.clues), solutions=solutions, findings=findings)


def _parities(grid: Print, puzzle: Puzzle) -> Iterator[_Guess]:
    shaded = tuple(sorted(shading.unexplained(grid, puzzle.clues).cells))
    for parity in ("even", "odd") if shaded else ():
        message = f"The puzzle has one solution if the shaded cells hold {parity} digits."
        clues = frozenset(constraint(parity, [cell]) for cell in shaded)
        yield _Guess(clues, Doubt(shaded, message, "guessed-rule", rule=parity))


def _written_rules(puzzle: Puzzle) -> Iterator[_Guess]:
    types = {clue.type for clue in puzzle.clues}
    for rule in WRITTEN_RULES:
        if rule not in types and (rule not in NEEDS or NEEDS[rule] & types):
            message = f"The puzzle has one solution with the {CONSTRAINTS[rule].noun}."
            yield _Guess(frozenset([constraint(rule)]), Doubt((), message, "guessed-rule", rule=rule))


def _caged_digits(grid: Print, puzzle: Puzzle) -> Iterator[_Guess]:
    """Large digits in a Calcudoku's cages are a player's, unless the puzzle needs them."""
    caged = {cell for cage in puzzle.cages if len(cage.cells) > 1 for cell in cage.cells}
    if cells := caged.intersection(cells_with(grid.evidence, PRINTED)):
        digits = grid.evidence.digits[..., : puzzle.size].argmax(axis=-1) + 1
        givens = frozenset(Given(cell, int(digits[cell.row, cell.column])) for cell in cells)
        yield _Guess(givens, given_or_entry(cells, is_given=True))
