"""Grids that give no puzzle: which of them are reported, and in what words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from puzzlelens_solver.outcome import CUT_OFF, Doubt
from puzzlelens_vision.finding import Flaw, Grid
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.grid import is_puzzle
from puzzlelens_vision.reconcile.kinds import regions_of

LARGEST_KEYPAD = 5  # keys a side
FULL_PAGE = 4  # grids
_FLAWS: dict[Flaw, Doubt] = {
    "cut-off": CUT_OFF,
    "overlapping": Doubt((), "The grid overlaps another; puzzlelens solves only grids that stand alone."),
    "too-large": Doubt((), "The grid is larger than 9×9, or is several grids joined."),
    "misshapen": Doubt((), "This looks like a grid, but its lines do not make a square of cells."),
}
_LINKED = Doubt((), "The grid is joined to another and has several solutions alone; a rule may link the two.")
_NO_PUZZLE = Doubt((), "No puzzle could be made out in this grid.")


def flawed(grid: Grid, evidence: Evidence | None) -> Reading | None:
    """A grid with a flaw, unless its cells show it to be a crossword, a table or a game board."""
    assert grid.flaw
    if evidence and not is_puzzle(evidence, regions_of(evidence)):
        return None
    mesh = evidence.mesh if evidence and not grid.is_outline else grid.mesh
    return Reading("unsupported", mesh, doubts=(_FLAWS[grid.flaw],))


def as_joined(grid: Grid, reading: Reading) -> Reading:
    """The reading of a grid that may have rules in common with its neighbour."""
    if grid.flaw:
        return refused(reading, _FLAWS[grid.flaw])
    return refused(reading, _LINKED) if grid.is_linked and reading.status == "many-solutions" else reading


def refused(reading: Reading, *doubts: Doubt) -> Reading:
    """The reading as `unsupported`, with what was read kept aside. An answer key needs no rules."""
    if reading.status == "answer-key":
        return reading
    seen = reading.doubts if reading.status == "unsupported" else ()
    partial = reading.puzzle or reading.partial
    return replace(
        reading, status="unsupported", puzzle=None, solution=None, repairs=(), doubts=(*doubts, *seen), partial=partial
    )


def passed_over(grid: Grid, readings: Sequence[Reading]) -> Reading | None:
    """A grid in which no puzzle was seen, if it is the size of one that holds a puzzle.

    A larger or flawed one is likely a crossword, except on a page that is full of number puzzles.
    """
    side = grid.mesh.size * grid.mesh.cell_pixels
    ratios = [side / (other.mesh.size * other.mesh.cell_pixels) for other in readings if other.puzzle or other.partial]
    if len(readings) >= FULL_PAGE and grid.flaw != "cut-off":
        is_like = any(ratio > 0.8 for ratio in ratios)
    else:
        is_like = not grid.flaw and any(0.8 < ratio < 1.25 for ratio in ratios)
    doubt = _FLAWS[grid.flaw] if grid.flaw else _NO_PUZZLE
    return Reading("unsupported", grid.mesh, doubts=(doubt,)) if is_like else None


def has_clues(evidence: Evidence) -> bool:
    """Whether anything is printed in the cells."""
    return bool((evidence.fills.argmax(axis=-1) != EMPTY).any() or evidence.inside("mark").max() > 0)


def is_full(evidence: Evidence) -> bool:
    """Whether nearly every cell has a digit, as in an answer key."""
    return bool(np.mean(evidence.fills.argmax(axis=-1) == EMPTY) < 0.1)


def is_keypad(evidence: Evidence) -> bool:
    """Whether its digits count upwards, and past what a puzzle of its size holds."""
    if evidence.size > LARGEST_KEYPAD:
        return False
    digits = (evidence.digits.argmax(axis=-1) + 1)[evidence.fills.argmax(axis=-1) != EMPTY].tolist()
    steps = [after - before == 1 for before, after in pairwise(digits)]
    return max(digits, default=0) > evidence.size and sum(steps) >= 3 and bool(np.mean(steps) > 0.5)
