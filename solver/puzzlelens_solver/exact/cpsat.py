"""The puzzle as a CP-SAT model, for searches that need learning. Importing this module takes about 0.4 s."""

from __future__ import annotations

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from ortools.sat.python import cp_model

from puzzlelens_solver.candidates.board import Board, Mask, members, union
from puzzlelens_solver.candidates.fillings import Fillings, UndecidedError
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.parts import Automaton, Op, Pair, Scan, State, Tally

PRIMES = (2, 3, 5, 7, 11, 13)  # up to the greatest digit

Equation = tuple[cp_model.LinearExpr, int]


def solutions(
    board: Board, parts: Sequence[Fillings], candidates: Mask, limit: int, deadline: Deadline, work: float = math.inf
) -> list[Mask]:
    """Up to `limit` solutions. Raises UndecidedError past `work`, in CP-SAT's deterministic seconds."""
    deadline.check()
    model = _Model(board, candidates)
    for part in parts:
        model.add_part(part)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = limit > 1
    solver.parameters.cp_model_probing_level = 0
    # Linear programs refute long sums, and only slow the rest down.
    solver.parameters.linearization_level = int(any(map(_is_long_tally, parts)))
    solver.parameters.catch_sigint_signal = False
    solver.parameters.max_time_in_seconds = max(0.0, deadline.seconds_left)
    solver.parameters.max_deterministic_time = work
    collector = _Collector(model.is_true, limit)
    # In a thread of its own, so that this one can still hear Ctrl-C.
    with ThreadPoolExecutor(1) as thread:
        try:
            status = thread.submit(solver.solve, model.model, collector).result()
        finally:
            solver.stop_search()
    if len(collector.found) < limit and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        deadline.check()
        raise UndecidedError if work < math.inf else TimeLimitError("The time limit ran out.")
    return collector.found


def _is_long_tally(part: Fillings) -> bool:
    return isinstance(part.part, Tally) and not part.is_small and len(part.cells) > 4


class _Model:
    def __init__(self, board: Board, candidates: Mask) -> None:
        self.board, self.model = board, cp_model.CpModel()
        self.is_true = {candidate: self.model.new_bool_var("") for candidate in members(candidates)}
        homes = [house.mask & of_digit for house in board.houses for of_digit in board.of_digit.values()]
        for group in (*board.in_cell, *homes):
            self.model.add_exactly_one(self.is_true[candidate] for candidate in members(group & candidates))
        for group in map(board.in_cells, board.distinct):
            for of_digit in board.of_digit.values():
                self.model.add_at_most_one(self.is_true[each] for each in members(group & of_digit & candidates))
        self.digit = [self.model.new_int_var(1, board.size, "") for _ in board.cells]
        for cell, digit in enumerate(self.digit):
            self.model.add(digit == self._weigh(cell, board.digits))
        # Implied, but without it a large cage whose sum is one out takes for ever to refute.
        for house in board.houses:
            self.model.add(sum(self.digit[cell] for cell in house.cells) == sum(board.digits))

    def add_part(self, part: Fillings) -> None:
        if isinstance(part.part, Pair):
            self._forbid_others(part.cells, part.part)
            return
        digits = [self.digit[cell] for cell in part.cells]
        if isinstance(part.part, Scan):
            self._add_automaton(digits, part.part.automaton)
            return
        # Where digits may repeat, a sum is several times quicker as an equation than as a table.
        is_equation = isinstance(part.part, Tally) and part.part.is_plain_sum and not part.part.is_distinct
        if not is_equation and (fillings := part.fillings(self.board.everything)) is not None:
            self.model.add_allowed_assignments(digits, list(map(part.digits, fillings)))
            return
        tally = part.part
        assert isinstance(tally, Tally), "Only a tally has too many fillings to list."
        if tally.weights:
            self.model.add(cp_model.LinearExpr.weighted_sum(digits, tally.weights) == tally.target)
            return
        readings = [reading for op in tally.operators for reading in self._readings(op, tally.target, part.cells)]
        chosen = [self.model.new_bool_var("") for _ in readings]
        self.model.add_bool_or(chosen)
        for choice, reading in zip(chosen, readings, strict=True):
            for terms, total in reading:
                self.model.add(terms == total).only_enforce_if(choice)

    def _add_automaton(self, digits: Sequence[cp_model.IntVar], automaton: Automaton) -> None:
        """Ours may move differently at each place, and CP-SAT's may not, so the place becomes part of the state."""
        numbers: dict[tuple[int, State], int] = {(0, automaton.start): 0}
        transitions = []
        for place in range(len(digits)):
            for state, number in [(state, number) for (at, state), number in numbers.items() if at == place]:
                for digit, to in automaton.moves(state, place, self.board.digits):
                    transitions.append((number, digit, numbers.setdefault((place + 1, to), len(numbers))))
        if ends := [numbers[key] for end in automaton.ends if (key := (len(digits), end)) in numbers]:
            self.model.add_automaton(digits, 0, ends, transitions)
        else:
            self.model.add_bool_or([])

    def _forbid_others(self, cells: Sequence[int], pair: Pair) -> None:
        """A clause for each two digits that may not go together. On a sparse grid, a table is far slower."""
        for digits in product(self.board.digits, repeat=2):
            candidates = list(map(self.board.candidate, cells, digits))
            if digits not in pair.pairs and all(candidate in self.is_true for candidate in candidates):
                self.model.add_bool_or([~self.is_true[candidate] for candidate in candidates])

    def _readings(self, op: Op, target: int, cells: Sequence[int]) -> list[list[Equation]]:
        """Sets of equations, of which one must hold. A product is a sum in the powers of each prime."""
        signs = [[1 if cell == top else -1 for cell in cells] for top in cells] if op in "-/" else [[1] * len(cells)]
        if op in "*/":
            totals = [_power(prime, target) for prime in PRIMES]
            if math.prod(prime**power for prime, power in zip(PRIMES, totals, strict=True)) != target:
                return []
            terms = [
                [self._weigh(cell, [_power(p, digit) for digit in self.board.digits]) for cell in cells] for p in PRIMES
            ]
        elif target > self.board.size * len(cells):
            return []
        else:
            totals, terms = [target], [[self.digit[cell] for cell in cells]]
        return [
            [(cp_model.LinearExpr.weighted_sum(row, sign), total) for row, total in zip(terms, totals, strict=True)]
            for sign in signs
        ]

    def _weigh(self, cell: int, weights: Sequence[int]) -> cp_model.LinearExpr:
        """The weight of the cell's digit, given the weight of each digit."""
        digits = [digit for digit in self.board.digits if self.board.candidate(cell, digit) in self.is_true]
        truths = [self.is_true[self.board.candidate(cell, digit)] for digit in digits]
        return cp_model.LinearExpr.weighted_sum(truths, [weights[digit - 1] for digit in digits])


def _power(prime: int, number: int) -> int:
    power = 0
    while number and number % prime == 0:
        number, power = number // prime, power + 1
    return power


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, is_true: dict[int, cp_model.IntVar], limit: int) -> None:
        super().__init__()
        self._is_true, self._limit = is_true, limit
        self.found: list[Mask] = []

    def on_solution_callback(self) -> None:
        solution = union(1 << candidate for candidate, truth in self._is_true.items() if self.boolean_value(truth))
        if solution not in self.found and len(self.found) < self._limit:
            self.found.append(solution)
        if len(self.found) == self._limit:
            self.stop_search()
