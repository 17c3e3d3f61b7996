"""Proving that a puzzle has one solution: our search against a plain CP-SAT model on one thread.

It needs `pip install ".[benchmarks]"`.
"""

from __future__ import annotations

import argparse
import itertools
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

from puzzlelens_solver import formats
from puzzlelens_solver.candidates import arithmetic, fillings, orders
from puzzlelens_solver.errors import PuzzlelensError
from puzzlelens_solver.exact import search
from puzzlelens_solver.model import Cell, Constraint, Puzzle


def corpus_files(folder: Path, count: int | None = None) -> Iterator[tuple[str, list[Puzzle]]]:
    """The name and the first `count` puzzles of each file in a folder, of those that have one solution."""
    for path in sorted(folder.iterdir()):
        try:
            scanned = formats.scan(path.read_bytes(), path.name)
            records = [found for found in scanned if isinstance(found, formats.Record)]
        except PuzzlelensError as error:
            print(f"Skipped: {error}", file=sys.stderr)
            continue
        yield path.stem, [record.puzzle for record in records if len(search.solutions(record.puzzle)) == 1][:count]


def plain_count(puzzle: Puzzle, limit: int = 2) -> int:
    """The number of solutions, up to `limit`, by the model that one would write first."""
    model = cp_model.CpModel()
    digit = {cell: model.new_int_var(1, puzzle.size, cell) for cell in puzzle.cells}
    for house in puzzle.houses:
        model.add_all_different(digit[cell] for cell in house)
    for cell, given in puzzle.givens.items():
        model.add(digit[cell] == given)
    for cage in puzzle.cages:
        digits = [digit[cell] for cell in cage.cells]
        if cage.op in "+=":
            model.add(sum(digits) == cage.target)
        elif cage.op == "*":
            model.add_multiplication_equality(cage.target, digits)
        else:
            every = itertools.product(range(1, puzzle.size + 1), repeat=len(digits))
            model.add_allowed_assignments(digits, [each for each in every if cage.accepts(each)])
    for arrow in puzzle.arrows:
        number = sum(digit[cell] * 10**place for place, cell in enumerate(reversed(arrow.circle)))
        model.add(number == sum(digit[cell] for cell in arrow.line))
    for clue in puzzle.constraints:
        _add_constraint(model, digit, clue, puzzle)

    class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        count = 0

        def on_solution_callback(self) -> None:
            self.count += 1
            if self.count == limit:
                self.stop_search()

    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter)
    return counter.count


def _add_constraint(
    model: cp_model.CpModel, digit: dict[Cell, cp_model.IntVar], clue: Constraint, puzzle: Puzzle
) -> None:
    """Digits that differ, a linear sum, an inequality, or a table of the digits that one or two cells accept."""
    for group in clue.groups(puzzle):
        digits = [digit[cell] for cell in group]
        if clue.type in _OUTSIDE:
            model.add(_OUTSIDE[clue.type](model, digits) == clue.total)
        elif clue.is_ordered:
            for lower, higher in itertools.pairwise(digits):
                model.add(lower < higher)
        elif clue.geometry in ("region", "path"):
            model.add_all_different(digits)
            if clue.total is not None:
                model.add(sum(digits) == clue.total)
        else:
            every = list(itertools.product(range(1, puzzle.size + 1), repeat=len(digits)))
            accepted = [each for each in every if clue.accepts(each)]
            if accepted == [each for each in every if len(set(each)) > 1]:
                model.add_all_different(digits)
            else:
                model.add_allowed_assignments(digits, accepted)


def _seen(model: cp_model.CpModel, line: list[cp_model.IntVar]) -> cp_model.LinearExprT:
    seen = []
    for place in range(1, len(line)):
        tallest = model.new_int_var(1, len(line), "")
        model.add_max_equality(tallest, line[: place + 1])
        seen.append(_whether(model, line[place] == tallest, line[place] < tallest))
    return 1 + sum(seen)


def _sandwiched(model: cp_model.CpModel, line: list[cp_model.IntVar]) -> cp_model.LinearExprT:
    total = model.new_int_var(0, len(line) ** 2, "")
    ones, greatest = ([_whether(model, each == crust, each != crust) for each in line] for crust in (1, len(line)))
    for one, other in itertools.permutations(range(len(line)), 2):
        between = line[min(one, other) + 1 : max(one, other)]
        model.add(total == sum(between)).only_enforce_if([ones[one], greatest[other]])
    return total


def _x_sum(model: cp_model.CpModel, line: list[cp_model.IntVar]) -> cp_model.LinearExprT:
    total = model.new_int_var(0, len(line) ** 2, "")
    for first in range(1, len(line) + 1):
        model.add(total == sum(line[:first])).only_enforce_if(_whether(model, line[0] == first, line[0] != first))
    return total


def _whether(model: cp_model.CpModel, holds: Any, fails: Any) -> cp_model.IntVar:
    truth = model.new_bool_var("")
    model.add(holds).only_enforce_if(truth)
    model.add(fails).only_enforce_if(~truth)
    return truth


# The number that an outside clue gives for its line.
_OUTSIDE: dict[str, Callable[[cp_model.CpModel, list[cp_model.IntVar]], cp_model.LinearExprT]] = {
    "skyscraper": _seen,
    "sandwich": _sandwiched,
    "x-sum": _x_sum,
    "little-killer": lambda _, line: sum(line),
}


def our_count(puzzle: Puzzle) -> int:
    # Nothing learnt from one puzzle may help the next.
    fillings.fillings_on.cache_clear()
    arithmetic.unfold.cache_clear()
    orders.orders.cache_clear()
    return len(search.solutions(puzzle))


def seconds_to_prove(count: Callable[[Puzzle], int], puzzle: Puzzle) -> float:
    start = time.process_time()
    if count(puzzle) != 1:
        raise SystemExit(f"{count.__name__} does not find exactly one solution for {puzzle}")
    return time.process_time() - start


def report(name: str, times: list[tuple[float, float]]) -> None:
    ours, plain = zip(*times, strict=True)
    medians = statistics.median(ours), statistics.median(plain)
    print(
        f"{name:16}{len(times):8}{medians[0] * 1000:10.2f}{medians[1] * 1000:10.2f}{medians[1] / medians[0]:8.1f}×"
        f"{sum(ours):10.2f}{sum(plain):10.2f}{sum(plain) / sum(ours):8.1f}×"
    )


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of typed puzzles, each with one solution")
    parser.add_argument("--count", type=int, help="take only this many from each file")
    options = parser.parse_args(argv)
    print(f"{'':24}{'median CPU ms':>20}{'':9}{'total CPU s':>20}")
    print(f"{'file':16}{'puzzles':>8}" + f"{'ours':>10}{'CP-SAT':>10}{'faster':>9}" * 2)
    everything = []
    for name, puzzles in corpus_files(options.folder, options.count):
        times = [(seconds_to_prove(our_count, puzzle), seconds_to_prove(plain_count, puzzle)) for puzzle in puzzles]
        report(name, times)
        everything += times
    report("all", everything)


if __name__ == "__main__":
    main()
