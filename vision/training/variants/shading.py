"""Extra regions, which are shaded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from puzzlelens_solver.model import Constraint
from puzzlelens_vision.arrays import Colour
from training.fonts import Foundry
from training.palette import Palette
from training.sheet import DrawnSheet, Truth


@dataclass(frozen=True)
class ExtraRegionStyle:
    colour: Colour

    @classmethod
    def plain(cls, palette: Palette, foundry: Foundry) -> ExtraRegionStyle:
        return cls(palette.tone(0.18))

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> ExtraRegionStyle:
        return cls(palette.tint(rng))

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        for cell in (cell for clue in clues if clue.type == "extra-region" for cell in clue.cells):
            sheet.tint((cell.row, cell.column), self.colour)

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        pass
