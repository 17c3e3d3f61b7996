"""What comes between a grid and the camera: fingers, pens, other things, glare and stains."""

from __future__ import annotations

import math
import random

import cv2
import numpy as np

from puzzlelens_vision.arrays import Colour, Floats
from puzzlelens_vision.recognition.channels import PRINTED
from training.sheet import UNKNOWN, DrawnSheet, Truth, capsule, hue, mix, spread

FIELD_PIXELS = 16  # a cell's side in the smooth fields that shape an object
HIDDEN_SHARE = 0.3  # of a cell, from which it is hidden
CLEAR_SHARE = 0.1  # up to which it is not


def obstruct(sheet: DrawnSheet, truth: Truth, rng: random.Random) -> None:
    """Lay a few things on the grid, and label the cells that they hide."""
    cover: Floats = np.zeros(1)
    things = rng.choices([_finger, _pen, _flat_thing, _blot, _glare], [22, 20, 20, 8, 30], k=rng.randint(1, 3))
    for thing in sorted(things, key=lambda thing: thing is _glare):
        at = np.array([rng.randrange(sheet.size) + rng.gauss(0.5, 0.2) for _ in range(2)])
        cover = np.maximum(cover, thing(sheet, *_axes(sheet, at, rng.uniform(0, math.tau)), rng))
    _label(sheet, truth, cover)


def cover_clues(sheet: DrawnSheet, truth: Truth, rng: random.Random) -> None:
    """The least that will hide a clue: a spot of glare, a pen's end or a small thing, on the middle of a cell."""
    has_glare = rng.random() < 0.55
    if has_glare:
        cv2.convertScaleAbs(sheet.pixels, sheet.pixels, rng.uniform(0.4, 0.92))
    for _ in range(rng.randint(1, 3)):
        row, column = rng.randrange(sheet.size), rng.randrange(sheet.size)
        at = np.array([rng.gauss(column + 0.5, 0.05), rng.gauss(row + 0.5, 0.05)])
        outward = math.atan2(row + 0.5 - sheet.size / 2, column + 0.5 - sheet.size / 2)
        along, across = _axes(sheet, at, rng.gauss(outward, 0.6))
        if has_glare and rng.random() < 0.8:
            distance = np.hypot(along / rng.choice([1, rng.uniform(1, 1.6)]), across) / rng.uniform(0.36, 0.7)
            glow = np.minimum(rng.uniform(1.3, 2.4) * np.exp(-(distance**2)), 1)
            _paint(sheet, glow, (255, 255, 255))
            cover = _within(-glow, -0.85, 0.2)
        elif rng.random() < 0.75:
            distance = np.hypot(np.minimum(along, 0), across)
            cover = _rounded_thing(sheet, distance, rng.uniform(0.2, 0.4), _any_colour(rng), rng)
        else:
            cover = _blot(sheet, 1.4 * along, 1.4 * across, rng)
        _label(sheet, truth, cover)
        truth.hide((row, column), is_surely=True)


def _axes(sheet: DrawnSheet, at: Floats, turn: float) -> tuple[Floats, Floats]:
    """How far each point of a field lies from `at`, along a direction and across it."""
    steps = (np.arange(round(len(sheet.pixels) * FIELD_PIXELS / sheet.cell_pixels)) + 0.5) / FIELD_PIXELS - sheet.margin
    plane = np.stack(np.meshgrid(steps, steps), axis=-1) - at
    turned = plane @ [[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]]
    return turned[..., 0], turned[..., 1]


def _label(sheet: DrawnSheet, truth: Truth, cover: Floats) -> None:
    first, last = (round(at * FIELD_PIXELS) for at in (sheet.margin, sheet.margin + sheet.size))
    shares = cv2.resize(cover[first:last, first:last], (sheet.size,) * 2, interpolation=cv2.INTER_AREA)
    for row, column in np.argwhere(shares > CLEAR_SHARE).tolist():
        truth.hide((row, column), is_surely=shares[row, column] > HIDDEN_SHARE)


def _finger(sheet: DrawnSheet, along: Floats, across: Floats, rng: random.Random) -> Floats:
    radius = spread(rng, 0.4, 1.4)
    skin = mix(mix((250, 205, 180), (95, 60, 40), rng.random() ** 2), hue(rng, 0.8), rng.uniform(0, 0.15))
    cover = _rounded_thing(sheet, np.hypot(np.minimum(along, 0), across), radius, skin, rng)
    if rng.random() < 0.5:
        nail = np.hypot(np.maximum(abs(along - 0.1 * radius) - 0.25 * radius, 0), across)
        _paint(sheet, 0.6 * _within(nail, 0.6 * radius, 0.05), rng.choice([(240, 200, 195), hue(rng, 0.8)]))
    return cover


def _pen(sheet: DrawnSheet, along: Floats, across: Floats, rng: random.Random) -> Floats:
    radius, point = spread(rng, 0.17, 0.55), rng.choice([0, rng.uniform(0.15, 0.4)])
    distance = abs(across) + point * np.maximum(-along, 0) if point else np.hypot(np.minimum(along, 0), across)
    cover = _rounded_thing(sheet, distance, radius, _any_colour(rng), rng)
    if rng.random() < 0.5:
        _paint(sheet, cover * (abs(along - rng.uniform(-1, 3)) < rng.uniform(0.2, 1.2)), _any_colour(rng))
    if rng.random() < 0.5:
        _paint(sheet, 0.6 * cover * _within(abs(across - 0.3 * radius), 0.08 * radius, 0.06), (255, 255, 255))
    return cover


