"""The words in which a puzzle's state is reported, whether it was typed or read from a picture."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from puzzlelens_solver.model import PRINTED_SIGNS, Cell, Solution

Status = Literal["solved", "review", "no-solution", "many-solutions", "answer-key", "unsupported", "timeout"]
# Why a doubt was raised. Doubts that were stored before they had causes are `other`.
Cause = Literal["conflict", "open-cells", "time-limit", "unknown-rule", "unclear-clue", "cut-off", "other"]
NOTHING = "nothing"  # The reading of a place that holds no clue.


@dataclass(frozen=True)
class Doubt:
    """Cells that a person should look at, and why."""

    cells: tuple[Cell, ...]
    message: str
    cause: Cause = "other"
    # Where the doubt is a choice, what may be printed there, likeliest first. It is not part of the JSON.
    readings: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def between(cls, cells: tuple[Cell, ...], *readings: str) -> Doubt:
        """The doubt that the cells hold one of several readings: "r2c4 may be 3− or 3÷"."""
        if any(reading.startswith("the ") for reading in readings):  # A clue's name says where it is.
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


CUT_OFF = Doubt((), "The grid is cut off by the edge of the picture.", "cut-off")


@dataclass(frozen=True)
class Repair:
    """A place where the rules chose a plausible reading over the most probable one."""

    cells: tuple[Cell, ...]
    seen: str
    taken: str


@dataclass(frozen=True)
class Outcome:
    """What solving says of a puzzle. With several solutions, `solution` is one of them."""

    status: Status
    solution: Solution | None = None
    doubts: tuple[Doubt, ...] = ()
    open: tuple[Cell, ...] = ()  # With several solutions, every cell that the clues do not fix.
