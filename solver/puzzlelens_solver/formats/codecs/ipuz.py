"""ipuz, the open puzzle format, in which Calcudoku is a kind of Sudoku. Irregular and extra regions are its zones."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import markup, regions, symbols, values
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.formats.support.values import as_list, as_number, as_objects, as_text, quoted, within_limit
from puzzlelens_solver.grid import Group
from puzzlelens_solver.model import (
    MAX_SIZE,
    USUAL_BOX,
    Cage,
    Cell,
    Clue,
    Digits,
    Grid,
    Json,
    Notes,
    Op,
    Puzzle,
    all_cells,
)

_ZONE_TYPES = ("extra-region", "diagonal")
TYPES = {"cage", "killer", "region", "less-than", *_ZONE_TYPES}

_SITE = "http://ipuz.org/"
_SUDOKU, _LATIN, _CALCUDOKU, _KILLER = "sudoku", "sudoku/latinsquare", "sudoku/calcudoku", "sudoku/killersudoku"
_DIAGONAL, _HYPER, _JIGSAW = "sudoku/diagonalsudoku", "sudoku/hypersudoku", "sudoku/jigsawsudoku"
_WITH_BOXES = {_SUDOKU, _KILLER, _DIAGONAL, _HYPER, "sudoku/greaterthansudoku", "sudoku/hexadoku", "sudoku/wordoku"}
_KINDS = {*_WITH_BOXES, _CALCUDOKU, _JIGSAW, _LATIN}
_EMPTY = "."  # in place of the usual 0, which may be a symbol
_SIDES = {"T": (-1, 0), "R": (0, 1), "B": (1, 0), "L": (0, -1)}
_SIGN_KEYS = ("lessthan", "greaterthan")  # each lists the sides on which the cell is so

ColumnRow = tuple[int, int]  # column, row


def read(data: Json) -> Record:
    kinds = _kinds(data)
    size = values.as_size(len(as_list(data.get("puzzle"), "The 'puzzle'")))
    charset = as_text(data.get("charset")).upper()
    is_plain = set(charset) <= set(symbols.usual(MAX_PLAIN_SIZE))
    grid = Grid(size, symbols="" if is_plain else "".join(sorted(charset)))
    cages, zones = as_objects(data.get("cages"), "'cages'"), as_objects(data.get("zones"), "'zones'")
    groups = _cells([_places(group) for group in (*cages, *zones)])
    houses, extras = _houses(data, kinds, size, groups[len(cages) :])
    if houses and _CALCUDOKU in kinds and cages:
        raise values.unknown_rules(["Calcudoku cages together with boxes"])
    shows_operators = data.get("showoperators") is not False
    caged = [_cage(cage, cells, shows_operators) for cage, cells in zip(cages, groups, strict=False)]
    styles = _styles(data, size)
    is_killer = bool(houses) or (_KILLER in kinds and _CALCUDOKU not in kinds)
    clues = [*(map(_killer, caged) if is_killer else (Cage(*cage) for cage in caged)), *extras, *_signs(styles, size)]
    if not is_plain and charset != grid.symbols and {clue.type for clue in clues} - {*_ZONE_TYPES}:
        raise values.unknown_rules([f"values in the order {charset}"])
    puzzle = regions.puzzle_with(size, houses, clues, _digits(data, "puzzle", grid), grid.symbols)

    noted = {cell: marks for cell, marks in _values(data, "saved", grid).items() if isinstance(marks, list)}
    record = Record(
        puzzle,
        title=markup.plain(as_text(data.get("title"))),
        entries=Digits({cell: n for cell, n in _digits(data, "saved", grid).items() if cell not in puzzle.givens}),
        candidates=Notes(
            {c: [_digit(it, grid, "A candidate") for it in within_limit(each, "A cell")] for c, each in noted.items()}
        ),
    )
    record = setter.with_prose(record, markup.plain(as_text(data.get("intro"))))
    if any(value for style in styles.values() for key, value in style.items() if key not in _SIGN_KEYS):
        record = setter.with_unread(record, "cell styles")
    return setter.with_solution(record, _digits(data, "solution", grid).values())


def check(puzzle: Puzzle) -> None:
    for clue in puzzle.constraints:
        if clue.has_total and clue.total is None:
            raise CannotHoldError(f"{clue.name()}, which has no total", "a cage with no total")
        if clue.type in _ZONE_TYPES and len(clue.cells) != puzzle.size:
            trouble = "does not hold every digit"
            raise CannotHoldError(f"{clue.name()}, which {trouble}", f"a diagonal or region that {trouble}")


def write(record: Record) -> str:
    puzzle = record.puzzle
    killers = [clue for clue in puzzle.constraints if clue.type == "killer"]
    plain_kinds = [_SUDOKU] if puzzle.is_sudoku else [_SUDOKU, _CALCUDOKU if puzzle.cages else _LATIN]
    kinds = [*plain_kinds, *[_KILLER] * bool(killers)]
    has_boxes = puzzle.box is not None and puzzle.box == USUAL_BOX[puzzle.size]
    zones = [] if has_boxes else list(regions.boxes_or_regions(puzzle))
    zones += [clue.cells for clue in puzzle.constraints if clue.type in _ZONE_TYPES]
    givens = {cell: _shown(digit, puzzle.grid) for cell, digit in puzzle.givens.items()}
    data: Json = {
        "version": f"{_SITE}v2",
        "kind": [f"{_SITE}{kind}#1" for kind in kinds],
        **({"title": markup.escaped(record.title)} if record.title else {}),
        **_charset(puzzle.grid),
        "boxes": has_boxes,
        "puzzle": _table({**givens, **_signed_cells(puzzle, givens)}, puzzle.grid),
    }
    if puzzle.cages:
        data["showoperators"] = any(cage.op not in "=?" for cage in puzzle.cages)
        data["cageborder"] = "thick"
        data["cages"] = [
            {"cells": _pairs(cage.cells), "value": cage.target} | ({} if cage.op in "=?" else {"operator": cage.op})
            for cage in puzzle.cages
        ]
    elif killers:
        data |= {"showoperators": False, "cageborder": "dashed"}
        data["cages"] = [{"cells": _pairs(cage.cells), "value": cage.total, "operator": "+"} for cage in killers]
    # Other programs would take corner notes for a cell's only candidates.
    noted = {cell: digits for cell, digits in record.candidates.items() if cell not in record.corner_notes}
    saved: dict[Cell, object] = {cell: [_shown(it, puzzle.grid) for it in digits] for cell, digits in noted.items()}
    saved |= {cell: _shown(digit, puzzle.grid) for cell, digit in record.entries.items()}
    optional = {
        "zones": [{"cells": _pairs(zone)} for zone in zones],
        "intro": markup.escaped(record.rule_text),
        "saved": saved and _table(saved, puzzle.grid),
        "solution": [[_shown(digit, puzzle.grid) for digit in row] for row in record.solution or ()],
    }
    return json.dumps(data | {key: value for key, value in optional.items() if value})


def _charset(grid: Grid) -> Json:
    """A charset has one character for each digit, so it cannot list numbers past 9."""
    if grid.symbols:
        return {"charset": grid.symbols, "empty": _EMPTY}
    return {"charset": symbols.usual(grid.size)} if grid.size <= MAX_PLAIN_SIZE else {}


def _shown(digit: int, grid: Grid) -> int | str:
    return grid.symbol(digit) if grid.symbols else digit


def _kinds(data: Json) -> set[str]:
    """Such as `sudoku/calcudoku`. Any but ours has rules of its own."""
    kinds = [as_text(kind).lower().split("ipuz.org/")[-1].partition("#")[0] for kind in as_list(data["kind"], "'kind'")]
    if others := [kind for kind in kinds if kind not in _KINDS]:
        raise values.unknown_rules(others)
    return set(kinds)


def _houses(data: Json, kinds: set[str], size: int, zones: list[Group]) -> tuple[list[Group], list[Clue]]:
    """The boxes or regions, and a clue for each further zone. Zones that cover the grid take the boxes' place."""
    diagonals = {frozenset(line.cells): line for line in regions.diagonals(size)}
    covers = sorted(cell for zone in zones[:size] for cell in zone) == list(all_cells(size))
    if data.get("boxes", kinds <= _WITH_BOXES and not covers):
        if size not in USUAL_BOX:
            raise InvalidPuzzleError(f"A {size}×{size} Sudoku cannot be cut into boxes.")
        houses = list(regions.boxes(size, USUAL_BOX[size]))
    else:
        houses = zones[:size] if covers else []
    others = dict.fromkeys(zone for zone in map(frozenset, zones) if zone not in map(frozenset, houses))
    extras: list[Clue] = [diagonals.get(zone) or constraint("extra-region", zone) for zone in others]
    extras += diagonals.values() if _DIAGONAL in kinds else ()
    extras += regions.windows() if _HYPER in kinds and not others else ()
    return houses, extras


