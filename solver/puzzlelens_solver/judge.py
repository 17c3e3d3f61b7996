"""Whether a puzzle has one solution; and if not, where a person should look."""

from __future__ import annotations

from puzzlelens_solver.conflict import smallest_conflict
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.model import Arrow, Cage, Puzzle
from puzzlelens_solver.outcome import Doubt, Outcome
from puzzlelens_solver.search import solutions
from puzzlelens_solver.wording import capital, clue_name, count


def judge(puzzle: Puzzle, deadline: Deadline = NEVER) -> Outcome:
    """`no-solution` comes with a doubt for each clue of a smallest conflict; `many-solutions` with cells that differ."""
    try:
        found = solutions(puzzle, 2, deadline)
    except TimeLimitError:
        return Outcome("timeout")
    if not found:
        conflict = smallest_conflict(puzzle, deadline)
        return Outcome("no-solution", doubts=tuple(Doubt(clue.cells, _complaint(clue, conflict)) for clue in conflict))
    if len(found) == 1:
        return Outcome("solved", found[0])
    first, second = found
    differing = tuple(cell for cell in puzzle.cells if first[cell.row][cell.column] != second[cell.row][cell.column])
    message = f"There is more than one solution; two of them differ in these {len(differing)} cells."
    return Outcome("many-solutions", first, (Doubt(differing, message),))


def _complaint(clue: Cage | Arrow, conflict: list[Cage | Arrow]) -> str:
    name = capital(clue_name(clue))
    if len(conflict) == 1:
        return f"{name} cannot be made with the digits of this grid."
    if len(conflict) == 2:
        return f"{name} conflicts with {clue_name(conflict[conflict[0] is clue])}."
    return f"{name} conflicts with {count(len(conflict) - 1, 'other clue')} taken together."
