import pickle

import pytest

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.model import Arrow, Cage, Cell, Grid, Puzzle
from solver_fixtures import arrow_sudoku, cage, calcudoku


def test_a_cell_is_its_name():
    cell = Cell(" R2C7 ")
    assert (cell, cell.row, cell.column) == ("r2c7", 1, 6)
    assert pickle.loads(pickle.dumps(cell)).column == 6
    assert cell.touches(Cell("r3c8")) and not cell.borders(Cell("r3c8")) and not cell.touches(cell)


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("7+ r1c1 r1c2", (3, 4), (3, 5)),
        ("12* r1c1 r1c2", (3, 4), (3, 5)),
        ("2- r1c1 r1c2", (3, 5), (3, 4)),
        ("2/ r1c1 r1c2", (3, 6), (5, 2)),
        ("1- r1c1 r1c2 r1c3", (2, 6, 3), (2, 6, 5)),
        ("1/ r1c1 r1c2 r1c3", (2, 6, 3), (2, 6, 1)),
        ("3? r1c1 r1c2", (2, 6), (2, 4)),
    ],
)
def test_a_cage_accepts_only_digits_that_make_its_mark(text, good, bad):
    assert cage(text).accepts(good)
    assert not cage(text).accepts(bad)


def test_a_pill_is_read_in_reading_order():
    arrow = Arrow(("r1c2", "r1c1"), ("r2c3", "r3c3"))
    assert arrow.accepts((1, 2, 5, 7)) and not arrow.accepts((2, 1, 5, 7))
    assert arrow.start == "r1c2" and arrow.is_unbroken


def test_the_order_of_clues_does_not_matter():
    first, second = calcudoku("3+ r1c2 r1c1; 4 r2c2"), calcudoku("4+ r2c2; 3+ r1c1 r1c2")
    assert first == second and hash(first) == hash(second)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Cell("r0c1"), "not a cell"),
        (lambda: Cage((), "+", 1), "no cells"),
        (lambda: cage("3+ r1c1 r2c2"), "edge to edge"),
        (lambda: cage("3+ r1c1 r1c1"), "twice"),
        (lambda: cage("3 r1c1 r1c2"), "needs an operator"),
        (lambda: calcudoku("3+ r1c1 r1c2; 3+ r1c2 r1c3"), "two cages"),
        (lambda: calcudoku("3 r7c1"), "outside"),
        (lambda: arrow_sudoku("r1c1 > r1c2 r1c1"), "twice"),
        (lambda: arrow_sudoku("r1c1 >"), "no line"),
        (lambda: Puzzle(Grid.sudoku(5)), "boxes"),
        (lambda: Puzzle(Grid.sudoku(4), {"r1c1": 5}), "from 1 to 4"),
        (lambda: calcudoku("3 r1c1", 13), "limit is 12"),
        (lambda: Puzzle(Grid.sudoku(4), clues=(cage("3 r1c1"),)), "Killer"),
    ],
)
def test_a_malformed_puzzle_is_refused_with_its_cause(build, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        build()


def test_a_solution_must_obey_boxes_and_clues():
    grid = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
    latin = ((1, 2, 3, 4), (2, 3, 4, 1), (3, 4, 1, 2), (4, 1, 2, 3))
    assert Puzzle(Grid.sudoku(4)).is_solved_by(grid) and not Puzzle(Grid.sudoku(4)).is_solved_by(latin)
    assert calcudoku("3+ r1c1 r2c1", 4).is_solved_by(latin) and not calcudoku("3+ r1c1 r2c1", 4).is_solved_by(grid)
    assert arrow_sudoku("r1c3 > r1c2 r1c1", 4).is_solved_by(grid)
    assert not arrow_sudoku("r1c4 > r1c3 r1c2", 4).is_solved_by(grid)
