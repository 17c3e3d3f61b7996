"""Progress on a puzzle, as the techniques see it, and the form in which they answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, Mask, board_of, members, union
from puzzlelens_solver.candidates.fillings import Clue, UndecidedError, clues_of
from puzzlelens_solver.model import Cage, Puzzle
from puzzlelens_solver.wording import clue_name

MAX_FILLINGS = 12_000  # the most that are listed: enough for any five cells
MAX_UNDECIDED = 2  # candidates of a clue too large to list that may prove too much work, before the rest are let be

EVERYWHERE: Mask = -1


class Deduction(NamedTuple):
    """`reason` is the first half of a sentence whose second half says what is placed and removed.

    `scope` holds every candidate whose absence the deduction relies on, so that a hint can leave out steps that do not
    lead to it. If `says_all`, the reason is the whole sentence.
    """

    reason: str
    remove: Mask = 0
    because: Mask = 0
    scope: Mask = EVERYWHERE
    place: Mask = 0
    says_all: bool = False


Deductions = Iterator[Deduction]


class Fit:
    """How a cage or an arrow fits the candidates in its cells, `own`. `fillings` is None if they are too many."""

    def __init__(self, clue: Clue, own: Mask, fillings: list[Mask] | None) -> None:
        self.clue, self.own, self.fillings = clue, own, fillings
        self.mask, self.size = clue.mask, len(clue.cells)
        self.is_open = own.bit_count() > self.size

    def narrowed(self, own: Mask) -> Fit:
        if self.fillings is None or own & ~self.own:
            return Fit(self.clue, own, self.clue.fillings(own, MAX_FILLINGS))
        gone = self.own ^ own
        return Fit(self.clue, own, [filling for filling in self.fillings if not filling & gone])

    @cached_property
    def name(self) -> str:
        return clue_name(self.clue.printed)

    @cached_property
    def leaves(self) -> Mask:
        """Every candidate of the grid that some filling leaves."""
        if self.fillings is not None:
            return union(self.fillings)
        clue, used, undecided = self.clue, 0, 0
        left = clue.leaves(self.own)
        for candidate in members(self.own & left):
            if not used >> candidate & 1 and undecided < MAX_UNDECIDED:
                try:
                    filling = clue.find_filling(self.own, using=candidate)
                except UndecidedError:
                    undecided += 1
                    continue
                used |= filling
                left &= ~(0 if filling else 1 << candidate)
        return left

    def collections(self, most: int) -> list[tuple[int, ...]]:
        """The different collections of digits that fill it, or none if there are more than `most`."""
        found: set[tuple[int, ...]] = set()
        for filling in self.fillings or ():
            found.add(tuple(sorted(self.clue.digits(filling))))
            if len(found) > most:
                return []
        return sorted(found)

    @cached_property
    def only_collection(self) -> tuple[int, ...]:
        return next(iter(self.collections(1)), ())

    @cached_property
    def total(self) -> int | None:
        """The sum of the digits, if all fillings have the same."""
        if isinstance(printed := self.clue.printed, Cage) and printed.op in "+=":
            return printed.target
        totals = (sum(self.clue.digits(filling)) for filling in self.fillings or ())
        first = next(totals, None)
        return first if all(total == first for total in totals) else None

    @cached_property
    def needs(self) -> dict[int, int]:
        """The digits that every filling uses, with the fewest times that any uses them."""
        needs = {}
        for digit, of_digit in self.clue.board.of_digit.items():
            homes = self.own & of_digit
            if self.fillings and all(filling & homes for filling in self.fillings):
                needs[digit] = min((filling & homes).bit_count() for filling in self.fillings)
        return needs


@dataclass(frozen=True)
class Position:
    """The candidates that are left, and those of them that have been written in."""

    board: Board
    candidates: Mask
    placed: Mask
    earlier_fits: list[Fit] = field(compare=False, repr=False)

    @classmethod
    def start(cls, puzzle: Puzzle) -> Position:
        board = board_of(puzzle.size, puzzle.box)
        givens = board.mask(puzzle.givens)
        return cls(board, board.fixing(givens), givens, [Fit(clue, 0, None) for clue in clues_of(puzzle)])

    def after(self, remove: Mask, place: Mask) -> Position:
        candidates = self.candidates & ~remove & self.board.fixing(place)
        return Position(self.board, candidates, self.placed | place, vars(self).get("fits", self.earlier_fits))

    @property
    def is_finished(self) -> bool:
        return self.candidates == self.placed

    @cached_property
    def open(self) -> Mask:
        """The candidates of cells that still have several."""
        return self.candidates ^ self.board.alone(self.candidates)

    @cached_property
    def fits(self) -> list[Fit]:
        """One for each cage or arrow. Those whose cells have not changed keep what has been worked out about them."""
        return [
            fit if (own := self.candidates & fit.mask) == fit.own else fit.narrowed(own) for fit in self.earlier_fits
        ]

    @cached_property
    def open_fits(self) -> list[Fit]:
        return [fit for fit in self.fits if fit.is_open]

    @cached_property
    def pairs(self) -> list[Mask]:
        """The candidates of each cell that has exactly two."""
        return [own for in_cell in self.board.in_cell if (own := self.candidates & in_cell).bit_count() == 2]

    def twins(self, digit: int) -> list[Mask]:
        """The digit's two homes, in each house where it has exactly two."""
        homes = self.candidates & self.board.of_digit[digit]
        twins = (own for house in self.board.houses if (own := homes & house.mask).bit_count() == 2)
        return list(dict.fromkeys(twins))
