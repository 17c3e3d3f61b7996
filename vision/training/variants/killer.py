"""Killer cages: outlines, tints and totals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from puzzlelens_solver.model import Constraint
from puzzlelens_vision.arrays import Colour, Place
from training.arrows import place_of
from training.fonts import Face, Foundry
from training.palette import Palette
from training.rules import Fence, numbered, tint_regions
from training.sheet import DrawnSheet, Truth, capsule, spread


@dataclass(frozen=True)
class TotalStyle:
    """Lengths are in cells."""

    face: Face
    colour: Colour
    height: float = 0.17
    inset: tuple[float, float] = (0.07, 0.06)
    corner: tuple[int, int] = (0, 0)  # (0, 0) is the top left, and (1, 1) the bottom right
    clearing: float | None = 0.03  # around the total, where the outline gives way to it
    backing: Colour | None = None  # of the clearing, if it is not what lies under the lines
    is_badge: bool = False
    stretch: float = 1
    tracking: float = 0

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry, fence: Fence | None, rare: int = 1) -> TotalStyle:
        """Coloured ink, badges and other corners come `rare` times as often as in print."""
        height = rng.choice([spread(rng, 0.085, 0.15), rng.uniform(0.13, 0.22), spread(rng, 0.12, 0.3)])
        line = fence.inset if fence else 0.02
        if fence and rng.random() < 0.55:  # on the outline
            inset = max(line - rng.uniform(-0.02, 0.07), 0.025), max(line - rng.uniform(-0.02, 0.09), 0.025)
        else:
            inset = line + spread(rng, 0.015, 0.1), line + spread(rng, 0.015, 0.1)
        inks = palette.ink, palette.accent(rng), palette.tone(rng.uniform(0.45, 0.8))
        colour = rng.choices(inks, [7, 1.5 * rare, 1.5])[0]
        is_badge = rng.random() < 0.02 * rare
        return cls(
            face=foundry.pick(rng),
            colour=palette.paper if is_badge else colour,
            height=height,
            inset=(inset[0], min(inset[1], 0.48 - height)),
            corner=rng.choices([(0, 0), (0, 1), (1, 0), (1, 1)], [79, 6 * rare, 5 * rare, 10 * rare])[0],
            clearing=spread(rng, 0.005, 0.06) if is_badge or rng.random() < 0.75 else None,
            backing=colour if is_badge else palette.paper if rng.random() < 0.3 else None,
            is_badge=is_badge,
            stretch=rng.triangular(0.8, 1.2, 1),
            tracking=rng.triangular(-0.06, 0.08, 0),
        )

    def draw(self, sheet: DrawnSheet, truth: Truth, total: int, place: Place) -> None:
        ink = self.face.ink(str(total), self.tracking)
        width, (down, right) = ink.shape[1] * self.height / self.face.digit_height * self.stretch, self.corner
        left = place[1] + (1 - self.inset[0] - width if right else self.inset[0])
        top = place[0] + (1 - self.inset[1] - self.height if down else self.inset[1])
        middle = top + self.height / 2
        if self.clearing is not None:
            room = self.clearing
            around = left - min(room, 0.02), top - min(room, 0.02), left + width + room, top + self.height + room
            if self.backing is None:
                sheet.clear(*around)
            elif self.is_badge:
                sheet.polygon(capsule((left, middle), (left + width, middle), 0.7 * self.height), self.backing)
            else:
                sheet.rectangle(*around, self.backing)
        sheet.text(ink, self.face, (left, middle), self.height, self.colour, 0, self.stretch)
        truth.flag("mark", place)
        truth.marks[place] = str(total)


@dataclass(frozen=True)
class KillerStyle:
    palette: Palette
    fence: Fence | None
    totals: TotalStyle
    is_tinted: bool = False

    @classmethod
    def plain(cls, palette: Palette, foundry: Foundry) -> KillerStyle:
        return cls(palette, Fence(palette.tone(0.8)), TotalStyle(foundry.faces[0], palette.ink))

    @classmethod
    def random(cls, rng: Random, palette: Palette, foundry: Foundry) -> KillerStyle:
        fence = Fence.random(rng, palette) if rng.random() < 0.85 else None
        return cls(palette, fence, TotalStyle.random(rng, palette, foundry, fence), not fence or rng.random() < 0.15)

    def draw_under(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        if self.is_tinted and (cages := [clue.cells for clue in clues if clue.type == "killer"]):
            tint_regions(sheet, numbered(cages, sheet.size), self.palette, rng)

    def draw_over(self, sheet: DrawnSheet, truth: Truth, clues: Sequence[Constraint], rng: Random) -> None:
        cages = [clue for clue in clues if clue.type == "killer"]
        if self.fence and cages:
            self.fence.draw(sheet, truth, numbered([cage.cells for cage in cages], sheet.size), rng)
        down, right = self.totals.corner
        for cage in cages:
            if cage.total is not None:
                cell = min(cage.cells, key=lambda cell: (cell.row * (1 - 2 * down), cell.column * (1 - 2 * right)))
                self.totals.draw(sheet, truth, cage.total, place_of(cell))
