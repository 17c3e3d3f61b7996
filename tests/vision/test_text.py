"""Which text belongs to a grid, and what it means for the reading. No pixels are read here."""

from types import SimpleNamespace

import numpy as np
import pytest

from app_puzzles import CALCUDOKU, FOUR_ANSWER, SUDOKU
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.drafting import Settings, draft_grid
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.layout import Passage, passage_of
from puzzlelens_vision.text.phrases import Phrase
from puzzlelens_vision.text.rules import GridText
from puzzlelens_vision.verdict import verdict

KNIGHT = "Cells that are a knight's move apart must not contain the same digit."
STRANGE = "The digits along each blue line must be prime."
CLASSIC = "Fill the grid so that every row, column and box contains each digit exactly once."


def grid(left, top, side=400):
    return Mesh.from_corners([(left, top), (left + side, top), (left + side, top + side), (left, top + side)], 9)


def phrase(text, left, top, height=20):
    right, bottom = left + 0.5 * height * len(text), top + height
    return Phrase(text, ((left, top), (right, top), (right, bottom), (left, bottom)))


def passages(meshes, phrases):
    return [passage_of(mesh, [other for other in meshes if other is not mesh], phrases) for mesh in meshes]


def booklet():
    """Two sections, each a title, a score, a rule, and a puzzle beside its answer."""
    phrases = [phrase("ROUND 2", 400, 10, 40)]
    for top, title, rule in (80, "Knights", KNIGHT), (640, "Primes", STRANGE):
        phrases += [phrase(title, 50, top, 30), phrase("40 points", 800, top, 30), phrase(rule, 50, top + 40)]
        phrases += [phrase("Example", 100, top + 70, 14), phrase("5 3 7", 120, top + 200, 30)]
    return [grid(left, top) for top in (180, 740) for left in (100, 560)], phrases


def test_a_section_serves_its_own_row_of_grids():
    assert passages(*booklet()) == [Passage("Knights", KNIGHT)] * 2 + [Passage("Primes", STRANGE)] * 2


def test_a_sideways_page_reads_the_same():
    meshes, phrases = booklet()
    turned = [Mesh(mesh.points[..., ::-1] * np.float32((-1, 1)) + (2000, 0)) for mesh in meshes]
    moved = [Phrase(text, tuple((2000 - y, x) for x, y in corners)) for text, corners in phrases]
    assert passages(turned, moved) == passages(meshes, phrases)


@pytest.mark.parametrize("offset", [-40, 410])
def test_captions_above_or_below_go_to_their_own_grids(offset):
    places = [(left, top) for top in (100, 680) for left in (100, 560)]
    phrases = [phrase(f"Easy {number}", left, top + offset) for number, (left, top) in enumerate(places)]
    assert [each.title for each in passages([grid(*place) for place in places], phrases)] == [
        f"Easy {number}" for number in range(4)
    ]


def test_two_columns_keep_their_own_rules():
    phrases = [phrase("Left", 100, 20, 30), phrase("Grey cells hold even", 100, 60), phrase("digits only.", 100, 84)]
    phrases += [phrase("Right", 560, 35, 30), phrase("Grey cells hold odd digits.", 560, 75)]
    left, right = passages([grid(100, 120), grid(560, 120)], phrases)
    assert (left.title, right) == ("Left", Passage("Right", "Grey cells hold odd digits."))
    assert left.prose == "Grey cells hold even digits only."


@pytest.mark.parametrize("place", [(530, 200), (100, 520)])
def test_rules_may_stand_beside_or_below_the_grid(place):
    (passage,) = passages([grid(100, 100)], [phrase("Knights", 100, 60), phrase(KNIGHT, *place, 12)])
    assert passage == Passage("Knights", KNIGHT)


def test_a_page_heading_is_general_for_the_grids_under_other_captions():
    phrases = [phrase("Anti-Knight Sudoku", 100, 10, 40), phrase(KNIGHT, 100, 60)]
    phrases += [phrase("Puzzle 1", 100, 100), phrase("Puzzle 2", 100, 600)]
    first, second = passages([grid(100, 130), grid(100, 630)], phrases)
    assert (first.title, first.label) == ("Anti-Knight Sudoku", "Puzzle 1")
    assert second == Passage("Puzzle 2", general=(Passage("Anti-Knight Sudoku", KNIGHT),))


