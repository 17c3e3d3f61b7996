"""What a worker does to help a player: check, hint, and walk through the rest."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from puzzlelens.options import DEFAULT_TIMEOUT
from puzzlelens.results import Json, cell_names
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic import hints, notes
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import Cell, Digits, Notes, Puzzle

PRELOAD = (__name__,)


@dataclass(frozen=True)
class PlayerState:
    """A player's position.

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


def check(position: PlayerState) -> Json:
    return _checked(position, Deadline.after(DEFAULT_TIMEOUT)).to_json()


def hint(position: PlayerState, most_effective: bool) -> Json:
    """If there are mistakes, only those are given."""
    deadline = Deadline.after(DEFAULT_TIMEOUT)
    checked = _checked(position, deadline)
    if checked.mistakes:
        return checked.to_json()
    found = hints.hint(
        position.puzzle,
        position.entries,
        candidates=checked.candidates,
        unclear=position.unclear,
        most_effective=most_effective,
        deadline=deadline,
    )
    return checked.to_json() | {"step": found.step and found.step.to_json(), "note": found.note}


def walkthrough(position: PlayerState) -> Json:
    """The steps from this position to the end. If there are mistakes, only those are given."""
    deadline = Deadline.after(DEFAULT_TIMEOUT)
    checked = _checked(position, deadline)
    if checked.mistakes:
        return checked.to_json()
    walk = explain(position.puzzle, deadline, entries=position.entries, candidates=checked.candidates)
    steps = [step.to_json() for step in walk.steps]
    return checked.to_json() | {"steps": steps, "by_logic": walk.by_logic, "summary": walk.summary}


def _checked(position: PlayerState, deadline: Deadline) -> _Checked:
    puzzle, entries = position.puzzle, position.entries
    if not solutions(puzzle, 1, deadline):
        raise UsageError("This puzzle has no solution, so there is no help to give. Correct its clues first.")
    written = notes.eliminations(puzzle, entries, position.candidates, partial=position.corner_notes, deadline=deadline)
    digits = set(puzzle.grid.digits)
    unstruck = {cell: digits.difference(struck) for cell, struck in position.struck.items()}
    # Find mistakes before crossing out, or one wrong entry would make its neighbours look wrong.
    mistakes = hints.mistakes(puzzle, entries, candidates={**written, **unstruck}, deadline=deadline)
    automatic = {cell: left for cell, left in hints.cross_out(puzzle, entries, unstruck).items() if cell in unstruck}
    partial = tuple(cell for cell in position.candidates if cell not in written)
    return _Checked(mistakes, partial, {**written, **automatic})
