"""The JSON of f-puzzles, which SudokuPad opens too.

Neither does a Calcudoku's arithmetic, so its cages are drawings, with the rules in words and the solution to check by.
"""

from __future__ import annotations

import json
import math
import re
from collections import defaultdict
from itertools import dropwhile, groupby

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import ExportError, InvalidPuzzleError, TimeLimitError
from puzzlelens_solver.formats import instructions
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions, values
from puzzlelens_solver.formats.support.values import Json, as_cells, as_list, as_number, as_object, as_text, few
from puzzlelens_solver.model import USUAL_BOX, Arrow, Cage, Cell, Digits, Kind, Puzzle, Solution, all_cells

# Every other key is a rule, or a drawing that stands for a rule given in words.
_KNOWN_KEYS = {"size", "grid", "arrow", "cage", "solution", "title", "author", "ruleset", "id", "source", "date"}
_PLAYER_SETTINGS = {"highlightconflicts", "disabledlogic", "truecandidatesoptions", "successmessage"}
_RULES_THAT_NEED_NO_DRAWING = re.compile(r"anti.?(knight|king)|(knight|king).?s.move|non.?consecutive", re.IGNORECASE)
_SOLVING_SECONDS = 20  # for the solution of a Calcudoku; without it the puzzle is still playable


def read(data: Json) -> Record:
    size = values.as_size(data.get("size"))
    rows = values.as_rows(data.get("grid"), size, "The 'grid'")
    cells = {cell: as_object(rows[cell.row][cell.column], f"The cell {cell}") for cell in all_cells(size)}
    _check_rules(data, cells)
    box = regions.box_of(size, _regions(size, cells))
    arrows = tuple(arrow for item in few(as_list(data.get("arrow"), "'arrow'"), "'arrow'") for arrow in _arrows(item))
    drawn = [as_object(item, "A cage") for item in few(as_list(data.get("cage"), "'cage'"), "'cage'")]
    cages = tuple(_cage(item) for item in drawn if item.get("cells"))  # one with no cells is a note to SudokuPad
    if box and cages:
        raise values.unknown_rules(["cage"])
    if arrows and not box:
        raise values.unknown_rules(["arrows without boxes"])
    digits = {cell: as_number(it["value"], f"The value at {cell}") for cell, it in cells.items() if it.get("value")}
    givens = {cell: digit for cell, digit in digits.items() if cells[cell].get("given")}
    kind: Kind = "arrow" if arrows else "sudoku" if box else "calcudoku"
    puzzle = Puzzle(kind, size, box, givens, cages, arrows)
    solution = data.get("solution")
    return Record(
        puzzle,
        title=as_text(data.get("title")),
        entries=Digits({cell: digit for cell, digit in digits.items() if cell not in givens}),
        solution=values.solution_of(puzzle, solution if isinstance(solution, list | str) else ()),
    )


def write(record: Record) -> str:
    """ASCII only: ports of lz-string disagree on the rest."""
    puzzle = record.puzzle
    cells = [_cell_to_json(record, cell) for cell in puzzle.cells]
    solution = record.solution or (_only_solution(puzzle) if puzzle.cages else None)
    data = {
        "size": puzzle.size,
        "title": record.title,
        "ruleset": instructions.rules(puzzle),
        "grid": [cells[start : start + puzzle.size] for start in range(0, len(cells), puzzle.size)],
        "arrow": [
            {"cells": _names(circle), "lines": [_path(arrow) for arrow in arrows]}
            for circle, arrows in groupby(puzzle.arrows, key=lambda arrow: arrow.circle)
        ],
        "cage": [
            {"cells": _names(cage.cells), "value": cage.printed_mark, "style": "box", "unique": False}
            for cage in puzzle.cages
        ],
        "solution": [digit for row in solution or () for digit in row],
    }
    return json.dumps({key: value for key, value in data.items() if value}, separators=(",", ":"))


def _check_rules(data: Json, cells: dict[Cell, Json]) -> None:
    rules = [key for key, value in data.items() if value and key not in _KNOWN_KEYS | _PLAYER_SETTINGS]
    if any(cell.get("givenpencilmarks") for cell in cells.values()):
        rules.append("givenPencilMarks")
    if not rules and (in_words := _RULES_THAT_NEED_NO_DRAWING.search(as_text(data.get("ruleset")))):
        rules.append(in_words[0])
    if rules:
        raise values.unknown_rules(rules)


def _regions(size: int, cells: dict[Cell, Json]) -> list[list[Cell]]:
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    found = defaultdict(list)
    for cell, data in cells.items():
        usual = cell.row // height * height + cell.column // (size // height)
        if (region := data.get("region", usual)) is not None:
            found[as_number(region, f"The region of {cell}")].append(cell)
    return list(found.values())


def _arrows(value: object) -> list[Arrow]:
    data = as_object(value, "An arrow")
    circle = as_cells(data.get("cells"), "An arrow's 'cells'")
    where = f"The circle at {circle[0]}" if circle else "An arrow"
    paths = [as_cells(path, "A line") for path in few(as_list(data.get("lines"), "An arrow's 'lines'"), where)]
    if not paths:
        raise InvalidPuzzleError(f"{where} has no line.")
    if any(not path or path[0] not in circle for path in paths):
        raise InvalidPuzzleError(f"{where} has a line that does not start in it.")
    return [Arrow(circle, tuple(dropwhile(circle.__contains__, path))) for path in paths]


def _cage(data: Json) -> Cage:
    cells = as_cells(data["cells"], "A cage's 'cells'")
    if not isinstance(data.get("value"), str | int):
        raise InvalidPuzzleError(f"The cage at {min(cells)} has no mark.")
    if data.get("unique"):
        raise values.unknown_rules(["cage without repeats"])
    return Cage(cells, *values.as_mark(str(data["value"])))


def _cell_to_json(record: Record, cell: Cell) -> Json:
    puzzle = record.puzzle
    data: Json = {}
    if cell in puzzle.givens:
        data = {"value": puzzle.givens[cell], "given": True}
    elif cell in record.entries:
        data = {"value": record.entries[cell]}
    if puzzle.box is None:
        data["region"] = None
    elif puzzle.box != USUAL_BOX[puzzle.size]:
        data["region"] = next(index for index, box in enumerate(regions.boxes(puzzle.size, puzzle.box)) if cell in box)
    return data


def _path(arrow: Arrow) -> list[str]:
    if not arrow.is_unbroken:
        raise ExportError(f"The arrow from {arrow.circle[0]} jumps over cells, which a drawn line would take in.")
    return _names((arrow.start, *arrow.line))


def _names(cells: tuple[Cell, ...]) -> list[str]:
    return [cell.upper() for cell in cells]


def _only_solution(puzzle: Puzzle) -> Solution | None:
    from puzzlelens_solver.exact.search import solutions

    try:
        found = solutions(puzzle, deadline=Deadline.after(_SOLVING_SECONDS))
    except TimeLimitError:
        return None
    return found[0] if len(found) == 1 else None
