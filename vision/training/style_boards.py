"""What a board has beside its digits, none of which tells givens from entries: tints, highlights, lines and clues."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from puzzlelens_vision.arrays import Colour, Picture, Place
from training.apps import rounded, texture, wallpaper
from training.fonts import Foundry
from training.palette import BLACK, WHITE, Palette
from training.rules import random_ruling, rule
from training.sheet import DrawnSheet, Truth, capsule, centre, hue, mix, spread
from training.style_looks import Look

SIZE = 9
PLACES = [(row, column) for row in range(SIZE) for column in range(SIZE)]
BOXES = np.arange(SIZE)[:, None] // 3 * 3 + np.arange(SIZE) // 3


@dataclass(frozen=True)
class Game:
    digits: dict[Place, int]
    givens: frozenset[Place]
    is_caged: bool

    @classmethod
    def random(cls, rng: random.Random, is_played: bool, is_caged: bool) -> Game:
        """The count of its digits says little of whether it is played, so the network must go by their looks."""
        if is_caged:
            count = rng.choice([0, 0, rng.randint(1, 8), rng.randint(8, 35)][0 if is_played else 2 :])
        else:
            count = rng.randint(1, 20) if rng.random() < 0.1 else round(rng.triangular(20, 56, 28))
        if not is_played and rng.random() < (0.05 if is_caged else 0.25):
            count = min(rng.randint(45, 90), len(PLACES))
        entered = is_played * rng.choice([1, rng.randint(2, 6), *(rng.randint(3, 70) for _ in range(4)), len(PLACES)])
        places, order = rng.sample(PLACES, len(PLACES)), rng.sample(list(range(1, SIZE + 1)) * SIZE, len(PLACES))
        if rng.random() < 0.15:  # setters like a theme, and a digit's shape must not pass for a style
            order = rng.choices(range(1, SIZE + 1), [rng.random() ** 4 for _ in range(SIZE)], k=len(PLACES))
        return cls(dict(zip(places[: count + entered], order, strict=False)), frozenset(places[:count]), is_caged)

    def holding(self, digit: int) -> list[Place]:
        return [place for place, own in self.digits.items() if own == digit]


def wash(looks: dict[Place, Look], places: Sequence[Place], colour: Colour, opacity: float) -> None:
    for place in places:
        look = looks[place]
        plate = look.plate and mix(look.plate, colour, opacity / 2)
        looks[place] = replace(look, ground=mix(look.ground, colour, opacity), plate=plate)


def _restyle(looks: dict[Place, Look], places: Sequence[Place], colour: Colour, plate: Colour | None = None) -> None:
    for place in places:
        look = looks[place]
        looks[place] = replace(look, type=replace(look.type, colour=colour), plate=plate or look.plate)


def tint_puzzle(looks: dict[Place, Look], cages: Picture, is_caged: bool, palette: Palette, rng: random.Random) -> None:
    """Grounds that belong to the puzzle: cages, regions, alternate boxes, diagonals or scattered cells."""
    opacity = 1 if len({look.ground for look in looks.values()}) == 1 else 0.5
    if rng.random() < (0.5 if is_caged else 0.06):
        depth, is_grey = rng.uniform(0.15, 0.8), rng.random() < 0.35
        tints = [
            palette.tone(depth * step / 5)
            if is_grey
            else mix(palette.paper, hue(rng, 0.6 if palette.is_dark else 1), depth)
            for step in range(5)
        ]
        for cage in range(cages.max() + 1):
            wash(looks, [place for place in PLACES if cages[place] == cage], rng.choice(tints), opacity)
    elif rng.random() < 0.3:
        parity, share = rng.randrange(2), rng.choice([0.05, 0.2, 0.45])
        alternate = [place for place in PLACES if BOXES[place] % 2 == parity]
        others = [
            [place for place in PLACES if place[0] == place[1] or sum(place) == SIZE - 1],
            [place for place in PLACES if place[0] % 4 and place[1] % 4],
            [place for place in PLACES if rng.random() < share],
        ]
        wash(looks, rng.choice([alternate] * 9 + others), palette.tint(rng), opacity)


def highlight(looks: dict[Place, Look], game: Game, palette: Palette, rng: random.Random) -> None:
    """The chosen cell, its houses, the cells with its digit, and mistakes."""
    chosen = rng.choice(rng.choice([PLACES, list(game.digits), [*(game.digits.keys() - game.givens)] or PLACES]))
    bright = hue(rng, 0.6 if palette.is_dark else 1, rng.uniform(0.2, 1))
    deep, red = palette.accent(rng), hue(rng, rng.uniform(0.75, 1), rng.uniform(0.5, 1), rng.gauss(0, 0.015))
    # Where the ground marks the givens, most apps let it show through a highlight.
    solid = rng.uniform(0.3, 0.7) if rng.random() < 0.8 and len({look.ground for look in looks.values()}) > 1 else 1
    if rng.random() < 0.45:
        with_box = rng.random() < 0.7
        houses = [
            place
            for place in PLACES
            if chosen[0] == place[0] or chosen[1] == place[1] or (with_box and BOXES[place] == BOXES[chosen])
        ]
        tint = palette.tint(rng) if rng.random() < 0.85 else mix(palette.paper, bright, 0.7)
        wash(looks, houses, tint, rng.choice([solid, rng.uniform(0.3, 0.8)]))
    twins, manner = game.holding(game.digits.get(chosen, rng.randint(1, 3 * SIZE))), rng.random()
    if manner < 0.4:
        wash(looks, twins, rng.choice([bright, palette.tone(0.25)]), rng.choice([solid, rng.uniform(0.3, 0.8)]))
    elif manner < 0.43:
        _restyle(looks, twins, deep)
    elif manner < 0.48:
        _restyle(looks, twins, palette.paper, deep)
    elif manner < 0.5:
        looks |= {place: replace(looks[place], type=replace(looks[place].type, boldness=6)) for place in twins}
    if (manner := rng.random()) < 0.55:
        wash(looks, [chosen], bright, rng.choice([1, rng.uniform(0.4, 1)]))
    elif manner < 0.65:
        wash(looks, [chosen], deep, 1)
        _restyle(looks, [chosen], palette.paper)
    entries = sorted(game.digits.keys() - game.givens)
    if entries and rng.random() < 0.25:
        wrong = rng.sample(entries, min(len(entries), rng.choice([1, 1, 2, 4])))
        clashing = [rng.choice(game.holding(game.digits[place])) for place in wrong if rng.random() < 0.4]
        if rng.random() < 0.8:
            _restyle(looks, wrong + clashing * (rng.random() < 0.3), red)
        if rng.random() < 0.4:
            wash(looks, wrong + clashing, red, rng.uniform(0.15, 0.5))


def paint(sheet: DrawnSheet, looks: dict[Place, Look], palette: Palette, rng: random.Random) -> None:
    """The grounds, as plain cells or as tiles, with their plates and the lines."""
    gap, rounding = rng.choice([0] * 4 + [spread(rng, 0.02, 0.07)]), rng.choice([0, 0.1, 0.25])
    inset, radius = rng.uniform(0.04, 0.14), rng.choice([0.5, 0.5, 0.12])
    gloss, unevenness = (rng.uniform(-0.2, 0.2), rng.uniform(0, 0.06)) if gap and rng.random() < 0.4 else (0, 0)
    sheet.rectangle(0, 0, SIZE, SIZE, palette.tone(rng.uniform(0.1, 1)))
    for (row, column), look in looks.items():
        ground = mix(look.ground, rng.choice([WHITE, BLACK]), rng.uniform(0, unevenness))
        sheet.tint((row, column), ground, rounded((row, column), gap, rounding) if gap else None)
        if gloss:
            sheet.polygon(
                rounded((row, column), gap + 0.1, 0.3), mix(ground, WHITE if gloss > 0 else BLACK, abs(gloss))
            )
        if look.bevel:
            outline, (lit, shaded) = rounded((row, column), 0.07, 0), (WHITE, BLACK)[:: 1 if look.bevel > 0 else -1]
            sheet.line(outline[6:19], 0.06, mix(look.ground, lit, abs(look.bevel)))
            sheet.line(outline[[18, 0, 6]], 0.06, mix(look.ground, shaded, abs(look.bevel)))
        if look.plate:
            sheet.polygon(rounded((row, column), inset, radius), look.plate)
    if rng.random() < 0.1:
        texture(sheet, rng)
    elif rng.random() < 0.02:
        wallpaper(sheet, rng)
    ruling = random_ruling(rng, palette)
    if gap:
        ruling = replace(ruling, light=0, heavy=gap * rng.uniform(1, 4.5), is_double=False)
    rule(sheet, Truth(SIZE), BOXES, ruling, rng)


def add_clues(
    sheet: DrawnSheet, cages: Picture, is_caged: bool, palette: Palette, foundry: Foundry, rng: random.Random
) -> None:
    """What crowds a digit: totals and outlines, or lines, circles and discs."""
    if is_caged:
        face, height, colour = foundry.pick(rng), rng.uniform(0.12, 0.24), palette.tone(rng.uniform(0.5, 1))
        if rng.random() < 0.25:  # some cells are in no cage
            cages = np.where(np.isin(cages, rng.sample(range(cages.max()), cages.max() // 2)), -1, cages)
        for first in np.unique(cages, return_index=True)[1][int(cages.min() < 0) :].tolist():
            row, column = PLACES[first]
            sheet.text(
                face.ink(str(rng.randint(3, 30))), face, (column + 0.08, row + 0.08 + height / 2), height, colour, 0
            )
        inset, dash = rng.uniform(0.05, 0.12), rng.choice([0.06, 0.1, 2])
        for row, column in PLACES:
            corners = rounded((row, column), inset, 0)[::6]
            for side, (down, right) in enumerate([(1, 0), (0, -1), (-1, 0), (0, 1)]):
                if cages[row, column] not in (-1, cages[(row + down) % SIZE, (column + right) % SIZE]):
                    sheet.dashes(corners[[side, (side + 1) % 4]], 0.02, colour, dash, 0.06)
    if rng.random() < 0.1:
        width, is_filled = spread(rng, 0.025, 0.35), rng.random() < 0.5
        colour = mix(
            palette.paper,
            rng.choice([palette.ink, palette.accent(rng)]),
            rng.uniform(0.15, 0.4 if width > 0.08 else 0.9),
        )
        for place in rng.sample(PLACES, rng.randint(3, 14)):
            start, radius = centre(place), rng.uniform(0.33, 0.43)
            path = start + np.cumsum(
                [(0, 0)] + [rng.choices([-1, 0, 1], k=2) for _ in range(rng.randint(0, 4))], axis=0
            )
            sheet.line(path, width, colour)
            sheet.polygon(capsule(start, start, radius), mix(palette.paper, colour, 0.6 * is_filled))
            sheet.line(capsule(start, start, radius), 0.03, colour, closed=True)


def add_pointers(sheet: DrawnSheet, palette: Palette, rng: random.Random) -> None:
    if rng.random() < 0.3:
        ring = rounded(rng.choice(PLACES), rng.uniform(0.02, 0.12), rng.choice([0, 0.1, 0.5]))
        sheet.line(ring, rng.uniform(0.02, 0.08), palette.accent(rng), closed=True)
    if rng.random() < 0.12:
        pointer = np.array([(0, 0), (0, 0.45), (0.12, 0.33), (0.3, 0.33)]) + [rng.uniform(0, SIZE) for _ in range(2)]
        sheet.polygon(pointer, rng.choice([WHITE, BLACK]))
        sheet.line(pointer, 0.02, BLACK, closed=True)
