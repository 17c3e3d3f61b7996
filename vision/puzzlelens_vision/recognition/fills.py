"""Whether a doubtful mark is a large digit at all, judged against the grid's clear print.

The networks see a few cells at a time. Each function here takes the log probabilities (size, size, 3) of the fills
and returns new ones, which are not normalised.
"""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture, Place
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.closeups import CloseUps
from puzzlelens_vision.recognition.crops import CELL_PIXELS, PAPER_LEVEL
from puzzlelens_vision.recognition.heights import digit_height

RIM = 4  # pixels of a tile's cell that may hold its borders
SLACK = 3  # pixels by which a mesh may be off
# Correlations. Two prints of a digit score about 0.98, and a handwritten one against print about 0.6.
TWINS, STRANGERS = 0.92, 0.8
SAME_HEIGHT = 0.12  # the share by which a digit's height may differ from the others'
PALE = 0.75  # of the depth of the palest clear digit

MIN_MODELS = 3  # printed digits that show a grid's usual height
NOTE_SHARE = 0.8  # of that height, at most
NOTE_HEIGHT = 0.3  # cells, at most
CENTRAL = 0.12  # cells from the middle

# Log odds.
SURE = 3.0
SETTLED = 7.0  # nothing is gained by being surer
BY_COMPARISON = 8.0
TOO_PALE = 4.0  # no more, so that a faded given which is half seen stays a doubt


def by_depth(fills: Floats, tile: Picture, is_on_a_line: Floats) -> Floats:
    """The bend or the head of an arrow is somewhat like a digit. But a given on a line is as dark as the others."""
    printed = fills[..., PRINTED] - fills[..., EMPTY]
    is_open = (printed > -SETTLED) & (printed < 0) & is_on_a_line
    models = np.argwhere((fills.argmax(axis=-1) == PRINTED) & (printed > SURE))
    if not is_open.any() or not len(models):
        return fills

    def depth(place: Place) -> float:
        return float(_ink_in(tile, place).mean(axis=2).max())

    palest, fills = min(map(depth, map(tuple, models))), fills.copy()
    for place in map(tuple, np.argwhere(is_open)):
        fills[place][PRINTED] -= TOO_PALE * (depth(place) < PALE * palest)
    return fills


def by_height(fills: Floats, close_ups: CloseUps, crops: Picture, is_clean: Floats) -> Floats:
    """A lone note in the middle of a cell is like a small given, but is smaller than this grid's givens."""
    noted = np.logaddexp.reduce(close_ups.spots.reshape(*fills.shape[:2], 9, -1), axis=-1) > 0
    is_printed = fills.argmax(axis=-1) == PRINTED
    if is_printed.sum() < MIN_MODELS or not noted.any():
        return fills

    def height_at(row: int, column: int) -> float:
        return digit_height(crops[row * fills.shape[1] + column])

    usual = np.median([height_at(*place) for place in np.argwhere(is_printed)[: 3 * MIN_MODELS]])
    is_open = (np.abs(fills[..., PRINTED] - fills[..., EMPTY]) < SETTLED) | (noted.sum(axis=-1) == 1)
    is_open &= fills.argmax(axis=-1) != HANDWRITTEN
    fills = fills.copy()
    for row, column in np.argwhere(is_open):
        (odds, places), height = close_ups.notes(row, column, below_mark=False), height_at(row, column)
        has_note = odds.max() > -SURE
        is_central = is_printed[row, column] or (has_note and np.abs(places[odds.argmax()] - 0.5).max() < CENTRAL)
        if is_central and is_clean[row, column] and abs(height / usual - 1) < SAME_HEIGHT:
            fills[row, column, PRINTED] += BY_COMPARISON * (1 + (usual < NOTE_HEIGHT))
        elif has_note and height < min(NOTE_SHARE * usual, NOTE_HEIGHT):
            fills[row, column, EMPTY] += BY_COMPARISON
    return fills


def by_twins(fills: Floats, tile: Picture, digits: Floats, is_clean: Floats) -> Floats:
    """Print repeats itself, and neither a smudge nor a hand does. `digits` has each cell's likeliest digit."""
    printed = fills[..., PRINTED] - np.maximum(fills[..., EMPTY], fills[..., HANDWRITTEN])
    is_model, fills = (printed > SURE) & is_clean, fills.copy()
    is_being_filled = np.count_nonzero(fills.argmax(axis=-1) == HANDWRITTEN) >= len(fills)

    def likeness(place: Place, models: Floats) -> float:
        ink, others = _ink_in(tile, place, SLACK), {*map(tuple, np.argwhere(models))} - {place}
        matches = (cv2.matchTemplate(ink, _ink_in(tile, model), cv2.TM_CCOEFF_NORMED).max() for model in others)
        return float(max(matches, default=0))

    is_scrawl = is_being_filled & (fills[..., HANDWRITTEN] > fills[..., PRINTED])  # which may pass for notes
    for place in map(tuple, np.argwhere((np.abs(printed) < SETTLED) & (is_scrawl | (fills.argmax(axis=-1) != EMPTY)))):
        copies = is_model & (digits == digits[place])
        if likeness(place, copies) > TWINS:
            fills[place][PRINTED] += BY_COMPARISON
        elif is_being_filled and abs(printed[place]) < SURE and is_clean[place] and copies.sum() > 1:
            fills[place][PRINTED] -= BY_COMPARISON * (likeness(place, is_model) < STRANGERS)
    return fills


def _ink_in(tile: Picture, place: Place, slack: int = 0) -> Floats:
    """The depth of the ink in each colour, inside a cell's borders."""
    top, left = ((at + 1) * CELL_PIXELS + RIM - slack for at in place)
    side = CELL_PIXELS - 2 * RIM + 2 * slack
    return np.maximum(PAPER_LEVEL - tile[top : top + side, left : left + side].astype(np.float32), 0)
