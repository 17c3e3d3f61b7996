"""Constraints at random, which need not have a solution: a network must read each one, and never infer it."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell, Constraint, all_cells
from puzzlelens_vision.recognition.channels import SIDES
from training.arrows import tangle
from training.rules import inner_edges
from training.sheet import spread

Scatter = Callable[[random.Random, int], Iterator[Constraint]]
_Signs = list[tuple[str, int | None]]  # types, with their totals


def patches(rng: random.Random, size: int, usual_area: float) -> list[list[Cell]]:
    """The grid cut into connected pieces."""
    free, pieces = dict.fromkeys(rng.sample(all_cells(size), size * size)), []
    while free:
        piece, area = [free.popitem()[0]], rng.gauss(usual_area, usual_area / 3)
        while len(piece) < area:
            places = [(cell.row + down, cell.column + right) for cell in piece for down, right in SIDES]
            inside = [Cell.at(*place) for place in places if 0 <= min(place) <= max(place) < size]
            if not (beside := [cell for cell in inside if cell in free]):
                break
            piece.append(rng.choice(beside))
            del free[piece[-1]]
        pieces.append(piece)
    return pieces


def killers(rng: random.Random, size: int) -> Iterator[Constraint]:
    share, totalled = rng.choice([1, 1, 1, 0.6, 0.3, 0.1]), rng.choice([1, 1, 1, 0.7])
    for cells in patches(rng, size, rng.choice([2, 2.5, 3, 3, 5])):
        if rng.random() < share:
            yield constraint("killer", cells, any_total(rng) if rng.random() < totalled else None)


def any_total(rng: random.Random) -> int:
    return rng.randint(*rng.choices([(1, 9), (10, 19), (20, 45)], [35, 33, 32])[0])


def thermometers(rng: random.Random, size: int) -> Iterator[Constraint]:
    arrows, taken, meetings = tangle(rng, size), dict[Cell, Cell](), rng.choice([0, 0, 0, 0.15, 0.5])
    if rng.random() < 0.6:  # or most thermometers would be all bulb and tip
        arrows.sort(key=lambda arrow: -len(arrow.line))
    for arrow in arrows[: rng.randint(4, 30)]:
        path = (arrow.start, *arrow.line)
        if all(taken.get(cell, path[0]) == path[0] for cell in path) or rng.random() < meetings:
            taken |= dict.fromkeys(path, path[0])
            yield constraint("thermo", path)


def diagonals(rng: random.Random, size: int) -> Iterator[Constraint]:
    shifts = [0] if rng.random() < 0.85 else [-1, 1, 1 - size // 2 - 1, size // 2]
    for falls in rng.choice([(True, False), (True, False), (True, False), (True,), (False,)]):
        for shift in shifts:
            rows = [row for row in range(size) if 0 <= row + shift < size]
            columns = [row + shift if falls else size - 1 - row - shift for row in rows]
            yield constraint("diagonal", map(Cell.at, rows, columns))


def parities(rng: random.Random, size: int) -> Iterator[Constraint]:
    share, types = spread(rng, 0.1, 0.7), rng.choice([["even"], ["odd"], ["even", "odd"], ["even", "odd"]])
    return (constraint(rng.choice(types), [cell]) for cell in all_cells(size) if rng.random() < share)


def signs(rng: random.Random, size: int, share: float | None = None) -> Iterator[Constraint]:
    dots: _Signs = [("white-dot", None), ("black-dot", None)]
    letters: _Signs = [("xv", 5), ("xv", 10)]
    inequalities: _Signs = [("less-than", None)]
    kinds = rng.choice([dots, dots, letters, letters, inequalities, inequalities, [*dots, *letters, *inequalities]])
    share = share or spread(rng, 0.04, 1 if kinds is inequalities else 0.45)
    for edge in inner_edges(size):
        if rng.random() < share:
            name, total = rng.choice(kinds)
            yield constraint(name, [Cell.at(*place) for place in rng.sample(edge, 2)], total)


def extra_regions(rng: random.Random, size: int) -> Iterator[Constraint]:
    return (constraint("extra-region", cells) for cells in patches(rng, size, size)[:2] if 1 < len(cells) <= size)


SHARES: dict[Scatter, int] = {killers: 28, thermometers: 24, signs: 12, diagonals: 12, parities: 24, extra_regions: 4}


def scatter(rng: random.Random, size: int) -> list[Constraint]:
    """The clues of one family, or of a few."""
    families = rng.choices(list(SHARES), list(SHARES.values()), k=rng.choice([1, 1, 2, 2, 2, 3]))
    if killers in families and rng.random() < 0.25:  # tubes crowd outlines and totals
        families.append(thermometers)
    return [clue for family in dict.fromkeys(families) for clue in family(rng, size)]
