"""What a worker does with a puzzle: help a player with it, or make one."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from puzzlelens.generating import generate
from puzzlelens.pages import DEFAULT_TIMEOUT
from puzzlelens.results import Json, cell_names
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats.codecs.native import puzzle_to_json
from puzzlelens_solver.generator import GRADES_ON_OFFER
from puzzlelens_solver.logic import hints
from puzzlelens_solver.logic.steps import GRADES, Grade, Step
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import MAX_SIZE, MIN_SIZE, Cell, Digits, Kind, Notes, Puzzle

PRELOAD = (__name__,)


@dataclass(frozen=True)
class Position:
    """Where a player stands.

    `candidates` are those that they wrote. `struck` has the digits that were ruled out in cells where they wrote none.
    """

    puzzle: Puzzle
    entries: Digits
    candidates: Notes
    corner_notes: tuple[Cell, ...]
    struck: Mapping[Cell, Collection[int]]
    unclear: tuple[Cell, ...]


@dataclass(frozen=True)
class _Checked:
    """`candidates` are those to reason from. The notes in the `partial` cells rule nothing out."""

    mistakes: tuple[Cell, ...]
    partial: tuple[Cell, ...]
    candidates: Mapping[Cell, Collection[int]]

    def to_json(self) -> Json:
        return {"mistakes": cell_names(self.mistakes), "partial": cell_names(self.partial)}


def check(position: Position) -> Json:
    return _checked(position, Deadline.after(DEFAULT_TIMEOUT)).to_json()


def hint(position: Position, most_effective: bool) -> Json:
    """A mistake comes first, and alone."""
    deadline = Deadline.after(DEFAULT_TIMEOUT)
    checked = _checked(position, deadline)
    if checked.mistakes:
        return checked.to_json()
    found = hints.hint(
        position.puzzle,
        position.entries,
        candidates=checked.candidates,
        most_effective=most_effective,
        deadline=deadline,
    )
    return checked.to_json() | {"step": found.step and _titled(found.step), "note": found.note}


def walkthrough(position: Position) -> Json:
    """The steps from this position to the end. A mistake comes first, and alone."""
    deadline = Deadline.after(DEFAULT_TIMEOUT)
    checked = _checked(position, deadline)
    if checked.mistakes:
        return checked.to_json()
    walk = explain(replace(position.puzzle, givens={**position.entries, **position.puzzle.givens}), deadline)
    steps = [_titled(step) for step in walk.steps]
    return checked.to_json() | {"steps": steps, "by_logic": walk.by_logic, "summary": walk.summary}


def _titled(step: Step) -> Json:
    return {"title": step.technique.replace("-", " ").capitalize()} | step.to_json()


def offer(kind: Kind) -> Json:
    """The grades that the generator can make, by size."""
    sizes = range(MIN_SIZE, MAX_SIZE + 1) if kind == "calcudoku" else (4, 6, 9) if kind == "sudoku" else (6, 9)
    return {"types": [], "grades": {size: GRADES_ON_OFFER.get((kind, size), GRADES) for size in sizes}}


def new_puzzle(kind: Kind, size: int, grade: Grade) -> Json:
    return {"puzzle": puzzle_to_json(generate(kind, size, grade)[0])}


def _checked(position: Position, deadline: Deadline) -> _Checked:
    puzzle, entries = position.puzzle, position.entries
    if not solutions(puzzle, 1, deadline):
        raise UsageError("This puzzle has no solution, so there is no help to give. Correct its clues first.")
    written = {cell: digits for cell, digits in position.candidates.items() if cell not in position.corner_notes}
    digits = set(range(1, puzzle.size + 1))
    unstruck = {cell: digits.difference(struck) for cell, struck in position.struck.items()}
    # Mistakes are sought before the entries cross anything out, or one wrong entry would accuse its neighbours.
    mistakes = hints.mistakes(puzzle, entries, candidates={**written, **unstruck}, deadline=deadline)
    automatic = {cell: left for cell, left in hints.cross_out(puzzle, entries, unstruck).items() if cell in unstruck}
    partial = tuple(cell for cell in position.candidates if cell not in written)
    return _Checked(mistakes, partial, {**written, **automatic})
