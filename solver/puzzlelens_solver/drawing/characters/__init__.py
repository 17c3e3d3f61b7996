"""A puzzle in characters, for a terminal or for `print`. It needs no colour, though a caller may add some."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from puzzlelens_solver.drawing.characters.borders import Borders
from puzzlelens_solver.drawing.characters.signs import ClueSigns
from puzzlelens_solver.model import Cell, Puzzle

if TYPE_CHECKING:
    from puzzlelens_solver.logic.steps import Step

TextRole = Literal["given", "digit", "doubt", "reason", "removal", "shade"]
StyledText = tuple[str, TextRole | None]

MAX_WIDTH = 100  # characters to a line, which holds a 16×16 or a Samurai
_PLAIN_CELL, _WIDE_CELL = 3, 5  # characters; marks and candidates want a wide one
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Drawing:
    """The puzzle's clues, and `digits` in its other cells. A `doubted` cell has a question mark.

    A `step` has its houses shaded, its clues in double lines, and its candidates among the others.
    """

    puzzle: Puzzle
    digits: Mapping[Cell, int] = field(default_factory=dict)
    doubted: Collection[Cell] = ()
    candidates: Mapping[Cell, Sequence[int]] = field(default_factory=dict)
    step: Step | None = None
    is_ascii: bool = False
    paint: Callable[[str, TextRole], str] = lambda text, role: text

    def lines(self) -> list[str]:
        """All of one length. A row of cells has up to three kinds of line: marks, then candidates, then digits."""
        grid, (_, top, _, bottom) = self.puzzle.grid, self.puzzle.margins
        heads = (self._label("c", column).center(self._width) for column in range(grid.width))
        lines = [self._line(" " + " ".join(heads) + " "), *map(self._outside_row, range(-top, 0))]
        for row in range(grid.height):
            cells = [grid.at(row, column) for column in range(grid.width)]
            lines.append(self._rule(row))
            if self._signs.marks:
                lines.append(self._cells(row, [self._mark(cell) for cell in cells]))
            noted = [self._noted(cell) if cell else [] for cell in cells]
            for at in range(max(1, *map(len, noted)) if self._notes else 0):
                lines.append(self._cells(row, [own[at] if at < len(own) else [] for own in noted]))
            lines.append(self._cells(row, [self._digit(cell) if cell else [] for cell in cells], is_main=True))
        return [*lines, self._rule(grid.height), *map(self._outside_row, range(grid.height, grid.height + bottom))]

    @cached_property
    def _signs(self) -> ClueSigns:
        return ClueSigns(self.puzzle, self.is_ascii)

    @cached_property
    def _borders(self) -> Borders:
        marked = [clue.cells for clue in self.step.clues] if self.step else []
        return Borders(self.puzzle, self._signs.outlined, marked, self.is_ascii)

    @cached_property
    def _shaded(self) -> set[Cell]:
        return {cell for house in self.step.houses for cell in house.cells} if self.step else set()

    @cached_property
    def _notes(self) -> dict[Cell, dict[int, TextRole | None]]:
        notes: dict[Cell, dict[int, TextRole | None]] = {
            cell: dict.fromkeys(own) for cell, own in self.candidates.items()
        }
        if step := self.step:
            for each in (*step.because, *step.remove):
                if each.cell not in self.puzzle.givens and each.cell not in self.digits:
                    notes.setdefault(each.cell, {})[each.digit] = "removal" if each in step.remove else "reason"
        return notes

    @cached_property
    def _width(self) -> int:
        grid, (left, _, right, _) = self.puzzle.grid, self.puzzle.margins
        texts = (*self._signs.marks.values(), *self._signs.outside.values())
        needed = max([_PLAIN_CELL - 1 + len(grid.symbol(grid.size)), *map(len, texts)])
        room = (MAX_WIDTH - len(self._label("r", grid.height - 1)) - 2) // (left + grid.width + right) - 1
        return max(needed, min(_WIDE_CELL, room)) if self.puzzle.cages or self._notes else needed

    def _label(self, letter: str, index: int) -> str:
        """A bare number would look like an outside clue."""
        return f"{letter * bool(self._signs.outside)}{index + 1}"

    def _line(self, middle: str, row: int | None = None) -> str:
        """With what stands left and right of the grid, which is blank but on the main line of a `row`."""
        grid, (left, _, right, _) = self.puzzle.grid, self.puzzle.margins
        label = self._label("r", row) if row is not None and 0 <= row < grid.height else ""
        before = "".join(self._outside(row, column).rjust(self._width) + " " for column in range(-left, 0))
        after = "".join(" " + self._outside(row, grid.width + at).ljust(self._width) for at in range(right))
        return f"{label:>{len(self._label('r', grid.height - 1))}} {before}{middle}{after}"

    def _outside(self, row: int | None, column: int) -> str:
        return "" if row is None else self._signs.outside.get((row, column), "")

    def _outside_row(self, row: int) -> str:
        numbers = (self._outside(row, column).center(self._width) for column in range(self.puzzle.grid.width))
        return self._line(" " + " ".join(numbers) + " ", row)

    def _rule(self, row: int) -> str:
        borders, width = self._borders, self.puzzle.grid.width
        pieces = (
            borders.crossing(row, at) + self._signs.above.get((row, at), "").center(self._width, borders.above(row, at))
            for at in range(width)
        )
        return self._line("".join(pieces) + borders.crossing(row, width))

    def _cells(self, row: int, contents: Sequence[list[StyledText]], is_main: bool = False) -> str:
        text = ""
        for column, spans in enumerate(contents):
            cell = self.puzzle.grid.at(row, column)
            if is_main and cell is None:  # An outside clue may stand between the grids of an overlap.
                spans = [(self._outside(row, column), None)]
            text += (is_main and self._signs.left_of.get((row, column))) or self._borders.left_of(row, column)
            text += self._centred(spans, cell in self._shaded)
        return self._line(text + self._borders.left_of(row, len(contents)), row if is_main else None)

    def _centred(self, spans: list[StyledText], is_shaded: bool) -> str:
        before, after = divmod(self._width - sum(len(text) for text, _ in spans), 2)
        spans = [(" " * before, None), *spans, (" " * (before + after), None)]
        painted = []
        for text, role in spans:
            if is_shaded and text.isspace():
                text, role = ("/" if self.is_ascii else "░") * len(text), "shade"
            painted.append(self.paint(text, role) if role else text)
        return "".join(painted)

    def _mark(self, cell: Cell | None) -> list[StyledText]:
        mark = self._signs.marks.get(cell, "") if cell else ""
        return [(mark, None), (" " * (self._width - len(mark)), None)]

    def _noted(self, cell: Cell) -> list[list[StyledText]]:
        """The cell's candidates, on as many lines as they need. Numbers past 9 cannot run together."""
        grid = self.puzzle.grid
        gap = " " * (len(grid.symbol(grid.size)) > 1)
        is_raised = not self.is_ascii and grid.symbol(grid.size).isdigit()
        lines: list[list[StyledText]] = []
        for digit, role in sorted(self._notes.get(cell, {}).items()):
            text = grid.symbol(digit).translate(_RAISED) if is_raised else grid.symbol(digit)
            if lines and sum(len(each) for each, _ in lines[-1]) + len(gap + text) <= self._width:
                lines[-1] += [(gap, None), (text, role)]
            else:
                lines.append([(text, role)])
        return lines

    def _digit(self, cell: Cell) -> list[StyledText]:
        grid, givens = self.puzzle.grid, self.puzzle.givens
        digit = givens.get(cell) or self.digits.get(cell)
        symbol = (grid.symbol(digit) if digit else "").rjust(len(grid.symbol(grid.size)))
        before, after = tuple(self._signs.brackets.get(cell, "  "))
        role: TextRole = "doubt" if cell in self.doubted else "given" if cell in givens else "digit"
        return [(before, role), (symbol, role), ("?" if cell in self.doubted else after, role)]
