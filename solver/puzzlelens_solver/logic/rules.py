"""A clue as the techniques see it: cells with their fillings, and a form that says how to reason about them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import and_
from typing import Literal

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, digits_of, members, union
from puzzlelens_solver.candidates.fillings import Fillable, Fillings, UndecidedError, fillings_on
from puzzlelens_solver.candidates.orders import Orders, orders
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Constraint, Puzzle
from puzzlelens_solver.parts import Pair, Scan, Tally
from puzzlelens_solver.wording import series

MAX_FILLINGS = 12_000  # the most that are listed: enough for any five cells
MAX_ORDERS = 240  # of a line
MAX_CHOICES = 100_000  # of a candidate for each cell of a line, past which its orders are not even counted
MAX_UNDECIDED = 2  # candidates of a rule too large to list that may stay undecided before the rest are skipped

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


class Rule:
    """Cells that have fillings, under the name of their clue. Only an order is made of several parts."""

    def __init__(
        self, form: Form, name: str, board: Board, parts: Sequence[Fillable], max_fillings: int = MAX_FILLINGS
    ) -> None:
        self.form, self.name, self.board, self._max_fillings = form, name, board, max_fillings
        self.parts: list[Fillings] = [fillings_on(part, board) for part in parts]
        self.tally = parts[0] if isinstance(parts[0], Tally) else None
        self.cells = list(dict.fromkeys(cell for part in self.parts for cell in part.cells))
        self.mask = board.in_cells(self.cells)
        cells = tuple([board.names[cell] for cell in self.cells])
        self.subject = Subject(f"{name} at {series(cells)}" if form == "ban" else name, cells)

    @cached_property
    def circle_weights(self) -> dict[int, int]:
        """The cells whose number the others add up to, each with its place value."""
        weights = self.tally.weights if self.tally and self.form == "arrow" else ()
        return {cell: -weight for cell, weight in zip(self.cells, weights, strict=False) if weight < 0}

    @cached_property
    def circle(self) -> Mask:
        return self.board.in_cells(self.circle_weights)

    @cached_property
    def total(self) -> int | None:
        """The sum of its digits, if the print alone gives that."""
        part = self.parts[0].part
        if isinstance(part, Pair) and self.form == "mark" and len(sums := set(map(sum, part.pairs))) == 1:
            return sums.pop()
        return part.target if isinstance(part, Tally) and part.is_plain_sum else None

    def fillings(self, own: Mask) -> list[Mask] | None:
        """The fillings that these candidates allow, or None if they are too many."""
        joint = self.parts[0].fillings(own, self._max_fillings)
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


class LineRule(Rule):
    """A row or a column under an outside clue, or under two. Its cells run from the first of them."""

    def __init__(self, board: Board, puzzle: Puzzle, *clues: Constraint) -> None:
        scans = [part for clue in clues for part in clue.parts(puzzle) if isinstance(part, Scan)]
        super().__init__("line", series(clue.name() for clue in clues), board, scans)
        self._puzzle, self._clue, self.type, self.number = puzzle, clues[0], clues[0].type, clues[0].total or 0
        self._forwards = tuple(scan.automaton for scan in scans if scan.cells == scans[0].cells)
        self._backwards = tuple(scan.automaton for scan in scans if scan.cells != scans[0].cells)
        house = next(line for line in board.lines if line.mask == self.mask)
        self.about: tuple[BoardHouse, Subject] = (house, self.subject)

    def together_with(self, other: LineRule) -> LineRule:
        return LineRule(self.board, self._puzzle, self._clue, other._clue)

    def with_number(self, number: int) -> LineRule:
        return LineRule(self.board, self._puzzle, replace(self._clue, total=number))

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
