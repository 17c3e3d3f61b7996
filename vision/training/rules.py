"""Ruling a grid: light lines, heavy borders, the frame, shading and inset cage outlines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Colour, Picture, Place
from puzzlelens_vision.recognition.channels import SIDES
from training.palette import Palette
from training.sheet import UNKNOWN, DrawnSheet, Truth, centre, hue, mix, spread


@dataclass(frozen=True)
class Ruling:
    """Widths are in cells. Lines of no width are left out."""

    light: float
    heavy: float
    frame: float
    light_colour: Colour
    heavy_colour: Colour
    dash: float = 0  # of the light lines; 0 for solid
    unevenness: float = 0  # how much heavy borders differ among themselves
    is_double: bool = False  # a heavy border is two thin lines


def random_ruling(rng: Random, palette: Palette) -> Ruling:
    light = spread(rng, 0.01, 0.04)
    strength = rng.choice([1, 1, rng.uniform(0.3, 1), spread(rng, 0.06, 0.6)])
    # Where the light lines are pale, tone alone may tell the two apart.
    ratio = spread(rng, 1, 4) if strength < 0.45 else spread(rng, 1.8, 6)
    heavy = min(max(light * ratio, light + (0.011 if strength >= 0.45 else 0)), rng.uniform(0.085, 0.14))
    heavy_colour = palette.ink
    if strength < 0.45 and rng.random() < 0.3:
        heavy_colour = palette.accent(rng) if rng.random() < 0.2 else palette.tone(rng.uniform(2 * strength + 0.1, 1))
    return Ruling(
        light=light,
        heavy=heavy,
        frame=rng.choices([heavy, min(heavy * rng.uniform(1, 2.2), 0.2), light, 0], [70, 22, 5, 3])[0],
        light_colour=mix(palette.paper, palette.accent(rng), 0.6 * strength)
        if rng.random() < 0.06
        else palette.tone(strength),
        heavy_colour=heavy_colour,
        dash=spread(rng, 0.02, 0.12) if rng.random() < 0.09 and strength > 0.25 else 0,
        unevenness=0.2 if rng.random() < 0.15 and ratio > 2.5 else 0,
        is_double=heavy > 0.06 and rng.random() < 0.1,
    )


def inner_edges(size: int) -> Iterator[tuple[Place, Place]]:
    for line in range(size):
        for step in range(size - 1):
            yield (line, step), (line, step + 1)
            yield (step, line), (step + 1, line)


def rule(sheet: DrawnSheet, truth: Truth, regions: Picture, ruling: Ruling, rng: Random) -> None:
    """Rule the grid, with heavy borders between cells whose numbers in `regions` differ."""
    size = sheet.size
    for at in range(1, size) if ruling.light else ():
        for ends in ((at, 0), (at, size)), ((0, at), (size, at)):
            if ruling.dash:
                sheet.dashes(ends, ruling.light, ruling.light_colour, ruling.dash, ruling.dash + ruling.light)
            else:
                _bar(sheet, *ends, ruling.light, ruling.light_colour)
    for one, other in inner_edges(size):
        if regions[one] != regions[other] and ruling.heavy:
            width = ruling.heavy * (1 + ruling.unevenness * rng.uniform(-1, 1))
            _bar(sheet, (other[1], other[0]), (one[1] + 1, one[0] + 1), width, ruling.heavy_colour)
            truth.join("heavy", one, other)
    for at in (0, size):
        if ruling.frame:
            _bar(sheet, (at, 0), (at, size), ruling.frame, ruling.heavy_colour)
            _bar(sheet, (0, at), (size, at), ruling.frame, ruling.heavy_colour)
        for along in range(size):
            truth.join("heavy", (along, at - 1), (along, at), UNKNOWN)
            truth.join("heavy", (at - 1, along), (at, along), UNKNOWN)
    if ruling.is_double:
        for one, other in inner_edges(size):
            if regions[one] != regions[other]:
                _bar(sheet, (other[1], other[0]), (one[1] + 1, one[0] + 1), 0.55 * ruling.heavy, sheet.paper)
    for row, column in np.ndindex(size, size):
        truth.flag("inside", (row, column))


def _bar(sheet: DrawnSheet, start: tuple[float, float], end: tuple[float, float], width: float, colour: Colour) -> None:
    half = width / 2
    sheet.rectangle(start[0] - half, start[1] - half, end[0] + half, end[1] + half, colour)


def shade(sheet: DrawnSheet, regions: Picture, palette: Palette, rng: Random) -> None:
    """Tint whole regions, as some books do, or a few cells, as prize puzzles and apps do."""
    size, tint, manner = sheet.size, palette.tint(rng), rng.random()
    if manner < 0.35:
        tints = {region: rng.choice([palette.paper, tint, palette.tint(rng)]) for region in np.unique(regions)}
        shades = {place: tints[regions[place]] for place in np.ndindex(size, size)}
    else:
        share = rng.choice([0.04, 0.1, 0.35, 1])
        shades = {place: tint for place in np.ndindex(size, size) if rng.random() < share}
    for place, colour in shades.items():
        sheet.tint(place, colour)


def numbered(regions: Iterable[Iterable[Cell]], size: int) -> Picture:
    """The number of each cell's region, or -1."""
    numbers = np.full((size, size), -1)
    for number, cells in enumerate(regions):
        for cell in cells:
            numbers[cell.row, cell.column] = number
    return numbers


