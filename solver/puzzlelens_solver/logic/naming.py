"""The names of houses, and of the grids of an overlapping puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, BoardHouse, BoardSquare, Mask, union
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.wording import series

# By the number of boxes down, or across, the grid.
_HEIGHTS = {2: ("top", "bottom"), 3: ("top", "middle", "bottom")}
_SIDES = {2: ("left", "right"), 3: ("left", "centre", "right")}


class _Name(NamedTuple):
    """Houses whose names have the same `plural` can be listed in it by their `label`s, as in `rows 1 and 4`."""

    subject: Subject
    plural: str = ""
    label: str = ""


def house(board: Board, named: BoardHouse) -> str:
    """`row 3`, `the top-left box`, or `column 9 of the middle grid`."""
    return _names(board)[named.name].subject.name


def houses(board: Board, named: Sequence[BoardHouse]) -> str:
    """`rows 1, 4 and 7`, or `the top-left and top-centre boxes`."""
    names = [_names(board)[each.name] for each in named]
    if len(names) > 1 and all(name.plural and name.plural == names[0].plural for name in names):
        return names[0].plural.format(series(name.label for name in names))
    return series(name.subject.name for name in names)


def subject(board: Board, named: BoardHouse) -> Subject:
    return _names(board)[named.name].subject


def squares_with(board: Board, mask: Mask) -> list[BoardSquare]:
    """Those that have all of these candidates."""
    return [square for square, cells in zip(board.squares, _cells_of_squares(board), strict=True) if not mask & ~cells]


@lru_cache(maxsize=16)
def shared_cells(board: Board) -> Mask:
    return union(first & second for first, second in combinations(_cells_of_squares(board), 2))


@lru_cache(maxsize=16)
def _cells_of_squares(board: Board) -> list[Mask]:
    return [union(row.mask for row in square.rows) for square in board.squares]


@lru_cache(maxsize=16)
def _names(board: Board) -> dict[str, _Name]:
    return {each.name: _name(board, each) for each in board.houses}


def _name(board: Board, named: BoardHouse) -> _Name:
    cells = tuple(board.names[cell] for cell in named.cells)
    if named in board.lines:
        noun, number, *of_grid = named.name.split()
        return _Name(Subject(named.name, cells), " ".join([f"{noun}s {{}}", *of_grid]), number)
    if board.box is None or named not in board.boxes:
        return _Name(Subject(named.name, cells))

    (height, width), first = board.box, cells[0]
    square, *others = squares_with(board, named.mask)
    where = square.name and f" of {square.name}"
    if others and sum(squares_with(board, box.mask) == [square, *others] for box in board.boxes) == 1:
        return _Name(Subject(f"the box that {series(each.name for each in (square, *others))} share", cells))
    if width not in _HEIGHTS or height not in _SIDES:
        return _Name(Subject(f"the box at {first}{where}", cells), f"the boxes at {{}}{where}", first)
    origin = board.names[square.rows[0].cells[0]]
    down, across = (first.row - origin.row) // height, (first.column - origin.column) // width
    place = f"{_HEIGHTS[width][down]}-{_SIDES[height][across]}".replace("middle-centre", "centre")
    return _Name(Subject(f"the {place} box{where}", cells), f"the {{}} boxes{where}", place)
