"""Futoshiki's cells, apart or touching, and the signs between them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import product
from random import Random

import cv2
import numpy as np

from puzzlelens_vision.arrays import Colour, Floats, Picture, Place
from puzzlelens_vision.recognition.margins import GAPS, gap_crops
from training.fonts import Face, Foundry
from training.handwriting import Writer
from training.palette import Palette, random_palette
from training.sheet import UNKNOWN, DrawnSheet, centre, spread
from training.symbols import scraps
from training.symbols.scraps import Position, Type

SIZE = 5


@dataclass(frozen=True)
class FutoshikiStyle:
    """Lengths are in steps from one cell to the next."""

    palette: Palette
    gap: float = 0.35  # 0 where the cells touch
    radius: float = 0  # of a cell's corners
    outline: float = 0.025  # 0 for cells that are only filled
    fill: Colour | None = None
    unevenness: float = 0
    sign: tuple[float, float] = (0.18, 0.24)  # from its point to its mouth, and across its mouth
    weight: float = 0.035
    form: Face | str = "strokes"  # or "solid", or the face that it is set in
    backing: str = "none"  # on a line: "halo" or "ring"
    offset: Position = (0, 0)  # of a sign, towards the second cell and along the gap

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> FutoshikiStyle:
        gap = rng.uniform(0.16, 0.52) if rng.random() < 0.72 else rng.choice([0, 0, rng.uniform(0.04, 0.15)])
        length = max(0.1, gap * rng.uniform(0.28, 0.85)) if gap > 0.15 else rng.uniform(0.11, 0.48)
        is_filled = rng.random() < 0.3
        forms: list[Face | str] = ["strokes", "solid"]
        return cls(
            palette,
            gap,
            radius=(1 - gap) * rng.choice([0, 0, 0, 0.1, 0.25, 0.5]),
            outline=0 if is_filled and rng.random() < 0.4 else spread(rng, 0.012, 0.06),
            fill=palette.tint(rng) if is_filled else None,
            unevenness=gap * rng.choice([0, 0, 0.07]),
            sign=(length, min(length * spread(rng, 0.8, 2.6), 0.52)),
            weight=min(spread(rng, 0.015, 0.075), length / 2.8),
            form=rng.choices([*forms, foundry.pick(rng)], [10, 1, 7])[0],
            backing=rng.choice(["none", "halo", "halo", "ring"]) if gap < 0.15 else "none",
            offset=(rng.gauss(0, 0.22) * max(gap - length, 0.05), rng.gauss(0, 0.035)),
        )

    def draw_cells(self, sheet: DrawnSheet, rng: Random) -> dict[Place, Position]:
        """Returns the centre of each."""
        centres: dict[Place, Position] = {
            place: (rng.gauss(centre(place)[0], self.unevenness), rng.gauss(centre(place)[1], self.unevenness))
            for place in ((row, column) for row, column in product(range(sheet.size), repeat=2))
        }
        if self.gap == 0:
            scraps.rule(sheet, rng, self.palette)
        for at in centres.values() if self.gap else ():
            outline = scraps.box_outline(at, ((1 - self.gap) / 2,) * 2, self.radius)
            if self.fill:
                sheet.polygon(outline, self.fill)
            if self.outline:
                sheet.line(outline, self.outline, self.palette.ink, closed=True)
        return centres

    def draw_sign(self, sheet: DrawnSheet, less: Position, greater: Position) -> None:
        way = np.rint(np.subtract(greater, less))
        across, (length, mouth), ink = way[::-1], self.sign, self.palette.ink
        at = np.add(less, greater) / 2 + self.offset[0] * np.abs(way) + self.offset[1] * np.abs(across)
        if self.backing != "none":
            disc = scraps.circle(at, max(length, mouth) * (0.72 if self.backing == "ring" else 0.5))
            sheet.polygon(disc, sheet.paper)
            if self.backing == "ring":
                sheet.line(disc, 0.015, ink, closed=True)
        points = at + np.outer([0.5, -0.5, 0.5], length * way) + np.outer([0.5, 0, -0.5], mouth * across)
        if isinstance(self.form, Face):
            glyph = self.form.ink("<")
            _, top, _, height = cv2.boundingRect(glyph)
            glyph = np.rot90(glyph[top : top + height], [(1, 0), (0, -1), (-1, 0), (0, 1)].index(tuple(way)))
            (left, top), (width, height) = points.min(axis=0), np.ptp(points, axis=0)
            sheet.stamp(np.ascontiguousarray(glyph), left, top, width, height, ink)
        elif self.form == "solid":
            sheet.polygon(points, ink)
        else:
            sheet.line(points, self.weight, ink)


def gap_examples(seed: int, foundry: Foundry) -> tuple[Picture, Floats]:
    """The crops of a scrap's gaps, each with no class of margin, its own class, and no place of a number."""
    rng = Random(f"gaps {seed}")
    palette = random_palette(rng)
    sheet = DrawnSheet(SIZE, palette.paper, scraps.SCRAP_PIXELS, margin=0.2)
    style = FutoshikiStyle.random(rng, palette, foundry)
    centres = style.draw_cells(sheet, rng)
    digits = Type.random(rng, palette, foundry)
    digits = replace(digits, height=digits.height * (1 - style.gap))
    writer = Writer.random(rng, palette, foundry) if rng.random() < 0.25 else None
    for place, at in centres.items():
        if rng.random() < 0.25:
            digits.draw(sheet, str(rng.randint(1, 9)), at)
        elif writer and rng.random() < 0.4:
            scraps.write(writer, sheet, str(rng.randint(1, 9)), at, writer.height * (1 - style.gap / 2))
        elif writer and rng.random() < 0.2:
            writer.note_candidates(sheet, place)
    rows = [((row, column - 1), (row, column)) for row in range(SIZE) for column in range(1, SIZE)]
    kinds = []
    for first, second in rows + [(first[::-1], second[::-1]) for first, second in rows]:
        kinds.append(kind := rng.choices(GAPS, [10, 5, 5, 1.5])[0])
        if kind == "other":
            _draw_other(sheet, rng, digits, centres[first], centres[second])
        elif kind != "none":
            style.draw_sign(sheet, *(centres[first], centres[second])[:: 1 if kind == "<" else -1])
    labels = [(UNKNOWN, GAPS.index(kind), np.nan, np.nan) for kind in kinds]
    return gap_crops(*scraps.copied(sheet, rng, 1.5 * min(style.sign))), np.array(labels, np.float32)


def _draw_other(sheet: DrawnSheet, rng: Random, style: Type, first: Position, second: Position) -> None:
    """The sign of another puzzle: a bar, a dot, an operator or a number."""
    at, kind = np.add(first, second) / 2, rng.randrange(4)
    if kind == 0:
        along = np.abs(np.rint(np.subtract(second, first)))[::-1] * rng.uniform(0.13, 0.28)
        sheet.line([at - along, at + along], rng.uniform(0.09, 0.14), style.colour)
    elif kind == 1:
        dot = scraps.circle(at, rng.uniform(0.07, 0.14))
        sheet.polygon(dot, rng.choice([sheet.paper, style.colour]))
        sheet.line(dot, 0.02, style.colour, closed=True)
    else:
        sheet.polygon(scraps.circle(at, 0.15), sheet.paper)
        replace(style, height=rng.uniform(0.2, 0.3), dots=0).draw(sheet, rng.choice("+×=÷X12345"), at)
