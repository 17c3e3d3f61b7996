"""`verify` on variants and on whole books. The readings are written out here, so each case is exact."""

import json
from dataclasses import replace
from random import Random

import pytest

from app_puzzles import FOUR_ANSWER, OPEN_SUDOKU, SUDOKU
from puzzlelens import Cell, Constraint, Doubt, Grid, Page, Puzzle, Repair, Result
from puzzlelens.options import Options
from puzzlelens.solving import solve_puzzle
from puzzlelens.verification.books import compare_pages
from puzzlelens.verification.differences import between_puzzles
from puzzlelens.verification.verdicts import compare
from puzzlelens_solver.clues import CONSTRAINTS
from puzzlelens_solver.generator.drafts import draft_sudoku
from puzzlelens_solver.model import all_cells
from variant_examples import EVERY_GRID, EVERY_TYPE, TWINS, variant

CORNERS = ((0, 0), (99, 0), (99, 99), (0, 99))
BOOK = [draft_sudoku(Random(seed), 9)[0] for seed in range(5)]


def typed(puzzle, **changes):
    return replace(solve_puzzle(puzzle, Options()), **changes)


def read(puzzle, **changes):
    return typed(puzzle, corners=CORNERS, **changes)


def verify(transcribed, captions=("",) * 5, **options):
    """Each transcribed puzzle is an index into the book, that with a title, or an error."""
    printed = [Result("solved", p, corners=CORNERS, caption=c) for p, c in zip(BOOK, captions, strict=True)]
    pages = []
    for each in transcribed:
        index, title = each if isinstance(each, tuple) else (each, "")
        is_error = isinstance(index, str)
        pages.append(
            Page("t", error=index) if is_error else Page("t", puzzles=(Result("solved", BOOK[index], caption=title),))
        )
    return compare_pages([Page("p", puzzles=tuple(printed))], pages, **options)


def listed(printed, transcribed):
    found = between_puzzles(variant(printed), variant(transcribed))
    return [(d.what, " ".join(d.cells), d.printed, d.transcribed) for d in found]


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_a_clue_of_any_type_that_is_left_out_is_found(name):
    puzzle = next(puzzle for puzzle in EVERY_TYPE if name in {clue.type for clue in puzzle.clues})
    without = Puzzle.of(puzzle.size, [clue for clue in puzzle.clues if clue.type != name])
    assert not between_puzzles(puzzle, puzzle)
    assert between_puzzles(puzzle, without) and between_puzzles(without, puzzle)


@pytest.mark.parametrize(
    ("printed", "transcribed", "cells"),
    [
        ("killer 7 r1c1 r1c2", "killer 9 r1c1 r1c2", "r1c1 r1c2"),
        ("killer 7 r1c1 r1c2", "killer 7 r1c1 r2c1", "r1c1 r1c2 r2c1"),
        ("killer 7 r1c1 r1c2", "killer r1c1 r1c2", "r1c1 r1c2"),
        ("thermo r1c1 r1c2 r1c3", "thermo r1c3 r1c2 r1c1", "r1c1 r1c2 r1c3"),
        ("less-than r1c1 r1c2", "less-than r1c2 r1c1", "r1c1 r1c2"),
        ("white-dot r1c1 r1c2", "black-dot r1c1 r1c2", "r1c1 r1c2"),
        ("even r1c1", "odd r1c1", "r1c1"),
    ],
)
def test_a_mistyped_clue_is_one_difference(printed, transcribed, cells):
    assert listed(printed, transcribed) == [("constraint", cells, printed, transcribed)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("thermo r1c1 r2c2 r3c3; thermo r1c1 r2c2 r3c1", "thermo r1c1 r2c2 r3c3; thermo r2c2 r3c1"),
        ("thermo r1c2 r1c1", "less-than r1c2 r1c1"),
        ("diagonal r1c1 r2c2 r3c3", "extra-region r3c3 r2c2 r1c1"),
    ],
)
def test_other_ways_to_write_a_rule_are_no_difference(one, other):
    assert listed(one, other) == listed(other, one) == []


def test_regions_are_compared_with_boxes():
    def with_regions(groups):
        return Puzzle.of(4, [Constraint.of("region", cells) for cells in groups], SUDOKU.givens)

    assert between_puzzles(with_regions(SUDOKU.houses[8:]), SUDOKU) == []
    (found,) = between_puzzles(with_regions(SUDOKU.houses[:4]), SUDOKU)
    assert (found.printed, found.transcribed) == ("irregular regions", "boxes of 2×2")


