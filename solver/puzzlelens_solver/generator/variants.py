"""A random solution, and clues of some types around it. Some types shape the solution, and the rest are read off it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache
from random import Random

from puzzlelens_solver.clues import WRITTEN_RULES, Clue, constraint
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator.layers import MARKED_EVERYWHERE, SolvedGrid, lay
from puzzlelens_solver.generator.solutions import solution_of
from puzzlelens_solver.model import Cell, Grid, Puzzle, Solution
from puzzlelens_solver.wording import series

MAX_ATTEMPTS = 200  # at a solution that has a place for every type


def lay_variant(
    rng: Random, grid: Grid, types: Collection[str], density: float, deadline: Deadline = NEVER
) -> tuple[Puzzle, Solution]:
    """A puzzle with no givens and some clues of each of the `types`, and a solution of it. Raises UsageError."""
    rules: list[Clue] = [constraint(name) for name in types if name in WRITTEN_RULES]
    for _ in range(MAX_ATTEMPTS):
        shaping = [clue for name in types if name in SHAPERS for clue in SHAPERS[name](rng, grid, types)]
        solution = solution_of(rng, _blank(grid, types, shaping), deadline)
        clues = [*rules, *shaping]
        clues += lay(SolvedGrid(rng, grid, solution, types, density), _lacking(types, clues))
        if not (lacking := _lacking(types, clues)):
            return Puzzle(grid).with_clues(clues), solution
    beside = " beside the other clues" if len(types) > len(lacking) else ""
    raise UsageError(f"None of {MAX_ATTEMPTS} random solutions had a place for {series(lacking)}{beside}.")


def has_solutions(grid: Grid, types: Collection[str]) -> bool:
    """Whether the rules among the types leave any grid. On a large grid this can take minutes to find out."""
    return _has_solutions(_blank(grid, types, _diagonals(Random(), grid, types) if "diagonal" in types else []))


@lru_cache(maxsize=256)
def _has_solutions(blank: Puzzle) -> bool:
    return bool(solutions(blank, 1))


def _lacking(types: Collection[str], clues: list[Clue]) -> list[str]:
    return [name for name in types if all(clue.type != name for clue in clues)]


def _blank(grid: Grid, types: Collection[str], shaping: list[Clue]) -> Puzzle:
    """The puzzle whose solutions have a place for the types."""
    # Where every consecutive pair gets its dot, any solution keeps the non-consecutive rule; and so for the others.
    rules = [name for name in types if name in WRITTEN_RULES and not set(MARKED_EVERYWHERE.get(name, ())) & set(types)]
    # Regions are bent from boxes, or from rows where the size has none.
    rows = [constraint("region", row) for row in grid.rows if "region" in types and not grid.box]
    return Puzzle(grid, clues=(*map(constraint, rules), *shaping, *rows))


def _diagonals(rng: Random, grid: Grid, types: Collection[str]) -> list[Clue]:
    return [
        constraint("diagonal", [row[::way][place] for place, row in enumerate(square.rows)])
        for square in grid.squares
        for way in (1, -1)
    ]


def _windows(rng: Random, grid: Grid, types: Collection[str]) -> list[Clue]:
    """The four squares of a Windoku, for half the grids in which no other rule competes with them."""
    rivals = (*WRITTEN_RULES, "diagonal", "region")
    if grid != Grid.sudoku(9) or rng.random() < 0.5 or any(name in rivals for name in types):
        return []
    spans = range(1, 4), range(5, 8)
    squares = ([Cell.at(row, column) for row in rows for column in columns] for rows in spans for columns in spans)
    return [constraint("extra-region", cells) for cells in squares]


SHAPERS: dict[str, Callable[[Random, Grid, Collection[str]], list[Clue]]] = {
    "diagonal": _diagonals,
    "extra-region": _windows,
}
