"""What `verify` makes of a finished reading. The readings are written out here, so each case is exact."""

import random
from dataclasses import replace

import pytest

from app_puzzles import ARROW, CALCUDOKU, FOUR_ANSWER, OPEN_SUDOKU, SUDOKU
from benchmarks.verifying import mistype
from puzzlelens import Arrow, Cage, Cell, Doubt, Grid, Page, Puzzle, Repair, Result
from puzzlelens.options import Options
from puzzlelens.solving import solve_puzzle
from puzzlelens.verification.books import compare_pages
from puzzlelens.verification.differences import between_puzzles
from puzzlelens.verification.verdicts import compare
from puzzlelens_solver.generator import drafts

CORNERS = ((0, 0), (99, 0), (99, 99), (0, 99))


def typed(puzzle):
    return solve_puzzle(puzzle, Options())


def read(puzzle, **changes):
    return replace(typed(puzzle), corners=CORNERS, **changes)


def key(digits=FOUR_ANSWER, **changes):
    return Result("answer-key", solution=digits, corners=CORNERS, **changes)


def with_cages(*cages, puzzle=CALCUDOKU):
    """The puzzle with these cages in place of those that they overlap."""
    cells = {cell for cage in cages for cell in cage.cells}
    return replace(puzzle, clues=(*cages, *(cage for cage in puzzle.cages if cells.isdisjoint(cage.cells))))


def listed(comparison):
    return [(d.what, " ".join(d.cells), d.printed, d.transcribed) for d in comparison.differences]


def verify(printed, puzzles):
    return compare_pages([Page("p", puzzles=tuple(printed))], [Page("t", puzzles=(typed(p),)) for p in puzzles])


WRONG_MARK = with_cages(Cage(("r2c1", "r3c1", "r3c2"), "*", 8))


@pytest.mark.parametrize("puzzle", [CALCUDOKU, SUDOKU, ARROW, OPEN_SUDOKU, WRONG_MARK])
def test_a_faithful_copy_matches_even_of_a_faulty_puzzle(puzzle):
    comparison = compare(read(puzzle), typed(puzzle))
    assert (comparison.verdict, comparison.differences, comparison.doubts) == ("match", (), ())


def test_other_ways_to_write_the_same_rules_match():
    with_givens = replace(CALCUDOKU, givens={"r2c2": 3, "r3c3": 2}, clues=[c for c in CALCUDOKU.cages if c.op != "="])
    assert between_puzzles(CALCUDOKU, with_givens) == []
    assert between_puzzles(ARROW, replace(ARROW, clues=[Arrow(a.circle, a.line[::-1]) for a in ARROW.arrows])) == []


@pytest.mark.parametrize(
    ("printed", "transcribed", "expected"),
    [
        (CALCUDOKU, WRONG_MARK, [("mark", "r2c1", "6*", "8*")]),
        (CALCUDOKU, with_cages(Cage(("r1c1", "r1c2"), "?", 1)), [("mark", "r1c1", "1-", "1")]),
        (CALCUDOKU, replace(CALCUDOKU, clues=CALCUDOKU.cages[1:]), [("mark", "r1c1", "1-", "none")]),
        (CALCUDOKU, replace(CALCUDOKU, givens={"r1c2": 2}), [("given", "r1c2", "none", "2")]),
        (
            CALCUDOKU,
            with_cages(Cage(("r1c3", "r2c3", "r3c3"), "/", 3)),
            [("border", "r2c3 r3c3", "heavy", "light"), ("mark", "r3c3", "2", "none")],
        ),
        (SUDOKU, replace(SUDOKU, givens={**SUDOKU.givens, "r1c1": 3}), [("given", "r1c1", "1", "3")]),
        (
            ARROW,
            replace(ARROW, clues=(Arrow(("r1c3",), ("r1c2",)), ARROW.arrows[1])),
            [("arrow", "r1c3 r1c2 r1c1", "(r1c3) r1c2 r1c1", "(r1c3) r1c2")],
        ),
        (ARROW, replace(ARROW, clues=ARROW.arrows[:1]), [("arrow", "r4c1 r4c2 r3c2", "(r4c1) r4c2 r3c2", "none")]),
        (SUDOKU, replace(ARROW, clues=ARROW.arrows[1:]), [("arrow", "r4c1 r4c2 r3c2", "none", "(r4c1) r4c2 r3c2")]),
        (SUDOKU, CALCUDOKU, [("puzzle", "", "Sudoku 4×4", "Calcudoku 3×3")]),
        (Puzzle(Grid.sudoku(6)), Puzzle(Grid.sudoku(6, (3, 2))), [("puzzle", "", "boxes of 2×3", "boxes of 3×2")]),
    ],
)
def test_each_difference_is_listed_with_both_values(printed, transcribed, expected):
    comparison = compare(read(printed), typed(transcribed))
    assert (comparison.verdict, listed(comparison)) == ("differs", expected)


@pytest.mark.parametrize("draft", [drafts.draft_calcudoku, drafts.draft_sudoku, drafts.draft_arrow])
def test_any_typing_error_is_located(draft):
    rng = random.Random(5)
    for _ in range(60):
        puzzle, _ = draft(rng, 6)
        slip = mistype(puzzle, rng)
        assert slip.cells & {cell for found in between_puzzles(puzzle, slip.puzzle) for cell in found.cells}, slip


def test_a_doubtful_reading_never_matches():
    doubt = Doubt((Cell("r2c1"),), "6* or 8*")
    comparison = compare(read(CALCUDOKU, status="review", doubts=(doubt,)), typed(CALCUDOKU))
    assert (comparison.verdict, comparison.doubts) == ("unsure", (doubt,))


