"""Squares for even digits, and circles for odd ones."""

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
from training.sheet import DrawnSheet, Truth, capsule, centre, mix, spread

_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


@dataclass(frozen=True)
class ParityStyle:
    """Lengths are in cells."""

    fill: Colour | None
    rim: Colour | None = None
    rim_width: float = 0.02
    half_side: float = 0.36
    radius: float = 0.38

    @classmethod
    def plain(cls, palette: Palette, foundry: Foundry) -> ParityStyle:
        return cls(palette.tone(0.22))

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> ParityStyle:
        coloured = mix(palette.paper, palette.accent(rng), rng.uniform(0.2, 0.5))
        fill = palette.tone(rng.triangular(0.08, 0.45, 0.18)) if rng.random() < 0.8 else coloured
        is_hollow, half_side = rng.random() < 0.25, rng.triangular(0.24, 0.44, 0.37)
        return cls(
            fill=None if is_hollow else fill,
            rim=palette.tone(spread(rng, 0.2, 1)) if is_hollow or rng.random() < 0.1 else None,
            rim_width=spread(rng, 0.012, 0.05),
            half_side=half_side,
            radius=min(half_side * rng.uniform(1, 1.2), 0.47),
        )

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        for clue in clues:
            if clue.type not in ("even", "odd"):
                continue
            place = place_of(clue.cells[0])
            at = np.array(centre(place))
            outline = at + self.half_side * _SQUARE if clue.type == "even" else capsule(at, at, self.radius)
            if self.fill:
                sheet.polygon(outline, self.fill)
            if self.rim:
                sheet.line(outline, self.rim_width, self.rim, closed=True)
            # A hollow circle looks just like an arrow's.
            truth.flag("square" if clue.type == "even" else "disc" if self.fill else "circle", place)

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        pass
