"""Numbers and arrows around a grid, as Skyscrapers, Sandwich, X-sums and Little Killer print them."""

from __future__ import annotations

import random
import string
from dataclasses import dataclass, replace

import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.channels import HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.margins import MARGINS, NUMBER_REACH, margin_centres, margin_crops, unturned
from puzzlelens_vision.recognition.symbols import ink_crops
from training.fonts import Foundry
from training.handwriting import Writer
from training.palette import Palette, random_palette
from training.sheet import UNKNOWN, DrawnSheet, mix, spread
from training.symbols import scraps
from training.symbols.cells import label
from training.symbols.scraps import Type

SIZE = 6
WORDS = "Sudoku Puzzle Easy Medium Hard No. #12 2019 points the of digits in each row Solution page 47 Level 3 © ***"


@dataclass(frozen=True)
class OutsideStyle:
    """Lengths are in cells."""

    type: Type
    clearance: float | None  # from the border to a number, where it is not centred `depth` out
    depth: float = 0.5
    frame: tuple[float, float] | None = None  # half the side of a box round each number, and its corners' radius
    filling: float = 0  # the share of the ink in that box; past a half, the number is in the paper's colour
    tip: float = 0.05  # back from the crossing that an arrow points at, along each axis
    shaft: float = 0.25
    head: float = 0.14
    is_head_solid: bool = True
    weight: float = 0.03
    shift: tuple[float, float] = (0, 0)  # of an arrow's number from the diagonal: along the side, and outwards

    @classmethod
    def random(cls, rng: random.Random, palette: Palette, foundry: Foundry) -> OutsideStyle:
        is_framed = rng.random() < 0.28
        return cls(
            replace(Type.random(rng, palette, foundry), height=rng.triangular(0.24, 0.66, 0.44), dots=0),
            clearance=spread(rng, 0.04, 0.45) if rng.random() < 0.5 and not is_framed else None,
            depth=0.5 if is_framed else rng.triangular(0.38, 0.85, 0.5),
            frame=rng.choice([(0.5, 0), (0.5, 0), (0.42, 0.1), (0.43, 0.43)]) if is_framed else None,
            filling=rng.choice([0, 0, 0, rng.uniform(0.1, 0.3), rng.uniform(0.7, 1)]),
            tip=rng.triangular(0, 0.22, 0.03),
            shaft=rng.uniform(0.13, 0.56),
            head=rng.uniform(0.09, 0.22),
            is_head_solid=rng.random() < 0.6,
            weight=spread(rng, 0.015, 0.075),
            shift=(rng.gauss(-0.02, 0.14), rng.gauss(0.03, 0.1)),
        )

    def draw(self, sheet: DrawnSheet, text: str, side: int, column: int, way: int = 0) -> Floats:
        """A number over a column of the grid as turned to have that side on top. Returns its centre in that grid.

        With a `way` of -1 or 1 it has an arrow that points down and to the left or the right.
        """
        style = replace(self.type, widest=0.7) if self.frame else self.type
        half = (style.width(text) if side % 2 else style.height) / 2
        at = np.array([column + 0.5, -(self.depth if self.clearance is None else self.clearance + half + 0.03)])
        at[1] = min(at[1], -half - 0.04)
        if way:
            crossing, back = np.array([column + 0.5 + way / 2, 0]), np.array([-way, -1])
            self._arrow(sheet, unturned(crossing + np.outer([self.tip + self.shaft, self.tip], back), side, sheet.size))
            reach = self.tip + self.shaft + 0.04
            along, out = min(reach + 0.15 + self.shift[0], 1.2), max(reach + 0.8 * half + self.shift[1], half + 0.06)
            at = crossing + back * (max(along, 0.4), min(out, 1.35))
        u, v = unturned(at, side, sheet.size)
        if self.frame and not way:
            outline = scraps.box_outline((u, v), (self.frame[0],) * 2, self.frame[1])
            if self.filling:
                sheet.polygon(outline, mix(sheet.paper, style.colour, self.filling))
            if self.filling > 0.5:
                style = replace(style, colour=sheet.paper)
            else:
                sheet.line(outline, self.weight, style.colour, closed=True)
        style.draw(sheet, text, (u, v))
        return at

    def _arrow(self, sheet: DrawnSheet, ends: Floats) -> None:
        tail, tip = ends
        back = self.head * (tail - tip) / np.linalg.norm(tail - tip)
        head = [tip + back + 0.5 * back[::-1] * (1, -1), tip, tip + back - 0.5 * back[::-1] * (1, -1)]
        sheet.line([tail, tip + back / 2], self.weight, self.type.colour)
        if self.is_head_solid:
            sheet.polygon(head, self.type.colour)
        else:
            sheet.line([*head, tip, tip + back], self.weight, self.type.colour)


@dataclass(frozen=True)
class MarginClue:
    kind: str  # one of MARGINS
    text: str = ""
    at: Floats | None = None  # in the grid as turned to have its side on top
    fill: int = PRINTED


def margin_examples(seed: int, foundry: Foundry) -> tuple[Picture, Floats]:
    """The crops of a margin, each with its class, no class of gap, and where its number is."""
    rng = random.Random(f"margins {seed}")
    sheet, clues, height = _draw(rng, foundry)
    centres = np.tile(margin_centres(SIZE), (4, 1))
    labels = [
        (MARGINS.index(clue.kind), UNKNOWN, *((np.nan, np.nan) if clue.at is None else clue.at - middle))
        for clue, middle in zip(clues, centres, strict=True)
    ]
    return margin_crops(*scraps.copied(sheet, rng, height)), np.array(labels, np.float32)


