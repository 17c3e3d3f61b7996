"""Drafts: clues that fit a random solution, and may allow others too. Each is in a random publisher's style."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from puzzlelens_solver.generator.arrows import ArrowPathStyle, lay_arrows
from puzzlelens_solver.generator.cages import CageStyle, lay_cages
from puzzlelens_solver.generator.recipes import parse_types, sudoku_grid
from puzzlelens_solver.generator.solutions import random_solution
from puzzlelens_solver.generator.variants import lay_variant
from puzzlelens_solver.model import Box, Cell, Grid, Puzzle, Solution, all_cells


def draft_calcudoku(
    rng: Random, size: int, *, hide_operators: bool = False, long_cages: bool = False
) -> tuple[Puzzle, Solution]:
    """`long_cages` lets − and ÷ stand on cages of more than two cells."""
    solution = random_solution(rng, size, None)
    style = CageStyle.random(rng, size, hide_operators=hide_operators, long_cages=long_cages)
    return Puzzle(Grid(size), clues=lay_cages(rng, solution, style)), solution


def draft_sudoku(rng: Random, size: int, box: Box | None = None) -> tuple[Puzzle, Solution]:
    box = Grid.sudoku(size, box).box
    solution = random_solution(rng, size, box)
    count = round(size * size * rng.triangular(0.2, 0.62, 0.34))
    return Puzzle(Grid.sudoku(size, box), _givens(rng, all_cells(size), solution, count)), solution


def draft_arrow(rng: Random, size: int) -> tuple[Puzzle, Solution]:
    box = Grid.sudoku(size).box
    while True:
        solution = random_solution(rng, size, box)
        if arrows := lay_arrows(rng, solution, ArrowPathStyle.random(rng, size)):
            break
    share_given = rng.choice((0, rng.uniform(0, 0.1), rng.uniform(0.05, 0.25), rng.uniform(0.1, 0.37)))
    givens = _givens(rng, all_cells(size), solution, round(size * size * share_given))
    return Puzzle(Grid.sudoku(size, box), givens, arrows), solution


def draft_variant(rng: Random, grid: Grid | int, types: Iterable[str]) -> tuple[Puzzle, Solution]:
    """Some clues of each of the `types`, on any grid, or on the usual Sudoku of a size. Raises UsageError."""
    types = parse_types(types)
    grid = grid if isinstance(grid, Grid) else sudoku_grid(grid, types)
    blank, solution = lay_variant(rng, grid, types, rng.random())
    share_given = rng.choice((0, rng.uniform(0, 0.1), rng.uniform(0.05, 0.25), rng.uniform(0.1, 0.37)))
    return replace(blank, givens=_givens(rng, grid.cells, solution, round(len(grid.cells) * share_given))), solution


def _givens(rng: Random, cells: Sequence[Cell], solution: Solution, count: int) -> dict[Cell, int]:
    """About `count` digits of the solution; most publishers set them in a pattern that survives a half turn."""
    if rng.random() < 0.6:
        half = rng.sample(range((len(cells) + 1) // 2), (count + 1) // 2)
        chosen = [cells[index] for first in half for index in (first, -1 - first)]
    else:
        chosen = rng.sample(cells, count)
    return {cell: solution[cell.row][cell.column] for cell in chosen}
