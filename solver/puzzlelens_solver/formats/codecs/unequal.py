"""Game IDs of Unequal, the Futoshiki in Simon Tatham's puzzle collection: `SIZE:CELL,CELL,…`.

A cell is its digit or 0, and a letter for each side on which it is the greater. In the mode `a`, for Adjacent, the
letters mark every side on which it differs by 1.
"""

from __future__ import annotations

import re

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.formats.support.values import as_number, as_size
from puzzlelens_solver.grid import SYMBOLS
from puzzlelens_solver.model import MAX_SIZE, MIN_SIZE, Grid, Puzzle

# With no sign it could be a numbered Sudoku, so the number must be its size, with no space after the colon.
_SIGNED = r"[0-9]+a?(?:d[a-z])?:(?:[0-9]+,)*+[0-9]+[URDL]"
_UNSIGNED = "|".join(rf"{size}:(?:[0-9]+,){{{size**2 - 1}}}[0-9]+,?(?!\S)" for size in range(MIN_SIZE, MAX_SIZE + 1))
LOOKS_LIKE = re.compile(rf"(?={_SIGNED}|{_UNSIGNED})([0-9]+)(a?)(?:d[a-z])?:([0-9URDL,]+)(?!\S)", re.IGNORECASE)

_SIDES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def read(game_id: str) -> Record:
    match = LOOKS_LIKE.fullmatch(game_id.strip())
    if match is None:
        raise InvalidPuzzleError("An Unequal ID has no spaces in it.")
    size, is_adjacent, codes = as_size(match[1]), bool(match[2]), match[3].upper().rstrip(",").split(",")
    grid = Grid(size, symbols=SYMBOLS[:size] if size > MAX_PLAIN_SIZE else "")  # as Unequal shows them
    if len(codes) != size**2:
        raise InvalidPuzzleError(f"The Unequal ID has {len(codes)} cells; it needs {size**2}.")
    givens, clues = {}, [constraint("non-consecutive")] * is_adjacent
    for cell, code in zip(grid.cells, codes, strict=True):
        number = code.rstrip("".join(_SIDES))
        if digit := as_number(number, f"The digit at {cell}"):
            givens[cell] = digit
        for down, across in (_SIDES[side] for side in code.removeprefix(number)):
            if (other := grid.at(cell.row + down, cell.column + across)) is None:
                raise InvalidPuzzleError(f"{cell} of the Unequal ID has a sign on a side where there is no cell.")
            clues.append(constraint("white-dot" if is_adjacent else "less-than", (other, cell)))
    return Record(Puzzle(grid, givens, tuple(clues)))
