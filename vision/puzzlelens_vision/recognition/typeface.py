"""Print repeats itself and a hand does not. The network sees a few cells at a time; this compares the whole grid."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.appearance import Glyph, grounds_of, is_square_on
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.crops import CELL_PIXELS, PAPER_LEVEL
from puzzlelens_vision.recognition.networks import log_softmax

if TYPE_CHECKING:
    from puzzlelens_vision.recognition.evidence import Evidence

RIM = 4  # pixels of a tile's cell that may hold its borders
SLACK = 3  # pixels by which a mesh may be off

# Correlations. Two prints of a digit score about 0.98, and a handwritten one against print about 0.6.
TWINS = 0.92
STRANGERS = 0.85

# How far a digit's ink may be from that of the grid's other print.
OTHER_HEIGHT = 0.12  # as a share
OTHER_COLOUR = 0.25  # as a share of its depth, in any one colour

FEWEST_MODELS = 3  # printed digits that show a grid's usual height
NOTE_SHARE = 0.8  # of that height, at most
NOTE_HEIGHT = 0.3  # cells, at most
CENTRAL = 0.12  # cells from the middle

# Log odds.
SURE = 3.0
SETTLED = 7.0  # nothing is gained by being surer
BY_COMPARISON = 8.0
NO_TWIN = 3.0
TOO_PALE = 4.0  # no more, so that a faded given which is half seen stays a doubt
ODD_PRINT = 1.5  # against handwriting, beside what a close look at an odd digit says
ONLY_ONE = 2.5  # against handwriting, where the grid shows none, and likewise against print

Place = tuple[int, ...]


def weigh_fills(evidence: Evidence) -> Floats:
    """The log probabilities (size, size, 3) of each fill, after comparing each digit with the grid's other print."""
    fills, digits = evidence.large("fill"), evidence.large("digit")
    if evidence.is_played:
        fills = _by_size(evidence, fills)
    return log_softmax(_by_likeness(evidence, _by_depth(evidence, fills), digits.argmax(axis=-1)))


def _by_depth(evidence: Evidence, fills: Floats) -> Floats:
    """The bend or the head of an arrow is somewhat like a digit. But a given on a line is as dark as the others."""
    printed = fills[..., PRINTED] - fills[..., EMPTY]
    is_open = (printed > -SETTLED) & (printed < 0) & (evidence.inside("link").max(axis=-1) > SURE)
    models = np.argwhere((fills.argmax(axis=-1) == PRINTED) & (printed > SURE))
    if not is_open.any() or not len(models):
        return fills

    def depth(place: Place) -> float:
        return float(_ink_in(evidence.tile, place).mean(axis=2).max())

    palest, fills = min(map(depth, map(tuple, models))), fills.copy()
    for place in map(tuple, np.argwhere(is_open)):
        fills[place][PRINTED] -= TOO_PALE * (depth(place) < (1 - OTHER_COLOUR) * palest)
    return fills


def _by_size(evidence: Evidence, fills: Floats) -> Floats:
    """A lone note in the middle of a cell is like a small given, but is smaller than this grid's givens."""
    noted = np.logaddexp.reduce(evidence.close_ups.spots.reshape(*fills.shape[:2], 9, -1), axis=-1) > 0
    is_printed = fills.argmax(axis=-1) == PRINTED
    if is_printed.sum() < FEWEST_MODELS or not noted.any():
        return fills
    crops, fills = evidence.colour_crops, fills.copy()
    grounds = grounds_of(crops)

    def height(place: Place) -> float:
        index = place[0] * evidence.size + place[1]
        return Glyph.measure(crops[index], grounds[index]).height

    usual = np.median([height(place) for place in map(tuple, np.argwhere(is_printed)[: 3 * FEWEST_MODELS])])
    is_open = (np.abs(fills[..., PRINTED] - fills[..., EMPTY]) < SETTLED) | (noted.sum(axis=-1) == 1)
    is_open &= fills.argmax(axis=-1) != HANDWRITTEN
    for place in map(tuple, np.argwhere(is_open)):
        odds, places = evidence.close_ups.notes(place[0], place[1], below_mark=False)
        is_central = is_printed[place] or np.abs(places[odds.argmax()] - 0.5).max() < CENTRAL
        if is_central and evidence.is_clean[place] and abs(height(place) / usual - 1) < OTHER_HEIGHT:
            fills[place][PRINTED] += BY_COMPARISON * (1 + (usual < NOTE_HEIGHT))
        elif odds.max() > -SURE and height(place) < min(NOTE_SHARE * usual, NOTE_HEIGHT):
            fills[place][EMPTY] += BY_COMPARISON
    return fills


