"""ipuz, the open puzzle format, in which Calcudoku is a kind of Sudoku. It has no field for arrows."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

from puzzlelens_solver.errors import ExportError, InvalidPuzzleError
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions, values
from puzzlelens_solver.formats.support.values import Json, as_list, as_number, as_object, as_text, few, quoted
from puzzlelens_solver.model import USUAL_BOX, Box, Cage, Cell, Digits, Puzzle, all_cells

_SITE = "http://ipuz.org/"
_SUDOKU, _CALCUDOKU, _LATIN_SQUARE = "sudoku", "sudoku/calcudoku", "sudoku/latinsquare"
_DIGITS = "123456789"

Place = tuple[int, int]  # column, row


def read(data: Json) -> Record:
    kinds = _kinds(data)
    size = values.as_size(len(as_list(data.get("puzzle"), "The 'puzzle'")))
    if not set(as_text(data.get("charset"))) <= set(_DIGITS):
        raise values.unknown_rules([f"charset {as_text(data['charset'])}"])
    cages = [as_object(cage, "A cage") for cage in few(as_list(data.get("cages"), "'cages'"), "'cages'")]
    zones = [as_object(zone, "A zone") for zone in few(as_list(data.get("zones"), "'zones'"), "'zones'")]
    groups = _cells([_places(group) for group in (*cages, *zones)])
    box = regions.box_of(size, [*groups[len(cages) :], *_usual_boxes(data, kinds, size)])
    if box and cages:
        raise values.unknown_rules(["cages together with boxes"])
    shows_operators = data.get("showoperators") is not False
    puzzle = Puzzle(
        "sudoku" if box else "calcudoku",
        size,
        box,
        givens=_digits(data, "puzzle", size),
        cages=tuple(_cage(cage, cells, shows_operators) for cage, cells in zip(cages, groups, strict=False)),
    )
    saved = _digits(data, "saved", size)
    return Record(
        puzzle,
        title=as_text(data.get("title")),
        entries=Digits({cell: digit for cell, digit in saved.items() if cell not in puzzle.givens}),
        solution=values.solution_of(puzzle, _digits(data, "solution", size).values()),
    )


def write(record: Record) -> str:
    puzzle = record.puzzle
    if puzzle.arrows:
        raise ExportError(f"ipuz cannot hold the arrow from {puzzle.arrows[0].circle[0]}.")
    data: Json = {
        "version": f"{_SITE}v2",
        "kind": [f"{_SITE}{kind}#1" for kind in ([_SUDOKU] if puzzle.box else [_SUDOKU, _CALCUDOKU])],
        **({"title": record.title} if record.title else {}),
        "charset": _DIGITS[: puzzle.size],
        "boxes": puzzle.box is not None and puzzle.box == USUAL_BOX[puzzle.size],
        "puzzle": _table(puzzle.givens, puzzle.size),
    }
    if puzzle.box is None:
        data["showoperators"] = any(cage.op not in "=?" for cage in puzzle.cages)
        data["cageborder"] = "thick"
        data["cages"] = [
            {"cells": _pairs(cage.cells), "value": cage.target} | ({} if cage.op in "=?" else {"operator": cage.op})
            for cage in puzzle.cages
        ]
    elif not data["boxes"]:
        data["zones"] = [{"cells": _pairs(box)} for box in regions.boxes(puzzle.size, puzzle.box)]
    if record.entries:
        data["saved"] = _table(record.entries, puzzle.size)
    if record.solution:
        data["solution"] = record.solution
    return json.dumps(data)


def _kinds(data: Json) -> set[str]:
    """Such as `sudoku/calcudoku`. Any but ours has rules of its own."""
    kinds = [as_text(kind).lower().split("ipuz.org/")[-1].partition("#")[0] for kind in as_list(data["kind"], "'kind'")]
    if others := [kind for kind in kinds if kind not in (_SUDOKU, _CALCUDOKU, _LATIN_SQUARE)]:
        raise values.unknown_rules(others)
    return set(kinds)


def _usual_boxes(data: Json, kinds: set[str], size: int) -> Iterable[Iterable[Cell]]:
    box: Box | None = USUAL_BOX.get(size)
    has_boxes = data.get("boxes", kinds == {_SUDOKU} and not data.get("zones"))
    if has_boxes and box is None:
        raise InvalidPuzzleError(f"A {size}×{size} Sudoku cannot be cut into boxes.")
    return regions.boxes(size, box) if box and has_boxes else ()


def _digits(data: Json, key: str, size: int) -> Digits:
    if not data.get(key):
        return Digits()
    rows = values.as_rows(data[key], size, f"The '{key}'")
    digits = {}
    for cell in all_cells(size):
        value = rows[cell.row][cell.column]
        if isinstance(value, dict):
            value = value.get("given", value.get("value"))
        is_pencil_marks = isinstance(value, list) and key == "saved"
        if value not in (None, 0, "0", "", data.get("empty")) and not is_pencil_marks:
            digits[cell] = as_number(value, f"The digit at {cell} of the '{key}'")
    return Digits(digits)


def _places(group: Json) -> list[Place]:
    places = [_numbers(pair, 2, "A cell") for pair in few(as_list(group.get("cells"), "'cells'"), "'cells'")]
    if "rect" in group:
        left, top, right, bottom = _numbers(group["rect"], 4, "A 'rect'")
        places += [[column, row] for column in range(left, right + 1) for row in range(top, bottom + 1)]
    return [(column, row) for column, row in places]


def _numbers(value: object, count: int, what: str) -> list[int]:
    items = as_list(value, what)
    if len(items) != count:
        raise InvalidPuzzleError(f"{what} should be {count} numbers, with the column before the row.")
    numbers = [as_number(item, "A coordinate") for item in items]
    if max(numbers) > len(_DIGITS):
        raise InvalidPuzzleError(f"{what} is {quoted(str(numbers))}, which is outside the grid.")
    return numbers


def _cells(groups: list[list[Place]]) -> list[tuple[Cell, ...]]:
    """The specification counts from 1, but some programs count from 0."""
    first = 0 if any(0 in place for group in groups for place in group) else 1
    return [tuple(Cell.at(row - first, column - first) for column, row in group) for group in groups]


def _cage(data: Json, cells: tuple[Cell, ...], shows_operators: bool) -> Cage:
    where = f"The cage at {min(cells)}" if cells else "A cage"
    op = values.as_operator(data.get("operator"), where) if shows_operators else "?"
    return Cage(cells, op, as_number(data.get("value"), f"The value of {where.lower()}"))


def _pairs(cells: Iterable[Cell]) -> list[Place]:
    return [(cell.column + 1, cell.row + 1) for cell in cells]


def _table(digits: Mapping[Cell, int], size: int) -> list[list[int]]:
    return [[digits.get(Cell.at(row, column), 0) for column in range(size)] for row in range(size)]
