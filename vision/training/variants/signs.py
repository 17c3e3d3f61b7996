"""Signs on the edges between cells: dots, X and V, and inequalities."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np

from puzzlelens_solver.model import Constraint
from puzzlelens_vision.arrays import Colour, Floats, Place
from training.arrows import place_of
from training.fonts import Face, Foundry
from training.palette import Palette
from training.sheet import DrawnSheet, Truth, capsule, centre, spread

Chevron = Literal["open", "filled", "bent", "bowed"]  # the last two are shapes of the border itself
_CHEVRONS: tuple[Chevron, ...] = ("open",) * 7 + ("filled", "bent", "bent", "bowed")


@dataclass(frozen=True)
class SignStyle:
    """Lengths are in cells."""

    palette: Palette
    face: Face
    colour: Colour
    radius: float = 0.12  # of a dot
    stroke: float = 0.025
    height: float = 0.26  # of a letter
    clearing: float | None = 0.03  # around a sign, where the lines give way to it
    chevron: Chevron = "open"
    half_span: float = 0.12  # of an inequality, along the edge
    depth: float = 0.16  # and across it
    shift: float = 0  # toward the smaller cell, in depths

    @classmethod
    def plain(cls, palette: Palette, foundry: Foundry) -> SignStyle:
        return cls(palette, foundry.faces[0], palette.ink)

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> SignStyle:
        chevron: Chevron = rng.choice(_CHEVRONS)
        half_span = spread(rng, 0.06, 0.22) if rng.random() < 0.9 or chevron != "bent" else 0.45
        return cls(
            palette,
            face=foundry.pick(rng),
            colour=rng.choices([palette.ink, palette.tone(rng.uniform(0.4, 0.8)), palette.accent(rng)], [7, 2, 1])[0],
            radius=rng.triangular(0.055, 0.2, 0.12),
            stroke=spread(rng, 0.012, 0.045),
            height=spread(rng, 0.15, 0.4),
            clearing=rng.uniform(0, 0.07) if rng.random() < 0.6 else None,
            chevron=chevron,
            half_span=half_span,
            depth=min(max(half_span * spread(rng, 0.7, 2.2), 0.07), 0.3 if chevron == "open" else 0.2),
            shift=0.5 if chevron in ("bent", "bowed") else rng.choice([0, 0, 0, 0.5, rng.uniform(-0.5, 0.5)]),
        )

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        pass

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        shake = rng.choice([0, 0, 0.008, 0.02])
        for clue in clues:
            if clue.geometry != "edge":
                continue
            one, other = map(place_of, clue.cells)
            at = np.add(centre(one), centre(other)) / 2 + [rng.gauss(0, shake), rng.gauss(0, shake)]
            if clue.type == "less-than":
                self._draw_inequality(sheet, at, np.subtract(centre(one), centre(other)))
                sign = "to first" if one < other else "to second"
            elif clue.type == "xv":
                self.write(sheet, "X" if clue.total == 10 else "V", at)
                sign = "cross" if clue.total == 10 else "along" if one[0] == other[0] else "to second"
            else:
                # A dark theme is read inverted, and its white dots are then the black ones.
                sign = "white" if (clue.type == "white-dot") != self.palette.is_dark else "black"
                self.draw_shape(sheet, capsule(at, at, self.radius), is_filled=sign == "black")
            note_sign(truth, one, other, sign)

    def draw_shape(self, sheet: DrawnSheet, outline: Floats, is_filled: bool) -> None:
        sheet.polygon(outline, self.palette.ink if is_filled else self.palette.paper)
        sheet.line(outline, min(self.stroke, 0.3 * self.radius), self.palette.ink, closed=True)

    def write(self, sheet: DrawnSheet, text: str, at: Floats) -> None:
        ink = self.face.ink(text)
        if self.clearing is not None:
            half = np.array([ink.shape[1] / self.face.digit_height, 1]) * self.height / 2 + self.clearing
            sheet.clear(*(at - half), *(at + half))
        sheet.text(ink, self.face, (at[0], at[1]), self.height, self.colour)

    def _draw_inequality(self, sheet: DrawnSheet, at: Floats, toward: Floats) -> None:
        along, is_border = toward[::-1], self.chevron in ("bent", "bowed")
        if self.clearing is not None or is_border:
            half = abs(along) * (self.half_span + (0 if is_border else self.clearing or 0)) + abs(toward) * 0.075
            sheet.clear(*(at - half), *(at + half))
        angles = np.linspace(0, math.pi, 9 if self.chevron == "bowed" else 3)[:, None]
        points = (
            at + np.cos(angles) * self.half_span * along + (np.sin(angles) - 0.5 + self.shift) * self.depth * toward
        )
        if self.chevron == "filled":
            sheet.polygon(points, self.colour)
        else:
            sheet.line(points, min(self.stroke, 0.35 * self.half_span), self.colour)


def note_sign(truth: Truth, one: Place, other: Place, sign: str) -> None:
    truth.join("sign", one, other)
    truth.signs[min(one, other), max(one, other)] = sign
