"""The clues of one grid are printed alike, so each place is also judged against the others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

from puzzlelens_vision.ranks import quantile

Key = TypeVar("Key")

MIN_ALIKE = 3  # places with the clue, and places without it
# Times, so that a place which is like neither sort stays in doubt. A clue is more easily missed than imagined.
MAX_GAIN_WITH, MAX_GAIN_WITHOUT = 2.0, 1.5


def faint_limit(odds: Iterable[float]) -> float:
    """The log odds under which a piece of line is far fainter than the grid's others."""
    return quantile([each for each in odds if each > 0]) / 2


def contrasted(odds: Mapping[Key, float]) -> dict[Key, float]:
    """The log odds, each raised to its distance from the nearest place of the other sort.

    A network judges each place alone, and allows for every style of print. Where the places of one grid fall into
    two sorts with nothing between, all are surer than that.
    """
    with_it, without = [each for each in odds.values() if each > 0], [each for each in odds.values() if each <= 0]
    if min(len(with_it), len(without)) < MIN_ALIKE:
        return dict(odds)
    faintest, strongest = min(with_it), max(without)
    return {
        place: min(MAX_GAIN_WITH * each, each - strongest)
        if each > 0
        else max(MAX_GAIN_WITHOUT * each, each - faintest)
        for place, each in odds.items()
    }