def read_under(passage, alone, puzzle=SUDOKU):
    """The reading of a stand-in for a grid that has the status `alone`, and is solved under the anti-knight rule."""

    def read(budget, rules, known, may_guess=True):
        if "anti-knight" in rules:
            return Draft(puzzle.with_rules(["anti-knight"]), (FOUR_ANSWER,))
        count = {"no-solution": 0, "many-solutions": 2}.get(alone, 1)
        return Draft(puzzle, (FOUR_ANSWER,) * count, is_key=alone == "answer-key")

    evidence, regions = SimpleNamespace(mesh=grid(0, 0)), SimpleNamespace(are_cages=bool(puzzle.cages))
    reader = SimpleNamespace(read=read, solves_as_seen=lambda *_: True, evidence=evidence, regions=regions)
    page = SimpleNamespace(stored=[Passage()], passage=lambda _: passage, full_passage=lambda _: passage)
    return verdict(draft_grid(reader, None, (), page, 0, Settings())[1], evidence.mesh)


@pytest.mark.parametrize(
    "passage",
    [Passage("B4. Anti-Knight Sudoku"), Passage("Gallop", KNIGHT), Passage("No. 2", general=(Passage("", KNIGHT),))],
)
def test_a_known_rule_is_applied_and_its_source_is_named(passage):
    reading = read_under(passage, "many-solutions")
    assert (reading.status, reading.notes) == ("solved", ("Taken from the text beside the grid: anti-knight.",))


@pytest.mark.parametrize(
    ("passage", "alone", "status"),
    [
        (Passage("Liar Sudoku"), "solved", "unsupported"),
        (Passage("Primes", STRANGE), "solved", "unsupported"),
        (Passage("", STRANGE), "no-solution", "unsupported"),
        (Passage("Moonwalk Sudoku"), "many-solutions", "unsupported"),
        (Passage("Thermo Sudoku"), "many-solutions", "review"),
        (Passage("Thermo Sudoku"), "solved", "review"),
        (Passage("Morning Sudoku", CLASSIC), "solved", "solved"),
        (Passage("Morning Sudoku", CLASSIC), "no-solution", "no-solution"),
        (Passage("Fibbing Sudoku", "However, one of them is a fib."), "no-solution", "unsupported"),
        (Passage("Fiendish 12", STRANGE), "solved", "solved"),
        (Passage("Easy 3", general=(Passage("Liar Sudoku"),)), "solved", "solved"),
        (Passage("Easy 3", general=(Passage("Liar Sudoku"),)), "many-solutions", "unsupported"),
        (Passage("Liar Sudoku"), "answer-key", "answer-key"),
    ],
)
def test_what_the_text_makes_of_a_verdict(passage, alone, status):
    reading = read_under(passage, alone)
    assert reading.status == status
    if status == "unsupported":
        assert (reading.puzzle, reading.solution, reading.partial) == (None, None, SUDOKU)


@pytest.mark.parametrize(
    ("prose", "is_allowed"),
    [("", True), ("Digits in a row must differ.", True), ("Digits along the snake must be prime.", False)],
)
def test_no_rule_is_guessed_beside_one_that_is_unknown(prose, is_allowed):
    assert GridText.of(Passage("", prose)).allows_a_guess == is_allowed


def test_a_calcudoku_is_not_refused_for_its_own_rules_in_other_words():
    text = "The numbers in each cage must combine, by the operation shown, to give the clue in its corner."
    assert read_under(Passage("Project 3", text), "no-solution", CALCUDOKU).status == "no-solution"


@pytest.mark.parametrize("passage", [Passage("Moonwalk Sudoku"), Passage("", STRANGE)])
def test_a_hidden_cell_and_not_the_text_is_why_a_grid_has_several_solutions(passage):
    thumb = Finding(Doubt(("r1c1",), "Something hides r1c1.", "hidden-cell"))
    draft = Draft(SUDOKU, (FOUR_ANSWER, FOUR_ANSWER[::-1]), (thumb,))
    assert GridText.of(passage).checked(draft, frozenset()).findings == (thumb,)
