"""Calcudoku: lay cages, split or re-mark them where logic gets stuck, and merge them while the puzzle is too easy."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from puzzlelens_solver.generator.cages import CageStyle, bordering, lay_cages, mark_cage
from puzzlelens_solver.generator.grading import compare_with_grade
from puzzlelens_solver.generator.solutions import random_solution
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.model import MIN_SIZE, Cage, Cell, Grid, Puzzle, Solution, all_cells, connected

# How often a cage has 1, 2, 3, ... cells.
SIZE_MIXES: dict[Grade, tuple[float, ...]] = {
    "easy": (0.5, 10, 4),
    "medium": (1, 8, 6),
    "hard": (0.5, 7, 5, 3),
    "expert": (0, 6, 5, 3, 0.5),
}
# Nothing but a large cage makes a 3×3 hard.
SMALLEST_MIXES: dict[Grade, tuple[float, ...]] = SIZE_MIXES | {"hard": (1, 2, 1, 9)}
CHANGES_PER_LINE = 6  # for each row past the third; after that a fresh start is likelier to succeed
MIN_SIZE_WITH_OPENING = 6


def try_calcudoku(rng: Random, size: int, grade: Grade) -> Puzzle | None:
    style = CageStyle((SMALLEST_MIXES if size == MIN_SIZE else SIZE_MIXES)[grade])
    solution = random_solution(rng, size, None)
    opening = _one_in_each_quarter(rng, size) if grade == "easy" and size >= MIN_SIZE_WITH_OPENING else []
    cages = list(lay_cages(rng, solution, style, opening))
    for _ in range(1 + CHANGES_PER_LINE * (size - MIN_SIZE)):
        puzzle = Puzzle(Grid(size), clues=tuple(cages))
        difficulty, position = compare_with_grade(Position.start(puzzle), grade)
        if difficulty == "right":
            return puzzle if sum(len(cage.cells) == 1 for cage in cages) <= size + len(opening) // 2 else None
        if difficulty == "too easy":
            _join(rng, cages, solution, style)
        else:
            stuck = {position.board.names[cell] for cell in position.board.cells_of(position.open)}
            _make_easier(rng, cages, stuck, solution, style)
    return None


def _one_in_each_quarter(rng: Random, size: int) -> list[Cell]:
    """One-cell cages here give an easy puzzle a starting point in each quarter."""
    halves = range(size // 2), range((size + 1) // 2, size)
    return [Cell.at(rng.choice(rows), rng.choice(columns)) for rows in halves for columns in halves]


def _join(rng: Random, cages: list[Cage], solution: Solution, style: CageStyle) -> None:
    """Join a small cage to a neighbour; or, if the two would be too large, give it a new mark."""
    cage = min(rng.sample(cages, min(2, len(cages))), key=lambda cage: len(cage.cells))
    cages.remove(cage)
    around = {cell for own in cage.cells for cell in bordering(all_cells(len(solution)))[own]}
    room = len(style.size_mix) - len(cage.cells)
    cells = cage.cells
    if partners := [other for other in cages if len(other.cells) <= room and not around.isdisjoint(other.cells)]:
        cages.remove(partner := rng.choice(partners))
        cells += partner.cells
    cages.append(mark_cage(rng, cells, solution, style))


def _make_easier(rng: Random, cages: list[Cage], stuck: set[Cell], solution: Solution, style: CageStyle) -> None:
    """Give one of the unfinished cages a new mark, or cut a piece off it."""
    cage = rng.choices(cages, [len(stuck.intersection(cage.cells)) ** 2 for cage in cages])[0]
    cages.remove(cage)
    marked = mark_cage(rng, cage.cells, solution, style)
    if marked != cage or (len(cage.cells) == 2 and rng.random() < 0.8):
        cages.append(marked)
        return
    pieces = [(a, b) for a in cage.cells for b in cage.cells if a < b and a.borders(b) and len(cage.cells) > 3]
    cuts = _cuts(cage, pieces) or _cuts(cage, [(cell,) for cell in cage.cells])
    cages += [mark_cage(rng, cells, solution, style) for cells in rng.choice(cuts)]


def _cuts(cage: Cage, pieces: Sequence[tuple[Cell, ...]]) -> list[tuple[Sequence[Cell], Sequence[Cell]]]:
    """Each piece that leaves the rest of the cage joined up, with that rest."""
    return [(piece, rest) for piece in pieces if connected(rest := [cell for cell in cage.cells if cell not in piece])]
