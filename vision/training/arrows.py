"""Drawing arrows, in the range of styles that booklets and online players use."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from puzzlelens_solver.model import Arrow, Cell
from puzzlelens_vision.arrays import Colour, Floats, Place
from puzzlelens_vision.recognition.channels import DIRECTIONS
from training.palette import Palette
from training.sheet import DrawnSheet, Truth, capsule, centre, mix, spread


@dataclass(frozen=True)
class ArrowStyle:
    """Lengths are in cells."""

    colour: Colour
    circle_colour: Colour
    width: float = 0.045
    circle_width: float = 0.045
    radius: float = 0.39
    circle_fill: Colour | None = None
    fill_opacity: float = 1
    line_gap: float = 0  # between a circle and its line
    head: Literal["open", "filled", "barbed"] = "open"
    head_length: float = 0.22
    head_angle: float = 0.7  # radians each side of the shaft
    tip: float = 0.05  # how far past the last cell's centre the head's point lies, in steps
    rounding: float = 0  # of the bends
    shake: float = 0  # of hand-placed circles and bends
    breaks: float = 0  # gaps from poor print, for each cell of line

    @classmethod
    def random(cls, rng: random.Random, palette: Palette) -> ArrowStyle:
        width = rng.choices(
            [spread(rng, 0.025, 0.08), spread(rng, 0.01, 0.03), rng.uniform(0.08, 0.28)], [6, 2.7, 1.8]
        )[0]
        faintest = 0.4 if width < 0.02 else 0.2
        colour = rng.choices(
            [palette.tone(rng.uniform(faintest, 0.6)), palette.ink, palette.accent(rng)], [6, 2.5, 1.5]
        )[0]
        head: Literal["open", "filled", "barbed"] = rng.choice(["open", "open", "open", "filled", "filled", "barbed"])
        if width > 0.1:
            head = "filled"
        length = min(max(rng.triangular(0.1, 0.5, 0.22), width * rng.uniform(2.4, 3.6)), 0.8)
        return cls(
            colour=colour,
            circle_colour=mix(palette.paper, colour, rng.uniform(0.5, 0.9))
            if rng.random() < 0.2 and width > 0.03
            else colour,
            width=width,
            circle_width=min(width * rng.choice([1, 1, spread(rng, 0.6, 1.8)]), 0.11),
            radius=rng.triangular(0.29, 0.5, 0.4),
            circle_fill=rng.choices([None, palette.paper, palette.tone(rng.uniform(0.03, 0.14))], [4, 5, 1])[0],
            fill_opacity=rng.choice([1, 1, 0.7]),
            line_gap=rng.choice([0] * 9 + [0.06]),
            head=head,
            head_length=length,
            head_angle=rng.choice([math.pi / 4, rng.uniform(0.4, 0.85)]) if head == "open" else rng.uniform(0.3, 0.6),
            tip=max(
                rng.choice([0, rng.uniform(-0.25, 0), rng.uniform(-0.1, 0.25), rng.uniform(0.1, 0.42)]),
                min(length - 0.45, 0.25),
            ),
            rounding=rng.choice([0, 0, 0, rng.uniform(0.15, 0.5)]),
            shake=rng.choice([0, 0, 0, rng.uniform(0.01, 0.055)]),
            breaks=rng.choice([0] * 7 + [rng.uniform(0.2, 1.2)]),
        )


def place_of(cell: Cell) -> Place:
    return cell.row, cell.column


def draw_arrows(
    sheet: DrawnSheet, truth: Truth, arrows: Sequence[Arrow], style: ArrowStyle, rng: random.Random
) -> None:
    cells = sorted({cell for arrow in arrows for cell in arrow.cells})
    spots = {cell: np.add(centre(place_of(cell)), [rng.gauss(0, style.shake) for _ in range(2)]) for cell in cells}
    # Half of all publishers paint the circles last, over whatever line enters them.
    circles_last = rng.random() < 0.5
    if not circles_last:
        _draw_circles(sheet, truth, arrows, spots, style)
    for arrow in arrows:
        path = (arrow.start, *arrow.line)
        draw_shaft(sheet, np.array([spots[cell] for cell in path]), style, rng)
        for one, other in pairwise(path):
            truth.join("link", place_of(one), place_of(other))
        truth.flag("head", place_of(path[-1]), place_of(path[-2]))
    if circles_last:
        _draw_circles(sheet, truth, arrows, spots, style)


def _draw_circles(
    sheet: DrawnSheet, truth: Truth, arrows: Sequence[Arrow], spots: dict[Cell, Floats], style: ArrowStyle
) -> None:
    for circle in sorted({arrow.circle for arrow in arrows}):
        outline = capsule(tuple(spots[circle[0]]), tuple(spots[circle[-1]]), style.radius)
        if style.circle_fill:
            sheet.polygon(outline, style.circle_fill, style.fill_opacity)
        sheet.line(outline, style.circle_width, style.circle_colour, closed=True)
        for cell in circle:
            truth.flag("circle", place_of(cell))
        for one, other in pairwise(circle):
            truth.join("pill", place_of(one), place_of(other))


def draw_shaft(sheet: DrawnSheet, points: Floats, style: ArrowStyle, rng: random.Random) -> None:
    """A line from the rim of the circle at the first point to a head near the last."""
    leaving, arriving = points[1] - points[0], points[-1] - points[-2]
    heading = arriving / np.linalg.norm(arriving)
    start = points[0] + leaving / np.linalg.norm(leaving) * (style.radius + style.line_gap + style.width / 3)
    tip = points[-1] + (arriving if style.tip > 0 else heading) * style.tip
    shaft = np.array([start, *points[1:-1], tip if style.head == "open" else tip - heading * style.head_length * 0.6])
    sheet.line(_rounded(shaft, style.rounding), style.width, style.colour)
    for one, other in pairwise(shaft):
        if rng.random() < style.breaks:
            gap = one + (other - one) * rng.uniform(0.1, 0.8)
            sheet.polygon(capsule(gap, gap, style.width / 2 + rng.uniform(0.01, 0.06)), sheet.paper, 0.9)
    back = math.atan2(-heading[1], -heading[0])
    left, right = (
        tip + style.head_length * np.array([math.cos(angle), math.sin(angle)])
        for angle in (back - style.head_angle, back + style.head_angle)
    )
    if style.head == "open":
        sheet.line([left, tip, right], style.width, style.colour)
    else:
        notch = tip - heading * style.head_length * 0.6 if style.head == "barbed" else (left + right) / 2
        sheet.polygon([left, tip, right, notch], style.colour)


def _rounded(points: Floats, rounding: float) -> Floats:
    if not rounding:
        return points
    t = np.linspace(0, 1, 6)[:, None]
    pieces = [points[:1]]
    for before, bend, after in zip(points, points[1:], points[2:], strict=False):
        pieces.append(bend + rounding * ((1 - t) ** 2 * (before - bend) + t**2 * (after - bend)))
    return np.concatenate([*pieces, points[-1:]])


def tangle(rng: random.Random, size: int) -> list[Arrow]:
    """Arrows that need not add up, and that meet more often than a real puzzle's: the hard cases, in number."""
    circles = _scatter_circles(rng, size)
    ringed = {cell for circle in circles for cell in circle}
    boldness, bendiness = rng.choice([0.05, 0.4, 0.8, 0.95]), rng.choice([0, 0.2, 0.5])
    busy, links = set(ringed), set[frozenset[Cell]]()
    arrows: list[Arrow] = []
    for circle in circles:
        for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 6])):
            path = [rng.choice(circle)]
            if arrows and arrows[-1].circle == circle and rng.random() < 0.25:  # a fork
                path = [arrows[-1].start, *arrows[-1].line[: rng.randrange(len(arrows[-1].line))]]
            stem, direction, length = len(path), rng.randrange(8), rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 8])
            meetings = [way for other in arrows if (way := _straight_way(path[-1], other.line[-1]))]
            if meetings and rng.random() < boldness / 2:
                direction, length = rng.choice(meetings)
            for _ in range(length):
                row, column = np.add(place_of(path[-1]), DIRECTIONS[direction % 8]).tolist()
                if not (0 <= row < size and 0 <= column < size):
                    break
                cell = Cell.at(row, column)
                if cell in (*path, *circle) or {cell, path[-1]} in links or (cell in busy and rng.random() > boldness):
                    break
                path.append(cell)
                direction += rng.choice([-3, -2, -2, -1, -1, 1, 1, 2, 2, 3]) * (rng.random() < bendiness)
            if len(path) > stem and (arrow := Arrow(circle, tuple(path[1:]))).start == path[0]:
                arrows.append(arrow)
                busy.update(path)
                links.update(map(frozenset, pairwise(path)))
    return arrows


def _straight_way(start: Cell, end: Cell) -> tuple[int, int] | None:
    """The direction and the steps of a short straight line between the two, if there is one."""
    offset = end.row - start.row, end.column - start.column
    ways = {
        (down * steps, right * steps): (way, steps)
        for way, (down, right) in enumerate(DIRECTIONS)
        for steps in (1, 2, 3)
    }
    return ways.get(offset)


def _scatter_circles(rng: random.Random, size: int) -> list[tuple[Cell, ...]]:
    pill_share = rng.choice([0, 0, 0.15, 0.6])
    circles: list[tuple[Cell, ...]] = []
    for _ in range(round(size * size * rng.uniform(0.1, 0.3))):
        length = rng.choice([2, 2, 2, 3]) if rng.random() < pill_share else 1
        down, right = rng.choice([(0, 1), (1, 0)])
        row, column = rng.randrange(size - down * (length - 1)), rng.randrange(size - right * (length - 1))
        circle = tuple(Cell.at(row + down * step, column + right * step) for step in range(length))
        if not any(set(circle) & set(other) for other in circles):
            circles.append(circle)
    return circles
