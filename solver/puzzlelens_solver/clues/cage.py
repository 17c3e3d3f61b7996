"""The cage of a Calcudoku."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from puzzlelens_solver.cells import Cell, connected
from puzzlelens_solver.clues.base import Clue, PuzzleView
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.grid import Grid
from puzzlelens_solver.parts import Op, Part, Tally
from puzzlelens_solver.shapes import Shape, corner_label, walls
from puzzlelens_solver.wording import series

OPS: tuple[Op, ...] = get_args(Op)
PRINTED_SIGNS = str.maketrans("-*/", "−×÷")
MAX_CALCUDOKU = 12
MAX_NAMED_CELLS = 3  # a larger cage goes by its first cell, where its mark is printed

_MARK_SIZE, _MARK_INSET = 0.27, 0.09


@dataclass(frozen=True, order=True)
class Cage(Clue):
    """Cells whose digits make `target` under `op`. The cells are kept in reading order."""

    type = "cage"
    geometry = "region"
    noun, family, title = "cage", "cages", "Calcudoku"
    rule = "The digits in a cage make its number by its operator."

    cells: tuple[Cell, ...]
    op: Op
    target: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(sorted(map(Cell, self.cells))))
        if not self.cells:
            raise InvalidPuzzleError("A cage has no cells.")
        where = f"The cage at {self.cells[0]}"
        if self.op not in OPS:
            raise InvalidPuzzleError(f"{where} has the operator {self.op!r:.20}; use one of {' '.join(OPS)}.")
        if self.target < 0:
            raise InvalidPuzzleError(f"{where} has a negative target.")
        if len(set(self.cells)) < len(self.cells):
            raise InvalidPuzzleError(f"{where} names a cell twice.")
        if not connected(self.cells):
            raise InvalidPuzzleError(f"{where} is not joined edge to edge.")
        if len(self.cells) == 1:
            object.__setattr__(self, "op", "=")
        elif self.op == "=":
            raise InvalidPuzzleError(f"{where} has several cells, so it needs an operator, or ? for a hidden one.")

    @property
    def mark(self) -> str:
        """The mark in ASCII, such as `108*`; a bare number where no operator is printed."""
        return f"{self.target}{'' if self.op in '=?' else self.op}"

    @property
    def printed_mark(self) -> str:
        """The mark as a book prints it, such as `108×`."""
        return self.mark.translate(PRINTED_SIGNS)

    def misfit(self, grid: Grid) -> str | None:
        if grid.box:
            return "is a Calcudoku's, which has no boxes; the cages of a Killer Sudoku are killer constraints"
        return (
            f"is in a Calcudoku of size {grid.size}; the limit is {MAX_CALCUDOKU}"
            if grid.size > MAX_CALCUDOKU
            else None
        )

    def accepts(self, digits: Sequence[int]) -> bool:
        """Whether the digits make the target. Rows and columns are not the cage's concern."""
        largest, total, product = max(digits), sum(digits), math.prod(digits)
        makes = {
            "=": total == self.target,
            "+": total == self.target,
            "*": product == self.target,
            "-": largest - (total - largest) == self.target,
            "/": largest == self.target * (product // largest),
        }
        return any(makes.values()) if self.op == "?" else makes[self.op]

    @property
    def tally(self) -> Tally:
        return Tally(self.cells, "+" if self.op == "=" else self.op, self.target)

    def parts(self, puzzle: PuzzleView) -> Iterator[Part]:
        yield self.tally

    def shapes(self, puzzle: PuzzleView) -> Iterator[Shape]:
        yield from walls(self.cells)
        yield corner_label(self.cells[0], self.printed_mark, _MARK_SIZE, _MARK_INSET)

    def name(self) -> str:
        if len(self.cells) == 1:
            return f"the {self.target} in {self.cells[0]}"
        if len(self.cells) > MAX_NAMED_CELLS:
            return f"the {self.printed_mark} cage at {self.cells[0]}"
        return f"{self.printed_mark} in {series(self.cells)}"
