"""Thermometers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np

from puzzlelens_solver.model import Constraint
from puzzlelens_vision.arrays import Colour, Place
from training.arrows import place_of
from training.fonts import Foundry
from training.palette import Palette
from training.sheet import DrawnSheet, Truth, capsule, centre, mix


@dataclass(frozen=True)
class ThermoStyle:
    """Lengths are in cells."""

    colour: Colour
    width: float = 0.28
    radius: float = 0.38
    rim: Colour | None = None
    has_flat_end: bool = False
    overshoot: float = 0  # past the last cell's centre, in steps
    is_on_top: bool = False

    @classmethod
    def plain(cls, palette: Palette, foundry: Foundry) -> ThermoStyle:
        return cls(palette.tone(0.25))

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> ThermoStyle:
        coloured = mix(palette.paper, palette.accent(rng), rng.uniform(0.25, 0.8))
        colour = palette.tone(rng.triangular(0.1, 0.55, 0.22)) if rng.random() < 0.75 else coloured
        width, has_rim = rng.triangular(0.09, 0.48, 0.28), rng.random() < 0.15
        return cls(
            colour=palette.paper if has_rim and rng.random() < 0.4 else colour,
            width=width,
            radius=max(rng.triangular(0.24, 0.48, 0.38), 0.8 * width),
            rim=palette.tone(rng.uniform(0.45, 1)) if has_rim else None,
            has_flat_end=rng.random() < 0.35,
            overshoot=rng.choice([0, 0, rng.uniform(-0.15, 0.38)]),
            is_on_top=rng.random() < 0.25,
        )

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        if not self.is_on_top:
            self.draw(sheet, truth, _paths(clues))

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        if self.is_on_top:
            self.draw(sheet, truth, _paths(clues))

    def draw(self, sheet: DrawnSheet, truth: Truth, paths: Sequence[Sequence[Place]], has_bulbs: bool = True) -> None:
        for colour, swelling in [(self.rim, 0.025)] * bool(self.rim) + [(self.colour, 0)]:
            for path in paths:
                self._draw_tube(sheet, path, self.width + 2 * swelling, colour or self.colour)
                if has_bulbs:
                    bulb = capsule(centre(path[0]), centre(path[0]), self.radius + swelling)
                    sheet.polygon(bulb, colour or self.colour)
        for path in paths:
            if has_bulbs:
                truth.flag("disc", path[0])
            for one, other in pairwise(path):
                truth.join("link", one, other)
                truth.join("tube", one, other)

    def _draw_tube(self, sheet: DrawnSheet, path: Sequence[Place], width: float, colour: Colour) -> None:
        points = np.array([centre(place) for place in path])
        step = points[-1] - points[-2]
        points[-1] += self.overshoot * step
        if self.has_flat_end:
            across, end = step[::-1] * (1, -1) / np.linalg.norm(step) * width / 2, points[-1].copy()
            points[-1] = points[-2] + 0.4 * step
            sheet.polygon([points[-1] + across, end + across, end - across, points[-1] - across], colour)
            for before, (u, v), after in zip(points, points[1:], points[2:], strict=False):
                if (
                    before[0] != after[0]
                    and before[1] != after[1]
                    and u in (before[0], after[0])
                    and v in (before[1], after[1])
                ):
                    sheet.rectangle(u - width / 2, v - width / 2, u + width / 2, v + width / 2, colour)  # a mitred bend
        sheet.line(points, width, colour)


def _paths(clues: Sequence[Constraint]) -> list[list[Place]]:
    return [[place_of(cell) for cell in clue.cells] for clue in clues if clue.type == "thermo"]
