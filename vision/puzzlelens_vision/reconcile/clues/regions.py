"""Irregular regions: as many as the grid has rows, each with as many cells."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations

from puzzlelens_vision.recognition.evidence import Pair
from puzzlelens_vision.reconcile.layouts import Cells, likeliest_cages
from puzzlelens_vision.reconcile.questions import DEAREST_REPAIR

MOST_IN_DOUBT = 8  # borders
MOST_SWITCHED = 2


def irregular_regions(size: int, borders: Mapping[Pair, float]) -> list[Cells] | None:
    """The regions that the borders make, if need be with the least sure of them switched.

    The sizes are a strong check: to keep them, two readings must differ in at least four borders.
    """
    doubtful = sorted(borders, key=lambda edge: abs(borders[edge]))[:MOST_IN_DOUBT]
    doubtful = [edge for edge in doubtful if abs(borders[edge]) < DEAREST_REPAIR]
    for count in range(MOST_SWITCHED + 1):
        for switched in combinations(doubtful, count):
            regions = likeliest_cages({**borders, **{edge: -borders[edge] for edge in switched}})
            if all(len(region) == size for region in regions):
                return regions
    return None
