"""Boxes, for the formats that spell them out cell by cell."""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelens_solver.formats.support.values import unknown_rules
from puzzlelens_solver.model import Box, Cell, houses


def boxes(size: int, box: Box) -> tuple[tuple[Cell, ...], ...]:
    return houses(size, box)[2 * size :]


def box_of(size: int, regions: Iterable[Iterable[Cell]]) -> Box | None:
    """The shape of the boxes that the regions are. None where they add no rule to the rows and columns."""
    found = {frozenset(region) for region in regions} - {frozenset(line) for line in houses(size, None)}
    if not found:
        return None
    for height in range(2, size):
        if size % height == 0 and found == set(map(frozenset, boxes(size, (height, size // height)))):
            return height, size // height
    raise unknown_rules(["irregular regions"])
