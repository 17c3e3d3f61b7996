"""What surrounds and soils a grid on a real page, and must not be read as a clue."""

from __future__ import annotations

import random
import string
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_vision.sight.channels import SIDES
from training.fonts import Foundry
from training.lettering import DigitStyle
from training.palette import Palette
from training.sheet import UNKNOWN, Sheet, Truth, capsule, spread

CAPTIONS = (
    "Easy {}",
    "Puzzle {}",
    "No. {}",
    "SUDOKU",
    "Difficult +/-/×/÷ {}",
    "© 20{}",
    "#{}",
    "Level {}/5",
    "{} points",
    "Solution {}",
)


def prose(rng: random.Random, words: int) -> str:
    letters = string.ascii_lowercase + "eeaaiotnrs"
    return " ".join(
        str(rng.randint(1, 2030)) if rng.random() < 0.08 else "".join(rng.choices(letters, k=rng.randint(2, 9)))
        for _ in range(words)
    ).capitalize()


def surround(sheet: Sheet, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Captions, columns of text, rules, banners and keypads, on any of the four sides."""
    size = sheet.size
    for down, right in SIDES:
        manner = rng.choice(["nothing", "nothing", "caption", "prose", "rule", "banner", "keypad"])
        gap, height, face = spread(rng, 0.1, 0.7), spread(rng, 0.14, 0.55), foundry.pick(rng)
        near, far = (size + gap, size + 2) if down + right > 0 else (-gap, -2)
        low, high = sorted((near, far))
        if manner in ("rule", "banner"):
            if manner == "rule":
                low, high = near - 0.02, near + spread(rng, 0.01, 0.1) - 0.02
            colour = rng.choice([palette.ink, palette.accent(rng), palette.tint(rng)])
            sheet.rectangle(*((low, -2, high, size + 2) if right else (-2, low, size + 2, high)), colour)
        if manner == "keypad" and down and gap > 0.3:
            pitch = rng.choice([rng.uniform(0.55, 0.8), rng.uniform(1.25, 1.8)])
            for key in range(round(size / pitch)):
                at = pitch * (key + 0.5), near + down * pitch * 0.45
                sheet.rectangle(
                    at[0] - pitch * 0.45,
                    at[1] - pitch * 0.45,
                    at[0] + pitch * 0.45,
                    at[1] + pitch * 0.45,
                    palette.tone(0.7),
                )
                sheet.text(face.ink(str(key + 1)), face, at, pitch * 0.4, palette.paper)
        elif manner in ("caption", "banner") and down:
            ink = face.ink(rng.choice(CAPTIONS).format(rng.randint(1, rng.choice([9, 99]))))
            align = rng.choice([0, 0.5, 1])
            at = align * size, near + down * (height / 2 + 0.1 * (manner == "banner"))
            sheet.text(ink, face, at, height, palette.paper if manner == "banner" else palette.ink, align)
        elif manner == "prose" and down:
            for line in range(2):
                sheet.text(
                    face.ink(prose(rng, 6)),
                    face,
                    (rng.uniform(-1, 1), near + down * height * (0.5 + 1.7 * line)),
                    height,
                    palette.ink,
                    0,
                )
        elif manner == "prose":
            for v in np.arange(-1, size + 1, 1.8 * max(height, 0.22)):
                sheet.text(face.ink(prose(rng, 2)), face, (near, v), height, palette.ink, float(right < 0))


def label_edges(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Numbers or letters for the rows and columns. Only their order tells the numbers from outside clues."""
    size = sheet.size
    style = replace(DigitStyle.random(rng, palette, foundry), height=rng.uniform(0.18, 0.55), halo=False)
    pull = rng.uniform(0, 0.42 - style.height / 2)
    for down, right in rng.choice([((0, 1), (1, 0)), ((0, 1), (1, 0)), ((0, 1), (-1, 0)), SIDES]):
        names = rng.choice(["123456789", "123456789", "ABCDEFGHI", "abcdefghi", "r"])
        for along in range(size):
            place = (along, -1 if right > 0 else size) if right else (-1 if down > 0 else size, along)
            name = f"{'R' if right else 'C'}{along + 1}" if names == "r" else names[along]
            small = replace(style, offset=(right * pull, down * pull), height=min(style.height, 0.6 / len(name)))
            small.draw(sheet, name, place)
            if name.isdigit():
                truth.flag("outside", place)
                truth.write(place, UNKNOWN, int(name))


def show_through(sheet: Sheet, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """The back of the page, mirrored and faint: another puzzle, or text. Drawn first, under everything."""
    back = Sheet(sheet.size, sheet.paper, sheet.cell_pixels // 3, sheet.margin)
    colour, face = palette.tone(spread(rng, 0.04, 0.2)), foundry.pick(rng)
    if rng.random() < 0.3:
        height = spread(rng, 0.2, 0.7)
        for v in np.arange(rng.random() - 1, sheet.size + 1, 1.9 * height):
            back.text(face.ink(prose(rng, 5)), face, (rng.uniform(-1, 2), v), height, colour, 0)
    else:
        u, v = (rng.choice([rng.gauss(0, 0.08), rng.uniform(-0.5, 0.5)]) for _ in range(2))
        are_marks = rng.random() < 0.5
        for at in range(sheet.size + 1):
            back.line([(at + u, v), (at + u, sheet.size + v)], rng.choice([0.02, 0.07]), colour)
            back.line([(u, at + v), (sheet.size + u, at + v)], rng.choice([0.02, 0.07]), colour)
        for row, column in np.ndindex(sheet.size, sheet.size):
            if rng.random() < 0.4:
                text, offset, height = (
                    (f"{rng.randint(1, 30)}+", 0.28, 0.2) if are_marks else (str(rng.randint(1, 9)), 0.5, 0.55)
                )
                back.text(face.ink(text), face, (column + u + offset, row + v + offset), height, colour)
    cv2.resize(cv2.flip(cv2.blur(back.pixels, (2, 2)), 1), sheet.pixels.shape[1::-1], sheet.pixels)


def soil(sheet: Sheet, palette: Palette, rng: random.Random) -> None:
    """Specks, stains and a crease."""
    for _ in range(rng.randint(0, 3 * sheet.size)):
        at = rng.uniform(-1, sheet.size + 1), rng.uniform(-1, sheet.size + 1)
        sheet.polygon(capsule(at, at, spread(rng, 0.004, 0.025)), palette.tone(rng.uniform(0.2, 1)))
    for _ in range(rng.randint(0, 2)):
        at = rng.uniform(0, sheet.size), rng.uniform(0, sheet.size)
        sheet.polygon(
            capsule(at, (at[0] + rng.gauss(0, 0.3), at[1] + rng.gauss(0, 0.3)), spread(rng, 0.08, 0.6)),
            palette.ink,
            rng.uniform(0.03, 0.15),
        )
    if rng.random() < 0.5:
        start = rng.uniform(0, sheet.size)
        end, width = start + rng.gauss(0, 0.5), spread(rng, 0.02, 0.15)
        band = np.array([(-2, start), (sheet.size + 2, end), (sheet.size + 2, end + width), (-2, start + width)])
        sheet.polygon(
            band[:, :: rng.choice([1, -1])],
            rng.choice([palette.ink, palette.ink, palette.paper]),
            rng.uniform(0.05, 0.25),
        )
