"""A piece of paper to draw on, measured in cells, and the record of what was drawn in each cell."""

from __future__ import annotations

import colorsys
import math
import random
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

from puzzlelens_vision.arrays import Colour, Floats, Picture, Place
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import CHANNELS, DIRECTIONS, FIRST_FLAG, SIDES, SPANS
from training.fonts import BASELINE, Face

SUBPIXEL_BITS = 4
UNKNOWN = 255  # a label that teaches nothing


class DrawnSheet:
    """RGB paper around a grid of `size` cells. Points are (u, v) from the grid's top left; widths are in cells."""

    def __init__(self, size: int, paper: Colour, cell_pixels: int = 96, margin: float = 1.25) -> None:
        self.size, self.paper, self.cell_pixels, self.margin = size, paper, cell_pixels, margin
        self._origin = round(margin * cell_pixels)
        side = size * cell_pixels + 2 * self._origin
        self.pixels = np.empty((side, side, 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), (side, side), paper, cv2.FILLED)
        self._ground = self.pixels
        self.tints = np.full((size, size, 3), paper, np.int16)  # each cell's ground

    @property
    def mesh(self) -> Mesh:
        low, high = self._origin, self._origin + self.size * self.cell_pixels
        return Mesh.from_corners([(low, low), (high, low), (high, high), (low, high)], self.size)

    def rectangle(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        """A filled rectangle, at least a pixel each way."""
        x, y = (round(at * self.cell_pixels + 0.5) + self._origin for at in (left, top))
        width, height = (max(1, round(span * self.cell_pixels)) for span in (right - left, bottom - top))
        cv2.rectangle(self.pixels, (x, y), (x + width - 1, y + height - 1), colour, cv2.FILLED)

    def tint(self, place: Place, colour: Colour, outline: ArrayLike | None = None) -> None:
        """Give a cell a ground of its own: all of it, or a tile with this `outline`."""
        row, column = place
        if outline is None:
            self.rectangle(column, row, column + 1, row + 1, colour)
        else:
            self.polygon(outline, colour)
        self.tints[place] = colour

    def keep_ground(self) -> None:
        """Remember the sheet as it is, for `clear`."""
        self._ground = self.pixels.copy()

    def clear(self, left: float, top: float, right: float, bottom: float) -> None:
        """Take out of a rectangle all that was drawn since `keep_ground`."""
        x0, y0, x1, y1 = (
            max(0, round(at * self.cell_pixels + 0.5) + self._origin) for at in (left, top, right, bottom)
        )
        self.pixels[y0:y1, x0:x1] = self._ground[y0:y1, x0:x1]

    def line(self, points: ArrayLike, width: float, colour: Colour, closed: bool = False) -> None:
        thickness = max(1, round(width * self.cell_pixels))
        cv2.polylines(self.pixels, [self._fixed(points)], closed, colour, thickness, cv2.LINE_AA, SUBPIXEL_BITS)

    def dashes(
        self, points: ArrayLike, width: float, colour: Colour, dash: float, gap: float, phase: float = 0
    ) -> None:
        pieces = []
        for start, end in pairwise(np.asarray(points, float)):
            length = math.dist(start, end) or 1
            begins = np.arange(-phase * (dash + gap), length, dash + gap)
            along = np.stack([begins, begins + dash], axis=1)[begins + dash >= 0].clip(0, length) / length
            pieces += list(self._fixed(start + along[..., None] * (end - start)))
        thickness = max(1, round(width * self.cell_pixels))
        cv2.polylines(self.pixels, pieces, False, colour, thickness, cv2.LINE_8, SUBPIXEL_BITS)

    def polygon(self, points: ArrayLike, colour: Colour, opacity: float = 1) -> None:
        fixed = self._fixed(points)
        if opacity == 1:
            cv2.fillPoly(self.pixels, [fixed], colour, cv2.LINE_AA, SUBPIXEL_BITS)
            return
        left, top, width, height = cv2.boundingRect(fixed >> SUBPIXEL_BITS)
        ink = np.zeros((height + 1, width + 1), np.uint8)
        cv2.fillPoly(ink, [(fixed >> SUBPIXEL_BITS) - (left, top)], round(255 * opacity))
        self._blend(ink, left, top, colour)

    def stamp(self, ink: Picture, left: float, top: float, width: float, height: float, colour: Colour) -> None:
        """Ink (255 where it covers) stretched over a rectangle."""
        shape = [max(1, round(span * self.cell_pixels)) for span in (width, height)]
        while ink.shape[0] >= 2 * shape[1] and ink.shape[1] >= 2:
            ink = cv2.pyrDown(ink)
        x, y = (round(at * self.cell_pixels) + self._origin for at in (left, top))
        self._blend(cv2.resize(ink, shape), x, y, colour)

    def text(
        self,
        ink: Picture,
        face: Face,
        at: tuple[float, float],
        height: float,
        colour: Colour,
        align: float = 0.5,
        stretch: float = 1,
    ) -> None:
        """A line from `face.ink`, with digits `height` tall. `at` is halfway up them, and `align` of the way along."""
        scale = height / face.digit_height
        width = ink.shape[1] * scale * stretch
        self.stamp(ink, at[0] - align * width, at[1] + height / 2 - BASELINE * scale, width, len(ink) * scale, colour)

    def _blend(self, ink: Picture, x: int, y: int, colour: Colour) -> None:
        under = self.pixels[max(y, 0) : max(y + ink.shape[0], 0), max(x, 0) : max(x + ink.shape[1], 0)]
        ink = ink[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]]
        if under.size:
            cover = cv2.cvtColor(ink, cv2.COLOR_GRAY2RGB)
            kept = cv2.multiply(under, cv2.bitwise_not(cover), scale=1 / 255)
            under[:] = cv2.add(kept, cv2.transform(ink, np.array(colour)[:, None] / 255))

    def _fixed(self, points: ArrayLike) -> Picture:
        pixels = np.asarray(points, float) * self.cell_pixels + self._origin
        return np.asarray(np.rint(pixels * (1 << SUBPIXEL_BITS)), np.int32)


