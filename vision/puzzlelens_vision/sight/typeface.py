"""Print repeats itself and a hand does not. The network sees a few cells at a time; this compares the whole grid."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.sight.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.sight.crops import CELL_PIXELS, PAPER_LEVEL

RIM = 4  # pixels of a tile's cell that may hold its borders
SLACK = 3  # pixels by which a mesh may be off

# Correlations. Two prints of a digit score about 0.98, and a handwritten one against print about 0.6.
TWINS = 0.9
STRANGERS = 0.78

# Log odds.
SURE = 3.0
SETTLED = 6.0  # nothing is gained by being surer
BY_COMPARISON = 7.0
UNTOUCHED_PAGE = 2.5  # against handwriting, where the grid shows none


def weigh_fills(tile: Picture, fills: Floats, digits: Floats, is_clean: Floats) -> Floats:
    """The logits `fills` (size, size, 3), after comparing each digit with the sure prints of the same digit.

    `digits` (size, size) is each cell's likeliest digit, and `is_clean` says where nothing else is drawn in it.
    """
    fills = fills.copy()
    is_played = bool((fills.argmax(axis=-1) == HANDWRITTEN).any())
    if not is_played:
        fills[..., HANDWRITTEN] -= UNTOUCHED_PAGE
    printed = fills[..., PRINTED] - np.maximum(fills[..., EMPTY], fills[..., HANDWRITTEN])
    is_open = np.abs(printed) < SETTLED + BY_COMPARISON * is_played
    for place in map(tuple, np.argwhere(is_open & (fills.argmax(axis=-1) != EMPTY))):
        same = map(tuple, np.argwhere((printed > SURE) & (digits == digits[place]) & is_clean))
        models = [other for other in same if other != place]
        likeness = max((_likeness(tile, place, other) for other in models), default=STRANGERS)
        if likeness > TWINS:
            fills[place][PRINTED] += BY_COMPARISON
        elif likeness < STRANGERS and is_played and is_clean[place]:
            # Of two strangers, the less sure one is the handwriting.
            fills[place][PRINTED] -= BY_COMPARISON * any(printed[other] > printed[place] for other in models)
    return fills


def ink_in(tile: Picture, place: tuple[int, ...], slack: int = 0) -> Floats:
    """The depth of the ink in each colour, inside a cell's borders."""
    top, left = ((at + 1) * CELL_PIXELS + RIM - slack for at in place)
    side = CELL_PIXELS - 2 * RIM + 2 * slack
    return np.maximum(PAPER_LEVEL - tile[top : top + side, left : left + side].astype(np.float32), 0)


def _likeness(tile: Picture, one: tuple[int, ...], other: tuple[int, ...]) -> float:
    return float(cv2.matchTemplate(ink_in(tile, one, SLACK), ink_in(tile, other), cv2.TM_CCOEFF_NORMED).max())
