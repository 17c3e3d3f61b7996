"""Irregular regions: as many as the grid has rows, each with as many cells."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations

from puzzlelens_vision.groups import Cells
from puzzlelens_vision.recognition.evidence import CellPair
from puzzlelens_vision.reconcile.layouts import likeliest_cages
from puzzlelens_vision.reconcile.questions import MAX_REPAIR_COST

MAX_IN_DOUBT = 8  # borders
MAX_SWITCHED = 3


def irregular_regions(size: int, borders: Mapping[CellPair, float]) -> list[Cells] | None:
    """The regions that the borders make, if need be with the least sure of them switched.

    The sizes are a strong check: to keep them, two readings must differ in at least four borders.
    """
    likeliest = likeliest_cages(borders)
    misfits = {cell for region in likeliest if len(region) != size for cell in region}
    if not misfits:
        return likeliest
    doubtful = [edge for edge, odds in borders.items() if abs(odds) < MAX_REPAIR_COST and misfits.issuperset(edge)]
    doubtful = sorted(doubtful, key=lambda edge: abs(borders[edge]))[:MAX_IN_DOUBT]
    if any(len(piece) > size for piece in likeliest_cages({**borders, **dict.fromkeys(doubtful, 1)})):
        return None  # too large, even with a border at every edge in doubt
    for count in range(abs(len(likeliest) - size), MAX_SWITCHED + 1):  # a switch joins or parts two regions at most
        for switched in combinations(doubtful, count):
            regions = likeliest_cages({**borders, **{edge: -borders[edge] for edge in switched}})
            if all(len(region) == size for region in regions):
                return regions
    return None