def number_examples(seed: int, foundry: Foundry) -> tuple[Picture, Picture]:
    """The crops of a margin's numbers, roughly centred on them, and their labels for the reader of symbols."""
    rng = random.Random(f"numbers {seed}")
    numbers: list[tuple[Floats, tuple[int, ...]]] = []
    while not numbers:
        sheet, clues, height = _draw(rng, foundry)
        numbers = [
            (unturned(rng.gauss(0, 0.04) + clue.at, index // (SIZE + 1), SIZE), label(clue.fill, clue.text))
            for index, clue in enumerate(clues)
            if clue.at is not None
        ]
    centres, labels = zip(*numbers, strict=True)
    picture, mesh = scraps.copied(sheet, rng, height)
    return ink_crops(picture, mesh, np.array(centres), NUMBER_REACH), np.array(labels, np.uint8)


def _draw(rng: random.Random, foundry: Foundry) -> tuple[DrawnSheet, list[MarginClue], float]:
    palette = random_palette(rng)
    sheet = DrawnSheet(SIZE, palette.paper, scraps.SCRAP_PIXELS, margin=rng.choice([1.8, 1.8, 1.5]))
    scraps.rule(sheet, rng, palette)
    height, clues = OutsideStyle.random(rng, palette, foundry).type.height, []
    has_arrows = rng.random() < 0.45
    for side in range(4):
        style = OutsideStyle.random(rng, palette, foundry)
        style = replace(style, type=replace(style.type, height=height))
        kind = rng.choices(["clues", "text", "several", "hand"], [16, 3, 1, 0.6])[0]
        if kind == "text":
            _draw_text(sheet, rng, style.type, side, spread(rng, 0.1, 0.9))
        clues.append(MarginClue("none"))
        ways, share = rng.choice([[-1], [1], [-1], [1], [-1, 1]]) if has_arrows else [0], rng.uniform(0.4, 1.3)
        if (
            has_arrows
            and kind == "clues"
            and ways != [-1]
            and rng.random() < 0.5
            and clues[-2:-1] in ([], [MarginClue("none")])
        ):
            text = _number(rng)
            clues[-1] = MarginClue("right", text, style.draw(sheet, text, side, -1, 1))
        last_way = 1 if clues[-1].text else 0
        for column in range(SIZE):
            way, text = rng.choice(ways), _number(rng)
            # Arrows that point apart would have their numbers on top of each other.
            if kind == "text" or rng.random() > share or (last_way, way) == (-1, 1):
                clues.append(MarginClue("none"))
                way = 0
            elif kind == "clues":
                clues.append(
                    MarginClue(("number", "right", "left")[way], text, style.draw(sheet, text, side, column, way))
                )
            elif kind == "several":
                for step in range(2):
                    stacked = replace(style, clearance=None, frame=None, depth=0.35 + step * (height + 0.15))
                    stacked.draw(sheet, str(rng.randint(1, 9)), side, column)
                clues.append(MarginClue("several"))
            else:
                at, text = np.array([rng.gauss(column + 0.5, 0.08), -rng.uniform(0.45, 0.7)]), str(rng.randint(1, 45))
                u, v = unturned(at, side, SIZE)
                scraps.write(Writer.random(rng, palette, foundry), sheet, text, (u, v), rng.uniform(0.35, 0.6))
                clues.append(MarginClue("number", text, at, HANDWRITTEN))
            last_way = way
        if kind == "clues" and rng.random() < 0.4:  # a title or the rules, just beyond the numbers
            farthest = max((-clue.at[1] for clue in clues[-SIZE:] if clue.at is not None), default=0.5)
            _draw_text(
                sheet, rng, style.type, side, farthest + (0.5 if side % 2 else height / 2) + spread(rng, 0.1, 0.5)
            )
        elif rng.random() < 0.2:  # a rule of the page, or the next grid
            out = -rng.uniform(1.35, 1.6) if kind != "text" else -rng.uniform(0.15, 1.6)
            sheet.line(unturned(np.array([(-2, out), (SIZE + 2, out)]), side, SIZE), style.weight, palette.ink)
    return sheet, clues, height


def _number(rng: random.Random) -> str:
    if rng.random() < 0.04:
        return rng.choice(string.ascii_uppercase[:16])
    # A 1 is common in Skyscrapers, and is the easiest to take for a line.
    number = rng.randint(*rng.choices([(1, 1), (0, 9), (10, 49), (50, 99), (100, 299)], [1.5, 5, 8, 2, 1.5])[0])
    return f"{number:02}" if rng.random() < 0.08 else str(number)


def _draw_text(sheet: DrawnSheet, rng: random.Random, style: Type, side: int, clearance: float) -> None:
    """A caption above or below the grid, or a column of prose beside it."""
    height = spread(rng, 0.16, 0.6)
    for line in range(round(SIZE / height / 1.7) if side % 2 else rng.choice([1, 1, 2])):
        ink = style.face.ink(" ".join(rng.choices(WORDS.split(), k=rng.randint(2, 5))))
        out = clearance + height * (0.5 + 1.7 * line)
        at = [
            (rng.uniform(0, 3), -out),
            (SIZE + clearance, 1.7 * line * height),
            (rng.uniform(0, 3), SIZE + out),
            (-clearance, 1.7 * line * height),
        ][side]
        sheet.text(ink, style.face, at, height, style.colour, align=side == 3)
