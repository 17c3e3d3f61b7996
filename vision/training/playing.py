"""A player at a printed grid, with a pen or in an app: entries, notes, and second thoughts."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace

import cv2
import numpy as np

from puzzlelens_vision.arrays import Picture, Place
from puzzlelens_vision.recognition.channels import EMPTY, FIRST_FLAG, PRINTED, SPANS
from training.apps import point_out, rounded
from training.handwriting import Writer
from training.lettering import DigitStyle, slanted
from training.notes import Note, NoteLayout
from training.palette import BLACK, WHITE
from training.printing import Style
from training.sheet import UNKNOWN, DrawnSheet, Truth, centre, hue, mix

NotedDigits = dict[Place, list[int]]
DrawnNotes = dict[Place, list[Note]]
ERROR_RED = (225, 45, 50)


@dataclass(frozen=True)
class Progress:
    """How far a game has come: the shares of the open cells that have an entry, and of the rest that have notes."""

    entered: float
    noted: float
    highest: int | None = None  # note, where it is not the grid's size
    has_corner_notes: bool = False  # by hand, two or three to a cell, each in a corner

    @classmethod
    def random(cls, rng: random.Random) -> Progress:
        return cls(rng.choice([0.03, 0.15, 0.3, 0.6, 1]), rng.choice([0, 0, 0.1, 0.4, 1]))


def play(
    sheet: DrawnSheet, truth: Truth, style: Style, rng: random.Random, in_app: bool, progress: Progress | None = None
) -> DrawnNotes:
    """Let a player loose on whatever is printed. Returns where each note went.

    The digits are random, so that a network reads each one and never infers it from its row.
    """
    progress = progress or Progress.random(rng)
    places = [(row, column) for row in range(sheet.size) for column in range(sheet.size)]
    vacant = [place for place in places if _fill(truth, place) == EMPTY and not _has(truth, "symbol", place)]
    entered = [place for place in vacant if rng.random() < progress.entered]
    leftover = 0.3 * (rng.random() < (0.1 if in_app else 0.33))  # notes that stay beside an entry
    noted = [place for place in vacant if rng.random() < progress.noted * (leftover if place in entered else 1)]
    most = 4 if not in_app else rng.choice([6, 6, 9])
    candidates = {place: _some_digits(rng, progress.highest or sheet.size, most) for place in noted}
    if in_app:
        notes = _play_in_app(sheet, truth, entered, candidates, style, rng)
    else:
        notes = _play_on_paper(sheet, truth, entered, candidates, style, rng, progress.has_corner_notes)
    truth.notes.update({place: {note.digit for note in written} for place, written in notes.items()})
    return notes


def _fill(truth: Truth, place: Place) -> int:
    return int(truth.fill[place[0] + 1, place[1] + 1])


def _has(truth: Truth, flag: str, place: Place) -> bool:
    return bool(truth.flags[place[0] + 1, place[1] + 1, SPANS[flag].start - FIRST_FLAG] == 1)


def _printed(truth: Truth) -> dict[Place, int]:
    places = np.argwhere((truth.fill[1:-1, 1:-1] == PRINTED) & (truth.digit[1:-1, 1:-1] < 9)).tolist()
    return {(row, column): int(truth.digit[row + 1, column + 1]) + 1 for row, column in places}


def _some_digits(rng: random.Random, size: int, most: int) -> list[int]:
    count = min(size, rng.choice([1, 2, 2, 3, rng.randint(1, most), rng.randint(1, most)]))
    return sorted(rng.sample(range(1, size + 1), count))


def _play_on_paper(
    sheet: DrawnSheet,
    truth: Truth,
    entered: list[Place],
    noted: NotedDigits,
    style: Style,
    rng: random.Random,
    has_corner_notes: bool,
) -> DrawnNotes:
    writer, below_mark = Writer.random(rng, style.palette, style.foundry), bool(truth.marks)
    untidiness = rng.choice([0, 0.03, 0.1, 0.3])
    if rng.random() < 0.1:
        for place, digit in _printed(truth).items():
            if rng.random() < 0.25:
                u, v = np.add(centre(place), style.digits.offset)
                writer.trace(sheet, digit, (u, v), style.digits.height * rng.uniform(0.95, 1.15))
    for row, column in np.ndindex(sheet.size, sheet.size):
        if _fill(truth, (row, column)) != EMPTY:
            continue
        if rng.random() < untidiness * (1.5 if writer.grain else 0.2):
            writer.rub_out(sheet, (row, column), below_mark)
        if (row, column) not in (*entered, *noted) and rng.random() < untidiness:
            writer.scribble(sheet, centre((row, column)), writer.height * (0.6 if below_mark else 0.9))
    if has_corner_notes and not below_mark:
        notes = _corner_notes(sheet, {place: noted[place] for place in noted if place not in entered}, writer)
    else:
        notes = _pencil_notes(sheet, noted, entered, writer, below_mark)
    for place in entered:
        digit, slip = rng.randint(1, 9), rng.random()
        if 0.3 * untidiness < slip < 0.45 * untidiness and not below_mark:
            corner = place[1] + rng.choice([0.2, 0.8]), place[0] + rng.choice([0.22, 0.78])
            writer.scribble(sheet, corner, rng.uniform(0.2, 0.35))
        (writer.overwrite if slip < 0.3 * untidiness else writer.enter)(sheet, truth, digit, place, below_mark)
    for _ in range(rng.choice([0, 0, 1, 3])):
        writer.doodle(sheet)
    return notes


def _pencil_notes(
    sheet: DrawnSheet, noted: NotedDigits, entered: list[Place], writer: Writer, below_mark: bool
) -> DrawnNotes:
    rng, notes = writer.rng, DrawnNotes()
    height = min(rng.uniform(0.16, 0.33), 0.55 * writer.height)
    small = replace(writer, nib=min(writer.nib + rng.randint(1, 4), 10))  # the same pen, on a smaller digit
    layouts = [NoteLayout.random(rng, sheet.size, height, True, below_mark) for _ in range(rng.choice([1, 1, 3]))]
    inks: dict[tuple[int, int], Picture] = {}  # a few attempts at each digit serve a whole page
    for place, digits in noted.items():
        layout = rng.choice(layouts)
        if place in entered and not below_mark:
            layout, digits = replace(layout, manner="corners"), digits[:2]
        elif layout.manner == "corners" and len(digits) < 3 and not below_mark and rng.random() < 0.5:
            large = min(rng.uniform(0.25, 0.42), 0.65 * writer.height)  # a digit or two have room to be larger
            edge = large / 2 + rng.uniform(0.02, 0.1)
            layout = replace(layout, height=large, margin=edge, top=edge, bottom=1 - edge, turn=rng.randrange(4))
        if layout.manner != "pattern" and rng.random() < 0.3:
            rng.shuffle(digits)
        across, down = rng.gauss(0, 0.025), rng.gauss(0, 0.02)
        notes[place] = [
            Note(digit, rng.gauss(u + across, 0.01), rng.gauss(v + down, 0.015))
            for digit, u, v in layout.arrange(digits)
        ]
        for digit, u, v in notes[place]:
            if (attempt := (digit, rng.randrange(4))) not in inks:
                inks[attempt] = cv2.pyrDown(np.pad(small.pressed(digit), 1))
            small.put(sheet, inks[attempt], (place[1] + u, place[0] + v), layout.height * rng.uniform(0.9, 1.15))
    return notes


def _corner_notes(sheet: DrawnSheet, noted: NotedDigits, writer: Writer) -> DrawnNotes:
    """From tiny to half as tall as the cell, when only their place tells them from entries."""
    rng, notes, usual = writer.rng, DrawnNotes(), writer.rng.uniform(0.15, 0.44)
    small = replace(writer, nib=min(writer.nib + rng.randint(0, 3), 8))
    for place, digits in noted.items():
        corners = [(-1, -1), (1, 1), *rng.sample([(1, -1), (-1, 1)], 2)]
        if rng.random() < 0.5:
            rng.shuffle(corners)
        notes[place] = []
        for digit, corner in zip(rng.sample(digits, min(len(digits), rng.choice([1, 2, 2, 3]))), corners, strict=False):
            height = usual * rng.uniform(0.82, 1.12)
            u, v = (
                0.5 + way * (0.5 - share * height - rng.uniform(0, 0.16))
                for way, share in zip(corner, (0.38, 0.5), strict=True)
            )
            small.put(sheet, small.pressed(digit), (place[1] + u, place[0] + v), height)
            notes[place].append(Note(digit, u, v))
    return notes


def _play_in_app(
    sheet: DrawnSheet, truth: Truth, entered: list[Place], noted: NotedDigits, style: Style, rng: random.Random
) -> DrawnNotes:
    palette, typed = style.palette, replace(style.digits, halo=False)
    if rng.random() < 0.3:
        typed = replace(typed, face=style.foundry.pick(rng), boldness=0)
    if rng.random() < 0.15:
        typed = replace(typed, slant=rng.uniform(0.15, 0.35))
    if rng.random() < 0.75:
        typed = replace(typed, colour=palette.accent(rng) if rng.random() < 0.8 else palette.tone(0.6))
    if truth.marks:
        typed = replace(typed, height=min(typed.height, 0.55), offset=(rng.choice([0, 0.05]), rng.uniform(0.02, 0.16)))
    givens, entries = _printed(truth), {place: rng.randint(1, 9) for place in entered}
    plated = rng.choice([0] * 8 + [0.1, 1])  # the share of the entries that are white on a plate of colour
    for place, digit in entries.items():
        colour = ERROR_RED if rng.random() < 0.04 else typed.colour
        if rng.random() < plated:
            (u, v), half = np.add(centre(place), typed.offset), min(0.75 * typed.height, 0.42 - typed.offset[1])
            sheet.rectangle(u - 0.38, v - half, u + 0.38, v + half, mix(colour, BLACK, max(colour) / 700))
            colour = WHITE
        replace(typed, colour=colour).give(sheet, truth, digit, place)
    if rng.random() < 0.25 and not _has_markings(truth):
        chosen = rng.randint(1, 9)
        reversed_out = [place for place, digit in (givens | entries).items() if digit == chosen]
        places = list(givens) if rng.random() < 0.25 else reversed_out
        _reverse_out(sheet, {place: (givens | entries)[place] for place in places}, typed, style, rng)
    elif rng.random() < 0.15 and not _has_markings(truth):
        _set_on_plates(sheet, truth, givens, style, rng)
    notes = _typed_notes(sheet, noted, entered, typed, style, bool(truth.marks), rng)
    if rng.random() < 0.3:
        point_out(
            sheet, palette, [place for place in np.ndindex(sheet.size, sheet.size) if not _fill(truth, place)], rng
        )
    return notes


def _set_on_plates(sheet: DrawnSheet, truth: Truth, givens: dict[Place, int], style: Style, rng: random.Random) -> None:
    """Pale discs or tiles under the givens. Only their digits tell them from the shapes of odd and even cells."""
    colour, inset = mix(style.palette.paper, style.palette.tint(rng), rng.uniform(0.3, 1)), rng.uniform(0.04, 0.12)
    radius = rng.choice([0.5, 0.5, 0.15])
    for place, digit in givens.items():
        sheet.polygon(rounded(place, inset, radius), colour)
        style.digits.draw(sheet, str(digit), place)
        for shape in "disc", "square":
            truth.flag(shape, place, value=UNKNOWN)


def _has_markings(truth: Truth) -> bool:
    """Whether the grid has more than lines and digits, which a filled cell would hide."""
    plain = [at - FIRST_FLAG for name in ("heavy", "inside") for at in range(SPANS[name].start, SPANS[name].stop)]
    return bool((np.delete(truth.flags[1:-1, 1:-1], plain, axis=-1) == 1).any())


def _reverse_out(
    sheet: DrawnSheet, digits: dict[Place, int], typed: DigitStyle, style: Style, rng: random.Random
) -> None:
    """White digits on dark squares or discs; in a dark theme, often the reverse."""
    ground, colour = hue(rng, rng.uniform(0.2, 0.8), rng.uniform(0, 1)), WHITE
    if style.palette.is_dark and rng.random() < 0.5:
        ground, colour = hue(rng, rng.uniform(0.8, 1), rng.uniform(0, 0.6)), BLACK
    elif ground[1] > 150:
        ground = mix(ground, BLACK, 0.25)
    inset, radius = style.ruling.heavy / 2 + rng.choice([0, 0, 0.04]), rng.choice([0, 0, 0.12, 0.5])
    for place, digit in digits.items():
        sheet.tint(place, ground, rounded(place, inset, radius))
        replace(typed, colour=colour).draw(sheet, str(digit), place)


def _typed_notes(
    sheet: DrawnSheet,
    noted: NotedDigits,
    entered: list[Place],
    typed: DigitStyle,
    style: Style,
    below_mark: bool,
    rng: random.Random,
) -> DrawnNotes:
    palette, notes = style.palette, DrawnNotes()
    height = min(rng.triangular(0.1, 0.28, 0.19), 0.72 * typed.height)
    layouts = [NoteLayout.random(rng, sheet.size, height, False, below_mark) for _ in range(rng.choice([1, 1, 1, 2]))]
    colour = rng.choice([typed.colour, palette.ink, palette.accent(rng), *[palette.tone(rng.uniform(0.4, 0.8))] * 2])
    # Many apps pick out the notes of the chosen digit, in bold or on a patch of colour.
    chosen, patch = rng.randint(1, 18), palette.tint(rng) if rng.random() < 0.3 else None
    bright = rng.choice([palette.ink, palette.accent(rng)])
    separator = rng.choice(["", "", "", ",", "|"])
    face = rng.choices(
        [typed.face, style.foundry.pick(rng), rng.choice(style.foundry.hands or [typed.face])], [6, 3, 1]
    )[0]
    inks = {digit: slanted(face.ink(str(digit)), typed.slant) for digit in range(1, 10)}
    inks = {
        digit: cv2.dilate(ink, np.ones((6, 6), np.uint8)) if digit == chosen else ink for digit, ink in inks.items()
    }
    for place, digits in noted.items():
        layout = rng.choice(layouts)
        if place in entered:
            layout, digits = replace(layout, manner="corners", height=min(layout.height, 0.17)), digits[:2]
        notes[place] = layout.arrange(digits)
        for index, (digit, u, v) in enumerate(notes[place]):
            x, y, half = place[1] + u, place[0] + v, 0.65 * layout.height
            if digit == chosen and patch and layout.manner == "pattern":
                sheet.rectangle(x - half, y - half, x + half, y + half, patch)
            sheet.text(inks[digit], face, (x, y), layout.height, bright if digit == chosen else colour)
            is_spaced = layout.manner == "rows" and layout.pitch > layout.height
            if separator and is_spaced and index and notes[place][index - 1].v == v:
                sheet.text(face.ink(separator), face, (x - layout.pitch / 2, y), layout.height, colour)
    return notes
