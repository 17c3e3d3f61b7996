"""Game IDs of Towers, the Skyscrapers in Simon Tatham's puzzle collection: `SIZE:CLUE/CLUE/…[,GIVENS]`."""

from __future__ import annotations

import re

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.codecs.solo import read_numbers
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.values import as_number, as_size
from puzzlelens_solver.model import Grid, Puzzle

LOOKS_LIKE = re.compile(r"([0-9]+)(?:d[a-z])?:((?:[0-9]{0,2}/){3,}+[0-9]{0,2})(?:,(\w+))?(?!\S)", re.IGNORECASE)


def read(game_id: str) -> Record:
    match = LOOKS_LIKE.fullmatch(game_id.strip().lower())
    if match is None:
        raise InvalidPuzzleError("A Towers ID has no spaces in it.")
    grid, totals = Grid(as_size(match[1])), match[2].split("/")
    # From above, from below, from the left and from the right.
    lines = [line[::step] for houses in (grid.columns, grid.rows) for step in (1, -1) for line in houses]
    if len(totals) != len(lines):
        raise InvalidPuzzleError(f"The Towers ID has places for {len(totals)} clues; it needs {len(lines)}.")
    clued = ((line, as_number(total, "A clue")) for line, total in zip(lines, totals, strict=True) if total)
    clues = tuple(constraint("skyscraper", line, total) for line, total in clued)
    return Record(Puzzle(grid, read_numbers(grid.size, match[3], "Towers") if match[3] else {}, clues))
