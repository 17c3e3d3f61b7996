"""Small puzzles for the tests of the commands and the API."""

from puzzlelens import Arrow, Cage, Grid, Puzzle

KEEN = "3:a__a_a_a_,s1d3m6a3a2"
KEEN_ANSWER = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
KEEN_CONTRADICTORY = "3:a__a_a_a_,s1d3m6a3a3"
CALCUDOKU = Puzzle(
    Grid(3),
    clues=(
        Cage(("r1c1", "r1c2"), "-", 1),
        Cage(("r1c3", "r2c3"), "/", 3),
        Cage(("r2c1", "r3c1", "r3c2"), "*", 6),
        Cage(("r2c2",), "=", 3),
        Cage(("r3c3",), "=", 2),
    ),
)

FOUR_ANSWER = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
SUDOKU = Puzzle(Grid.sudoku(4), {"r1c1": 1, "r1c4": 4, "r2c2": 4, "r2c3": 1, "r3c1": 2, "r3c4": 3, "r4c2": 3})
ARROW = Puzzle(Grid.sudoku(4), SUDOKU.givens, (Arrow(("r1c3",), ("r1c2", "r1c1")), Arrow(("r4c1",), ("r4c2", "r3c2"))))
OPEN_SUDOKU = Puzzle(Grid.sudoku(4), {"r1c1": 1})