@pytest.mark.parametrize("status", ["timeout", "unsupported"])
def test_nor_does_one_that_was_not_finished(status):
    assert compare(read(CALCUDOKU, status=status, solution=None), typed(CALCUDOKU)).verdict == "unsure"


@pytest.mark.parametrize(
    ("reading", "verdict"),
    [
        ({"status": "review", "doubts": (Doubt(("r2c1",), "6* or 8*"),)}, "unsure"),
        ({"status": "review", "doubts": (Doubt((), "All is blurred."),)}, "unsure"),
        ({"status": "review", "doubts": (Doubt(("r1c1",), "1- or 7-"),)}, "differs"),
        ({"status": "review", "doubts": (Doubt(("r1c1",), "1- or 7-"),), "solution": None}, "unsure"),
        ({"repairs": (Repair(("r2c1",), "8*", "6*"),)}, "unsure"),
        ({"repairs": (Repair(("r1c3",), "3+", "3/"),)}, "differs"),
    ],
)
def test_a_difference_counts_only_where_the_picture_is_clear(reading, verdict):
    assert compare(read(CALCUDOKU, **reading), typed(WRONG_MARK)).verdict == verdict


def test_on_a_doubtful_page_with_handwriting_an_extra_given_may_be_the_players():
    with_pen = replace(SUDOKU, givens={**SUDOKU.givens, "r1c2": 2})
    reading = read(with_pen, status="review", doubts=(Doubt(("r4c4",), "nothing or 1"),))
    assert compare(reading, typed(SUDOKU)).verdict == "differs"
    assert compare(replace(reading, entries={"r4c4": 1}), typed(SUDOKU)).verdict == "unsure"


def test_a_transcription_that_mends_a_clear_misprint_differs():
    misprint = read(WRONG_MARK)
    assert misprint.status == "no-solution"
    assert compare(misprint, typed(CALCUDOKU)).verdict == "differs"


def test_puzzles_are_paired_in_any_order_and_the_rest_reported():
    comparisons = verify([read(CALCUDOKU), read(SUDOKU)], [Puzzle(Grid.sudoku(6)), WRONG_MARK])
    assert [(c.verdict, c.position, c.number) for c in comparisons] == [
        ("differs", 1, 2),
        ("differs", 2, None),
        ("differs", None, 1),
    ]
    assert listed(comparisons[1]) == [("puzzle", "", "Sudoku 4×4", "none")]


def test_the_most_alike_are_paired():
    other = replace(SUDOKU, givens={**SUDOKU.givens, "r4c4": 1, "r4c3": 2, "r2c1": 3})
    mistyped = [replace(puzzle, givens={**puzzle.givens, "r1c1": 2}) for puzzle in (other, SUDOKU)]
    assert [(c.number, len(c.differences)) for c in verify([read(SUDOKU), read(other)], mistyped)] == [(2, 1), (1, 1)]


def test_one_transcription_does_not_answer_for_two_printings():
    assert [c.number for c in verify([read(SUDOKU), read(SUDOKU)], [SUDOKU])] == [1, None]


def test_a_puzzle_that_was_not_found_may_still_be_printed():
    assert [c.verdict for c in verify([], [SUDOKU])] == ["unsure"]


def test_a_page_that_could_not_be_read_is_unsure():
    pages = [Page("p", 1, puzzles=(read(SUDOKU),)), Page("p", 2, error="p, page 2, is damaged.")]
    assert [c.verdict for c in compare_pages(pages, [Page("t", puzzles=(typed(SUDOKU),))])] == ["match", "unsure"]


def test_a_cut_off_neighbour_and_yesterdays_answer_are_left_aside():
    printed = [
        Result("unsupported", corners=CORNERS, doubts=(Doubt((), "Cut off.", "cut-off"),)),
        read(CALCUDOKU),
        key(),
    ]
    assert [(c.verdict, c.position) for c in verify(printed, [CALCUDOKU])] == [("match", 2)]


def test_a_whole_grid_of_unknown_rules_is_reported_as_without_a_partner():
    killer = Result("unsupported", corners=CORNERS, doubts=(Doubt(("r1c1",), "There is a killer cage."),))
    lone, paired = verify([killer, read(CALCUDOKU)], [CALCUDOKU])
    assert (lone.verdict, lone.number, lone.doubts, paired.verdict) == ("unsure", None, killer.doubts, "match")


def test_an_answer_key_is_checked_against_its_puzzle():
    assert [(c.verdict, c.number) for c in verify([read(SUDOKU), key()], [SUDOKU])] == [("match", 1), ("match", 1)]
    misprinted = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 2))
    (comparison,) = verify([key(misprinted)], [SUDOKU])
    assert (comparison.verdict, listed(comparison)) == ("differs", [("answer", "r4c4", "2", "1")])
    assert verify([key(misprinted, doubts=(Doubt(("r4c4",), "1 or 2"),))], [SUDOKU])[0].verdict == "unsure"


def test_an_answer_key_shows_which_clue_of_a_contradictory_transcription_is_wrong():
    (comparison,) = verify([key()], [replace(SUDOKU, givens={**SUDOKU.givens, "r1c1": 4})])
    assert (comparison.transcribed.status, listed(comparison)) == ("no-solution", [("answer", "r1c1", "1", "4")])


def test_a_page_of_keys_reports_those_without_a_puzzle():
    other = tuple(row[::-1] for row in FOUR_ANSWER)
    assert [(c.verdict, c.number) for c in verify([key(other), key()], [SUDOKU])] == [("differs", None), ("match", 1)]
