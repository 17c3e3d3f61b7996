"""Printing a puzzle on a sheet, in the style of an imagined publisher."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_vision.arrays import Picture
from training.arrows import ArrowStyle, draw_arrows, place_of
from training.fonts import Foundry
from training.handwriting import Writer
from training.lettering import DigitStyle, MarkStyle, typeset_operators
from training.palette import PLAIN, Palette, random_palette
from training.rules import Fence, Ruling, numbered, random_ruling, rule, shade, tint_regions
from training.sheet import DrawnSheet, Truth
from training.variants import VariantStyle, plain_styles, random_styles
from training.variants.unknown import DrawMarking


@dataclass(frozen=True)
class Style:
    foundry: Foundry
    palette: Palette
    ruling: Ruling
    digits: DigitStyle
    marks: MarkStyle
    arrows: ArrowStyle
    variants: tuple[VariantStyle, ...]
    shaded: bool = False
    fence: Fence | None = None  # a Calcudoku's cages are outlined inside their cells, and have no heavy borders
    tinted: bool = False  # cages and irregular regions are told by colour alone
    arrows_on_top: bool = True
    hidden_operator: str = ""

    @classmethod
    def book(cls, foundry: Foundry) -> Style:
        """Plain black print."""
        face, ink, grey = foundry.faces[0], PLAIN.ink, PLAIN.tone(0.5)
        operators = typeset_operators(random.Random(0), face) | {
            op: face.ink(sign) for op, sign in zip("-*/", "–×÷", strict=True)
        }
        ruling = Ruling(0.015, 0.06, 0.07, PLAIN.tone(0.7), ink)
        return cls(
            foundry,
            PLAIN,
            ruling,
            DigitStyle(face, ink),
            MarkStyle(face, ink, operators, boldness=3),
            ArrowStyle(grey, grey),
            plain_styles(PLAIN, foundry),
        )

    @classmethod
    def random(cls, rng: random.Random, foundry: Foundry, palette: Palette | None = None) -> Style:
        palette = palette or random_palette(rng)
        ruling = random_ruling(rng, palette)
        digits, marks = DigitStyle.random(rng, palette, foundry), MarkStyle.random(rng, palette, foundry, ruling.heavy)
        arrows = ArrowStyle.random(rng, palette)
        # No publisher would lose a given under an arrow that is as dark as the digit.
        digit_depth, arrow_depth = (abs(sum(palette.paper) - sum(colour)) for colour in (digits.colour, arrows.colour))
        if arrow_depth > 0.75 * digit_depth and (arrows.width > 0.06 or arrows.head != "open"):
            digits = replace(digits, halo=True)
        return cls(
            foundry,
            palette,
            ruling,
            digits,
            marks,
            arrows,
            random_styles(rng, palette, foundry),
            shaded=rng.random() < 0.2,
            fence=Fence.random(rng, palette, solid_share=0.6) if rng.random() < 0.15 else None,
            tinted=rng.random() < 0.05,
            arrows_on_top=rng.random() < 0.5,
            hidden_operator=rng.choice(["", "", "", "?"]),
        )


def regions_of(puzzle: Puzzle) -> Picture:
    """The number of each cell's box, region or cage."""
    if puzzle.box is None:
        return numbered(puzzle.regions or [cage.cells for cage in puzzle.cages], puzzle.size)
    rows, columns = np.indices((puzzle.size, puzzle.size))
    return np.asarray(rows // puzzle.box[0] * puzzle.size + columns // puzzle.box[1])


def print_puzzle(
    sheet: DrawnSheet,
    puzzle: Puzzle,
    style: Style,
    rng: random.Random,
    markings: Sequence[DrawMarking] = (),
    regions: Picture | None = None,
) -> Truth:
    """`regions` replaces the puzzle's own boxes or cages, for a jigsaw."""
    truth = Truth(puzzle.size)
    regions = regions_of(puzzle) if regions is None else regions
    fence, is_tinted = style.fence if puzzle.cages else None, style.tinted and puzzle.box is None
    if is_tinted:
        tint_regions(sheet, regions, style.palette, rng)
    elif style.shaded:
        shade(sheet, regions, style.palette, rng)
    for variant in style.variants:
        variant.draw_under(sheet, truth, puzzle.constraints, rng)
    if not style.arrows_on_top:
        draw_arrows(sheet, truth, puzzle.arrows, style.arrows, rng)
    sheet.keep_ground()
    rule(sheet, truth, regions * (not (fence or is_tinted)), style.ruling, rng)
    if fence:
        fence.draw(sheet, truth, regions, rng)
    if style.arrows_on_top:
        draw_arrows(sheet, truth, puzzle.arrows, style.arrows, rng)
    for variant in style.variants:
        variant.draw_over(sheet, truth, puzzle.constraints, rng)
    for marking in markings:
        marking(sheet, truth, style.palette, style.foundry, rng)
    for cage in puzzle.cages:
        operator = {"=": "", "?": style.hidden_operator}.get(cage.op, cage.op)
        style.marks.draw(sheet, truth, str(cage.target), operator, place_of(cage.cells[0]), backed=bool(fence))
    for cell, digit in puzzle.givens.items():
        style.digits.give(sheet, truth, digit, place_of(cell))
    return truth


def fill_in(sheet: DrawnSheet, truth: Truth, entries: Mapping[Cell, int], writer: Writer) -> None:
    for cell, digit in entries.items():
        writer.enter(sheet, truth, digit, place_of(cell), below_mark=bool(truth.marks))
