"""Scraps of grids whose cells hold any short text, in print or by hand."""

from __future__ import annotations

import random
import string
from dataclasses import replace
from itertools import product

import numpy as np

from puzzlelens_vision.arrays import Picture, Place
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.symbols import CELL_REACH, SHAPE, TURNED_SHARE, ink_crops, spell
from training.fonts import Foundry
from training.handwriting import Writer
from training.palette import Palette, random_palette
from training.sheet import UNKNOWN, DrawnSheet, centre, mix
from training.symbols import scraps
from training.symbols.scraps import Position, Type

SIZE = 6
# Each range of texts, and its share. Letters past P are for Sudokus that spell a word.
TEXTS = (
    (string.digits, 30),
    (tuple(map(str, range(10, 17))), 15),
    (tuple(map(str, range(17, 100))), 2),
    (string.ascii_uppercase[:7], 13),
    (string.ascii_uppercase[7:16], 12),
    (string.ascii_uppercase[16:], 5),
    (string.ascii_lowercase[:7], 10),
    (string.ascii_lowercase[7:16], 5),
    (string.ascii_lowercase[16:], 2.5),
)
OTHER_SIGNS = "*#+?@&%$=<>"
Classes = tuple[int, ...]  # a class for each of the network's choices
NOTHING: Classes = (EMPTY, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN)


def label(fill: int, text: str) -> Classes:
    return fill, 0, *spell(text)


def cell_examples(seed: int, foundry: Foundry) -> tuple[Picture, Picture]:
    """The crops of one scrap's cells, and their labels."""
    rng = random.Random(f"symbols {seed}")
    palette = random_palette(rng)
    sheet = DrawnSheet(SIZE, palette.paper, scraps.SCRAP_PIXELS, margin=0.3)
    places = [(row, column) for row, column in product(range(SIZE), repeat=2)]
    _draw_ground(sheet, rng, palette, places)
    writer = Writer.random(rng, palette, foundry) if rng.random() < 0.4 else None
    height, clutter = Type.random(rng, palette, foundry).height, rng.choice([0, 0, 0, 0.15, 0.4])
    labels = []
    for place in places:
        if place[1] % 3 == 0:
            style = replace(Type.random(rng, palette, foundry), height=height * rng.uniform(0.95, 1.1))
            offset = rng.gauss(0, 0.035), rng.gauss(0, 0.05)
        if rng.random() < clutter:
            _draw_clutter(sheet, rng, palette, style, place)
        at = centre(place)[0] + offset[0], centre(place)[1] + offset[1]
        labels.append(_fill_cell(sheet, rng, style, writer, place, at))
    picture, mesh = scraps.copied(sheet, rng, height)
    crops, truth = ink_crops(picture, mesh, np.array(list(map(centre, places))), CELL_REACH), np.array(labels, np.uint8)
    for index in np.flatnonzero(truth[:, 1] == 0):
        if rng.random() < TURNED_SHARE:
            quarters = rng.randint(1, 3)
            crops[index], truth[index, 1:] = np.rot90(crops[index], quarters), (quarters, *NOTHING[2:])
    return crops, truth


def _fill_cell(
    sheet: DrawnSheet, rng: random.Random, style: Type, writer: Writer | None, place: Place, at: Position
) -> Classes:
    text = rng.choice(rng.choices(*zip(*TEXTS, strict=True))[0])
    if writer and rng.random() < 0.07:
        writer.rub_out(sheet, place)
    if rng.random() < 0.1 + 0.08 * bool(writer):
        if writer and rng.random() < 0.4:
            writer.note_candidates(sheet, place)
        elif rng.random() < 0.25:
            _draw_notes(sheet, rng, style, place)
        elif rng.random() < 0.2:  # print from the other side of the page
            replace(style, colour=mix(sheet.paper, style.colour, rng.uniform(0.03, 0.13))).draw(sheet, text, at)
        return NOTHING
    if writer and rng.random() < 0.55:
        at = rng.gauss(centre(place)[0], 0.05), rng.gauss(centre(place)[1], 0.05)
        scraps.write(writer, sheet, text, at, writer.height * rng.uniform(0.8, 1.1))
        return label(HANDWRITTEN, text)
    if rng.random() < 0.02:
        _draw_shape(sheet, rng, style, at)
        return PRINTED, UNKNOWN, *spell(SHAPE)
    style.draw(sheet, text, at)
    return label(PRINTED, text)


