"""What a puzzle is: a grid, its givens and its clues. Progress on a puzzle is kept elsewhere.

The names that go with a puzzle, from `cells` and `clues`, can be imported from here too.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from puzzlelens_solver.cells import (
    MAX_SIZE,
    MIN_SIZE,
    USUAL_BOX,
    Box,
    ByCell,
    Cell,
    Digits,
    Notes,
    Solution,
    all_cells,
    connected,
    houses,
)
from puzzlelens_solver.clues import Clue, Constraint, constraint, in_order, written_rules
from puzzlelens_solver.clues.arrow import MAX_PILL, Arrow
from puzzlelens_solver.clues.cage import OPS, PRINTED_SIGNS, Cage
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.parts import House, Op, Part
from puzzlelens_solver.shapes import UNDER_GRID, Shape
from puzzlelens_solver.wording import count, series

__all__ = [
    "KINDS",
    "MAX_PILL",
    "MAX_SIZE",
    "MIN_SIZE",
    "OPS",
    "PRINTED_SIGNS",
    "USUAL_BOX",
    "Arrow",
    "Box",
    "ByCell",
    "Cage",
    "Cell",
    "Clue",
    "Constraint",
    "Digits",
    "Kind",
    "Notes",
    "Op",
    "Puzzle",
    "Solution",
    "all_cells",
    "connected",
    "houses",
]

Kind = Literal["calcudoku", "arrow", "sudoku", "variant"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Puzzle:
    """The printed clues. They are kept sorted, so that equal puzzles compare equal.

    Cages need not cover the grid: a part of a puzzle is a puzzle too, with more solutions. A Sudoku with any
    constraint is of the kind `variant`, and has no `box` if it has regions.
    """

    kind: Kind
    size: int
    box: Box | None = None
    givens: Mapping[Cell, int] = field(default_factory=Digits)
    cages: tuple[Cage, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    constraints: tuple[Constraint, ...] = ()

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InvalidPuzzleError(f"The kind {self.kind!r:.40} is not one of {', '.join(KINDS)}.")
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise InvalidPuzzleError(f"The size is {self.size}; the limit is {MIN_SIZE} to {MAX_SIZE}.")
        object.__setattr__(self, "givens", Digits(self.givens))
        object.__setattr__(self, "cages", tuple(sorted(self.cages)))
        object.__setattr__(self, "arrows", tuple(sorted(self.arrows)))
        object.__setattr__(self, "constraints", in_order(self.constraints))
        if self.kind == "variant" and not self.constraints:
            object.__setattr__(self, "kind", "arrow" if self.arrows else "sudoku")
        object.__setattr__(self, "box", self._checked_box())
        self._check_kind()
        self._check_cells()
        self._check_regions()

    @classmethod
    def of(
        cls, size: int, clues: Iterable[Clue] = (), givens: Mapping[Cell, int] | None = None, box: Box | None = None
    ) -> Puzzle:
        """The puzzle of whichever kind has these clues. `box` is ignored where there are cages or regions."""
        clues = list(clues)
        cages = tuple(clue for clue in clues if isinstance(clue, Cage))
        arrows = tuple(clue for clue in clues if isinstance(clue, Arrow))
        constraints = tuple(clue for clue in clues if isinstance(clue, Constraint))
        if cages or any(isinstance(clue, Region) for clue in constraints):
            box = None
        return cls("calcudoku" if cages else "variant", size, box, givens or {}, cages, arrows, constraints)

    def with_clues(self, clues: Iterable[Clue]) -> Puzzle:
        """The same grid and givens, with these clues in place of its own."""
        clues = list(clues)
        if self.kind == "calcudoku" and not clues:
            return Puzzle(self.kind, self.size, givens=self.givens)
        return Puzzle.of(self.size, clues, self.givens, self.box)

    def with_rules(self, rules: str | Iterable[str]) -> Puzzle:
        """The Sudoku with these written rules as well. A Calcudoku is returned as it is."""
        added = [constraint(rule) for rule in written_rules(rules)]
        return self.with_clues((*self.clues, *added)) if added and self.kind != "calcudoku" else self

    def to_json(self) -> dict[str, Any]:
        from puzzlelens_solver.formats.codecs.native import puzzle_to_json

        return puzzle_to_json(self)

    @staticmethod
    def from_json(json: Mapping[str, Any]) -> Puzzle:
        """The inverse of `to_json`."""
        from puzzlelens_solver.formats.codecs.native import puzzle_from_json

        return puzzle_from_json(dict(json))

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from puzzlelens_solver.drawing import svg

        return svg.draw(self)

    def _checked_box(self) -> Box | None:
        if self.kind == "calcudoku" or self.regions:
            if self.box:
                raise InvalidPuzzleError(f"A {'Sudoku with regions' if self.regions else 'Calcudoku'} has no boxes.")
            return None
        box = self.box or USUAL_BOX.get(self.size)
        if box is None or len(box) != 2 or min(box) < 2 or math.prod(box) != self.size:
            shape = f"boxes of {'×'.join(map(str, box))}" if box else "boxes"
            raise InvalidPuzzleError(f"A {self.size}×{self.size} Sudoku cannot be cut into {shape}.")
        return box[0], box[1]

    def _check_kind(self) -> None:
        if self.cages and self.kind != "calcudoku":
            raise InvalidPuzzleError("Only a Calcudoku has cages; those of a Killer Sudoku are killer constraints.")
        if self.arrows and self.kind not in ("arrow", "variant"):
            raise InvalidPuzzleError("Only a puzzle of the kind arrow or variant has arrows.")
        if self.constraints and self.kind != "variant":
            raise InvalidPuzzleError(f"Only a Sudoku of the kind variant has {self.constraints[0].family}.")

    def _check_cells(self) -> None:
        for cell in (*self.givens, *(cell for clue in self.clues for cell in clue.cells)):
            if cell.row >= self.size or cell.column >= self.size:
                raise InvalidPuzzleError(f"{cell} is outside a {self.size}×{self.size} grid.")
        for cell, digit in self.givens.items():
            if not 1 <= digit <= self.size:
                raise InvalidPuzzleError(f"The given at {cell} is {digit}; digits run from 1 to {self.size}.")
        _check_apart([cage.cells for cage in self.cages], "cages")

    def _check_regions(self) -> None:
        regions = self.regions
        _check_apart(regions, "regions")
        for cells in regions:
            if len(cells) != self.size:
                has = count(len(cells), "cell")
                raise InvalidPuzzleError(f"The region at {cells[0]} has {has}; it needs {self.size}.")
        if 0 < len(regions) < self.size:
            left_out = min(set(self.cells).difference(*regions))
            raise InvalidPuzzleError(f"{left_out} is in no region; the regions must cover the grid.")

    @property
    def cells(self) -> tuple[Cell, ...]:
        return all_cells(self.size)

    @property
    def clues(self) -> tuple[Clue, ...]:
        """Cages, arrows and constraints alike. Givens are not among them."""
        return (*self.cages, *self.arrows, *self.constraints)

    @property
    def parts(self) -> tuple[Part, ...]:
        """The clues as the solver takes them. Givens, rows, columns and boxes are not among them."""
        return tuple(part for clue in self.clues for part in clue.parts(self))

    @property
    def regions(self) -> tuple[tuple[Cell, ...], ...]:
        """The irregular regions, if it has them in place of boxes."""
        return tuple(clue.cells for clue in self.constraints if isinstance(clue, Region))

    @property
    def houses(self) -> tuple[tuple[Cell, ...], ...]:
        """The groups that hold each digit once: rows, columns, boxes or regions, then any others."""
        more = (part.cells for clue in self.constraints for part in clue.parts(self) if isinstance(part, House))
        return (*houses(self.size, self.box), *more)

    @property
    def title(self) -> str:
        """What people call it: `Killer Sudoku`, or `Sudoku with thermometers and dots`."""
        if not self.constraints:
            return {"calcudoku": Cage.title, "arrow": Arrow.title}.get(self.kind, "Sudoku")
        titles = {clue.family: clue.title for clue in self.clues}
        return self.clues[0].title if len(titles) == 1 else f"Sudoku with {series(titles)}"

    def shapes(self) -> tuple[list[Shape], list[Shape]]:
        """The clues' shapes, each once and in the order of painting: those under the grid's lines, and those over."""
        drawn = [(clue, shape) for clue in self.clues for shape in clue.shapes(self)]
        # A mark on an edge covers whatever else crosses that edge.
        drawn.sort(key=lambda each: (each[1].role != "tint", each[0].geometry == "edge"))
        shapes = dict.fromkeys(shape for _, shape in drawn)
        under = [shape for shape in shapes if shape.role in UNDER_GRID]
        return under, [shape for shape in shapes if shape.role not in UNDER_GRID]

    def is_solved_by(self, solution: Sequence[Sequence[int]]) -> bool:
        """Whether a full grid obeys every rule and clue."""
        if [len(row) for row in solution] != [self.size] * self.size:
            return False

        def digits(cells: Iterable[Cell]) -> list[int]:
            return [solution[cell.row][cell.column] for cell in cells]

        return (
            all(sorted(digits(house)) == list(range(1, self.size + 1)) for house in houses(self.size, self.box))
            and digits(self.givens) == list(self.givens.values())
            and all(clue.accepts(digits(group)) for clue in self.clues for group in clue.groups(self))
        )


def _check_apart(groups: Sequence[Sequence[Cell]], plural: str) -> None:
    cells = [cell for group in groups for cell in group]
    if len(set(cells)) < len(cells):
        raise InvalidPuzzleError(f"{Counter(cells).most_common(1)[0][0]} is in two {plural}.")
