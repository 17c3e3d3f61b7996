import pytest

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.logic.hints import cross_out, hint, mistakes
from puzzlelens_solver.logic.steps import Candidate
from solver_fixtures import WORKED_EXAMPLE, apply, calcudoku, sudoku, table

SMALL = sudoku("1..." + "..12" + ".1.3" + "4...")
ANSWER = dict(zip(SMALL.cells, map(int, "1234341221434321"), strict=True))


def answer(puzzle):
    (solution,) = solutions(puzzle)
    return {cell: solution[cell.row][cell.column] for cell in puzzle.cells if cell not in puzzle.givens}


@pytest.mark.parametrize(("kind", "size"), [("calcudoku", 6), ("sudoku", 6), ("arrow", 6)])
@pytest.mark.parametrize("most_effective", [False, True])
def test_a_player_who_only_enters_digits_gets_to_the_end(kind, size, most_effective):
    puzzle, entries = generate(kind, size, "hard", seed=1), {}
    while (found := hint(puzzle, entries, most_effective=most_effective)).step:
        assert found.candidates == cross_out(puzzle, entries)
        *leading, last = found.step, *found.then
        assert not any(step.place for step in leading) and last.place and last.technique != "search"
        left = {cell: {digit} for cell, digit in {**puzzle.givens, **entries}.items()}
        left |= {cell: set(digits) for cell, digits in found.candidates.items()}
        for step in (*leading, last):
            apply(left, step)
        entries |= {each.cell: each.digit for each in last.place}
    assert entries == answer(puzzle)
    assert found.note == "The grid is complete."


def test_a_player_who_applies_each_hint_to_their_candidates_gets_to_the_end():
    puzzle, entries = generate("arrow", 6, "medium"), {}
    marks = {cell: set(range(1, 7)) for cell in puzzle.cells if cell not in puzzle.givens}
    techniques = set()
    while step := hint(puzzle, entries, candidates=marks).step:
        techniques.add(step.technique)
        entries |= {each.cell: each.digit for each in step.place}
        for each in step.remove:
            marks[each.cell].remove(each.digit)
    assert entries == answer(puzzle)
    assert "cross-out" in techniques


def test_a_hint_leaves_out_steps_that_do_not_lead_to_its_digit():
    found = hint(calcudoku("3+ r1c1 r1c2; 11+ r3c4 r3c5; 108* r5c1 r5c2 r6c1"), {})
    assert [step.technique for step in (found.step, *found.then)] == [
        "two-cell-cage",
        "one-set-cage",
        "diagonal-repeat",
    ]


def test_hints_open_with_one_cell_cages_and_then_extreme_marks():
    puzzle = calcudoku(WORKED_EXAMPLE)
    assert hint(puzzle, {}).step.technique == "single-cage"
    singles = {cage.cells[0]: cage.target for cage in puzzle.cages if len(cage.cells) == 1}
    assert hint(puzzle, singles).step.text.startswith("3+ in r2c3 and r2c4 can only be 2+1, in that order, so")


def test_the_most_effective_hint_removes_more():
    puzzle = calcudoku("3+ r1c1 r1c2; 7+ r4c1 r4c2 r4c3")
    assert len(hint(puzzle, {}).step.remove) == 8
    assert len(hint(puzzle, {}, most_effective=True).step.remove) > 8


def test_the_most_effective_hint_is_an_expert_step_only_where_no_other_applies():
    for seed in range(3):
        step = hint(generate("calcudoku", 6, "easy", seed=seed), {}, most_effective=True).step
        assert step.technique in {technique.id for technique in table(calcudoku(WORKED_EXAMPLE), "hard")}


@pytest.mark.parametrize("most_effective", [False, True])
def test_a_hint_does_not_redo_what_may_be_done_in_a_cell_that_could_not_be_read(most_effective):
    puzzle, entries = generate("sudoku", 9, "hard"), {}
    while (plain := hint(puzzle, entries, most_effective=most_effective)).step.place:
        entries |= {each.cell: each.digit for each in plain.step.place}
    unclear = plain.step.remove[0].cell
    marks = {cell: digits for cell, digits in plain.candidates.items() if cell != unclear}
    found = hint(puzzle, entries, candidates=marks, unclear=[unclear], most_effective=most_effective)
    assert unclear not in {each.cell for each in found.step.place + found.step.remove}
    assert all(each.digit in found.candidates[each.cell] for each in found.step.candidates)


def test_the_last_cell_is_hinted_even_if_it_could_not_be_read():
    entries = {cell: digit for cell, digit in ANSWER.items() if cell != "r1c2"}
    assert hint(SMALL, entries, unclear=["r1c2"]).step.place == (Candidate("r1c2", 2),)


def test_a_wrong_entry_is_named_and_never_reasoned_from():
    found = hint(SMALL, {"r1c2": 3, "r2c1": 3, "r1c1": 2, "r4c4": 7})
    assert found.mistakes == ("r1c1", "r1c2", "r4c4") == mistakes(SMALL, {"r1c2": 3, "r1c1": 2, "r4c4": 7})
    assert found.step == hint(SMALL, {"r2c1": 3}).step
    assert all(ANSWER[cell] in digits for cell, digits in found.candidates.items())


def test_candidates_that_lack_the_right_digit_are_a_mistake():
    found = hint(SMALL, {}, candidates={"r1c2": [3, 4], "r1c3": [3, 4], "r1c4": []})
    assert found.mistakes == ("r1c2",)
    assert 2 in found.candidates["r1c2"]


def test_with_several_solutions_an_entry_is_wrong_only_if_none_has_it():
    puzzle = sudoku("..343412..434321")
    assert hint(puzzle, {}).note == "Logic stops here: the puzzle has more than one solution."
    for digit in (1, 2):
        assert hint(puzzle, {"r1c1": digit}).step.place == (Candidate("r1c2", 3 - digit),)
    assert mistakes(puzzle, {"r1c1": 3}) == ("r1c1",)
    assert mistakes(puzzle, {"r1c1": 1, "r3c2": 2}) == ("r3c2",)


def test_where_logic_runs_out_one_digit_is_given_as_a_trial():
    puzzle = sudoku("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
    found = hint(puzzle, {})
    last = (found.step, *found.then)[-1]
    (placed,) = last.place
    assert last.technique == "search" and answer(puzzle)[placed.cell] == placed.digit


def test_a_contradictory_puzzle_blames_no_entry():
    found = hint(calcudoku("3+ r1c1 r1c2; 4+ r1c3 r1c4"), {"r1c1": 1})
    assert (found.mistakes, found.step) == ((), None) and "no solution" in found.note


def test_crossing_out_keeps_to_the_players_candidates():
    left = cross_out(SMALL, {"r1c2": 2}, {"r4c3": [1, 2, 3]})
    assert (left["r1c3"], left["r4c3"]) == ((3, 4), (2,))
    assert "r1c2" not in left and "r1c1" not in left


def test_an_entry_outside_the_grid_is_refused():
    with pytest.raises(InvalidPuzzleError, match="r5c1 is outside"):
        hint(SMALL, {"r5c1": 1})
