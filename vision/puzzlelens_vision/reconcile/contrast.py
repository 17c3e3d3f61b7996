"""The clues of one grid are printed alike, so each place is also judged against the others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

from puzzlelens_vision.ranks import quantile

Place = TypeVar("Place")

FEWEST_ALIKE = 3  # places with the clue, and places without it
# Times, so that a place which is like neither sort stays in doubt. A clue is more easily missed than imagined.
MOST_GAIN_WITH, MOST_GAIN_WITHOUT = 2.0, 1.5


def faint_limit(odds: Iterable[float]) -> float:
    """The log odds under which a piece of line is far fainter than the grid's others."""
    return quantile([each for each in odds if each > 0]) / 2


def contrasted(odds: Mapping[Place, float]) -> dict[Place, float]:
    """The log odds, each raised to its distance from the nearest place of the other sort.

    A network judges each place alone, and allows for every style of print. Where the places of one grid fall into
    two sorts with nothing between, all are surer than that.
    """
    with_it, without = [each for each in odds.values() if each > 0], [each for each in odds.values() if each <= 0]
    if min(len(with_it), len(without)) < FEWEST_ALIKE:
        return dict(odds)
    faintest, strongest = min(with_it), max(without)
    return {
        place: min(MOST_GAIN_WITH * each, each - strongest)
        if each > 0
        else max(MOST_GAIN_WITHOUT * each, each - faintest)
        for place, each in odds.items()
    }
