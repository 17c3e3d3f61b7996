"""Game IDs of Keen, the Calcudoku in Simon Tatham's puzzle collection: `SIZE:WALLS,CLUES`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import walls
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.formats.support.values import as_number, as_size, quoted
from puzzlelens_solver.model import Cage, Grid, Op, Puzzle

# Loose on purpose: a damaged ID gets its own error, and is not taken for a title.
LOOKS_LIKE = re.compile(r"[0-9]+[a-z]*(:[_a-z][^\s/\\]*(?<!\.[a-z]{3})|#[0-9]+)", re.IGNORECASE)

_OPS: dict[str, Op] = {"a": "+", "m": "*", "s": "-", "d": "/"}
_LETTERS = {op: letter for letter, op in _OPS.items()} | {"=": "a"}
_MAX_SIZE = 9
_LONG_RUN = "y"  # 25 open edges and no wall: what Keen's reader takes, whatever its writer's comment says


def read(game_id: str) -> Record:
    match = re.fullmatch(r"([0-9]+)[a-z]*([:#])([^,]*),? *(.*)", game_id.strip().lower())
    if match is None:
        raise InvalidPuzzleError(f"{quoted(game_id)} is not a Keen ID.")
    if match[2] == "#":
        raise InvalidPuzzleError("This is a random seed, not a puzzle; copy the game ID, which has a colon.")
    size = as_size(match[1])
    groups = walls.groups_of(size, _read_walls(match[3]), "Keen")
    if not re.fullmatch(r"([amsd][0-9]+)*", match[4]):
        raise InvalidPuzzleError("Each clue of a Keen ID is one of the letters a, m, s and d, and then a number.")
    clues = re.findall(r"([amsd])([0-9]+)", match[4])
    if len(clues) != len(groups):
        raise InvalidPuzzleError(f"The Keen ID has {len(groups)} cages but {len(clues)} clues.")
    cages = [
        Cage(cells, _OPS[letter], as_number(target, "A cage's target"))
        for cells, (letter, target) in zip(groups, clues, strict=True)
    ]
    return Record(Puzzle(Grid(size), clues=tuple(cages)))


def check(puzzle: Puzzle) -> None:
    if not puzzle.cages:
        raise CannotHoldError("a Sudoku" if puzzle.is_sudoku else "a Latin square with no cages")
    if puzzle.size > _MAX_SIZE:
        raise CannotHoldError(f"a {puzzle.sized_title}", f"a grid larger than {_MAX_SIZE}×{_MAX_SIZE}")
    cages = _with_givens(puzzle)
    for cage in cages:
        where = f"the cage {cage.mark} at {cage.cells[0]}"
        if cage.op == "?":
            raise CannotHoldError(f"the hidden operator of {where}", "a hidden operator")
        if cage.op in "-/" and len(cage.cells) > 2:
            raise CannotHoldError(f"{where}, which has more than two cells", "− or ÷ on more than two cells")
    caged = [cell for cage in cages for cell in cage.cells]
    for cell in puzzle.cells:
        if caged.count(cell) != 1:
            trouble = "is a given inside a cage" if cell in caged else "is in no cage"
            raise CannotHoldError(f"{cell}, which {trouble}", f"a cell that {trouble}")


def write(record: Record) -> str:
    size, cages = record.puzzle.size, _with_givens(record.puzzle)
    runs = (divmod(run, len(walls.RUNS)) for run in walls.open_runs(size, (cage.cells for cage in cages)))
    symbols = "".join(_LONG_RUN * long_runs + walls.RUNS[rest] for long_runs, rest in runs)
    counted = [(symbol, len(list(same))) for symbol, same in groupby(symbols)]
    code = "".join(f"{symbol}{count}" if count > 2 else symbol * count for symbol, count in counted)
    return f"{size}:{code},{''.join(f'{_LETTERS[cage.op]}{cage.target}' for cage in cages)}"


def _read_walls(code: str) -> Iterator[list[bool]]:
    if not re.fullmatch(r"([_a-y][0-9]{0,3})*", code):
        raise InvalidPuzzleError("The walls of a Keen ID are written with _, the letters a to y and counts.")
    for symbol, count in re.findall(r"([_a-y])([0-9]*)", code):
        run = [False] * len(walls.RUNS) if symbol == _LONG_RUN else [False] * walls.RUNS.index(symbol) + [True]
        yield run * int(count or 1)


def _with_givens(puzzle: Puzzle) -> list[Cage]:
    """The cages, and a cage of one cell for each given."""
    return sorted({*puzzle.cages, *(Cage((cell,), "=", digit) for cell, digit in puzzle.givens.items())})
