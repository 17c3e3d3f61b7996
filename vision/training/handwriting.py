"""A player's hand: digits from pen strokes of our own, from handwriting fonts and from MNIST."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from skimage.morphology import skeletonize

from puzzlelens_vision.arrays import Colour, Floats, Picture, Place
from puzzlelens_vision.recognition.channels import HANDWRITTEN
from training.fonts import Face, Foundry
from training.palette import BLACK, WHITE, Palette
from training.sheet import DrawnSheet, Truth, capsule, centre, mix, spread
from training.strokes import STROKES

INK_PIXELS = 64
PENS: tuple[Colour, ...] = (
    (25, 40, 160),
    (45, 55, 130),
    (70, 80, 200),
    (20, 20, 30),
    (50, 40, 55),
    (190, 30, 40),
    (20, 110, 60),
)


@dataclass(frozen=True)
class Writer:
    rng: random.Random
    foundry: Foundry
    source: Literal["strokes", "mnist"] | Face
    colour: Colour
    height: float  # cells
    nib: int  # pixels, of INK_PIXELS
    slant: float
    habits: tuple[int, ...]  # which form of each digit
    shake: float = 0.42  # steps of the strokes' lattice by which a point strays
    grain: float = 0  # the share of a pencil's line that the paper's tooth leaves bare

    @classmethod
    def random(cls, rng: random.Random, palette: Palette, foundry: Foundry) -> Writer:
        source: Literal["strokes", "mnist"] | Face = "strokes"
        if foundry.hands and rng.random() < 0.5:
            source = "mnist" if rng.random() < 0.7 else rng.choice(foundry.hands)
        is_pencil = rng.random() < 0.42 or palette.is_dark
        lead = mix(palette.paper, WHITE if palette.is_dark else BLACK, rng.uniform(0.3, 0.8))
        return cls(
            rng,
            foundry,
            source,
            colour=lead if is_pencil else rng.choices(PENS, [4, 4, 3, 6, 6, 1, 0.5])[0],
            height=rng.triangular(0.38, 0.88, 0.64),
            nib=rng.choice([2, 3, 3, 4, 4, 5, 5, 6, 7, 9]),
            slant=rng.gauss(0.07, 0.15),
            habits=tuple(rng.randrange(len(STROKES[digit])) for digit in range(10)),
            shake=rng.uniform(0.25, 0.55),
            grain=rng.uniform(0, 0.55) * is_pencil,
        )

    def ink(self, digit: int) -> Picture:
        """One attempt at the digit, cut to its ink."""
        rng = self.rng
        if isinstance(self.source, Face):
            ink = self.source.ink(str(digit))
        elif self.source == "mnist" and self.foundry.written_digits is not None:
            samples = self.foundry.written_digits[digit]
            ink = self._in_own_pen(samples[rng.randrange(len(samples))], digit)
        else:
            ink = self._stroked(digit)
        return _trimmed(self._distorted(cv2.copyMakeBorder(_trimmed(ink), 26, 26, 38, 38, cv2.BORDER_CONSTANT)))

    def _in_own_pen(self, sample: Picture, digit: int) -> Picture:
        """An MNIST digit, whose strokes are fatter than a ballpoint's and whose writers seldom cross a 7."""
        rng = self.rng
        body = (cv2.resize(sample, (90, 90), interpolation=cv2.INTER_CUBIC) > rng.uniform(70, 150)).astype(np.uint8)
        ink: Picture = 255 * body
        if self.nib < 7:
            nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self.nib + 1, self.nib + 1))
            filled_loops = cv2.erode(body, np.ones((13, 13), np.uint8))
            ink = cv2.blur(255 * cv2.dilate(skeletonize(body) | filled_loops, nib), (2, 2))
        if digit == 7 and self.habits[7] % 2 and (stem := np.flatnonzero(ink[52])).size:
            reach, rise = rng.randint(9, 20), rng.randint(-2, 5)
            cv2.line(ink, (stem[-1] - reach, 52 + rise), (stem[-1] + reach, 52 - rise), 255, self.nib, cv2.LINE_AA)
        return ink

    def _stroked(self, digit: int) -> Picture:
        rng = self.rng
        ink = np.zeros((INK_PIXELS + 24, INK_PIXELS + 24), np.uint8)
        scale = np.array([rng.uniform(0.45, 0.85), 1]) * INK_PIXELS / 9
        form = STROKES[digit][self.habits[digit]] if rng.random() < 0.8 else rng.choice(STROKES[digit])
        shaken: dict[str, tuple[float, float]] = {}
        for _ in range(rng.choice([1] * 9 + [2, 2, 4])):  # now and then, gone over again
            for stroke in form.split(","):
                for point in stroke.split():
                    shaken.setdefault(
                        point, (rng.gauss(int(point[0]), self.shake), rng.gauss(int(point[1]), self.shake))
                    )
                points = np.array([[rng.gauss(at, 0.17) for at in shaken[point]] for point in stroke.split()])
                cv2.polylines(
                    ink, [np.rint(_spline(points) * scale + 12).astype(np.int32)], False, 255, self.nib, cv2.LINE_AA
                )
        return ink

    def _distorted(self, ink: Picture) -> Picture:
        """Turned a little, slanted, and bent by a smooth field."""
        rng, (height, width) = self.rng, ink.shape
        turn, slant, bend = rng.gauss(0, 0.09), self.slant + rng.gauss(0, 0.06), 0.035 * self.shake * height
        knots = [
            [
                (rng.gauss(x + (slant + turn) * (y - height / 2), bend), rng.gauss(y - turn * (x - width / 2), bend))
                for x in np.arange(1, 8, 2) * width / 8
            ]
            for y in np.arange(1, 8, 2) * height / 8
        ]
        source = cv2.resize(np.array(knots, np.float32), (width, height))
        return cv2.remap(ink, source[height // 8 : -height // 8, width // 8 : -width // 8], None, cv2.INTER_LINEAR)

    def pressed(self, digit: int) -> Picture:
        """An attempt at the digit, with uneven pressure and the grain of a pencil."""
        rng, ink = self.rng, self.ink(digit)
        pressure = np.array([[min(rng.uniform(150, 300), 255) for _ in range(3)] for _ in range(3)], np.uint8)
        cover = cv2.resize(pressure, ink.shape[::-1])
        if self.grain:
            tooth = np.frombuffer(rng.randbytes(24 * 24), np.uint8).reshape(24, 24)
            cover = cv2.addWeighted(cover, 1, cv2.resize(tooth, ink.shape[::-1]), -self.grain, 60 * self.grain)
        return cv2.multiply(ink, cover, scale=1 / 255)

    def put(self, sheet: DrawnSheet, ink: Picture, at: tuple[float, float], height: float) -> None:
        width = min(height * ink.shape[1] / len(ink) * self.rng.uniform(0.85, 1.15), 1.1 * height)
        sheet.stamp(ink, at[0] - width / 2, at[1] - height / 2, width, height, self.colour)

    def _spot(self, place: Place, below_mark: bool) -> tuple[tuple[float, float], float]:
        """Where in a cell a digit goes, and its height."""
        rng, (u, v) = self.rng, centre(place)
        at = u + rng.gauss(0.04 * below_mark, 0.06), v + rng.gauss(0.1 * below_mark, 0.05)
        return at, self.height * rng.uniform(0.85, 1.12) * (0.8 if below_mark else 1)

    def enter(self, sheet: DrawnSheet, truth: Truth, digit: int, place: Place, below_mark: bool = False) -> None:
        self.put(sheet, self.pressed(digit), *self._spot(place, below_mark))
        truth.write(place, HANDWRITTEN, digit)

    def rub_out(self, sheet: DrawnSheet, place: Place, below_mark: bool = False) -> None:
        """The ghost of a digit, or of a few notes, and the smudge that the rubber leaves."""
        rng, (at, height) = self.rng, self._spot(place, below_mark)
        for _ in range(count := rng.choice([1, 1, 2, 3])):
            ink = cv2.copyMakeBorder(self.ink(rng.randint(1, 9)), 8, 8, 8, 8, cv2.BORDER_CONSTANT)
            smudge = cv2.blur(ink, (17, 17))
            ghost = cv2.addWeighted(cv2.blur(ink, (3, 3)), rng.uniform(0.05, 0.22), smudge, rng.uniform(0, 0.3), 0)
            if count > 1:
                at, height = (place[1] + rng.uniform(0.2, 0.8), place[0] + rng.uniform(0.2, 0.8)), 0.27
            self.put(sheet, ghost, at, 1.2 * height)

    def overwrite(self, sheet: DrawnSheet, truth: Truth, digit: int, place: Place, below_mark: bool = False) -> None:
        """A digit pressed hard over a wrong one."""
        at, height = self._spot(place, below_mark)
        self.put(sheet, cv2.convertScaleAbs(self.ink(self.rng.randint(1, 9)), alpha=0.5), at, height * 0.9)
        self.put(sheet, cv2.dilate(self.ink(digit), np.ones((4, 4), np.uint8)), at, height * 1.05)
        truth.write(place, HANDWRITTEN, digit)

    def scribble(self, sheet: DrawnSheet, at: tuple[float, float], height: float) -> None:
        """A digit that is struck out with a zigzag."""
        rng = self.rng
        self.put(sheet, self.pressed(rng.randint(1, 9)), at, height)
        turns = rng.randint(5, 11)
        zigzag = [(rng.gauss(0.4 * (-1) ** turn, 0.1), rng.gauss(turn / turns - 0.45, 0.12)) for turn in range(turns)]
        sheet.line(at + height * np.array(zigzag)[:, :: rng.choice([1, -1])], self.nib * 0.007, self.colour)

    def trace(self, sheet: DrawnSheet, digit: int, at: tuple[float, float], height: float) -> None:
        """A printed digit, gone over with the pen."""
        self.put(sheet, self.pressed(digit), (self.rng.gauss(at[0], 0.015), self.rng.gauss(at[1], 0.015)), height)

    def note_candidates(self, sheet: DrawnSheet, place: Place, below_mark: bool = False) -> None:
        """Pencil marks: small digits in a row, which mean nothing to a reader."""
        rng = self.rng
        count, height = rng.randint(1, 4), rng.uniform(0.14, 0.26)
        v = place[0] + rng.choice([0.58, 0.8] if below_mark else [0.2, 0.2, 0.5, 0.8])
        u = place[1] + 0.16 + rng.random() * max(0, 0.68 - (count - 1) * 0.2)
        for step in range(count):
            self.put(sheet, self.pressed(rng.randint(1, 9)), (u + 0.2 * step, v + rng.gauss(0, 0.02)), height)

    def doodle(self, sheet: DrawnSheet) -> None:
        """A stray stroke, or a ring around nothing much."""
        rng = self.rng
        start = np.array([rng.uniform(-0.5, sheet.size + 0.5) for _ in range(2)])
        if rng.random() < 0.25:
            points = capsule(start, start, spread(rng, 0.1, 0.6))[::4]
            points = points + [(rng.gauss(0, 0.06), rng.gauss(0, 0.06)) for _ in points]
        else:
            heading, stride = rng.uniform(0, math.tau), spread(rng, 0.08, 0.6)
            turns = heading + np.cumsum([rng.gauss(0, 0.9) for _ in range(rng.randint(2, 5))])
            points = start + np.cumsum(stride * np.stack([np.cos(turns), np.sin(turns)], axis=1), axis=0)
        sheet.line(_spline(points), self.nib * 0.006, mix(sheet.paper, self.colour, rng.uniform(0.4, 1)))


def _trimmed(ink: Picture) -> Picture:
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + max(height, 1), left : left + max(width, 1)]


def _spline(points: Floats) -> Floats:
    """A Catmull-Rom curve through the points."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[start : len(padded) - 3 + start, None] for start in range(4))
    t = np.linspace(0, 1, 6)[:, None]
    curve = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.asarray(curve.reshape(-1, 2))
