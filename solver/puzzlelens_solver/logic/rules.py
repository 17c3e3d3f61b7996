"""A puzzle as the techniques know it: its parts, sorted by the way in which a player reasons about them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from puzzlelens_solver.candidates.board import Board, Mask, board_for
from puzzlelens_solver.candidates.fillings import Fillable, Fillings, fillings_on
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.parts import Allowed, Distinct, Pair, Tally
from puzzlelens_solver.wording import series

MAX_FILLINGS = 12_000  # the most that are listed: enough for any five cells

Form = Literal[
    "cage",  # a tally whose digits may repeat
    "arrow",  # a sum that must equal a number in the grid
    "killer",  # a sum of different digits
    "order",  # cells whose digits rise
    "mark",  # two cells that a printed mark joins
    "ban",  # two cells that a rule for the whole grid keeps from some pairs of digits
    "allowed",  # one cell that may hold only some digits
    "difference",  # two groups of cells whose sums differ by a known amount; techniques make these, never clues
]
Feature = Literal[
    Form,
    "lines-only",  # rows and columns are the only houses
    "boxes",  # there are boxes or regions
    "irregular",  # they are regions
    "distinct",  # some cells must differ though they share no house
    "far-sight",  # cells see each other in ways beyond lines and regular boxes
    "totals",  # the sums of some cells are printed
    "pairs",  # there is an order, a mark or a ban
    "mixed",  # there are printed rules to weigh against each other, other than cages and arrows
]


class Rule:
    """Cells that have fillings, under the name of their clue. Only an order is made of several parts."""

    def __init__(self, form: Form, name: str, board: Board, parts: Sequence[Fillable]) -> None:
        self.form, self.name, self.board = form, name, board
        self.parts: list[Fillings] = [fillings_on(part, board) for part in parts]
        self.tally = parts[0] if isinstance(parts[0], Tally) else None
        self.cells = list(dict.fromkeys(cell for part in self.parts for cell in part.cells))
        self.mask = board.in_cells(self.cells)
        cells = tuple([board.names[cell] for cell in self.cells])
        self.subject = Subject(f"{name} at {series(cells)}" if form == "ban" else name, cells)

    @cached_property
    def circle(self) -> Mask:
        """The cells whose number the others add up to."""
        weights = self.tally.weights if self.tally and self.form == "arrow" else ()
        return self.board.in_cells(cell for cell, weight in zip(self.cells, weights, strict=False) if weight < 0)

    @cached_property
    def total(self) -> int | None:
        """The sum of its digits, if the print alone gives that."""
        part = self.parts[0].part
        if isinstance(part, Pair) and self.form == "mark" and len(sums := set(map(sum, part.pairs))) == 1:
            return sums.pop()
        return part.target if isinstance(part, Tally) and part.is_plain_sum else None

    def fillings(self, own: Mask) -> list[Mask] | None:
        """The fillings that these candidates allow, or None if they are too many."""
        joint = self.parts[0].fillings(own, MAX_FILLINGS)
        for part in self.parts[1:]:
            joint = [left & filling for left in joint or () for filling in part.fillings(own & left) or ()]
        return joint

    def digits(self, filling: Mask) -> list[int]:
        return [self.board.digit_set(filling, cell).bit_length() for cell in self.cells]


class Apart(NamedTuple):
    """The cells that a clue, other than a house, keeps different from each cell. A written rule has no cells."""

    clue: Subject
    seen_by: dict[int, Mask]


class Rulebook:
    """All that a puzzle says, less its givens."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.board = board = board_for(puzzle)
        self.rules: list[Rule] = []
        self.apart: list[Apart] = []
        for clue in puzzle.clues:
            parts, name = list(clue.parts(puzzle)), clue.name()
            rising = [part for part in parts if isinstance(part, Pair) and all(a < b for a, b in part.pairs)]
            self.rules += [Rule("order", name, board, rising)] if rising else []
            self.rules += [
                Rule(_form(part, is_printed=bool(clue.cells)), name, board, [part])
                for part in parts
                if isinstance(part, Fillable) and part not in rising
            ]
            if groups := [part for part in parts if isinstance(part, Distinct)]:
                self.apart.append(Apart(Subject(name, clue.cells), _seen_by(board, groups)))
        # Only the Calcudoku book counts it as more than easy to go through the fillings of a large part.
        easy = (rule for rule in self.rules if rule.form != "cage" or len(rule.cells) <= 2)
        self.easy_parts = [part for rule in easy for part in rule.parts if part.is_small]
        self.features = frozenset(self._features())

    def _features(self) -> Iterator[Feature]:
        board, forms = self.board, {rule.form for rule in self.rules}
        yield from forms
        is_irregular = bool(board.boxes) and board.box is None
        holds: dict[Feature, bool] = {
            "lines-only": not board.boxes,
            "boxes": bool(board.boxes),
            "irregular": is_irregular,
            "distinct": bool(board.distinct),
            "far-sight": bool(is_irregular or board.distinct or board.extras),
            "totals": bool(board.boxes) and any(rule.total for rule in self.rules),
            "pairs": bool(forms & {"order", "mark", "ban"}),
            "mixed": bool(forms & {"order", "mark", "killer"}),
        }
        yield from (feature for feature in holds if holds[feature])


def _form(part: Fillable, is_printed: bool) -> Form:
    if isinstance(part, Allowed):
        return "allowed"
    if isinstance(part, Pair):
        return "mark" if is_printed else "ban"
    return "arrow" if part.weights else "killer" if part.is_distinct else "cage"


def _seen_by(board: Board, groups: Sequence[Distinct]) -> dict[int, Mask]:
    seen_by: dict[int, Mask] = {}
    for group in groups:
        cells = [board.cell(name) for name in group.cells]
        for cell in cells:
            seen_by[cell] = seen_by.get(cell, 0) | board.in_cells(cells) ^ board.in_cell[cell]
    return seen_by
