"""Writes f-puzzles JSON."""

from __future__ import annotations

import json
from dataclasses import replace
from itertools import pairwise

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.codecs.fpuzzles import clues
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.model import Cell, Json, Puzzle, Solution

_SOLVING_SECONDS = 20  # for the solution of a Calcudoku; without it the puzzle is still playable


def check(puzzle: Puzzle) -> None:
    lines = [(arrow, (arrow.start, *arrow.line)) for arrow in puzzle.arrows]
    for clue, path in (*lines, *((clue, clue.cells) for clue in puzzle.constraints if clue.geometry == "path")):
        if not all(a.touches(b) for a, b in pairwise(path)):
            # A drawn line would take in the cells between.
            raise CannotHoldError(f"{clue.name()}, which jumps over cells", "a line that jumps over cells")


def write(record: Record) -> str:
    """ASCII only: ports of lz-string disagree on the rest."""
    puzzle = replace(record.puzzle, grid=replace(record.puzzle.grid, symbols=""))  # It shows only numbers.
    region_of = {cell: index for index, group in enumerate(regions.boxes_or_regions(puzzle)) for cell in group}
    cells = [_cell(record, cell, region_of.get(cell)) for cell in puzzle.cells]
    solution = record.solution or (_only_solution(puzzle) if puzzle.cages else None)
    data: Json = {
        "size": puzzle.size,
        "title": record.title,
        "ruleset": setter.rules_for(replace(record, puzzle=puzzle)),
        "grid": [cells[start : start + puzzle.size] for start in range(0, len(cells), puzzle.size)],
    }
    for key, item in clues.write(puzzle):
        data[key] = item if item is True else [*data.get(key, ()), item]
    data["solution"] = [digit for row in solution or () for digit in row]
    return json.dumps({key: value for key, value in data.items() if value}, separators=(",", ":"))


def _cell(record: Record, cell: Cell, region: int | None) -> Json:
    puzzle = record.puzzle
    data: Json = {}
    if cell in puzzle.givens:
        data = {"value": puzzle.givens[cell], "given": True}
    elif cell in record.entries:
        data = {"value": record.entries[cell]}
    if cell in record.candidates:
        data["cornerPencilMarks" if cell in record.corner_notes else "centerPencilMarks"] = record.candidates[cell]
    if region != clues.usual_region(cell, puzzle.size):
        data["region"] = region
    return data


def _only_solution(puzzle: Puzzle) -> Solution | None:
    from puzzlelens_solver.exact.search import solutions

    try:
        found = solutions(puzzle, deadline=Deadline.after(_SOLVING_SECONDS))
    except TimeLimitError:
        return None
    return found[0] if len(found) == 1 else None
