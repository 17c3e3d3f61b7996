"""New puzzles: quick drafts around a random solution, and finished ones that logic solves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from puzzlelens_solver.clues import WRITTEN_RULES
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import InvalidPuzzleError, UsageError
from puzzlelens_solver.generator.calcudoku import try_calcudoku
from puzzlelens_solver.generator.givens import MAX_THOROUGH_CELLS, try_puzzle
from puzzlelens_solver.generator.recipes import OVERLAP_NAMES, TYPES, PuzzleRecipe, recipe_for
from puzzlelens_solver.generator.variants import has_solutions
from puzzlelens_solver.logic.steps import GRADES, Grade
from puzzlelens_solver.logic.walkthrough import grade_by_logic
from puzzlelens_solver.model import Kind, Puzzle
from puzzlelens_solver.wording import series

__all__ = ["OVERLAP_NAMES", "TYPES", "generate", "grades_on_offer", "recipe_for"]

MAX_ATTEMPTS = 20_000  # at a small plain puzzle: a guard against a hang; the rarest grade comes up about once in 400
MAX_CELLS_TRIED = 16_000  # in all the attempts at any other, as some mixtures never reach a grade
SMALL = 6  # the largest size at which it is quick to learn that rules leave no grid

# Grids too small to need the harder techniques.
GRADES_ON_OFFER: dict[tuple[Kind, int], tuple[Grade, ...]] = {
    ("sudoku", 4): GRADES[:1],
    ("variant", 4): GRADES[:1],
    ("calcudoku", 3): GRADES[:3],
    ("latin", 3): GRADES[:1],
    ("latin", 4): GRADES[:3],
    ("overlapping", 4): GRADES[:2],
}


def generate(
    kind: Kind | None,
    size: int | None,
    grade: Grade | None = None,
    seed: int = 0,
    deadline: Deadline = NEVER,
    types: str | Iterable[str] = (),
    grids: str | Iterable[str] = (),
    symbols: str = "",
) -> Puzzle:
    """A puzzle with one solution that logic finishes, the same for the same arguments. With no grade, at most hard.

    It has some clues of each of the `types`. `grids` is one of `OVERLAP_NAMES`, or the top left cell of each grid of an
    overlap. Raises UsageError if there is no such puzzle.
    """
    recipe = recipe_for(kind, size, types, grids)
    try:
        printed = replace(recipe.grid, symbols=symbols).symbols
    except InvalidPuzzleError as error:
        raise UsageError(str(error)) from None
    if grade not in (None, *GRADES):
        raise UsageError(f"The grade {grade!r:.40} is not one of {series(GRADES, 'or')}.")
    if not (on_offer := _grades(recipe)):
        raise UsageError(f"There is no {recipe.name}; try another size, or fewer rules.")
    if grade and grade not in on_offer:
        raise UsageError(f"A {recipe.name} is too small to be {grade}; it can be {series(on_offer, 'or')}.")
    puzzle = _find_puzzle(recipe, grade, on_offer, seed, deadline)
    return replace(puzzle, grid=replace(puzzle.grid, symbols=printed)) if printed else puzzle


def grades_on_offer(
    kind: Kind, size: int, types: str | Iterable[str] = (), grids: str | Iterable[str] = ()
) -> tuple[Grade, ...]:
    """Empty if the kind has no such size or a small grid cannot keep the rules. A rare mixture may still fail."""
    try:
        return _grades(recipe_for(kind, size, types, grids))
    except UsageError:
        return ()


def _grades(recipe: PuzzleRecipe) -> tuple[Grade, ...]:
    kind, grid, types = recipe
    on_offer = GRADES_ON_OFFER.get((kind, grid.size), GRADES)
    if grid.size > SMALL or not _has_constraints(recipe):
        return on_offer
    if not has_solutions(grid, types):
        return ()
    # A small grid with a written rule or killer cages has few solutions, and simple techniques find them.
    return on_offer[:2] if set(types) & set(WRITTEN_RULES) else on_offer[:3] if "killer" in types else on_offer


def _has_constraints(recipe: PuzzleRecipe) -> bool:
    return bool(set(recipe.types) - {"arrow"})


def _find_puzzle(
    recipe: PuzzleRecipe, grade: Grade | None, on_offer: tuple[Grade, ...], seed: int, deadline: Deadline
) -> Puzzle:
    kind, grid, types = recipe
    rng = Random(f"{','.join(types) or kind} {grid.size} {grade} {seed}")
    up_to_hard = [each for each in on_offer if each != "expert"]
    wanted = grade or rng.choice(up_to_hard)
    is_sure = not _has_constraints(recipe) and len(grid.cells) <= MAX_THOROUGH_CELLS
    for _ in range(MAX_ATTEMPTS if is_sure else MAX_CELLS_TRIED // len(grid.cells)):
        deadline.check()
        if kind == "calcudoku":
            puzzle = try_calcudoku(rng, grid.size, wanted)
        else:
            puzzle = try_puzzle(rng, grid, types, wanted, deadline)
        if puzzle and grade_by_logic(puzzle, deadline) == wanted:
            return puzzle
        if not is_sure and not grade:
            wanted = rng.choice(up_to_hard)
    raise UsageError(f"No {wanted} {recipe.name} was found; try another seed, grade or size.")
