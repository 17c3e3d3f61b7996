"""Which cells of a Killer have a total, and the chance of each reading of it."""

from __future__ import annotations

import math
from collections import defaultdict

from puzzlelens_solver.model import Cell
from puzzlelens_vision.recognition.crops import LOWER_CORNERS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.marks import Ranked
from puzzlelens_vision.recognition.remembering import once_a_grid
from puzzlelens_vision.reconcile.questions import PLAUSIBLE

UNCLEAR = 0.9  # the chance of a total's two best readings together
UNREAD = 0.04  # the least chance of each other total, as a share of that chance or of what it leaves
CERTAIN = 1e-4  # the least chance that a reading of a total leaves to its being wrong


@once_a_grid
def read_totals(evidence: Evidence) -> tuple[dict[Cell, dict[int, float]], dict[Cell, float]]:
    """The readings of each cell that may have a total, and the log odds, by both networks, that each cell has one."""
    marked = evidence.odds("mark")
    cells = [cell for cell, odds in marked.items() if odds > -PLAUSIBLE]
    if not cells:
        return {}, marked

    def read(lowered: float) -> dict[Cell, dict[int, float]]:
        readings = evidence.read_with("totals", cells, lowered)
        return {cell: _possible(ranked, evidence.size) for cell, ranked in zip(cells, readings, strict=True)}

    # The cell network may overlook most totals that are small, or in another corner.
    count = max(sum(odds > 0 for odds in marked.values()), evidence.size * evidence.is_outlined)
    likeliest = evidence.likeliest_marked(min(count, len(cells)))

    def found(totals: dict[Cell, dict[int, float]]) -> float:
        return sum(max(totals[cell].values(), default=0) for cell in likeliest)

    totals = read(0)
    if found(totals) < 0.7 * count:
        totals = max(totals, read(LOWER_CORNERS), key=found)
    for cell, chances in totals.items():
        chance = min(max(sum(chances.values()), CERTAIN), 1 - CERTAIN)
        marked[cell] = 0.6 * (marked[cell] + math.log(chance / (1 - chance)))
    return totals, marked


def with_unread(totals: dict[int, float], most: int) -> dict[int, float]:
    """Where a line hides a figure, or the print is too small, the total may be one that was not read at all."""
    if not UNREAD < (chance := sum(sorted(totals.values())[-2:])) < UNCLEAR:
        return totals
    floor = UNREAD * min(chance, 1 - chance)
    return dict.fromkeys(range(1, most + 1), floor) | {total: max(each, floor) for total, each in totals.items()}


def with_hidden_figure(totals: dict[int, float], figure: int) -> dict[int, float]:
    """Where a large digit or a tube may hide one of two figures, and only this one was read."""
    return {total: UNREAD * totals[figure] for total in range(10, 100) if str(figure) in str(total)} | totals


def _possible(ranked: Ranked, size: int) -> dict[int, float]:
    """A total with a figure too many has taken in part of an outline or of a large digit."""
    figures, possible = len(str(size * (size + 1) // 2)), defaultdict[int, float](float)
    for mark, chance in ranked.items():
        if mark.target and not mark.op:
            possible[int(str(mark.target)[:figures])] += chance
    return possible
