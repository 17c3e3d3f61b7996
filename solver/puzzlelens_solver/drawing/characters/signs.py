"""The characters that stand for a puzzle's clues in a drawing. They follow from each clue's geometry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, pairwise
from string import ascii_letters

from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.drawing.characters.borders import Coordinates
from puzzlelens_solver.model import Cell, Constraint, Puzzle, connected

_POINTERS = "↖↑↗←·→↙↓↘"  # By the step to the next cell of a path, in reading order. The middle one is its end.
_SLOPES = "\\|/- -/|\\"  # The same, where a path has no direction.
_IN_ASCII = str.maketrans("○●", "o*")
_TURNED = {(0, -1): ">", (1, 0): "^", (-1, 0): "v"}  # The sign <, by the step from its first cell to its second.


class ClueSigns:
    """The text in a cell's top line, the brackets about its digit, and the signs on its left and upper edges.

    Also the numbers outside the grid, and the cages that are drawn as outlines.
    """

    def __init__(self, puzzle: Puzzle, is_ascii: bool) -> None:
        self._puzzle, self._is_ascii = puzzle, is_ascii
        self.marks: dict[Cell, str] = defaultdict(str, {cage.cells[0]: cage.printed_mark for cage in puzzle.cages})
        self.brackets = {cell: "()" for arrow in puzzle.arrows for cell in arrow.circle}
        self.left_of: dict[Coordinates, str] = {}
        self.above: dict[Coordinates, str] = {}
        self.outside: dict[Coordinates, str] = {}
        cages = [clue.cells for clue in puzzle.constraints if clue.geometry == "region" and clue.has_total]
        # Outlines cannot show cages that overlap or are in pieces, so those share a letter, as regions do.
        are_apart = len(set().union(*cages)) == sum(map(len, cages))
        self.outlined = cages if are_apart and all(map(connected, cages)) else []
        self._letters = cycle(ascii_letters)
        add = {"cell": self._cell, "edge": self._edge, "path": self._path, "region": self._region}
        for clue in puzzle.constraints:
            if isinstance(clue, OutsideClue):
                self._outside(clue)
            elif clue.cells and not isinstance(clue, Region):  # Regions are drawn in heavy lines.
                add[clue.geometry](clue)

    def key(self) -> Iterator[str]:
        """The rule of each type of constraint in the puzzle, and how the grid shows it."""
        for clue in {each.type: each for each in self._puzzle.constraints}.values():
            if self._is_outlined(clue):
                yield f"{clue.rule} Here it has no line inside, or a dashed one where it crosses a heavy one."
            elif clue.geometry == "region" and not isinstance(clue, Region):
                yield f"{clue.rule} Here its cells share a letter."
            elif clue.geometry == "path" and clue.sign and not self._is_ascii:
                yield f"{clue.rule} Here it starts at {clue.sign}."
            elif clue.geometry in ("cell", "edge") and not clue.sign.isalpha():
                yield f"{clue.rule} Here it is {self._shown(clue.sign)}."
            else:
                yield clue.rule

    def _cell(self, clue: Constraint) -> None:
        if clue.cells[0] in self.brackets:
            self.marks[clue.cells[0]] += clue.sign
        else:
            self.brackets[clue.cells[0]] = clue.sign

    def _edge(self, clue: Constraint) -> None:
        first, second = clue.cells
        sign = _TURNED.get(_step(first, second), clue.sign) if clue.is_ordered else self._shown(clue.sign)
        later = max(clue.cells)
        place = later.row, later.column
        if first.row != second.row:
            self.above[place] = (self.above.get(place, "") + sign)[:3]
        elif place in self.left_of:  # A vertical edge has room for one; another goes into the cell on its right.
            self.marks[later] = sign + self.marks[later]
        else:
            self.left_of[place] = sign

    def _path(self, clue: Constraint) -> None:
        steps = [_step(*two) for two in pairwise(clue.cells)]
        if not clue.is_ordered:
            characters, steps = _SLOPES, [*steps, steps[-1]]
        elif not self._is_ascii:
            characters, steps = _POINTERS, [*steps, (0, 0)]
        else:
            return  # The list under the grid has it.
        texts = [characters[3 * down + across + 4] for down, across in steps]
        texts[0] = clue.sign + texts[0]
        for cell, text in zip(clue.cells, texts, strict=True):
            self.marks[cell] += "".join(each for each in text if each not in self.marks[cell])

    def _region(self, clue: Constraint) -> None:
        if not self._is_outlined(clue):
            letter = next(self._letters)
            for cell in clue.cells:
                self.marks[cell] += letter
        self.marks[clue.cells[0]] += str(clue.total or "")

    def _outside(self, clue: OutsideClue) -> None:
        down, across = clue.direction(self._puzzle.grid)
        pointer = (_SLOPES if self._is_ascii else _POINTERS)[3 * down + across + 4] if down and across else ""
        self.outside[clue.place(self._puzzle)] = f"{pointer}{clue.total}" if across < 0 else f"{clue.total}{pointer}"

    def _is_outlined(self, clue: Constraint) -> bool:
        return clue.geometry == "region" and clue.has_total and bool(self.outlined)

    def _shown(self, sign: str) -> str:
        return sign.translate(_IN_ASCII) if self._is_ascii else sign


def _step(cell: Cell, to: Cell) -> tuple[int, int]:
    """Down and across, each -1, 0 or 1."""
    return (to.row > cell.row) - (to.row < cell.row), (to.column > cell.column) - (to.column < cell.column)
