"""Variants that one can read, and an example of every clue type."""

from puzzlelens_solver.clues import WRITTEN_RULES, constraint
from puzzlelens_solver.model import Arrow, Cage, Grid, Puzzle


def clue(text):
    """Such as `killer 7 r1c1 r1c2`."""
    name, *words = text.split()
    total = int(words.pop(0)) if words and words[0].isdigit() else None
    return constraint(name, words, total)


def variant(text, size=6):
    return Puzzle.of(size, map(clue, text.split(";")))


ROWS_AS_REGIONS = ";".join(f"region r{row}c1 r{row}c2 r{row}c3 r{row}c4" for row in range(1, 5))
EVERY_TYPE = [
    *(Puzzle.of(6, [Cage(("r1c1", "r1c2", "r2c2"), op, 2 if op in "-/" else 6)]) for op in "+-*/?"),
    Puzzle.of(6, [Cage(("r1c1",), "=", 4)]),
    Puzzle.of(6, [Arrow(("r1c1",), ("r2c2", "r3c3"))]),
    Puzzle.of(6, [Arrow(("r1c1", "r1c2"), ("r2c2", "r3c3", "r4c4"))]),
    variant("killer 9 r1c3 r2c3 r2c4"),
    variant("killer r1c3 r2c3 r2c4"),
    variant(ROWS_AS_REGIONS, 4),
    variant("extra-region r2c2 r2c3 r3c2 r3c3", 4),
    variant("extra-region r2c2 r3c3; extra-region r2c3 r3c4"),
    variant("diagonal r1c4 r2c3 r3c2 r4c1", 4),
    variant("diagonal r1c2 r2c3 r3c4"),
    variant("thermo r3c3 r2c2 r2c1"),
    variant("less-than r2c1 r1c1; white-dot r1c1 r2c1; black-dot r1c1 r1c2; xv 5 r3c3 r3c4; xv 10 r4c3 r4c4"),
    variant("even r1c1; odd r2c2"),
    variant("skyscraper 2 r4c2 r3c2 r2c2 r1c2", 4),
    variant("sandwich 0 r2c1 r2c2 r2c3 r2c4; sandwich 5 r1c3 r2c3 r3c3 r4c3", 4),
    variant("x-sum 6 r3c4 r3c3 r3c2 r3c1", 4),
    variant("little-killer 7 r1c2 r2c3 r3c4; little-killer 2 r4c1", 4),
    *(variant(rule, 4) for rule in WRITTEN_RULES),
]

TWINS = Grid.sudoku(4, origins=("r1c1", "r3c3"))
EVERY_GRID = [Grid(5), Grid.sudoku(12), Grid.sudoku(16, symbols="0123456789ABCDEF"), TWINS, Grid.samurai()]


def outside_clues(rng, name, grid, solution, count=3):
    """Clues of a type that a square grid's solution obeys."""
    lines = [*grid.rows, *grid.columns]
    if name == "little-killer":
        lines = [[c for c in grid.cells if c.row + way * c.column == at] for way in (1, -1) for at in range(grid.size)]
    clues = []
    for line in rng.sample(lines, count):
        cells = line[:: rng.choice((1, -1))]
        digits = [solution[cell.row][cell.column] for cell in cells]
        tried = (constraint(name, cells, total) for total in range(name != "sandwich", grid.size**2 + 1))
        clues.append(next(each for each in tried if each.accepts(digits)))
    return clues
