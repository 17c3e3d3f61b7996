"""Ruling a grid: light lines, heavy borders, the frame, shading and inset cage outlines."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.recognition.channels import SIDES
from training.palette import Palette
from training.sheet import UNKNOWN, Colour, Place, Sheet, Truth, mix, spread


@dataclass(frozen=True)
class Ruling:
    """Widths are in cells."""

    light: float
    heavy: float
    frame: float
    light_colour: Colour
    heavy_colour: Colour
    dash: float = 0  # of the light lines; 0 for solid
    unevenness: float = 0  # how much heavy borders differ among themselves


def random_ruling(rng: random.Random, palette: Palette) -> Ruling:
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
    )


def inner_edges(size: int) -> Iterator[tuple[Place, Place]]:
    for line in range(size):
        for step in range(size - 1):
            yield (line, step), (line, step + 1)
            yield (step, line), (step + 1, line)


def rule(sheet: Sheet, truth: Truth, regions: Picture, ruling: Ruling, rng: random.Random) -> None:
    """Rule the grid, with heavy borders between cells whose numbers in `regions` differ."""
    size = sheet.size
    for at in range(1, size):
        for ends in ((at, 0), (at, size)), ((0, at), (size, at)):
            if ruling.dash:
                sheet.dashes(ends, ruling.light, ruling.light_colour, ruling.dash, ruling.dash + ruling.light)
            else:
                _bar(sheet, *ends, ruling.light, ruling.light_colour)
    for one, other in inner_edges(size):
        if regions[one] != regions[other]:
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
    for row, column in np.ndindex(size, size):
        truth.flag("inside", (row, column))


def _bar(sheet: Sheet, start: tuple[float, float], end: tuple[float, float], width: float, colour: Colour) -> None:
    half = width / 2
    sheet.rectangle(start[0] - half, start[1] - half, end[0] + half, end[1] + half, colour)


def shade(sheet: Sheet, regions: Picture, palette: Palette, rng: random.Random) -> None:
    """Tint whole regions, as some books do, or a few cells, as prize puzzles and apps do."""
    size, tint, manner = sheet.size, palette.tint(rng), rng.random()
    if manner < 0.35:
        tints = {region: rng.choice([palette.paper, tint, palette.tint(rng)]) for region in np.unique(regions)}
        shades = {place: tints[regions[place]] for place in np.ndindex(size, size)}
    else:
        share = rng.choice([0.04, 0.1, 0.35, 1])
        shades = {place: tint for place in np.ndindex(size, size) if rng.random() < share}
    for (row, column), colour in shades.items():
        sheet.rectangle(column, row, column + 1, row + 1, colour)


def fence(sheet: Sheet, truth: Truth, regions: Picture, palette: Palette, rng: random.Random) -> float:
    """Outline each region but those numbered below 0, inside its cells. Returns the inset."""
    inset, width = rng.triangular(0.05, 0.17, 0.08), spread(rng, 0.01, 0.035)
    colour = palette.accent(rng) if rng.random() < 0.15 else palette.tone(rng.uniform(0.45, 1))
    dash = spread(rng, 0.015, 0.14)
    gap = 0 if rng.random() < 0.15 else dash * rng.uniform(0.5, 1.2) + width
    padded = np.pad(regions, 1, constant_values=-1)

    def region(row: int, column: int) -> int:
        return int(padded[row + 1, column + 1])

    for row, column in np.ndindex(sheet.size, sheet.size):
        own = region(row, column)
        for down, right in SIDES:
            if own < 0 or region(row + down, column + right) == own:
                continue
            ends = []
            for sign in (-1, 1):
                beside = row + sign * right, column + sign * down
                turns_out = region(beside[0] + down, beside[1] + right) == own
                reach = sign * (0.5 - inset if region(*beside) != own else 0.5 + inset * turns_out)
                ends.append(
                    (
                        column + 0.5 + right * (0.5 - inset) + down * reach,
                        row + 0.5 + down * (0.5 - inset) + right * reach,
                    )
                )
            sheet.dashes(ends, width, colour, dash, gap)
            truth.flag("fence", (row, column), (row + down, column + right))
    return inset
