"""Whether a puzzle has one solution; and if not, where a person should look."""

from __future__ import annotations

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.conflict import Conflict, smallest_conflict
from puzzlelens_solver.exact.search import open_cells, solutions
from puzzlelens_solver.model import Cage, Clue, Puzzle
from puzzlelens_solver.outcome import Doubt, Outcome
from puzzlelens_solver.wording import capital

_IMPOSSIBLE_REGIONS = Doubt((), "No grid has every digit once in each of these regions.", "conflict")


def judge(puzzle: Puzzle, deadline: Deadline = NEVER) -> Outcome:
    """`no-solution` has a doubt for each clue of a smallest conflict; `many-solutions` one for cells that differ."""
    try:
        found = solutions(puzzle, 2, deadline)
    except TimeLimitError:
        return Outcome("timeout")
    if not found:
        conflict = smallest_conflict(puzzle, deadline)
        suspects_first = sorted(conflict.clues, key=lambda clue: clue not in conflict.suspects)
        doubts = tuple(_doubt(puzzle, clue, conflict) for clue in suspects_first)
        return Outcome("no-solution", doubts=doubts or (_IMPOSSIBLE_REGIONS,))
    if len(found) == 1:
        return Outcome("solved", found[0])
    first, second = found
    differing = tuple(cell for cell in puzzle.cells if first[cell.row][cell.column] != second[cell.row][cell.column])
    message = f"There is more than one solution; two of them differ in these {len(differing)} cells."
    doubt = Doubt(differing, message, "open-cells")
    return Outcome("many-solutions", first, (doubt,), open_cells(puzzle, first, deadline))


def _doubt(puzzle: Puzzle, clue: Clue, conflict: Conflict) -> Doubt:
    name, others = capital(_name(puzzle, clue)), [other for other in conflict.clues if other is not clue]
    if not others:
        verb = "made" if clue.cells else "kept"
        return Doubt(clue.cells, f"{name} cannot be {verb} with the digits of this grid.", "conflict")
    rivals = _name(puzzle, others[0]) if len(others) == 1 else f"{len(others)} other clues taken together"
    advice = "; without it the puzzle has a solution" if clue in conflict.suspects else ""
    return Doubt(clue.cells, f"{name} conflicts with {rivals}{advice}.", "conflict")


def _name(puzzle: Puzzle, clue: Clue) -> str:
    """In a conflict a given is a one-cell cage, but is named by its symbol."""
    if isinstance(clue, Cage) and clue not in puzzle.cages:
        return f"the {puzzle.grid.symbol(clue.target)} in {clue.cells[0]}"
    return clue.name()
