"""What surrounds and soils a grid on a real page, and must not be read as a clue."""

from __future__ import annotations

import random
import string
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_vision.recognition.channels import SIDES
from training.arrows import ArrowStyle, draw_arrows, tangle
from training.fonts import Face, Foundry
from training.lettering import DigitStyle
from training.palette import Palette
from training.sheet import UNKNOWN, DrawnSheet, Truth, capsule, mix, spread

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


def surround(sheet: DrawnSheet, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Captions, columns of text, rules, banners and keypads, on any of the four sides."""
    size = sheet.size
    for down, right in SIDES:
        manner = rng.choice(["nothing", "nothing", "caption", "prose", "rule", "banner", "keypad", "table"])
        gap, height, face = spread(rng, 0.1, 0.7), spread(rng, 0.14, 0.55), foundry.pick(rng)
        near, far = (size + gap, size + 2) if down + right > 0 else (-gap, -2)
        low, high = sorted((near, far))
        if manner in ("rule", "banner"):
            if manner == "rule":
                low, high = near - 0.02, near + spread(rng, 0.01, 0.1) - 0.02
            colour = rng.choice([palette.ink, palette.accent(rng), palette.tint(rng)])
            corners = (low, -2.0, high, size + 2.0) if right else (-2.0, low, size + 2.0, high)
            sheet.rectangle(*corners, colour)
        if manner == "table" and gap > 0.2:
            _table(sheet, (low, high), bool(right), palette, face, rng)
        elif manner == "keypad" and down and gap > 0.3:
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


def _table(
    sheet: DrawnSheet, span: tuple[float, float], is_beside: bool, palette: Palette, face: Face, rng: random.Random
) -> None:
    """The edge of another grid, such as yesterday's answer."""
    pitch, start = rng.choice([rng.uniform(0.35, 0.7), rng.uniform(1.3, 1.8)]), rng.uniform(-1, 2)
    for across in (
        np.arange(span[0], span[1], pitch) if span[0] > 0 else np.arange(span[1] - pitch, span[0] - pitch, -pitch)
    ):
        for along in start + pitch * np.arange(9):
            u, v = (across, along) if is_beside else (along, across)
            sheet.line([(u, v), (u + pitch, v), (u + pitch, v + pitch), (u, v + pitch)], 0.02, palette.ink, closed=True)
            sheet.text(
                face.ink(str(rng.randint(1, 9))), face, (u + pitch / 2, v + pitch / 2), pitch * 0.55, palette.ink
            )


def backdrop(sheet: DrawnSheet, palette: Palette, rng: random.Random) -> None:
    """An app's window around the grid, in a colour of its own."""
    colour, gap = (
        rng.choice([palette.ink, palette.accent(rng), palette.tint(rng)]),
        rng.choice([0, 0, spread(rng, 0.03, 0.3)]),
    )
    far, near = sheet.size + 2, sheet.size + gap
    for left, top, right, bottom in (
        (-2, -2, far, -gap),
        (-2, near, far, far),
        (-2, -2, -gap, far),
        (near, -2, far, far),
    ):
        sheet.rectangle(left, top, right, bottom, colour)


def label_edges(sheet: DrawnSheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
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


def show_through(sheet: DrawnSheet, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """The back of the page, mirrored and faint: another puzzle, or text. Drawn first, under everything."""
    back = DrawnSheet(sheet.size, sheet.paper, sheet.cell_pixels // 3, sheet.margin)
    colour, face = palette.tone(rng.uniform(0.04, 0.2)), foundry.pick(rng)
    shift = [0.0, 0.0]
    if rng.random() < 0.2:
        height = spread(rng, 0.2, 0.7)
        for v in np.arange(rng.random() - 1, sheet.size + 1, 1.9 * height):
            back.text(face.ink(prose(rng, 5)), face, (rng.uniform(-1, 2), v), height, colour, 0)
    else:
        # Half a cell off, its borders run where arrows do.
        shift = [
            rng.choice([rng.gauss(0, 0.08), rng.uniform(-0.5, 0.5), rng.gauss(0.5, 0.07), rng.gauss(-0.5, 0.07)])
            for _ in range(2)
        ]
        are_marks = rng.random() < 0.4
        for at in range(sheet.size + 1):
            is_heavy = rng.random() < 0.5 if are_marks else at % 3 == 0
            for ends in [(at, 0), (at, sheet.size)], [(0, at), (sheet.size, at)]:
                back.line(
                    ends,
                    rng.choice([0.03, 0.07]) if is_heavy else 0.02,
                    colour if is_heavy else mix(sheet.paper, colour, 0.4),
                )
        for row, column in np.ndindex(sheet.size, sheet.size):
            if rng.random() < 0.35:
                text, offset, height = (
                    (f"{rng.randint(1, 30)}+", 0.28, 0.2) if are_marks else (str(rng.randint(1, 9)), 0.5, 0.55)
                )
                back.text(face.ink(text), face, (column + offset, row + offset), height, colour)
        if not are_marks and rng.random() < 0.3:
            faint = mix(sheet.paper, colour, 0.5)
            draw_arrows(back, Truth(sheet.size), tangle(rng, sheet.size), ArrowStyle(faint, faint), rng)
    middle, scale = (len(back.pixels) - 1) / 2, rng.choice([1, 1, spread(rng, 0.7, 1.4)])
    mirror = cv2.getRotationMatrix2D((middle, middle), rng.choice([0, rng.gauss(0, 1.5)]), scale)
    mirror[0] = (0, 0, 2 * middle) - mirror[0]
    mirror[:, 2] += np.multiply(shift, back.cell_pixels)
    mirrored = cv2.warpAffine(back.pixels, mirror, back.pixels.shape[1::-1], borderValue=sheet.paper)
    cv2.resize(mirrored, sheet.pixels.shape[1::-1], sheet.pixels)


def soil(sheet: DrawnSheet, palette: Palette, rng: random.Random) -> None:
    """Specks, stains and creases."""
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
    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        _crease(sheet, palette, rng)


def _crease(sheet: DrawnSheet, palette: Palette, rng: random.Random) -> None:
    """A fold: a wavering dark line, with a wider shadow to one side."""
    along = np.linspace(rng.uniform(-4, sheet.size / 2), rng.uniform(sheet.size / 2, sheet.size + 4), 9)
    across = (
        rng.uniform(0, sheet.size)
        + np.cumsum([rng.gauss(0, 0.05) for _ in along])
        + along * rng.gauss(0, rng.choice([0.02, 0.3]))
    )
    order = rng.choice([1, -1])
    for width, darkest in (spread(rng, 0.015, 0.07), 0.5), (spread(rng, 0.08, 0.4), 0.15):
        widths = np.array([0, *(width * rng.uniform(0.3, 1.4) for _ in along[2:]), 0])
        band = np.concatenate([np.stack([along, across], axis=1), np.stack([along, across + widths], axis=1)[::-1]])
        sheet.polygon(band[:, ::order], rng.choice([palette.ink] * 4 + [palette.paper]), rng.uniform(0.2, 1) * darkest)
