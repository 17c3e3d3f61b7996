"""Seeded puzzles of every shape, for the tests of formats and collections."""

import random
from dataclasses import replace

from app_puzzles import CALCUDOKU
from puzzlelens_solver.formats import Record
from puzzlelens_solver.generator import drafts
from puzzlelens_solver.model import Digits

BOXES = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
TITLES = ["", "", "Difficult 97", "Easy", "2024", "Sudoku 4×4", "r1c1 <b>&\"'", "# 1, 2;", "Rätsel № 数独 🙂", "{A 3+}"]

SMALL = CALCUDOKU  # The answer is 123/231/312.


def plain_calcudoku(rng):
    return drafts.draft_calcudoku(rng, rng.randint(3, 9))


def any_calcudoku(rng):
    """Also with hidden operators, long cages, cages left out and givens."""
    size = rng.randint(3, 9)
    puzzle, solution = drafts.draft_calcudoku(rng, size, hide_operators=rng.random() < 0.2, long_cages=True)
    if rng.random() < 0.3:
        cages = [replace(cage, op="?") if rng.random() < 0.3 else cage for cage in puzzle.cages[: rng.randrange(30)]]
        givens = {cell: solution[cell.row][cell.column] for cell in rng.sample(puzzle.cells, rng.randrange(3))}
        puzzle = replace(puzzle, cages=tuple(cages), givens=givens)
    return puzzle, solution


def classic_sudoku(rng):
    return drafts.draft_sudoku(rng, 9)


def any_sudoku(rng):
    height, width = rng.choice(BOXES)
    return drafts.draft_sudoku(rng, height * width, (height, width))


def arrow_sudoku(rng):
    return drafts.draft_arrow(rng, rng.choice([6, 9]))


def records(seed, *makers, count=30):
    """Each with a title or none, some entries or none, and its solution."""
    rng = random.Random(seed)
    made = []
    for index in range(count):
        puzzle, solution = makers[index % len(makers)](rng)
        cells = [cell for cell in rng.sample(puzzle.cells, rng.choice([0, 0, 5])) if cell not in puzzle.givens]
        entries = Digits({cell: rng.randint(1, puzzle.size) for cell in cells})
        made.append(Record(puzzle, rng.choice(TITLES), entries, solution))
    return made
