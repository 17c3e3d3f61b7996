"""A puzzle as SAT clauses. Candidate `n` is variable `n + 1`, and helper variables come after those."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count, pairwise, product
from typing import NamedTuple

from puzzlelens_solver.candidates.arithmetic import DigitOptions, PathGraph, automata, digit_sets, unfold
from puzzlelens_solver.candidates.board import Board, Mask, digits_of, members
from puzzlelens_solver.candidates.fillings import Fillings
from puzzlelens_solver.parts import Pair, Scan, State, Tally

PRIMES = (2, 3, 5, 7, 11, 13)  # up to the greatest digit

Literal = int  # a variable, or its negative for "not"


class _Number(NamedTuple):
    """An integer in the order encoding: `at_least[i]` says that it is `values[i]` or more. The last is false."""

    values: list[int]
    at_least: list[Literal]


class Formula:
    """Hands the clauses of a board to `add`, and then those of each part that is added."""

    def __init__(self, board: Board, candidates: Mask, add: Callable[[list[Literal]], None]) -> None:
        self._board, self._candidates, self._add = board, candidates, add
        self._new = count(len(board.bits) + 1).__next__
        self._true = self._new()
        add([self._true])
        for absent in members((1 << len(board.bits)) - 1 & ~candidates):
            add([-absent - 1])
        places = [house.mask & of_digit for house in board.houses for of_digit in board.of_digit.values()]
        for group in (*board.in_cell, *places):
            add([candidate + 1 for candidate in members(group & candidates)])
        for candidate in members(candidates):
            for earlier in members(board.clashes[candidate] & candidates & board.bits[candidate] - 1):
                add([-candidate - 1, -earlier - 1])

    def add_part(self, fillings: Fillings) -> None:
        part, cells = fillings.part, fillings.cells
        options = tuple(digits_of(self._board.digit_set(self._candidates, cell)) for cell in cells)
        if isinstance(part, Pair):
            for digits in product(*options):
                if digits not in part.pairs:
                    self._add([-holds for holds in map(self._holds, cells, digits)])
        elif isinstance(part, Tally) and part.is_distinct:
            self._add_digit_sets(cells, digit_sets(len(cells), part.target, self._board.size))
        elif (listed := fillings.fillings(self._candidates)) is not None:
            self._add_table(cells, map(fillings.digits, listed))
        elif isinstance(part, Tally):
            self._add([self._makes(part._replace(op=op), cells, options) for op in part.operators])
        else:
            assert isinstance(part, Scan), "No other part has too many fillings to list."
            self._add([self._makes(part, cells, options)])

    def _holds(self, cell: int, digit: int) -> Literal:
        return self._board.candidate(cell, digit) + 1

    def _add_digit_sets(self, cells: Sequence[int], sets: Sequence[int]) -> None:
        """The cells hold the digits of one of the sets, in any order."""
        choices = {digits: self._new() for digits in sets}
        self._add(list(choices.values()))
        for digit in self._board.digits:
            is_used, places = self._new(), [self._holds(cell, digit) for cell in cells]
            self._add([-is_used, *places])
            for place in places:
                self._add([-place, is_used])
            self._add([-is_used, *(choice for digits, choice in choices.items() if digits >> digit - 1 & 1)])
            for digits, choice in choices.items():
                self._add([-choice, is_used if digits >> digit - 1 & 1 else -is_used])

    def _add_table(self, cells: Sequence[int], rows: Iterable[Sequence[int]]) -> None:
        choices: list[Literal] = []
        supports: dict[Literal, list[Literal]] = defaultdict(list)
        for digits in rows:
            choices.append(self._new())
            for holds in map(self._holds, cells, digits):
                self._add([-choices[-1], holds])
                supports[holds].append(choices[-1])
        self._add(choices)
        for cell, digit in product(cells, self._board.digits):
            self._add([-self._holds(cell, digit), *supports[self._holds(cell, digit)]])

    def _makes(self, part: Tally | Scan, cells: Sequence[int], options: DigitOptions) -> Literal:
        """A new variable which implies that the cells meet a scan, or a tally with one operator."""
        is_met = self._new()
        if not all(options):
            return -self._true
        if isinstance(part, Tally) and part.op == "+":
            weights = part.weights or [1] * len(cells)
            amounts = [{digit: weight * digit for digit in own} for weight, own in zip(weights, options, strict=True)]
            self._add_sum(is_met, cells, amounts, part.target)
        elif isinstance(part, Tally) and part.op == "*":
            # A product is a sum in the powers of each prime.
            if math.prod(prime ** _power(prime, part.target) for prime in PRIMES) != part.target:
                return -self._true
            for prime in PRIMES:
                amounts = [{digit: _power(prime, digit) for digit in own} for own in options]
                self._add_sum(is_met, cells, amounts, _power(prime, part.target))
        else:
            (automaton,) = automata(part, self._board.size)
            ways = unfold(automaton, options, math.inf)
            if not ways or not ways.paths:
                return -self._true
            self._add_paths(is_met, cells, ways)
        return is_met

    def _add_paths(self, condition: Literal, cells: Sequence[int], ways: PathGraph) -> None:
        """Under the condition, the digits spell one of the paths. Each state and each move is a variable."""
        states: dict[State, Literal] = {ways.start: condition}
        for cell, layer in zip(cells, ways.layers, strict=True):
            ahead: dict[State, Literal] = defaultdict(self._new)
            supports: dict[Literal, list[Literal]] = defaultdict(list)
            for state, is_at in states.items():
                moves = [self._new() for _ in layer[state]]
                self._add([-is_at, *moves])
                for (digit, to), move in zip(layer[state], moves, strict=True):
                    for implied in (is_at, self._holds(cell, digit), ahead[to]):
                        self._add([-move, implied])
                        supports[implied].append(move)
            for implied in (*ahead.values(), *(self._holds(cell, digit) for digit in self._board.digits)):
                self._add([-condition, -implied, *supports[implied]])
            states = ahead

    def _add_sum(self, condition: Literal, cells: Sequence[int], amounts: list[dict[int, int]], total: int) -> None:
        """Under the condition, the `amounts` of the cells' digits make the total."""
        terms = list(map(self._term, cells, amounts))
        if len(terms) == 1:
            terms.append(self._number([0]))
        self._sum(condition, terms, total, total)

    def _term(self, cell: int, amounts: Mapping[int, int]) -> _Number:
        term = self._number(amounts.values())
        for place, value in enumerate(term.values):
            digits = [self._holds(cell, digit) for digit, amount in amounts.items() if amount == value]
            self._add([-term.at_least[place], term.at_least[place + 1], *digits])
            for holds in digits:
                self._add([-holds, term.at_least[place]])
                self._add([-holds, -term.at_least[place + 1]])
        return term

    def _sum(self, condition: Literal, terms: Sequence[_Number], low: int, high: int) -> _Number:
        """A totalizer: the halves are summed, and then added. Under the condition, the sum is from `low` to `high`."""
        if len(terms) == 1:
            return terms[0]
        halves = terms[: len(terms) // 2], terms[len(terms) // 2 :]
        left, right = (
            self._sum(condition, half, low - sum(t.values[-1] for t in rest), high - sum(t.values[0] for t in rest))
            for half, rest in (halves, halves[::-1])
        )
        values = [a + b for a, b in product(left.values, right.values) if low <= a + b <= high]
        if not values:
            self._add([-condition])
        total = self._number(values or [low])
        for (i, a), (j, b) in product(enumerate(left.values), enumerate(right.values)):
            no_less, more = (total.at_least[find(total.values, a + b)] for find in (bisect_left, bisect_right))
            self._add([-condition, -left.at_least[i], -right.at_least[j], no_less])
            self._add([-condition, left.at_least[i + 1], right.at_least[j + 1], -more])
        return total

    def _number(self, values: Iterable[int]) -> _Number:
        ordered = sorted(set(values))
        at_least = [self._true, *(self._new() for _ in ordered[1:]), -self._true]
        for lower, higher in pairwise(at_least):
            self._add([-higher, lower])
        return _Number(ordered, at_least)


def _power(prime: int, number: int) -> int:
    power = 0
    while number and number % prime == 0:
        number, power = number // prime, power + 1
    return power
