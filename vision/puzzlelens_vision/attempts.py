"""One grid's reading, with the other ways of seeing it that are tried where the first fails."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Kind
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.crops import LOWER_CORNERS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.marks import read_marks
from puzzlelens_vision.reconcile.grid import reconcile

# Reads one grid under these rules. With None, it takes the likeliest reading and does not search.
Read = Callable[[frozenset[str] | None], Reading | None]

SHADINGS = frozenset({"even", "odd", "extra-region", "diagonal"})  # rules that say what shading means
HARD_TO_READ = 0.025  # see `_illegibility`; clear print has under 0.01, and its mirror image over 0.03
FAR_EASIER = 3  # times
OUTVOTED = 4  # marks or totals for each given
LEGIBLE = 0.85  # see `_legibility`; marks that lie sideways or upside down have about 0.5
CLEARER = 0.1  # by as much, for a turn to be worth solving; blurred marks are unclear every way
MIRRORED = "The picture is mirrored, and was read the right way round."


@dataclass(frozen=True)
class Settings:
    kind: Kind | None = None
    timeout: float | None = None  # seconds
    lies: int | None = None  # quarter turns anticlockwise, where the user has said so
    rules: frozenset[str] = frozenset()
    may_be_mirrored: bool = True


def read_grid(evidence: Evidence, settings: Settings) -> Reading | None:
    """None where the grid is no number puzzle at all."""
    deadline = Deadline.after(settings.timeout)
    reading = reconcile(evidence, settings.kind, deadline, settings.rules)
    if reading and reading.status in ("solved", "answer-key"):
        return reading
    if reading and reading.status == "review" and reading.solution:
        reading = _confirmed(evidence, reading, settings, deadline) or reading
    if reading and reading.status in ("review", "no-solution") and settings.lies is None:
        reading = _turned(evidence, reading, settings, deadline) or reading
    if reading and reading.status == "solved":
        return reading
    return (settings.may_be_mirrored and _mirrored(evidence, settings)) or reading


def _confirmed(evidence: Evidence, first: Reading, settings: Settings, deadline: Deadline) -> Reading | None:
    """A second view may lay a doubt to rest. It may not change the puzzle: two views that differ are a doubt."""
    second = reconcile(evidence.seen_both_ways(), settings.kind, deadline, settings.rules)
    return second if second and second.status == "solved" and second.puzzle == first.puzzle else None


def _turned(evidence: Evidence, first: Reading, settings: Settings, deadline: Deadline) -> Reading | None:
    """From afar, marks in any corner but the top left look like those of a grid that is turned."""
    if first.puzzle is None:
        return None
    totals = sum(clue.type == "killer" for clue in first.puzzle.clues)
    if totals + len(first.puzzle.cages) <= OUTVOTED * len(first.puzzle.givens):  # givens tell which way is up
        return None
    legibility = partial(_legibility, network="totals" if totals else "marks")
    if (as_it_lies := legibility(evidence)) > LEGIBLE:
        return None
    best, turned = max(((legibility(each), each) for each in map(evidence.turned, (2, 3, 1))), key=itemgetter(0))
    reading = reconcile(turned, settings.kind, deadline, settings.rules) if best > as_it_lies + CLEARER else None
    return reading if reading and reading.status == "solved" else None


def _legibility(evidence: Evidence, network: str) -> float:
    """The mean chance of the best reading of a few marks, at the top of their cells or at the bottom."""
    return max(float(np.mean(_best_chances(evidence, network, lowered) or 0)) for lowered in (0, LOWER_CORNERS))


def _best_chances(evidence: Evidence, network: str, lowered: float = 0) -> list[float]:
    cells = [cell for cell, odds in evidence.odds("mark").items() if odds > 0][: evidence.size]
    readings = read_marks(evidence.mark_crops(cells, lowered), network) if cells else []
    # A border alone may pass for a minus.
    return [max((chance for mark, chance in ranked.items() if mark.target), default=0) for ranked in readings]


def _mirrored(evidence: Evidence, settings: Settings) -> Reading | None:
    """A selfie camera swaps left and right. Such print is hard to read, and far easier once they are swapped back."""
    if (doubt := _illegibility(evidence)) < HARD_TO_READ:
        return None
    swapped = evidence.through(evidence.mesh.mirrored(), keeps_its_way=settings.lies is not None)
    if _illegibility(swapped) > min(doubt / FAR_EASIER, HARD_TO_READ):
        return None
    reading = read_grid(swapped, replace(settings, may_be_mirrored=False))
    if reading is None or (reading.status != "solved" and _has_few_digits(reading)):
        return None
    return replace(reading, notes=(MIRRORED, *reading.notes))


def _has_few_digits(reading: Reading) -> bool:
    """A few may be easier to read by chance: a 2 in a mirror is much like a 5."""
    puzzle = reading.puzzle
    return puzzle is not None and len(puzzle.givens) + len(puzzle.cages) < puzzle.size


def _illegibility(evidence: Evidence) -> float:
    """The mean chance that a digit is misread; or a mark, where there are few digits. With neither, it is 1.

    The networks say so whichever reader was chosen, since Tesseract has no measure of its own doubt.
    """
    chances = np.exp(evidence.large("digit").max(axis=-1))[evidence.inside("fill").argmax(axis=-1) != EMPTY].tolist()
    if len(chances) < evidence.size:
        chances += _best_chances(evidence, "marks")
    return 1 - float(np.mean(chances or 0))
