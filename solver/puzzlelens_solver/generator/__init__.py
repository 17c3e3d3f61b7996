"""New puzzles: quick drafts around a random solution, and finished ones that logic solves."""

from __future__ import annotations

from random import Random

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import InvalidPuzzleError, UsageError
from puzzlelens_solver.generator.calcudoku import try_calcudoku
from puzzlelens_solver.generator.sudoku import try_sudoku
from puzzlelens_solver.logic.steps import GRADES, Grade
from puzzlelens_solver.logic.walkthrough import grade_by_logic
from puzzlelens_solver.model import Kind, Puzzle
from puzzlelens_solver.wording import series

MAX_ATTEMPTS = 20_000  # a guard against a hang; the rarest grade comes up about once in 400

# Grids too small to need the harder techniques.
GRADES_ON_OFFER: dict[tuple[Kind, int], tuple[Grade, ...]] = {("sudoku", 4): GRADES[:1], ("calcudoku", 3): GRADES[:3]}


def generate(kind: Kind, size: int, grade: Grade | None = None, seed: int = 0, deadline: Deadline = NEVER) -> Puzzle:
    """A puzzle with one solution that logic finishes, the same for the same arguments. With no grade, at most hard."""
    try:
        Puzzle(kind, size)
    except InvalidPuzzleError as error:
        raise UsageError(str(error)) from None
    if grade not in (None, *GRADES):
        raise UsageError(f"The grade {grade!r:.40} is not one of {series(GRADES, 'or')}.")
    on_offer = GRADES_ON_OFFER.get((kind, size), GRADES)
    if grade and grade not in on_offer:
        raise UsageError(f"A {size}×{size} {kind} is too small to be {grade}; it can be {series(on_offer, 'or')}.")

    rng = Random(f"{kind} {size} {grade} {seed}")
    wanted = grade or rng.choice([each for each in on_offer if each != "expert"])
    attempt = try_calcudoku if kind == "calcudoku" else try_sudoku
    for _ in range(MAX_ATTEMPTS):
        deadline.check()
        puzzle = attempt(rng, Puzzle(kind, size), wanted)
        if puzzle and grade_by_logic(puzzle, deadline) == wanted:
            return puzzle
    raise UsageError(f"No {wanted} {size}×{size} {kind} was found; try another seed, grade or size.")
