"""Parts, sorted into what the searches take: a board, and the parts that have fillings."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, board_of
from puzzlelens_solver.candidates.fillings import QUICK_FILLINGS, Fillable, Fillings, fillings_on
from puzzlelens_solver.exact.sums import implied_sums, shortened
from puzzlelens_solver.model import Grid
from puzzlelens_solver.parts import Distinct, House, Part, Tally

# With its implied sums a Killer has a hundred tallies. Listing the longer ones would take longer than the search.
FILLINGS_AMONG_SUMS = 60


class Problem(NamedTuple):
    board: Board
    parts: list[Fillings]


# The same few written rules are tried on every grid that has several solutions.
_with_distinct = lru_cache(maxsize=4)(Board.with_distinct)


def problem_of(grid: Grid, parts: Sequence[Part]) -> Problem:
    # Fillings are made on the board of houses alone, which the readings of one picture share.
    houses = board_of(grid, extras=tuple(part for part in parts if isinstance(part, House)))
    fillable = [part for part in parts if isinstance(part, Fillable)]
    long = [part for part in fillable if isinstance(part, Tally) and part.op == "+" and len(part.cells) > grid.size]
    fillable = [*(short for tally in long for short in shortened(houses, tally)), *fillable]
    max_fillings = QUICK_FILLINGS
    if sums := [part for part in fillable if isinstance(part, Tally) and part.is_distinct]:
        # These go first: a wrong total often leaves one of them with no filling at all.
        fillable, max_fillings = [*implied_sums(houses, sums), *fillable], FILLINGS_AMONG_SUMS
    board = _with_distinct(houses, tuple(part for part in parts if isinstance(part, Distinct)))
    return Problem(board, [fillings_on(part, houses, max_fillings) for part in fillable])
