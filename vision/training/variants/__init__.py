"""Printing the clues of Sudoku variants: a module for each family, which draws it in many styles."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Protocol

from puzzlelens_solver.model import Constraint
from training.fonts import Foundry
from training.palette import Palette
from training.sheet import DrawnSheet, Truth
from training.variants.diagonal import DiagonalStyle
from training.variants.killer import KillerStyle
from training.variants.parity import ParityStyle
from training.variants.shading import ExtraRegionStyle
from training.variants.signs import SignStyle
from training.variants.thermo import ThermoStyle


class VariantStyle(Protocol):
    """How one publisher prints one family. It is given all of a puzzle's constraints, and draws its own."""

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: random.Random) -> None:
        """What lies under the grid's lines."""

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: random.Random) -> None:
        """What lies over them."""


_FAMILIES = ExtraRegionStyle, KillerStyle, ParityStyle, ThermoStyle, DiagonalStyle, SignStyle  # in order of painting


def plain_styles(palette: Palette, foundry: Foundry) -> tuple[VariantStyle, ...]:
    return tuple(family.plain(palette, foundry) for family in _FAMILIES)


def random_styles(rng: random.Random, palette: Palette, foundry: Foundry) -> tuple[VariantStyle, ...]:
    return tuple(family.random(rng, palette, foundry) for family in _FAMILIES)
