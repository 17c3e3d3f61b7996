"""Inequality signs that a format holds only as turned text."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell, Constraint

# Where each glyph points, in quarter turns clockwise from the right.
_POINTS = {">": 0, "v": 1, "\N{LOGICAL OR}": 1, "<": 2, "^": 3, "\N{LOGICAL AND}": 3}


def inequality(cells: Sequence[Cell], glyph: object, angle: object) -> Constraint | None:
    """None unless the glyph, turned `angle` degrees clockwise, points from one of two neighbours at the other."""
    pointing = _POINTS.get(str(glyph).strip().lower())
    turns = {str(90 * turns): turns for turns in range(-4, 5)}.get(str(angle or 0).removesuffix(".0"))
    if pointing is None or turns is None or len(cells) != 2 or not cells[0].borders(cells[1]):
        return None
    first, second = sorted(cells)
    direction = (pointing + turns) % 4
    if direction % 2 != (first.row != second.row):
        return None
    return constraint("less-than", (second, first) if direction < 2 else (first, second))