def test_a_written_rule_may_stand_elsewhere_in_the_book():
    def verdict(printed, transcribed):
        return compare(read(printed), typed(transcribed)).verdict

    assert verdict(OPEN_SUDOKU, OPEN_SUDOKU.with_rules("anti-knight")) == "unsure"
    assert verdict(OPEN_SUDOKU.with_rules("anti-knight"), OPEN_SUDOKU) == "differs"
    assert verdict(SUDOKU, SUDOKU.with_rules("non-consecutive")) == "differs"  # Its one answer has 1 beside 2.


def test_nothing_matches_where_a_cell_is_hidden_or_a_rule_unknown():
    hidden = (Doubt(("r4c4",), "Something covers r4c4."),)
    unsupported = {"status": "unsupported", "solution": None, "doubts": hidden}
    for reading in [
        read(SUDOKU, status="review", doubts=hidden),
        read(SUDOKU, doubts=hidden),
        replace(read(SUDOKU, partial=SUDOKU, **unsupported), puzzle=None),
        Result("answer-key", solution=FOUR_ANSWER, corners=CORNERS, unclear=("r4c4",)),
    ]:
        assert compare(reading, typed(SUDOKU)).verdict == "unsure"
    transcription = Page("t", puzzles=(replace(typed(SUDOKU, partial=SUDOKU, **unsupported), puzzle=None),))
    (comparison,) = compare_pages([Page("p", puzzles=(read(SUDOKU),))], [transcription])
    assert (comparison.verdict, comparison.number, comparison.differences) == ("unsure", 1, ())


def test_an_unclear_cell_settles_no_given():
    more = replace(SUDOKU, givens={**SUDOKU.givens, "r4c4": 1})
    assert compare(read(SUDOKU), typed(more)).verdict == "differs"
    assert compare(read(SUDOKU, unclear=("r4c4",)), typed(more)).verdict == "unsure"


def test_an_answer_key_shows_the_constraint_that_it_breaks():
    key = Result("answer-key", solution=FOUR_ANSWER, corners=CORNERS)
    (found,) = compare(key, typed(SUDOKU.with_clues([Constraint.of("killer", all_cells(4)[:2], 4)]))).differences
    assert (found.printed, found.transcribed) == ("1 2", "killer 4 r1c1 r1c2")


def test_a_malformed_puzzle_costs_one_line():
    comparisons = verify([0, "Line 9 is too short.", 2, 3, 4])
    assert [(c.verdict, c.position, c.number) for c in comparisons] == [
        ("unsure" if number == 2 else "match", number, number) for number in range(1, 6)
    ]
    line = json.loads(json.dumps(comparisons[1].to_json()))
    assert line["transcribed"] == {"number": 2, "status": "malformed"}
    assert line["doubts"][0]["message"] == "Line 9 is too short."


def test_a_malformed_puzzle_is_placed_by_its_neighbours():
    assert [(c.verdict, c.number) for c in verify([1, 2, "Bad.", 4])] == [
        ("differs", None),
        ("match", 1),
        ("match", 2),
        ("unsure", 3),
        ("match", 4),
    ]
    assert [(c.verdict, c.position, c.number) for c in verify([*range(5), "Bad."])][-1] == ("unsure", None, 6)


@pytest.mark.parametrize(
    ("order", "moved"),
    [
        ([0, 1, 2, 3, 4], []),
        ([0, 2, 1, 3, 4], [2, 3]),
        ([4, 1, 2, 3, 0], [1, 5]),
        ([1, 2, 3, 4, 0], [1]),
        ([4, 3, 2, 1, 0], [1, 2, 4, 5]),
        ([0, 2, 3, 4], []),
    ],
)
def test_order_is_noted_and_counts_only_if_asked(order, moved):
    loose, strict = ([c for c in verify(order, ordered=ordered) if c.number] for ordered in (False, True))
    assert {c.verdict for c in loose} == {"match"}
    assert [c.position for c in loose if c.notes] == [c.position for c in strict if c.verdict == "differs"] == moved


def test_captions_that_run_down_the_columns_give_the_order():
    captions = [f"Book 12, No. {number}" for number in (1, 4, 2, 5, 3)]
    assert not any(c.notes for c in verify([0, 2, 4, 1, 3], captions))


def test_numbering_that_disagrees_with_the_book():
    captions = [f"Easy {number} (9x9)" for number in range(1, 6)]
    titled = list(enumerate(["No. 1", "No. 3", "No. 2", "page 30, no. 4", "No. 9"]))
    assert [bool(c.notes) for c in verify(titled, captions)] == [False, True, True, False, True]
    verdicts = [c.verdict for c in verify(titled, captions, ordered=True)]
    assert verdicts == ["match", "differs", "differs", "match", "unsure"]


