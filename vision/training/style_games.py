"""Games for the style network: givens and entries that differ in ways drawn at random, among things that do not count.

The digits obey no rule, and only their looks are drawn with care, so that a grid takes little time.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Picture
from training import clutter
from training.apps import LEGIBLE, app_palette, legible_under, rounded, texture, wallpaper
from training.fonts import Face, Foundry, PixelFace, SquareFace
from training.handwriting import Writer
from training.lettering import DigitStyle
from training.palette import BLACK, PLAIN, WHITE, Palette, random_palette
from training.rules import numbered, random_ruling, rule
from training.sheet import Colour, DrawnSheet, Place, Truth, capsule, centre, hue, luma, mix, spread
from training.variants.scatter import patches

SIZE = 9
PLACES = [(row, column) for row in range(SIZE) for column in range(SIZE)]
BOXES = np.arange(SIZE)[:, None] // 3 * 3 + np.arange(SIZE) // 3
WRITERS, ATTEMPTS = 250, 3  # hands, and the attempts of each at each digit
TYPESET, ODD_TYPE, BY_HAND = range(3)  # letterings; an odd typeface may pass for handwriting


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


@dataclass(frozen=True)
class Look:
    """How one cell is shown."""

    type: DigitStyle
    ground: Colour
    plate: Colour | None = None  # a disc or a tile behind the digit
    bevel: float = 0  # how far a tile is raised, or sunk


class DrawnGame(NamedTuple):
    sheet: DrawnSheet
    game: Game
    letterings: dict[Place, int]


def app_game(rng: random.Random, foundry: Foundry) -> DrawnGame:
    palette = _usual_palette(rng) if rng.random() < 0.6 else app_palette(rng)
    game = Game.random(rng, is_played=rng.random() < 0.68, is_caged=rng.random() < 0.18)
    plain, slightest = Look(_typeface(rng, palette, foundry, game.is_caged), palette.paper), rng.choice([0.6] + [1] * 6)
    given, entered = _two_looks(plain, palette, foundry, rng)
    while _difference(given, entered) < slightest or not (_is_legible(given) and _is_legible(entered)):
        given, entered = _two_looks(plain, palette, foundry, rng)
    is_blank_like_givens = given.ground == plain.ground and rng.random() < 0.5
    blank = replace(given if is_blank_like_givens else entered, ground=plain.ground, plate=None, bevel=entered.bevel)
    if entered.ground != plain.ground and rng.random() < 0.6:
        blank = replace(blank, ground=entered.ground)
    looks = {place: given if place in game.givens else entered if place in game.digits else blank for place in PLACES}
    cages = numbered(patches(rng, SIZE, 3 if game.is_caged else SIZE), SIZE)
    _tint(looks, cages, game.is_caged, palette, rng)
    _highlight(looks, game, palette, rng)
    looks = {place: _legible(look, [given, entered]) for place, look in looks.items()}
    sheet = DrawnSheet(SIZE, palette.paper, rng.randint(52, 68), margin=0.3)
    _paint(sheet, looks, palette, rng)
    _add_clues(sheet, cages, game.is_caged, palette, foundry, rng)
    squeeze = rng.choice([0, 0, rng.uniform(0, 0.07)])  # thick borders push digits toward the middle of their box
    for place, digit in game.digits.items():
        style = looks[place].type
        u, v = (own + squeeze * (1 - at % 3) for own, at in zip(style.offset, place[::-1], strict=True))
        replace(style, offset=(u, v)).draw(sheet, str(digit), place)
    _add_pointers(sheet, palette, rng)
    return DrawnGame(sheet, game, {place: _lettering(looks[place].type, foundry) for place in game.digits})


def _usual_palette(rng: random.Random) -> Palette:
    """Most apps are nearly black on nearly white, or the reverse."""
    dark = mix(BLACK, hue(rng, 1, rng.uniform(0, 0.6), rng.gauss(0.6, 0.1)), rng.choice([0, rng.uniform(0, 0.35)]))
    light = mix(WHITE, hue(rng, 0.8, rng.random()), rng.choice([0, 0, rng.uniform(0, 0.12)]))
    return Palette(light, dark) if rng.random() < 0.72 else Palette(dark, light)


def _lettering(style: DigitStyle, foundry: Foundry) -> int:
    return ODD_TYPE if style.slant or type(style.face) is not Face or style.face in foundry.hands else TYPESET


def paper_game(rng: random.Random, foundry: Foundry) -> DrawnGame:
    palette = random_palette(rng)
    game = Game.random(rng, is_played=rng.random() < 0.45, is_caged=rng.random() < 0.12)
    plain = Look(_typeface(rng, palette, foundry, game.is_caged), palette.paper)
    looks = dict.fromkeys(PLACES, plain)
    if rng.random() < 0.1:
        _wash(looks, list(game.givens), palette.tint(rng), 1)
    cages = numbered(patches(rng, SIZE, 3 if game.is_caged else SIZE), SIZE)
    _tint(looks, cages, game.is_caged, palette, rng)
    for place in rng.sample(sorted(game.givens), min(len(game.givens), rng.choice([0] * 7 + [1, 1, 3]))):
        worn = replace(plain.type, colour=mix(plain.type.colour, looks[place].ground, rng.uniform(0.1, 0.6)))
        prize = Look(replace(plain.type, colour=palette.paper), palette.ink)
        looks[place] = replace(looks[place], type=worn) if rng.random() < 0.85 else prize
    sheet = DrawnSheet(SIZE, palette.paper, rng.randint(52, 68), margin=0.3)
    for place, look in looks.items():
        sheet.tint(place, look.ground)
    rule(sheet, Truth(SIZE), BOXES, random_ruling(rng, palette), rng)
    _add_clues(sheet, cages, game.is_caged, palette, foundry, rng)
    player = rng.randrange(WRITERS)
    copyist = rng.choice([player, rng.randrange(WRITERS)]) if rng.random() < 0.07 else None
    pens = [Writer.random(rng, palette, foundry) for _ in range(3)]
    if rng.random() < 0.25:  # a black pen, and digits of the size of the print
        pens[0] = replace(pens[0], colour=plain.type.colour, height=plain.type.height * rng.uniform(0.95, 1.2))
    second_pen = rng.choice([0, 0, 0, 0, rng.random()])
    for place, digit in game.digits.items():
        if place not in game.givens:
            _write(sheet, pens[rng.random() < second_pen], _attempts(foundry, player, digit), place)
        elif copyist is not None:
            _write(sheet, pens[2], _attempts(foundry, copyist, digit), place)
        else:
            looks[place].type.draw(sheet, str(digit), place)
    for row, column in rng.sample(PLACES, rng.choice([0, 0, 10, 40]) * (len(game.digits) > len(game.givens))):
        note = rng.choice(_attempts(foundry, player, rng.randint(1, SIZE)))
        pens[0].put(sheet, note, (column + rng.choice([0.17, 0.83]), row + rng.choice([0.2, 0.8])), 0.24)
    if rng.random() < 0.3:
        clutter.soil(sheet, palette, rng)
    of_givens = _lettering(plain.type, foundry) if copyist is None else BY_HAND
    return DrawnGame(sheet, game, {place: of_givens if place in game.givens else BY_HAND for place in game.digits})


def _typeface(rng: random.Random, palette: Palette, foundry: Foundry, is_caged: bool) -> DigitStyle:
    style = DigitStyle.random(rng, palette, foundry)
    if not _is_legible(Look(style, palette.paper)):
        style = replace(style, colour=WHITE if luma(palette.paper) < 128 else BLACK)
    height = rng.uniform(0.25, 0.4) if rng.random() < 0.06 else rng.uniform(0.38, 0.72)
    offset = rng.gauss(0, 0.015), rng.gauss(0.06 * is_caged, 0.03)
    boldness = rng.choice([0] * 7 + [2, 4, -1, -2])
    return replace(style, face=_face(rng, foundry), height=height, offset=offset, boldness=boldness, halo=False)


def _face(rng: random.Random, foundry: Foundry) -> Face:
    face = foundry.pick(rng)
    odd = rng.choice(foundry.hands or [face]), PixelFace(face.path), SquareFace(face.path, rng.randrange(20))
    return rng.choices([face, *odd], [90, 6, 2, 2])[0]


def _two_looks(plain: Look, palette: Palette, foundry: Foundry, rng: random.Random) -> tuple[Look, Look]:
    """Those of the givens and of the entries, which differ in one way or more."""
    given, entered, style = plain, plain, plain.type
    ways = {"ink": 50, "weight": 17, "height": 3, "face": 3, "slant": 2, "ground": 20, "plate": 5, "bevel": 2}
    chosen = rng.choices(list(ways), list(ways.values()), k=rng.choice([1, 1, 1, 1, 2, 2, 3]))
    if "ink" in chosen:
        paler = mix(style.colour, palette.paper, rng.uniform(0.15, 0.6))
        tinged = mix(style.colour, palette.accent(rng), rng.uniform(0.25, 0.7))
        blue = (
            hue(rng, 1, rng.uniform(0.3, 0.6), 0.58)
            if palette.is_dark
            else hue(rng, rng.uniform(0.55, 1), rng.uniform(0.6, 1), rng.gauss(0.61, 0.04))
        )
        inks = [style.colour, rng.choice([paler, tinged, blue, blue, palette.accent(rng), palette.accent(rng)])]
        if rng.random() < 0.1:  # both are in colour, or the givens are grey
            inks[0] = rng.choice([palette.accent(rng), palette.tone(rng.uniform(0.45, 0.75))])
        if rng.random() < 0.14:
            inks.reverse()
        given, style = replace(given, type=replace(style, colour=inks[0])), replace(style, colour=inks[1])
    if "weight" in chosen:
        base, more = min(style.boldness, 0), rng.randint(2, 7)
        bolder: dict[str, Any] = {"boldness": base + more, "height": style.height * (1 - more / 72)}
        if rng.random() < 0.92:
            given, style = replace(given, type=replace(given.type, **bolder)), replace(style, boldness=base)
        else:
            given, style = replace(given, type=replace(given.type, boldness=base)), replace(style, **bolder)
    if "height" in chosen:
        style = replace(style, height=style.height * rng.choice([rng.uniform(0.7, 0.9)] * 4 + [rng.uniform(1.1, 1.2)]))
    if "face" in chosen:
        style = replace(style, face=rng.choice([_face(rng, foundry), rng.choice(foundry.hands or foundry.faces)]))
    if "slant" in chosen:
        style = replace(style, slant=rng.uniform(0.15, 0.35))
    tint = mix(palette.paper, palette.tint(rng), rng.uniform(0.35, 1))
    tint = palette.tone(spread(rng, 0.03, 0.3)) if rng.random() < 0.5 else tint
    if "ground" in chosen and rng.random() < 0.08:
        entered = replace(entered, ground=tint)
    elif "ground" in chosen:
        given = replace(given, ground=tint if rng.random() < 0.8 else _tile_colour(plain, rng))
    if "plate" in chosen:
        given = replace(given, plate=tint if rng.random() < 0.8 else palette.accent(rng))
    elif rng.random() < 0.04:
        given, entered = replace(given, plate=tint), replace(entered, plate=tint)
    if "bevel" in chosen:
        given, entered = replace(given, bevel=rng.uniform(0.1, 0.5)), replace(entered, bevel=rng.choice([0, -0.3]))
    return given, replace(entered, type=style)


def _tile_colour(plain: Look, rng: random.Random) -> Colour:
    return legible_under(plain.type.colour, hue(rng, rng.uniform(0.3, 1), rng.uniform(0.2, 0.9)))


def _difference(one: Look, other: Look) -> float:
    """From 1, a person sees it at once."""
    inks = [look.type.colour for look in (one, other)]
    grounds = [look.plate or look.ground for look in (one, other)]
    return float(
        max(
            np.ptp(inks, axis=0).max() / 55,
            np.ptp(grounds, axis=0).max() / 12,
            abs(one.type.boldness - other.type.boldness) / 4,
            abs(one.type.height / other.type.height - 1) / 0.15,
            abs(one.type.slant - other.type.slant) / 0.2,
            abs(one.bevel - other.bevel) / 0.3,
            (one.type.face != other.type.face) / 2,
        )
    )


def _wash(looks: dict[Place, Look], places: Sequence[Place], colour: Colour, opacity: float) -> None:
    for place in places:
        look = looks[place]
        plate = look.plate and mix(look.plate, colour, opacity / 2)
        looks[place] = replace(look, ground=mix(look.ground, colour, opacity), plate=plate)


def _restyle(looks: dict[Place, Look], places: Sequence[Place], colour: Colour, plate: Colour | None = None) -> None:
    for place in places:
        look = looks[place]
        looks[place] = replace(look, type=replace(look.type, colour=colour), plate=plate or look.plate)


def _tint(looks: dict[Place, Look], cages: Picture, is_caged: bool, palette: Palette, rng: random.Random) -> None:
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
            _wash(looks, [place for place in PLACES if cages[place] == cage], rng.choice(tints), opacity)
    elif rng.random() < 0.3:
        parity, share = rng.randrange(2), rng.choice([0.05, 0.2, 0.45])
        alternate = [place for place in PLACES if BOXES[place] % 2 == parity]
        others = [
            [place for place in PLACES if place[0] == place[1] or sum(place) == SIZE - 1],
            [place for place in PLACES if place[0] % 4 and place[1] % 4],
            [place for place in PLACES if rng.random() < share],
        ]
        _wash(looks, rng.choice([alternate] * 9 + others), palette.tint(rng), opacity)


def _highlight(looks: dict[Place, Look], game: Game, palette: Palette, rng: random.Random) -> None:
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
        _wash(looks, houses, tint, rng.choice([solid, rng.uniform(0.3, 0.8)]))
    twins, manner = game.holding(game.digits.get(chosen, rng.randint(1, 3 * SIZE))), rng.random()
    if manner < 0.4:
        _wash(looks, twins, rng.choice([bright, palette.tone(0.25)]), rng.choice([solid, rng.uniform(0.3, 0.8)]))
    elif manner < 0.43:
        _restyle(looks, twins, deep)
    elif manner < 0.48:
        _restyle(looks, twins, palette.paper, deep)
    elif manner < 0.5:
        looks |= {place: replace(looks[place], type=replace(looks[place].type, boldness=6)) for place in twins}
    if (manner := rng.random()) < 0.55:
        _wash(looks, [chosen], bright, rng.choice([1, rng.uniform(0.4, 1)]))
    elif manner < 0.65:
        _wash(looks, [chosen], deep, 1)
        _restyle(looks, [chosen], palette.paper)
    entries = sorted(game.digits.keys() - game.givens)
    if entries and rng.random() < 0.25:
        wrong = rng.sample(entries, min(len(entries), rng.choice([1, 1, 2, 4])))
        clashing = [rng.choice(game.holding(game.digits[place])) for place in wrong if rng.random() < 0.4]
        if rng.random() < 0.8:
            _restyle(looks, wrong + clashing * (rng.random() < 0.3), red)
        if rng.random() < 0.4:
            _wash(looks, wrong + clashing, red, rng.uniform(0.15, 0.5))


def _paint(sheet: DrawnSheet, looks: dict[Place, Look], palette: Palette, rng: random.Random) -> None:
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


def _add_clues(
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


def _add_pointers(sheet: DrawnSheet, palette: Palette, rng: random.Random) -> None:
    if rng.random() < 0.3:
        ring = rounded(rng.choice(PLACES), rng.uniform(0.02, 0.12), rng.choice([0, 0.1, 0.5]))
        sheet.line(ring, rng.uniform(0.02, 0.08), palette.accent(rng), closed=True)
    if rng.random() < 0.12:
        pointer = np.array([(0, 0), (0, 0.45), (0.12, 0.33), (0.3, 0.33)]) + [rng.uniform(0, SIZE) for _ in range(2)]
        sheet.polygon(pointer, rng.choice([WHITE, BLACK]))
        sheet.line(pointer, 0.02, BLACK, closed=True)


def _is_legible(look: Look) -> bool:
    return abs(luma(look.type.colour) - luma(look.plate or look.ground)) >= LEGIBLE


def _legible(look: Look, usual: Sequence[Look]) -> Look:
    """A highlight is made paler until both usual inks show on it. A digit that has another ink is recoloured."""
    if look.type.colour not in [each.type.colour for each in usual]:
        ink = BLACK if luma(look.plate or look.ground) > 128 else WHITE
        return look if _is_legible(look) else replace(look, type=replace(look.type, colour=ink))
    for _ in range(8):
        if all(_is_legible(replace(look, type=each.type)) for each in usual):
            break
        plain = usual[1].ground
        look = replace(look, ground=mix(look.ground, plain, 0.25), plate=look.plate and mix(look.plate, plain, 0.25))
    return look


def _write(sheet: DrawnSheet, pen: Writer, attempts: Sequence[Picture], place: Place) -> None:
    rng, (u, v) = pen.rng, centre(place)
    ink = cv2.convertScaleAbs(rng.choice(attempts), alpha=rng.uniform(0.75, 1.1))
    pen.put(sheet, ink, (rng.gauss(u, 0.05), rng.gauss(v, 0.045)), pen.height * rng.uniform(0.87, 1.1))


_HANDS: dict[tuple[int, int], list[Picture]] = {}


def _attempts(foundry: Foundry, writer: int, digit: int) -> list[Picture]:
    """Handwriting is slow to draw, so a few attempts serve many grids."""
    if (writer, digit) not in _HANDS:
        hand = replace(Writer.random(random.Random(writer), PLAIN, foundry), rng=random.Random(f"{writer} {digit}"))
        _HANDS[writer, digit] = [hand.pressed(digit) for _ in range(ATTEMPTS)]
    return _HANDS[writer, digit]
