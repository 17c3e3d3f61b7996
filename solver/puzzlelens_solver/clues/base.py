"""What every clue type declares."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol

from puzzlelens_solver.cells import Cell
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.grid import MAX_CELLS, Grid
from puzzlelens_solver.parts import Part
from puzzlelens_solver.shapes import Shape
from puzzlelens_solver.wording import capital, count

Geometry = Literal["cell", "edge", "path", "region", "outside", "none"]


class PuzzleView(Protocol):
    """What a clue may know of the puzzle that it is in."""

    @property
    def grid(self) -> Grid: ...

    @property
    def size(self) -> int: ...

    @property
    def givens(self) -> Mapping[Cell, int]: ...

    @property
    def clues(self) -> tuple[Clue, ...]: ...


class Clue:
    """A rule about some cells, other than a given. It is no ABC, which would make `isinstance` several times slower."""

    type: ClassVar[str]  # its name in JSON and text
    geometry: ClassVar[Geometry]
    noun: ClassVar[str]  # "thermometer"
    family: ClassVar[str]  # as in "Sudoku with thermometers"; types that go together share it
    title: ClassVar[str]  # of a puzzle that has only this family
    latin_title: ClassVar[str] = ""  # of such a puzzle with no boxes, if it has a name of its own
    rule: ClassVar[str]  # in a sentence, for a player

    if TYPE_CHECKING:

        @property
        def cells(self) -> tuple[Cell, ...]: ...

    @abstractmethod
    def accepts(self, digits: Sequence[int]) -> bool:
        """The rule, stated plainly, for the digits of one of its `groups`."""

    @abstractmethod
    def parts(self, puzzle: PuzzleView) -> Iterable[Part]:
        """The rule as the solver takes it."""

    @abstractmethod
    def shapes(self, puzzle: PuzzleView) -> Iterable[Shape]:
        """How it is drawn."""

    @abstractmethod
    def name(self) -> str:
        """Such as `the thermometer from r2c3 to r4c4`."""

    def groups(self, puzzle: PuzzleView) -> Iterable[tuple[Cell, ...]]:
        """The groups of cells that it must accept: its own cells, or for a written rule many pairs."""
        return (self.cells,)

    def misfit(self, grid: Grid) -> str | None:
        """Why it is invalid on a grid that has its cells, as the end of a sentence about the clue."""
        return None


@dataclass(frozen=True)
class Constraint(Clue):
    """Any clue but a cage or an arrow. Its cells are kept in reading order, unless their order is part of the rule."""

    is_ordered: ClassVar[bool] = False
    has_total: ClassVar[bool] = False
    least_total: ClassVar[int] = 1
    totals: ClassVar[tuple[int, ...]] = ()  # if there are any, the total must be one of them

    cells: tuple[Cell, ...] = ()
    total: int | None = None

    @staticmethod
    def of(type: str, cells: Iterable[str] = (), total: int | None = None) -> Constraint:
        """The constraint of a type, as in `Constraint.of("killer", ["r1c1", "r1c2"], 3)`."""
        if type not in CONSTRAINTS:
            types = ", ".join(CONSTRAINTS)
            raise InvalidPuzzleError(f"{type!r:.40} is not a type of constraint; the types are {types}.")
        return CONSTRAINTS[type](tuple(map(Cell, cells)), total)

    def __post_init__(self) -> None:
        cells = tuple(map(Cell, self.cells))
        object.__setattr__(self, "cells", cells if self.is_ordered else tuple(sorted(cells)))
        if problem := self._problem():
            where = f" at {self.cells[0]}" if self.cells else ""
            raise InvalidPuzzleError(capital(f"the {self.noun}{where} {problem}."))

    @property
    def sign(self) -> str:
        """What stands for it in a terminal: a character on an edge or at a path's start, or brackets about a digit."""
        return ""

    def _problem(self) -> str | None:
        """What is malformed, as the end of a sentence about the clue."""
        number = len(self.cells)
        fewest, most = _CELL_COUNTS[self.geometry]
        if not fewest <= number <= most:
            needs = "takes none" if not most else f"needs {fewest}" if fewest == most else f"needs at least {fewest}"
            return f"has {count(number, 'cell')}; it {needs}"
        if len(set(self.cells)) < number:
            return "names a cell twice"
        if self.geometry == "edge" and not self.cells[0].borders(self.cells[1]):
            return f"joins it to {self.cells[1]}, but the two do not share an edge"
        if self.totals and self.total not in self.totals:
            return f"needs a total of {' or '.join(map(str, self.totals))}"
        if self.total is not None and not self.has_total:
            return "takes no total"
        if self.total is not None and (type(self.total) is not int or self.total < self.least_total):
            return f"has the total {self.total!r:.20}; it should be a whole number from {self.least_total}"
        return None

    def __repr__(self) -> str:
        total = "" if self.total is None else f", total={self.total}"
        return f"{type(self).__name__}({repr(self.cells) if self.cells else ''}{total})"


class WrittenRule(Constraint):
    """A rule for the whole grid, which is printed in words."""

    geometry = "none"

    def shapes(self, puzzle: PuzzleView) -> Iterable[Shape]:
        return ()

    def name(self) -> str:
        return f"the {self.noun}"


CONSTRAINTS: dict[str, type[Constraint]] = {}  # by `type`; the package fills it from its table

_CELL_COUNTS: dict[Geometry, tuple[int, int]] = {
    "cell": (1, 1),
    "edge": (2, 2),
    "path": (2, MAX_CELLS),
    "region": (1, MAX_CELLS),
    "outside": (1, MAX_CELLS),
    "none": (0, 0),
}