def tint_regions(sheet: DrawnSheet, regions: Picture, palette: Palette, rng: Random) -> None:
    """Colour the regions as a map is, so that neighbours differ."""
    depth, first = rng.uniform(0.15, 0.5), rng.random()
    tints = [
        mix(palette.paper, hue(rng, 0.6 if palette.is_dark else 1, at=first + step / 6), depth) for step in range(6)
    ]
    borders = {(regions[one], regions[other]) for one, other in inner_edges(sheet.size)}
    chosen: dict[int, Colour] = {-1: palette.paper}
    for region in np.unique(regions[regions >= 0]).tolist():
        beside = {chosen.get(number) for border in borders if region in border for number in border}
        chosen[region] = next((tint for tint in tints if tint not in beside), palette.tone(depth / 2))
    for row, column in np.argwhere(regions >= 0).tolist():
        sheet.tint((row, column), chosen[regions[row, column]])


@dataclass(frozen=True)
class Fence:
    """An outline inside a cage's cells. Lengths are in cells."""

    colour: Colour
    inset: float = 0.1
    width: float = 0.018
    dash: float = 0.07
    gap: float = 0.06  # 0 for a solid line
    bevel: float = 0  # of the corners
    is_in_step: bool = True  # the dashes begin anew in each cell

    @classmethod
    def random(cls, rng: Random, palette: Palette, solid_share: float = 0.15) -> Fence:
        inset, width = rng.triangular(0.02, 0.19, 0.06), spread(rng, 0.009, 0.04)
        dash = rng.choice([0.005, spread(rng, 0.015, 0.07), spread(rng, 0.04, 0.14), spread(rng, 0.04, 0.26)])
        is_solid = rng.random() < solid_share
        if is_solid and rng.random() < 0.3:  # apps leave a mere crack between two cages
            inset = 0
        return cls(
            colour=palette.accent(rng) if rng.random() < 0.15 else palette.tone(rng.choice([1, rng.uniform(0.35, 1)])),
            inset=max(inset, 0.02 + width),
            width=width,
            dash=dash,
            gap=0 if is_solid else min(max(dash, 0.02) * rng.uniform(0.4, 1.3), 0.16) + width,
            bevel=rng.choice([0, 0, 0, rng.uniform(0.02, 0.09), is_solid * rng.uniform(0.04, 0.14)]),
            is_in_step=rng.random() < 0.4,
        )

    def draw(self, sheet: DrawnSheet, truth: Truth, regions: Picture, rng: Random) -> None:
        """Outline each region but those numbered below 0."""
        numbers = {(row, column): int(regions[row, column]) for row, column in np.argwhere(regions >= 0).tolist()}
        for (row, column), own in numbers.items():
            for down, right in SIDES:
                if numbers.get((row + down, column + right)) == own:
                    continue
                outward, along = np.array([right, down]), np.array([down, right])
                middle, ends = centre((row, column)) + outward * (0.5 - self.inset), []
                for sign in (-1, 1):
                    beside = row + sign * right, column + sign * down
                    if numbers.get(beside) == own:
                        turns_out = numbers.get((beside[0] + down, beside[1] + right)) == own
                        ends.append(middle + sign * along * (0.5 + self.inset * turns_out))
                        continue
                    ends.append(middle + sign * along * (0.5 - self.inset - self.bevel))
                    if self.bevel and self.gap < 0.08:
                        bend = (0.7 * sign * along - 0.3 * outward) * self.bevel
                        sheet.line([ends[-1], ends[-1] + bend], self.width, self.colour)
                phase = 0 if self.is_in_step else rng.random()
                sheet.dashes(ends, self.width, self.colour, self.dash if self.gap else 2, self.gap, phase)
                truth.flag("fence", (row, column), (row + down, column + right))
