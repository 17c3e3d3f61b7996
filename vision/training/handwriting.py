"""A player's hand: digits from pen strokes of our own, from handwriting fonts and from MNIST."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.channels import HANDWRITTEN
from training.fonts import Face, Foundry
from training.palette import Palette
from training.sheet import Colour, Place, Sheet, Truth, capsule, centre, mix, spread

# How people form each digit. A pair of figures is a point, x then y, on a 0-9 lattice; a comma starts a new stroke.
STROKES = {
    0: ["50 12 16 59 96 92 40"],
    1: ["50 55 49", "06 33 60, 60 65 69", "23 42 60, 60 55 59", "22 50, 50 59, 19 99", "09 35 50, 50 65 79"],
    2: ["12 40 81 74 19, 19 59 99", "12 50 82 57 19 07 37 69 98", "11 60 72 36 19 49 98"],
    3: ["11 50 81 63 34, 34 85 87 49 08", "10 80, 80 34, 34 85 87 49 08", "11 60 72 44 75 87 59 18"],
    4: ["30 13 06, 06 56 96, 73 66 69", "60 06, 06 96, 60 69", "10 13 25 55 84, 80 75 79", "40 14 16 95, 63 59"],
    5: ["90 20, 20 14, 14 54 86 68 39 08", "20 14 64 87 59 18, 20 90", "90 40 22 44 76 68 19"],
    6: ["70 32 16 39 78 86 55 17", "60 23 17 49 87 65 36 38", "81 50 13 17 49 88 75 25"],
    7: ["00 50 90, 90 64 39", "00 50 80, 80 65 49, 25 55 95", "02 00, 00 90, 90 54 49", "11 40 80, 80 75 69, 35 94"],
    8: ["81 40 12 54 87 59 17 44 81", "50 22 44 72 50, 44 17 49 87 44", "70 30 22 66 68 39 17 54 90"],
    9: ["81 40 12 34 73 81, 81 75 69", "81 40 12 34 83, 81 85 78 49 08", "72 50 11 14 54 81 85 68 19"],
}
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

    @classmethod
    def random(cls, rng: random.Random, palette: Palette, foundry: Foundry) -> Writer:
        source: Literal["strokes", "mnist"] | Face = "strokes"
        if foundry.hands and rng.random() < 0.5:
            source = "mnist" if rng.random() < 0.5 else rng.choice(foundry.hands)
        is_pencil = rng.random() < 0.25 or palette.is_dark
        return cls(
            rng,
            foundry,
            source,
            colour=palette.tone(rng.uniform(0.35, 0.8)) if is_pencil else rng.choices(PENS, [4, 4, 3, 6, 6, 1, 0.5])[0],
            height=rng.uniform(0.45, 0.8),
            nib=rng.randint(2, 8),
            slant=rng.gauss(0.05, 0.13),
            habits=tuple(rng.randrange(len(STROKES[digit])) for digit in range(10)),
        )

    def ink(self, digit: int) -> Picture:
        """One attempt at the digit, cut to its ink."""
        rng = self.rng
        if isinstance(self.source, Face):
            ink = self.source.ink(str(digit))
        elif self.source == "mnist" and self.foundry.written_digits is not None:
            samples = self.foundry.written_digits[digit]
            ink = cv2.resize(samples[rng.randrange(len(samples))], (90, 90), interpolation=cv2.INTER_CUBIC)
            floor = rng.uniform(60, 170)  # MNIST's strokes are fatter than a ballpoint's
            ink = cv2.addWeighted(ink, 4, ink, 0, -4 * floor)
        else:
            ink = self._stroked(digit)
        ink = np.pad(ink, 24)
        lean = cv2.getRotationMatrix2D((ink.shape[1] / 2, len(ink) / 2), rng.gauss(0, 5), 1)
        slant = self.slant + rng.gauss(0, 0.06)
        lean[0] += (0, -slant, slant * len(ink) / 2)
        ink = cv2.warpAffine(ink, lean, ink.shape[::-1])
        left, top, width, height = cv2.boundingRect(ink)
        return ink[top : top + max(height, 1), left : left + max(width, 1)]

    def _stroked(self, digit: int) -> Picture:
        rng = self.rng
        ink = np.zeros((INK_PIXELS + 24, INK_PIXELS + 24), np.uint8)
        scale = np.array([rng.uniform(0.45, 0.85), 1]) * INK_PIXELS / 9
        shaken: dict[str, Floats] = {}
        for _ in range(rng.choice([1] * 7 + [2, 4])):  # now and then, gone over again
            for stroke in STROKES[digit][self.habits[digit]].split(","):
                for point in stroke.split():
                    shaken.setdefault(point, np.array([int(figure) + rng.gauss(0, 0.42) for figure in point]))
                points = np.array(
                    [shaken[point] + (rng.gauss(0, 0.17), rng.gauss(0, 0.17)) for point in stroke.split()]
                )
                cv2.polylines(
                    ink, [np.rint(_spline(points) * scale + 12).astype(np.int32)], False, 255, self.nib, cv2.LINE_AA
                )
        return ink

    def _put(self, sheet: Sheet, digit: int, at: tuple[float, float], height: float) -> None:
        ink = self.ink(digit)
        width = min(height * ink.shape[1] / len(ink) * self.rng.uniform(0.85, 1.15), 1.1 * height)
        pressure = (
            np.array([[self.rng.uniform(150, 300) for _ in range(3)] for _ in range(3)]).clip(0, 255).astype(np.uint8)
        )
        ink = cv2.multiply(ink, cv2.resize(pressure, ink.shape[::-1]), scale=1 / 255)
        sheet.stamp(ink, at[0] - width / 2, at[1] - height / 2, width, height, self.colour)

    def enter(self, sheet: Sheet, truth: Truth, digit: int, place: Place, below_mark: bool = False) -> None:
        rng = self.rng
        u, v = centre(place)
        at = u + rng.gauss(0.04 * below_mark, 0.06), v + rng.gauss(0.1 * below_mark, 0.05)
        self._put(sheet, digit, at, self.height * rng.uniform(0.85, 1.12) * (0.8 if below_mark else 1))
        truth.write(place, HANDWRITTEN, digit)

    def note_candidates(self, sheet: Sheet, place: Place, below_mark: bool = False) -> None:
        """Pencil marks: small digits in a row, which mean nothing to a reader."""
        rng = self.rng
        count, height = rng.randint(1, 4), rng.uniform(0.14, 0.26)
        v = place[0] + rng.choice([0.58, 0.8] if below_mark else [0.2, 0.2, 0.5, 0.8])
        u = place[1] + 0.16 + rng.random() * max(0, 0.68 - (count - 1) * 0.2)
        for step in range(count):
            self._put(sheet, rng.randint(1, 9), (u + 0.2 * step, v + rng.gauss(0, 0.02)), height)

    def doodle(self, sheet: Sheet) -> None:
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


def _spline(points: Floats) -> Floats:
    """A Catmull-Rom curve through the points."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[start : len(padded) - 3 + start, None] for start in range(4))
    t = np.linspace(0, 1, 6)[:, None]
    curve = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.asarray(curve.reshape(-1, 2))
