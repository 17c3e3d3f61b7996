"""Print repeats itself and a hand does not. The network sees a few cells at a time; this compares the whole grid."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.crops import CELL_PIXELS, PAPER_LEVEL

RIM = 4  # pixels of a tile's cell that may hold its borders
SLACK = 3  # pixels by which a mesh may be off

# Correlations. Two prints of a digit score about 0.98, and a handwritten one against print about 0.6.
TWINS = 0.92
STRANGERS = 0.85

# How far a digit's ink may be from that of the grid's other print.
OTHER_HEIGHT = 0.12  # as a share
OTHER_COLOUR = 0.25  # as a share of its depth, in any one colour

# Log odds.
SURE = 3.0
SETTLED = 7.0  # nothing is gained by being surer
BY_COMPARISON = 8.0
NO_TWIN = 3.0
UNTOUCHED_PAGE = 2.5  # against handwriting, where the grid shows none

Place = tuple[int, ...]


def weigh_fills(tile: Picture, fills: Floats, digits: Floats, is_clean: Floats) -> Floats:
    """The logits `fills` (size, size, 3), after comparing each digit with the grid's sure print.

    `digits` (size, size) is each cell's likeliest digit, and `is_clean` says where nothing else is drawn in it.
    """
    fills = fills.copy()
    likeliest = fills.argmax(axis=-1)
    is_played = bool((likeliest == HANDWRITTEN).any())
    printed = fills[..., PRINTED] - np.maximum(fills[..., EMPTY], fills[..., HANDWRITTEN])
    if not is_played:
        fills[..., HANDWRITTEN] -= UNTOUCHED_PAGE
    sure = [tuple(place) for place in np.argwhere((printed > SURE) & is_clean)]
    builds = cache(lambda: np.sort([_build(tile, place) for place in sure], axis=0))
    is_open = np.abs(printed) < SETTLED + BY_COMPARISON * is_played
    for place in map(tuple, np.argwhere(is_open & (likeliest != EMPTY))):
        models = [other for other in sure if other != place and digits[other] == digits[place]]
        likeness = max((_likeness(tile, place, other) for other in models), default=STRANGERS)
        if likeness > TWINS:
            fills[place][PRINTED] += BY_COMPARISON
        elif len(sure) > 2 and is_clean[place]:
            is_odd = _is_odd(_build(tile, place), builds()[len(sure) // 2])
            # Of two strangers, the less sure one is the handwriting.
            is_stranger = likeness < STRANGERS and any(printed[other] > printed[place] for other in models)
            if is_played:
                fills[place][PRINTED] -= max(
                    BY_COMPARISON * max(is_stranger + is_odd / 2, is_odd), NO_TWIN * bool(models)
                )
            elif is_odd and (is_stranger or not models):  # a first entry, or damaged print: a doubt, no more
                fills[place][HANDWRITTEN] = max(fills[place][HANDWRITTEN], fills[place][PRINTED] - SURE)
    return fills


def _is_odd(build: Floats, usual: Floats) -> bool:
    height, *colour = np.abs(build - usual)
    return bool(height > OTHER_HEIGHT * usual[0] or max(colour) > OTHER_COLOUR * usual[1:].max())


def _build(tile: Picture, place: Place) -> Floats:
    """What all the digits of a typeface share: their height, and the depth of their strokes in each colour."""
    ink = ink_in(tile, place)
    depth = ink.mean(axis=2)
    rows = np.clip(depth.max(axis=1) / (depth.max() + 1) * 2 - 0.4, 0, 1)
    return np.array([rows.sum(), *ink[depth >= 0.75 * depth.max()].mean(axis=0)])


def ink_in(tile: Picture, place: Place, slack: int = 0) -> Floats:
    """The depth of the ink in each colour, inside a cell's borders."""
    top, left = ((at + 1) * CELL_PIXELS + RIM - slack for at in place)
    side = CELL_PIXELS - 2 * RIM + 2 * slack
    return np.maximum(PAPER_LEVEL - tile[top : top + side, left : left + side].astype(np.float32), 0)


def _likeness(tile: Picture, one: Place, other: Place) -> float:
    return float(cv2.matchTemplate(ink_in(tile, one, SLACK), ink_in(tile, other), cv2.TM_CCOEFF_NORMED).max())
