"""A SAT solver, for the few searches that need clause learning."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pysat.solvers import Solver

from puzzlelens_solver.candidates.board import Board, Mask, members, union
from puzzlelens_solver.candidates.fillings import Fillings, UndecidedError
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.exact.formula import Formula

CONFLICTS_PER_ROUND = 1000  # The deadline and Ctrl-C are checked between rounds.


def solutions(
    board: Board, parts: Sequence[Fillings], candidates: Mask, limit: int, deadline: Deadline, rounds: float = math.inf
) -> list[Mask]:
    """Up to `limit` solutions. Raises UndecidedError if that takes more than `rounds`."""
    found: list[Mask] = []
    with Solver(name="glucose42") as solver:
        formula = Formula(board, candidates, solver.add_clause)
        for part in parts:
            deadline.check()
            formula.add_part(part)
        while len(found) < limit:
            deadline.check()
            if (rounds := rounds - 1) < 0:
                raise UndecidedError
            solver.conf_budget(CONFLICTS_PER_ROUND)
            # Without `expect_interrupt`, PySAT takes over Ctrl-C and blocks other threads.
            is_solvable = solver.solve_limited(expect_interrupt=True)
            if is_solvable is False:
                break
            if is_solvable:
                found.append(union(1 << each - 1 for each in solver.get_model()[: len(board.bits)] if each > 0))
                solver.add_clause([-candidate - 1 for candidate in members(found[-1])])
    return found
