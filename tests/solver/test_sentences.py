"""A step is one deduction that a player can check by eye."""

import re
from random import Random

import pytest

from puzzlelens_solver.candidates.board import board_of
from puzzlelens_solver.deadline import NEVER
from puzzlelens_solver.generator import TYPES, generate
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku
from puzzlelens_solver.logic import engine, naming
from puzzlelens_solver.logic.hints import hint
from puzzlelens_solver.logic.position import Deduction
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.logic.techniques import Technique
from puzzlelens_solver.logic.walkthrough import explain, fold
from puzzlelens_solver.model import Grid
from solver_fixtures import KINDS, arrow_sudoku, calcudoku, deductions, position, sudoku, table, variant

CHAINS = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.2"


def check(steps):
    assert steps
    for step in steps:
        assert len(step.text) <= 300, step.text
        assert len(step.place) <= 1 or step.technique == "search", step.text
        assert not re.search(r"box \d", step.text) and step.title != step.technique
        check_subjects(step)


def check_subjects(step):
    """The houses and clues that the sentence names are among the step's, and saying where to look gives no digit."""
    houses, clues = (" ".join(name for name, _ in subjects) for subjects in (step.houses, step.clues))
    assert all(name in f"{houses} {clues}" for name in re.findall(r"\b(?:row|column) \d+|the \S+ box\b", step.text)), (
        step
    )
    names = r"(?:cage|arrow|thermometer|dot) (?:at|from|between) r\d+c\d+"
    assert all(name in f"{clues} {houses}" for name in re.findall(names, step.text) if step.technique != "single-cage")
    assert step.about and step.look.startswith("Look at ") and " is " not in step.look
    assert Step.from_json(step.to_json()) == step


def check_puzzle(puzzle):
    steps = explain(puzzle).steps
    check(steps + fold(puzzle, steps))
    strongest = hint(puzzle, {}, most_effective=True)
    check((strongest.step, *strongest.then))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("size", "grade"), [(6, "expert"), (9, "medium")])
def test_the_limits_in_each_kind(kind, size, grade):
    check_puzzle(generate(kind, size, grade))


def test_the_limits_in_long_chains():
    check(explain(sudoku(CHAINS)).steps)


@pytest.mark.parametrize("name", TYPES)
def test_the_limits_with_each_type(name):
    check_puzzle(generate("sudoku", 6, seed=1, types=[name]))


@pytest.mark.parametrize("types", ["", "thermo,white-dot,odd", "less-than,sandwich"])
def test_sentences_use_the_symbols_of_the_print(types):
    """With letters for digits, a digit is left only in the name of a cell, a line or a clue, or as a count."""
    puzzle = generate("sudoku", 6, "medium", types=types, symbols="UVWXYZ")
    numbers = r"r\d+c\d+|(rows?|columns?|sum|takes|in) \d+((, | and | or )\d+)*|\d+ (fillings|clues)"
    steps = explain(puzzle).steps
    for step in steps + fold(puzzle, steps):
        assert not re.search(r"\d", re.sub(numbers, "", step.text, flags=re.IGNORECASE)), step.text


def test_in_an_overlap_every_step_names_its_grid():
    puzzle = generate("overlapping", 6, "medium", 1, grids="triple")
    steps = explain(puzzle).steps
    check(steps + fold(puzzle, steps))
    assert all(re.search(r"(left|middle|right) grid|the grids", step.text) for step in steps)


def test_the_limits_with_long_arrows_and_large_cages():
    rng = Random(4)
    for puzzle, _ in (draft_arrow(rng, 9), draft_calcudoku(rng, 9, long_cages=True)):
        start = position(puzzle)
        check([move.step() for move in engine.options(start, table(puzzle, "hard"), NEVER)])


def test_a_sentence_that_is_too_long_loses_removals_and_a_reason_that_is_too_long_is_passed_over():
    start = position(calcudoku(size=9))
    remove = sum(1 << start.board.candidate(cell, cell % 9 + 1) for cell in start.board.cells)
    found = [Deduction("long " * 70, remove), Deduction("short", remove)]
    (move,) = engine.options(start, [Technique("x-wing", "hard", lambda _: iter(found))], NEVER)
    step = move.step()
    assert len(step.text) <= 300 and 10 < len(step.remove) < 81
    assert sorted(re.findall(r"r\dc\d", step.text)) == [each.cell for each in step.remove]


def test_a_step_is_about_the_house_and_the_cages_that_it_adds_up():
    puzzle = variant("killer 20 r1c1 r1c2 r1c3 r2c1; killer 21 r2c2 r2c3 r3c1 r3c2; killer 9 r5c5 r5c6")
    step = hint(puzzle, {}).step
    assert step.look == "Look at the top-left box, the 20 cage at r1c1 and the 21 cage at r2c2."
    assert step.to_json()["about"] == [f"r{row}c{column}" for row in "123" for column in "123"]
    assert [clue.cells for clue in step.clues] == [clue.cells for clue in puzzle.clues[:2]]
    assert step.candidates == step.place


def test_a_step_that_was_stored_without_its_houses_and_clues_opens():
    single = [{"cell": "r1c3", "digit": 4}]
    step = Step.from_json({"technique": "naked-single", "text": "", "place": single, "remove": [], "because": single})
    assert (step.about, step.look) == (("r1c3",), "Look at r1c3.")


def test_a_step_about_a_clue_lists_its_few_fillings():
    (first, _) = deductions("diagonal-repeat", calcudoku("9+ r1c1 r1c2 r2c1 r2c2"), "r1c1=1; r1c2=36; r2c1=35; r2c2=2")
    assert first.reason == "the 9+ cage at r1c1 can only be 1+2+3+3; it needs 3 twice, in cells that share no line"


def test_a_step_with_many_fillings_waits_for_a_plainer_one():
    start = position(calcudoku())
    rows = [
        Technique(name, grade, lambda _, cases=cases: iter([Deduction("why", remove=1, unlisted=cases)]))
        for name, grade, cases in [("a", "easy", 90), ("b", "easy", 9), ("c", "easy", 0), ("d", "medium", 0)]
    ]
    assert [move.technique.id for move in engine.options(start, rows, NEVER)] == list("cbad")


def test_with_many_fillings_a_step_takes_one_cell():
    puzzle = arrow_sudoku("r1c1 r1c2 > r2c3 r3c4 r4c5")
    (found,) = deductions("arrow-3", puzzle, "r1c1=1; r1c2=468; r2c3=2468; r3c4=2468; r4c5=24568")
    assert found.unlisted > 6
    assert found.reason.startswith("with 5 in r4c5, the other cells of the arrow from r1c1-r1c2 to r4c5 cannot be")


@pytest.mark.parametrize(
    ("size", "box", "names"),
    [
        (
            9,
            (3, 3),
            "top-left top-centre top-right middle-left centre middle-right bottom-left bottom-centre bottom-right",
        ),
        (6, (2, 3), "top-left top-right middle-left middle-right bottom-left bottom-right"),
        (6, (3, 2), "top-left top-centre top-right bottom-left bottom-centre bottom-right"),
        (4, (2, 2), "top-left top-right bottom-left bottom-right"),
    ],
)
def test_boxes_go_by_their_place(size, box, names):
    board = board_of(Grid(size, box))
    assert [naming.house(board, each) for each in board.boxes] == [f"the {name} box" for name in names.split()]


def test_boxes_in_four_bands_go_by_their_first_cell():
    board = board_of(Grid(8, (2, 4)))
    assert naming.house(board, board.boxes[3]) == "the box at r3c5"
