"""Setting givens and cage marks in type."""

from __future__ import annotations

import random
from dataclasses import dataclass

import cv2
import numpy as np

from puzzlelens_vision.arrays import Colour, Picture, Place
from puzzlelens_vision.recognition.channels import PRINTED
from training.fonts import BASELINE, GLYPH_ROWS, Face, Foundry
from training.handwriting import Writer
from training.palette import Palette
from training.sheet import DrawnSheet, Truth, centre, spread

SPELLINGS = {"+": "+", "-": "−−−--––—", "*": "××××xxxX*", "/": "÷÷÷÷÷//:", "?": "?"}
WIDEST_MARK = 0.93  # cells from the left border


@dataclass(frozen=True)
class DigitStyle:
    """Lengths are in cells."""

    face: Face
    colour: Colour
    height: float = 0.5
    offset: tuple[float, float] = (0, 0)
    stretch: float = 1
    boldness: int = 0  # pixels of an EM by which ink has spread, or shrunk
    halo: bool = False  # lines give way around a digit
    slant: float = 0

    @classmethod
    def random(cls, rng: random.Random, palette: Palette, foundry: Foundry) -> DigitStyle:
        return cls(
            face=foundry.pick(rng),
            colour=palette.accent(rng) if rng.random() < 0.15 else palette.ink,
            height=rng.triangular(0.3, 0.76, 0.52),
            offset=(rng.gauss(0, 0.02), rng.gauss(0, 0.045)),
            stretch=rng.triangular(0.8, 1.2),
            boldness=rng.choice([0, 0, 0, 0, 2, 4, -1]),
            halo=rng.random() < 0.12,
        )

    def draw(self, sheet: DrawnSheet, text: str, place: Place) -> None:
        u, v = centre(place)
        at = u + self.offset[0], v + self.offset[1]
        ink = _emboldened(slanted(self.face.ink(text), self.slant), self.boldness)
        if self.halo:
            sheet.text(_emboldened(ink, 12), self.face, at, self.height, sheet.paper, stretch=self.stretch)
        sheet.text(ink, self.face, at, self.height, self.colour, stretch=self.stretch)

    def give(self, sheet: DrawnSheet, truth: Truth, digit: int, place: Place) -> None:
        self.draw(sheet, str(digit), place)
        truth.write(place, PRINTED, digit)


