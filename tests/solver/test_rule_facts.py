"""The facts that the reference book and the reference game state."""

from itertools import takewhile

import pytest

from puzzlelens_solver.logic.walkthrough import explain
from solver_fixtures import WORKED_EXAMPLE, arrow_sudoku, calcudoku, deductions, mask, position, replay

EASY = {"single-cage", "two-cell-cage", "one-set-cage", "diagonal-repeat", "cross-out", "only-home"}
PAIR, STRAIGHT, BENT = "r1c1 r1c2", "r1c1 r1c2 r1c3", "r1c1 r1c2 r2c1"


def lost_to(technique, puzzle):
    steps = [step for step in explain(puzzle).steps if step.technique == technique]
    return {(each.cell, each.digit) for step in steps for each in step.remove}


@pytest.mark.parametrize(
    ("cage", "collections"),
    [
        (f"3+ {PAIR}", "12"),
        (f"11+ {PAIR}", "56"),
        (f"30* {PAIR}", "56"),
        (f"5- {PAIR}", "16"),
        (f"24* {PAIR}", "46"),
        (f"1- {PAIR}", "12 23 34 45 56"),
        (f"17+ {BENT}", "566"),
        (f"7+ {STRAIGHT}", "124"),
        (f"40* {STRAIGHT}", "245"),
        (f"40* {BENT}", "245"),
        (f"8+ {STRAIGHT}", "125 134"),
        (f"6+ {BENT}", "114 123"),
        ("90* r3c4 r3c5 r4c3 r4c4", "1356 2335"),
    ],
)
def test_the_collections_of_a_cage(cage, collections):
    (fit,) = position(calcudoku(cage)).fits
    assert ["".join(map(str, each)) for each in fit.collections(most=9)] == collections.split()


def test_easy_techniques_open_the_worked_example():
    puzzle = calcudoku(WORKED_EXAMPLE)
    known = replay(puzzle, takewhile(lambda step: step.technique in EASY, explain(puzzle).steps))
    expected = {"r6c5": 5, "r6c6": 6, "r2c1": 3, "r2c2": 6, "r3c1": 6, "r1c1": 5, "r1c2": 2}
    assert {cell: known[cell] for cell in expected} == {cell: {digit} for cell, digit in expected.items()}


def test_the_worked_example_is_opened_in_a_persons_order():
    walkthrough = explain(calcudoku(WORKED_EXAMPLE))
    order = ["single-cage"] * 6 + ["two-cell-cage"] * 2 + ["one-set-cage"] * 2 + ["diagonal-repeat", "cross-out"]
    assert [step.technique for step in walkthrough.steps[:12]] == order
    assert walkthrough.steps[6].text == "3+ in r2c3 and r2c4 can only be 1 and 2."
    assert walkthrough.opening.quarters == 4
    assert {"r1c5", "r2c1", "r6c5"} <= set(walkthrough.opening.cells)
    assert "r1c2" not in walkthrough.opening.cells  # it follows only from r1c1


def test_two_cages_in_a_column_leave_a_3():
    puzzle = calcudoku("24* r1c1 r2c1; 8+ r4c1 r5c1 r6c1")
    assert replay(puzzle, explain(puzzle).steps)["r3c1"] == {3}


def test_90_times_has_no_4():
    cells = ["r3c4", "r3c5", "r4c3", "r4c4"]
    assert lost_to("four-cell-cage", calcudoku(f"90* {' '.join(cells)}")) >= {(cell, 4) for cell in cells}


def test_12_times_points_its_1_along_the_column():
    assert lost_to("pointing-cage", calcudoku("12* r2c1 r3c1 r4c1")) == {("r1c1", 1), ("r5c1", 1), ("r6c1", 1)}


def test_12_plus_leaves_9_for_the_rest_of_the_column():
    puzzle = calcudoku("12+ r4c2 r5c2 r6c2")
    (found,) = deductions("line-remainder", puzzle, "r1c2=56")
    assert "leaves 9 for r1c2, r2c2 and r3c2" in found.reason
    assert found.remove == mask(position(puzzle).board, "r2c2=456 r3c2=456")


def test_three_line_cells_that_see_each_other_lose_7_8_and_9():
    line = ["r1c2", "r1c3", "r1c4"]
    lost = lost_to("arrow-1", arrow_sudoku(f"r1c1 > {' '.join(line)}"))
    assert lost == {(cell, digit) for cell in line for digit in (7, 8, 9)}


def test_three_line_cells_in_a_box_and_one_outside_need_a_circle_of_7():
    assert lost_to("arrow-2", arrow_sudoku("r1c1 > r2c2 r2c3 r3c3 r4c4")) == {("r1c1", digit) for digit in range(1, 7)}


def test_five_cells_that_make_9_have_3_in_the_middle():
    puzzle = arrow_sudoku("r4c1 > r3c1 r2c2 r1c3 r1c4 r1c5", r4c1=9)
    known = replay(puzzle, explain(puzzle).steps)
    assert [known[cell] for cell in puzzle.arrows[0].line] == [{1, 2}, {1, 2}, {3}, {1, 2}, {1, 2}]
    assert {("r1c3", 1), ("r1c3", 2)} <= lost_to("arrow-3", puzzle)
