"""What a user asks for, checked: the grid of a new puzzle, and the types of its clues."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from puzzlelens_solver.clues import CONSTRAINTS
from puzzlelens_solver.clues.cage import MAX_CALCUDOKU
from puzzlelens_solver.errors import InvalidPuzzleError, UsageError
from puzzlelens_solver.model import KINDS, MIN_SIZE, USUAL_BOX, Cell, Grid, Kind
from puzzlelens_solver.wording import series

TYPES: tuple[str, ...] = (*CONSTRAINTS, "arrow")

USUAL_SIZE: dict[Kind, int] = {"calcudoku": 6, "latin": 5}  # and otherwise 9
# A rule about unmarked edges, and the marks that it brings along.
ALL_GIVEN = {"all-dots-given": ("white-dot", "black-dot"), "all-xv-given": ("xv",)}
# Each grid's place, down and across, in steps from one corner box to the opposite one.
OVERLAPS = {
    "samurai": ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)),
    "twin": ((0, 0), (1, 1)),
    "triple": ((0, 0), (1, 1), (2, 2)),
    "sohei": ((0, 1), (1, 0), (1, 2), (2, 1)),
}
OVERLAP_NAMES = (*OVERLAPS, "butterfly")  # whose four grids are one box apart


class PuzzleRecipe(NamedTuple):
    """The puzzles that come of it have this `kind`. Regions take the place of the grid's boxes."""

    kind: Kind
    grid: Grid
    types: tuple[str, ...]

    @property
    def name(self) -> str:
        """Such as `9×9 Sudoku with killer and thermo`."""
        noun = {"calcudoku": "Calcudoku", "latin": "Latin square", "overlapping": "overlapping Sudoku"}
        clues = f" with {series(self.types)}" if self.types else ""
        return f"{self.grid.size}×{self.grid.size} {noun.get(self.kind, 'Sudoku')}{clues}"


def recipe_for(
    kind: Kind | None, size: int | None, types: str | Iterable[str] = (), grids: str | Iterable[str] = ()
) -> PuzzleRecipe:
    """What is left out is the usual. Raises UsageError."""
    types, places = parse_types(types), _listed(grids)
    kind = kind or ("overlapping" if places else "sudoku" if types else "calcudoku")
    if kind not in KINDS:
        raise UsageError(f"The kind {kind!r:.40} is not one of {series(KINDS, 'or')}.")
    if places and kind != "overlapping":
        raise UsageError(f"Only an overlapping puzzle has several grids, and this is to be of the kind {kind}.")
    try:
        return _recipe(kind, size or USUAL_SIZE.get(kind, 9), types, places)
    except InvalidPuzzleError as error:
        raise UsageError(str(error)) from None


def parse_types(names: str | Iterable[str]) -> tuple[str, ...]:
    """The types that a user names, in a list or with commas between them, each once. Raises UsageError."""
    named = [name.replace("_", "-").replace(" ", "-") for name in _listed(names)]
    for name in named:
        if name not in TYPES:
            raise UsageError(f"{name!r:.40} is not a type of clue; choose from {', '.join(TYPES)}.")
    named += [mark for name in named for mark in ALL_GIVEN.get(name, ())]
    return tuple(name for name in TYPES if name in named)


def _listed(names: str | Iterable[str]) -> list[str]:
    typed = (name.strip() for each in ([names] if isinstance(names, str) else names) for name in str(each).split(","))
    return [name.lower() for name in typed if name]


def _recipe(kind: Kind, size: int, types: tuple[str, ...], places: list[str]) -> PuzzleRecipe:
    if kind == "calcudoku":
        if types:
            raise UsageError(f"A Calcudoku has only cages; ask for a Sudoku with {series(types)}.")
        if size > MAX_CALCUDOKU:
            raise UsageError(f"The size is {size}; the limit for a Calcudoku is {MAX_CALCUDOKU}.")
        return PuzzleRecipe(kind, Grid(size), ())
    if kind in ("latin", "overlapping"):
        if "region" in types:
            raise UsageError("Regions take the place of the boxes of a single Sudoku; ask for the kind sudoku.")
        if kind == "latin":
            return PuzzleRecipe(kind, Grid(size), types or ("less-than",))
        return PuzzleRecipe(kind, _overlapping(Grid.sudoku(size), places or ["samurai"]), types)
    types = parse_types([*types, "arrow"]) if kind == "arrow" else types
    if kind == "variant" and not types:
        raise UsageError(f"Say which clues the variant is to have: {', '.join(TYPES)}.")
    return PuzzleRecipe(
        "arrow" if types == ("arrow",) else "variant" if types else kind, sudoku_grid(size, types), types
    )


def sudoku_grid(size: int, types: Iterable[str]) -> Grid:
    """Regions need no boxes, and so come in every size but the smallest."""
    return Grid(size) if "region" in types and size > MIN_SIZE and size not in USUAL_BOX else Grid.sudoku(size)


def _overlapping(square: Grid, places: list[str]) -> Grid:
    """`places` is the name of an overlap, or the top left cell of each grid."""
    height, width = square.box or (0, 0)
    if places == ["butterfly"]:
        origins = [Cell.at(row, column) for row in (0, height) for column in (0, width)]
    elif len(places) == 1 and places[0] in OVERLAPS:
        down, across = square.size - height, square.size - width
        origins = [Cell.at(row * down, column * across) for row, column in OVERLAPS[places[0]]]
    elif len(places) > 1 and all(re.fullmatch(r"r\d+c\d+", place) for place in places):
        origins = list(map(Cell, places))
    else:
        raise UsageError(
            f"{','.join(places)!r:.40} is not an overlap; choose from {', '.join(OVERLAP_NAMES)}, "
            "or give each grid's top left cell, as in r1c1,r7c7."
        )
    return Grid(square.size, square.box, tuple(origins))
