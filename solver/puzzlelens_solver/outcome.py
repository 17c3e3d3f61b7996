"""The words in which a puzzle's state is reported, whether it was typed or read from a picture."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from puzzlelens_solver.model import Cell, Solution

Status = Literal["solved", "review", "no-solution", "many-solutions", "answer-key", "unsupported", "timeout"]


@dataclass(frozen=True)
class Doubt:
    """Cells that a person should look at, and why."""

    cells: tuple[Cell, ...]
    message: str


CUT_OFF = Doubt((), "The grid is cut off by the edge of the picture.")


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
