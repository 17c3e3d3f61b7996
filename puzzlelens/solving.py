"""A puzzle to its result, and a result to its walkthrough."""

from __future__ import annotations

from dataclasses import replace

from puzzlelens.options import Options
from puzzlelens.results import Result
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.model import Digits, Puzzle

UNEXPLAINED = "The time limit ran out before the puzzle was explained."


def solve_puzzle(puzzle: Puzzle, options: Options, *, entries: Digits | None = None, caption: str = "") -> Result:
    """The result for a puzzle that was typed or corrected."""
    from puzzlelens_solver.exact.judge import judge

    deadline = Deadline.after(options.timeout)
    outcome = judge(puzzle, deadline)
    result = Result(outcome.status, puzzle, outcome.solution, None, caption, Digits(entries), doubts=outcome.doubts)
    result = replace(result, open=outcome.open)
    return explained(result, deadline) if options.explain else result


def explained(result: Result, deadline: Deadline) -> Result:
    """The result with its walkthrough. Only a puzzle with a single solution has a grade. The status never changes."""
    from puzzlelens_solver.logic.steps import SEARCH
    from puzzlelens_solver.logic.walkthrough import explain

    unexplained = replace(result, grade=None, by_logic=False, steps=())
    if result.puzzle is None or result.solution is None or result.status not in ("solved", "review", "many-solutions"):
        return unexplained
    try:
        walk = explain(result.puzzle, deadline)
    except TimeLimitError:
        return replace(unexplained, notes=(*result.notes, UNEXPLAINED))
    is_finished = walk.by_logic or any(step.technique == SEARCH for step in walk.steps)
    grade = walk.grade if is_finished else None
    return replace(result, grade=grade, by_logic=walk.by_logic, steps=walk.steps, opening=walk.opening)
