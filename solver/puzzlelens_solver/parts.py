"""The six parts to which every clue compiles. Search, conflicts and techniques know these, and no clue types.

Each part has `cells`, and `accepts` a digit for each of them or does not.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from puzzlelens_solver.cells import Cell

Op = Literal["+", "-", "*", "/", "=", "?"]
State = Any  # of an automaton: whatever hashable value suits it
Moves = list[tuple[int, State]]  # a digit, and the state after it


class House(NamedTuple):
    """Cells that hold every digit once. The name is a noun and a number, such as `row 3`, or starts with `the`."""

    cells: tuple[Cell, ...]
    name: str

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)


class Distinct(NamedTuple):
    """Cells whose digits differ."""

    cells: tuple[Cell, ...]

    def accepts(self, digits: Sequence[int]) -> bool:
        return all_differ(digits)


class Allowed(NamedTuple):
    """One cell, and the digits that it may hold."""

    cells: tuple[Cell, ...]
    digits: frozenset[int]

    def accepts(self, digits: Sequence[int]) -> bool:
        return digits[0] in self.digits


class Pair(NamedTuple):
    """Two cells, and the digits that they may hold together."""

    cells: tuple[Cell, ...]
    pairs: frozenset[tuple[int, int]]

    def accepts(self, digits: Sequence[int]) -> bool:
        return (digits[0], digits[1]) in self.pairs


class Tally(NamedTuple):
    """Cells whose digits make `target` under `op`. For − and ÷ the largest goes first; `?` is any of the four.

    In a sum, each digit counts its weight's number of times, or once if there are no `weights`.
    """

    cells: tuple[Cell, ...]
    op: Op
    target: int
    weights: tuple[int, ...] = ()
    is_distinct: bool = False  # of a plain sum: no digit repeats, which makes the fillings far fewer

    @property
    def operators(self) -> Sequence[Op]:
        return ("+", "*", "-", "/") if self.op == "?" else (self.op,)

    @property
    def is_plain_sum(self) -> bool:
        return self.op == "+" and not self.weights

    def accepts(self, digits: Sequence[int]) -> bool:
        if self.is_distinct and not all_differ(digits):
            return False
        if self.weights:
            return sum(weight * digit for weight, digit in zip(self.weights, digits, strict=True)) == self.target
        *others, largest = sorted(digits)
        makes = {
            "+": sum(digits) == self.target,
            "*": math.prod(digits) == self.target,
            "-": largest - sum(others) == self.target,
            "/": largest == self.target * math.prod(others),
        }
        return any(makes[op] for op in self.operators)


class Automaton(NamedTuple):
    """Reads digits one by one. It accepts them if they lead from `start` to one of the `ends`."""

    start: State
    moves: Callable[[State, int, Sequence[int]], Moves]  # from a state, at a place in the line, by these digits
    ends: tuple[State, ...]


class Scan(NamedTuple):
    """A whole row or column, from one end, whose digits an automaton accepts. It may assume that they differ."""

    cells: tuple[Cell, ...]
    automaton: Automaton

    def accepts(self, digits: Sequence[int]) -> bool:
        start, moves, ends = self.automaton
        states = [start]
        for place, digit in enumerate(digits):
            states = [to for state in states for _, to in moves(state, place, (digit,))]
        return any(state in ends for state in states)


Part = House | Distinct | Allowed | Pair | Tally | Scan


def all_differ(digits: Sequence[int]) -> bool:
    return len(set(digits)) == len(digits)


@cache
def pairs_where(relation: Callable[[int, int], bool], size: int) -> frozenset[tuple[int, int]]:
    """The table of a `Pair`. The relation must be a lasting function, not a lambda, since the table is kept."""
    digits = range(1, size + 1)
    return frozenset((first, second) for first in digits for second in digits if relation(first, second))
