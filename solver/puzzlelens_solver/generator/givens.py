"""Every puzzle but a Calcudoku: add givens until easy techniques finish it, then remove all that the grade allows."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from random import Random

from puzzlelens_solver.candidates.board import Board, Mask, union
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.generator.arrows import ArrowPathStyle, lay_arrows
from puzzlelens_solver.generator.grading import compare_with_grade
from puzzlelens_solver.generator.solutions import solution_of
from puzzlelens_solver.generator.variants import lay_variant
from puzzlelens_solver.logic.engine import fast_forward, listed
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.logic.techniques import techniques_for
from puzzlelens_solver.model import Grid, Puzzle, Solution
from puzzlelens_solver.parts import Pair, Tally

# The share of its cells that an easy Sudoku gives at least. Beside other clues, it is of the cells in no sum or pair.
EASY_GIVENS, EASY_ARROW_GIVENS, EASY_VARIANT_GIVENS = 0.38, 0.12, 0.3
DENSITIES: dict[Grade, tuple[float, float]] = {"easy": (0.7, 1), "medium": (0.4, 1), "hard": (0.3, 1), "expert": (0, 1)}
# Of the marks in a Latin square, the share that we try to remove once it has its grade.
SHARE_THINNED: dict[Grade, float] = {"easy": 0.6, "medium": 0.8, "hard": 1, "expert": 0}
TRIES_UNDER_RULES = 4  # sets of givens for one solution, which a written rule makes slow to find
MIN_SYMMETRIC_SIZE = 8  # smaller grids have too few symmetric puzzles of the harder grades
MAX_THOROUGH_CELLS = 81  # on a larger grid, proving that a given is needed is slow
MAX_KEPT = 6  # givens that turn out to be needed, after which a slow puzzle that has its grade is left as it is


def try_puzzle(rng: Random, grid: Grid, types: Collection[str], grade: Grade, deadline: Deadline) -> Puzzle | None:
    """A puzzle with clues of these types, if this attempt comes out at the grade."""
    cells = len(grid.cells)
    if set(types) - {"arrow"}:
        blank, solution = lay_variant(rng, grid, types, rng.uniform(*DENSITIES[grade]), deadline)
        covered = {cell for part in blank.parts if isinstance(part, Pair | Tally) for cell in part.cells}
        fewest = EASY_VARIANT_GIVENS * (cells - len(covered))
    else:
        blank, fewest = Puzzle(grid), cells * (EASY_ARROW_GIVENS if types else EASY_GIVENS)
        solution = solution_of(rng, blank, deadline)
        if types:
            style = ArrowPathStyle.plain(rng, grid.size, max(2, round(cells * rng.uniform(0.11, 0.17))))
            blank = blank.with_clues(lay_arrows(rng, solution, style))
            if len(blank.arrows) < style.count * 3 // 4:
                return None
    # Publishers of Futoshiki and Skyscrapers give as few digits as they can.
    fewest = fewest if grade == "easy" and blank.is_sudoku else 0
    if any(not clue.cells for clue in blank.clues):
        # Under a written rule a missing mark is a clue too, so no mark may be removed.
        tries = (_with_givens(rng, blank, solution, grade, fewest, deadline) for _ in range(TRIES_UNDER_RULES))
        return next((puzzle for puzzle, is_right in tries if is_right), None)
    puzzle, is_right = _with_givens(rng, blank, solution, grade, fewest, deadline)
    if _has_outside_clues(blank) or not blank.is_sudoku:
        puzzle, is_right = _with_fewer_clues(rng, puzzle, grade, is_right, deadline)
    return puzzle if is_right else None


def _has_outside_clues(puzzle: Puzzle) -> bool:
    return any(clue.geometry == "outside" for clue in puzzle.clues)


def _with_givens(
    rng: Random, blank: Puzzle, solution: Solution, grade: Grade, fewest: float, deadline: Deadline
) -> tuple[Puzzle, bool]:
    """A puzzle that is no harder than the grade, and whether it is as hard."""
    start = Position.start(blank)
    start = fast_forward(start, techniques_for(start, "easy"))
    is_symmetric = not blank.clues and blank.size >= MIN_SYMMETRIC_SIZE
    groups = _enough_givens(start, _groups(rng, start.board, solution, is_symmetric), fewest)
    givens, is_right, kept = union(groups), grade == "easy", 0
    is_slow = len(blank.cells) > MAX_THOROUGH_CELLS or (blank.is_sudoku and _has_outside_clues(blank))
    for group in rng.sample(groups, len(groups)):
        deadline.check()
        if (givens ^ group).bit_count() < fewest:
            continue
        difficulty, _ = compare_with_grade(start.after(0, givens ^ group), grade)
        if difficulty != "too hard":
            givens, is_right = givens ^ group, difficulty == "right"
        elif is_right and is_slow and (kept := kept + 1) > MAX_KEPT:
            break
    return replace(blank, givens={each.cell: each.digit for each in listed(start.board, givens)}), is_right


def _with_fewer_clues(
    rng: Random, puzzle: Puzzle, grade: Grade, is_right: bool, deadline: Deadline
) -> tuple[Puzzle, bool]:
    """Removes marks and outside clues that the grade does not need. Some of each type stay."""
    clues = [clue for clue in puzzle.clues if clue.geometry in ("edge", "outside")]
    share = 0 if _has_outside_clues(puzzle) else SHARE_THINNED[grade]
    for tried, clue in enumerate(rng.sample(clues, len(clues))):
        deadline.check()
        if is_right and tried >= share * len(clues):
            break
        others = [other for other in puzzle.clues if other != clue]
        if any(other.type == clue.type for other in others):
            difficulty, _ = compare_with_grade(Position.start(fewer := puzzle.with_clues(others)), grade)
            if difficulty != "too hard":
                puzzle, is_right = fewer, difficulty == "right"
    return puzzle, is_right


def _groups(rng: Random, board: Board, solution: Solution, is_symmetric: bool) -> list[Mask]:
    """The solution's digits in a random order, in groups that are given or withheld together."""
    digits = [board.mask({cell: solution[cell.row][cell.column]}) for cell in board.names]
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
