"""Games for the style network: givens and entries that differ in ways drawn at random, among things that do not count.

The digits obey no rule, and only their looks are drawn with care, so that a grid takes little time.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2

from puzzlelens_vision.arrays import Picture, Place
from training import clutter
from training.apps import app_palette
from training.fonts import Face, Foundry
from training.handwriting import Writer
from training.lettering import DigitStyle
from training.palette import BLACK, PLAIN, WHITE, Palette, random_palette
from training.rules import numbered, random_ruling, rule
from training.sheet import DrawnSheet, Truth, centre, hue, mix
from training.style_boards import (
    BOXES,
    PLACES,
    SIZE,
    Game,
    add_clues,
    add_pointers,
    highlight,
    paint,
    tint_puzzle,
    wash,
)
from training.style_looks import Look, difference, is_legible, made_legible, random_type, two_looks
from training.variants.scatter import patches

WRITERS, ATTEMPTS = 250, 3  # hands, and the attempts of each at each digit
TYPESET, ODD_TYPE, BY_HAND = range(3)  # letterings; an odd typeface may pass for handwriting


class DrawnGame(NamedTuple):
    sheet: DrawnSheet
    game: Game
    letterings: dict[Place, int]


def app_game(rng: random.Random, foundry: Foundry) -> DrawnGame:
    palette = _usual_palette(rng) if rng.random() < 0.6 else app_palette(rng)
    game = Game.random(rng, is_played=rng.random() < 0.68, is_caged=rng.random() < 0.18)
    plain, slightest = (
        Look(random_type(rng, palette, foundry, game.is_caged), palette.paper),
        rng.choice([0.6] + [1] * 6),
    )
    given, entered = two_looks(plain, palette, foundry, rng)
    while difference(given, entered) < slightest or not (is_legible(given) and is_legible(entered)):
        given, entered = two_looks(plain, palette, foundry, rng)
    is_blank_like_givens = given.ground == plain.ground and rng.random() < 0.5
    blank = replace(given if is_blank_like_givens else entered, ground=plain.ground, plate=None, bevel=entered.bevel)
    if entered.ground != plain.ground and rng.random() < 0.6:
        blank = replace(blank, ground=entered.ground)
    looks = {place: given if place in game.givens else entered if place in game.digits else blank for place in PLACES}
    cages = numbered(patches(rng, SIZE, 3 if game.is_caged else SIZE), SIZE)
    tint_puzzle(looks, cages, game.is_caged, palette, rng)
    highlight(looks, game, palette, rng)
    looks = {place: made_legible(look, [given, entered]) for place, look in looks.items()}
    sheet = DrawnSheet(SIZE, palette.paper, rng.randint(52, 68), margin=0.3)
    paint(sheet, looks, palette, rng)
    add_clues(sheet, cages, game.is_caged, palette, foundry, rng)
    squeeze = rng.choice([0, 0, rng.uniform(0, 0.07)])  # thick borders push digits toward the middle of their box
    for place, digit in game.digits.items():
        style = looks[place].type
        u, v = (own + squeeze * (1 - at % 3) for own, at in zip(style.offset, place[::-1], strict=True))
        replace(style, offset=(u, v)).draw(sheet, str(digit), place)
    add_pointers(sheet, palette, rng)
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
    # A halo shows only where a digit stands on a tint or a line, so it sets just those givens apart.
    plain = Look(replace(random_type(rng, palette, foundry, game.is_caged), halo=rng.random() < 0.3), palette.paper)
    looks = dict.fromkeys(PLACES, plain)
    if rng.random() < 0.1:
        wash(looks, list(game.givens), palette.tint(rng), 1)
    elif rng.random() < 0.2:
        wash(looks, rng.sample(PLACES, rng.randint(2, 20)), palette.tint(rng), 1)
    cages = numbered(patches(rng, SIZE, 3 if game.is_caged else SIZE), SIZE)
    tint_puzzle(looks, cages, game.is_caged, palette, rng)
    for place in rng.sample(sorted(game.givens), min(len(game.givens), rng.choice([0] * 7 + [1, 1, 3]))):
        worn = replace(plain.type, colour=mix(plain.type.colour, looks[place].ground, rng.uniform(0.1, 0.6)))
        prize = Look(replace(plain.type, colour=palette.paper), palette.ink)
        looks[place] = replace(looks[place], type=worn) if rng.random() < 0.85 else prize
    sheet = DrawnSheet(SIZE, palette.paper, rng.randint(52, 68), margin=0.3)
    for place, look in looks.items():
        sheet.tint(place, look.ground)
    rule(sheet, Truth(SIZE), BOXES, random_ruling(rng, palette), rng)
    add_clues(sheet, cages, game.is_caged, palette, foundry, rng)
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
