"""Cages and regions as Simon Tatham's game IDs give them: whether each inner edge is a wall."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.grid import Group
from puzzlelens_solver.model import Cell

RUNS = "_abcdefghijklmnopqrstuvwx"  # so many open edges, then a wall


def open_runs(size: int, groups: Iterable[Iterable[Cell]]) -> list[int]:
    """How many open edges come before each wall. The last wall is an imaginary one."""
    group_of = {cell: index for index, group in enumerate(groups) for cell in group}
    walls = "".join(" " if group_of[a] == group_of[b] else "|" for a, b in _edges(size))
    return [len(run) for run in walls.split("|")]


def groups_of(size: int, runs: Iterable[list[bool]], name: str) -> list[Group]:
    """The groups, by first cell, from pieces of the list of walls."""
    edges = _edges(size)
    walls: list[bool] = []
    for run in runs:
        walls += run
        if len(walls) > len(edges) + 1:
            raise InvalidPuzzleError(f"The {name} ID has too many walls for its size.")
    if len(walls) <= len(edges):
        raise InvalidPuzzleError(f"The {name} ID has too few walls for its size; it may be cut short.")
    return regions.joined(size, (edge for edge, is_wall in zip(edges, walls, strict=False) if not is_wall))


@cache
def _edges(size: int) -> tuple[tuple[Cell, Cell], ...]:
    """Vertical edges row by row, then horizontal ones column by column."""
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    upright = [(Cell.at(row, column), Cell.at(row, column + 1)) for row, column in steps]
    level = [(Cell.at(row, column), Cell.at(row + 1, column)) for column, row in steps]
    return (*upright, *level)
