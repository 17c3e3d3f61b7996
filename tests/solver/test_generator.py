import os
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from puzzlelens_solver import clues, generator
from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, Constraint
from puzzlelens_solver.deadline import NEVER
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import TYPES, generate, grades_on_offer
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku, draft_sudoku, draft_variant
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import Grid, connected
from puzzlelens_solver.parts import Pair, pairs_where

SIZES = {"calcudoku": (3, 4, 5, 6, 7, 8, 9), "sudoku": (4, 6, 8, 9), "arrow": (4, 6, 9)}
ON_OFFER = [
    (kind, size, grade) for kind, sizes in SIZES.items() for size in sizes for grade in grades_on_offer(kind, size)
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
        (("calcudoku", 13), "limit for a Calcudoku is 12"),
        (("sudoku", 25), "limit"),
        (("overlapping", 16), "limit"),
        (("overlapping", 9, None, 0, NEVER, (), "star"), "'star' is not an overlap"),
        (("overlapping", 9, None, 0, NEVER, (), "r1c1,r2c2"), "whole boxes"),
        (("latin", 9, None, 0, NEVER, (), "twin"), "Only an overlapping puzzle"),
        (("latin", 6, None, 0, NEVER, "region"), "Regions take the place"),
        (("sudoku", 4, None, 0, NEVER, (), (), "ABC"), "give 4 different ones"),
        (("kakuro", 6), "kind"),
        (("sudoku", 9, "fiendish"), "not one of"),
        (("variant", 9), "Say which clues"),
        (("calcudoku", 6, None, 0, NEVER, "killer"), "only cages"),
        (("sudoku", 9, None, 0, NEVER, "killer,whisper"), "'whisper' is not a type of clue"),
        (("sudoku", 7, None, 0, NEVER, "thermo"), "boxes"),
        (("sudoku", 4, None, 0, NEVER, "non-consecutive"), "There is no 4×4 Sudoku with non-consecutive"),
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


@pytest.mark.parametrize("name", TYPES)
def test_a_new_variant_has_its_type_and_one_solution(name):
    puzzle = generate("sudoku", 6, "easy", types=[name])
    assert name in {clue.type for clue in puzzle.clues}
    assert (len(solutions(puzzle)), explain(puzzle).grade) == (1, "easy")


@pytest.mark.parametrize(
    ("kind", "size", "grade", "types", "made"),
    [
        ("sudoku", 9, "medium", "Killer, thermo", {"killer", "thermo"}),
        ("arrow", 9, "hard", ["even", "diagonal"], {"arrow", "even", "diagonal"}),
        ("variant", 7, "medium", "region", {"region"}),
        ("sudoku", 6, "easy", "all-dots-given", {"all-dots-given", "white-dot", "black-dot"}),
    ],
)
def test_a_mixture(kind, size, grade, types, made):
    puzzle = generate(kind, size, grade, types=types)
    assert (puzzle.kind, {clue.type for clue in puzzle.clues}) == ("variant", made)
    assert (len(solutions(puzzle)), explain(puzzle).grade) == (1, grade)


@pytest.mark.parametrize(
    ("kind", "size", "grade", "types", "grids", "title"),
    [
        ("latin", None, "expert", "", "", "Futoshiki"),
        ("latin", 5, "hard", "skyscraper", "", "Skyscrapers"),
        ("latin", 3, "easy", "all-dots-given", "", "Kropki"),
        ("latin", 6, "medium", "all-dots-given", "", "Kropki"),
        ("overlapping", 6, "medium", "", "", "Samurai Sudoku"),
        (None, 6, "easy", "killer,sandwich", "twin", "Overlapping Sudoku with killer cages and sandwich sums"),
        (None, 4, "easy", "diagonal", "r1c1,r3c3", "Overlapping Sudoku with diagonals"),
        ("sudoku", 12, "medium", "", "", "Sudoku"),
        ("calcudoku", 10, "easy", "", "", "Calcudoku"),
    ],
)
def test_other_grids(kind, size, grade, types, grids, title):
    puzzle = generate(kind, size, grade, 1, types=types, grids=grids)
    assert (puzzle.title, puzzle.size, len(solutions(puzzle)), explain(puzzle).grade) == (title, size or 5, 1, grade)


def test_symbols_change_only_the_print():
    lettered = generate("sudoku", 6, symbols="abcdef")
    assert lettered.symbols == "ABCDEF" and replace(lettered, grid=Grid.sudoku(6)) == generate("sudoku", 6)


@pytest.mark.parametrize("name", ["sandwich", "skyscraper,little-killer"])
def test_each_outside_clue_has_its_own_place_beside_the_grid(name):
    puzzle, _ = draft_variant(Random(0), 9, [name])
    assert max(puzzle.margins) == 1 and len({clue.place(puzzle) for clue in puzzle.clues}) == len(puzzle.clues)
    assert (puzzle.margins == (1, 1, 0, 0)) == (name == "sandwich")


def far_apart(first, second):
    return abs(first - second) >= 3


class Whisper(Constraint):
    type, geometry, is_ordered = "whisper", "path", True
    noun, family, title = "whisper", "whispers", "Whisper Sudoku"

    def accepts(self, digits):
        return all(far_apart(*pair) for pair in pairwise(digits))

    def parts(self, puzzle):
        return [Pair(pair, pairs_where(far_apart, puzzle.size)) for pair in pairwise(self.cells)]

    def shapes(self, puzzle):
        return ()

    def name(self):
        return f"the whisper from {self.cells[0]}"


def test_a_new_type_of_clue_needs_nothing_here(monkeypatch):
    monkeypatch.setitem(CONSTRAINTS, "whisper", Whisper)
    monkeypatch.setitem(clues._RANKS, "whisper", len(CONSTRAINTS))
    monkeypatch.setattr(generator.recipes, "TYPES", tuple(CONSTRAINTS))
    puzzle = generate("sudoku", 6, "medium", types="whisper")
    assert (puzzle.title, len(solutions(puzzle)), explain(puzzle).grade) == ("Whisper Sudoku", 1, "medium")
    assert all(a.touches(b) for clue in puzzle.clues for a, b in pairwise(clue.cells))

    monkeypatch.setattr(Whisper, "accepts", lambda self, digits: False)
    monkeypatch.setattr(generator.variants, "MAX_ATTEMPTS", 2)
    with pytest.raises(UsageError, match="None of 2 random solutions had a place for whisper"):
        generate("sudoku", 6, types="whisper")


def test_a_killer_sudoku_is_covered_by_its_cages():
    puzzle = generate("sudoku", 9, "easy", types="killer")
    assert sorted(cell for cage in puzzle.constraints for cell in cage.cells) == list(puzzle.cells)


def test_drafts_of_variants_agree_with_their_solutions():
    rng = Random(0)
    drawn = [name for name in TYPES if name not in WRITTEN_RULES]
    for size, types in [*((6, [name]) for name in TYPES), *((9, rng.sample(drawn, 3)) for _ in range(10))]:
        puzzle, solution = draft_variant(rng, size, types)
        assert puzzle.is_solved_by(solution) and {clue.type for clue in puzzle.clues} >= set(types)
        assert all(connected(clue.cells) for clue in puzzle.clues if clue.geometry == "region")


def test_only_what_can_be_made_is_on_offer():
    assert grades_on_offer("sudoku", 4, "non-consecutive") == grades_on_offer("sudoku", 5, "thermo") == ()
    assert grades_on_offer("sudoku", 4, "non-consecutive,white-dot") == ("easy",)
    assert grades_on_offer("sudoku", 6, "anti-knight") == ("easy", "medium")
    assert grades_on_offer("sudoku", 7, "region") == grades_on_offer("sudoku", 9, "anti-knight") != ()