def _flat_thing(sheet: DrawnSheet, along: Floats, across: Floats, rng: random.Random) -> Floats:
    """An eraser, a scrap of paper or a coin."""
    half, longer = spread(rng, 0.4, 1.3), rng.uniform(0, 1.2)
    is_coin = rng.random() < 0.3
    distance = np.hypot(along, across) if is_coin else np.maximum(abs(along) - longer, abs(across))
    colour = mix(sheet.paper, _any_colour(rng), rng.choice([1, 1, rng.uniform(0, 0.3)]))
    cover = _rounded_thing(sheet, distance, half, colour, rng, flatness=rng.choice([4, 30]))
    if rng.random() < 0.4:
        pattern = np.sin((distance if is_coin else along) * spread(rng, 2, 14)) > rng.uniform(0, 0.9)
        _paint(sheet, cover * pattern * rng.uniform(0.15, 0.8), _any_colour(rng))
    return cover


def _blot(sheet: DrawnSheet, along: Floats, across: Floats, rng: random.Random) -> Floats:
    """Spilt ink, correction fluid, or a hole."""
    angle = np.arctan2(across, along)
    ragged = 1 + sum(rng.uniform(0, 0.3) / lobes * np.sin(lobes * angle + rng.uniform(0, 6)) for lobes in (2, 3, 5, 9))
    cover = _within(np.hypot(along, across) * ragged, spread(rng, 0.33, 0.9), 0.04)
    _paint(sheet, cover, hue(rng, rng.uniform(0.05, 0.6), rng.random()))
    return cover


def _glare(sheet: DrawnSheet, along: Floats, across: Floats, rng: random.Random) -> Floats:
    cv2.convertScaleAbs(sheet.pixels, sheet.pixels, rng.choice([1, rng.uniform(0.7, 1), rng.uniform(0.55, 0.9)]))
    distance = np.hypot(along / rng.choice([1, 1, spread(rng, 1, 4)]), across) / spread(rng, 0.42, 1.1)
    glow = np.minimum(rng.uniform(1.15, 2.5) * np.exp(-(distance**2)), 1)
    _paint(sheet, glow, (255, 255, 255))
    return _within(-glow, -0.85, 0.2)


def _rounded_thing(
    sheet: DrawnSheet, distance: Floats, radius: float, colour: Colour, rng: random.Random, flatness: float = 2
) -> Floats:
    """Everything within `radius`, darker toward its rim, with a shadow."""
    shadow = np.roll(
        _within(distance, radius, spread(rng, 0.08, 0.6)), (rng.randint(-3, 3), rng.randint(-3, 3)), (0, 1)
    )
    _paint(sheet, rng.uniform(0.05, 0.45) * shadow, (0, 0, 0))
    cover = _within(distance, radius, spread(rng, 0.03, 0.15))
    _paint(sheet, cover, colour)
    _paint(sheet, rng.uniform(0.05, 0.5) * cover * np.minimum(distance / radius, 1) ** flatness, (0, 0, 0))
    return cover


def stain(sheet: DrawnSheet, truth: Truth, rng: random.Random) -> None:
    """Harm through which the print still shows: worn digits, and the ring and drops of a drink."""
    printed = np.argwhere(truth.fill[1:-1, 1:-1] == PRINTED).tolist()
    for row, column in rng.sample(printed, min(len(printed), rng.randint(0, 4))):
        at, left = (column + 0.5, row + 0.5), rng.uniform(0.18, 0.6)
        sheet.polygon(capsule(at, at, 0.42), sheet.paper, 1 - left)
        if left < 0.22:
            truth.fill[row + 1, column + 1] = UNKNOWN
    if rng.random() < 0.4:
        drink, tinted = (
            mix((150, 95, 45), hue(rng, 0.7), rng.uniform(0, 0.4)),
            DrawnSheet(sheet.size, (255, 255, 255), 24, sheet.margin),
        )
        for is_ring in True, False, False:
            at = rng.uniform(0, sheet.size), rng.uniform(0, sheet.size)
            colour = mix((255, 255, 255), drink, rng.uniform(0.15, 0.6))
            if is_ring:
                angles = np.linspace(0, math.tau, 60)[:, None]
                ring = at + rng.uniform(1.5, 4) * np.hstack([np.cos(angles), np.sin(angles)])
                tinted.line(ring, rng.uniform(0.06, 0.25), colour)
            else:
                tinted.polygon(capsule(at, at, rng.choice([rng.uniform(0.05, 0.2), rng.uniform(0.55, 1.1)])), colour)
        cv2.multiply(sheet.pixels, cv2.resize(tinted.pixels, sheet.pixels.shape[1::-1]), sheet.pixels, 1 / 255)


def _within(distance: Floats, radius: float, edge: float) -> Floats:
    return np.asarray(np.clip((radius - distance) / edge + 0.5, 0, 1))


def _paint(sheet: DrawnSheet, opacity: Floats, colour: Colour) -> None:
    ink = (255 * opacity).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(ink)
    if width:
        u, v, across, down = (pixels / FIELD_PIXELS for pixels in (left, top, width, height))
        sheet.stamp(
            ink[top : top + height, left : left + width], u - sheet.margin, v - sheet.margin, across, down, colour
        )


def _any_colour(rng: random.Random) -> Colour:
    return hue(rng, rng.uniform(0.1, 1), rng.choice([0, rng.random(), rng.uniform(0.6, 1)]))
