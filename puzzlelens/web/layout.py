"""What the page needs to draw a puzzle and to play it. The page then needs no knowledge of puzzle or clue types."""

from __future__ import annotations

import re

from puzzlelens.results import Json, cell_names
from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.formats import instructions
from puzzlelens_solver.model import Clue, Puzzle
from puzzlelens_solver.parts import Distinct
from puzzlelens_solver.shapes import COLOURS, Shape, as_json, walls


def layout_of(puzzle: Puzzle) -> Json:
    """`shapes` are in the order of painting, and those with `is_under` go under the grid's lines.

    No digit may repeat in any of the `groups`.
    """
    under, over = puzzle.shapes()
    over = [*(wall for box in puzzle.grid.boxes for wall in walls(box)), *over]
    groups = [*puzzle.houses, *(part.cells for part in puzzle.parts if isinstance(part, Distinct))]
    return {
        "name": name_of(puzzle),
        "rules": re.split(r"(?<=\.) ", instructions.rules(puzzle)),
        "size": puzzle.size,
        "grids": cell_names(puzzle.grid.origins),
        "symbols": puzzle.symbols,
        "margins": puzzle.margins,
        "givens": {str(cell): digit for cell, digit in puzzle.givens.items()},
        "shapes": [*(_shape(shape) | {"is_under": True} for shape in under), *map(_shape, over)],
        "groups": [cell_names(group) for group in groups],
        "clues": [_clue(clue, puzzle) for clue in puzzle.clues],
    }


def name_of(puzzle: Puzzle) -> str:
    return f"{puzzle.size}×{puzzle.size} {puzzle.title}"


def _shape(shape: Shape) -> Json:
    return as_json(shape) | {"colour": COLOURS[shape.role]}


def _clue(clue: Clue, puzzle: Puzzle) -> Json:
    """A number outside the grid has its `place`, as a row and a column."""
    place = clue.place(puzzle) if isinstance(clue, OutsideClue) else None
    return {"type": clue.type, "name": clue.name(), "cells": cell_names(clue.cells), "place": place}
