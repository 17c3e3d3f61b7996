"""Groups of cells that some formats spell out and others only name: boxes, regions, diagonals and windows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Box, Cell, Clue, Constraint, Grid, Puzzle, all_cells

Group = tuple[Cell, ...]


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


def by_label(labels: Mapping[Cell, Hashable]) -> list[Group]:
    """The cells that share each label."""
    groups = defaultdict(list)
    for cell, label in labels.items():
        groups[label].append(cell)
    return list(map(tuple, groups.values()))


def joined(size: int, open_edges: Iterable[tuple[Cell, Cell]]) -> list[Group]:
    """The cells that open edges join, ordered by each group's first cell."""
    group_of = {cell: {cell} for cell in all_cells(size)}
    for a, b in open_edges:
        both = group_of[a] | group_of[b]
        group_of.update(dict.fromkeys(both, both))
    return sorted({tuple(sorted(group)) for group in group_of.values()})


def puzzle_with(
    size: int, regions: Iterable[Iterable[Cell]], clues: Iterable[Clue], givens: Mapping[Cell, int]
) -> Puzzle:
    """The puzzle whose boxes or irregular regions these are. Where they are only rows or columns, it has neither."""
    found = set(map(frozenset, regions))
    clues = list(clues)
    if found <= set(map(frozenset, Grid(size).houses)) and all(clue.type == "cage" for clue in clues):
        return Puzzle(Grid(size), givens).with_clues(clues)
    for height in range(2, size):
        if size % height == 0 and found == set(map(frozenset, boxes(size, (height, size // height)))):
            return Puzzle.of(size, clues, givens, (height, size // height))
    # With no regions, the rows stand in for them, so that the puzzle gains no boxes.
    groups = found or Grid(size).rows
    return Puzzle.of(size, [*clues, *(constraint("region", cells) for cells in groups)], givens)
