"""What the API returns: frozen values that mirror the JSON."""

from __future__ import annotations

from dataclasses import dataclass, field

from puzzlelens_solver.model import Digits, Puzzle, Solution
from puzzlelens_solver.outcome import Doubt, Repair, Status

Point = tuple[float, float]


@dataclass(frozen=True)
class Result:
    """One puzzle of a page."""

    status: Status
    puzzle: Puzzle | None = None
    solution: Solution | None = None
    corners: tuple[Point, ...] | None = None
    caption: str = ""
    entries: Digits = field(default_factory=Digits)
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # Every crossing of the grid, by row, for drawing on the picture.
    mesh: tuple[tuple[Point, ...], ...] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Page:
    """One page of an input, with its puzzles in reading order."""

    source: str
    page: int = 1
    error: str | None = None
    puzzles: tuple[Result, ...] = ()
