"""The arithmetic of a tally or a scan, cell by cell, ignoring rows and columns.

An *automaton* carries a running state from one cell to the next. Unfolded over the cells' candidates it is a small
layered graph whose paths are the ways to make the target, even where there are far too many of those to list.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, repeat
from operator import or_
from typing import NamedTuple

from puzzlelens_solver.parts import Automaton, Moves, Op, Scan, State, Tally

MAX_MOVES = 20_000  # looked at in one unfolding, about 3 ms; only clues of dozens of open cells need more

DigitOptions = tuple[tuple[int, ...], ...]  # the digits open to each cell


class PathGraph(NamedTuple):
    """A layer of moves for each cell. Every move is on one of the `paths` from `start` to the mark."""

    start: State
    layers: list[dict[State, Moves]]
    paths: int


def automata(part: Tally | Scan, size: int) -> list[Automaton]:
    """The part is met when any one of these reaches an end."""
    if isinstance(part, Scan):
        return [part.automaton]
    if part.weights:
        return [Automaton(part.target, _weighed(part.weights), (0,))]
    if part.is_distinct:
        return [_distinct_sum(len(part.cells), part.target, size)]
    return [_plain(op, part.target, size) for op in part.operators]


@cache
def digit_sets(length: int, total: int, size: int) -> tuple[int, ...]:
    """The sets of `length` different digits that add up to the total. Bit 0 of a set stands for 1."""
    chosen = combinations(range(1, size + 1), length)
    return tuple(sum(1 << digit - 1 for digit in digits) for digits in chosen if sum(digits) == total)


def _plain(op: Op, target: int, size: int) -> Automaton:
    if op == "+":
        return Automaton(target, _subtract, (0,))
    if op == "*":
        return Automaton(target, _divide, (1,))
    return Automaton((target, 0), _against_largest(op, size), tuple((digit, digit) for digit in range(1, size + 1)))


def _subtract(left: int, _: int, digits: Sequence[int]) -> Moves:
    return [(digit, left - digit) for digit in digits if digit <= left]


def _divide(left: int, _: int, digits: Sequence[int]) -> Moves:
    return [(digit, left // digit) for digit in digits if not left % digit]


@lru_cache
def _against_largest(op: Op, size: int) -> Callable[[State, int, Sequence[int]], Moves]:
    """For − and ÷. A state is what the largest digit has to be, and the largest so far."""

    def moves(state: tuple[int, int], _: int, digits: Sequence[int]) -> Moves:
        needed, largest = state
        if not largest:
            return [(digit, (needed, digit)) for digit in digits]
        found = []
        for digit in digits:
            lesser, greater = (digit, largest) if digit < largest else (largest, digit)
            now_needed = needed + lesser if op == "-" else needed * lesser
            if now_needed <= size:
                found.append((digit, (now_needed, greater)))
        return found

    return moves


@lru_cache
def _weighed(weights: tuple[int, ...]) -> Callable[[int, int, Sequence[int]], Moves]:
    last_negative = max((place for place, weight in enumerate(weights) if weight < 0), default=0)

    def moves(left: int, place: int, digits: Sequence[int]) -> Moves:
        weight = weights[place]
        if weight == 1 and place >= last_negative:
            return [(digit, left - digit) for digit in digits if digit <= left]
        return [(digit, left - weight * digit) for digit in digits]

    return moves


@lru_cache(maxsize=256)
def _distinct_sum(length: int, total: int, size: int) -> Automaton:
    """A state is the set of digits used so far."""
    ends = digit_sets(length, total, size)

    @cache
    def next_digits(used: int) -> int:
        return reduce(or_, (end for end in ends if end & used == used), used) ^ used

    def moves(used: int, _: int, digits: Sequence[int]) -> Moves:
        free = next_digits(used)
        return [(digit, used | 1 << digit - 1) for digit in digits if free >> digit - 1 & 1]

    return Automaton(0, moves, ends)


@lru_cache(maxsize=256)
def unfold(automaton: Automaton, options: DigitOptions, max_moves: float = MAX_MOVES) -> PathGraph | None:
    """The ways to reach an end by one option for each cell, or None if that is too much work to find out."""
    start, moves_from, ends = automaton
    layers: list[dict[State, Moves]] = []
    states, work = {start}, 0
    for place, digits in enumerate(options):
        if place:
            states = {to for moves in layers[-1].values() for _, to in moves}
        work += len(states) * len(digits)
        if work > max_moves:
            return None
        layers.append({state: moves_from(state, place, digits) for state in states})

    paths = dict.fromkeys(ends, 1)
    for layer in reversed(layers):
        ahead, paths = paths, {}
        for state, moves in layer.items():
            live = layer[state] = []
            onward = 0
            for move in moves:
                if move[1] in ahead:
                    live.append(move)
                    onward += ahead[move[1]]
            if onward:
                paths[state] = onward
    return PathGraph(start, layers, paths.get(start, 0))


def adding_up(tally: Tally, options: DigitOptions, size: int) -> DigitOptions:
    """The options that take part in some way of making a sum: a shortcut past `unfold` for long ones.

    A set of totals is an integer with a bit for each, so adding a digit to them all is one shift.
    """
    adds: DigitOptions = options
    target = min(tally.target, (size + 1) * len(options))
    if tally.weights:
        target = tally.target - size * sum([weight for weight in tally.weights if weight < 0])
        adds = tuple(map(_amounts, tally.weights, options, repeat(size)))
    if target < 0:
        return ((),) * len(options)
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


@lru_cache(maxsize=8192)
def _amounts(weight: int, digits: tuple[int, ...], size: int) -> tuple[int, ...]:
    """A cell that subtracts adds what it falls short of the greatest digit instead, so that no total is negative."""
    return tuple(weight * (digit if weight > 0 else digit - size) for digit in digits)
