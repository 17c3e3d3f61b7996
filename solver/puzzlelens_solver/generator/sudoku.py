"""Sudoku and its variants: give digits until easy techniques finish the grid, then take back what the grade allows."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from random import Random

from puzzlelens_solver.candidates.board import Board, Mask, union
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.generator.arrows import ArrowStyle, lay_arrows
from puzzlelens_solver.generator.grading import weigh
from puzzlelens_solver.generator.solutions import solution_of
from puzzlelens_solver.generator.variants import lay_variant
from puzzlelens_solver.logic.engine import fast_forward, listed
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.logic.techniques import techniques_for
from puzzlelens_solver.model import Grid, Puzzle, Solution
from puzzlelens_solver.parts import Pair, Tally

# The share of its cells that an easy puzzle gives at least. In a variant, it is of the cells in no sum or pair.
EASY_GIVENS = {"sudoku": 0.38, "arrow": 0.12, "variant": 0.3}
DENSITIES: dict[Grade, tuple[float, float]] = {"easy": (0.7, 1), "medium": (0.4, 1), "hard": (0.3, 1), "expert": (0, 1)}
TRIES_UNDER_RULES = 4  # sets of givens for one solution, which a written rule makes slow to find
MIN_SYMMETRIC_SIZE = 8  # smaller grids have too few symmetric puzzles of the harder grades


def try_sudoku(rng: Random, size: int, types: Collection[str], grade: Grade, deadline: Deadline) -> Puzzle | None:
    """A puzzle with clues of these types, if this attempt comes out at the grade."""
    if set(types) - {"arrow"}:
        blank, solution = lay_variant(rng, size, types, rng.uniform(*DENSITIES[grade]), deadline)
        bare = size * size - len(
            {cell for part in blank.parts if isinstance(part, Pair | Tally) for cell in part.cells}
        )
    else:
        blank, bare = Puzzle(Grid.sudoku(size)), size * size
        solution = solution_of(rng, blank)
        if types:
            style = ArrowStyle.plain(rng, size, max(2, round(size * size * rng.uniform(0.11, 0.17))))
            blank = blank.with_clues(lay_arrows(rng, solution, style))
            if len(blank.arrows) < style.count * 3 // 4:
                return None
    fewest = EASY_GIVENS[blank.kind] * bare if grade == "easy" else 0
    tries = TRIES_UNDER_RULES if any(not clue.cells for clue in blank.clues) else 1
    return next(filter(None, (_with_givens(rng, blank, solution, grade, fewest, deadline) for _ in range(tries))), None)


def _with_givens(
    rng: Random, blank: Puzzle, solution: Solution, grade: Grade, fewest: float, deadline: Deadline
) -> Puzzle | None:
    start = Position.start(blank)
    start = fast_forward(start, techniques_for(start, "easy"))
    is_symmetric = not blank.clues and blank.size >= MIN_SYMMETRIC_SIZE
    groups = _enough_givens(start, _groups(rng, start.board, solution, is_symmetric), fewest)
    givens, is_right = union(groups), grade == "easy"
    for group in rng.sample(groups, len(groups)):
        deadline.check()
        if (givens ^ group).bit_count() < fewest:
            continue
        difficulty, _ = weigh(start.after(0, givens ^ group), grade)
        if difficulty != "too hard":
            givens, is_right = givens ^ group, difficulty == "right"
    return replace(blank, givens={each.cell: each.digit for each in listed(start.board, givens)}) if is_right else None


def _groups(rng: Random, board: Board, solution: Solution, is_symmetric: bool) -> list[Mask]:
    """The solution's digits in a random order, in groups that are given or withheld together."""
    digits = [1 << board.candidate(cell, digit) for cell, digit in enumerate(chain.from_iterable(solution))]
    if is_symmetric:
        digits = [digits[cell] | digits[-1 - cell] for cell in range((len(digits) + 1) // 2)]
    return rng.sample(digits, len(digits))


def _enough_givens(position: Position, groups: list[Mask], fewest: float) -> list[Mask]:
    """Groups with which easy techniques finish the grid, and with at least the `fewest` digits."""
    easy = techniques_for(position, "easy")
    given: list[Mask] = []
    for group in groups:
        if group & position.open or union(given).bit_count() < fewest:
            given.append(group)
            position = fast_forward(position.after(0, group), easy)
    return given
