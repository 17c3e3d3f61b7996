import os
import subprocess
import sys
from random import Random

import pytest

from puzzlelens_solver import generator
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku, draft_sudoku
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.logic.walkthrough import explain

SIZES = {"calcudoku": (3, 4, 5, 6, 7, 8, 9), "sudoku": (4, 6, 8, 9), "arrow": (4, 6, 8, 9)}
ON_OFFER = [
    (kind, size, grade)
    for kind, sizes in SIZES.items()
    for size in sizes
    for grade in generator.GRADES_ON_OFFER.get((kind, size), GRADES)
]


@pytest.mark.parametrize(("kind", "size", "grade"), ON_OFFER)
def test_a_new_puzzle_has_one_solution_and_its_grade(kind, size, grade):
    puzzle = generate(kind, size, grade)
    walkthrough = explain(puzzle)
    assert (puzzle.kind, puzzle.size, walkthrough.grade, walkthrough.by_logic) == (kind, size, grade, True)
    assert len(solutions(puzzle)) == 1
    assert bool(puzzle.arrows) == (kind == "arrow") and all(arrow.is_unbroken for arrow in puzzle.arrows)
    if kind == "calcudoku":
        assert sum(len(cage.cells) for cage in puzzle.cages) == size * size
        assert all(len(cage.cells) == 2 for cage in puzzle.cages if cage.op in "-/")


def test_easy_six_by_sixes_keep_the_promise_of_an_opening():
    puzzles = {generate("calcudoku", 6, "easy", seed) for seed in range(20)}
    assert len(puzzles) == 20
    for opening in (explain(puzzle).opening for puzzle in puzzles):
        assert len(opening.cells) >= 4 and opening.quarters >= 3


def test_a_seed_gives_the_same_puzzle_in_any_process():
    program = (
        f"from puzzlelens_solver.generator import generate; print([generate(k, 6, 'hard', 3) for k in {[*SIZES]}])"
    )
    there = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True, text=True
    )
    assert there.stdout.strip() == str([generate(kind, 6, "hard", 3) for kind in SIZES])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("sudoku", 4, "hard"), "too small to be hard; it can be easy"),
        (("calcudoku", 3, "expert"), "too small"),
        (("arrow", 5), "boxes"),
        (("calcudoku", 10), "limit"),
        (("kakuro", 6), "kind"),
        (("sudoku", 9, "fiendish"), "not one of"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        generate(*arguments)


def test_a_fruitless_hunt_ends(monkeypatch):
    monkeypatch.setattr(generator, "GRADES_ON_OFFER", {})
    monkeypatch.setattr(generator, "MAX_ATTEMPTS", 20)
    with pytest.raises(UsageError, match="was found"):
        generate("sudoku", 4, "hard")


def test_drafts_agree_with_their_solutions_and_vary():
    rng = Random(0)
    drafts = [draft(rng, size) for draft in (draft_calcudoku, draft_sudoku, draft_arrow) for size in (4, 6, 9) * 30]
    drafts += [draft_calcudoku(rng, 6, hide_operators=hide, long_cages=True) for hide in (False, True) * 5]
    assert all(puzzle.is_solved_by(solution) for puzzle, solution in drafts)
    cages = [cage for puzzle, _ in drafts for cage in puzzle.cages]
    assert {len(cage.cells) for cage in cages} == set(range(1, 7)) and {cage.op for cage in cages} == set("+-*/=?")
    assert any(cage.op in "-/" and len(cage.cells) > 2 for cage in cages)
    arrows = [arrow for puzzle, _ in drafts for arrow in puzzle.arrows]
    assert all(arrow.is_unbroken for arrow in arrows)
    assert {len(arrow.line) for arrow in arrows} >= set(range(1, 7)) and {len(arrow.circle) for arrow in arrows} >= {
        1,
        2,
    }
