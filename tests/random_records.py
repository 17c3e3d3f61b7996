"""Seeded puzzles of every shape, for the tests of formats and collections."""

import random
from dataclasses import replace

from app_puzzles import CALCUDOKU
from puzzlelens_solver.clues import CONSTRAINTS, constraint
from puzzlelens_solver.formats import Record
from puzzlelens_solver.generator import drafts
from puzzlelens_solver.model import Arrow, Cage, Cell, Digits, Grid, Notes, Puzzle, all_cells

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
        puzzle = replace(puzzle, givens=givens, clues=tuple(cages))
    return puzzle, solution


def classic_sudoku(rng):
    return drafts.draft_sudoku(rng, 9)


def any_sudoku(rng):
    height, width = rng.choice(BOXES)
    return drafts.draft_sudoku(rng, height * width, (height, width))


def arrow_sudoku(rng):
    return drafts.draft_arrow(rng, rng.choice([6, 9]))


def _cells_for(kind, rng, size):
    """Cells of the shape that a type takes."""
    row, column = rng.randrange(size - 2), rng.randrange(size - 2)
    corner = [Cell.at(row, column), Cell.at(row + 1, column), Cell.at(row + 1, column + 1), Cell.at(row, column + 1)]
    if kind.type == "diagonal":
        first, step = rng.randrange(2), rng.choice([1, -1])
        return [
            Cell.at(index, index - first if step == 1 else size - 1 - index + first) for index in range(first, size)
        ]
    if kind.type == "little-killer":
        return [Cell.at(index, column - index) for index in range(column + 1)][:: rng.choice([1, -1])]
    if kind.geometry == "outside":
        return rng.choice(Grid(size).houses)[:: rng.choice([1, -1])]
    start = rng.randrange(4)
    count = {"none": 0, "cell": 1, "edge": 2}.get(kind.geometry, rng.randint(2, 4))
    return (corner[start:] + corner[:start])[:count]


def any_variant(rng):
    """Any mixture of constraints. They take no heed of each other, so it comes with no solution."""
    plain, _ = any_sudoku(rng)
    size, clues = plain.size, []
    for kind in rng.sample(list(CONSTRAINTS.values()), rng.randint(1, 5)):
        if kind.type == "region":
            cells = all_cells(size)
            snake = [cell for row in range(size) for cell in cells[row * size : (row + 1) * size][:: (-1) ** row]]
            snake = snake[1:] + snake[:1]
            clues += [constraint("region", snake[start : start + size]) for start in range(0, size**2, size)]
            continue
        for _ in range(rng.randint(1, 3)):
            totals = (kind.least_total, 3) if kind.geometry == "outside" else kind.totals or (None, 7, 12)
            total = rng.choice(totals) if kind.has_total else None
            clues.append(constraint(kind.type, _cells_for(kind, rng, size), total))
    if any(clue.type == "all-dots-given" for clue in clues):  # It implies the other, and f-puzzles cannot say both.
        clues = [clue for clue in clues if clue.type != "non-consecutive"]
    arrows = [Arrow(("r1c1",), ("r1c2", "r2c3"))] * (rng.random() < 0.2)
    return Puzzle.of(size, [*clues, *arrows], plain.givens, plain.box), None


def any_new_grid(rng):
    """Large, with symbols, with no boxes or overlapping, and with a few clues. It comes with no solution."""
    grid = rng.choice(
        [
            Grid.sudoku(rng.choice([10, 12, 16])),
            Grid.sudoku(12, (4, 3), symbols="123456789ABC"),
            Grid.sudoku(16, symbols="0123456789ABCDEF"),
            Grid.sudoku(6, symbols="ADENOX"),
            Grid(rng.randint(3, 13)),
            Grid(rng.randint(3, 9)),
            Grid.samurai(rng.choice([4, 9])),
            Grid.sudoku(6, (3, 2), ("r1c1", "r4c5"), "012345"),
        ]
    )
    givens = {cell: rng.choice(grid.digits) for cell in rng.sample(grid.cells, len(grid.cells) // rng.choice([2, 3]))}
    if not grid.box and grid.size in range(10, 13):
        return Puzzle(grid, clues=tuple(Cage(row[at : at + 2], "+", 9) for row in grid.rows for at in (0, 3, 8))), None
    clues = [constraint("less-than", grid.edges[-1]), constraint("killer", grid.edges[-3], 12)]
    if not grid.is_overlapping:
        clues += [constraint("skyscraper", grid.columns[-1][::-1], 2), constraint("little-killer", grid.cells[-1:], 3)]
    return Puzzle(grid, givens, tuple(rng.sample(clues, rng.choice([0, 0, 1, 2])))), None


def with_candidates(record, seed):
    rng, puzzle = random.Random(seed), record.puzzle
    cells = [cell for cell in rng.sample(puzzle.cells, 6) if cell not in puzzle.givens and cell not in record.entries]
    candidates = Notes({cell: rng.sample(range(1, puzzle.size + 1), rng.randint(1, 3)) for cell in cells})
    return replace(record, candidates=candidates, corner_notes=tuple(cells[: rng.randrange(3)]))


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