def _styles(data: Json, size: int) -> dict[Cell, Json]:
    """A style is an object, or the name of one in `styles`."""
    named = data["styles"] if isinstance(data.get("styles"), dict) else {}
    rows = values.as_rows(data["puzzle"], size, "The 'puzzle'")
    stated = {c: rows[c.row][c.column].get("style") for c in all_cells(size) if isinstance(rows[c.row][c.column], dict)}
    styles = {cell: named.get(style) if isinstance(style, str) else style for cell, style in stated.items()}
    return {cell: values.as_object(style, f"The style at {cell}") for cell, style in styles.items() if style}


def _signs(styles: Mapping[Cell, Json], size: int) -> Iterator[Clue]:
    for cell, style in styles.items():
        for key in _SIGN_KEYS:
            for side in set(str(style.get(key) or "").upper()):
                down, across = _SIDES.get(side, (size, size))
                if not (0 <= cell.row + down < size and 0 <= cell.column + across < size):
                    raise InvalidPuzzleError(f"The '{key}' at {cell} names {quoted(side)}, where there is no cell.")
                pair = (cell, Cell.at(cell.row + down, cell.column + across))
                yield constraint("less-than", pair if key == "lessthan" else pair[::-1])


def _signed_cells(puzzle: Puzzle, givens: Mapping[Cell, object]) -> dict[Cell, Json]:
    sides: dict[Cell, str] = {}
    letters = {step: letter for letter, step in _SIDES.items()}
    for less, more in (clue.cells for clue in puzzle.constraints if clue.type == "less-than"):
        sides[less] = sides.get(less, "") + letters[more.row - less.row, more.column - less.column]
    empty = _EMPTY if puzzle.symbols else 0
    return {cell: {"given": givens.get(cell, empty), "style": {"lessthan": each}} for cell, each in sides.items()}


