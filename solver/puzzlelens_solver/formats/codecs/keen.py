"""Game IDs of Keen, the Calcudoku in Simon Tatham's puzzle collection: `SIZE:WALLS,CLUES`."""

from __future__ import annotations

import re
from functools import cache
from itertools import groupby

from puzzlelens_solver.errors import ExportError, InvalidPuzzleError
from puzzlelens_solver.formats.record import KIND_NAMES, Record
from puzzlelens_solver.formats.support.values import as_number, as_size, quoted
from puzzlelens_solver.model import Cage, Cell, Op, Puzzle, all_cells

# Loose on purpose: a damaged ID gets its own error, and is not passed over as a title.
LOOKS_LIKE = re.compile(r"[0-9]+[a-z]*(:[_a-z][^\s/\\]*(?<!\.[a-z]{3})|#[0-9]+)", re.IGNORECASE)

_OPS: dict[str, Op] = {"a": "+", "m": "*", "s": "-", "d": "/"}
_LETTERS = {op: letter for letter, op in _OPS.items()} | {"=": "a"}
_RUNS = "_abcdefghijklmnopqrstuvwx"  # so many open edges, then a wall
_LONG_RUN = "y"  # 25 open edges and no wall: what Keen's reader takes, whatever its writer's comment says


def read(game_id: str) -> Record:
    match = re.fullmatch(r"([0-9]+)[a-z]*([:#])([^,]*),? *(.*)", game_id.strip().lower())
    if match is None:
        raise InvalidPuzzleError(f"{quoted(game_id)} is not a Keen ID.")
    if match[2] == "#":
        raise InvalidPuzzleError("This is a Keen random seed, not a puzzle; copy the game ID, which has a colon.")
    size = as_size(match[1])
    groups = _groups(size, _read_walls(match[3], len(_edges(size))))
    if not re.fullmatch(r"([amsd][0-9]+)*", match[4]):
        raise InvalidPuzzleError("Each clue of a Keen ID is one of the letters a, m, s and d, and then a number.")
    clues = re.findall(r"([amsd])([0-9]+)", match[4])
    if len(clues) != len(groups):
        raise InvalidPuzzleError(f"The Keen ID has {len(groups)} cages but {len(clues)} clues.")
    cages = [
        Cage(cells, _OPS[letter], as_number(target, "A cage's target"))
        for cells, (letter, target) in zip(groups, clues, strict=True)
    ]
    return Record(Puzzle("calcudoku", size, cages=tuple(cages)))


def write(record: Record) -> str:
    cages = _keen_cages(record.puzzle)
    cage_of = {cell: cage for cage in cages for cell in cage.cells}
    walls = [cage_of[a] is not cage_of[b] for a, b in _edges(record.puzzle.size)]
    clues = "".join(f"{_LETTERS[cage.op]}{cage.target}" for cage in cages)
    return f"{record.puzzle.size}:{_write_walls(walls)},{clues}"


@cache
def _edges(size: int) -> tuple[tuple[Cell, Cell], ...]:
    """The inner edges in Keen's order: upright ones row by row, then level ones column by column."""
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    upright = [(Cell.at(row, column), Cell.at(row, column + 1)) for row, column in steps]
    level = [(Cell.at(row, column), Cell.at(row + 1, column)) for column, row in steps]
    return (*upright, *level)


def _read_walls(code: str, edges: int) -> list[bool]:
    """Whether each edge is a wall. The code ends with one wall more than there are edges."""
    if not re.fullmatch(r"([_a-y][0-9]{0,3})*", code):
        raise InvalidPuzzleError("The walls of a Keen ID are written with _, the letters a to y and counts.")
    walls: list[bool] = []
    for symbol, count in re.findall(r"([_a-y])([0-9]*)", code):
        run = [False] * len(_RUNS) if symbol == _LONG_RUN else [False] * _RUNS.index(symbol) + [True]
        walls += run * int(count or 1)
        if len(walls) > edges + 1:
            raise InvalidPuzzleError("The Keen ID has too many walls for its size.")
    if len(walls) <= edges:
        raise InvalidPuzzleError("The Keen ID has too few walls for its size; it may be cut short.")
    return walls[:edges]


def _write_walls(walls: list[bool]) -> str:
    runs = "".join("|" if wall else " " for wall in walls).split("|")
    symbols = "".join(_LONG_RUN * (len(run) // len(_RUNS)) + _RUNS[len(run) % len(_RUNS)] for run in runs)
    counted = [(symbol, len(list(same))) for symbol, same in groupby(symbols)]
    return "".join(f"{symbol}{count}" if count > 2 else symbol * count for symbol, count in counted)


def _groups(size: int, walls: list[bool]) -> list[tuple[Cell, ...]]:
    """The cells that open edges join, ordered by each group's first cell."""
    group_of = {cell: {cell} for cell in all_cells(size)}
    for (a, b), wall in zip(_edges(size), walls, strict=True):
        if not wall:
            joined = group_of[a] | group_of[b]
            group_of.update(dict.fromkeys(joined, joined))
    return sorted({tuple(sorted(group)) for group in group_of.values()})


def _keen_cages(puzzle: Puzzle) -> list[Cage]:
    """The puzzle as cages that cover the grid, if Keen's rules can say the same."""
    if puzzle.kind != "calcudoku":
        raise ExportError(f"A Keen ID holds only Calcudoku, not {KIND_NAMES[puzzle.kind]}.")
    cages = {*puzzle.cages, *(Cage((cell,), "=", digit) for cell, digit in puzzle.givens.items())}
    for cage in sorted(cages):
        where = f"the cage {cage.mark} at {cage.cells[0]}"
        if cage.op == "?":
            raise ExportError(f"A Keen ID cannot hold the hidden operator of {where}.")
        if cage.op in "-/" and len(cage.cells) > 2:
            raise ExportError(f"A Keen ID cannot hold {where}, which has more than two cells.")
    caged = [cell for cage in cages for cell in cage.cells]
    for cell in puzzle.cells:
        if caged.count(cell) != 1:
            trouble = "is a given inside a cage" if cell in caged else "is in no cage"
            raise ExportError(f"A Keen ID cannot hold {cell}, which {trouble}.")
    return sorted(cages)
