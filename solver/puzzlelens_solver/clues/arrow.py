"""The arrow: a circle or pill, and a line of digits that add up to it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.clues.base import Clue, PuzzleView
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.grid import Grid
from puzzlelens_solver.parts import Part, Tally
from puzzlelens_solver.shapes import DIGIT_HEIGHT, DIGIT_SIZE, Ring, Shape, Stroke, along, centre, heading

MAX_PILL = 3

_WIDTH, _CIRCLE_RADIUS = 0.034, 0.39
_HEAD_LENGTH, _HEAD_ANGLE = 0.2, math.radians(35)
_HEAD_REACH = 0.12  # past the last cell's centre
_SHARED_HEAD_REACH = -0.17  # short of the centre, where another line would make it unclear whose head it is


@dataclass(frozen=True, order=True)
class Arrow(Clue):
    """The digits on `line`, which runs from the circle to the head, add up to the number in `circle`."""

    type = "arrow"
    geometry = "path"
    noun, family, title = "arrow", "arrows", "Arrow Sudoku"
    rule = "The digits along an arrow add up to the number in its circle."

    circle: tuple[Cell, ...]
    line: tuple[Cell, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "circle", tuple(sorted(map(Cell, self.circle))))
        object.__setattr__(self, "line", tuple(map(Cell, self.line)))
        if not 1 <= len(self.circle) <= MAX_PILL:
            raise InvalidPuzzleError(f"An arrow's circle has {len(self.circle)} cells; it needs 1 to {MAX_PILL}.")
        where = f"The arrow from {self.circle[0]}"
        if not self.line:
            raise InvalidPuzzleError(f"{where} has no line.")
        if len(set(self.cells)) < len(self.cells):
            raise InvalidPuzzleError(f"{where} names a cell twice; the line leaves the circle out.")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.circle + self.line

    @property
    def start(self) -> Cell:
        """The cell of the circle or pill that the line leaves."""
        first = self.line[0]
        return min(self.circle, key=lambda cell: math.hypot(cell.row - first.row, cell.column - first.column))

    @property
    def is_unbroken(self) -> bool:
        """Whether every step of the line goes to a neighbour, as it does in print."""
        return all(a.touches(b) for a, b in pairwise((self.start, *self.line)))

    @property
    def equation(self) -> str:
        """Such as `r1c1 = r1c2 + r1c3`."""
        return f"{' '.join(self.circle)} = {' + '.join(self.line)}"

    def misfit(self, grid: Grid) -> str | None:
        is_ambiguous = len(self.circle) > 1 and len(str(grid.size)) > 1
        return "has a pill, which cannot be read as a number where digits pass 9" if is_ambiguous else None

    def accepts(self, digits: Sequence[int]) -> bool:
        """Whether the digits, given in the order of `cells`, add up."""
        width = len(self.circle)
        return int("".join(map(str, digits[:width]))) == sum(digits[width:])

    @property
    def tally(self) -> Tally:
        """The line's sum minus the circle's number is 0."""
        places = tuple(-(10**place) for place in reversed(range(len(self.circle))))
        return Tally(self.cells, "+", 0, weights=places + (1,) * len(self.line))

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield self.tally

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        points = [centre(cell) for cell in (self.start, *self.line)]
        points[0] = along(points[0], heading(*points[:2]), _CIRCLE_RADIUS)
        forward = heading(*points[-2:])
        tip = along(points[-1], forward, self._head_reach(puzzle))
        barbs = [along(tip, forward + math.pi + side * _HEAD_ANGLE, _HEAD_LENGTH) for side in (-1, 1)]
        yield Stroke((*points[:-1], tip), _WIDTH, "arrow", is_round=True)
        yield Stroke((barbs[0], tip, barbs[1]), _WIDTH, "arrow", is_round=True)
        yield Ring(centre(self.circle[0]), centre(self.circle[-1]), _CIRCLE_RADIUS, _WIDTH, "arrow", fill=None)

    def _head_reach(self, puzzle: PuzzleView) -> float:
        """A head stops short of whatever else is in its cell, so that both stay legible."""
        last_step = (self.start, *self.line)[-2:]
        head, arrows = last_step[-1], [clue for clue in puzzle.clues if isinstance(clue, Arrow)]
        if any(head in other.circle for other in arrows):
            return -_CIRCLE_RADIUS - _WIDTH
        if head in puzzle.givens:
            return -DIGIT_SIZE * DIGIT_HEIGHT * 0.7
        if any(head in other.line and (other.start, *other.line)[-2:] != last_step for other in arrows):
            return _SHARED_HEAD_REACH
        return _HEAD_REACH

    def name(self) -> str:
        return f"the arrow from {'-'.join(self.circle)} to {self.line[-1]}"
