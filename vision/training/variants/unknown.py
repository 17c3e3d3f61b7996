"""Markings of rules that we do not know, so that the reader learns to notice them."""

from __future__ import annotations

import math
import random
import string
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import DIRECTIONS
from training.arrows import ArrowStyle, draw_shaft, place_of
from training.fonts import Foundry
from training.lettering import DigitStyle
from training.palette import Palette
from training.rules import inner_edges
from training.sheet import UNKNOWN, DrawnSheet, Truth, capsule, centre, spread
from training.variants.scatter import thermometers
from training.variants.signs import SignStyle, note_sign
from training.variants.thermo import ThermoStyle

DrawMarking = Callable[[DrawnSheet, Truth, Palette, Foundry, random.Random], None]


def bare_lines(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Lines with neither bulb nor head, as of palindromes and whispers."""
    style = replace(ThermoStyle.random(rng, palette, foundry), width=spread(rng, 0.05, 0.4))
    if style.width < 0.1:
        style = replace(style, colour=rng.choice([palette.tone(rng.uniform(0.3, 0.7)), palette.accent(rng)]), rim=None)
    paths = [[place_of(cell) for cell in clue.cells] for clue in thermometers(rng, sheet.size)]
    style.draw(sheet, truth, paths, has_bulbs=False)


def other_signs(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Numbers, operators, bars and shapes on the edges between cells."""
    manner = rng.choice(["ringed", "ringed", "text", "text", "bar", "shape"])
    style, share = SignStyle.random(rng, palette, foundry), spread(rng, 0.04 * 9 / sheet.size, 0.5)
    texts = rng.choice([range(1, 10), range(1, 40), ["1/2", "2/3", "1/4"], "+=÷ABMS*#", "+="])
    radius, sides, is_filled = rng.uniform(0.13, 0.22), rng.choice([4, 4, 5, -4, -5]), rng.random() < 0.4
    turn, crosswise = rng.choice([0, math.pi / 4]), rng.choice([1, 1, -1])
    for one, other in inner_edges(sheet.size):
        if rng.random() > share or (one, other) in truth.signs:
            continue
        at, text = np.add(centre(one), centre(other)) / 2, str(rng.choice(texts))
        if manner == "ringed":
            style.draw_shape(sheet, capsule(at, at, radius), is_filled=False)
            replace(style, height=radius * 1.15 / len(text) ** 0.6, clearing=None).write(sheet, text, at)
        elif manner == "text":
            replace(style, height=min(style.height, 0.28), clearing=style.clearing or 0.01).write(sheet, text, at)
        elif manner == "bar":
            along = np.subtract(other, one)[::crosswise] * 1.4 * radius
            style.draw_shape(sheet, capsule(at - along, at + along, 0.45 * radius), is_filled and crosswise < 0)
        else:
            style.draw_shape(sheet, at + radius * _polygon(sides, turn), is_filled)
        note_sign(truth, one, other, "other")


def corner_marks(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Digits, dots and crosses where four cells meet."""
    manner, style = rng.choice(["ringed", "digits", "dot", "cross"]), SignStyle.random(rng, palette, foundry)
    radius, is_filled, grey = rng.uniform(0.2, 0.36), rng.random() < 0.5, palette.tone(rng.uniform(0.2, 0.6))
    for _ in range(rng.randint(2, 2 * sheet.size)):
        row, column = rng.randrange(1, sheet.size), rng.randrange(1, sheet.size)
        at = np.array([column, row], float)
        if manner == "cross":
            for slant in (1, 1), (1, -1):
                sheet.line([at - 1.3 * radius * np.array(slant), at + 1.3 * radius * np.array(slant)], 0.1, grey)
        elif manner == "digits":
            sheet.clear(*(at - radius), *(at + radius))
        else:
            size = radius if manner == "ringed" else max(style.radius, 0.1)
            style.draw_shape(sheet, capsule(at, at, size), is_filled and manner == "dot")
        if manner in ("ringed", "digits"):
            for down in rng.choice([(0,), (-0.42, 0.42)]):
                small = replace(style, height=0.6 * radius, clearing=None)
                small.write(sheet, str(rng.randint(1, 99)), at + np.array([0, down * radius]))
        for place in (row, column), (row - 1, column), (row, column - 1), (row - 1, column - 1):
            truth.flag("corner", place)


def shapes(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Small arrows, stars, diamonds and bars in cells, which may hold a digit too."""
    manner, share = (
        rng.choice(["block arrow", "block arrow", "arrow", "polygon", "polygon", "bar"]),
        spread(rng, 0.04, 0.35),
    )
    radius, sides, is_hollow = rng.uniform(0.2, 0.42), rng.choice([3, 3, 4, 6, -4, -5]), rng.random() < 0.25
    colour = palette.tone(rng.uniform(0.35, 1) if is_hollow or manner == "arrow" else spread(rng, 0.1, 0.5))
    shaft, ways = rng.uniform(0.2, 0.5), rng.choice([4, 8])
    arrow = np.array([[1, 0], [0.1, 0.85], [0.1, shaft], [-0.9, shaft], [-0.9, -shaft], [0.1, -shaft], [0.1, -0.85]])
    for place in np.ndindex(sheet.size, sheet.size):
        if rng.random() > share:
            continue
        at, turn = np.array(centre((place[0], place[1]))), rng.randrange(ways) * math.tau / ways
        turned = radius * np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
        if manner == "arrow":
            for stroke in [[-1, 0], [1, 0]], [[0.4, 0.5], [1, 0], [0.4, -0.5]]:
                sheet.line(at + np.array(stroke) @ turned, 0.02 + shaft / 8, colour)
        elif manner == "bar":
            sheet.line(at + np.array([[-1, 0], [1, 0]]) @ turned, 0.15, colour)
        else:
            outline = at + (arrow @ turned if manner == "block arrow" else 1.1 * radius * _polygon(sides, 0))
            if is_hollow:
                sheet.line(outline, 0.025, colour, closed=True)
            else:
                sheet.polygon(outline, colour)
        truth.flag("symbol", (place[0], place[1]))


def _polygon(sides: int, turn: float) -> Floats:
    """A regular polygon of radius 1, standing on a corner; or a star, if `sides` is negative."""
    corners = np.arange(sides if sides > 0 else -2 * sides)
    angles = turn + corners * math.tau / len(corners)
    return np.asarray(
        np.stack([np.sin(angles), np.cos(angles)], axis=1) * (1 - 0.55 * (sides < 0) * (corners % 2))[:, None]
    )


def symbols(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Letters, black squares, split cells and two-figure numbers, in the cells that are still empty."""
    manner, share = rng.choice(["letters", "letters", "blocks", "halves", "numbers"]), spread(rng, 0.1, 1)
    style = DigitStyle.random(rng, palette, foundry)
    for row, column in np.ndindex(sheet.size, sheet.size):
        if truth.fill[row + 1, column + 1] or rng.random() > share:
            continue
        place = row, column
        if manner == "blocks":
            if (row + column) % 2 and share > 0.5:
                continue
            sheet.tint(place, palette.ink)
        elif manner == "halves":
            sheet.line([(column, row + 1), (column + 1, row)], 0.025, palette.ink)
            replace(style, height=0.3, offset=(-0.22, -0.22)).draw(sheet, rng.choice("123456789"), place)
        elif manner == "numbers":
            replace(style, height=min(style.height, 0.45)).draw(sheet, str(rng.randint(10, 99)), place)
        else:
            style.draw(sheet, rng.choice([letter for letter in string.ascii_uppercase if letter not in "IJ"]), place)
        truth.flag("symbol", place)


def outside_clues(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Numbers beside rows and columns, some with a Little Killer's arrow."""
    size, share, is_little = sheet.size, rng.choice([1, 0.6, 0.25]), rng.random() < 0.4
    largest = 45 if is_little else rng.choice([9, 35])
    style = replace(
        DigitStyle.random(rng, palette, foundry), height=rng.uniform(0.22, 0.4 if largest > 9 else 0.6), halo=False
    )
    pull = rng.uniform(-0.12, 0.12) if is_little else rng.uniform(0, 0.38 - style.height / 2)
    little = ArrowStyle(
        palette.ink, palette.ink, width=0.02, radius=0.22, head="filled", head_length=0.16, head_angle=0.45, tip=0
    )
    for side in rng.choice([(0, 3), (0, 1, 2, 3), (0, 1, 2, 3), (rng.randrange(4),)]):
        down, right = DIRECTIONS[2 * side]  # toward the grid
        for along in rng.sample(range(size), max(1, round(share * size))):
            place = (along, -1 if right > 0 else size) if right else (-1 if down > 0 else size, along)
            number = rng.randint(1, largest)
            replace(style, offset=(right * pull, down * pull)).draw(sheet, str(number), place)
            if is_little:
                slant = np.array(DIRECTIONS[(2 * side + rng.choice([-1, 1])) % 8][::-1])
                draw_shaft(sheet, np.array([centre(place), centre(place) + 0.48 * slant]), little, rng)
            truth.flag("outside", place)
            truth.write(place, UNKNOWN, number if number <= 9 else UNKNOWN + 1)


MARKINGS: tuple[DrawMarking, ...] = (
    bare_lines,
    other_signs,
    corner_marks,
    shapes,
    shapes,
    outside_clues,
    outside_clues,
)
