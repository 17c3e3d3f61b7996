"""What a worker does with a puzzle: judge it, help a player with it, make one, or write it out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from puzzlelens.generating import generate
from puzzlelens.pages import DEFAULT_TIMEOUT, Options, solve_puzzle
from puzzlelens.results import Json, cell_names
from puzzlelens_solver import formats
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import ExportError, UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats.codecs.native import puzzle_to_json
from puzzlelens_solver.logic import hints
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import Cell, Digits, Kind, Puzzle

PRELOAD = (__name__,)


@dataclass(frozen=True)
class Position:
    """Where a player stands. Only the cells that have notes are in `candidates`."""

    puzzle: Puzzle
    entries: Digits
    candidates: Mapping[Cell, frozenset[int]]


def judge(puzzle: Puzzle) -> Json:
    return solve_puzzle(puzzle, Options()).to_json()


def check(position: Position) -> Json:
    deadline = _deadline_for_playing(position.puzzle)
    wrong = hints.mistakes(position.puzzle, position.entries, candidates=position.candidates, deadline=deadline)
    return {"mistakes": cell_names(wrong)}


def hint(position: Position, most_effective: bool) -> Json:
    """A mistake comes first, and alone."""
    puzzle, entries, notes = position.puzzle, position.entries, position.candidates
    deadline = _deadline_for_playing(puzzle)
    found = hints.hint(puzzle, entries, candidates=notes, most_effective=most_effective, deadline=deadline)
    if found.mistakes:
        return {"mistakes": cell_names(found.mistakes)}
    step = found.step and found.step.to_json()
    return {"mistakes": [], "step": step, "note": found.note, "candidates": _by_name(found.candidates)}


def cross_out(position: Position) -> Json:
    """A wrong entry is never reasoned from, so with any mistake nothing is crossed out."""
    if (checked := check(position))["mistakes"]:
        return checked
    return checked | {"candidates": _by_name(hints.cross_out(position.puzzle, position.entries, position.candidates))}


def walkthrough(puzzle: Puzzle) -> Json:
    walk = explain(puzzle, _deadline_for_playing(puzzle))
    return {"steps": [step.to_json() for step in walk.steps], "by_logic": walk.by_logic, "summary": walk.summary}


def new_puzzle(kind: Kind, size: int, grade: Grade) -> Json:
    return {"puzzle": puzzle_to_json(generate(kind, size, grade)[0])}


def export(record: formats.Record, to: str) -> formats.Written:
    written = formats.write([record], to)
    if written.refused:
        raise ExportError(written.refused[0])
    return written


def _deadline_for_playing(puzzle: Puzzle) -> Deadline:
    deadline = Deadline.after(DEFAULT_TIMEOUT)
    if not solutions(puzzle, 1, deadline):
        raise UsageError("This puzzle has no solution, so there is no help to give. Correct its clues first.")
    return deadline


def _by_name(candidates: hints.Candidates) -> Json:
    return {str(cell): digits for cell, digits in candidates.items()}
