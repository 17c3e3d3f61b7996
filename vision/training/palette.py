"""The colours of one publisher's grid."""

from __future__ import annotations

import random
from dataclasses import dataclass

from puzzlelens_vision.arrays import Colour
from training.sheet import hue, mix

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


@dataclass(frozen=True)
class Palette:
    paper: Colour
    ink: Colour

    @property
    def is_dark(self) -> bool:
        return sum(self.paper) < sum(self.ink)

    def tone(self, strength: float) -> Colour:
        return mix(self.paper, self.ink, strength)

    def accent(self, rng: random.Random) -> Colour:
        """A colour that still reads against the paper."""
        if self.is_dark:
            return hue(rng, 1, rng.uniform(0.2, 0.6))
        colour = hue(rng, rng.uniform(0.5, 0.95), rng.uniform(0.7, 1))
        brightness = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]
        return mix(BLACK, colour, min(1, 0.55 * min(self.paper) / brightness))

    def tint(self, rng: random.Random) -> Colour:
        """A shade for a cell, under which print stays legible."""
        if rng.random() < 0.5:
            return self.tone(rng.uniform(0.06, 0.3))
        return mix(self.paper, hue(rng, 0.5 if self.is_dark else 1), rng.uniform(0.15, 0.5))


PLAIN = Palette(WHITE, (20, 20, 20))


def random_palette(rng: random.Random) -> Palette:
    if rng.random() < 0.08:
        return Palette(
            mix(BLACK, hue(rng, 0.9, rng.uniform(0, 0.6)), rng.uniform(0, 0.3)), mix(WHITE, BLACK, rng.uniform(0, 0.3))
        )
    paper = WHITE if rng.random() < 0.55 else hue(rng, rng.uniform(0.72, 1), rng.uniform(0, 0.2))
    ink = mix(BLACK, paper, rng.uniform(0, 0.25) if rng.random() < 0.9 else rng.uniform(0.25, 0.5))
    palette = Palette(paper, ink)
    return Palette(paper, palette.accent(rng)) if rng.random() < 0.08 else palette
