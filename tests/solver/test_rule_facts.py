"""The facts that the reference book and the reference game state."""

from itertools import takewhile

import pytest

from puzzlelens_solver.logic.hints import hint
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import Grid, Puzzle
from solver_fixtures import WORKED_EXAMPLE, arrow_sudoku, calcudoku, deductions, latin, mask, position, replay, variant

EASY = {"single-cage", "two-cell-cage", "one-set-cage", "diagonal-repeat", "cross-out", "only-home"}
PAIR, STRAIGHT, BENT = "r1c1 r1c2", "r1c1 r1c2 r1c3", "r1c1 r1c2 r2c1"


def lost_to(technique, puzzle):
    steps = [step for step in explain(puzzle).steps if step.technique == technique]
    return {(each.cell, each.digit) for step in steps for each in step.remove}


@pytest.mark.parametrize(
    ("cage", "combinations"),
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
def test_the_combinations_of_a_cage(cage, combinations):
    (fit,) = position(calcudoku(cage)).fits
    assert ["".join(map(str, each)) for each in fit.combinations(most=9)] == combinations.split()


def test_easy_techniques_open_the_worked_example():
    puzzle = calcudoku(WORKED_EXAMPLE)
    known = replay(puzzle, takewhile(lambda step: step.technique in EASY, explain(puzzle).steps))
    expected = {"r6c5": 5, "r6c6": 6, "r2c1": 3, "r2c2": 6, "r3c1": 6, "r1c1": 5, "r1c2": 2}
    assert {cell: known[cell] for cell in expected} == {cell: {digit} for cell, digit in expected.items()}


def test_the_worked_example_is_opened_in_a_persons_order():
    walkthrough = explain(calcudoku(WORKED_EXAMPLE))
    order = ["single-cage"] * 6 + ["two-cell-cage"] * 2 + ["one-set-cage"] * 2 + ["diagonal-repeat"] * 2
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


@pytest.mark.parametrize(
    ("cage", "digits"), [(f"17 {PAIR}", "89"), (f"7 {BENT}", "124"), (f"29 {STRAIGHT} r1c4", "5789")]
)
def test_a_killer_cage_with_one_set_of_digits(cage, digits):
    puzzle = variant(f"killer {cage}")
    assert replay(puzzle, explain(puzzle).steps)["r1c1"] == set(map(int, digits))


def test_cages_of_41_leave_a_4_in_their_box():
    puzzle = variant("killer 15 r1c1 r1c2 r1c3; killer 15 r2c1 r2c2 r2c3; killer 11 r3c1 r3c2")
    step = explain(puzzle).steps[0]
    assert step.title == "Rule of 45"
    assert step.text == "The top-left box adds up to 45, and its cages to 15+15+11 = 41, so r3c3 is 4."


def test_the_third_cell_of_a_five_cell_thermometer_is_3_to_7():
    lost = lost_to("least-and-most", variant("thermo r1c1 r1c2 r1c3 r1c4 r1c5"))
    assert {digit for cell, digit in lost if cell == "r1c3"} == {1, 2, 8, 9}


@pytest.mark.parametrize(("mark", "digits"), [("black-dot", (5, 7, 9)), ("xv 10", (5,))])
def test_digits_that_a_mark_never_touches(mark, digits):
    assert lost_to("no-partner", variant(f"{mark} {PAIR}")) == {(cell, d) for cell in PAIR.split() for d in digits}


@pytest.mark.parametrize("dot", ["white-dot", "black-dot"])
def test_1_and_2_may_have_either_dot(dot):
    puzzle = variant(f"{dot} {PAIR}; all-dots-given", r1c1=1)
    assert deductions("no-partner", puzzle)[0].remove == mask(position(puzzle).board, "r1c2=13456789")


def left_by(technique, puzzle):
    """What the first row can hold once the technique has had one look at an empty grid."""
    now = position(puzzle)
    for found in deductions(technique, puzzle):
        now = now.after(found.remove, found.place)
    return [set(now.board.digits_in(now.candidates & cell)) for cell in now.board.in_cell[: puzzle.size]]


def test_a_sandwich_35_puts_1_and_9_at_the_ends():
    first, *between, last = left_by("sandwich-crusts", variant("sandwich 35 r1c1-r1c9"))
    assert first == last == {1, 9} and between == [set(range(2, 9))] * 7


def test_a_sandwich_0_puts_1_and_9_side_by_side():
    step = hint(variant("sandwich 0 r1c1-r1c9", r1c4=1), {}).step
    assert step.text.startswith("The sandwich sum 0 left of row 1 takes 0 cells between 1 and 9")
    assert {each.cell for each in step.remove} == {f"r1c{column}" for column in (1, 2, 6, 7, 8, 9)}


@pytest.mark.parametrize(("total", "first"), [(1, 1), (45, 9)])
def test_the_least_and_the_greatest_x_sum_give_the_first_digit(total, first):
    assert left_by("x-sum-first", variant(f"x-sum {total} r1c1-r1c9"))[0] == {first}


def test_behind_a_skyscraper_3_the_9_is_not_in_the_first_two_cells_nor_the_8_in_the_first():
    row = left_by("skyscraper-distance", variant("skyscraper 3 r1c1-r1c9"))
    assert [max(digits) for digits in row[:3]] == [7, 8, 9]


def test_a_skyscraper_1_puts_the_greatest_first_and_the_greatest_clue_gives_the_line():
    assert left_by("skyscraper-extreme", latin("skyscraper 1 r1c1-r1c5"))[0] == {5}
    assert left_by("skyscraper-extreme", latin("skyscraper 5 r1c5-r1c1")) == [{5}, {4}, {3}, {2}, {1}]


def test_a_chain_of_signs_is_bounded_in_one_step():
    step = hint(latin("less-than r1c1 r1c2; less-than r1c2 r1c3; less-than r1c3 r2c3"), {}).step
    assert step.text == (
        "r1c1 is at least 1, so by the signs r1c1 < r1c2 < r1c3 < r2c3, "
        "r1c2 is at least 2, r1c3 at least 3 and r2c3 at least 4."
    )
    assert len(step.clues) == 3


def test_a_digit_in_a_shared_box_holds_in_both_grids_and_a_hint_names_the_grid():
    puzzle = Puzzle(Grid.samurai(), {"r7c7": 4})
    (step,) = explain(puzzle).steps
    assert step.title == "Shared box" and {"r7c1", "r15c7"} <= {each.cell for each in step.remove}
    assert "row 7 of the top left grid, row 7 of the middle grid" in step.text
    assert hint(puzzle, {}, candidates={"r21c1": [2]}).step.text == "In the bottom left grid, only 2 is left for r21c1."
