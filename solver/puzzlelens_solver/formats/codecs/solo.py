"""Game IDs of Solo, the Sudoku in Simon Tatham's puzzle collection: `SHAPE:GIVENS[,REGIONS][,CAGES,TOTALS]`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions, symbols, walls
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.formats.support.values import as_number, as_size
from puzzlelens_solver.grid import Group
from puzzlelens_solver.model import Cell, Clue, Constraint, Puzzle, all_cells, connected

TYPES = {"region", "diagonal", "killer"}
# After the shape: j for regions, x for diagonals, k for cages, and what only steers Solo's generator.
LOOKS_LIKE = re.compile(
    r"([0-9]+)(?:x([0-9]+)|(?=[xk]*j))([a-z0-9]*)(?::([a-z0-9_,][^\s/\\.]*)|#[0-9]+)(?!\S)", re.IGNORECASE
)

_MAX_GAP = 26  # empty cells, written z


def read(game_id: str) -> Record:
    match = LOOKS_LIKE.fullmatch(game_id.strip().lower())
    if match is None:
        raise InvalidPuzzleError("A Solo ID has no spaces in it.")
    if match[4] is None:
        raise InvalidPuzzleError("This is a Solo random seed, not a puzzle; copy the game ID, which has a colon.")
    height, width = (as_number(side or 1, "The size") for side in match.group(1, 2))
    size, flags = as_size(height * width), re.sub("d[a-z]", "", match[3])
    givens, *parts = match[4].split(",")
    if len(parts) != (needed := ("j" in flags) + 2 * ("k" in flags)):
        raise InvalidPuzzleError(f"This Solo ID should have {needed + 1} parts, and has {len(parts) + 1}.")
    groups = _read_walls(size, parts[0]) if "j" in flags else regions.boxes(size, (height, width))
    clues: list[Clue] = list(regions.diagonals(size)) if "x" in flags else []
    if "k" in flags:
        totals = read_numbers(size, parts[-1], "Solo")
        for cells in _read_walls(size, parts[-2]):
            if len(stated := [totals[cell] for cell in cells if cell in totals]) != 1:
                raise InvalidPuzzleError(f"The cage at {cells[0]} of the Solo ID has {len(stated)} totals.")
            clues.append(constraint("killer", cells, stated[0]))
    # Solo shows the digits past 9 as letters.
    return Record(regions.puzzle_with(size, groups, clues, read_numbers(size, givens, "Solo"), symbols.usual(size)))


def check(puzzle: Puzzle) -> None:
    if not puzzle.is_sudoku:
        raise CannotHoldError("a grid with no boxes")
    diagonals, cages = _of_type(puzzle, "diagonal"), _of_type(puzzle, "killer")
    if cages and puzzle.size > MAX_PLAIN_SIZE:
        raise CannotHoldError("killer cages in a grid larger than 9×9")
    if diagonals and set(diagonals) != set(regions.diagonals(puzzle.size)):
        raise CannotHoldError("diagonals other than the two long ones together")
    for clue in (*_of_type(puzzle, "region"), *cages):
        if not connected(clue.cells):
            raise CannotHoldError(f"{clue.name()}, which is in pieces", f"a {clue.noun} that is in pieces")
    for cage in cages:
        if cage.total is None or not 2 <= len(cage.cells) <= puzzle.size:
            trouble = "has no total" if cage.total is None else f"does not have 2 to {puzzle.size} cells"
            raise CannotHoldError(f"{cage.name()}, which {trouble}", f"a cage that {trouble}")
    if cages and sorted(cell for cage in cages for cell in cage.cells) != list(puzzle.cells):
        raise CannotHoldError("cages that overlap or leave cells out")
    for groups in (puzzle.regions, [cage.cells for cage in cages]):
        if groups and max(walls.open_runs(puzzle.size, groups)) >= len(walls.RUNS):
            raise CannotHoldError("several whole rows or columns as regions or cages")


def write(record: Record) -> str:
    puzzle = record.puzzle
    cages = _of_type(puzzle, "killer")
    shape = f"{puzzle.box[0]}x{puzzle.box[1]}" if puzzle.box else f"{puzzle.size}j"
    parts = [_write_numbers(puzzle.size, puzzle.givens)]
    if puzzle.regions:
        parts.append(_write_walls(puzzle.size, puzzle.regions))
    if cages:
        parts.append(_write_walls(puzzle.size, (cage.cells for cage in cages)))
        parts.append(_write_numbers(puzzle.size, {cage.cells[0]: cage.total or 0 for cage in cages}))
    return f"{shape}{'x' * bool(_of_type(puzzle, 'diagonal'))}{'k' * bool(cages)}:{','.join(parts)}"


def _of_type(puzzle: Puzzle, type: str) -> list[Constraint]:
    return [clue for clue in puzzle.constraints if clue.type == type]


def read_numbers(size: int, code: str, game: str) -> dict[Cell, int]:
    """A letter is so many empty cells, and `_` parts two numbers."""
    if not re.fullmatch("[a-z0-9_]*", code):
        raise InvalidPuzzleError(f"The grid of a {game} ID is written with letters, numbers and _.")
    numbers: list[int] = []
    for token in re.findall("[a-z]|[0-9]+", code):
        numbers += [as_number(token, "A number")] if token.isdigit() else [0] * (ord(token) - ord("a") + 1)
    if len(numbers) != size**2:
        raise InvalidPuzzleError(f"A grid of the {game} ID has {len(numbers)} cells; it needs {size**2}.")
    return {cell: number for cell, number in zip(all_cells(size), numbers, strict=True) if number}


def _write_numbers(size: int, numbers: Mapping[Cell, int]) -> str:
    def gap(empty: re.Match[str]) -> str:
        whole, rest = divmod(empty[0].count(".") - 1, _MAX_GAP)
        return "z" * whole + chr(ord("a") + rest)

    return re.sub(r"_?\.[._]*", gap, "_".join(str(numbers.get(cell, ".")) for cell in all_cells(size)))


def _read_walls(size: int, code: str) -> list[Group]:
    if not set(code) <= set(walls.RUNS):
        raise InvalidPuzzleError("The walls of a Solo ID are written with _ and the letters a to x.")
    return walls.groups_of(size, ([False] * walls.RUNS.index(symbol) + [True] for symbol in code), "Solo")


def _write_walls(size: int, groups: Iterable[Iterable[Cell]]) -> str:
    return "".join(walls.RUNS[run] for run in walls.open_runs(size, groups))
