"""Irregular regions, extra regions and killer cages: pieces of a solved grid in which no digit repeats."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from random import Random

from puzzlelens_solver.generator.cages import bordering
from puzzlelens_solver.model import Cell, connected

CellGroup = list[Cell]

ROUNDS_OF_TRADES = 6  # between every two regions
TRIES_PER_PIECE = 40


def bend_houses(rng: Random, houses: Sequence[Sequence[Cell]], digit: Mapping[Cell, int]) -> list[CellGroup]:
    """Irregular regions from regular ones. Two regions trade cells that hold the same digits, so the grid stays solved.

    The regular ones may be boxes, or rows where the size has no boxes.
    """
    regions, beside = [set(house) for house in houses], bordering(tuple(digit))
    for _ in range(ROUNDS_OF_TRADES):
        for first, second in rng.sample(pairs := list(combinations(regions, 2)), len(pairs)):
            on_border = sorted({digit[cell] for cell in first if beside[cell] & second})
            offers = [{one} for one in on_border] + [{one, other} for one in on_border for other in range(1, one)]
            for digits in rng.sample(offers, len(offers)):
                traded = {cell for cell in first | second if digit[cell] in digits}
                if connected(sorted(first ^ traded)) and connected(sorted(second ^ traded)):
                    first.symmetric_difference_update(traded)
                    second.symmetric_difference_update(traded)
                    break
    return [sorted(region) for region in regions]


def extra_regions(
    rng: Random, digit: Mapping[Cell, int], houses: Collection[Sequence[Cell]], count: int
) -> list[CellGroup]:
    """Up to `count` regions that hold every digit and share no edge. None is one of the `houses` over again."""
    size = max(digit.values())
    free, pieces = set(digit), list[CellGroup]()
    for _ in range(count * TRIES_PER_PIECE):
        if len(pieces) == count or not free:
            break
        piece = _grow(rng, rng.choice(sorted(free)), size, free, digit)
        if len(piece) == size and all(len(set(piece).intersection(house)) < 0.8 * size for house in houses):
            pieces.append(piece)
            free -= {*piece, *(other for cell in piece for other in bordering(tuple(digit))[cell])}
    return pieces


def killer_cages(rng: Random, digit: Mapping[Cell, int], size_mix: Sequence[float]) -> list[CellGroup]:
    """Cages that cover the grid. `size_mix` is how often one has 1, 2, 3, ... cells."""
    beside, free, pieces = bordering(tuple(digit)), set(digit), list[CellGroup]()
    while free:
        # Starting from the most hemmed-in cell leaves few cells stranded.
        first = min(rng.sample(sorted(free), len(free)), key=lambda cell: len(free & beside[cell]))
        wanted = rng.choices(range(1, len(size_mix) + 1), size_mix)[0]
        piece = _grow(rng, first, wanted, free, digit)
        free.difference_update(piece)
        hosts = [
            host
            for host in (pieces if len(piece) == 1 < wanted else ())
            if beside[first].intersection(host) and all(digit[cell] != digit[first] for cell in host)
        ]
        if hosts:
            min(hosts, key=len).append(first)
        else:
            pieces.append(piece)
    return pieces


def _grow(rng: Random, first: Cell, wanted: int, free: set[Cell], digit: Mapping[Cell, int]) -> CellGroup:
    beside, piece = bordering(tuple(digit)), [first]
    while len(piece) < wanted:
        held = {digit[cell] for cell in piece}
        room = [cell for own in piece for cell in sorted(free & beside[own]) if digit[cell] not in held]
        if not room:
            break
        piece.append(rng.choice(room))
    return piece