class Truth:
    """What the cell network should say of each cell of a grid and of the ring of cells around it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.fill = np.zeros((size + 2, size + 2), np.uint8)
        self.digit = np.full_like(self.fill, UNKNOWN)  # less one, as a class
        self.flags = np.zeros((size + 2, size + 2, CHANNELS - FIRST_FLAG), np.uint8)
        self.marks: dict[Place, str] = {}
        self.notes: dict[Place, set[int]] = {}  # a player's candidates
        self.signs: dict[tuple[Place, Place], str] = {}

    def write(self, place: Place, fill: int, digit: int) -> None:
        self.fill[place[0] + 1, place[1] + 1] = fill
        self.digit[place[0] + 1, place[1] + 1] = digit - 1

    def flag(self, name: str, place: Place, toward: Place | None = None, value: int = 1) -> None:
        channel = SPANS[name].start - FIRST_FLAG
        if toward is not None:
            steps = SIDES if SPANS[name].stop - SPANS[name].start == len(SIDES) else DIRECTIONS
            channel += steps.index((toward[0] - place[0], toward[1] - place[1]))
        self.flags[place[0] + 1, place[1] + 1, channel] = value

    def join(self, name: str, one: Place, other: Place, value: int = 1) -> None:
        """A flag that two neighbours share."""
        self.flag(name, one, other, value)
        self.flag(name, other, one, value)

    def hide(self, place: Place, is_surely: bool) -> None:
        """Something covers the cell, or a little of it, so what is printed there teaches nothing."""
        at = place[0] + 1, place[1] + 1
        if is_surely:
            self.fill[at] = self.digit[at] = UNKNOWN
            self.flags[at][self.flags[at] == 1] = UNKNOWN
            self.flag("inside", place)
        self.flag("hidden", place, value=1 if is_surely else UNKNOWN)


def centre(place: Place) -> tuple[float, float]:
    return place[1] + 0.5, place[0] + 0.5


def capsule(first: Sequence[float] | Floats, last: Sequence[float] | Floats, radius: float) -> Picture:
    """The outline of everything within `radius` of a segment: a circle, or a pill."""
    heading = math.atan2(last[1] - first[1], last[0] - first[0])
    angles = heading + np.linspace(-math.pi / 2, math.pi / 2, 13)
    half = radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return np.concatenate([last + half, first - half])


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`share` of the way from one colour to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def luma(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def hue(rng: random.Random, brightness: float, saturation: float = 0.85, at: float | None = None) -> Colour:
    """A colour of any hue, or of the one `at` that share of the way round from red."""
    parts = colorsys.hsv_to_rgb(rng.random() if at is None else at % 1, saturation, brightness)
    red, green, blue = (round(255 * part) for part in parts)
    return red, green, blue


def spread(rng: random.Random, low: float, high: float) -> float:
    """A number between the two, as likely to be doubled as halved."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))
