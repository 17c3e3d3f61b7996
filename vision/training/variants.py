"""Markings of the puzzles that we do not solve, so that the reader learns to notice them."""

from __future__ import annotations

import random
import string
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from puzzlelens_solver.generator.drafts import draft_calcudoku
from puzzlelens_solver.model import Puzzle
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.recognition.channels import DIRECTIONS
from training.arrows import ArrowStyle, draw_shaft, place_of, tangle
from training.fonts import Foundry
from training.lettering import DigitStyle, MarkStyle
from training.palette import Palette
from training.rules import fence, inner_edges
from training.sheet import UNKNOWN, Sheet, Truth, capsule, centre, spread

Variant = Callable[[Sheet, Truth, Palette, Foundry, random.Random], None]


def cage_regions(puzzle: Puzzle) -> Picture:
    """The number of each cell's cage, or -1."""
    regions = np.full((puzzle.size, puzzle.size), -1)
    for number, cage in enumerate(puzzle.cages):
        for cell in cage.cells:
            regions[place_of(cell)] = number
    return regions


def killer(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    puzzle, _ = draft_calcudoku(rng, sheet.size)
    share = rng.choice([1, 1, 0.4, 0.15])
    puzzle = replace(puzzle, cages=tuple(rng.sample(puzzle.cages, max(1, round(share * len(puzzle.cages))))))
    inset = fence(sheet, truth, cage_regions(puzzle), palette, rng)
    corner = inset + rng.uniform(-0.04, 0.04)
    style = replace(
        MarkStyle.random(rng, palette, foundry, 0), height=rng.uniform(0.11, 0.24), inset=(corner, corner), align=0
    )
    for cage in puzzle.cages:
        style.draw(sheet, truth, str(rng.randint(3, 35)), "", place_of(cage.cells[0]), backed=True)


def thermometers(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Thermometers, or the bare thick lines of other variants, or their bulbs alone."""
    colour = palette.tone(rng.uniform(0.15, 0.45)) if rng.random() < 0.7 else palette.accent(rng)
    has_bulb, has_line = rng.choices([(True, True), (False, True), (True, False)], [7, 2, 1])[0]
    width, radius = rng.uniform(0.12, 0.4), rng.uniform(0.28, 0.45)
    arrows = tangle(rng, sheet.size)
    for arrow in arrows[: rng.randint(1, 8)]:
        places = [place_of(cell) for cell in (arrow.start, *arrow.line)][: None if has_line else 1]
        points = [centre(place) for place in places]
        sheet.line(points, width, colour)
        if has_bulb:
            sheet.polygon(capsule(points[0], points[0], radius), colour)
        for place in places:
            truth.flag("thermo", place)


def dots(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Whatever sits on a border between two cells: Kropki dots, X and V, inequality signs, bars."""
    manner, radius = rng.choice(["dots", "dots", "dots", "XV", "<>", "bars"]), rng.uniform(0.08, 0.17)
    face, share, black_share = foundry.pick(rng), spread(rng, 0.03, 0.35), rng.choice([0, 0.4, 0.4, 1])
    edges = list(inner_edges(sheet.size))
    for one, other in rng.sample(edges, max(1, round(share * len(edges)))):
        u, v = np.add(centre(one), centre(other)) / 2
        along = np.subtract(other, one) * 0.2 * (manner == "bars")
        outline = capsule(
            (u - along[0], v - along[1]), (u + along[0], v + along[1]), radius * (0.5 if manner == "bars" else 1)
        )
        sheet.polygon(outline, palette.ink if manner == "dots" and rng.random() < black_share else palette.paper)
        if manner in ("dots", "bars"):
            sheet.line(outline, 0.02, palette.ink, closed=True)
        else:
            sheet.text(face.ink(rng.choice(manner)), face, (u, v), 0.12 + radius, palette.ink)
        truth.flag("dot", one)
        truth.flag("dot", other)


def diagonals(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    size, width = sheet.size, spread(rng, 0.012, 0.07)
    colour = palette.tone(rng.uniform(0.25, 1)) if rng.random() < 0.7 else palette.accent(rng)
    dash = rng.choice([0, 0, spread(rng, 0.04, 0.2)])
    for falls in rng.choice([(True, False), (True, False), (True,), (False,)]):
        ends = [(0, 0), (size, size)] if falls else [(0, size), (size, 0)]
        if dash:
            sheet.dashes(ends, width, colour, dash, dash + width)
        else:
            sheet.line(ends, width, colour)
        for step in range(size):
            truth.flag("diagonal", (step, step if falls else size - 1 - step))


def symbols(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
    """Letters, black squares, shapes and two-figure numbers, in the cells that are still empty."""
    manner, share = rng.choice(["letters", "letters", "blocks", "shapes", "numbers"]), spread(rng, 0.1, 1)
    style = DigitStyle.random(rng, palette, foundry)
    for row, column in np.ndindex(sheet.size, sheet.size):
        if truth.fill[row + 1, column + 1] or rng.random() > share:
            continue
        place = row, column
        if manner == "blocks":
            if (row + column) % 2 and share > 0.5:
                continue
            sheet.rectangle(column, row, column + 1, row + 1, palette.ink)
        elif manner == "shapes":
            sheet.polygon(
                capsule(centre(place), centre(place), 0.36)[:: rng.choice([6, 9])], palette.tone(0.3 + 0.7 * share)
            )
        elif manner == "numbers":
            replace(style, height=min(style.height, 0.45)).draw(sheet, str(rng.randint(10, 99)), place)
        else:
            style.draw(sheet, rng.choice([letter for letter in string.ascii_uppercase if letter not in "IJ"]), place)
        truth.flag("symbol", place)


def outside_clues(sheet: Sheet, truth: Truth, palette: Palette, foundry: Foundry, rng: random.Random) -> None:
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


UNDER_THE_DIGITS: tuple[Variant, ...] = (
    killer,
    killer,
    thermometers,
    thermometers,
    dots,
    dots,
    diagonals,
    outside_clues,
    outside_clues,
)
