"""What a worker does with a puzzle as it stands after correction: judge it, or write it out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from puzzlelens.options import Options
from puzzlelens.results import Json, Result
from puzzlelens.solving import solve_puzzle
from puzzlelens.web.layout import name_of
from puzzlelens_solver import formats
from puzzlelens_solver.clues.killer import Killer
from puzzlelens_solver.errors import ExportError
from puzzlelens_solver.model import Puzzle, connected
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import capital, series

PRELOAD = (__name__,)


def judge(puzzle: Puzzle) -> Json:
    """An oddly shaped cage in a conflict is the likely error, so it is named instead of the whole conflict."""
    result = solve_puzzle(puzzle, Options())
    conflicting = {doubt.cells for doubt in result.doubts if doubt.cause == "conflict"}
    slips = tuple(doubt for cages, doubt in _odd_shapes(puzzle) if any(cage.cells in conflicting for cage in cages))
    return named(replace(result, doubts=slips or result.doubts))


def _odd_shapes(puzzle: Puzzle) -> Iterator[tuple[tuple[Killer, ...], Doubt]]:
    """Killer cages may overlap or lie in pieces, but seldom do."""
    cages = [clue for clue in puzzle.clues if isinstance(clue, Killer)]
    for first, second in combinations(cages, 2):
        if shared := tuple(cell for cell in first.cells if cell in second.cells):
            message = f"{first.name()} and {second.name()} overlap in {series(shared)}."
            yield (first, second), Doubt(shared, capital(message), "conflict")
    for cage in cages:
        if not connected(cage.cells):
            yield (cage,), Doubt(cage.cells, capital(f"{cage.name()} is in more than one piece."), "conflict")


def named(result: Result) -> Json:
    """A result's JSON, with the `name` of its puzzle if it has one."""
    return result.to_json() | {"name": result.puzzle and name_of(result.puzzle)}


def export(record: formats.Record, to: str) -> formats.Written:
    written = formats.write([record], to)
    if written.refused:
        raise ExportError(written.refused[0])
    return written