def test_a_book_with_a_swap_and_a_malformed_puzzle(run, tmp_path):
    assert run("generate", "--kind", "sudoku", "--size", 6, "--count", 4, "--seed", 1, "-o", "book.json").code == 0
    assert run("read", "book.json", "-o", "book.pdf").code == 0
    first, second, third, fourth = (tmp_path / "book.json").read_text().splitlines()
    (tmp_path / "typed.json").write_text("\n".join([second, first, third.replace('"r', '"q', 1), fourth]))

    ran = run("verify", "book.pdf", "typed.json")
    assert ran.code == 1 and "3 match, 0 differ, 1 unsure." in ran.out
    assert 'Its partner is transcribed puzzle 2 "Puzzle 1".\nIt is out of order' in ran.out
    assert "Transcribed puzzle 3 is malformed:" in ran.out
    lines = run("verify", "book.pdf", "typed.json", "--ordered", "--json").lines
    assert [line["verdict"] for line in lines] == ["differs", "differs", "unsure", "match"]
    assert [line["printed"]["caption"][-8:] for line in lines] == [f"Puzzle {number}" for number in range(1, 5)]


def test_a_repair_or_a_misprinted_symbol_never_matches():
    repaired = compare(read(SUDOKU, repairs=(Repair(("r1c1",), "4", "1"),)), typed(SUDOKU))
    assert (repaired.verdict, [doubt.message for doubt in repaired.doubts]) == ("unsure", ["r1c1 may be 1 or 4."])
    misprint = read(SUDOKU, status="no-solution", doubts=(Doubt(("r1c1",), "r1c1 holds B.", "misprint"),))
    assert compare(misprint, typed(SUDOKU)).verdict == "unsure"


def test_hint_grids_are_left_aside_once_every_puzzle_has_its_partner():
    hints = Result("unsupported", corners=CORNERS, doubts=(Doubt((), "It is no puzzle.", "not-a-puzzle"),))
    for count, verdicts in (1, ["match"]), (2, ["match", "unsure", "unsure"]):
        transcription = [Page("t", puzzles=(typed(puzzle),)) for puzzle in BOOK[:count]]
        assert [
            c.verdict for c in compare_pages([Page("p", puzzles=(read(BOOK[0]), hints))], transcription)
        ] == verdicts


def test_a_transposed_transcription_is_said_to_be_so():
    swapped = [{Cell.at(cell.column, cell.row): digit for cell, digit in each.givens.items()} for each in BOOK[:2]]
    swapped[1].popitem()
    transcription = [Page("t", puzzles=(Result("solved", replace(BOOK[0], givens=each)),)) for each in swapped]
    exact, slipped = compare_pages([Page("p", puzzles=tuple(map(read, BOOK[:2])))], transcription)
    assert (exact.verdict, [d.text for d in exact.differences]) == (
        "differs",
        ["orientation: printed upright, transcribed transposed"],
    )
    assert exact.notes == ("The transcription is the print transposed, with rows and columns swapped.",)
    assert (slipped.number, slipped.notes[0].endswith("other slips too.")) == (2, True)
    assert (exact._repr_html_().count("<svg"), "rows and columns swapped" in exact._repr_html_()) == (2, True)


def test_an_outside_clue_differs_by_its_number_and_its_end():
    row = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"
    back = " ".join(row.split()[::-1])
    assert len(listed(f"skyscraper 2 {row}", f"skyscraper 3 {row}")) == 1
    assert len(listed(f"x-sum 7 {row}", f"x-sum 7 {back}")) == 1
    assert listed(f"sandwich 7 {row}", f"sandwich 7 {back}") == []


@pytest.mark.parametrize("grid", EVERY_GRID)
def test_every_grid_is_compared_in_the_prints_symbols(grid):
    last = grid.cells[-1]
    printed, mistyped = (Puzzle(grid, {last: digit}) for digit in (grid.size, 1))
    assert [d.text for d in between_puzzles(printed, mistyped)] == [
        f"{last} given: printed {grid.symbol(grid.size)}, transcribed {grid.symbol(1)}"
    ]
    assert between_puzzles(printed, Puzzle(replace(grid, symbols=""), printed.givens)) == []
    assert between_puzzles(printed, Puzzle(Grid.sudoku(9)))[0].what == "puzzle"


def test_the_key_of_overlapping_grids_is_checked():
    answer = typed(Puzzle(TWINS)).solution
    puzzle = Puzzle(TWINS, {cell: answer[cell.row][cell.column] for cell in TWINS.cells[2:]})
    key = Result("answer-key", solution=answer, corners=CORNERS)
    (comparison,) = compare_pages([Page("p", puzzles=(key,))], [Page("t", puzzles=(typed(puzzle),))])
    assert (comparison.verdict, comparison._repr_html_().count("<svg")) == ("match", 2)