@dataclass(frozen=True)
class MarkStyle:
    """Lengths are in cells, but for those of the operator, which are in heights of a digit."""

    face: Face
    colour: Colour
    operators: dict[str, Picture]
    height: float = 0.2
    inset: tuple[float, float] = (0.1, 0.1)
    align: float = 0  # 0 is the left corner, 1 the right
    stretch: float = 1
    tracking: float = 0
    boldness: int = 0
    operator_gap: float = 0.1
    operator_first: bool = False
    writer: Writer | None = None  # some home-made puzzles have marks in handwriting

    @classmethod
    def random(cls, rng: random.Random, palette: Palette, foundry: Foundry, border: float) -> MarkStyle:
        face = foundry.pick(rng)
        height = spread(rng, 0.11, 0.34) if rng.random() < 0.5 else rng.uniform(0.14, 0.24)
        return cls(
            face=face,
            colour=palette.accent(rng) if rng.random() < 0.12 else palette.ink,
            operators=_ruled_operators(rng, face) if rng.random() < 0.35 else typeset_operators(rng, face),
            height=height,
            inset=(border / 2 + spread(rng, 0.015, 0.17), min(border / 2 + spread(rng, 0.015, 0.2), 0.47 - height)),
            align=rng.choices([0, 0.5, 1], [93, 5, 2])[0],
            stretch=rng.triangular(0.8, 1.25, 1),
            tracking=rng.triangular(-0.05, 0.1, 0),
            boldness=rng.choice([0, 0, 0, 2, 4, 6]),
            operator_gap=rng.uniform(0.3, 0.7) if rng.random() < 0.15 else rng.uniform(0.02, 0.25),
            operator_first=rng.random() < 0.08,
            writer=Writer.random(rng, palette, foundry) if rng.random() < 0.04 else None,
        )

    def draw(
        self, sheet: DrawnSheet, truth: Truth, number: str, operator: str, place: Place, backed: bool = False
    ) -> None:
        """`backed` clears the paper behind the mark, as where it interrupts a cage's outline."""
        parts = [self._number(number)] if number else []
        if operator:
            gap = np.zeros((GLYPH_ROWS, round(self.operator_gap * self.face.digit_height)), np.uint8)
            parts += [gap, self.operators[operator]]
        ink = _emboldened(np.hstack(parts[::-1] if self.operator_first else parts), self.boldness)
        width = ink.shape[1] * self.height / self.face.digit_height * self.stretch
        fit = min(1, (WIDEST_MARK - self.inset[0]) / width)
        height, stretch = self.height * fit**0.5, self.stretch * fit**0.5
        u = place[1] + self.inset[0] + self.align * (1 - 2 * self.inset[0])
        top = place[0] + self.inset[1]
        if backed:
            left = u - self.align * width * fit
            sheet.rectangle(left - 0.01, top - 0.01, left + width * fit + 0.02, top + height + 0.03, sheet.paper)
        sheet.text(ink, self.face, (u, top + height / 2), height, self.colour, self.align, stretch)
        truth.flag("mark", place)
        truth.marks[place] = operator + number if self.operator_first else number + operator

    def _number(self, number: str) -> Picture:
        if self.writer is None:
            return self.face.ink(number, self.tracking)
        height = min(self.face.digit_height, BASELINE)
        digits = [self.writer.ink(int(digit)) for digit in number]
        row = np.hstack(
            [
                np.pad(cv2.resize(ink, (1 + height * ink.shape[1] // len(ink), height)), ((0, 0), (4, 4)))
                for ink in digits
            ]
        )
        return _emboldened(np.pad(row, ((BASELINE - height, GLYPH_ROWS - BASELINE), (0, 0))), 3)


def typeset_operators(rng: random.Random, face: Face) -> dict[str, Picture]:
    """One spelling of each operator, from the face itself."""
    return {
        operator: face.ink(rng.choice([character for character in spellings if face.has(character)]))
        for operator, spellings in SPELLINGS.items()
    }


def _ruled_operators(rng: random.Random, face: Face) -> dict[str, Picture]:
    """Operators from a symbol font, which are often larger than the digits' own, and of another weight."""
    half = round(face.digit_height * rng.uniform(0.33, 0.58))
    weight = rng.randint(4, 13)
    x, y = half + weight, BASELINE - round(face.digit_height * rng.uniform(0.42, 0.54))
    inks = {operator: np.zeros((GLYPH_ROWS, 2 * x + 1), np.uint8) for operator in "+-*/"}
    for operator in "+-/":
        cv2.rectangle(inks[operator], (x - half, y - weight // 2), (x + half, y + weight // 2), 255, cv2.FILLED)
    cv2.rectangle(inks["+"], (x - weight // 2, y - half), (x + weight // 2, y + half), 255, cv2.FILLED)
    arm, dot, reach = (
        round(half * rng.uniform(0.72, 0.95)),
        round(weight * rng.uniform(0.6, 0.9)) + 1,
        rng.uniform(0.65, 0.9),
    )
    for sign in (-1, 1):
        cv2.line(inks["*"], (x - arm, y - sign * arm), (x + arm, y + sign * arm), 255, weight)
        cv2.circle(inks["/"], (x, y + sign * max(round(half * reach), weight // 2 + dot + 5)), dot, 255, cv2.FILLED)
    return inks | {"?": face.ink("?")}


def slanted(ink: Picture, slant: float) -> Picture:
    """Type made italic, by `slant` pixels across for each pixel up."""
    if slant == 0:
        return ink
    room = round(slant * GLYPH_ROWS)
    ink = cv2.warpAffine(ink, np.array([[1, -slant, room], [0, 1, 0]]), (ink.shape[1] + room, len(ink)))
    left, _, width, _ = cv2.boundingRect(ink)
    return ink[:, left : left + max(width, 1)]


def _emboldened(ink: Picture, pixels: int) -> Picture:
    if pixels == 0:
        return ink
    kernel = np.ones((abs(pixels) + 1,) * 2, np.uint8)
    ink = np.pad(ink, ((0, 0), (abs(pixels) // 2,) * 2))
    return cv2.dilate(ink, kernel) if pixels > 0 else cv2.erode(ink, kernel)
