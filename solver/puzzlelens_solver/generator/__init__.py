"""New puzzles: quick drafts around a random solution, and finished ones that logic solves."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from puzzlelens_solver.clues import WRITTEN_RULES
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import InvalidPuzzleError, UsageError
from puzzlelens_solver.generator.calcudoku import try_calcudoku
from puzzlelens_solver.generator.sudoku import try_sudoku
from puzzlelens_solver.generator.variants import TYPES, has_solutions, parse_types
from puzzlelens_solver.logic.steps import GRADES, Grade
from puzzlelens_solver.logic.walkthrough import grade_by_logic
from puzzlelens_solver.model import MIN_SIZE, Grid, Kind, Puzzle
from puzzlelens_solver.wording import series

__all__ = ["TYPES", "generate", "grades_on_offer", "parse_types"]

MAX_ATTEMPTS = 20_000  # a guard against a hang; the rarest grade comes up about once in 400
MAX_VARIANT_CELLS = 16_000  # in all the attempts at a variant, some mixtures of which never reach a grade
SMALL = 6  # the largest size at which it is quick to learn that rules leave no grid

# Grids too small to need the harder techniques.
GRADES_ON_OFFER: dict[tuple[Kind, int], tuple[Grade, ...]] = {
    ("sudoku", 4): GRADES[:1],
    ("variant", 4): GRADES[:1],
    ("calcudoku", 3): GRADES[:3],
}


def generate(
    kind: Kind,
    size: int,
    grade: Grade | None = None,
    seed: int = 0,
    deadline: Deadline = NEVER,
    types: str | Iterable[str] = (),
) -> Puzzle:
    """A puzzle with one solution that logic finishes, the same for the same arguments. With no grade, at most hard.

    A Sudoku has some clues of each of the `types`. Raises UsageError if there is no such puzzle.
    """
    kind, types = _checked(kind, size, types)
    if grade not in (None, *GRADES):
        raise UsageError(f"The grade {grade!r:.40} is not one of {series(GRADES, 'or')}.")
    on_offer = grades_on_offer(kind, size, types)
    what = f"{size}×{size} {f'Sudoku with {series(types)}' if kind == 'variant' else kind}"
    if not on_offer:
        raise UsageError(f"There is no {what}; try another size, or fewer rules.")
    if grade and grade not in on_offer:
        raise UsageError(f"A {what} is too small to be {grade}; it can be {series(on_offer, 'or')}.")

    rng = Random(f"{','.join(types) or kind} {size} {grade} {seed}")
    up_to_hard = [each for each in on_offer if each != "expert"]
    wanted = grade or rng.choice(up_to_hard)
    for _ in range(MAX_VARIANT_CELLS // size**2 if kind == "variant" else MAX_ATTEMPTS):
        deadline.check()
        puzzle = (
            try_calcudoku(rng, size, wanted) if kind == "calcudoku" else try_sudoku(rng, size, types, wanted, deadline)
        )
        if puzzle and grade_by_logic(puzzle, deadline) == wanted:
            return puzzle
        if kind == "variant" and not grade:
            wanted = rng.choice(up_to_hard)
    raise UsageError(f"No {wanted} {what} was found; try another seed, grade or size.")


def grades_on_offer(kind: Kind, size: int, types: str | Iterable[str] = ()) -> tuple[Grade, ...]:
    """None, if the kind has no such size or a small grid cannot keep the rules. A rare mixture may still fail."""
    try:
        kind, types = _checked(kind, size, types)
    except UsageError:
        return ()
    on_offer = GRADES_ON_OFFER.get((kind, size), GRADES)
    if kind != "variant" or size > SMALL:
        return on_offer
    if not has_solutions(size, types):
        return ()
    # Under a written rule a small grid has few solutions, and they give way to simple techniques. So do its cages.
    return on_offer[:2] if set(types) & set(WRITTEN_RULES) else on_offer[:3] if "killer" in types else on_offer


def _checked(kind: Kind, size: int, names: str | Iterable[str]) -> tuple[Kind, tuple[str, ...]]:
    """The kind that a puzzle with these types has, and all its types."""
    types = parse_types([*parse_types(names), *(["arrow"] if kind == "arrow" else [])])
    if kind == "calcudoku" and types:
        raise UsageError(f"A Calcudoku has only cages; ask for a Sudoku with {series(types)}.")
    if kind == "variant" and not types:
        raise UsageError(f"Say which clues the variant is to have: {', '.join(TYPES)}.")
    try:
        # Regions need no boxes, and so have the sizes of a Calcudoku.
        (Grid if kind == "calcudoku" or ("region" in types and size > MIN_SIZE) else Grid.sudoku)(size)
    except InvalidPuzzleError as error:
        raise UsageError(str(error)) from None
    return "arrow" if types == ("arrow",) else "variant" if types else kind, types
