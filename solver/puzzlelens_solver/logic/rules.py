"""A puzzle as the techniques know it: its parts, sorted by the way in which a player reasons about them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from itertools import combinations
from operator import and_
from typing import Literal, NamedTuple, get_args

from puzzlelens_solver.candidates.board import Board, House, Mask, board_for, digits_of, members, union
from puzzlelens_solver.candidates.fillings import Fillable, Fillings, UndecidedError, fillings_on
from puzzlelens_solver.candidates.orders import Orders, orders
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Cage, Clue, Constraint, Puzzle
from puzzlelens_solver.parts import Allowed, Distinct, Pair, Scan, Tally
from puzzlelens_solver.wording import series

MAX_FILLINGS = 12_000  # the most that are listed: enough for any five cells
MAX_SUM_FILLINGS = 1_000  # of a printed sum whose digits may repeat, as a puzzle has many long ones
MAX_ORDERS = 240  # of a line
MAX_CHOICES = 100_000  # of a candidate for each cell of a line, past which its orders are not even counted
MAX_UNDECIDED = 2  # candidates of a rule too large to list that may prove too much work, before the rest are let be

Form = Literal[
    "cage",  # a Calcudoku's tally
    "sum",  # any other tally whose digits may repeat
    "line",  # a whole row or column, in an order that an outside clue allows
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
    "book",  # it is a Calcudoku, and so has the techniques of the Calcudoku book
    "standard",  # it has those of Sudoku instead
    "overlap",  # its grids overlap
    "irregular",  # it has regions in place of boxes
    "distinct",  # some cells must differ though they share no house
    "far-sight",  # cells see each other in ways beyond lines and regular boxes
    "totals",  # the sums of some cells are printed
    "pairs",  # there is an order, a mark or a ban
    "mixed",  # there are printed rules to weigh against each other, other than cages and arrows
    "signs",  # there are orders of two cells that share an edge
    "skyscraper",  # these three types of line have techniques of their own
    "sandwich",
    "x-sum",
]


class Rule:
    """Cells that have fillings, under the name of their clue. Only an order is made of several parts."""

    def __init__(
        self, form: Form, name: str, board: Board, parts: Sequence[Fillable], most: int = MAX_FILLINGS
    ) -> None:
        self.form, self.name, self.board, self._most = form, name, board, most
        self.parts: list[Fillings] = [fillings_on(part, board) for part in parts]
        self.tally = parts[0] if isinstance(parts[0], Tally) else None
        self.cells = list(dict.fromkeys(cell for part in self.parts for cell in part.cells))
        self.mask = board.in_cells(self.cells)
        cells = tuple([board.names[cell] for cell in self.cells])
        self.subject = Subject(f"{name} at {series(cells)}" if form == "ban" else name, cells)

    @cached_property
    def circle_worths(self) -> dict[int, int]:
        """The cells whose number the others add up to, each with its place value."""
        weights = self.tally.weights if self.tally and self.form == "arrow" else ()
        return {cell: -weight for cell, weight in zip(self.cells, weights, strict=False) if weight < 0}

    @cached_property
    def circle(self) -> Mask:
        return self.board.in_cells(self.circle_worths)

    @cached_property
    def total(self) -> int | None:
        """The sum of its digits, if the print alone gives that."""
        part = self.parts[0].part
        if isinstance(part, Pair) and self.form == "mark" and len(sums := set(map(sum, part.pairs))) == 1:
            return sums.pop()
        return part.target if isinstance(part, Tally) and part.is_plain_sum else None

    def fillings(self, own: Mask) -> list[Mask] | None:
        """The fillings that these candidates allow, or None if they are too many."""
        joint = self.parts[0].fillings(own, self._most)
        for part in self.parts[1:]:
            joint = [left & filling for left in joint or () for filling in part.fillings(own & left) or ()]
        return joint

    def leaves(self, own: Mask) -> Mask:
        """What it leaves of the grid, worked out without a list of its fillings."""
        (part,), used, undecided = self.parts, 0, 0
        left = part.leaves(own)
        for candidate in members(own & left):
            if not used >> candidate & 1 and undecided < MAX_UNDECIDED:
                try:
                    filling = part.find_filling(own, using=candidate)
                except UndecidedError:
                    undecided += 1
                    continue
                used |= filling
                left &= ~(0 if filling else 1 << candidate)
        return left

    def digits(self, filling: Mask) -> list[int]:
        return [self.board.digit_set(filling, cell).bit_length() for cell in self.cells]


class Line(Rule):
    """A row or a column under an outside clue, or under two. Its cells run from the first of them."""

    def __init__(self, board: Board, puzzle: Puzzle, *clues: Constraint) -> None:
        scans = [part for clue in clues for part in clue.parts(puzzle) if isinstance(part, Scan)]
        super().__init__("line", series(clue.name() for clue in clues), board, scans)
        self._puzzle, self._clue, self.type, self.number = puzzle, clues[0], clues[0].type, clues[0].total or 0
        self._forwards = tuple(scan.automaton for scan in scans if scan.cells == scans[0].cells)
        self._backwards = tuple(scan.automaton for scan in scans if scan.cells != scans[0].cells)
        house = next(line for line in board.lines if line.mask == self.mask)
        self.about: tuple[House, Subject] = (house, self.subject)

    def together_with(self, other: Line) -> Line:
        return Line(self.board, self._puzzle, self._clue, other._clue)

    def with_number(self, number: int) -> Line:
        return Line(self.board, self._puzzle, replace(self._clue, total=number))

    def fillings(self, own: Mask) -> list[Mask] | None:
        if math.prod(self.board.digit_set(own, cell).bit_count() for cell in self.cells) > MAX_CHOICES:
            return None
        if not (found := self._orders(own)) or (listed := found.listed(MAX_ORDERS)) is None:
            return None
        leaves, zeros = self.board.leaves, [self.board.candidate(cell, 0) for cell in self.cells]
        return [reduce(and_, [leaves[zero + d] for zero, d in zip(zeros, order, strict=True)]) for order in listed]

    def leaves(self, own: Mask) -> Mask:
        if not (found := self._orders(own)):
            return self.board.everything
        kept = zip(self.cells, found.digit_sets, strict=True)
        return self.board.everything ^ self.mask | union(each << self.board.candidate(cell, 1) for cell, each in kept)

    def _orders(self, own: Mask) -> Orders | None:
        options = tuple([digits_of(self.board.digit_set(own, cell)) for cell in self.cells])
        return orders(options, self._forwards, self._backwards)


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
        self.signs: dict[tuple[int, ...], Subject] = {}  # by their cells, the lesser first
        for clue in puzzle.clues:
            parts, name = list(clue.parts(puzzle)), clue.name()
            rising = [part for part in parts if isinstance(part, Pair) and all(a < b for a, b in part.pairs)]
            if rising:
                self.rules.append(order := Rule("order", name, board, rising))
                self.signs |= {tuple(order.cells): order.subject} if clue.geometry == "edge" else {}
            if isinstance(clue, Constraint) and any(isinstance(part, Scan) for part in parts):
                self.rules.append(Line(board, puzzle, clue))
            self.rules += [
                Rule(
                    form := _form(part, clue), name, board, [part], MAX_SUM_FILLINGS if form == "sum" else MAX_FILLINGS
                )
                for part in parts
                if isinstance(part, Allowed | Pair | Tally) and part not in rising
            ]
            if groups := [part for part in parts if isinstance(part, Distinct)]:
                self.apart.append(Apart(Subject(name, clue.cells), _seen_by(board, groups)))
        self.lines = [rule for rule in self.rules if isinstance(rule, Line)]
        self.line_pairs = [(a, b) for a, b in combinations(self.lines, 2) if a.mask == b.mask]
        # It is more than easy to go through the fillings of a line, or by the Calcudoku book those of a large cage.
        easy = (rule for rule in self.rules if rule.form not in ("cage", "line") or len(rule.cells) <= 2)
        self.easy_parts = [part for rule in easy for part in rule.parts if part.is_small]
        self.features = frozenset(self._features())

    def lines_of(self, type: str) -> list[Line]:
        return [line for line in self.lines if line.type == type]

    def _features(self) -> Iterator[Feature]:
        board, forms = self.board, {rule.form for rule in self.rules}
        yield from forms
        yield from (feature for feature in get_args(Feature) if self.lines_of(feature))
        is_irregular = bool(board.boxes) and board.box is None
        holds: dict[Feature, bool] = {
            "book": "cage" in forms,
            "standard": "cage" not in forms,
            "overlap": board.grid.is_overlapping,
            "signs": bool(self.signs),
            "irregular": is_irregular,
            "distinct": bool(board.distinct),
            "far-sight": bool(is_irregular or board.distinct or board.extras),
            "totals": "cage" not in forms and any(rule.total for rule in self.rules),
            "pairs": bool(forms & {"order", "mark", "ban"}),
            "mixed": bool(forms & {"order", "mark", "killer", "sum", "line"}),
        }
        yield from (feature for feature in holds if holds[feature])


def _form(part: Allowed | Pair | Tally, clue: Clue) -> Form:
    if isinstance(part, Allowed):
        return "allowed"
    if isinstance(part, Pair):
        return "mark" if clue.cells else "ban"
    if isinstance(clue, Cage):
        return "cage"
    return "arrow" if part.weights else "killer" if part.is_distinct else "sum"


def _seen_by(board: Board, groups: Sequence[Distinct]) -> dict[int, Mask]:
    seen_by: dict[int, Mask] = {}
    for group in groups:
        cells = [board.cell(name) for name in group.cells]
        for cell in cells:
            seen_by[cell] = seen_by.get(cell, 0) | board.in_cells(cells) ^ board.in_cell[cell]
    return seen_by
