"""What a worker does with a puzzle: help a player with it, or make one."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from puzzlelens.generating import generate
from puzzlelens.options import DEFAULT_TIMEOUT
from puzzlelens.results import Json, cell_names
from puzzlelens_solver.clues import CONSTRAINTS, Constraint
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats.codecs.native import puzzle_to_json
from puzzlelens_solver.generator import grades_on_offer
from puzzlelens_solver.logic import hints, notes
from puzzlelens_solver.logic.steps import Grade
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
        unclear=position.unclear,
        most_effective=most_effective,
        deadline=deadline,
    )
    return checked.to_json() | {"step": found.step and found.step.to_json(), "note": found.note}


def walkthrough(position: Position) -> Json:
    """The steps from this position to the end. A mistake comes first, and alone."""
    deadline = Deadline.after(DEFAULT_TIMEOUT)
    checked = _checked(position, deadline)
    if checked.mistakes:
        return checked.to_json()
    walk = explain(position.puzzle, deadline, entries=position.entries, candidates=checked.candidates)
    steps = [step.to_json() for step in walk.steps]
    return checked.to_json() | {"steps": steps, "by_logic": walk.by_logic, "summary": walk.summary}


def offer(kind: Kind, types: Sequence[str]) -> Json:
    """The types of clue that a new puzzle of this kind can have, and its grades by size with those of `types`."""

    def grades_with(names: Sequence[str]) -> dict[int, tuple[Grade, ...]]:
        by_size = {size: grades_on_offer(kind, size, names) for size in range(MIN_SIZE, MAX_SIZE + 1)}
        return {size: grades for size, grades in by_size.items() if grades}

    possible = [name for name in CONSTRAINTS if grades_with([name])]
    return {
        "types": [{"type": name, "name": _label(CONSTRAINTS[name])} for name in possible],
        "grades": grades_with([name for name in types if name in possible]),
    }


def new_puzzle(kind: Kind, types: Sequence[str], size: int, grade: Grade) -> Json:
    return {"puzzle": puzzle_to_json(generate(kind, size, grade, with_=types)[0])}


def _label(kind: type[Constraint]) -> str:
    """Such as `irregular regions`, or `white dot` where that tells a type from the rest of its family."""
    is_alone = sum(other.family == kind.family for other in CONSTRAINTS.values()) == 1
    return kind.family.removeprefix("the ") if is_alone else kind.noun


def _checked(position: Position, deadline: Deadline) -> _Checked:
    puzzle, entries = position.puzzle, position.entries
    if not solutions(puzzle, 1, deadline):
        raise UsageError("This puzzle has no solution, so there is no help to give. Correct its clues first.")
    written = notes.eliminations(puzzle, entries, position.candidates, partial=position.corner_notes, deadline=deadline)
    digits = set(puzzle.grid.digits)
    unstruck = {cell: digits.difference(struck) for cell, struck in position.struck.items()}
    # Mistakes are sought before the entries cross anything out, or one wrong entry would accuse its neighbours.
    mistakes = hints.mistakes(puzzle, entries, candidates={**written, **unstruck}, deadline=deadline)
    automatic = {cell: left for cell, left in hints.cross_out(puzzle, entries, unstruck).items() if cell in unstruck}
    partial = tuple(cell for cell in position.candidates if cell not in written)
    return _Checked(mistakes, partial, {**written, **automatic})
