"""Progress on a puzzle, as the techniques see it, and the form in which they answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.rulebook import Rulebook
from puzzlelens_solver.logic.rules import Form, LineRule
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Puzzle

EVERYWHERE: Mask = -1

About = Sequence[BoardHouse | Subject]


class Deduction(NamedTuple):
    """`reason` is the first half of a sentence whose second half says what is placed and removed.

    It is one reason, which holds for any part of `remove` too, and places one digit at most. If `is_full_sentence`,
    nothing is added to it. `scope` holds every candidate whose absence the deduction relies on, so that a hint can
    leave out steps that do not lead to it. `unlisted` is the number of cases that the player would have to work
    through, if they are too many for the reason to list. `about` has the houses and clues that the reason speaks of.
    """

    reason: str
    remove: Mask = 0
    because: Mask = 0
    scope: Mask = EVERYWHERE
    place: Mask = 0
    is_full_sentence: bool = False
    unlisted: int = 0
    about: About = ()


Deductions = Iterator[Deduction]


@dataclass(frozen=True)
class Position:
    """The candidates that are left, and those of them that have been written in."""

    board: Board
    candidates: Mask
    placed: Mask
    rulebook: Rulebook = field(compare=False, repr=False)
    earlier_fits: list[Fit] = field(compare=False, repr=False)

    @classmethod
    def start(cls, puzzle: Puzzle) -> Position:
        rulebook = Rulebook(puzzle)
        board, fits = rulebook.board, [Fit(rule, 0, None) for rule in rulebook.rules]
        givens = board.mask(puzzle.givens)
        return cls(board, board.fixing(givens), givens, rulebook, fits)

    def after(self, remove: Mask, place: Mask) -> Position:
        candidates, fits = self.candidates & ~remove & self.board.fixing(place), vars(self).get("fits")
        return Position(self.board, candidates, self.placed | place, self.rulebook, fits or self.earlier_fits)

    @property
    def is_finished(self) -> bool:
        return self.candidates == self.placed

    @cached_property
    def open(self) -> Mask:
        """The candidates of cells that still have several."""
        return self.candidates ^ self.board.alone(self.candidates)

    @cached_property
    def fits(self) -> list[Fit]:
        """One for each rule. Those whose cells have not changed keep what has been worked out about them."""
        return [
            fit if (own := self.candidates & fit.mask) == fit.own else fit.narrowed(own) for fit in self.earlier_fits
        ]

    def open_fits(self, *forms: Form) -> list[Fit]:
        """The unfinished rules of these forms."""
        return [fit for fit in self.fits if fit.is_open and fit.form in forms]

    def open_lines(self, type: str | None = None) -> list[tuple[Fit, LineRule]]:
        """The unfinished lines under outside clues, of one type or of any."""
        fits = self.open_fits("line")
        return [(fit, line) for fit in fits if isinstance(line := fit.rule, LineRule) and type in (None, line.type)]

    @cached_property
    def left_by_clues(self) -> Mask:
        """The candidates that each rule leaves by itself."""
        left = self.candidates
        for fit in self.fits:
            left &= fit.leaves
        return left

    @cached_property
    def pairs(self) -> list[Mask]:
        """The candidates of each cell that has exactly two."""
        return [own for in_cell in self.board.in_cell if (own := self.candidates & in_cell).bit_count() == 2]

    def conjugate_pairs(self, digit: int) -> list[Mask]:
        """The digit's two places, in each house where it has exactly two."""
        homes = self.candidates & self.board.of_digit[digit]
        twins = (own for house in self.board.houses if (own := homes & house.mask).bit_count() == 2)
        return list(dict.fromkeys(twins))
