"""Cuts a solved grid into cages and gives each a mark."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from puzzlelens_solver.model import Cage, Cell, Op, Solution, all_cells

# How often a cage has 1, 2, 3, ... cells, from beginners' books to the hardest web sites.
SIZE_MIXES = (
    (3, 10, 3),
    (2, 8, 5, 1),
    (1, 6, 5, 2, 0.3),
    (0, 7, 4, 2, 0.2),
    (1, 4, 4, 4, 1, 0.4),
    (0.5, 2, 3, 3, 2, 1.5),
)
OPERATOR_SETS = ("+-*/",) * 10 + ("+", "+-", "*", "*/", "+*", "+-*")
# Few pairs divide exactly, so publishers use ÷ whenever they can.
OPERATOR_WEIGHTS: dict[Op, float] = {"+": 1, "-": 1.5, "*": 1, "/": 3}
MAX_PRODUCT = 99_999  # a longer mark does not fit its cell


@dataclass(frozen=True)
class CageStyle:
    size_mix: Sequence[float]
    operators: str = "+-*/"
    hide_operators: bool = False
    long_cages: bool = False

    @classmethod
    def random(cls, rng: Random, size: int, *, hide_operators: bool, long_cages: bool) -> CageStyle:
        mix = [weight * rng.uniform(0.6, 1.4) for weight in rng.choice(SIZE_MIXES)[: size + 1]]
        return cls(mix, "+-*/" if long_cages else rng.choice(OPERATOR_SETS), hide_operators, long_cages)


def lay_cages(rng: Random, solution: Solution, style: CageStyle, given: Sequence[Cell] = ()) -> tuple[Cage, ...]:
    """Cages that cover the grid. Each cell that is `given` is a cage by itself."""
    pieces = [[cell] for cell in given] + _cut(rng, len(solution), style.size_mix, given)
    return tuple(mark_cage(rng, cells, solution, style) for cells in pieces)


def mark_cage(rng: Random, cells: Sequence[Cell], solution: Solution, style: CageStyle) -> Cage:
    """A cage on these cells, under one of the style's operators that suit their digits."""
    *others, largest = sorted(solution[cell.row][cell.column] for cell in cells)
    total, product = sum(others), math.prod(others)
    targets: dict[Op, int] = {"+": largest + total}
    if largest * product <= MAX_PRODUCT:
        targets["*"] = largest * product
    if len(cells) == 2 or style.long_cages:
        if largest >= total:
            targets["-"] = largest - total
        if largest % product == 0:
            targets["/"] = largest // product
    ops: list[Op] = [op for op in targets if op in style.operators] or ["+"]
    op = rng.choices(ops, [OPERATOR_WEIGHTS[op] for op in ops])[0]
    return Cage(tuple(cells), "?" if style.hide_operators else op, targets[op])


def _cut(rng: Random, size: int, size_mix: Sequence[float], given: Sequence[Cell]) -> list[list[Cell]]:
    beside = bordering(all_cells(size))
    largest = len(size_mix)
    free = set(all_cells(size)).difference(given)
    pieces: list[list[Cell]] = []
    while free:
        # Starting from the most hemmed-in cell leaves few cells stranded.
        piece = [min(rng.sample(sorted(free), min(len(free), 12)), key=lambda cell: len(free & beside[cell]))]
        free.remove(piece[0])
        wanted = rng.choices(range(1, largest + 1), size_mix[:largest])[0]
        while len(piece) < wanted and (room := [cell for part in piece for cell in sorted(free & beside[part])]):
            piece.append(rng.choice(room))
            free.remove(piece[-1])
        stranded = len(piece) == 1 < wanted
        hosts = [host for host in pieces if stranded and len(host) < largest and not beside[piece[0]].isdisjoint(host)]
        if hosts:
            min(hosts, key=len).extend(piece)
        else:
            pieces.append(piece)
    return pieces


@cache
def bordering(cells: tuple[Cell, ...]) -> dict[Cell, frozenset[Cell]]:
    return {cell: frozenset(filter(cell.borders, cells)) for cell in cells}
