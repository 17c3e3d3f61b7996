"""Puzzles to print on simulated pages. Each has one solution; none has a grade, or as few clues as a setter's."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cage, Cell, Clue, Grid, Puzzle
from puzzlelens_vision.recognition.alphabets import HEX
from puzzlelens_vision.recognition.margins import line_from

Filling = dict[Cell, int]
Clues = Callable[[random.Random, Grid, Filling], Iterator[Clue]]

OVERLAPS = ("r1c1 r7c7", "r1c7 r7c1 r7c13 r13c7", "r1c4 r4c7 r7c1", "r1c1 r1c4 r4c1 r4c4", "r1c1 r4c7")


def puzzle_of(family: str, seed: int) -> Puzzle:
    """A puzzle of one of FAMILIES."""
    rng = random.Random(f"{family} {seed}")
    grids, clues, share = FAMILIES[family]
    return unique_puzzle(rng, grids(rng), clues, share)


def unique_puzzle(rng: random.Random, grid: Grid, clues: Clues | None, share: float) -> Puzzle:
    """With that share of its cells given, and as many more as it needs."""
    first = dict(zip(grid.rows[0], rng.sample(grid.digits, grid.size), strict=True))
    (solution,) = solutions(Puzzle(grid, first), 1)
    digits = {cell: solution[cell.row][cell.column] for cell in grid.cells}
    givens = {cell: digit for cell, digit in digits.items() if rng.random() < share}
    puzzle = Puzzle(grid, givens, tuple(clues(rng, grid, digits)) if clues else ())
    while others := [other for other in solutions(puzzle, 2) if other != solution]:
        cell = rng.choice([cell for cell, digit in digits.items() if others[0][cell.row][cell.column] != digit])
        if puzzle.cages:
            puzzle = replace(puzzle, clues=tuple(_with_cage_split(puzzle, cell, digits)))
        else:
            puzzle = replace(puzzle, givens={**puzzle.givens, cell: digits[cell]})
    return puzzle


def inequalities(rng: random.Random, grid: Grid, digits: Filling) -> Iterator[Clue]:
    for edge in rng.sample(grid.edges, len(grid.edges) * 2 // 7):
        yield constraint("less-than", sorted(edge, key=digits.__getitem__))


def outside_clues(name: str, rng: random.Random, grid: Grid, digits: Filling) -> Iterator[Clue]:
    way, sides = rng.choice([-1, 1]) * (name == "little-killer"), (0, 3) if name == "sandwich" else range(4)
    lines = [line_from(side, column, way, grid.size) for side in sides for column in range(grid.size)]
    for line in [line for line in lines if len(line) > 1 and rng.random() < (0.5 if way else 0.75)]:
        seen = [digits[cell] for cell in line]
        clues = (constraint(name, line, total) for total in range(name != "sandwich", grid.size**2 + 1))
        yield next(clue for clue in clues if clue.accepts(seen))


def _cages(rng: random.Random, grid: Grid, digits: Filling) -> Iterator[Clue]:
    """Runs of one to four cells along a row or down a column."""
    free = set(grid.cells)
    for first in grid.cells:
        cells, (down, across) = [first], rng.choice([(0, 1), (1, 0)])
        if first in free:
            for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2, 3])):
                cells += [cell] if (cell := grid.at(cells[-1].row + down, cells[-1].column + across)) in free else []
            free.difference_update(cells)
            yield _cage(rng.choice("+**"), cells, digits)


def _cage(op: str, cells: list[Cell], digits: Filling) -> Cage:
    own = [digits[cell] for cell in cells]
    if len(cells) == 1:
        return Cage(tuple(cells), "=", own[0])
    return Cage(tuple(cells), "+", sum(own)) if op == "+" else Cage(tuple(cells), "*", math.prod(own))


def _with_cage_split(puzzle: Puzzle, cell: Cell, digits: Filling) -> Iterator[Clue]:
    for cage in puzzle.cages:
        parts = [[own for own in cage.cells if (own > cell) - (own < cell) == side] for side in (-1, 0, 1)]
        yield from (_cage(cage.op, part, digits) for part in parts if part) if cell in cage.cells else [cage]


def _large(rng: random.Random) -> Grid:
    size = rng.choice([9, 10, 12, 12, 16, 16, 16])
    first = rng.choice(["A"] if size == 9 else ["", "", "0", "1", "A"])
    usual = Grid.sudoku(size, symbols=first and HEX[HEX.index(first) :][:size])
    return replace(usual, box=usual.box[::-1]) if usual.box and rng.random() < 0.25 else usual


def _overlap(rng: random.Random) -> Grid:
    return Grid.samurai() if rng.random() < 0.5 else Grid.sudoku(9, origins=rng.choice(OVERLAPS).split())


# For each family: its grids, its clues, and the share of its cells that are given.
FAMILIES: dict[str, tuple[Callable[[random.Random], Grid], Clues | None, float]] = {
    "large": (_large, None, 0.46),
    "large calcudoku": (lambda rng: Grid(rng.randint(10, 12)), _cages, 0),
    "futoshiki": (lambda rng: Grid(rng.choice([4, 5, 5, 5, 6, 7])), inequalities, 0.05),
    "overlapping": (_overlap, None, 0.3),
    "skyscraper": (lambda rng: Grid(rng.randint(4, 6)), partial(outside_clues, "skyscraper"), 0),
    "sandwich": (lambda rng: Grid.sudoku(rng.choice([6, 9])), partial(outside_clues, "sandwich"), 0.2),
    "x-sum": (lambda rng: Grid.sudoku(rng.choice([6, 9])), partial(outside_clues, "x-sum"), 0.1),
    "little-killer": (lambda rng: Grid.sudoku(rng.choice([6, 9])), partial(outside_clues, "little-killer"), 0.2),
}
