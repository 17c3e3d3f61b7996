"""What the marks between two neighbours share."""

from __future__ import annotations

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.clues.base import Constraint, PuzzleView
from puzzlelens_solver.shapes import (
    Point,
    centre,
)
from puzzlelens_solver.wording import series

_SPACING = 0.3  # between marks on the same edge


class EdgeMark(Constraint):
    geometry = "edge"

    def place(self, puzzle: PuzzleView) -> Point:
        """The middle of its edge, or beside that where the edge has other marks."""
        first, second = sorted(self.cells)
        sharing = [clue for clue in puzzle.clues if clue.geometry == "edge" and {*clue.cells} == {first, second}]
        aside = (sharing.index(self) - (len(sharing) - 1) / 2) * _SPACING if self in sharing else 0
        x, y = centre(first)
        return (x + 0.5, y + aside) if first.row == second.row else (x + aside, y + 0.5)

    def name(self) -> str:
        return f"the {self.noun} between {series(self.cells)}"


def unmarked_edges(puzzle: PuzzleView, family: str) -> list[tuple[Cell, Cell]]:
    """The edges that have no mark of a family."""
    marked = {tuple(sorted(clue.cells)) for clue in puzzle.clues if clue.family == family}
    return [edge for edge in puzzle.grid.edges if edge not in marked]
