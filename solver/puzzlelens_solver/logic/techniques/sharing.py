"""Cages and arrows that have to share cells, or the digits of a house."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from puzzlelens_solver.candidates.board import Board, House, Mask, members, union
from puzzlelens_solver.logic.position import Deduction, Deductions, Fit, Position
from puzzlelens_solver.wording import placings, series

MAX_MEETINGS = 60_000  # pairs of fillings compared in joining one more clue to a group, about 4 ms
MAX_SHARED_FILLINGS = 3_000


def shared_circle(position: Position) -> Deductions:
    """Arrows with cells in common: in pairs, then all that meet in one cell."""
    fits = position.open_fits
    groups: list[tuple[Fit, ...]] = [(a, b) for a, b in combinations(fits, 2) if a.mask & b.mask]
    meetings = (tuple(fit for fit in fits if fit.mask & in_cell) for in_cell in position.board.in_cell)
    groups += dict.fromkeys(group for group in meetings if len(group) > 2)
    return _jointly(position, groups, "meet")


def clue_pair(position: Position) -> Deductions:
    """Two cages or arrows that see each other."""
    pairs = [(a, b) for a, b in combinations(position.open_fits, 2) if _reach(a) & b.own]
    return _jointly(position, pairs, "see each other")


def clue_trio(position: Position) -> Deductions:
    trios = [
        (a, b, c)
        for a, b, c in combinations(position.open_fits, 3)
        if _reach(a) & b.own and _reach(a) & c.own and _reach(b) & c.own
    ]
    return _jointly(position, trios, "see each other")


@lru_cache(maxsize=128)
def _reach(fit: Fit) -> Mask:
    board = fit.clue.board
    return union(board.clashes[candidate] for candidate in members(fit.own ^ board.alone(fit.own)))


def _jointly(position: Position, groups: Iterable[tuple[Fit, ...]], relation: str) -> Deductions:
    for group in groups:
        if remove := position.candidates & ~_left_by_all(group):
            scope = union(fit.mask for fit in group)
            text = (
                f"{series(fit.name for fit in group)} {relation}, and cannot {'both' if len(group) == 2 else 'all'} "
                f"be filled if there is {placings(position.board, remove)}"
            )
            yield Deduction(text, remove, position.open & scope & ~remove, scope, says_all=True)


@lru_cache(maxsize=1024)
def _left_by_all(group: tuple[Fit, ...]) -> Mask:
    everything = group[0].clue.board.everything
    joint = [everything]
    for fit in sorted(group, key=lambda fit: len(fit.fillings or ())):
        if fit.fillings is None or len(joint) * len(fit.fillings) > MAX_MEETINGS:
            return everything
        joint = [
            left & filling
            for left in joint
            for gone in [fit.mask & ~left]
            for filling in fit.fillings
            if not filling & gone
        ]
    return union(joint)


def shared_house(position: Position) -> Deductions:
    """The cages or arrows that cross a house, and its other cells, have its digits to share out between them."""
    board = position.board
    for house in board.houses:
        fits = [fit for fit in position.open_fits if fit.fillings and len(fit.fillings) <= MAX_SHARED_FILLINGS]
        fits.sort(key=lambda fit: -(fit.mask & house.mask).bit_count())
        parts, sharers, rest = [], [], house.mask
        for fit in fits:
            if len(board.cells_of(fit.mask & rest & position.open)) > 1:
                parts.append(_digit_sets(fit, fit.mask & rest))
                sharers.append(fit)
                rest &= ~fit.mask
        if sharers:
            yield from _share_house(position, house, sharers, parts + _loose_cells(board, position.candidates & rest))


def _share_house(position: Position, house: House, sharers: list[Fit], parts: list[dict[int, Mask]]) -> Deductions:
    left = position.candidates
    for part, kept in zip(parts, share_out(parts, [position.board.all_digits]), strict=True):
        left &= union(part[digit_set] for digit_set in kept)
    if remove := position.candidates ^ left:
        scope = house.mask | union(fit.mask for fit in sharers)
        reason = f"{series(fit.name for fit in sharers)} must share the digits of {house.name} with its other cells"
        yield Deduction(reason, remove, position.open & scope & left, scope)


@lru_cache(maxsize=512)
def _digit_sets(fit: Fit, part: Mask) -> dict[int, Mask]:
    """The sets of digits that the clue can put in these cells of one house, and what each leaves of the grid."""
    board = fit.clue.board
    cells = board.cells_of(part)
    sets: dict[int, Mask] = {}
    for filling in fit.fillings or ():
        digit_set = sum([board.digit_set(filling, cell) for cell in cells])
        sets[digit_set] = sets.get(digit_set, 0) | filling
    return sets


def _loose_cells(board: Board, candidates: Mask) -> list[dict[int, Mask]]:
    return [
        {1 << board.split(each)[1] - 1: board.leaves[each] for each in members(candidates & board.in_cell[cell])}
        for cell in board.cells_of(candidates)
    ]


def share_out(parts: Sequence[Collection[int]], wholes: Iterable[int]) -> list[set[int]]:
    """Of each part's digit sets, those that can join one from every other part, with no overlap, to make a whole."""
    reached = [{0}]
    for sets in parts:
        reached.append({used | each for used in reached[-1] for each in sets if not used & each})
    wanted, kept = reached.pop().intersection(wholes), []
    for sets in reversed(parts):
        ways = [(used, each) for used in reached.pop() for each in sets if not used & each and used | each in wanted]
        wanted = {used for used, _ in ways}
        kept.append({each for _, each in ways})
    return kept[::-1]
