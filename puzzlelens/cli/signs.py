"""The characters that stand for a puzzle's clues in a terminal. They follow from each clue's geometry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, pairwise
from string import ascii_letters

from puzzlelens.cli.console import can_show
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.model import Cell, Constraint, Puzzle

_POINTERS = "↖↑↗←·→↙↓↘"  # By the step to the next cell of a path, in reading order. The middle one is its end.
_SLOPES = "\\|/- -/|\\"  # The same, where a path has no direction.
_IN_ASCII = str.maketrans("○●", "o*")
_TURNED = {(0, -1): ">", (1, 0): "^", (-1, 0): "v"}  # The sign <, by the step from its first cell to its second.


class Signs:
    """By cell: the text in its top line, the brackets about its digit, and the signs on its left and upper edges."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.marks: dict[Cell, str] = defaultdict(str, {cage.cells[0]: cage.printed_mark for cage in puzzle.cages})
        self.brackets = {cell: "()" for arrow in puzzle.arrows for cell in arrow.circle}
        self.left_of: dict[Cell, str] = {}
        self.above: dict[Cell, str] = {}
        self._letters = cycle(ascii_letters)
        add = {"cell": self._cell, "edge": self._edge, "path": self._path, "region": self._region}
        for clue in puzzle.constraints:
            if clue.cells and not isinstance(clue, Region):  # Regions are drawn in heavy lines.
                add[clue.geometry](clue)

    def _cell(self, clue: Constraint) -> None:
        if clue.cells[0] in self.brackets:
            self.marks[clue.cells[0]] += clue.sign
        else:
            self.brackets[clue.cells[0]] = clue.sign

    def _edge(self, clue: Constraint) -> None:
        first, second = clue.cells
        sign = _TURNED.get(_step(first, second), clue.sign) if clue.is_ordered else _shown(clue.sign)
        later = max(clue.cells)
        if first.row != second.row:
            self.above[later] = (self.above.get(later, "") + sign)[:3]
        elif later in self.left_of:  # An upright edge has room for one; another goes into the cell on its right.
            self.marks[later] = sign + self.marks[later]
        else:
            self.left_of[later] = sign

    def _path(self, clue: Constraint) -> None:
        steps = [_step(*two) for two in pairwise(clue.cells)]
        if not clue.is_ordered:
            characters, steps = _SLOPES, [*steps, steps[-1]]
        elif can_show(_POINTERS):
            characters, steps = _POINTERS, [*steps, (0, 0)]
        else:
            return  # The list under the grid has it.
        texts = [characters[3 * down + across + 4] for down, across in steps]
        texts[0] = clue.sign + texts[0]
        for cell, text in zip(clue.cells, texts, strict=True):
            self.marks[cell] += "".join(each for each in text if each not in self.marks[cell])

    def _region(self, clue: Constraint) -> None:
        letter = next(self._letters)
        for cell in clue.cells:
            self.marks[cell] += letter
        self.marks[clue.cells[0]] += str(clue.total or "")


def key(puzzle: Puzzle) -> Iterator[str]:
    """The rule of each type of constraint in the puzzle, and how the grid shows it."""
    for clue in {each.type: each for each in puzzle.constraints}.values():
        if clue.geometry == "region" and not isinstance(clue, Region):
            yield f"{clue.rule} Here its cells share a letter."
        elif clue.geometry == "path" and clue.sign and can_show(_POINTERS):
            yield f"{clue.rule} Here it starts at {clue.sign}."
        elif clue.geometry in ("cell", "edge") and not clue.sign.isalpha():
            yield f"{clue.rule} Here it is {_shown(clue.sign)}."
        else:
            yield clue.rule


def _step(cell: Cell, to: Cell) -> tuple[int, int]:
    """Down and across, each -1, 0 or 1."""
    return (to.row > cell.row) - (to.row < cell.row), (to.column > cell.column) - (to.column < cell.column)


def _shown(sign: str) -> str:
    return sign if can_show(sign) else sign.translate(_IN_ASCII)
