"""The arithmetic of a cage or an arrow, cell by cell, with no thought of rows and columns.

A *tally* carries a running state from one cell to the next. Unfolded over the cells' candidates it is a small layered
graph whose paths are the ways to make the mark, even where there are far too many of those to list.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzlelens_solver.model import Arrow, Cage, Op

MAX_MOVES = 20_000  # looked at in one unfolding, about 3 ms; only clues of dozens of open cells need more

Options = tuple[tuple[int, ...], ...]  # the digits open to each cell
Moves = list[tuple[int, int]]  # a digit, and the state after it


class Tally(NamedTuple):
    start: int
    moves: Callable[[int, int, Sequence[int]], Moves]  # from a state, at a place in the clue, by these digits
    ends: Sequence[int]


class Ways(NamedTuple):
    """A layer of moves for each cell. Every move is on one of the `paths` from `start` to the mark."""

    start: int
    layers: list[dict[int, Moves]]
    paths: int


def operators(cage: Cage) -> Sequence[Op]:
    """The operators under which the cage may make its mark."""
    return ("+", "*", "-", "/") if cage.op == "?" else (cage.op,)


def tallies(clue: Cage | Arrow, size: int) -> list[Tally]:
    """The clue holds when any one of these is made."""
    if isinstance(clue, Arrow):
        return [_arrow(len(clue.circle))]
    return [_cage(op, clue.target, size) for op in operators(clue)]


def _cage(op: Op, target: int, size: int) -> Tally:
    if op in "+=":
        return Tally(target, _subtract, (0,))
    if op == "*":
        return Tally(target, _divide, (1,))
    return Tally(target * 10, _against_largest(op, size), range(11, 100, 11))


def _subtract(left: int, _: int, digits: Sequence[int]) -> Moves:
    return [(digit, left - digit) for digit in digits if digit <= left]


def _divide(left: int, _: int, digits: Sequence[int]) -> Moves:
    return [(digit, left // digit) for digit in digits if not left % digit]


@lru_cache
def _against_largest(op: Op, size: int) -> Callable[[int, int, Sequence[int]], Moves]:
    """For − and ÷. A state's last figure is the largest digit so far; the figures before it are what that has to be."""

    def moves(state: int, _: int, digits: Sequence[int]) -> Moves:
        needed, largest = divmod(state, 10)
        if not largest:
            return [(digit, state + digit) for digit in digits]
        found = []
        for digit in digits:
            lesser, greater = (digit, largest) if digit < largest else (largest, digit)
            now_needed = needed + lesser if op == "-" else needed * lesser
            if now_needed <= size:
                found.append((digit, now_needed * 10 + greater))
        return found

    return moves


@lru_cache
def _arrow(width: int) -> Tally:
    def moves(left: int, place: int, digits: Sequence[int]) -> Moves:
        return [(digit, left * 10 + digit) for digit in digits] if place < width else _subtract(left, place, digits)

    return Tally(0, moves, (0,))


@lru_cache(maxsize=256)
def unfold(tally: Tally, options: Options) -> Ways | None:
    """The ways to make the tally from one option for each cell, or None if that is too much work to find out."""
    start, moves_from, ends = tally
    layers: list[dict[int, Moves]] = []
    states, work = {start}, 0
    for place, digits in enumerate(options):
        if place:
            states = {to for moves in layers[-1].values() for _, to in moves}
        work += len(states) * len(digits)
        if work > MAX_MOVES:
            return None
        layers.append({state: moves_from(state, place, digits) for state in states})

    paths = dict.fromkeys(ends, 1)
    for layer in reversed(layers):
        ahead, paths = paths, {}
        for state, moves in layer.items():
            live = layer[state] = []
            for move in moves:
                if move[1] in ahead:
                    live.append(move)
                    paths[state] = paths.get(state, 0) + ahead[move[1]]
    return Ways(start, layers, paths.get(start, 0))


def adding_up(clue: Cage | Arrow, options: Options) -> Options:
    """The options that take part in some way of making a sum or an arrow: a shortcut past `unfold` for long ones.

    A set of totals is an integer with a bit for each, so adding a digit to them all is one shift.
    """
    if isinstance(clue, Arrow):
        # The circle adds what it falls short of all nines, so that no cell has to subtract.
        width = len(clue.circle)
        target = 10**width - 1
        adds = [
            [(9 - digit) * 10 ** (width - 1 - place) if place < width else digit for digit in digits]
            for place, digits in enumerate(options)
        ]
    else:
        target, adds = min(clue.target, 10 * len(options)), list(map(list, options))
    reached = [1]
    for amounts in adds:
        totals = 0
        for amount in amounts:
            totals |= reached[-1] << amount
        reached.append(totals)
    wanted, kept = 1 << target, []
    for digits, amounts, before in zip(options[::-1], adds[::-1], reached[-2::-1], strict=True):
        kept.append(tuple([digit for digit, amount in zip(digits, amounts, strict=True) if before << amount & wanted]))
        after, wanted = wanted, 0
        for amount in amounts:
            wanted |= after >> amount
    return tuple(reversed(kept))
