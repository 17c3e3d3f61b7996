"""What a puzzle is: a grid, its givens and its clues. Progress on a puzzle is kept elsewhere.

The names that go with a puzzle, from `cells`, `grid` and `clues`, can be imported from here too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args

from puzzlelens_solver.cells import ByCell, Cell, Digits, Notes, Solution, all_cells, connected
from puzzlelens_solver.clues import Clue, Constraint, constraint, in_order, rule_names
from puzzlelens_solver.clues.arrow import MAX_PILL, Arrow
from puzzlelens_solver.clues.cage import OPS, PRINTED_SIGNS, Cage
from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.grid import MAX_SIZE, MIN_SIZE, USUAL_BOX, Box, Grid
from puzzlelens_solver.parts import House, Op, Part
from puzzlelens_solver.shapes import UNDER_GRID, Shape
from puzzlelens_solver.wording import series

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
    "Grid",
    "Json",
    "Kind",
    "Notes",
    "Op",
    "Puzzle",
    "Solution",
    "all_cells",
    "connected",
]

Json = dict[str, Any]
Kind = Literal["calcudoku", "arrow", "sudoku", "variant", "latin", "overlapping"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Puzzle:
    """What is printed. The clues are kept sorted, so that equal puzzles compare equal.

    Cages need not cover the grid: a part of a puzzle is a puzzle too, with more solutions.
    """

    grid: Grid
    givens: Mapping[Cell, int] = field(default_factory=Digits)
    clues: tuple[Clue, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "givens", Digits(self.givens))
        object.__setattr__(self, "clues", in_order(self.clues))
        self._check_cells()
        self._check_clues()

    @classmethod
    def of(
        cls, size: int, clues: Iterable[Clue] = (), givens: Mapping[Cell, int] | None = None, box: Box | None = None
    ) -> Puzzle:
        """A Calcudoku if the clues are cages, and otherwise a Sudoku. Regions take the place of `box`."""
        clues = tuple(clues)
        return cls(Grid(size) if _replace_boxes(clues) else Grid.sudoku(size, box), givens or {}, clues)

    def with_clues(self, clues: Iterable[Clue]) -> Puzzle:
        """The same grid and givens, with these clues in place of its own. Cages or regions replace its boxes."""
        clues = tuple(clues)
        grid = replace(self.grid, box=None) if self.box and _replace_boxes(clues) else self.grid
        return Puzzle(grid, self.givens, clues)

    def with_rules(self, rules: str | Iterable[str]) -> Puzzle:
        """The puzzle with these written rules as well. A Calcudoku is returned as it is."""
        added = [constraint(rule) for rule in rule_names(rules)]
        return self.with_clues((*self.clues, *added)) if added and not self.cages else self

    def to_json(self) -> Json:
        from puzzlelens_solver.formats.codecs.native import puzzle_to_json

        return puzzle_to_json(self)

    @staticmethod
    def from_json(json: Mapping[str, Any]) -> Puzzle:
        """The inverse of `to_json`."""
        from puzzlelens_solver.formats.codecs.native import puzzle_from_json

        return puzzle_from_json(dict(json))

    def __str__(self) -> str:
        """The grid in characters, and under it the arrows, which they cannot draw."""
        from puzzlelens_solver.drawing.characters import Drawing

        arrows = (arrow.equation for arrow in self.arrows)
        rules = (clue.rule for clue in self.constraints if not clue.cells)
        return "\n".join([*(line.rstrip() for line in Drawing(self).lines()), *arrows, *rules])

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from puzzlelens_solver.drawing import svg

        return svg.draw(self)

    def _check_cells(self) -> None:
        grid = self.grid
        if outside := set(self.givens).union(*[clue.cells for clue in self.clues]).difference(grid.cells):
            where = "the puzzle's grids" if grid.is_overlapping else f"a {self.size}×{self.size} grid"
            raise InvalidPuzzleError(f"{min(outside)} is outside {where}.")
        for cell, digit in self.givens.items():
            if not 1 <= digit <= grid.size:
                raise InvalidPuzzleError(f"The given at {cell} is {digit}; digits run from 1 to {self.size}.")

    def _check_clues(self) -> None:
        _check_apart([cage.cells for cage in self.cages], "cages")
        _check_apart(self.regions, "regions")
        for clue in self.clues:
            if misfit := clue.misfit(self.grid):
                raise InvalidPuzzleError(f"The {clue.noun} at {clue.cells[0]} {misfit}.")
        if 0 < len(self.cages) < len(self.clues):
            raise InvalidPuzzleError(f"A Calcudoku has only cages and givens, but this has {self.clues[-1].family}.")
        if 0 < len(self.regions) < self.size:
            left_out = min(set(self.cells).difference(*self.regions))
            raise InvalidPuzzleError(f"{left_out} is in no region; the regions must cover the grid.")

    @property
    def size(self) -> int:
        """The number of digits."""
        return self.grid.size

    @property
    def box(self) -> Box | None:
        return self.grid.box

    @property
    def symbols(self) -> str:
        return self.grid.symbols

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.grid.cells

    @cached_property
    def cages(self) -> tuple[Cage, ...]:
        return tuple(clue for clue in self.clues if isinstance(clue, Cage))

    @cached_property
    def arrows(self) -> tuple[Arrow, ...]:
        return tuple(clue for clue in self.clues if isinstance(clue, Arrow))

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        return tuple(clue for clue in self.clues if isinstance(clue, Constraint))

    @property
    def is_sudoku(self) -> bool:
        """Whether it has boxes, or regions in their place."""
        return bool(self.box or self.regions)

    @property
    def kind(self) -> Kind:
        """For people and for formats. Other code asks about the grid and the clues."""
        if self.grid.is_overlapping:
            return "overlapping"
        if not self.is_sudoku:
            return "calcudoku" if self.cages else "latin"
        return "variant" if self.constraints else "arrow" if self.arrows else "sudoku"

    @property
    def parts(self) -> tuple[Part, ...]:
        """The clues as the solver takes them. Givens, rows, columns and boxes are not among them."""
        return tuple(part for clue in self.clues for part in clue.parts(self))

    @cached_property
    def regions(self) -> tuple[tuple[Cell, ...], ...]:
        """The irregular regions, if it has them in place of boxes."""
        return tuple(clue.cells for clue in self.constraints if isinstance(clue, Region))

    @property
    def houses(self) -> tuple[tuple[Cell, ...], ...]:
        """The groups that hold each digit once: rows, columns, boxes or regions, then any others."""
        more = (part.cells for clue in self.constraints for part in clue.parts(self) if isinstance(part, House))
        return (*self.grid.houses, *more)

    @property
    def title(self) -> str:
        """What people call it: `Killer Sudoku`, `Futoshiki`, or `Sudoku with thermometers and dots`."""
        families = list(dict.fromkeys(clue.family for clue in self.clues))
        if self.grid.is_overlapping:
            plain, own = "Samurai Sudoku" if self.grid.is_samurai else "Overlapping Sudoku", ""
        elif self.is_sudoku or self.cages:
            plain, own = "Sudoku", self.clues[0].title if len(families) == 1 else ""
        else:
            plain, own = "Latin square", self.clues[0].latin_title if len(families) == 1 else ""
        return own or (f"{plain} with {series(families)}" if families else plain)

    @property
    def sized_title(self) -> str:
        """Such as `Arrow Sudoku 9×9`."""
        return f"{self.title} {self.size}×{self.size}"

    @property
    def margins(self) -> tuple[int, int, int, int]:
        """The cells that outside clues take up beyond the bounding rectangle: left, top, right and bottom."""
        places = [clue.place(self) for clue in self.clues if isinstance(clue, OutsideClue)]
        rows, columns = zip((0, 0), (self.grid.height - 1, self.grid.width - 1), *places, strict=True)
        return -min(columns), -min(rows), max(columns) + 1 - self.grid.width, max(rows) + 1 - self.grid.height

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
        if [len(row) for row in solution] != [self.grid.width] * self.grid.height:
            return False

        def digits(cells: Iterable[Cell]) -> list[int]:
            return [solution[cell.row][cell.column] for cell in cells]

        return (
            all(sorted(digits(house)) == list(self.grid.digits) for house in self.grid.houses)
            and digits(self.givens) == list(self.givens.values())
            and all(clue.accepts(digits(group)) for clue in self.clues for group in clue.groups(self))
        )


def _replace_boxes(clues: Iterable[Clue]) -> bool:
    return any(isinstance(clue, Cage | Region) for clue in clues)


def _check_apart(groups: Sequence[Sequence[Cell]], plural: str) -> None:
    cells = [cell for group in groups for cell in group]
    if len(set(cells)) < len(cells):
        raise InvalidPuzzleError(f"{Counter(cells).most_common(1)[0][0]} is in two {plural}.")
