"""From the clue lines of one puzzle to its clues."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from puzzlelens_solver.clues import CONSTRAINTS, constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.codecs.text.clue_lines import ClueLine
from puzzlelens_solver.formats.support.values import OPERATORS, as_number, as_operator, quoted
from puzzlelens_solver.model import Arrow, Cell, Clue, Op

_XV_TOTALS = {"x": 10, "v": 5}
_FROM_CIRCLE = re.compile(r"[-−–=]*>|[=:→]")


class ClueList:
    """A list shows its conventions as a whole: whether cells count from 0, and whether a colon is a division."""

    def __init__(self, lines: Sequence[ClueLine]) -> None:
        self.lines = lines
        self._first = 0 if any("0" in place for line in lines if line.has_pairs for place in line.places) else 1
        cages = [line for line in lines if line.is_cage]
        nearest = {line.signs[0] if line.has_near_sign else "" for line in cages}
        are_no_divisions = len(cages) > 2 or any(len(line.number) > 1 for line in cages)
        is_punctuation = any(len(line.signs) > 1 for line in cages) or (nearest == {":"} and are_no_divisions)
        self._punctuation = nearest if len(nearest) == 1 and is_punctuation else set()

    @property
    def notes(self) -> list[str]:
        notes = ["Cells such as B1 were read with the letter as the column; write r1c2 if letters are rows."]
        return notes * any(line.has_letters for line in self.lines) + (
            ["Cells such as (1, 2) were read as the row and then the column."] * any(it.has_pairs for it in self.lines)
        )

    @property
    def are_sums(self) -> bool:
        """Whether the cages could be those of a Killer Sudoku."""
        signs = [self._sign(line) for line in self.lines if line.is_cage and len(line.places) > 1]
        return all(OPERATORS.get(sign, "+") in "+=?" for sign in signs)

    def cells(self, line: ClueLine) -> tuple[Cell, ...]:
        if line.has_letters:
            return tuple(Cell.at(int(row) - 1, ord(column) - ord("a")) for column, row in line.places)
        first = self._first if line.has_pairs else 1
        return tuple(Cell.at(int(row) - first, int(column) - first) for row, column in line.places)

    def mark(self, line: ClueLine) -> tuple[Op, int]:
        return as_operator(self._sign(line), "The cage"), as_number(line.number, "A cage's target")

    def clues(self, line: ClueLine, expects_arrows: bool) -> Iterator[Clue]:
        """Those of a line that is not a cage. Marks in a cell or on an edge may share a line."""
        cells, type = self.cells(line), line.type or _type_by_joints(line, self.cells(line), expects_arrows)
        total = as_number(line.number, "The total") if line.number else _XV_TOTALS.get(type)
        type = "xv" if type in _XV_TOTALS else "killer" if type == "cage" else type
        if type == "arrow":
            yield _arrow(cells, line.joints)
        elif len(cells) == 2 and (type == "diagonal" or CONSTRAINTS[type].geometry == "outside"):
            yield constraint(type, _between(*cells), total)
        elif type == "less-than" and all(joint in ("<", ">") for joint in line.joints):
            for joint, pair in zip(line.joints, pairwise(cells), strict=True):
                yield constraint(type, pair if joint == "<" else pair[::-1])
        else:
            if ">" in line.joints:
                raise InvalidPuzzleError(
                    f"{quoted(line.line.text)} may rise or fall; list the cells from the smallest."
                )
            _check_no_range(cells, line.joints)
            step = {"cell": 1, "edge": 2}.get(CONSTRAINTS[type].geometry, len(cells))
            yield from (constraint(type, cells[start : start + step], total) for start in range(0, len(cells), step))

    def _sign(self, line: ClueLine) -> str:
        signs = line.signs
        if line.has_near_sign and (len(signs) > 1 or signs[0] == "=" or signs[0] in self._punctuation):
            signs = signs[1:]
        # `r1c1 × r1c2 = 6` has its operator between the cells.
        joints = set(line.joints)
        is_sum_written_out = len(joints) == 1 and "=" in line.signs and joints <= OPERATORS.keys()
        return signs[:1] or (joints.pop() if is_sum_written_out else "")


def _type_by_joints(line: ClueLine, cells: Sequence[Cell], expects_arrows: bool) -> str:
    joints = set(line.joints)
    are_neighbours = all(a.borders(b) for a, b in pairwise(cells))
    if joints and joints <= {"<", ">"} and ("<" in joints or (are_neighbours and not expects_arrows)):
        return "less-than"
    if line.joints in (("x",), ("v",)):
        return line.joints[0]
    if expects_arrows or any(_FROM_CIRCLE.fullmatch(joint) for joint in joints):
        return "arrow"
    raise InvalidPuzzleError(f"{quoted(line.line.text)} names cells but no clue; start it with a mark or a type.")


def _arrow(cells: tuple[Cell, ...], joints: Sequence[str]) -> Arrow:
    split = next((index for index, joint in enumerate(joints, 1) if _FROM_CIRCLE.fullmatch(joint)), 1)
    if not all(joint in ("", "+", "-", "–") or _FROM_CIRCLE.fullmatch(joint) for joint in joints):
        raise InvalidPuzzleError("The cells along an arrow are added up; no other sign can join them.")
    if "+" in joints[:split] and "+" not in joints[split:] and "=" in joints:
        return Arrow(cells[split:], cells[:split])
    _check_no_range(cells, joints)
    return Arrow(cells[:split], cells[split:])


def _check_no_range(cells: Sequence[Cell], joints: Sequence[str]) -> None:
    for joint, (a, b) in zip(joints, pairwise(cells), strict=True):
        if joint in ("-", "–") and not a.touches(b):
            raise InvalidPuzzleError(f"{a}-{b} may be two cells or all those between them; name each cell.")


def _between(first: Cell, last: Cell) -> list[Cell]:
    """A row, a column or a diagonal, from its two ends."""
    down, across = last.row - first.row, last.column - first.column
    steps = max(abs(down), abs(across))
    if not steps or not {abs(down), abs(across)} <= {0, steps}:
        return [first, last]
    return [Cell.at(first.row + down * n // steps, first.column + across * n // steps) for n in range(steps + 1)]
