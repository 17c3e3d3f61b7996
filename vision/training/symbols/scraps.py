"""What every scrap of a page needs: type and handwriting for any short text, ruled cells, and a poor copy of it all."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

import cv2
import numpy as np

from puzzlelens_vision.arrays import Colour, Floats, Picture
from puzzlelens_vision.mesh import Mesh
from training import camera
from training.fonts import Face, Foundry
from training.handwriting import Writer
from training.palette import Palette
from training.sheet import DrawnSheet, capsule, spread

SCRAP_PIXELS = 56
Position = tuple[float, float] | Floats


@dataclass(frozen=True)
class Type:
    """One publisher's type. Lengths are in cells."""

    face: Face
    colour: Colour
    height: float
    stretch: float = 1
    tracking: float = 0
    boldness: int = 0  # pixels of an EM by which ink has spread, or shrunk
    zero: str = "plain"  # or "slashed", or "dotted"
    dots: int = 0  # to a digit's height, in a pixel font
    is_doubled: bool = False  # whether each of those dots is two wide, as on an old screen
    widest: float = 0.92

    @classmethod
    def random(cls, rng: random.Random, palette: Palette, foundry: Foundry) -> Type:
        return cls(
            face=foundry.pick(rng),
            colour=palette.accent(rng) if rng.random() < 0.15 else palette.ink,
            height=rng.triangular(0.25, 0.78, 0.48),
            stretch=rng.uniform(0.55, 0.85) if rng.random() < 0.15 else rng.triangular(0.85, 1.25, 1),
            tracking=rng.triangular(-0.1, 0.08, 0),
            boldness=rng.choice([0, 0, 0, 0, 2, 4, 7, -1]),
            zero=rng.choices(["plain", "slashed", "dotted"], [7, 2.5, 0.7])[0],
            dots=rng.randint(7, 13) if rng.random() < 0.08 else 0,
            is_doubled=rng.random() < 0.5,
            widest=rng.uniform(0.75, 0.96),
        )

    def width(self, text: str) -> float:
        return min(self.face.ink(text).shape[1] * self.height / self.face.digit_height * self.stretch, self.widest)

    def draw(self, sheet: DrawnSheet, text: str, at: Position) -> None:
        """Text that is too wide is condensed, and set a little smaller."""
        ink = self._ink(text)
        fit = min(1, self.widest / (ink.shape[1] * self.height / self.face.digit_height * self.stretch))
        sheet.text(ink, self.face, (at[0], at[1]), self.height * fit**0.4, self.colour, stretch=self.stretch * fit**0.6)

    def _ink(self, text: str) -> Picture:
        ink = np.pad(self.face.ink(text, self.tracking), ((0, 0), (4, 4)))
        if text.endswith("0") and self.zero != "plain":
            _, top, width, height = cv2.boundingRect(self.face.ink("0"))
            middle = np.array([ink.shape[1] - 4 - width / 2, top + height / 2])
            arm = np.array([0.33 * width, -0.33 * height]) * (0.1 if self.zero == "dotted" else 1)
            cv2.polylines(ink, [np.rint([middle - arm, middle + arm]).astype(np.int32)], False, 255, 7)
        if self.boldness:
            kernel = np.ones((abs(self.boldness) + 1,) * 2, np.uint8)
            ink = cv2.dilate(ink, kernel) if self.boldness > 0 else cv2.erode(ink, kernel)
        if self.dots:
            scale = self.dots / self.face.digit_height
            small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            dots = np.where(small > 0.42 * small.max(), 255, 0).astype(np.uint8)
            if self.is_doubled and not self.boldness:
                dots = np.maximum(np.pad(dots, ((0, 0), (0, 1))), np.pad(dots, ((0, 0), (1, 0))))
            ink = cv2.resize(dots, (round(dots.shape[1] / scale), len(ink)), interpolation=cv2.INTER_NEAREST_EXACT)
        return ink


def write(writer: Writer, sheet: DrawnSheet, text: str, at: Position, height: float) -> None:
    """Letters come from the handwriting fonts, since the other hands know only digits."""
    rng = writer.rng
    if text.isdigit():
        inks = [writer.pressed(int(digit)) for digit in text]
    else:
        face = rng.choice(writer.foundry.hands or writer.foundry.faces)
        inks = [replace(writer, source=face).pressed(text)]  # type: ignore[arg-type]
        height *= 0.75 if text in "acemnorsuvwxz" else 1
    widths = np.array([min(height * ink.shape[1] / len(ink), 1.1 * height) + 0.04 for ink in inks])
    widths *= min(1, rng.uniform(0.7, 0.95) / widths.sum())
    for ink, left, width in zip(inks, at[0] - widths.sum() / 2 + np.cumsum(widths) - widths, widths, strict=True):
        sheet.stamp(ink, left + 0.02, rng.gauss(at[1], 0.02) - height / 2, width - 0.03, height, writer.colour)


def rule(sheet: DrawnSheet, rng: random.Random, palette: Palette) -> None:
    """Light lines between the cells, some heavy ones, and a border."""
    size, light, heavy = sheet.size, spread(rng, 0.01, 0.045), spread(rng, 0.03, 0.13)
    colour, is_dashed = palette.tone(min(1, rng.uniform(0.2, 1.5))), rng.random() < 0.12
    for at in range(size + 1):
        for ends in ([(at, 0), (at, size)], [(0, at), (size, at)]):
            if at in (0, size) or rng.random() < 0.25:
                sheet.line(ends, heavy, palette.ink)
            elif is_dashed:
                sheet.dashes(ends, light, colour, 0.11, 0.1)
            else:
                sheet.line(ends, light, colour)


def box_outline(at: Position, half: Position, radius: float) -> Picture:
    """A rectangle about a point, with rounded corners."""
    angles = np.linspace(0, np.pi / 2, 5) + np.arange(4)[:, None] * np.pi / 2
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (np.array(half) - radius)
    return np.asarray((at + corners[:, None] + radius * np.dstack([np.cos(angles), np.sin(angles)])).reshape(-1, 2))


def circle(at: Position, radius: float) -> Picture:
    return capsule(at, at, radius)


def copied(sheet: DrawnSheet, rng: random.Random, finest: float) -> tuple[Picture, Mesh]:
    """The sheet as a screenshot or a photo, and a mesh that is slightly off. `finest` is its print's height."""
    least = min(max(5.5 / finest, 9), SCRAP_PIXELS)
    pixels = SCRAP_PIXELS if rng.random() < 0.3 else spread(rng, least, SCRAP_PIXELS)
    side = round(len(sheet.pixels) * pixels / SCRAP_PIXELS)
    picture = cv2.resize(sheet.pixels, (side, side), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.55:
        harshness = rng.random() * min(1, pixels * finest / 11)
        picture = camera.expose(picture, rng, harshness, blur=rng.uniform(0, 0.075) * pixels * finest)
    elif rng.random() < 0.4:
        picture = camera.compress(picture, rng.randint(45, 95))
    points = sheet.mesh.scaled(side / len(sheet.pixels)).points
    noise = np.random.default_rng(rng.getrandbits(32))
    strays = noise.normal(0, rng.uniform(0, 0.022), points.shape) + noise.normal(0, 0.02, 2)
    return picture, Mesh(points + pixels * strays)
