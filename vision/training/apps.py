"""The looks of Sudoku apps, made up at random: themes, textured boards, tiles and highlights.

A screenshot is drawn in four steps: a style in `app_palette`, `paint_app`, the puzzle's print, and `play` in the app.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_solver.model import USUAL_BOX, Puzzle
from puzzlelens_vision.arrays import Colour, Floats, Place
from training.palette import BLACK, WHITE, Palette
from training.printing import Style
from training.sheet import DrawnSheet, capsule, centre, hue, luma, mix, spread

LEGIBLE = 45  # levels of luma between ink and ground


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
    height = rng.uniform(*rng.choices([(0.17, 0.4), (0.4, 0.68), (0.68, 0.84)], [15, 77, 8])[0])
    digits = replace(style.digits, height=height, offset=(rng.gauss(0, 0.01), rng.gauss(0, 0.025)), halo=False)
    if rng.random() < 0.1:
        digits = replace(digits, boldness=rng.choice([-2, -3]))
    style, manner = replace(style, digits=digits, shaded=False), rng.random()
    if has_tiles := bool(puzzle.box and manner < 0.26):
        style = _lay_tiles(sheet, fills, style, rng)
    elif puzzle.cages and manner < 0.3:
        style = _colour_cages(sheet, puzzle, style, rng)
    else:
        for place, colour in fills.items():
            sheet.tint(place, colour)
        if manner > 0.8:
            style = _thin_out_lines(sheet, puzzle, style, rng)
    if rng.random() < (0.35 if has_tiles else 0.15):
        texture(sheet, rng)
    elif rng.random() < 0.15:
        wallpaper(sheet, rng)
    if rng.random() < 0.15:
        _shade_rims(sheet, rng)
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
    gloss, is_engraved = rng.choice([0, 0, rng.uniform(-0.15, 0.15)]), rng.random() < 0.3
    if is_engraved:  # only their rims part the tiles from the board
        board, bevel = mix(palette.paper, board, rng.uniform(0, 0.3)), rng.uniform(0.015, 0.05)
    sheet.rectangle(-gap, -gap, sheet.size + gap, sheet.size + gap, board)
    for place, colour in fills.items():
        outline = rounded(place, gap / 2, radius)
        if bevel:
            sheet.polygon(outline, mix(colour, BLACK, 0.3))
            sheet.polygon(np.roll(outline, 12 * is_engraved, axis=0)[9:21], mix(colour, WHITE, 0.5))
            outline = rounded(place, gap / 2 + bevel, radius)
        sheet.tint(place, colour, outline)
        if gloss:
            sheet.polygon(rounded(place, gap / 2 + bevel + 0.07, 0.2), WHITE if gloss > 0 else BLACK, abs(gloss))
    heavy = min(gap * rng.uniform(1.7, 3), 0.2)
    heavy_colour = rng.choice([palette.ink] if is_engraved else [board, board, palette.ink])
    if rng.random() < 0.3:  # a thin outline round each box, in the gap between the tiles
        heavy, heavy_colour = gap * rng.uniform(0.6, 1.1), rng.choice([palette.ink, palette.accent(rng)])
    ruling = replace(
        style.ruling, light=gap, heavy=heavy, frame=heavy, light_colour=board, heavy_colour=heavy_colour, dash=0
    )
    return replace(style, ruling=ruling)


def _colour_cages(sheet: DrawnSheet, puzzle: Puzzle, style: Style, rng: random.Random) -> Style:
    """Each cage in a colour picked at random, with few lines or none."""
    depth, ink = rng.uniform(0.4, 1), style.palette.ink
    for cage in puzzle.cages:
        colour = legible_under(ink, mix(style.palette.paper, hue(rng, rng.uniform(0.4, 1), rng.random()), depth))
        for cell in cage.cells:
            sheet.tint((cell.row, cell.column), colour)
    light = style.ruling.light * (rng.random() < 0.4)
    ruling = replace(style.ruling, light=light, heavy=0, frame=light, is_double=False)
    digits, marks = replace(style.digits, colour=ink), replace(style.marks, colour=ink)
    return replace(style, ruling=ruling, digits=digits, marks=marks, fence=None, tinted=False)


def legible_under(ink: Colour, ground: Colour) -> Colour:
    """The ground, moved away from the ink until print shows on it."""
    away = WHITE if luma(ink) < 128 else BLACK
    while (luma(ground) - luma(ink)) * (1 if away == WHITE else -1) < LEGIBLE:
        ground = mix(ground, away, 0.15)
    return ground


def _thin_out_lines(sheet: DrawnSheet, puzzle: Puzzle, style: Style, rng: random.Random) -> Style:
    """No lines between cells, and often no frame. Over cages with solid borders, the boxes may be dashed."""
    ruling, size = style.ruling, sheet.size
    if puzzle.cages and size in USUAL_BOX and rng.random() < 0.6:
        (height, width), dash = USUAL_BOX[size], spread(rng, 0.04, 0.14)
        lines = [[(0, at), (size, at)] for at in range(height, size, height)]
        lines += [[(at, 0), (at, size)] for at in range(width, size, width)]
        for ends in lines:
            sheet.dashes(ends, ruling.light, style.palette.tone(rng.uniform(0.2, 0.6)), dash, dash)
    heavy, frame = spread(rng, 0.015, 0.06), ruling.frame * (bool(puzzle.cages) or rng.random() < 0.4)
    return replace(style, ruling=replace(ruling, light=0, heavy=heavy, frame=frame, is_double=False))


def _shade_rims(sheet: DrawnSheet, rng: random.Random) -> None:
    """Each cell darkens towards its rim, as a cushion does. Its middle is no disc and no square."""
    places = np.arange(len(sheet.pixels), dtype=np.float32) / sheet.cell_pixels - sheet.margin
    offsets, is_inside = np.abs(places % 1 - 0.5), (places > 0) & (places < sheet.size)
    power = rng.choice([2, 2, 4, 8])
    distances = (offsets[:, None] ** power + offsets**power) ** (1 / power)
    shade = rng.uniform(0.02, 0.14) * np.minimum(2 * distances, 1.2) ** rng.uniform(2, 5)
    sheet.pixels[:] = sheet.pixels * (1 - shade * np.outer(is_inside, is_inside))[..., None]


def wallpaper(sheet: DrawnSheet, rng: random.Random) -> None:
    """A picture that shows through the board: blots and curves of colour, sharp or blurred."""
    picture = DrawnSheet(sheet.size, WHITE, 32, sheet.margin)
    for _ in range(rng.randint(4, 40)):
        start = np.array([rng.uniform(-1, sheet.size + 1) for _ in range(2)])
        end = start + np.array([rng.gauss(0, 1.5) for _ in range(2)])
        colour = hue(rng, rng.uniform(0.1, 1), rng.random())
        if rng.random() < 0.7:
            picture.polygon(capsule(start, end, spread(rng, 0.3, 2)), colour)
        else:
            picture.line(capsule(start, start, spread(rng, 1, 6)), spread(rng, 0.1, 0.6), colour, closed=True)
    blurred = cv2.GaussianBlur(picture.pixels, (0, 0), spread(rng, 0.4, 12))
    share = rng.uniform(0.08, 0.3)
    cv2.addWeighted(sheet.pixels, 1 - share, cv2.resize(blurred, sheet.pixels.shape[1::-1]), share, 0, sheet.pixels)


def point_out(sheet: DrawnSheet, palette: Palette, empty: Sequence[Place], rng: random.Random) -> None:
    """What an app lays over its board: a hint's outline and its arrows between candidates, or a text cursor."""
    size, colour = sheet.size, palette.accent(rng)
    if rng.random() < 0.4:
        left, top = rng.randrange(size), rng.randrange(size)
        right, bottom = min(left + 3, size), min(top + rng.choice([1, 3]), size)
        left, top, right, bottom = rng.choice(
            [(0, top, size, top + 1), (left, 0, left + 1, size), (left, top, right, bottom)]
        )
        outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
        sheet.line(outline, rng.uniform(0.03, 0.09), colour, closed=True)
    if len(empty) > 1 and rng.random() < 0.4:
        for _ in range(rng.randint(1, 5)):
            # They join candidates, which lie off the middles of the cells.
            start, end = (np.add(centre(at), rng.choices([-0.3, 0.3], k=2)) for at in rng.sample(empty, 2))
            along = 0.18 * (end - start) / np.linalg.norm(end - start)
            across = along[::-1] * (0.4, -0.4)
            sheet.dashes([start, end], 0.025, colour, *rng.choice([(20, 0), (0.1, 0.08)]))
            sheet.polygon([end, end - along + across, end - along - across], colour)
    if empty and rng.random() < 0.4:
        (u, v), half = centre(rng.choice(empty)), rng.uniform(0.25, 0.4)
        u += rng.choice([0, 0, -0.33])
        sheet.rectangle(u, v - half, u + rng.uniform(0.015, 0.035), v + half, palette.ink)


def texture(sheet: DrawnSheet, rng: random.Random) -> None:
    """Wood, parchment or a gradient: noise of one grain across and another down."""
    noise = np.random.default_rng(rng.getrandbits(32))
    coarse = noise.normal(225, rng.uniform(4, 22), [round(spread(rng, 2, 25 * sheet.size)) for _ in range(2)])
    shade = cv2.resize(coarse.clip(0, 255).astype(np.uint8), sheet.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    sheet.pixels[:] = cv2.multiply(sheet.pixels, cv2.cvtColor(shade, cv2.COLOR_GRAY2RGB), scale=1 / 230)
