"""Marked diagonals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from puzzlelens_solver.model import Constraint
from puzzlelens_vision.arrays import Colour
from training.arrows import place_of
from training.fonts import Foundry
from training.palette import Palette
from training.sheet import DrawnSheet, Truth, centre, spread


@dataclass(frozen=True)
class DiagonalStyle:
    """Lengths are in cells."""

    colour: Colour
    width: float = 0.03
    dash: float = 0
    gap: float = 0
    reach: float = 0.5  # past the centres of the end cells, in steps
    is_on_top: bool = False

    @classmethod
    def plain(cls, palette: Palette, foundry: Foundry) -> DiagonalStyle:
        return cls(palette.tone(0.5))

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> DiagonalStyle:
        width = spread(rng, 0.01, 0.07) if rng.random() < 0.8 else rng.uniform(0.07, 0.22)
        strength = rng.uniform(0.15, 0.4) if width > 0.07 else spread(rng, 0.2 if width > 0.02 else 0.3, 1)
        dash = rng.choice([0, 0, 0, 0.005, spread(rng, 0.04, 0.45), spread(rng, 0.04, 0.45)])
        return cls(
            colour=palette.tone(strength) if rng.random() < 0.8 or width > 0.07 else palette.accent(rng),
            width=width,
            dash=dash,
            gap=width + max(dash, width, 0.03) * rng.uniform(0.5, 1.4),
            reach=rng.choice([0.5, 0.5, 0.5, rng.uniform(0, 0.5)]),
            is_on_top=rng.random() < 0.4,
        )

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        if not self.is_on_top:
            self._draw(sheet, truth, clues)

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        if self.is_on_top:
            self._draw(sheet, truth, clues)

    def _draw(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint]) -> None:
        for cells in [clue.cells for clue in clues if clue.type == "diagonal"]:
            first, last = (np.array(centre(place_of(cell))) for cell in (cells[0], cells[-1]))
            step = np.sign(last - first)
            ends = [first - self.reach * step, last + self.reach * step]
            if self.dash:
                sheet.dashes(ends, self.width, self.colour, self.dash, self.gap)
            else:
                sheet.line(ends, self.width, self.colour)
            for cell in cells:
                truth.flag("falling" if step[0] > 0 else "rising", place_of(cell))
