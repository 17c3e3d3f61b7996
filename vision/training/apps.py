"""The looks of Sudoku apps, made up at random: themes, textured boards, tiles and highlights.

A screenshot is drawn in four steps: a style in `app_palette`, `paint_app`, the puzzle's print, and `play` in the app.
"""

from __future__ import annotations

import math
import random
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_solver.model import Puzzle
from puzzlelens_vision.arrays import Floats
from training.palette import BLACK, WHITE, Palette
from training.printing import Style
from training.sheet import Colour, DrawnSheet, Place, hue, mix, spread


def app_palette(rng: random.Random) -> Palette:
    """A light theme, a dark one, or a board of some colour between."""
    theme = rng.random()
    if theme < 0.33:
        paper = mix(BLACK, hue(rng, 1, rng.uniform(0, 0.7)), rng.triangular(0, 0.42, 0.1))
        return Palette(paper, mix(WHITE, hue(rng, 0.7), rng.choice([0, 0.1, rng.uniform(0, 0.55)])))
    if theme < 0.5:
        paper = mix(hue(rng, rng.uniform(0.75, 1), rng.uniform(0.2, 0.7)), (235, 200, 140), rng.uniform(0.3, 0.9))
    else:
        paper = WHITE if theme < 0.82 else hue(rng, rng.uniform(0.88, 1), rng.uniform(0, 0.12))
    return Palette(paper, mix(BLACK, hue(rng, 0.7, 0.5), rng.choice([0, 0.15, rng.uniform(0, 0.6)]) * min(paper) / 255))


def paint_app(sheet: DrawnSheet, puzzle: Puzzle, style: Style, rng: random.Random) -> Style:
    """Paint what lies under an app's lines and digits. Returns the style in which to print the puzzle on it."""
    palette, size = style.palette, sheet.size
    fills = _fills(puzzle, palette, rng)
    height = rng.uniform(0.17, 0.4) if rng.random() < 0.15 else rng.uniform(0.4, 0.68)
    digits = replace(style.digits, height=height, offset=(rng.gauss(0, 0.01), rng.gauss(0, 0.025)), halo=False)
    style = replace(style, digits=digits, shaded=False)
    if puzzle.box and rng.random() < 0.22:
        style = _lay_tiles(sheet, fills, style, rng)
    else:
        for (row, column), colour in fills.items():
            sheet.rectangle(column, row, column + 1, row + 1, colour)
    if rng.random() < 0.15:
        texture(sheet, rng)
    if rng.random() < 0.3:  # the cursor
        ring = rounded((rng.randrange(size), rng.randrange(size)), rng.uniform(0.02, 0.1), rng.choice([0, 0.1, 0.2]))
        sheet.line(ring, rng.uniform(0.02, 0.07), palette.accent(rng), closed=True)
    return style


def rounded(place: Place, inset: float, radius: float) -> Floats:
    """The outline of a cell, drawn in by `inset`, with round corners."""
    radius = min(radius, 0.5 - inset)
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 6)) * math.pi / 2
    corners = np.array([[[1, 1]], [[-1, 1]], [[-1, -1]], [[1, -1]]]) * (0.5 - inset - radius)
    outline = corners + radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.asarray(outline.reshape(-1, 2) + np.array([place[1] + 0.5, place[0] + 0.5]))


def _fills(puzzle: Puzzle, palette: Palette, rng: random.Random) -> dict[Place, Colour]:
    """Alternate boxes, the givens, the chosen cell with its houses, and every cell that has the chosen digit."""
    size, (height, width) = puzzle.size, puzzle.box or (1, 1)
    places = [(row, column) for row in range(size) for column in range(size)]
    givens = {(cell.row, cell.column): digit for cell, digit in puzzle.givens.items()}
    fills = dict.fromkeys(places, palette.paper)

    def box(place: Place) -> Place:
        return place[0] // height, place[1] // width

    def wash(washed: list[Place], colour: Colour, opacity: float) -> None:
        fills.update({place: mix(fills[place], colour, opacity) for place in washed})

    if puzzle.box and rng.random() < 0.25:
        parity = rng.randrange(2)
        wash([place for place in places if sum(box(place)) % 2 == parity], palette.tint(rng), 1)
    if rng.random() < 0.3:
        wash(list(givens), palette.tint(rng), 1)
    chosen = rng.choice(places)
    if rng.random() < 0.55:
        with_box = rng.random() < 0.7
        lines = [place for place in places if chosen[0] == place[0] or chosen[1] == place[1]]
        houses = {*lines, *(place for place in places if with_box and box(place) == box(chosen))}
        wash(sorted(houses), palette.tint(rng), rng.uniform(0.5, 1))
    bright = hue(rng, 0.55 if palette.is_dark else 1, rng.uniform(0.3, 1))
    bright = bright if palette.is_dark or bright[1] > 150 else mix(bright, WHITE, 0.4)
    if rng.random() < 0.4:
        digit = rng.randint(1, size)
        alike = [place for place in places if givens.get(place, rng.randint(1, 2 * size)) == digit]
        wash(alike, rng.choice([bright, palette.tone(0.3)]), rng.uniform(0.4, 1))
    if rng.random() < 0.7:
        wash([chosen], bright, rng.uniform(0.4, 1))
    return fills


def _lay_tiles(sheet: DrawnSheet, fills: dict[Place, Colour], style: Style, rng: random.Random) -> Style:
    """Cells as tiles, flat or bevelled. The gaps between them serve as the lines."""
    palette, gap = style.palette, spread(rng, 0.03, 0.13)
    board = rng.choice([palette.tone(rng.uniform(0.2, 0.9)), mix(palette.paper, palette.accent(rng), 0.7)])
    if 330 < sum(palette.paper) < 660 and rng.random() < 0.4:
        board = WHITE
    radius, bevel = rng.choice([0, 0.08, 0.15, 0.25]), rng.choice([0, 0, rng.uniform(0.03, 0.08)])
    sheet.rectangle(-gap, -gap, sheet.size + gap, sheet.size + gap, board)
    for place, colour in fills.items():
        outline = rounded(place, gap / 2, radius)
        if bevel:
            sheet.polygon(outline, mix(colour, BLACK, 0.3))
            sheet.polygon(outline[9:21], mix(colour, WHITE, 0.5))
            outline = rounded(place, gap / 2 + bevel, radius)
        sheet.polygon(outline, colour)
    heavy = min(gap * rng.uniform(1.7, 3), 0.2)
    heavy_colour = rng.choice([board, board, palette.ink])
    ruling = replace(
        style.ruling, light=gap, heavy=heavy, frame=heavy, light_colour=board, heavy_colour=heavy_colour, dash=0
    )
    return replace(style, ruling=ruling)


def texture(sheet: DrawnSheet, rng: random.Random) -> None:
    """Wood, parchment or a gradient: noise of one grain across and another down."""
    noise = np.random.default_rng(rng.getrandbits(32))
    coarse = noise.normal(225, rng.uniform(4, 16), [round(spread(rng, 2, 25 * sheet.size)) for _ in range(2)])
    shade = cv2.resize(coarse.clip(0, 255).astype(np.uint8), sheet.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    sheet.pixels[:] = cv2.multiply(sheet.pixels, cv2.cvtColor(shade, cv2.COLOR_GRAY2RGB), scale=1 / 230)
