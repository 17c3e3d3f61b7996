"""Duplicates, and the pairing of answer keys."""

import pytest

from digitising_tools import accept, decide, solved, stock, stored_puzzles
from puzzlelens.collection.review import decisions
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens.results import Result
from puzzlelens_solver.model import Grid, Puzzle

X, Y, Z = "1234341221434321", "2143432112343412", "4321214334121234"
NINE = "".join(str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))


def row(id, status, clues, solution, source, page, givens=None):
    page = page or id
    return PuzzleRow(id, page, source, "book", page, 1, 0, False, None, status, None, None, clues, solution, givens)


def puzzle(id, clues, solution, source=1, page=None):
    return row(id, "solved", clues, solution, source, page)


def key(id, solution, source=1, page=None):
    return row(id, "answer-key", None, solution, source, page)


def unsupported(id, givens, page=None):
    return row(id, "unsupported", None, None, 1, page, givens)


def ids(relation):
    return {id: other.id for id, other in relation.items()}


def test_every_later_sighting_is_a_duplicate_of_the_first():
    seen = [puzzle(7, "a", X), puzzle(2, "b", X), puzzle(5, "a", X), puzzle(1, "a", X), puzzle(3, None, None)]
    assert ids(Relations([*seen, puzzle(4, None, None)]).duplicate_of) == {5: 7, 1: 7}


def test_unread_or_empty_grids_are_no_duplicates(shelf):
    empty, speck = Puzzle(Grid.sudoku(9)), Puzzle(Grid.sudoku(9), {"r1c1": 1})
    grids = [Result("unsupported", partial=speck), *(Result("many-solutions", each) for each in (empty, speck))]
    grids.append(Result("many-solutions", empty.with_rules("anti-knight")))
    stock(*grids, *grids, solved(1), solved(1))
    assert [stored.place.position for stored in stored_puzzles() if stored.duplicate_of] == [10]


def test_a_key_goes_with_the_puzzle_it_solves_even_in_another_file():
    relations = Relations([key(1, Y, source=2), puzzle(2, "a", X), puzzle(3, "b", Y), key(4, Z)])
    assert (ids(relations.answer_key), ids(relations.answer_to)) == ({3: 1}, {1: 3})


def test_puzzles_that_share_a_solution_take_their_own_books_keys_in_order():
    others = [puzzle(1, "a", X, source=2)]
    relations = Relations([*others, puzzle(2, "b", X), puzzle(3, "c", X), key(4, X), key(5, X)])
    assert ids(relations.answer_key) == {2: 4, 3: 5}


def test_a_key_goes_with_the_nearest_of_the_puzzles_that_it_solves():
    rows = [puzzle(1, "a", X), puzzle(2, "b", X), key(3, X), key(4, X, page=5), puzzle(5, "c", X), puzzle(6, "d", X)]
    assert ids(Relations(rows).answer_to) == {3: 2, 4: 5}


def test_pages_scanned_twice_do_not_shift_the_pairing():
    puzzles = [puzzle(1, "a", X, source=1), puzzle(2, "a", X, source=2), puzzle(3, "b", X, source=3)]
    relations = Relations([*puzzles, key(4, X, source=4), key(5, X, source=4), key(6, X, source=5)])
    assert ids(relations.answer_key) == {1: 4, 2: 6, 3: 5}
    assert ids(relations.answer_to) == {4: 1, 5: 3, 6: 2}


@pytest.mark.parametrize(("givens", "page", "is_paired"), [(20, 9, True), (4, 1, True), (4, 9, False), (1, 1, False)])
def test_a_grid_without_a_solution_is_paired_by_its_givens_if_they_are_enough(givens, page, is_paired):
    rows = [unsupported(1, NINE[:givens].ljust(81, ".")), key(2, NINE[::-1], page=page), key(3, NINE, page=page)]
    assert ids(Relations(rows).answer_to) == ({3: 1} if is_paired else {})


def test_the_grid_beside_a_key_comes_before_a_far_one_with_the_same_solution():
    rows = [puzzle(1, "a", NINE), unsupported(2, NINE[:9].ljust(81, ".")), key(3, NINE, page=2)]
    assert ids(Relations(rows).answer_to) == {3: 2}


def test_another_puzzles_key_is_no_misprint():
    assert Relations([puzzle(1, "a", X), key(2, "1234341223414123")]).answer_to == {}


@pytest.fixture
def misprinted_key(shelf):
    first, *others = solved(1).solution
    stock(solved(1), solved(2), Result("answer-key", solution=((first[1], *first[1:]), *others)))
    return stored_puzzles()[2]


def test_a_key_that_nearly_fits_is_paired_and_needs_a_look_until_it_is_accepted(shelf, misprinted_key):
    assert (misprinted_key.answer_to.position, misprinted_key.result.doubts[0].cells) == (1, ("r1c1",))
    assert (shelf.export()[0], shelf.err) == (1, "scan.jpg, page 1, puzzle 3 needs a look: misprinted key.\n")
    accept(misprinted_key)
    assert shelf.export()[0] == 0
    assert stored_puzzles()[2].result == misprinted_key.result


def test_keys_go_by_number_and_digitise_names_the_wrong_and_the_missing(shelf):
    numbers = [1, 2, 3, 4, 5]
    stock(*(solved(number, number=f"{number}") for number in numbers), name="book.pdf")
    keys = {"1": 1, "2": 3, "3": 2, "4": 4}
    stock(
        *(Result("answer-key", solution=solved(of).solution, number=n) for n, of in keys.items()),
        name="book.pdf",
        page=2,
    )
    assert shelf.digitise("3:a__a_a_a_,s1d3m6a3a2") == 0
    assert shelf.out.splitlines()[-7:-3] == [
        "Wrong or missing keys (3):",
        "  book.pdf, page 1, puzzle 5 (No. 5): missing key",
        "  book.pdf, page 2, puzzle 2 (No. 2): wrong key",
        "  book.pdf, page 2, puzzle 3 (No. 3): wrong key",
    ]
    (doubt,) = stored_puzzles()[-3].result.doubts
    assert doubt.message.endswith("puzzle 2 (No. 2). It solves book.pdf, page 1, puzzle 3 (No. 3).")
    assert shelf.export("--status", "solved")[0] == 0


def test_a_misread_key_takes_its_puzzles_digits(shelf, misprinted_key):
    decide(decisions.settle, misprinted_key, decide(decisions.as_misread_key, misprinted_key))
    mended = stored_puzzles()[2]
    assert (mended.result.solution, mended.result.doubts, mended.review) == (solved(1).solution, (), "corrected")
