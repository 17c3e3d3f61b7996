"""Groups of cells that some formats spell out and others only name: boxes, regions, diagonals and windows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.grid import Group
from puzzlelens_solver.model import Box, Cell, Clue, Constraint, Grid, Puzzle, all_cells


def boxes(size: int, box: Box) -> tuple[Group, ...]:
    return Grid(size, box).boxes


def boxes_or_regions(puzzle: Puzzle) -> tuple[Group, ...]:
    return boxes(puzzle.size, puzzle.box) if puzzle.box else puzzle.regions


def diagonals(size: int) -> tuple[Constraint, Constraint]:
    """The one that falls to the right, and the one that rises."""
    falling = constraint("diagonal", [Cell.at(row, row) for row in range(size)])
    return falling, constraint("diagonal", [Cell.at(row, size - 1 - row) for row in range(size)])


def windows() -> list[Constraint]:
    """The four extra regions of a Windoku."""
    sides = (range(1, 4), range(5, 8))
    return [
        constraint("extra-region", [Cell.at(row, column) for row in rows for column in columns])
        for rows in sides
        for columns in sides
    ]


def line_from(size: int, row: int, column: int, step: tuple[int, int] | None = None) -> Group:
    """The cells seen from a place just outside the grid, counted from 0: along its row or column, or by a step."""
    grid, inwards = Grid(size), {-1: 1, size: -1}
    down, across = step or (inwards.get(row, 0), inwards.get(column, 0))
    if grid.at(row, column) or (step is None and down and across):
        return ()
    places = (grid.at(row + far * down, column + far * across) for far in range(1, size + 1))
    return tuple(filter(None, takewhile(bool, places)))


def by_label(labels: Mapping[Cell, Hashable]) -> list[Group]:
    """The cells that share each label."""
    groups = defaultdict(list)
    for cell, label in labels.items():
        groups[label].append(cell)
    return list(map(tuple, groups.values()))


def joined(size: int, open_edges: Iterable[tuple[Cell, Cell]]) -> list[Group]:
    """The cells that open edges join, ordered by each group's first cell."""
    group_of = {cell: frozenset([cell]) for cell in all_cells(size)}
    for a, b in open_edges:
        both = group_of[a] | group_of[b]
        group_of.update(dict.fromkeys(both, both))
    return [tuple(sorted(group)) for group in dict.fromkeys(group_of.values())]


def puzzle_with(
    size: int, regions: Iterable[Iterable[Cell]], clues: Iterable[Clue], givens: Mapping[Cell, int], symbols: str = ""
) -> Puzzle:
    """The puzzle whose boxes or irregular regions these are. Where they are only rows or columns, it has neither."""
    found, grid = set(map(frozenset, regions)), Grid(size, symbols=symbols)
    if found <= set(map(frozenset, grid.houses)):
        return Puzzle(grid, givens, tuple(clues))
    for height in range(2, size):
        if size % height == 0 and found == set(map(frozenset, boxes(size, (height, size // height)))):
            return Puzzle(replace(grid, box=(height, size // height)), givens, tuple(clues))
    return Puzzle(grid, givens, (*clues, *(constraint("region", cells) for cells in found)))