def _values(data: Json, key: str, grid: Grid) -> dict[Cell, Any]:
    """What each cell of a table holds, unless it is empty."""
    size = grid.size
    rows = values.as_rows(data[key], size, f"The '{key}'") if data.get(key) else [[None] * size] * size
    held = {cell: rows[cell.row][cell.column] for cell in all_cells(size)}
    held = {
        c: it.get("given", it.get("guess", it.get("value"))) if isinstance(it, dict) else it for c, it in held.items()
    }
    # Where 0 is a symbol and the file names no other blank, the text "0" is the symbol and the number is a blank.
    zeros = (0, "0") if "0" not in grid.symbols else () if "empty" in data else (0,)
    return {cell: value for cell, value in held.items() if value not in (None, "", data.get("empty"), *zeros)}


def _digits(data: Json, key: str, grid: Grid) -> Digits:
    held = {cell: it for cell, it in _values(data, key, grid).items() if key != "saved" or not isinstance(it, list)}
    return Digits({cell: _digit(value, grid, f"The digit at {cell} of the '{key}'") for cell, value in held.items()})


def _digit(value: object, grid: Grid, what: str) -> int:
    return symbols.digit_of(grid, str(value), ()) or 0 if grid.symbols else as_number(value, what)


def _places(group: Json) -> list[ColumnRow]:
    places = [_numbers(pair, 2, "A cell") for pair in within_limit(as_list(group.get("cells"), "'cells'"), "'cells'")]
    if "rect" in group:
        left, top, right, bottom = _numbers(group["rect"], 4, "A 'rect'")
        places += [[column, row] for column in range(left, right + 1) for row in range(top, bottom + 1)]
    return [(column, row) for column, row in places]


def _numbers(value: object, count: int, what: str) -> list[int]:
    items = as_list(value, what)
    if len(items) != count:
        raise InvalidPuzzleError(f"{what} should be {count} numbers, with the column before the row.")
    numbers = [as_number(item, "A coordinate") for item in items]
    if max(numbers) > MAX_SIZE:
        raise InvalidPuzzleError(f"{what} is {quoted(str(numbers))}, which is outside the grid.")
    return numbers


def _cells(groups: list[list[ColumnRow]]) -> list[tuple[Cell, ...]]:
    """The specification counts from 1, but some programs count from 0."""
    first = 0 if any(0 in place for group in groups for place in group) else 1
    return [tuple(Cell.at(row - first, column - first) for column, row in group) for group in groups]


def _cage(data: Json, cells: Group, shows_operators: bool) -> tuple[Group, Op, int]:
    where = f"The cage at {min(cells)}" if cells else "A cage"
    op = values.as_operator(data.get("operator"), where) if shows_operators else "?"
    return cells, op, as_number(data.get("value"), f"The value of {where.lower()}")


def _killer(cage: tuple[Group, Op, int]) -> Clue:
    cells, op, total = cage
    if op not in "+=?":
        raise values.unknown_rules([f"{op} cages together with boxes"])
    return constraint("killer", cells, total)


def _pairs(cells: Iterable[Cell]) -> list[ColumnRow]:
    return [(cell.column + 1, cell.row + 1) for cell in cells]


def _table(held: Mapping[Cell, object], grid: Grid) -> list[list[object]]:
    return [[held.get(cell, _EMPTY if grid.symbols else 0) for cell in row] for row in grid.rows]