def _draw_ground(sheet: DrawnSheet, rng: random.Random, palette: Palette, places: list[Place]) -> None:
    """Ruled cells or separate tiles, some of them tinted."""
    tint, tinted = palette.tint(rng), rng.choice([0, 0, 0.3, 0.6, 1])
    is_tiled, half, radius = rng.random() < 0.18, rng.uniform(0.38, 0.49), rng.choice([0, 0, 0.08, 0.2, 0.38])
    edge, width = palette.tone(rng.uniform(0.3, 1)), rng.uniform(0.015, 0.06)
    for place in places:
        outline = scraps.box_outline(centre(place), *(((half, half), radius) if is_tiled else ((0.5, 0.5), 0)))
        if rng.random() < tinted:
            sheet.polygon(outline, tint)
        if is_tiled:
            sheet.line(outline, width, edge, closed=True)
    if not is_tiled:
        scraps.rule(sheet, rng, palette)


def _draw_clutter(sheet: DrawnSheet, rng: random.Random, palette: Palette, style: Type, place: Place) -> None:
    """What variants print in a cell besides its symbol."""
    at, kind = centre(place), rng.randrange(6)
    if kind == 0:
        sheet.line(scraps.circle(at, rng.uniform(0.38, 0.46)), 0.025, palette.tone(rng.uniform(0.4, 1)), closed=True)
    elif kind == 1:
        sheet.polygon(scraps.box_outline(at, (0.4, 0.4), rng.choice([0, 0.4])), palette.tint(rng))
    elif kind == 2:
        ends = [np.add(at, 0.5 * np.array(rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)]))) * 1, at]
        width, tone = rng.choice([(0.02, rng.uniform(0.3, 0.7)), (0.25, rng.uniform(0.1, 0.3))])
        sheet.line([*ends, 2 * np.array(at) - ends[0]], width, palette.tone(tone))
    else:
        if kind == 3:
            sheet.dashes(scraps.box_outline(at, (0.41, 0.41), 0)[::5], 0.02, palette.ink, 0.07, 0.06)
        mark = replace(style, height=min(rng.uniform(0.12, 0.22), 0.55 * style.height))
        text = str(rng.randint(1, rng.choice([20, 45, 3000]))) + rng.choice(["", "+", "-", "x"])
        mark.draw(sheet, text, (place[1] + 0.08 + mark.width(text) / 2, place[0] + 0.07 + mark.height / 2))


def _draw_notes(sheet: DrawnSheet, rng: random.Random, style: Type, place: Place) -> None:
    """An app's candidates, each in its own spot."""
    side = rng.choice([3, 4])
    small = replace(style, height=rng.uniform(0.4, 0.6) / side, dots=0)
    for index in rng.sample(range(side**2), rng.randint(1, 6)):
        v, u = (0.08 + 0.84 * (step + 0.5) / side for step in divmod(index, side))
        small.draw(sheet, rng.choice([str(index + 1), f"{index:X}"]), (place[1] + u, place[0] + v))


def _draw_shape(sheet: DrawnSheet, rng: random.Random, style: Type, at: Position) -> None:
    if rng.random() < 0.4:
        style.draw(sheet, rng.choice(OTHER_SIGNS), at)
        return
    corners = rng.choice([3, 4, 5, 10, 16])
    angles = (np.arange(corners) + rng.choice([0, 0.5])) * 2 * np.pi / corners
    radii = 0.6 * style.height * np.where((corners == 10) & (np.arange(corners) % 2 == 1), 0.45, 1)
    outline = at + radii[:, None] * np.stack([np.sin(angles), -np.cos(angles)], axis=1)
    if corners == 16 or rng.random() < 0.6:
        sheet.polygon(outline, style.colour)
    else:
        sheet.line(outline, 0.035, style.colour, closed=True)
