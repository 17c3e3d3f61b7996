"""Writes f-puzzles JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.codecs.fpuzzles import keys
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.formats.support.values import Json
from puzzlelens_solver.model import Cell, Constraint, Puzzle, Solution

_SOLVING_SECONDS = 20  # for the solution of a Calcudoku; without it the puzzle is still playable
_XV_LETTERS: dict[int | None, str] = {total: letter for letter, total in keys.XV_TOTALS.items()}


def check(puzzle: Puzzle) -> None:
    lines = [(arrow, (arrow.start, *arrow.line)) for arrow in puzzle.arrows]
    for clue, path in (*lines, *((clue, clue.cells) for clue in puzzle.constraints if clue.geometry == "path")):
        if not all(a.touches(b) for a, b in pairwise(path)):
            # A drawn line would take in the cells between.
            raise CannotHoldError(f"{clue.name()}, which jumps over cells", "a line that jumps over cells")


def write(record: Record) -> str:
    """ASCII only: ports of lz-string disagree on the rest."""
    puzzle = record.puzzle
    region_of = {cell: index for index, group in enumerate(regions.boxes_or_regions(puzzle)) for cell in group}
    cells = [_cell(record, cell, region_of.get(cell)) for cell in puzzle.cells]
    solution = record.solution or (_only_solution(puzzle) if puzzle.cages else None)
    data: Json = {
        "size": puzzle.size,
        "title": record.title,
        "ruleset": setter.rules_for(record),
        "grid": [cells[start : start + puzzle.size] for start in range(0, len(cells), puzzle.size)],
        "arrow": [
            {"cells": _names(circle), "lines": [_names((arrow.start, *arrow.line)) for arrow in arrows]}
            for circle, arrows in groupby(puzzle.arrows, key=lambda arrow: arrow.circle)
        ],
        "cage": [
            {"cells": _names(cage.cells), "value": cage.printed_mark, "style": "box", "unique": False}
            for cage in puzzle.cages
        ],
    }
    for key, item in _items(puzzle):
        data[key] = item if item is True else [*data.get(key, ()), item]
    data["solution"] = [digit for row in solution or () for digit in row]
    return json.dumps({key: value for key, value in data.items() if value}, separators=(",", ":"))


def _items(puzzle: Puzzle) -> Iterator[tuple[str, object]]:
    """Each key with an item for its list, or with True if it is a flag."""
    long_diagonals = dict(zip(regions.diagonals(puzzle.size), keys.DIAGONALS, strict=True))
    for clue in puzzle.constraints:
        if clue in long_diagonals:
            yield long_diagonals[clue], True
        elif clue.type in keys.FLAGS:
            flags, negative = keys.FLAGS[clue.type]
            yield from ((flag, True) for flag in flags)
            yield from (("negative", name) for name in negative)
        elif clue.type in _ITEMS:
            key, item_of = _ITEMS[clue.type]
            yield key, item_of(clue)


def _cell(record: Record, cell: Cell, region: int | None) -> Json:
    puzzle = record.puzzle
    data: Json = {}
    if cell in puzzle.givens:
        data = {"value": puzzle.givens[cell], "given": True}
    elif cell in record.entries:
        data = {"value": record.entries[cell]}
    if cell in record.candidates:
        data["cornerPencilMarks" if cell in record.corner_notes else "centerPencilMarks"] = record.candidates[cell]
    if region != keys.usual_region(cell, puzzle.size):
        data["region"] = region
    return data


def _names(cells: tuple[Cell, ...]) -> list[str]:
    return [cell.upper() for cell in cells]


def _on_cells(clue: Constraint) -> Json:
    return {"cells": _names(clue.cells)}


def _killer(clue: Constraint) -> Json:
    return _on_cells(clue) | ({} if clue.total is None else {"value": str(clue.total)})


def _sign(clue: Constraint) -> Json:
    first, second = sorted(clue.cells)
    sign = {"value": "<" if clue.cells[0] == first else ">", "angle": 0 if first.row == second.row else 90}
    look = {"fontC": "#000000", "size": 0.6, "fromConstraint": keys.INEQUALITY_TAG}
    return {"cells": _names((first, second))} | sign | look


def _short_diagonal(clue: Constraint) -> Json:
    return {"lines": [_names(clue.cells)], "outlineC": "#34BBE6", "width": 0.08, "fromConstraint": keys.DIAGONAL_TAG}


def _only_solution(puzzle: Puzzle) -> Solution | None:
    from puzzlelens_solver.exact.search import solutions

    try:
        found = solutions(puzzle, deadline=Deadline.after(_SOLVING_SECONDS))
    except TimeLimitError:
        return None
    return found[0] if len(found) == 1 else None


_ITEMS: dict[str, tuple[str, Callable[[Constraint], Json]]] = {
    "killer": ("killercage", _killer),
    "extra-region": ("extraregion", _on_cells),
    "diagonal": ("line", _short_diagonal),
    "thermo": ("thermometer", lambda clue: {"lines": [_names(clue.cells)]}),
    "less-than": ("text", _sign),
    "white-dot": ("difference", _on_cells),
    "black-dot": ("ratio", _on_cells),
    "xv": ("xv", lambda clue: _on_cells(clue) | {"value": _XV_LETTERS[clue.total]}),
    "even": ("even", lambda clue: {"cell": clue.cells[0].upper()}),
    "odd": ("odd", lambda clue: {"cell": clue.cells[0].upper()}),
}
TYPES = {"cage", "arrow", "region", *_ITEMS, *keys.FLAGS}
