"""Lays arrows over a solved grid, as a setter would draw them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

from puzzlelens_solver.model import Arrow, Cell, Solution

MAX_LINE = 7  # cells
MAX_LONG_PILL_LINE = 24  # cells; a three-digit number needs a line of 14 or more
WALK_BUDGET = 40  # cells tried for one line, times its number of circle cells squared
TRIES_PER_ARROW = 6

Direction = tuple[int, int]


@dataclass(frozen=True)
class ArrowPathStyle:
    """The chances are for each line, circle or step."""

    count: int
    length: int = 3  # cells that a line aims for
    diagonal: float = 1.0  # weight of a diagonal step against a straight one
    bend: float = 0.3  # weight of a turn against going on
    pill: float = 0.0
    long_pill: float = 0.0
    second_line: float = 0.0
    fork: float = 0.0
    cross: float = 0.0  # diagonals that cross at a corner of the grid
    share: float = 0.0  # a cell that is on another line, or in another circle

    @classmethod
    def random(cls, rng: Random, size: int) -> ArrowPathStyle:
        def sometimes(share_of_puzzles: float, most: float) -> float:
            return rng.uniform(most / 3, most) if rng.random() < share_of_puzzles else 0.0

        return cls(
            count=max(2, round(size * size * rng.triangular(0.04, 0.26, 0.13))),
            length=rng.choice((1, 2, 2, 3, 3, 3, 3, 4, 4, 5)),
            diagonal=rng.choice((0, 0.3, 0.6, 1, 1, 2, 8)),
            bend=rng.choice((0, 0.1, 0.3, 0.3, 0.6, 1)),
            pill=sometimes(0.25, 0.6) if size <= 9 else 0,
            long_pill=sometimes(0.03, 1) if size == 9 else 0,
            second_line=sometimes(0.5, 0.7),
            fork=sometimes(0.25, 0.6),
            cross=sometimes(0.6, 1),
            share=sometimes(0.35, 0.8),
        )

    @classmethod
    def plain(cls, rng: Random, size: int, count: int) -> ArrowPathStyle:
        """Arrows that are easy to follow by eye: they neither cross nor share cells."""
        return cls(
            count=count,
            length=rng.choice((2, 3, 3)) if size > 6 else 2,
            diagonal=rng.choice((0.5, 1)),
            bend=rng.choice((0.2, 0.5)),
            pill=rng.choice((0, 0, 0, 0.15)) if size == 9 else 0,
            second_line=rng.choice((0, 0.2, 0.4)),
        )


def lay_arrows(rng: Random, solution: Solution, style: ArrowPathStyle) -> tuple[Arrow, ...]:
    laid = _Arrows(rng, solution, style)
    if style.long_pill:
        for _ in range(TRIES_PER_ARROW):
            if laid.add_circle(3):
                break
    for _ in range(style.count * TRIES_PER_ARROW):
        if len(laid.arrows) >= style.count:
            break
        last = laid.arrows[-1] if laid.arrows else None
        if last and len(last.line) > 1 and rng.random() < style.fork:
            laid.add_line(last.circle, [last.start, *last.line[: rng.randrange(1, len(last.line))]])
        if last and rng.random() < style.second_line:
            laid.add_line(last.circle, [rng.choice(last.circle)])
        laid.add_circle(2 if rng.random() < style.pill else 1)
    return tuple(laid.arrows)


class _Arrows:
    """The arrows drawn so far, and the room that they leave."""

    def __init__(self, rng: Random, solution: Solution, style: ArrowPathStyle) -> None:
        self.rng, self.style, self.size = rng, style, max(map(max, solution))
        self.digit = {Cell.at(r, c): digit for r, row in enumerate(solution) for c, digit in enumerate(row) if digit}
        self.neighbours = _neighbours(tuple(self.digit))
        self.arrows: list[Arrow] = []
        self.used: set[Cell] = set()
        self.circled: set[Cell] = set()
        self.links: set[tuple[Cell, Cell]] = set()
        # Twice the middle of each link: crossing diagonals have the same one.
        self.middles: set[tuple[int, int]] = set()

    def add_circle(self, width: int) -> bool:
        free = [cell for cell in self.digit if cell not in self.used]
        circles: list[tuple[Cell, ...]]
        if width == 1:
            circles = [(cell,) for cell in free if self.digit[cell] > min(self.style.length, self.size - 2)]
        else:
            rows = [self._run(cell, way, width) for cell in free if self.digit[cell] <= 5 - width for way in (0, 1)]
            circles = [row for row in rows if row and self.used.isdisjoint(row) and self._number(row) < 140]
        if not circles:
            return False
        circle = self.rng.choices(circles, [self.digit[circle[0]] ** (2 if width == 1 else -1) for circle in circles])[
            0
        ]
        return self.add_line(circle, [self.rng.choice((circle[0], circle[-1]))])

    def add_line(self, circle: tuple[Cell, ...], stem: list[Cell]) -> bool:
        """Draw a line on from `stem`, which is a cell of the circle and, for a fork, the cells up to the fork."""
        rng, width = self.rng, len(circle)
        longest = MAX_LONG_PILL_LINE if width == 3 else MAX_LINE
        aim = max(1, self.style.length + rng.choice((-1, 0, 0, 1))) if width == 1 else rng.randint(2, longest)
        may_cross, may_share = rng.random() < self.style.cross, rng.random() < self.style.share
        budget = WALK_BUDGET * width * width
        best: list[Cell] = []

        def walk(path: list[Cell], left: int) -> bool:
            nonlocal budget, best
            if left == 0:
                arrow_starts_here = width == 1 or Arrow(circle, tuple(path[1:])).start == path[0]
                if arrow_starts_here and (not best or abs(len(path) - 1 - aim) < abs(len(best) - 1 - aim)):
                    best = path
                return len(best) - 1 == aim or (width > 1 and bool(best))
            if len(path) > longest:
                return False
            for cell in self._next_cells(path, left, aim, may_cross, may_share):
                budget -= 1
                if budget < 0 or (cell not in circle and walk([*path, cell], left - self.digit[cell])):
                    return True
            return False

        walk(stem, self._number(circle) - sum(self.digit[cell] for cell in stem[1:]))
        if not best or (len(best) == 2 < aim and rng.random() < 0.8):
            return False
        self.arrows.append(Arrow(circle, tuple(best[1:])))
        self.used.update(circle, best)
        self.circled.update(circle)
        for a, b in pairwise(best):
            self.links |= {(a, b), (b, a)}
            self.middles.add((a.row + b.row, a.column + b.column))
        return True

    def _next_cells(self, path: list[Cell], left: int, aim: int, may_cross: bool, may_share: bool) -> list[Cell]:
        """The cells that the line can go to next, in a random order that leans to the style."""
        style, here = self.style, path[-1]
        heading = (here.row - path[-2].row, here.column - path[-2].column) if len(path) > 1 else None
        fair_digit = left / max(1, aim + 1 - len(path))
        ways = []
        for (down, right), cell in self.neighbours[here]:
            if self.digit[cell] > left or cell in path or (here, cell) in self.links:
                continue
            if cell in self.used and not (may_share and self._may_enter(here, cell, left)):
                continue
            if not may_cross and (here.row + cell.row, here.column + cell.column) in self.middles:
                continue
            weight = style.diagonal if down and right else 1.0
            if heading and heading != (down, right):
                hairpin = heading[0] * down + heading[1] * right < 0
                weight *= style.bend * (0.1 if hairpin else 1)
            if weight:
                ways.append((self.rng.expovariate(weight) * (1 + abs(self.digit[cell] - fair_digit)), cell))
        return [cell for _, cell in sorted(ways)]

    def _may_enter(self, here: Cell, cell: Cell, left: int) -> bool:
        """Lines meet in single cells, and seldom pass through a circle."""
        if here in self.used and here not in self.circled:
            return False
        return cell not in self.circled or (self.digit[cell] < left and self.rng.random() < 0.3)

    def _run(self, first: Cell, way: int, width: int) -> tuple[Cell, ...]:
        cells = [first]
        while len(cells) < width and (cell := dict(self.neighbours[cells[-1]]).get((way, 1 - way))):
            cells.append(cell)
        return tuple(cells) if len(cells) == width else ()

    def _number(self, circle: tuple[Cell, ...]) -> int:
        return int("".join(str(self.digit[cell]) for cell in circle))


@cache
def _neighbours(cells: tuple[Cell, ...]) -> dict[Cell, list[tuple[Direction, Cell]]]:
    return {a: [((b.row - a.row, b.column - a.column), b) for b in cells if a.touches(b)] for a in cells}