def _by_likeness(evidence: Evidence, fills: Floats, digits: Floats) -> Floats:
    """`digits` (size, size) is each cell's likeliest digit."""
    tile, is_clean = evidence.tile, evidence.is_clean
    fills = fills.copy()
    likeliest = fills.argmax(axis=-1)
    has_hand = bool((likeliest == HANDWRITTEN).any())
    printed = fills[..., PRINTED] - np.maximum(fills[..., EMPTY], fills[..., HANDWRITTEN])
    if not has_hand:
        fills[..., HANDWRITTEN] -= ONLY_ONE
    elif (likeliest == HANDWRITTEN).sum() >= FEWEST_MODELS and not (likeliest == PRINTED).any():
        fills[..., PRINTED] -= ONLY_ONE
    sure = [tuple(place) for place in np.argwhere((printed > SURE) & is_clean)]
    builds = cache(lambda: np.sort([_build(tile, place) for place in sure], axis=0))
    # On a screen, sure print in another colour is typed, and may be the givens as well as the entries.
    is_open = np.abs(printed) < SETTLED + BY_COMPARISON * (has_hand and not is_square_on(evidence.mesh))
    for place in map(tuple, np.argwhere(is_open & (likeliest != EMPTY))):
        models = [other for other in sure if other != place and digits[other] == digits[place]]
        likeness = _closest(tile, place, models)
        if likeness > TWINS:
            fills[place][PRINTED] += BY_COMPARISON
        elif len(sure) > 2 and is_clean[place]:
            is_odd = _is_odd(_build(tile, place), builds()[len(sure) // 2])
            # Of two strangers, the less sure one is the handwriting.
            is_stranger = likeness < STRANGERS and any(printed[other] > printed[place] for other in models)
            if has_hand:
                fills[place][PRINTED] -= max(
                    BY_COMPARISON * max(is_stranger + is_odd / 2, is_odd), NO_TWIN * bool(models)
                )
            elif is_odd and (is_stranger or not models):  # a first entry, or damaged print: a doubt, no more
                close = evidence.close_ups.large["fill"][place]
                doubt = fills[place][PRINTED] - max(SURE, close[PRINTED] - close[HANDWRITTEN] + ODD_PRINT)
                fills[place][HANDWRITTEN] = max(fills[place][HANDWRITTEN], doubt)
    return fills


def ink_spread(tile: Picture, places: Sequence[Place]) -> float:
    """How far the inks of some digits lie apart at most, as a share of their depth. It is rough, but quick."""
    inks = np.array([_ink_in(tile, place) for place in places]).reshape(len(places), -1, 3)
    cores = inks.sum(axis=2, keepdims=True) ** 4
    colours = (inks * cores).sum(axis=1) / (cores.sum(axis=1) + 1)
    depths = colours.mean(axis=1, keepdims=True) + 1
    return float(max(np.ptp(colours / depths, axis=0).max(), np.ptp(depths) / depths.max() / 2))


def has_the_lines_ink(tile: Picture, places: Sequence[Place]) -> bool:
    """Whether some digits have the hue of the grid's frame."""
    depths, span = PAPER_LEVEL - tile.astype(np.float32), np.s_[CELL_PIXELS:-CELL_PIXELS]
    across = np.r_[CELL_PIXELS - SLACK : CELL_PIXELS + SLACK, -CELL_PIXELS - SLACK : -CELL_PIXELS + SLACK]
    frame = np.concatenate([depths[across, span].reshape(-1, 3), depths[span, across].reshape(-1, 3)])
    lines = frame[frame.sum(axis=1) >= np.percentile(frame.sum(axis=1), 85)].mean(axis=0)
    digits = np.median([_build(tile, place)[1:] for place in places], axis=0)
    return bool(np.abs(lines / max(lines.max(), 1) - digits / max(digits.max(), 1)).max() < OTHER_COLOUR / 2)


def _is_odd(build: Floats, usual: Floats) -> bool:
    height, *colour = np.abs(build - usual)
    return bool(height > OTHER_HEIGHT * usual[0] or max(colour) > OTHER_COLOUR * usual[1:].max())


def _build(tile: Picture, place: Place) -> Floats:
    """What all the digits of a typeface share: their height, and the depth of their strokes in each colour."""
    ink = _ink_in(tile, place)
    depth = ink.mean(axis=2)
    rows = np.clip(depth.max(axis=1) / (depth.max() + 1) * 2 - 0.4, 0, 1)
    return np.array([rows.sum(), *ink[depth >= 0.75 * depth.max()].mean(axis=0)])


def _ink_in(tile: Picture, place: Place, slack: int = 0) -> Floats:
    """The depth of the ink in each colour, inside a cell's borders."""
    top, left = ((at + 1) * CELL_PIXELS + RIM - slack for at in place)
    side = CELL_PIXELS - 2 * RIM + 2 * slack
    return np.maximum(PAPER_LEVEL - tile[top : top + side, left : left + side].astype(np.float32), 0)


def _closest(tile: Picture, place: Place, models: Sequence[Place]) -> float:
    """A digit's correlation with the first model that is its twin, or else with the most like it."""
    ink, likenesses = _ink_in(tile, place, SLACK), []
    for model in models:
        likenesses.append(float(cv2.matchTemplate(ink, _ink_in(tile, model), cv2.TM_CCOEFF_NORMED).max()))
        if likenesses[-1] > TWINS:
            break
    return max(likenesses, default=STRANGERS)
