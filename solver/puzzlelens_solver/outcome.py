"""The words in which a puzzle's state is reported, whether it was typed or read from a picture."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlelens_solver.model import PRINTED_SIGNS, Cell, Solution

Status = Literal["solved", "review", "no-solution", "many-solutions", "answer-key", "unsupported", "timeout"]
# Why a doubt was raised. A message says what was found; the terminal and the web page add advice by the cause.
Cause = Literal[
    # The puzzle as it is printed.
    "conflict",  # these clues cannot all hold
    "misprint",  # a clear symbol that the grid does not allow
    "open-cells",  # the clues do not fix these cells
    "missing-rule",  # several solutions, so a rule may be written somewhere else
    # The reading.
    "unclear-clue",  # a choice between readings
    "illegible-clue",  # print that could not be read, or joined into a clue
    "given-or-entry",  # these digits may be the player's, or may be givens
    "hidden-cell",
    "glare",
    "poor-copy",  # too faint or too blurred to be sure that no clue was lost
    "unclear-kind",  # the boxes were assumed, or it may be another kind of puzzle
    "guessed-rule",  # one solution only with the doubt's `rule`, which the print does not state
    "missing-clue",  # the title names clues that were not found
    "time-limit",
    # Why a grid is unsupported.
    "unknown-rule",  # stated in text
    "unknown-marking",  # drawn in or around the grid
    "unknown-grid",  # its size or shape, or the way that it joins another
    "cut-off",
    "not-a-puzzle",  # such as a book's hint grid, or a table
    # Why a page has no result.
    "no-grid",  # nothing is like a grid, as on a cover
    "poor-picture",  # too dark, small or blurred to tell
    # In a collection.
    "wrong-key",
    "read-again",  # a new reading differs from what a person decided
    "other",  # stored before doubts had causes
]
NOTHING = "nothing"  # The reading of a place that holds no clue.


@dataclass(frozen=True)
class Doubt:
    """Cells that a person should look at, and why."""

    cells: tuple[Cell, ...]
    message: str
    cause: Cause = "other"
    # Where the doubt is a choice, what may be printed there, likeliest first. It is not part of the JSON.
    readings: tuple[str, ...] = field(default=(), compare=False)
    rule: str = ""  # For `guessed-rule`: the name that confirms it, among the rules that a user can give.

    @classmethod
    def between(cls, cells: tuple[Cell, ...], *readings: str, are_named: bool = False) -> Doubt:
        """The doubt that the cells hold one of several readings: "r2c4 may be 3− or 3÷"."""
        if are_named:  # A clue's name says where it is.
            return cls(cells, f"The print may show {', or '.join(readings)}.", "unclear-clue", readings)
        words = [_in_words(reading, of_one_cell=len(cells) == 1) for reading in readings]
        verb = "be" if len(cells) == 1 else "hold"
        return cls(
            cells, f"{', '.join(cells) or 'The grid'} may {verb} {' or '.join(words)}.", "unclear-clue", readings
        )


def _in_words(reading: str, of_one_cell: bool) -> str:
    if reading == NOTHING and of_one_cell:
        return "empty"
    return re.sub(r"(?<=\d)[-*/](?!\w)", lambda sign: sign[0].translate(PRINTED_SIGNS), reading)


@dataclass(frozen=True)
class Repair:
    """A place where the rules chose a plausible reading over the most probable one."""

    cells: tuple[Cell, ...]
    seen: str
    taken: str
    are_named: bool = field(default=False, compare=False, repr=False)  # Whether the two are clues' names, not marks.

    @property
    def doubt(self) -> Doubt:
        return Doubt.between(self.cells, self.taken, self.seen, are_named=self.are_named)


class Outcome(NamedTuple):
    """What solving says of a puzzle. With several solutions, `solution` is one of them."""

    status: Status
    solution: Solution | None = None
    doubts: tuple[Doubt, ...] = ()
    open: tuple[Cell, ...] = ()  # With several solutions, every cell that the clues do not fix.
